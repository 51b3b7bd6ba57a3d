//! T3: charges, reactions and melee, in either measure.

use super::fire::scaled;
use super::{Battle, Deed, Formation, Morale, Piece, PieceId, Pose, RULES, Reaction};
use crate::model::Arm;

const EVADE_DISTANCE: i32 = 130;

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// What the target will try.
    pub reaction: Option<Reaction>,
    /// Per cent: the charger's, then the target's, supposing that its reaction works.
    pub terms: [Vec<(&'static str, u32)>; 2],
    /// In 100, allowing for a square that fails to form but not for a volley that stops the charge.
    pub chance: u32,
}

fn rolls() -> impl Iterator<Item = u8> + Clone {
    (0..36u8).map(|both| both / 6 + both % 6 + 2)
}

fn with_dice(power: u64, roll: u8) -> u64 {
    power * u64::from(100 + u32::from(roll) * RULES.melee_dice_step - 7 * RULES.melee_dice_step) / 100
}

impl Battle {
    /// Its standing choice if it can carry that out, else what suits. A piece taken in the flank can do nothing.
    fn reaction(&self, charger: &Piece, target: &Piece) -> Option<Reaction> {
        if !target.takes_orders() || target.is_flanked_from(charger.at()) {
            return None;
        }
        let formation = target.pose.formation;
        let possible = |reaction: &Reaction| match reaction {
            Reaction::Evade => target.arm() == Arm::Horse || matches!(formation, Formation::Open | Formation::Limbered),
            Reaction::Square => {
                target.arm() == Arm::Foot
                    && charger.arm() == Arm::Horse
                    && !matches!(formation, Formation::Square | Formation::Open)
            }
            Reaction::CounterCharge => {
                target.arm() != Arm::Guns
                    && !target.is_shaken()
                    && matches!(formation, Formation::Line | Formation::Column)
            }
            Reaction::Fire => self.volley(target, charger).is_some(),
        };
        let usual: &[Reaction] = match target.arm() {
            Arm::Horse => &[Reaction::CounterCharge],
            Arm::Foot | Arm::Guns => &[Reaction::Evade, Reaction::Square, Reaction::Fire],
        };
        target.reaction.into_iter().chain(usual.iter().copied()).find(possible)
    }

    fn terms(&self, charger: &Piece, target: &Piece, counters: bool) -> [Vec<(&'static str, u32)>; 2] {
        let (flank, going) = (target.is_flanked_from(charger.at()), self.ground.at(target.at()));
        let horse_on_foot = charger.arm() == Arm::Horse && target.arm() == Arm::Foot;
        let square = target.pose.formation == Formation::Square;
        let firm =
            !flank && !target.is_shaken() && matches!(target.pose.formation, Formation::Line | Formation::Column);
        let own = |piece: &Piece| {
            let order = match piece.morale {
                Morale::Steady if !piece.disordered => 100,
                Morale::Steady | Morale::Shaken => RULES.shaken_melee,
                Morale::Retreating | Morale::Routed => RULES.shaken_melee / 2,
            };
            vec![
                ("Troop type", piece.melee_value),
                ("Training and leader", piece.skill),
                ("Formation", RULES.melee_formation[piece.pose.formation as usize]),
                ("Shaken", order),
                ("Led by a general", self.general_with(piece.id).map_or(100, |_| RULES.led_by_a_general)),
            ]
        };
        let when = |holds: bool, name, percent| holds.then_some((name, percent));
        let ours = [
            Some(("Charging", RULES.impetus)),
            when(flank, "In the flank", RULES.flank),
            when(horse_on_foot && square, "Against a square", RULES.horse_against_square),
            when(horse_on_foot && firm, "Against steady foot", RULES.horse_against_steady_foot),
        ];
        let advantage = going.gives_cover() || going.is_high() && !self.ground.at(charger.at()).is_high();
        let theirs =
            [when(counters, "Counter-charge", RULES.impetus), when(advantage, "Good ground", RULES.good_ground)];
        [(charger, &ours[..]), (target, &theirs[..])].map(|(piece, more)| {
            own(piece).into_iter().chain(more.iter().flatten().copied()).filter(|term| term.1 != 100).collect()
        })
    }

    /// For a charge that would end in this pose.
    pub fn odds(&self, charger: &Piece, pose: Pose, target: &Piece) -> Odds {
        let charger = Piece { pose, ..charger.clone() };
        let reaction = self.reaction(&charger, target);
        let struck =
            self.volley(target, &charger).filter(|_| reaction == Some(Reaction::Fire)).map_or(0, |volley| volley.hits);
        let against = |target: &Piece| {
            let terms = self.terms(&charger, target, reaction == Some(Reaction::CounterCharge));
            let (ours, theirs) =
                (scaled(charger.men.saturating_sub(struck).into(), &terms[0]), scaled(target.men.into(), &terms[1]));
            let wins: usize = rolls()
                .map(|roll| rolls().filter(|&other| with_dice(ours, roll) > with_dice(theirs, other)).count())
                .sum();
            (terms, wins as u32 * 100 / 1296)
        };
        let (terms, chance) = against(target);
        if reaction != Some(Reaction::Square) {
            return Odds { reaction, terms, chance };
        }
        let formed =
            rolls().filter(|&roll| i32::from(roll) + self.resolve(target) >= RULES.forms_square_on).count() as u32;
        let (terms, on_the_square) =
            against(&Piece { pose: Pose { formation: Formation::Square, ..target.pose }, ..target.clone() });
        Odds { reaction, terms, chance: (on_the_square * formed + chance * (36 - formed)) / 36 }
    }

    pub(super) fn fight_melees(&mut self) {
        let charges: Vec<_> = self
            .army(self.active)
            .filter_map(|piece| Some((piece.id, piece.turn.charging?, self.piece(piece.turn.charging?).at())))
            .collect();
        for (charger, target, where_it_stood) in charges {
            // An earlier charge may have swept it away.
            if self.piece(charger).takes_orders()
                && self.piece(target).is_on_the_field()
                && self.piece(target).at() == where_it_stood
            {
                let reaction = self.reaction(self.piece(charger), self.piece(target));
                self.note(Deed::Charges { piece: charger, target, reaction });
                if self.meet_the_charge(charger, target, reaction) {
                    self.melee(charger, target, reaction == Some(Reaction::CounterCharge));
                }
            }
        }
    }

    /// Returns whether the two still come to blows.
    fn meet_the_charge(&mut self, charger: PieceId, target: PieceId, reaction: Option<Reaction>) -> bool {
        match reaction {
            Some(Reaction::Evade) => {
                return !self.fall_back(target, self.piece(charger).pose.facing, EVADE_DISTANCE, false);
            }
            Some(Reaction::Square) => {
                let piece = self.piece(target);
                let holds =
                    i32::from(self.two_dice("square", target, charger)) + self.resolve(piece) >= RULES.forms_square_on;
                let square = self.regular(Pose { formation: Formation::Square, ..piece.pose });
                if let Some(pose) = self.room_near(piece, square, 60, |_| true).filter(|_| holds) {
                    self.pieces[target.index()].pose = pose;
                }
            }
            Some(Reaction::Fire) => {
                let had = self.piece(charger).men;
                if let Some(volley) = self.volley(self.piece(target), self.piece(charger)) {
                    self.fire(target, &volley);
                    self.test_after_fire(charger, had);
                }
            }
            Some(Reaction::CounterCharge) | None => {}
        }
        self.piece(charger).takes_orders()
    }

    fn melee(&mut self, charger: PieceId, target: PieceId, counters: bool) {
        let (ids, terms) = ([charger, target], self.terms(self.piece(charger), self.piece(target), counters));
        let powers = [0, 1].map(|side| {
            with_dice(
                scaled(self.piece(ids[side]).men.into(), &terms[side]),
                self.two_dice("melee", ids[side], ids[1 - side]),
            )
        });
        let won = usize::from(powers[0] <= powers[1]);
        let (winner, loser) = (self.piece(ids[won]), self.piece(ids[1 - won]));
        let cut_down = winner.arm() == Arm::Horse && loser.arm() != Arm::Horse;
        // Horse that is beaten off by foot can always ride away.
        let routs = powers[won] * 100 > powers[1 - won] * RULES.routing_margin
            && (loser.arm() != Arm::Horse || winner.arm() == Arm::Horse);
        let engaged = winner.men.min(loser.men);
        let tolls = [
            engaged * RULES.melee_losses.0 / 100,
            (u64::from(engaged) * u64::from(RULES.melee_losses.1 * if cut_down { RULES.cut_down } else { 100 })
                / 10_000) as u32,
        ];
        let (overrun, away) = (loser.arm() == Arm::Guns, winner.at().heading_to(loser.at()));
        let fate =
            if routs || overrun || loser.morale >= Morale::Retreating { Morale::Routed } else { Morale::Retreating };
        let (winner, loser) = (winner.id, loser.id);
        let men = [self.lose(winner, tolls[0]), self.lose(loser, tolls[1])];
        self.note(Deed::Melee { winner, loser, men });
        self.risk_generals(winner, men[0], loser, false);
        self.risk_generals(loser, men[1], winner, fate == Morale::Routed);
        // Horse is blown by a charge, win or lose.
        self.pieces[winner.index()].disordered |= self.piece(winner).arm() == Arm::Horse;
        self.give_way(loser, fate, away);
    }
}
