//! Officers take over divisions that have nobody of name, and those who serve no command go scouting (section P).

use std::cmp::Reverse;

use super::estimate::survey::Survey;
use crate::game::View;
use crate::map::Cell;
use crate::model::{Character, Command, Day, Draws, Duty, Mission, Order, Posting, Rendezvous, Scouting, Travel, Verb};

/// The points of rating by which an officer must be the better man.
const CLEARLY_BETTER: u8 = 2;
/// What an objective unseen is worth to an agent, in men of an army seen, for each of its points.
const MEN_PER_POINT: u64 = 1500;
/// The most in 100 that the turn's whim adds to a place, so that an agent does not watch an empty one for ever.
const WHIM: usize = 100;

pub fn orders(view: &View, dice: &mut Draws) -> Vec<Order> {
    let survey = Survey::new(view, dice);
    let mut free: Vec<&Character> = view.characters.iter().filter(|character| character.is_active()).collect();
    free.retain(|character| matches!(character.post, Posting::With(_) | Posting::Alone | Posting::Heads));
    let mut missions = appointments(view, &mut free);
    let mut places = places_to_watch(&survey, dice);
    free.retain(|character| character.command().is_none());
    free.sort_by_key(|agent| Reverse(agent.ratings.scouting));
    for agent in free {
        let mission =
            if view.standing.chief == Some(agent.id) { rejoin(view, agent) } else { scout(view, agent, &mut places) };
        missions.extend(share_out(view, agent, mission.unwrap_or_default()));
    }
    missions.retain(|(character, mission)| character.mission != *mission);
    missions.into_iter().map(|(character, mission)| Order::new(character.id, Verb::Mission(mission))).collect()
}

/// The best officer within reach goes to the largest such division. Nobody leaves the field for a garrison.
fn appointments<'a>(view: &View, free: &mut Vec<&'a Character>) -> Vec<(&'a Character, Mission)> {
    let mut divisions: Vec<&Command> =
        view.divisions().filter(|division| division.chain.leader.name.is_empty()).collect();
    divisions.sort_by_key(|division| Reverse(division.troops.men()));
    let appoint = |division: &Command| {
        let is_with_it = |officer: &Character| officer.post == Posting::With(division.id());
        let can_come = |officer: &Character| {
            let is_ashore = officer.command().and_then(|id| view.command(id)).is_none_or(|with| !with.is_afloat());
            // The division may march as far again before he joins it.
            let is_near = 2 * officer.cell.distance(division.cell()) <= view.theatre.character_range();
            is_ashore
                && is_near
                && officer.post != Posting::Heads
                && !division.position.in_garrison
                && !division.is_afloat()
        };
        let rating = |officer: &Character| officer.ratings_today(&view.theatre).command;
        let better =
            free.iter().copied().filter(|officer| rating(officer) >= division.chain.leader.command + CLEARLY_BETTER);
        let best = better
            .filter(|officer| is_with_it(officer) || can_come(officer))
            .max_by_key(|officer| (rating(officer), is_with_it(officer)))?;
        free.retain(|other| other.id != best.id);
        let travel = (!is_with_it(best)).then_some(Travel::Join(Rendezvous::With(division.id())));
        Some((best, Mission { duties: vec![Duty::TakeCommand(division.id())], travel, scouting: None }))
    };
    divisions.into_iter().filter_map(appoint).collect()
}

/// Armies, ships in port and objectives, each with its worth. Those near our own forces matter most.
fn places_to_watch(survey: &Survey, dice: &mut Draws) -> Vec<(Cell, u64)> {
    let (view, map) = (survey.view, &survey.view.theatre.map);
    let armies = survey.sightings.iter().map(|(&cell, &(men, _))| (cell, men));
    let is_stale = |day: Option<Day>| day.is_none_or(|day| view.today.since(day) > Day::WEEK);
    let towns = view.theatre.objectives.iter().map(|objective| objective.town);
    let unseen = towns.filter(|&town| view.is_hostile(town) && is_stale(view.knowledge.looked[town.index()]));
    let objectives = unseen.map(|town| (map[town].cell, survey.points(map[town].cell) * MEN_PER_POINT));
    let in_port = view.fleet_reports().filter(|report| report.in_port && view.at_war(view.side, report.side));
    let fleets = in_port.filter(|report| is_stale(Some(report.day))).map(|report| (report.cell, 2 * MEN_PER_POINT));
    let weigh = |(cell, worth): (Cell, u64)| {
        let in_the_field =
            view.commands.iter().filter(|command| command.kind().is_naval() || !command.position.in_garrison);
        let hexes = in_the_field.map(|command| command.cell().distance(cell)).min().unwrap_or(0);
        (cell, worth * (100 + dice.below(WHIM) as u64) / u64::from(hexes + survey.weeks_march()))
    };
    armies.chain(objectives).chain(fleets).map(weigh).collect()
}

/// To the best place that nobody else has been sent to, or as far toward it as he can get.
fn scout(view: &View, agent: &Character, places: &mut Vec<(Cell, u64)>) -> Option<Mission> {
    let (range, reach) = (view.theatre.character_range(), view.theatre.spying_reach());
    let turns_to =
        |cell: Cell| u64::from(agent.cell.distance(cell).saturating_sub(reach).div_ceil(range.max(1)).max(1));
    let (place, _) = *places.iter().max_by_key(|&&(cell, worth)| worth / turns_to(cell).pow(2))?;
    places.retain(|other| other.0 != place);
    let post = stand_off(view, agent, place)?;
    let travel = if agent.post == Posting::Heads { Travel::MoveCompany(post) } else { Travel::Move(post) };
    Some(Mission {
        duties: Vec::new(),
        travel: (post != agent.cell).then_some(travel),
        scouting: (post.distance(place) <= reach).then_some(Scouting { near: Some(place), follow: false }),
    })
}

/// The hex of land in his range that is nearest to being next to a place.
fn stand_off(view: &View, agent: &Character, place: Cell) -> Option<Cell> {
    let map = &view.theatre.map;
    let in_range = agent.cell.within(view.theatre.character_range());
    let ashore = in_range.filter(|&cell| map.contains(cell) && map.is_land(cell));
    ashore.min_by_key(|cell| (cell.distance(place).abs_diff(1), cell.distance(agent.cell)))
}

/// Couriers start from the chief, so his place is with the army.
fn rejoin(view: &View, chief: &Character) -> Option<Mission> {
    let host = view.commander().or_else(|| view.divisions().max_by_key(|division| division.troops.men()))?;
    let travel = if 2 * chief.cell.distance(host.cell()) <= view.theatre.character_range() {
        Travel::Join(Rendezvous::With(host.id()))
    } else {
        Travel::Move(stand_off(view, chief, host.cell())?)
    };
    (chief.post == Posting::Alone).then(|| Mission { travel: Some(travel), ..Mission::default() })
}

/// A company travels on its commander's order, and its best scout does the looking.
fn share_out<'a>(view: &'a View, head: &'a Character, mission: Mission) -> Vec<(&'a Character, Mission)> {
    let members = view.characters.iter().filter(|member| member.post == Posting::Member(head.id));
    let company: Vec<&Character> = members.chain([head]).collect();
    let best = company.iter().max_by_key(|one| one.ratings_today(&view.theatre).scouting).map(|best| best.id);
    let part = |one: &'a Character| {
        let (travel, scouting) =
            (mission.travel.filter(|_| one.id == head.id), mission.scouting.filter(|_| Some(one.id) == best));
        (one, Mission { duties: Vec::new(), travel, scouting })
    };
    company.into_iter().map(part).collect()
}
