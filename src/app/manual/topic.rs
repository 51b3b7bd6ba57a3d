//! The sections that the rest of the window points at.

use super::book::{BOOK, BookPlace};

macro_rules! topics {
    ($($topic:ident: $caption:literal, $address:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Debug)]
        pub enum Topic {
            $($topic),*
        }

        impl Topic {
            pub const ALL: &[Self] = &[$(Self::$topic),*];
            const CAPTIONS: &[&str] = &[$($caption),*];
            const ADDRESSES: &[&str] = &[$($address),*];
        }
    };
}

topics! {
    Playing: "Manual: playing", "playing.md";
    MapMarks: "Manual: the map", "playing.md#the-map";
    Orders: "Manual: giving orders", "playing.md#giving-orders";
    Forecast: "Manual: the forecast", "playing.md#the-forecast";
    Weeks: "Manual: playing by the week", "weeks.md";
    Battles: "Manual: fighting a battle", "battles.md";
    Miniatures: "Manual: with miniatures", "battles.md#with-miniatures";
    OrderSheets: "Manual: order sheets", "order-sheets.md";
    Designing: "Manual: designing scenarios", "designing.md";

    Roads: "Rule W2: roads", "rules.md#w1-w2-map-and-roads";
    Commands: "Rule W3: commands", "rules.md#w3-commands";
    Turns: "Rule W4: turns and days", "rules.md#w4-w5-turns-and-days";
    Towns: "Rule W8: towns", "rules.md#w8-towns";
    Pace: "Rule R1: pace", "rules.md#r1-r2-r3-pace-places-and-priority";
    Places: "Rule R2: places on a road", "rules.md#r1-r2-r3-pace-places-and-priority";
    Priority: "Rule R3: priority", "rules.md#r1-r2-r3-pace-places-and-priority";
    Reach: "Rule R4: the rule of three", "rules.md#r4-the-rule-of-three";
    Routes: "Rule R5: choosing a route", "rules.md#r5-choosing-a-route";
    ForcedMarches: "Rule R6: forced marches", "rules.md#r6-forced-marches-and-fatigue";
    Columns: "Rule R7: columns", "rules.md#r7-columns";
    Couriers: "Rule R8: couriers", "rules.md#r8-couriers";
    Reports: "Rule Z2: zones and reports", "rules.md#z1-z2-zones-and-reports";
    Interaction: "Rule Z3: interaction orders", "rules.md#z3-interaction-orders";
    Piquets: "Rule R9: piquets", "rules.md#r9-piquets";
    Contact: "Rule R10: contact", "rules.md#r10-contact";
    Stances: "Rule B1: stances", "rules.md#b1-stances";
    Odds: "Rule B2: odds", "rules.md#b2-odds";
    Formations: "Rule B3: formations", "formations.md";
    Alliances: "Rule B4: alliance instructions", "rules.md#b4-alliance-instructions";
    QuickBattle: "Rule B5: the quick battle", "rules.md#b5-the-quick-battle";
    Disorder: "Rule B6: disorder", "rules.md#b6-disorder";
    Retreats: "Rule R11: retreats", "rules.md#r11-retreats";
    Routs: "Rule B7: routs", "rules.md#b7-routs";
    Communications: "Rule R12: communications", "rules.md#r12-communications";

    Tasks: "Rule K1: tasks", "commanders.md#k1-tasks";
    InHand: "Rule K2: whose orders", "commanders.md#k2-whose-orders";
    CommandersDay: "Rule K3: a commander's day", "commanders.md#k3-a-commanders-day";
    Temperaments: "Rule K4: temperaments", "commanders.md#k4-temperaments";

    Overruns: "Rule R13: overruns", "rules.md#r13-overruns";
    Pursuit: "Rule B8: pursuit", "rules.md#b8-pursuit";

    Bridges: "Rule R15: broken bridges", "rules.md#r15-broken-bridges-and-closed-roads";
    NeutralGround: "Rule E5: neutral ground", "events.md#e5-neutral-ground";
    Events: "Rule E1: events", "events.md#e1-when-events-fire";
    LandWeather: "Rule E4: weather on land", "events.md#e4-weather-on-land";

    Will: "Rule V2: the will to fight", "victory.md#v2-the-will-to-fight";
    Conditions: "Rule V5: conditions of victory", "victory.md#v5-conditions-of-victory";
    Score: "Rule V6: the score", "victory.md#v6-the-score";

    Allowance: "Rule M1: allowance", "open-country.md#m1-allowance";
    Ground: "Rule M2: the cost of ground", "open-country.md#m2-costs";
    Treks: "Rule M3: moving by the hex", "open-country.md#m3-three-ways-to-order-it";
    Forcing: "Rule M4: forcing", "open-country.md#m4-forcing";
    Regiments: "Rule M5: lone regiments", "open-country.md#m5-regiments-on-their-own";

    Supply: "Rules S1 to S5: supply", "supply-and-sieges.md#supply";
    Bases: "Rule S1: bases", "supply-and-sieges.md#s1-bases";
    Stores: "Rule S2: stores", "supply-and-sieges.md#s2-stores";
    Forage: "Rule S3: forage", "supply-and-sieges.md#s3-forage";
    Want: "Rule S4: want", "supply-and-sieges.md#s4-want";
    Trains: "Rule S5: trains", "supply-and-sieges.md#s5-trains";
    Treasury: "Rules: the treasury", "supply-and-sieges.md#the-treasury";
    Garrisons: "Rules: garrisons", "supply-and-sieges.md#garrisons";
    CityOrders: "Rule C1: orders at a city", "supply-and-sieges.md#c1-orders-at-a-city";
    GarrisonOrders: "Rule C2: garrison orders", "supply-and-sieges.md#c2-garrison-orders";
    Sieges: "Rule C3: blockade and siege", "supply-and-sieges.md#c3-blockade-and-siege";
    Assaults: "Rule C3: assaults", "supply-and-sieges.md#c3-assaults";

    Fleets: "Rules: fleets and armadas", "fleets.md#fleets-armadas-and-task-forces";
    Weather: "Rule N1: weather", "fleets.md#n1-weather";
    Sailing: "Rule N2: sailing", "fleets.md#n2-sailing";
    Landings: "Rule N4: carrying troops", "fleets.md#n4-carrying-troops";
    Upkeep: "Rule N5: upkeep and wrecks", "fleets.md#n5-the-weeks-end";
    SeaScouting: "Rules: scouting at sea", "fleets.md#scouting-and-reactions";
    SeaFights: "Rule N6: sea fights", "fleets.md#n6-sea-fights";
    Prizes: "Rule N7: prizes and new fleets", "fleets.md#n7-prizes-and-new-fleets";
    Blockades: "Rules: ships at a city", "fleets.md#ships-at-a-city";

    Ratings: "Rule P1: ratings", "characters.md#p1-ratings";
    Errands: "Rules: characters' orders", "characters.md#orders";
    Timing: "Rule P2: characters' timing", "characters.md#p2-p4-timing";
    Journeys: "Rule P3: a character's range", "characters.md#p3-range";
    Commanders: "Rule P5: commanders", "characters.md#p5-commanders";
    Wounds: "Rules: wounds and capture", "characters.md#wounds-capture-and-succession";
    Agents: "Rules: scouting a force", "characters.md#scouting-a-force";

    Troops: "Rule T1: troops", "battle-rules.md#t1-t2-troops";
    HexMoves: "Rules H: moving by the hex", "battle-rules.md#h-moving-by-the-hex";
    RulerMoves: "Rules F: moving with a ruler", "battle-rules.md#f-moving-with-a-ruler";
    Fire: "Rule T3: shooting", "battle-rules.md#t3-fire";
    Melee: "Rule T3: charges and melee", "battle-rules.md#t3-charges-and-melee";
    Morale: "Rule T3: morale", "battle-rules.md#t3-morale";
    Generals: "Rule T3: generals", "battle-rules.md#generals";
    BattleEnd: "Rule T9: the end of a battle", "battle-rules.md#t9-the-end";
    BattlePlans: "Manual: plans of battle", "battles.md#plans";
    FieldGround: "Rule T5: ground", "battle-rules.md#t5-ground";
    Sight: "Rule T6: sight", "battle-rules.md#t6-sight";
    FieldTasks: "Rule T7: tasks and aides", "battle-rules.md#t7-tasks-and-aides";
    FieldAndCampaign: "Rule T4: field and campaign", "battle-rules.md#t4-from-and-to-the-campaign";
}

impl Topic {
    /// The text of a link to it.
    pub fn caption(self) -> &'static str {
        Self::CAPTIONS[self as usize]
    }

    pub fn of_instruction(row: &crate::model::InstructionRow) -> Self {
        Self::ADDRESSES.iter().position(|&address| address == row.rule).map_or(Self::Orders, |nth| Self::ALL[nth])
    }

    pub(super) fn place(self) -> Option<BookPlace> {
        BOOK.follow(0, Self::ADDRESSES[self as usize])
    }
}
