//! A side's view as events change it: on each day of a forecast, or at each moment of a playback.

use std::ops::Deref;

use super::View;
use crate::campaign::Reinforcement;
use crate::map::{Cell, TownId};
use crate::model::{
    ArmyId, ArmyNews, CharacterNews, CityNews, Command, CommandId, Day, Event, Happening, Investment, LeaderFate,
    Leaving, News, Posting, Relation, SeaNews, Shipping, SideId, StoryNews, share_out,
};

/// It follows forces, characters, reports, towns, roads and the weather. Orders, stores and money stay as they were, and so do
/// the men lost in a week of siege or plunder, which are told only as totals.
#[derive(Clone)]
pub struct Picture {
    view: View,
}

impl Deref for Picture {
    type Target = View;

    fn deref(&self) -> &View {
        &self.view
    }
}

impl Picture {
    pub fn new(view: View) -> Self {
        Self { view }
    }

    /// Every kind of event is listed, so that a new one cannot be forgotten here.
    pub fn apply(&mut self, event: &Event) {
        let view = &mut self.view;
        let knowledge = &mut view.knowledge;
        match event.what {
            Happening::Command { command, at, ref news } => follow_command(view, command, at, news, event.day),
            Happening::Army { army, ref news } => follow_army(view, army, news),
            Happening::Battle(ref report) => {
                let theatre = view.theatre.clone();
                for division in report.forces.iter().flat_map(|force| &force.divisions) {
                    change(view, division.command, |command| {
                        _ = division.take_from(&mut command.troops, None, &theatre.rules)
                    });
                }
                report.spent.iter().for_each(|&id| change(view, id, |command| command.condition.fatigued = true));
            }
            Happening::Sighting { ref report, .. } => {
                let reports = knowledge.reports.entry(report.cell).or_default();
                reports.retain(|old| old.side != report.side);
                reports.push(report.clone());
            }
            Happening::Vanished { side, cell, .. } => {
                knowledge.reports.entry(cell).or_default().retain(|old| old.side != side)
            }
            Happening::FleetSighted { ref report, .. } => {
                let reports = knowledge.fleets.entry(report.cell).or_default();
                reports.retain(|old| old.side != report.side);
                reports.push(report.clone());
            }
            Happening::Capture { town, by } => {
                knowledge.hear_of_capture(&view.theatre, town, by);
                knowledge.cities.entry(town).and_modify(|city| city.investment = None);
            }
            Happening::City { town, by, ref news } => follow_city(view, town, by, news, event.day),
            Happening::Weather(weather) => view.weather = weather,
            Happening::WarDeclared { by, on } => knowledge.relations.set(by, on, Relation::War),
            Happening::Story(StoryNews::Coming(ref command)) => {
                view.reinforcements.push(Reinforcement { day: event.day, command: (**command).clone(), order: None })
            }
            Happening::Story(StoryNews::Treaty([one, other], relation)) => {
                knowledge.relations.set(one, other, relation)
            }
            Happening::Story(StoryNews::Weather(spell)) => knowledge.told.weather = Some(spell),
            Happening::Road { leg, news } => news.apply(&mut view.theatre, leg),
            Happening::Trespass { area, side, .. } => _ = knowledge.board.trespasses.insert((area, side)),
            Happening::SideOut(side) => {
                knowledge.reports.values_mut().for_each(|reports| reports.retain(|report| report.side != side));
                knowledge.forget_ships(|report| report.side == side);
            }
            Happening::Contact { .. }
            | Happening::Standoff { .. }
            | Happening::SlippedAway { .. }
            | Happening::Field(_)
            | Happening::Outlook(_)
            | Happening::SeaFight(_)
            | Happening::SeaOutlook(_)
            | Happening::Quarter { .. }
            | Happening::Condition { .. }
            | Happening::Story(_)
            | Happening::Resigned(_)
            | Happening::GameOver(_) => {}
        }
    }

    /// No event says that reported ships have gone.
    pub fn forget_ships(&mut self, cell: Cell, side: SideId) {
        self.view.knowledge.forget_ships(|report| (report.cell, report.side) == (cell, side));
    }
}

fn follow_army(view: &mut View, army: ArmyId, news: &ArmyNews) {
    match news {
        ArmyNews::Deserters(losses) => {
            losses.iter().for_each(|&(id, men)| change(view, id, |command| command.troops.lose(men)))
        }
        ArmyNews::Broken => {
            let in_the_field = view.commands.iter_mut().filter(|one| !one.is_afloat() && !one.position.in_garrison);
            for command in in_the_field.filter(|one| view.theatre.army_of(one.id(), view.side) == army) {
                command.condition.broken = true;
            }
        }
        ArmyNews::Will { .. } | ArmyNews::Sounded { .. } | ArmyNews::CommanderFell(_) | ArmyNews::Ringed { .. } => {}
    }
}

fn follow_city(view: &mut View, town: TownId, by: SideId, news: &CityNews, day: Day) {
    let (cell, is_ours) = (view.theatre.map[town].cell, view.theatre.allied(view.side, by));
    match *news {
        CityNews::Sortie { besiegers_lost, .. } if !is_ours => share_loss(view, cell, false, besiegers_lost),
        CityNews::Sortie { garrison_lost, .. } | CityNews::BrokeOut { garrison_lost } if is_ours => {
            share_loss(view, cell, true, garrison_lost)
        }
        _ => {}
    }
    let Some(city) = view.knowledge.cities.get_mut(&town) else { return };
    match *news {
        CityNews::Invested { siege } => city.investment = Some(Investment { by, since: day, siege }),
        CityNews::Raised | CityNews::StarvedOut | CityNews::BrokeOut { .. } => city.investment = None,
        CityNews::HarbourClosed => city.blockade = Some(by),
        CityNews::HarbourOpen => city.blockade = None,
        CityNews::Endured { walls, .. } => city.walls = walls,
        CityNews::Unmet(_)
        | CityNews::Plundered { .. }
        | CityNews::HeldBack { .. }
        | CityNews::Sallied
        | CityNews::Sortie { .. } => {}
    }
}

fn follow_command(view: &mut View, id: CommandId, at: Cell, news: &News, day: Day) {
    match *news {
        News::Marched(_) => relocate(view, id, at),
        News::Retreated { why, .. } => {
            relocate(view, id, at);
            let rallies = (why == Leaving::Rout).then(|| day.plus(view.theatre.rules.rout_days.into()));
            change(view, id, |command| command.condition.routed_until = rallies.or(command.condition.routed_until));
        }
        News::Rallied => change(view, id, |command| command.condition.routed_until = None),
        News::Fatigued(_) => change(view, id, |command| command.condition.fatigued = true),
        News::Recovered => change(view, id, |command| command.condition.fatigued = false),
        News::Stragglers(men) | News::Starved(men) => change(view, id, |command| command.troops.lose(men)),
        News::LeftGarrison => change(view, id, |command| command.position.in_garrison = false),
        News::EnteredGarrison => change(view, id, |command| command.position.in_garrison = true),
        News::Lost { .. } => {
            take_out(view, id);
            view.reinforcements.retain(|coming| coming.command.id() != id);
        }
        News::SetOut { to, arrives } => {
            if let Some(mut command) = take_out(view, id) {
                command.position.cell = view.theatre.map[to].cell;
                command.position.in_garrison = true;
                view.reinforcements.push(Reinforcement { day: arrives, command, order: None });
            }
        }
        News::Detached { .. } => take_out(view, id).into_iter().for_each(|command| put_in(view, command)),
        News::Joined(host) => {
            for (passenger, _) in view.passengers(id) {
                change(view, passenger, |passenger| passenger.position.aboard = Some(host));
            }
            let Some(part) = take_out(view, id) else { return };
            change(view, host, |host| {
                part.troops.regiments.into_iter().for_each(|regiment| host.troops.take_in(regiment));
                host.ships.squadrons.extend(part.ships.squadrons);
            })
        }
        News::Arrived => {
            let coming = view.reinforcements.extract_if(.., |coming| coming.command.id() == id).next();
            coming.into_iter().for_each(|coming| put_in(view, coming.command));
        }
        News::PutUnder(superior) => put_under(view, id, Some(superior)),
        News::Sea(ref news) => follow_at_sea(view, id, news),
        News::Character(ref news) => follow_character(view, id, at, news, day),
        News::Waited(_)
        | News::Courier(_)
        | News::Commander(_)
        | News::LeftColumn
        | News::ColumnDissolved
        | News::Rearguard
        | News::TookCommand
        | News::Fed { .. }
        | News::Refilled(_)
        | News::Built(_)
        | News::Placed(_)
        | News::TrainsLost { .. }
        | News::Undone { .. } => {}
    }
}

fn follow_at_sea(view: &mut View, id: CommandId, news: &SeaNews) {
    match *news {
        SeaNews::Embarked { ships, .. } => change(view, id, |troops| {
            troops.position.aboard = Some(ships);
            troops.position.in_garrison = false;
        }),
        SeaNews::Landed { .. } => change(view, id, |troops| troops.position.aboard = None),
        SeaNews::EnteredPort => change(view, id, |ships| ships.position.in_garrison = true),
        SeaNews::LeftPort => change(view, id, |ships| ships.position.in_garrison = false),
        SeaNews::Lost { ref squadrons, .. } => {
            change(view, id, |fleet| fleet.ships.squadrons.retain(|squadron| !squadrons.contains(&squadron.id)))
        }
        SeaNews::Drowned(men) => change(view, id, |troops| troops.troops.lose(men)),
        SeaNews::PrizesSold { .. } => change(view, id, |fleet| fleet.ships.prizes.clear()),
        SeaNews::Formed { .. } => take_out(view, id).into_iter().for_each(|fleet| put_in(view, fleet)),
        SeaNews::Upkeep { .. } | SeaNews::Captured { .. } => {}
    }
}

/// With its passengers.
fn relocate(view: &mut View, id: CommandId, to: Cell) {
    let passengers = if view.theatre.army_list.is_naval(id) { view.passengers(id) } else { Vec::new() };
    for id in passengers.into_iter().map(|(passenger, _)| passenger).chain([id]) {
        change(view, id, |command| {
            command.position.cell = to;
            command.position.in_garrison = false;
        });
    }
    view.characters.iter_mut().filter(|one| one.command() == Some(id)).for_each(|one| one.cell = to);
}

fn change(view: &mut View, id: CommandId, change: impl FnOnce(&mut Command)) {
    if let Ok(index) = view.commands.binary_search_by_key(&id, Command::id) {
        change(&mut view.commands[index]);
    }
}

fn share_loss(view: &mut View, cell: Cell, inside: bool, men: u32) {
    let is_there = |command: &&mut Command| {
        let position = &command.position;
        command.kind().is_division() && !command.is_afloat() && (position.cell, position.in_garrison) == (cell, inside)
    };
    let divisions: Vec<&mut Command> = view.commands.iter_mut().filter(is_there).collect();
    let sizes: Vec<u32> = divisions.iter().map(|division| division.troops.men()).collect();
    divisions.into_iter().zip(share_out(men, &sizes)).for_each(|(division, lost)| division.troops.lose(lost));
}

/// A command, or a regiment or squadron out of its division or fleet.
fn take_out(view: &mut View, id: CommandId) -> Option<Command> {
    let taken = view.subject(id)?.into_owned();
    if let Some(holder) = view.division_of(id).or(view.fleet_of(id)).map(Command::id) {
        change(view, holder, |holder| {
            holder.troops.release(id);
            holder.ships.release(id);
        });
    }
    taken.chain.subordinates.iter().for_each(|&orphan| put_under(view, orphan, taken.chain.superior));
    put_under(view, id, None);
    view.commands.retain(|command| command.id() != id);
    Some(taken)
}

fn put_in(view: &mut View, command: Command) {
    let (id, superior) = (command.id(), command.chain.superior);
    view.commands.insert(view.commands.partition_point(|other| other.id() < id), command);
    put_under(view, id, superior);
}

fn put_under(view: &mut View, id: CommandId, superior: Option<CommandId>) {
    let Some(command) = view.command(id) else { return };
    let superior = superior.filter(|&superior| view.command(superior).is_some());
    if let Some(old) = command.chain.superior {
        change(view, old, |old| old.chain.subordinates.retain(|&other| other != id));
    }
    change(view, id, |command| command.chain.superior = superior);
    if let Some(superior) = superior {
        change(view, superior, |superior| {
            superior.chain.subordinates.push(id);
            superior.chain.subordinates.sort();
        });
    }
}

fn follow_character(view: &mut View, id: CommandId, at: Cell, news: &CharacterNews, day: Day) {
    let is_at_hand = |ships: &&Command| ships.kind().is_naval() && ships.cell() == at;
    let rescuer = view.commands.iter().find(is_at_hand).map(Command::id);
    let (theatre, characters) = (&view.theatre, &mut view.characters);
    let Some(character) = characters.iter_mut().find(|character| character.id == id) else { return };
    let is_company = |other| theatre.army_list.is_character(other);
    let was_at_sea = !theatre.map.is_land(at) || character.command().is_some_and(|id| theatre.army_list.is_naval(id));
    character.cell = at;
    match *news {
        CharacterNews::Joined(head) if is_company(head) => character.post = Posting::Member(head),
        CharacterNews::Joined(command) => character.post = Posting::With(command),
        CharacterNews::TookOver(command) if !is_company(command) => character.post = Posting::Leads(command),
        CharacterNews::TookOver(_) | CharacterNews::HeadsCompany => character.post = Posting::Heads,
        CharacterNews::Escaped if was_at_sea => character.post = rescuer.map_or(Posting::Alone, Posting::With),
        // A company may break up because its head has fallen.
        CharacterNews::CompanyDisbanded if !character.is_active() => {}
        CharacterNews::Left(_) | CharacterNews::Escaped | CharacterNews::CompanyDisbanded => {
            character.post = Posting::Alone
        }
        CharacterNews::Fell(LeaderFate::Wounded) => {
            character.wounded_until = Some(day.plus(theatre.rules.wound_days.into()))
        }
        CharacterNews::Fell(fate) => character.post = Posting::Gone(fate),
        CharacterNews::Travelled { .. } if character.command().is_some() => character.post = Posting::Alone,
        CharacterNews::Scouted { followed: Some(_), .. } => character.post = Posting::Alone,
        CharacterNews::Healed => character.wounded_until = None,
        CharacterNews::Travelled { .. }
        | CharacterNews::Scouted { .. }
        | CharacterNews::Failed(_)
        | CharacterNews::Deputy => {}
    }
}
