//! A battle of the historical record, refought as a campaign of three towns.

use crate::ai::field::resolve_turn;
use crate::game::{Game, read_scenario};
use crate::model::{Happening, Measure, SideId};

const INFANTRY_DIVISION: u32 = 8_000;
const CAVALRY_DIVISION: u32 = 4_000;
const MEN_TO_A_GUN: u32 = 25;

pub struct RecordedArmy {
    pub men: u32,
    /// If they are known.
    pub horse: Option<u32>,
    pub guns: Option<u32>,
}

pub struct RecordedBattle {
    /// The attacker first.
    pub armies: [RecordedArmy; 2],
    pub rugged: bool,
    /// The attacker's advantage in leaders, and in training and morale together.
    pub leadership: i32,
    pub troops: i32,
}

/// Over all the seeds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Refought {
    pub attacker_wins: u32,
    /// The attacker's first.
    pub lost: [u64; 2],
    pub generals_fallen: usize,
}

impl RecordedArmy {
    fn ron(&self, side: &str, town: &str, stance: &str, leadership: i32, troops: i32) -> String {
        let horse = self.horse.unwrap_or(self.men / 6);
        let gunners = self.guns.unwrap_or(self.men / 400) * MEN_TO_A_GUN;
        let on_foot = self.men - horse;
        let (foot_divisions, horse_divisions) =
            ((on_foot + INFANTRY_DIVISION / 2) / INFANTRY_DIVISION, horse.div_ceil(CAVALRY_DIVISION));
        let quality = ["Regular", "Veteran", "Elite"][troops.clamp(0, 2) as usize];
        let divisions = |kind: &str, many: u32, regiments: [(&str, u32); 2]| -> String {
            let regiments = regiments.iter().filter(|(_, men)| *men >= many.max(1));
            let regiments: String =
                regiments.map(|(kind, men)| format!("(kind: {kind:?}, men: {}),", men / many)).collect();
            let division = |nth| {
                format!(
                    r#"(name: "{kind} {nth}", kind: {kind}, at: Town("{town}"), under: "HQ", quality: {quality},
                        leader: (name: "{side} {kind} {nth}"), regiments: [{regiments}]),"#
                )
            };
            (0..many).map(division).collect()
        };
        format!(
            r#"(name: "{side}", commander: "HQ", bases: ["{}"], commands: [
                (name: "HQ", kind: Headquarters, at: Town("{town}"), leader: (name: "{side} chief", command: {}), stance: {stance}, odds: Never, orders: "{}"),
                {}{}])"#,
            if stance == "Attack" { "Camp" } else { "Rear" },
            (5 + 2 * leadership).clamp(1, 9),
            if stance == "Attack" { "march Field, all" } else { "" },
            divisions(
                "Infantry",
                foot_divisions.max(1),
                [("Line infantry", on_foot - gunners), ("Foot artillery", gunners)]
            ),
            divisions("Cavalry", horse_divisions, [("Light horse", horse / 2), ("Heavy horse", horse / 2)]),
        )
    }
}

impl RecordedBattle {
    /// With no measure, by the quick model. `rules` are a scenario's changes to the figures, as RON.
    pub fn refight(
        &self,
        measure: Option<Measure>,
        seeds: std::ops::Range<u64>,
        rules: &str,
    ) -> Result<Refought, String> {
        let text = format!(
            r#"Scenario(format: 2, name: "Record", start: "1809-06-12", turn: Day, last_turn: 4, hexes_per_leg: 5, rules: ({rules}),
                map: (
                    terrain: {:?},
                    towns: [(name: "Camp", at: (2, 7), owner: "Blue"), (name: "Field", at: (7, 7), owner: "Red"), (name: "Rear", at: (12, 7), owner: "Red")],
                    roads: [(between: ("Camp", "Field"), class: Major, capacity: 200), (between: ("Field", "Rear"), class: Major, capacity: 200)],
                ),
                sides: [{}, {}])"#,
            vec![if self.rugged { "h" } else { "." }.repeat(15); 15],
            self.armies[0].ron("Blue", "Camp", "Attack", self.leadership, self.troops),
            self.armies[1].ron("Red", "Field", "Defend", -self.leadership, -self.troops),
        );
        let (setup, mut total) = (read_scenario(&text).into_result("the battle")?, Refought::default());
        for seed in seeds {
            let mut game = Game::new(setup.clone(), seed);
            (0..2).for_each(|_| resolve_turn(&mut game, measure));
            let mut happenings = game.history().iter().flat_map(|turn| &turn.events).map(|event| &event.what);
            let report =
                happenings.find_map(|what| if let Happening::Battle(report) = what { Some(report) } else { None });
            let (forces, state) = (&report.ok_or("the armies did not fight")?.forces, game.snapshot());
            total.attacker_wins += u32::from(forces[0].side == SideId(0));
            forces.iter().for_each(|force| total.lost[force.side.index()] += force.lost());
            total.generals_fallen +=
                state.characters.iter().filter(|one| !one.is_active() || one.wounded_until.is_some()).count();
        }
        Ok(total)
    }
}
