//! Two games that differ only in what one side cannot know.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::ops::{Range, RangeFrom};

use super::{Recipe, flooded};
use crate::ai;
use crate::game::{Game, Level, View, check};
use crate::map::{Cell, Town, TownId};
use crate::model::{
    Cause, CommandId, CommandKind, CourierNews, Day, Dice, Draws, Event, Happening, News, Order, Ration, Rendezvous,
    SideId, Theatre, Travel, TurnLength, Verb,
};
use crate::scenario::Checked;
use crate::scenario::format::{Army, AtLeastOne, Command, Place, Regiment, Scenario, Squadron};

/// What the name of each command that is not in both games alike begins with.
const HIDDEN: &str = "Hidden";
/// How many hexes a command sees over (Z1).
const SIGHT: u32 = 2;
/// In hexes from the enemy's own edge of the map: where the hidden keep to, and where everyone else does. Without a
/// gap between, twins would seldom last a turn.
const REAR: Range<u16> = 0..11;
const FRONT: RangeFrom<u16> = 16..;

/// The same generated campaign and seed twice. In each the enemy has some more divisions, and with `fleets` fleets,
/// out of sight: of another number and strength, in other places and under other orders. The rest of his army is the
/// same in both, and is met and fought as usual.
pub struct Twins {
    pub games: [Game; 2],
    /// The side that must not be able to tell them apart.
    pub side: SideId,
    enemy: SideId,
}

impl Twins {
    pub fn new(seed: u64, turn: TurnLength, fleets: bool) -> Self {
        let weeks = turn == TurnLength::Week;
        // Armies scattered over the whole map soon find the hidden, but send couriers past them first.
        let open_country = !weeks && seed % 4 == 1;
        let recipe =
            Recipe { towns: 48, turns: 12, open_country, more_sides: Vec::new(), ..Recipe::awkward(seed, weeks) };
        let mut scenario = if fleets { flooded(recipe.scenario(), seed) } else { recipe.scenario() };
        // At the usual scale, ships and spies would cover the whole map in a turn.
        scenario.hexes_per_leg = AtLeastOne(if weeks { 1 } else { 2 });
        let start = |scenario| Game::new(Checked::of(scenario).into_result("twins").unwrap(), seed);
        // The second side's ids come after the first's, so both must be tried.
        let side = SideId::at((seed / 2 % 2) as usize);
        let enemy = SideId::at(1 - side.index());
        // Or the upkeep of hidden fleets would leave the others unpaid.
        scenario.sides[enemy.index()].treasury = 1_000_000;
        bring_to_the_front(&mut scenario, enemy);
        let plain = start(scenario.clone());
        let in_sight = Doings::of(&plain).within_sight(plain.theatre(), |_, doings| doings.side == side);
        let games = [0, 1].map(|twin| {
            let mut draws = Draws::new(Dice { seed, day: Day(twin) }, "twins");
            let mut scenario = scenario.clone();
            let number = 1 + 2 * twin as usize;
            let is_safe = |cell: &Cell| {
                !in_sight.contains(cell)
                    && (open_country || REAR.contains(&depth(plain.theatre().map.width, enemy, *cell)))
            };
            let hidden = hidden_commands(&scenario, enemy, is_safe, (number, fleets), &mut draws);
            // In an army of their own, or the will of the one that is fought would tell how many they are.
            let apart = Army {
                name: HIDDEN.into(),
                commands: hidden.iter().map(|its| its.name.clone()).collect(),
                ..Army::default()
            };
            scenario.sides[enemy.index()].armies = vec![Army { name: "Seen".into(), ..Army::default() }, apart];
            scenario.sides[enemy.index()].commands.extend(hidden);
            start(scenario)
        });
        Self { games, side, enemy }
    }

    /// The orders that the computer gives the side for the coming turn in one of the games.
    pub fn orders(&self, twin: usize) -> Vec<Order> {
        let game = &self.games[twin];
        let view = game.view(self.side);
        self.keeping_apart(&view, ai::orders(level(game), &view, &mut game.ai_dice(self.side)))
    }

    /// Those that keep their commands in the rear if they are there, and otherwise at the front.
    fn keeping_apart(&self, view: &View, mut orders: Vec<Order>) -> Vec<Order> {
        let depth = |cell| depth(view.theatre.map.width, self.enemy, cell);
        orders.retain(|order| {
            let command = view.subject(order.command).map(|command| command.cell());
            let from = command.or(view.character(order.command).map(|character| character.cell)).unwrap();
            goals(view, order, from).into_iter().all(|to| {
                if REAR.contains(&depth(from)) { REAR.contains(&depth(to)) } else { FRONT.contains(&depth(to)) }
            })
        });
        orders
    }

    /// Plays a turn in both, with the computer's orders. Returns false once the side has a right to tell them apart:
    /// it has come upon something that differs, or the game is over.
    pub fn play_turn(&mut self) -> bool {
        let before = self.games.each_ref().map(Doings::of);
        let known_as_ours = self.own_towns();
        let mut enemy_orders = Vec::new();
        for twin in 0..2 {
            let orders = [(self.side, self.orders(twin)), (self.enemy, self.enemy_orders(twin))];
            let game = &mut self.games[twin];
            enemy_orders.push(orders_by_name(game.theatre(), &orders[1].1));
            for (side, orders) in orders {
                game.set_draft(&game.view(side), orders).unwrap();
            }
            game.finish_writing(self.side);
            game.resolve_turn();
        }
        let mut after = self.games.each_ref().map(Doings::of);
        after.iter_mut().zip(&before).for_each(|(after, before)| after.add_starting_places(before));

        // What differs by right: what did so already, and what has since had other orders or met with any of that.
        let theatre = self.games[0].theatre();
        let mut secret = differing(&before[0].states(), &before[1].states());
        secret.extend(differing(&enemy_orders[0], &enemy_orders[1]));
        let changed = differing(&after[0].states(), &after[1].states());
        let mut places = before[0].towns_unlike(&before[1]);
        loop {
            let is_secret = |name: &str, doings: &Actor| doings.side == self.enemy && secret.contains(name);
            places.extend(after.iter().flat_map(|twin| twin.places(is_secret)));
            let has_met_it = |name: &&String| {
                after.iter().any(|twin| !twin.within_sight(theatre, |other, _| other == *name).is_disjoint(&places))
            };
            let more: Vec<String> = changed.difference(&secret).filter(has_met_it).cloned().collect();
            if more.is_empty() {
                break;
            }
            secret.extend(more);
        }

        let is_ours = |_: &str, doings: &Actor| doings.side == self.side;
        let is_unseen = after.iter().all(|twin| twin.within_sight(theatre, is_ours).is_disjoint(&places));
        is_unseen
            && known_as_ours.is_disjoint(&places)
            && self.cut_lines(0) == self.cut_lines(1)
            && self.word_of_the_war(0) == self.word_of_the_war(1)
            && self.games.iter().all(|game| game.outcome().is_none())
    }

    /// The same for the commands that both games have, and drawn differently for the rest.
    fn enemy_orders(&self, twin: usize) -> Vec<Order> {
        let game = &self.games[twin];
        let view = game.view(self.enemy);
        let list = &view.theatre.army_list;
        let is_hidden = |id| list.name(id).is_some_and(|name| name.starts_with(HIDDEN));
        let part = |hidden: bool, level, dice: &mut Draws| {
            let part: View = view.with_only(|command| is_hidden(command.id()) == hidden);
            let mut orders = ai::orders(level, &part, dice);
            orders.retain(|order| is_hidden(order.command) == hidden && check(&view, order).is_ok());
            self.keeping_apart(&view, orders)
        };
        let mut dice = Draws::new(Dice { seed: game.seed(), day: game.today() }, format!("hidden {twin}"));
        let mut hidden = part(true, Level::Random, &mut dice);
        // Stores placed in a far city would differ there, with nobody near to account for it.
        hidden.iter_mut().for_each(|order| order.errands.clear());
        [part(false, level(game), &mut game.ai_dice(self.enemy)), hidden].concat()
    }

    /// W8: a side hears of the loss of these.
    fn own_towns(&self) -> BTreeSet<Cell> {
        let view = self.games[0].view(self.side);
        view.theatre.map.towns().filter(|&(id, _)| view.is_friendly(id)).map(|(_, town)| town.cell).collect()
    }

    /// V2, V4, V5: an army feels its days cut off, and everyone hears of a broken army or a condition settled.
    fn word_of_the_war(&self, twin: usize) -> impl PartialEq {
        let state = self.games[twin].snapshot();
        let cut_off: Vec<_> = state.standings[self.side.index()]
            .armies
            .iter()
            .map(|army| army.causes.get(&Cause::CutOff).copied())
            .collect();
        (cut_off, state.board.wills.iter().map(|army| army.broken).collect::<Vec<_>>(), state.board.met)
    }

    /// R12: a division knows that no convoy has come, whoever stopped it.
    fn cut_lines(&self, twin: usize) -> Vec<&str> {
        let (game, mut cut) = (&self.games[twin], Vec::new());
        for event in last_events(game).iter().filter(|event| event.audience.includes(self.side)) {
            if let Some((id, News::Fed { ration: Ration::Country { cut: true, .. }, .. })) = event.what.news() {
                cut.push(game.theatre().command_name(id));
            }
        }
        cut
    }
}

/// Hexes from a side's own edge of a map.
fn depth(width: u16, side: SideId, cell: Cell) -> u16 {
    if side.index() == 0 { cell.col } else { (width - 1).saturating_sub(cell.col) }
}

fn goals(view: &View, order: &Order, from: Cell) -> Vec<Cell> {
    match (&order.verb, order.mission().and_then(|mission| mission.travel.as_ref())) {
        (Verb::Sail(voyage), _) => voyage.stops(from).map(|(_, cell)| cell).collect(),
        (_, Some(Travel::Move(to) | Travel::MoveCompany(to) | Travel::Join(Rendezvous::At(to)))) => vec![*to],
        _ => Vec::from_iter(order.destination(&view.theatre.map, from)),
    }
}

/// Ships and characters, which `flooded` puts anywhere.
fn bring_to_the_front(scenario: &mut Scenario, enemy: SideId) {
    let (width, towns) = (scenario.map.width() as u16, &scenario.map.towns);
    for (nth, side) in scenario.sides.iter_mut().enumerate() {
        let afloat = side.commands.iter_mut().filter(|command| command.kind.is_naval() || command.aboard.is_some());
        for command in afloat {
            let cell = match command.at {
                Place::Hex(col, row) => Cell::new(col, row),
                Place::Town(ref name) => towns.iter().find(|town| town.name == *name).unwrap().at,
            };
            if !FRONT.contains(&depth(width, enemy, cell)) {
                command.at = Place::Hex(width / 2 + nth as u16, 0);
            }
        }
        for character in side.characters.iter_mut().filter(|character| character.at.is_some()) {
            character.at = Some(Place::Town(towns[towns.len() / 2].name.clone()));
        }
    }
}

/// The random player tries everything, and the cadet seeks battle.
fn level(game: &Game) -> Level {
    if game.seed().is_multiple_of(3) { Level::Cadet } else { Level::Random }
}

fn last_events(game: &Game) -> &[Event] {
    &game.history().last().unwrap().events
}

/// So many divisions in the enemy's towns, and as many fleets at sea.
fn hidden_commands(
    scenario: &Scenario,
    enemy: SideId,
    is_safe: impl Fn(&Cell) -> bool,
    (number, fleets): (usize, bool),
    draws: &mut Draws,
) -> Vec<Command> {
    let owner = Some(&scenario.sides[enemy.index()].name);
    let towns = scenario.map.towns.iter().filter(|town| town.owner.as_ref() == owner).map(|town| town.at);
    let towns: Vec<Cell> = towns.filter(&is_safe).collect();
    let sea = (0..scenario.map.width() as u16).map(|col| Cell::new(col, 0));
    let sea: Vec<Cell> = sea.filter(|cell| fleets && is_safe(cell)).collect();
    let mut commands = Vec::new();
    for nth in 0..number {
        if let Some(Cell { col, row }) = draws.pick(&towns) {
            let (kind, regiment) =
                draws.pick(&[(CommandKind::Infantry, "Line infantry"), (CommandKind::Cavalry, "Dragoons")]).unwrap();
            let regiment =
                Regiment { kind: regiment.into(), men: Some(500 + draws.below(2000) as u16), ..Regiment::default() };
            let division = Command::new(format!("{HIDDEN} Division {nth}"), kind, Place::Hex(col, row), None);
            commands.push(Command { regiments: vec![regiment; 1 + draws.below(4)], ..division });
        }
        if let Some(Cell { col, row }) = draws.pick(&sea) {
            let squadron = Squadron { kind: "Frigates".into(), ..Squadron::default() };
            let fleet = Command::new(format!("{HIDDEN} Fleet {nth}"), CommandKind::Fleet, Place::Hex(col, row), None);
            commands.push(Command { squadrons: vec![squadron; 1 + draws.below(3)], ..fleet });
        }
    }
    commands
}

/// A value's debug text with a name for each `CommandId`, since ids are not the same in twins. No player sees one.
pub fn with_names(theatre: &Theatre, value: &impl Debug) -> String {
    rewrite_numbers(&format!("{value:?}"), "CommandId(", |number| {
        let stand_in = || format!("stand-in {}", number - theatre.army_list.end().0);
        let mark = if theatre.army_list.is_character(CommandId(number)) { "character " } else { "" };
        theatre.army_list.name(CommandId(number)).map_or_else(stand_in, |name| format!("{mark}{name}"))
    })
}

fn rewrite_numbers(text: &str, after: &str, rewrite: impl Fn(u32) -> String) -> String {
    let mut parts = text.split(after);
    let mut rewritten = parts.next().unwrap().to_owned();
    for (number, rest) in parts.map(|part| part.split_once(')').unwrap()) {
        rewritten += &format!("<{}>{rest}", rewrite(number.parse().unwrap()));
    }
    rewritten
}

/// With its side, which may have a namesake on the other.
fn full_name(theatre: &Theatre, id: CommandId) -> String {
    format!("{:?} {}", theatre.army_list.side_of(id), with_names(theatre, &id))
}

fn orders_by_name(theatre: &Theatre, orders: &[Order]) -> BTreeMap<String, String> {
    let mut by_name = BTreeMap::<String, String>::new();
    for order in orders {
        *by_name.entry(full_name(theatre, order.command)).or_default() += &with_names(theatre, order);
    }
    by_name
}

fn differing(one: &BTreeMap<String, String>, other: &BTreeMap<String, String>) -> BTreeSet<String> {
    one.keys().chain(other.keys()).filter(|&name| one.get(name) != other.get(name)).cloned().collect()
}

/// The truth of one game after a turn, by names.
struct Doings {
    actors: BTreeMap<String, Actor>,
    /// The owner and the stores of each town.
    towns: BTreeMap<Cell, String>,
}

/// A command or a character.
struct Actor {
    side: SideId,
    /// All that it is, and all that befell it.
    state: String,
    stands: Option<Cell>,
    passed: BTreeSet<Cell>,
    /// The places that its couriers tried and that it spied on, which show only what is in them.
    touched: BTreeSet<Cell>,
}

impl Doings {
    fn of(game: &Game) -> Self {
        let (theatre, truth) = (game.theatre(), game.snapshot());
        let town = |(id, town): (TownId, &Town)| {
            (town.cell, format!("{:?} {:?}", truth.cities.get(&id), truth.owners[id.index()]))
        };
        let mut doings = Self { actors: BTreeMap::new(), towns: theatre.map.towns().map(town).collect() };
        for command in &truth.commands {
            doings.note(theatre, command.id(), command.cell(), command).stands = Some(command.cell());
        }
        for character in &truth.characters {
            let actor = doings.note(theatre, character.id, character.cell, character);
            actor.stands = Some(character.cell);
            if character.mission.scouting.is_some() {
                actor.touched.extend(character.cell.within(theatre.spying_reach()));
            }
        }
        for courier in truth.post.iter().flat_map(|bag| &bag.couriers) {
            doings.actor(theatre, courier.letter.order.command).touched.extend(&courier.met);
        }
        for event in last_events(game) {
            match &event.what {
                Happening::Command {
                    command,
                    news: News::Courier(CourierNews::Riding(path) | CourierNews::Delivered { path, .. }),
                    ..
                } => doings.actor(theatre, *command).touched.extend(&path.stops),
                Happening::Command { news: News::Courier(_), .. } => {}
                Happening::Command { command, at, news } => {
                    let actor = doings.note(theatre, *command, *at, news);
                    if let Some((_, path)) = event.what.movement() {
                        actor.passed.extend(&path.stops);
                        actor.passed.extend(path.legs.iter().flat_map(|&leg| &theatre.map[leg].cells));
                    }
                }
                _ => {}
            }
        }
        doings
    }

    fn actor(&mut self, theatre: &Theatre, id: CommandId) -> &mut Actor {
        self.actors.entry(full_name(theatre, id)).or_insert_with(|| Actor::of(theatre.army_list.side_of(id)))
    }

    fn note(&mut self, theatre: &Theatre, id: CommandId, at: Cell, fact: &impl Debug) -> &mut Actor {
        let actor = self.actor(theatre, id);
        // Orders to the hidden commands use up the enemy's serial numbers.
        actor.state += &rewrite_numbers(&with_names(theatre, fact), "Serial(", |_| String::new());
        actor.passed.insert(at);
        actor
    }

    fn add_starting_places(&mut self, before: &Self) {
        for (name, earlier) in &before.actors {
            self.actors.entry(name.clone()).or_insert_with(|| Actor::of(earlier.side)).passed.extend(earlier.stands);
        }
    }

    fn states(&self) -> BTreeMap<String, String> {
        self.actors.iter().map(|(name, actor)| (name.clone(), actor.state.clone())).collect()
    }

    fn towns_unlike(&self, other: &Self) -> BTreeSet<Cell> {
        self.towns.iter().filter(|&(cell, state)| other.towns[cell] != *state).map(|(&cell, _)| cell).collect()
    }

    fn places(&self, is_meant: impl Fn(&str, &Actor) -> bool) -> BTreeSet<Cell> {
        let actors = self.actors.iter().filter(|(name, actor)| is_meant(name, actor));
        actors.flat_map(|(_, actor)| &actor.passed).copied().collect()
    }

    /// The hexes round where they have been, and the roads and towns next to those (Z2, R9).
    fn within_sight(&self, theatre: &Theatre, is_meant: impl Fn(&str, &Actor) -> bool) -> BTreeSet<Cell> {
        let (map, mut seen) = (&theatre.map, BTreeSet::new());
        for (_, actor) in self.actors.iter().filter(|(name, actor)| is_meant(name, actor)) {
            seen.extend(&actor.touched);
            for &cell in &actor.passed {
                seen.extend(cell.within(SIGHT));
                let exits = map.town_at(cell).into_iter().flat_map(|town| map.exits(town));
                seen.extend(exits.flat_map(|exit| &map[exit.leg].cells));
            }
        }
        seen
    }
}

impl Actor {
    fn of(side: SideId) -> Self {
        Self { side, state: String::new(), stands: None, passed: BTreeSet::new(), touched: BTreeSet::new() }
    }
}
