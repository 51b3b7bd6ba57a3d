//! Who is under whom, and the standing instructions that pass down (W3).

use super::{
    Chain, Choice, CommandId, CommandKind, GarrisonOrder, Identity, Instruction, OrdersInForce, Reaction, TurnLength,
};
use crate::map::TownId;

/// The chain of command (W3), read alike from the rules' world and from a side's view.
pub trait ChainOfCommand {
    /// None for a command that is lost or unknown.
    fn link(&self, id: CommandId) -> Option<(&Identity, &Chain, &OrdersInForce)>;

    /// The command itself, then each superior in turn.
    fn upward(&self, id: CommandId) -> impl Iterator<Item = CommandId> {
        std::iter::successors(Some(id), |&id| self.link(id)?.1.superior)
    }

    /// Everything under a command, each followed by its own subordinates.
    fn everything_under(&self, id: CommandId) -> Vec<CommandId> {
        let (mut found, mut waiting) = (Vec::new(), vec![id]);
        while let Some(next) = waiting.pop() {
            found.push(next);
            waiting.extend(self.link(next).iter().flat_map(|link| link.1.subordinates.iter().rev()));
        }
        found.split_off(1)
    }

    /// Ships, and a command in garrison or on its way to one, do not share their headquarters' march.
    fn keeps_the_field(&self, id: CommandId) -> bool {
        self.link(id).is_some_and(|link| !link.2.inside.value && !link.0.kind.is_naval())
    }

    /// Those that `all` moves.
    fn field_force_under(&self, id: CommandId) -> Vec<CommandId> {
        self.everything_under(id).into_iter().filter(|&id| self.keeps_the_field(id)).collect()
    }

    fn directly_under(&self, id: CommandId, is_meant: fn(CommandKind) -> bool) -> impl Iterator<Item = CommandId> {
        let subordinates = self.link(id).into_iter().flat_map(|(_, chain, _)| chain.subordinates.iter().copied());
        subordinates.filter(move |&id| self.link(id).is_some_and(|(identity, ..)| is_meant(identity.kind)))
    }

    /// The fleets and armadas that take their orders from it directly.
    fn ships_under(&self, id: CommandId) -> Vec<CommandId> {
        self.directly_under(id, CommandKind::is_naval).collect()
    }

    /// Those that `column` moves.
    fn divisions_directly_under(&self, id: CommandId) -> Vec<CommandId> {
        self.directly_under(id, CommandKind::is_division).filter(|&id| self.keeps_the_field(id)).collect()
    }

    /// R7: the first mixed division, else the first infantry, else cavalry.
    fn default_lead(&self, divisions: &[CommandId]) -> Option<CommandId> {
        divisions.iter().copied().min_by_key(|&id| self.link(id).map(|link| link.0.kind))
    }

    fn inherited<T>(&self, id: CommandId, own: impl Fn(&OrdersInForce) -> Option<T>) -> Option<T> {
        self.upward(id).find_map(|id| own(self.link(id)?.2))
    }

    /// K2: the headquarters with a task whose commander writes this division's orders.
    fn in_the_hands_of(&self, id: CommandId) -> Option<CommandId> {
        let (identity, chain, orders) = self.link(id)?;
        let since = self.link(chain.superior?)?.2.corps_task.as_ref()?.since;
        let is_free = orders.serial < since || orders.given_back;
        chain.superior.filter(|_| is_free && identity.kind.is_division() && !orders.inside.value)
    }

    /// Its corps commander's choice, or the command's own, or else that of the nearest superior who has one.
    fn chosen<T: Instruction>(&self, id: CommandId) -> Option<T> {
        let from_commander = T::given(&self.link(id)?.2.from_commander).filter(|_| self.in_the_hands_of(id).is_some());
        from_commander
            .and_then(Choice::own)
            .or_else(|| self.inherited(id, |orders| T::in_force(&orders.instructions).own()))
    }

    fn instruction<T: Instruction>(&self, id: CommandId) -> T {
        self.chosen(id).unwrap_or_default()
    }

    /// Z3, before a rout or the odds change it. A headquarters has no default: it goes with its troops.
    fn reaction(&self, id: CommandId, turn: TurnLength) -> Reaction {
        let idle = self.link(id).is_some_and(|link| link.2.was_never_sent() && !link.0.kind.is_headquarters());
        let default = if idle && turn == TurnLength::Week { Reaction::FollowEnemy } else { Reaction::None };
        self.chosen(id).unwrap_or(default)
    }

    /// C2: the latest given to any command of a garrison binds them all.
    fn garrison_order(&self, garrison: &[CommandId]) -> GarrisonOrder {
        let own = |orders: &OrdersInForce| {
            Some((orders.instructions.garrison.serial, orders.instructions.garrison.value.own()?))
        };
        let given = garrison.iter().filter_map(|&id| self.inherited(id, own));
        given.max_by_key(|&(serial, _)| serial).map(|(_, order)| order).unwrap_or_default()
    }

    /// The centre of communications of the command's corps (R12).
    fn centre(&self, id: CommandId) -> Option<TownId> {
        self.inherited(id, |orders| orders.centre.value)
    }
}
