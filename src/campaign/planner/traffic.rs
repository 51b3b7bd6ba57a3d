//! A side's commands and orders as the rehearsal holds them: towns, stops and serial numbers, cheap to copy.

use crate::campaign::{View, recipients};
use crate::map::TownId;
use crate::model::{Command, CommandId, CommandKind, Day, Fitness, March, Order, Task, Verb};

/// Where a march leads, follow-on orders included.
#[derive(Clone, PartialEq)]
pub struct Course {
    pub stops: Vec<TownId>,
    /// How many of the stops the first order names.
    pub first: usize,
    pub avoid: Vec<TownId>,
}

impl Course {
    pub fn of(march: &March) -> Self {
        let stops = march.via.iter().chain([&march.to]).chain(&march.then).copied().collect();
        Self { stops, first: march.via.len() + 1, avoid: march.avoid.clone() }
    }
}

/// A march order, with its course by number.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Errand {
    pub course: usize,
    pub priority: Option<u8>,
    pub speed: Option<u8>,
    pub forced: bool,
    pub direct: bool,
}

/// The part of an errand that one order covers: the stops from `next` up to `end`.
#[derive(Clone, Copy)]
pub struct Stage {
    pub errand: Errand,
    pub next: usize,
    pub end: usize,
}

/// A command on land.
#[derive(Clone, Copy)]
pub struct Mover {
    pub id: CommandId,
    pub kind: CommandKind,
    /// Its town, or from open country the one that it would make for.
    pub at: TownId,
    /// Days of marching before it is on the roads.
    pub off_road: u32,
    /// None for a headquarters, which goes at its order's speed.
    pub pace: Option<usize>,
    pub priority: u8,
    pub fitness: Fitness,
    /// The enemy has stopped it.
    pub stuck: bool,
    /// Whether it stands in the commander's hex tonight.
    pub at_the_seat: bool,
    pub stage: Option<Stage>,
    pub serial: u32,
    /// The day it took up its latest order.
    pub since: Day,
    /// The day it last moved.
    pub moved: Day,
    /// The stage that the staff keeps back, and the serial of the order that it follows.
    pub follow_on: Option<(Stage, u32)>,
}

/// A movement order on its way, or waiting for its day. One that is not a march by road halts its command.
#[derive(Clone, Copy)]
pub struct Letter {
    pub mover: usize,
    pub stage: Option<Stage>,
    pub serial: u32,
    pub from: Day,
    pub courier: Option<Rider>,
}

#[derive(Clone, Copy)]
pub struct Rider {
    /// None at sea, or far from any road.
    pub at: Option<TownId>,
    /// Days on which he has found no road.
    pub astray: u32,
}

/// Where couriers start from.
#[derive(Clone, Copy)]
pub enum Seat {
    With(usize),
    Fixed(Option<TownId>),
}

#[derive(Clone)]
pub struct Traffic {
    /// In listing order.
    pub movers: Vec<Mover>,
    pub letters: Vec<Letter>,
    pub serial: u32,
    pub seat: Seat,
    pub couriers: bool,
}

impl Traffic {
    /// Tonight, with `orders` sent.
    pub fn new(view: &View, orders: &[Order], couriers: bool, courses: &mut Vec<Course>) -> Self {
        let ashore = view.commands.iter().filter(|command| !command.is_afloat());
        let movers: Vec<Mover> = ashore.filter_map(|command| mover(view, command, courses)).collect();
        let town_near = |cell| view.theatre.setting_out_from(CommandKind::Headquarters, cell);
        let with_him = |mover: &Mover| mover.at_the_seat && Some(mover.id) == view.standing.commander;
        let seat =
            movers.iter().position(with_him).map_or_else(|| Seat::Fixed(view.seat().and_then(town_near)), Seat::With);
        let serial = view.post.last_serial.0;
        let mut traffic = Self { movers, letters: Vec::new(), serial, seat, couriers };
        let riding = view.post.couriers.iter().map(|courier| (&courier.letter, Some(courier.at)));
        let trays = view.commands.iter().flat_map(|command| &command.orders.in_tray).map(|letter| (letter, None));
        for (letter, at) in riding.chain(trays).filter(|(letter, _)| letter.order.moves()) {
            traffic.letters.extend(traffic.index_of(letter.order.command).map(|mover| Letter {
                mover,
                stage: letter.order.march().map(|march| stage(march, courses)),
                serial: letter.serial.0,
                from: letter.order.from.unwrap_or_default(),
                courier: at.map(|at| Rider { at: town_near(at), astray: 0 }),
            }));
        }
        for follow_on in view.post.follow_ons.values() {
            let Some(march) = follow_on.order.march() else { continue };
            let stage = stage(&March { via: vec![follow_on.from], ..march.clone() }, courses);
            for mover in traffic.moved_by(view, &follow_on.order) {
                traffic.movers[mover].follow_on = Some((stage, follow_on.after.0));
            }
        }
        for order in orders.iter().filter(|order| order.moves() && !matches!(order.verb, Verb::Mission(_))) {
            let stage = order.march().map(|march| stage(march, courses));
            for mover in traffic.moved_by(view, order) {
                traffic.send(courses, mover, stage, order.from, traffic.movers[mover].at_the_seat);
            }
        }
        traffic
    }

    pub fn index_of(&self, id: CommandId) -> Option<usize> {
        self.movers.binary_search_by_key(&id, |mover| mover.id).ok()
    }

    fn moved_by(&self, view: &View, order: &Order) -> Vec<usize> {
        recipients(view, order).into_iter().filter_map(|id| self.index_of(id)).collect()
    }

    pub fn seat(&self) -> Option<TownId> {
        match self.seat {
            Seat::With(mover) => Some(self.movers[mover].at),
            Seat::Fixed(town) => town,
        }
    }

    /// R4, R8: the order goes, and the stage after it is kept back.
    pub fn send(&mut self, courses: &[Course], mover: usize, stage: Option<Stage>, from: Option<Day>, by_hand: bool) {
        self.serial += 1;
        let goes_on = stage.filter(|stage| stage.end < courses[stage.errand.course].stops.len());
        self.movers[mover].follow_on =
            goes_on.map(|stage| (Stage { next: stage.end - 1, end: stage.end + 1, ..stage }, self.serial));
        let courier = (self.couriers && !by_hand).then(|| Rider { at: self.seat(), astray: 0 });
        self.letters.push(Letter { mover, stage, serial: self.serial, from: from.unwrap_or_default(), courier });
    }
}

fn stage(march: &March, courses: &mut Vec<Course>) -> Stage {
    let March { priority, speed, forced, direct, .. } = *march;
    courses.push(Course::of(march));
    let errand = Errand { course: courses.len() - 1, priority, speed, forced, direct };
    Stage { errand, next: 0, end: march.via.len() + 1 }
}

fn mover(view: &View, command: &Command, courses: &mut Vec<Course>) -> Option<Mover> {
    let (theatre, kind) = (&view.theatre, command.kind());
    let at = view.setting_out_from(command)?;
    let pace = (!kind.is_headquarters()).then(|| theatre.rules.pace(kind, &command.troops, None));
    Some(Mover {
        id: command.id(),
        kind,
        at,
        off_road: command.cell().distance(theatre.map[at].cell).div_ceil(theatre.hexes_per_leg.max(1)),
        pace,
        priority: kind.default_priority(),
        fitness: command.condition.fitness(),
        stuck: view.is_pinned(command),
        at_the_seat: view.seat() == Some(command.cell()),
        stage: if let Task::March(march) = &command.orders.task { Some(stage(march, courses)) } else { None },
        serial: command.orders.serial.0,
        since: view.today,
        moved: view.today,
        follow_on: None,
    })
}
