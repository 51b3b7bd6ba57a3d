//! What the designer is looking at: the tab, the map in hand and the selection.

use std::sync::Arc;

use crate::app::map_view::{GroundLook, MapArt};
use crate::editor::Workbench;
use crate::map::Cell;
use crate::scenario::edit::{Destination, WhichMap};
use crate::scenario::format::Scenario;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Map,
    Forces,
    Events,
    Scenario,
    Rules,
}

/// What can be selected, by its place in the scenario's lists; a town, road or river in those of the map in hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Town(usize),
    Road(usize),
    River(usize),
    Side(usize),
    Command(usize, usize),
    Character(usize, usize),
}

pub struct Focus {
    pub tab: Tab,
    /// The map in hand. Away from the Map tab it is always the main one.
    pub on: WhichMap,
    pub art: Arc<MapArt>,
    pub selection: Option<Element>,
    /// Commands of the same side that are selected with it.
    pub others: Vec<Element>,
    /// The ships or the character that the next click on the map gives a destination.
    pub aiming: Option<Element>,
    /// A hex that a problem pointed at.
    pub marked: Option<Cell>,
}

impl Focus {
    pub fn new(work: &Workbench) -> Self {
        let art = Arc::new(art_of(work, WhichMap::Main, None));
        Self { tab: Tab::Map, on: WhichMap::Main, art, selection: None, others: Vec::new(), aiming: None, marked: None }
    }

    /// After any change to the work, or to the map in hand.
    pub fn follow(&mut self, work: &Workbench) {
        self.art = Arc::new(art_of(work, self.on, Some(&self.art)));
        self.others.retain(|other| other.exists_in(&work.scenario, self.on));
        self.selection.take_if(|selection| !selection.exists_in(&work.scenario, self.on));
    }

    /// Returns whether it could be: only commands of one side are selected together.
    pub fn select_too(&mut self, scenario: &Scenario, row: Element, with_those_between: bool) -> bool {
        let (Some(Element::Command(side, first)), Element::Command(its_side, last)) = (self.selection, row) else {
            return false;
        };
        if with_those_between && side == its_side {
            let tree: Vec<usize> = scenario.sides[side].tree().into_iter().map(|row| row.0).collect();
            let [from, to] = [first, last].map(|index| tree.iter().position(|&it| it == index).unwrap_or(0));
            let between = tree[from.min(to)..=from.max(to)].iter().filter(|&&index| index != first);
            self.others = between.map(|&index| Element::Command(side, index)).collect();
        } else if side == its_side && first != last && self.others.extract_if(.., |other| *other == row).count() == 0 {
            self.others.push(row);
        }
        side == its_side
    }

    /// Selects it, and opens the tab that it belongs to.
    pub fn show(&mut self, selection: Element) {
        self.selection = Some(selection);
        self.tab = if selection.side().is_some() { Tab::Forces } else { Tab::Map };
    }

    pub fn is_aiming(&self) -> bool {
        self.aiming.is_some() && self.aiming == self.selection
    }

    /// Where a new command would go.
    pub fn destination(&self) -> Option<Destination> {
        self.selection?.destination()
    }
}

fn art_of(work: &Workbench, on: WhichMap, last: Option<&MapArt>) -> MapArt {
    let whole = &work.built.theatre;
    if let WhichMap::Battlefield(index) = on {
        let field = &whole.battlefields[index];
        return MapArt::of_a_battlefield(whole, field.map.clone(), field.underfoot.snow);
    }
    // Painting moves no road, so the curves can be kept.
    let still_fits = |last: &&MapArt| {
        last.theatre.map.has_the_ways_of(&whole.map)
            && last.theatre.hexes_per_leg == whole.hexes_per_leg
            && !last.look.is_a_battlefield()
            && whole.single_battle.is_none()
    };
    last.filter(still_fits).map_or_else(
        || MapArt::new(whole.clone()),
        |last| MapArt { theatre: whole.clone(), look: GroundLook::Campaign(whole.scenery(false)), ..last.clone() },
    )
}

impl Element {
    /// None for a part of the map.
    pub fn side(self) -> Option<usize> {
        match self {
            Self::Side(side) | Self::Command(side, _) | Self::Character(side, _) => Some(side),
            Self::Town(_) | Self::Road(_) | Self::River(_) => None,
        }
    }

    pub fn exists_in(self, scenario: &Scenario, on: WhichMap) -> bool {
        match self {
            Self::Town(town) => town < scenario.map_of(on).towns.len(),
            Self::Road(road) => road < scenario.map_of(on).roads.len(),
            Self::River(river) => river < scenario.map_of(on).rivers.len(),
            Self::Side(side) => side < scenario.sides.len(),
            Self::Command(side, command) => scenario.sides.get(side).is_some_and(|side| command < side.commands.len()),
            Self::Character(side, index) => scenario.sides.get(side).is_some_and(|side| index < side.characters.len()),
        }
    }

    /// Where a command that is put here goes.
    pub fn destination(self) -> Option<Destination> {
        let command = if let Self::Command(_, command) = self { Some(command) } else { None };
        Some(Destination { side: self.side()?, command })
    }
}
