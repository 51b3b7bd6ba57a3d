//! What a piece stands to give and to take in one place or another, until its next turn. Sums are in hundredths of a man.

use crate::battle::conduct::harm;
use crate::battle::geometry::{HEX, Point};
use crate::battle::{Battle, Morale, Piece, Pose, Reaction, fire, melee, morale};
use crate::model::{Arm, Measure};

/// Millimetres within which other troops come into the reckoning.
const AROUND: i32 = 480;
/// Between middles, more than a shot carries from the front of one piece to the front of another.
const BEYOND_RANGE: i32 = 100;
/// Per cent: of its own fire, now and next turn; and of the fire of friends that it masks.
const FIRE_NOW: i64 = 180;
const FIRE_NEXT: i64 = 50;
const MASKED: i64 = 140;
/// The same of all the fire that could be turned on it, of the part that has no other target as good, and of the test
/// that it would cause.
const ALL_FIRE: i64 = 60;
const DRAWN_FIRE: i64 = 25;
const TESTED: i64 = 120;
/// The same of the best charge that could be made on it, and of the best that it could make next turn.
const CHARGED: i64 = 50;
const POISED: i64 = 25;
/// Millimetres from which foot and horse are thought to reach with a charge.
const CHARGE_FROM: [i32; 2] = [200, 320];
/// Hundredths of a per cent of the men concerned: for each enemy behind whose flank it stands, for each behind its own,
/// and for foot that its charge would force into square under fire.
const OUTFLANKS: i64 = 140;
const OUTFLANKED: i64 = 210;
const A_SQUARE: i64 = 190;
/// Per cent of its men that a piece is worth to whoever beats it: foot, horse, guns, and any that is already retreating.
const BEATEN: [i64; 3] = [10, 13, 200];
const ROUTED: i64 = 30;

pub struct Exchange<'a> {
    battle: &'a Battle,
    piece: &'a Piece,
    enemies: Vec<Enemy<'a>>,
    /// Each friend's best.
    lines_of_fire: Vec<LineOfFire>,
}

struct Enemy<'a> {
    piece: &'a Piece,
    ways_to_fail: u32,
    /// The most that he can hit of any other piece.
    hits_elsewhere: u32,
}

struct LineOfFire {
    from: Point,
    to: Point,
    harm: i64,
}

impl Enemy<'_> {
    fn under_fire(&self, battle: &Battle, from: Point, hits: u32) -> LineOfFire {
        LineOfFire { from, to: self.piece.at(), harm: harm(battle, self.piece, self.ways_to_fail, hits) as i64 }
    }
}

impl<'a> Exchange<'a> {
    pub fn of(battle: &'a Battle, piece: &'a Piece) -> Self {
        let is_around = |other: &&Piece| other.id != piece.id && other.at().is_within(AROUND, piece.at());
        let friends: Vec<&Piece> = battle.in_hand(piece.army).filter(is_around).collect();
        let enemy = |piece: &'a Piece| {
            let hits =
                friends.iter().filter_map(|friend| fire::volley(battle, piece, friend)).map(|volley| volley.hits);
            Enemy { piece, ways_to_fail: morale::ways_to_fail(battle, piece), hits_elsewhere: hits.max().unwrap_or(0) }
        };
        let standing = battle.army(1 - piece.army).filter(|enemy| enemy.morale < Morale::Routed);
        let enemies: Vec<Enemy> = standing.filter(is_around).map(enemy).collect();
        let best_line = |friend: &&Piece| {
            let line =
                |it: &Enemy| Some(it.under_fire(battle, friend.at(), fire::volley(battle, friend, it.piece)?.hits));
            enemies.iter().filter_map(line).max_by_key(|line| line.harm)
        };
        Self { battle, piece, lines_of_fire: friends.iter().filter_map(best_line).collect(), enemies }
    }

    /// With whether it fires from there in this turn.
    pub fn standing(&self, pose: Pose, fires: bool) -> i64 {
        let there = self.piece.posed(pose);
        let fire = self.fire_from(&there) * (FIRE_NEXT + FIRE_NOW * i64::from(fires)) / 100;
        let given = fire + self.charges_from(&there) + self.flanks(&there);
        given - self.masked_by(&there) - self.fire_on(&there, None) - self.charges_on(&there)
    }

    pub fn charging(&self, pose: Pose, target: &Piece) -> i64 {
        let (there, odds) = (self.piece.posed(pose), melee::odds(self.battle, self.piece, pose, target));
        let gain = gain_of(self.piece, target, odds.chance);
        let afterwards =
            self.fire_from(&there) * FIRE_NEXT / 100 - self.fire_on(&there, Some(target)) - self.masked_by(&there);
        match odds.reaction {
            Some(Reaction::Evade) => afterwards,
            Some(Reaction::Square) if self.lines_of_fire.iter().any(|line| line.to == target.at()) => {
                gain + A_SQUARE * i64::from(target.men) / 100
            }
            _ => gain + afterwards,
        }
    }

    fn within(&self, reach: i32, there: &Piece) -> impl Iterator<Item = &Enemy<'a>> {
        let at = there.at();
        self.enemies.iter().filter(move |enemy| enemy.piece.at().is_within(reach, at))
    }

    fn fire_from(&self, there: &Piece) -> i64 {
        let battle = self.battle;
        let line = |enemy: &Enemy| {
            let volley = fire::volley_at(battle, fire::gap(battle, there, enemy.piece), there, enemy.piece)?;
            Some(enemy.under_fire(battle, there.at(), volley.hits))
        };
        let in_range = self.within(there.range + BEYOND_RANGE, there);
        let mut lines: Vec<_> =
            in_range.filter(|it| fire::bears_on(battle, there, it.piece)).filter_map(line).collect();
        lines.sort_by_key(|line| line.harm);
        lines.into_iter().rfind(|line| fire::has_clear_shot(battle, there, line.to)).map_or(0, |line| line.harm)
    }

    fn fire_on(&self, there: &Piece, but: Option<&Piece>) -> i64 {
        let (battle, mut all, mut drawn) = (self.battle, 0, 0);
        for &Enemy { piece: shooter, hits_elsewhere, .. } in &self.enemies {
            // By the hex he may turn as he likes before he fires.
            let bears = shooter.takes_orders()
                && but.is_none_or(|but| but.id != shooter.id)
                && shooter.at().is_within(shooter.range + BEYOND_RANGE + HEX, there.at())
                && (battle.measure == Measure::Hex || fire::bears_on(battle, shooter, there));
            let volley =
                bears.then(|| fire::volley_at(battle, fire::gap(battle, shooter, there), shooter, there)).flatten();
            if let Some(volley) = volley.filter(|_| fire::has_clear_shot(battle, shooter, there.at())) {
                all += volley.hits;
                drawn += volley.hits.saturating_sub(hits_elsewhere);
            }
        }
        let likely = (all + drawn) / 2;
        let ways_to_fail = if likely == 0 { 0 } else { morale::ways_to_fail(battle, there) };
        let tested = harm(battle, there, ways_to_fail, likely) as i64 - i64::from(likely) * 100;
        i64::from(all) * ALL_FIRE + i64::from(drawn) * DRAWN_FIRE + tested * TESTED / 100
    }

    fn masked_by(&self, there: &Piece) -> i64 {
        let masks = |line: &&LineOfFire| fire::stands_in_the_line_of_fire(self.battle, there, line.from, line.to);
        self.lines_of_fire.iter().filter(masks).map(|line| line.harm).sum::<i64>() * MASKED / 100
    }

    fn flanks(&self, there: &Piece) -> i64 {
        let outflanked =
            |one: &Piece, by: &Piece| i64::from(one.men) * i64::from(morale::outflanks(self.battle, by, one));
        let worth = |it: &Enemy| outflanked(it.piece, there) * OUTFLANKS - outflanked(there, it.piece) * OUTFLANKED;
        self.enemies.iter().map(worth).sum::<i64>() / 100
    }

    /// Foot is better used to fire.
    fn charges_from(&self, there: &Piece) -> i64 {
        let may_charge = there.arm() == Arm::Horse && there.morale == Morale::Steady;
        let targets = self.within(CHARGE_FROM[1], there).map(|enemy| enemy.piece);
        let open = targets.filter(|target| may_charge && fire::has_clear_shot(self.battle, there, target.at()));
        open.map(|target| self.gain_next_turn(there, target)).fold(0, i64::max) * POISED / 100
    }

    /// A formed front has little to fear.
    fn charges_on(&self, there: &Piece) -> i64 {
        let may_charge = |enemy: &&Piece| {
            CHARGE_FROM.get(enemy.arm() as usize).is_some_and(|&reach| enemy.at().is_within(reach, there.at()))
                && enemy.is_formed_up()
                && (!there.is_formed_up() || there.is_flanked_from(enemy.at()))
        };
        let chargers = self.enemies.iter().map(|enemy| enemy.piece).filter(may_charge);
        chargers.map(|enemy| self.gain_next_turn(enemy, there)).fold(0, i64::max) * CHARGED / 100
    }

    fn gain_next_turn(&self, charger: &Piece, target: &Piece) -> i64 {
        let afresh = Piece { turn: Default::default(), disordered: false, ..charger.clone() };
        gain_of(charger, target, melee::odds(self.battle, &afresh, charger.pose, target).chance)
    }
}

fn gain_of(charger: &Piece, target: &Piece, chance: u32) -> i64 {
    let stake = |piece: &Piece| {
        let beaten = BEATEN[piece.arm() as usize];
        i64::from(piece.men) * if piece.morale >= Morale::Retreating { beaten.max(ROUTED) } else { beaten }
    };
    (i64::from(chance) * stake(target) - i64::from(100 - chance) * stake(charger)) / 100
}
