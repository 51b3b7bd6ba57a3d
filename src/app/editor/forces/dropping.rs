//! What dropping a command or a character on another does, in the tree or on the map.

use crate::app::editor::inspector::character::set_free;
use crate::app::editor::{EditForm, Element};
use crate::scenario::edit;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// Under a headquarters, or at the top of a side.
    Under,
    /// Next to a division or a fleet, and before it in the order of march.
    Before,
    Aboard,
    /// A character travels with a command, or joins a company.
    With,
    /// A character leaves whomever he was with.
    Alone,
}

impl Effect {
    /// Whether it changes where something is, and not only the chain of command.
    pub fn is_a_move(self) -> bool {
        matches!(self, Self::Aboard | Self::With)
    }
}

/// None if it would do nothing, or nothing lawful.
pub fn effect_of(form: &EditForm, carried: Element, target: Element) -> Option<Effect> {
    let scenario = &form.work.scenario;
    if carried == target || !carried.exists_in(scenario, form.focus.on) || !target.exists_in(scenario, form.focus.on) {
        return None;
    }
    let (own, same_side) = (&scenario.sides[carried.side()?], carried.side() == target.side());
    match (carried, target) {
        (Element::Command(..), Element::Side(_)) => Some(Effect::Under),
        (Element::Command(_, index), Element::Command(side, other)) => {
            let (kind, other) = (own.commands[index].kind, &scenario.sides[side].commands[other]);
            match other.is_staff() {
                _ if other.kind.is_naval() && !kind.is_naval() => same_side.then_some(Effect::Aboard),
                true => other.kind.can_command(kind).then_some(Effect::Under),
                false => Some(Effect::Before),
            }
        }
        (Element::Character(..), _) if !same_side => None,
        (Element::Character(..), Element::Side(_)) => Some(Effect::Alone),
        (Element::Character(..), Element::Command(..)) => Some(Effect::With),
        (Element::Character(_, index), Element::Character(_, head)) => {
            own.may_enlist(head, index, form.work.built.theatre.rules.company_members).then_some(Effect::With)
        }
        _ => None,
    }
}

pub fn drop_on(form: &mut EditForm, carried: Element, target: Element) {
    let (Some(effect), Some(to)) = (effect_of(form, carried, target), target.destination()) else { return };
    let own = &mut form.work.scenario.sides[to.side];
    match (carried, target) {
        (Element::Command(_, troops), Element::Command(_, ships)) if effect == Effect::Aboard => {
            own.embark(troops, ships)
        }
        (Element::Command(side, command), _) => {
            let mut moved = None;
            form.work.rearrange(|scenario| {
                let moves = edit::changes_of_side(scenario, (side, command), to);
                moved = edit::move_branch(scenario, (side, command), to);
                moves
            });
            moved.into_iter().for_each(|index| form.select(Element::Command(to.side, index)));
        }
        (Element::Character(_, index), Element::Command(_, host)) => {
            own.attach_character(index, &own.commands[host].name.clone())
        }
        (Element::Character(_, index), Element::Character(_, head)) => {
            own.attach_character(index, &own.characters[head].name.clone())
        }
        (Element::Character(side, index), _) => set_free(form, side, index),
        _ => {}
    }
}
