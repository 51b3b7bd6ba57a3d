//! What a coming battle may do to the will of a side's own armies.

use super::View;
use crate::model::{ArmyId, Outlook, OutlookKind, Stance, will_points};

pub struct WillAtStake {
    pub army: ArmyId,
    pub will: u8,
    /// In points, short of a rout.
    pub defeat: i32,
}

impl WillAtStake {
    pub fn would_break(&self) -> bool {
        self.defeat >= self.will.into()
    }
}

impl View {
    /// For each of its armies that would stand and fight there.
    pub fn will_at_stake(&self, outlook: &Outlook) -> Vec<WillAtStake> {
        let (rules, [ours, theirs]) = (&self.theatre.rules, &outlook.forces);
        let is_a_battle = outlook.kind == OutlookKind::Field && outlook.stance >= Stance::Defend;
        let lost = (theirs.power.max(ours.power) * u64::from(rules.loser_loss) / 100)
            .min(ours.men() * u64::from(rules.greatest_loss) / 100);
        let stake = |army: &crate::model::ArmyState| {
            let its =
                ours.divisions.iter().filter(|division| self.theatre.army_of(division.command, self.side) == army.army);
            let men: u64 = its.map(|division| u64::from(division.men)).sum();
            let cost =
                army.cost_of_defeat(rules, men, false) + army.share_of(rules.loss_will, lost * men / ours.men().max(1));
            (men > 0 && is_a_battle).then(|| WillAtStake {
                army: army.army,
                will: army.will,
                defeat: will_points(cost),
            })
        };
        self.standing.armies.iter().filter_map(stake).collect()
    }
}
