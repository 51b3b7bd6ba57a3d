//! A game played forward from one side's view, with a guess in place of all that it cannot see, and dice of its own.

use std::cell::RefCell;
use std::sync::Arc;

use super::View;
use super::suppositions::{supposed_state, supposed_troops};
use crate::campaign::{Campaign, Snapshot};
use crate::map::TownId;
use crate::model::{
    Choice, Command, CommandId, CommandKind, Day, Estimate, Identity, Leader, Order, Regiment, SideId, Stance, Task,
    Theatre, Troops,
};

thread_local! {
    // A schedule is bound to the first world it runs on, and is slow to build.
    static SCRATCH: RefCell<Campaign> = RefCell::default();
}

/// Troops that are supposed to be in a town.
pub struct Supposed {
    pub side: SideId,
    pub town: TownId,
    pub men: u32,
    /// How many of its divisions are cavalry, if that has been seen.
    pub cavalry: Option<usize>,
}

/// A whole world that agrees with a view.
#[derive(Clone)]
pub struct Guess {
    theatre: Arc<Theatre>,
    state: Snapshot,
}

pub struct Trial<'a> {
    theatre: &'a Arc<Theatre>,
    world: &'a mut Campaign,
}

impl Guess {
    /// Garrisons, fleets and troops at peace are as a forecast has them. The enemy's field armies are `forces`,
    /// whose men are `worth` so many per cent of regular foot.
    pub fn new(view: &View, forces: &[Supposed], worth: u64) -> Self {
        let mut known = view.clone();
        for reports in known.knowledge.reports.values_mut() {
            reports.retain(|report| report.in_garrison || !view.at_war(view.side, report.side));
        }
        for force in forces {
            known.knowledge.met.entry(force.side).or_insert((100, worth));
        }
        let mut state = supposed_state(&known);
        state.knowledge[view.side.index()] = view.knowledge.clone();
        let mut largest_first: Vec<&Supposed> = forces.iter().collect();
        largest_first.sort_by_key(|force| std::cmp::Reverse(force.men));
        largest_first.into_iter().for_each(|force| enlist(&known, &mut state, force));
        for side in view.theatre.side_ids().filter(|&side| side != view.side) {
            state.standings[side.index()].men_lost = view.knowledge.losses[side.index()];
            state.knowledge[side.index()].looked.fill(None);
            state.knowledge[side.index()].met.clear();
        }
        let mut guess = Self { theatre: view.theatre.clone(), state };
        let seen = guess.play(0, |trial| {
            trial.world.look_about();
            trial.world.snapshot().knowledge
        });
        for (side, knowledge) in seen.into_iter().enumerate().filter(|seen| seen.0 != view.side.index()) {
            guess.state.knowledge[side] = knowledge;
        }
        guess
    }

    /// Supposes that a side's commands have these marches already, and need no courier for them.
    pub fn set_marching(&mut self, orders: &[Order]) {
        for order in orders {
            let Ok(index) = self.state.commands.binary_search_by_key(&order.command, Command::id) else { continue };
            let has = &mut self.state.commands[index].orders;
            if let Some(march) = order.march() {
                has.task = Task::March(march.clone());
            }
            has.instructions.stance.value = order.instructions.stance.unwrap_or(has.instructions.stance.value);
            has.instructions.odds.value = order.instructions.odds.unwrap_or(has.instructions.odds.value);
        }
    }

    pub fn play<T>(&self, seed: u64, game: impl FnOnce(&mut Trial) -> T) -> T {
        SCRATCH.with_borrow_mut(|world| {
            world.restore(&self.theatre, self.state.clone(), Some(seed));
            game(&mut Trial { theatre: &self.theatre, world })
        })
    }
}

/// As divisions of the usual size under a headquarters. A side's first is its commander.
fn enlist(view: &View, state: &mut Snapshot, force: &Supposed) {
    let (rules, cell, end) = (&view.theatre.rules, view.theatre.map[force.town].cell, view.theatre.army_list.end());
    let first = state.commands.last().map_or(end.0, |last| end.0.max(last.id().0 + 1));
    let identity = |nth: usize, kind| Identity { id: CommandId(first + nth as u32), side: force.side, kind };
    let own_men: u32 = view.divisions().map(|division| division.troops.men() / 100).sum();
    let usual = (own_men / (view.divisions().count() as u32).max(1) * 100).max(Estimate::DIVISION / 2);
    let count = ((force.men + usual / 2) / usual).clamp(1, 12) as usize;
    let mut headquarters = Command::new(identity(0, CommandKind::Headquarters), Troops::default(), cell);
    // His generals are taken to be halfway between the average and our own best.
    let best = view.commands.iter().map(|command| command.chain.leader.command).max().unwrap_or_default();
    headquarters.chain.leader.command = best.midpoint(Leader::AVERAGE);
    headquarters.orders.instructions.stance.value = Choice::Own(Stance::Defend);
    let commander = *state.standings[force.side.index()].commander.get_or_insert(headquarters.id());
    if let Ok(senior) = state.commands.binary_search_by_key(&commander, Command::id) {
        state.commands[senior].chain.subordinates.push(headquarters.id());
        headquarters.chain.superior = Some(commander);
    }
    let met = view.contacts.get(&cell).copied();
    let is_ours = view.is_friendly(force.town);
    let horse = rules.usual_cavalry.first().and_then(|name| rules.regiment_type_named(name));
    let division = |nth: usize| {
        let is_cavalry = nth <= force.cavalry.unwrap_or((count + 1) / 4);
        let mut troops = supposed_troops(view, force.side, force.men / count as u32, false);
        if let Some(kind) = horse.filter(|_| is_cavalry) {
            troops = Troops::new(troops.regiments.into_iter().map(|regiment| Regiment { kind, ..regiment }).collect());
        }
        let kind = if is_cavalry { CommandKind::Cavalry } else { CommandKind::Infantry };
        let mut division = Command::new(identity(nth, kind), troops, cell);
        division.chain.superior = Some(identity(0, kind).id);
        division.position.since = met.filter(|_| is_ours).unwrap_or_default();
        division
    };
    let divisions: Vec<Command> = (1..=count).map(division).collect();
    headquarters.chain.subordinates = divisions.iter().map(Command::id).collect();
    state.commands.push(headquarters);
    state.commands.extend(divisions);
}

impl Trial<'_> {
    pub fn view(&self, side: SideId) -> View {
        View::new(self.theatre.clone(), side, self.world.snapshot_for(side))
    }

    pub fn today(&self) -> Day {
        self.world.today()
    }

    pub fn send(&mut self, side: SideId, orders: &[Order]) {
        self.world.send(side, orders);
    }

    pub fn play_turn(&mut self) {
        for _ in 0..self.theatre.calendar.turn.days() {
            self.world.run_day();
        }
        self.world.take_events();
    }

    pub fn state(&self) -> Snapshot {
        self.world.snapshot()
    }
}
