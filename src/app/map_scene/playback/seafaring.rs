//! The part of the script for ships, their passengers, and characters.

use std::collections::BTreeSet;

use super::script::{A_LEG, Script};
use super::{Change, Incident, Move};
use crate::app::map_view::{Curve, centre_of};
use crate::map::Cell;
use crate::model::{
    CharacterNews, CommandId, Event, FleetReport, Happening, LeaderFate, News, Options, SeaNews, Wreck, wording,
};

/// A day's moves are all shown at once. This parts what was done before setting out from what came after.
pub fn split_at_sailing(events: &[Event]) -> (Vec<&Event>, Vec<&Event>) {
    let mut moved = BTreeSet::new();
    events.iter().partition(|event| {
        moved.extend(event.what.movement().map(|movement| movement.0));
        match event.what.news() {
            Some((id, News::Sea(SeaNews::Embarked { ships, .. } | SeaNews::Landed { ships }))) => {
                !moved.contains(&id) && !moved.contains(ships)
            }
            Some((id, News::Sea(SeaNews::LeftPort | SeaNews::Formed { .. }))) => !moved.contains(&id),
            _ => false,
        }
    })
}

impl Script<'_> {
    /// News of one of the side's own.
    pub(super) fn add_passage(&mut self, date: &str, id: CommandId, at: Cell, news: &News) {
        let playback = &mut self.playback;
        let now = playback.end;
        match *news {
            News::Character(
                CharacterNews::Travelled { from } | CharacterNews::Scouted { followed: Some(from), .. },
            ) => {
                // Those who set out one after another go together.
                let during = match playback.journeys.last().filter(|(_, last)| last.during.end == now) {
                    Some((_, last)) => last.during.clone(),
                    None => now..now + A_LEG,
                };
                playback.captions.push((during.start, format!("{date} · journeys")));
                playback.end = during.end;
                playback.journeys.push((id, Move::along(Curve::arc(centre_of(from), centre_of(at)), from, during)));
            }
            News::Sea(SeaNews::Embarked { .. }) => {
                // A move of no length holds it on the shore until now.
                let wait = Move::along(self.art.wake(&[at]), at, now..now);
                playback.actors.entry(id).and_modify(|actor| actor.moves.push(wait));
                self.marched.remove(&id);
            }
            News::Sea(SeaNews::EnteredPort) => _ = self.marched.remove(&id),
            _ => {}
        }
    }

    /// No event says that ships have gone, so a report that the turn does not leave standing goes at the next sighting.
    pub(super) fn drop_older_sails(&mut self, seen: &FleetReport) {
        let playback = &mut self.playback;
        let sighted = playback.changes.iter().filter_map(|(_, change)| match change {
            Change::Event(event) if let Happening::FleetSighted { report, .. } = &event.what => Some(report),
            _ => None,
        });
        let stands =
            |old: &FleetReport| self.view.fleet_reports().any(|kept| (kept.cell, kept.side) == (old.cell, old.side));
        let today: BTreeSet<Cell> =
            sighted.clone().filter(|other| other.day == seen.day).map(|other| other.cell).collect();
        let older =
            playback.opening.fleet_reports().chain(sighted).filter(|old| old.side == seen.side && old.day < seen.day);
        let gone: BTreeSet<Cell> =
            older.filter(|old| !stands(old) && !today.contains(&old.cell)).map(|old| old.cell).collect();
        playback.changes.extend(gone.into_iter().map(|cell| (playback.end, Change::ShipsGone(cell, seen.side))));
    }

    pub(super) fn moment_at_sea(&self, event: &Event, others: &[Event]) -> Option<(String, Option<(Cell, Incident)>)> {
        let theatre = &self.view.theatre;
        Some(match event.what {
            Happening::SeaFight(ref fight) => {
                (wording::sea_fight_title(theatre, fight), Some((fight.cell, Incident::SeaFight)))
            }
            Happening::Weather(weather) if weather.effect(&theatre.rules).sinking > 0 => {
                (weather.name().to_lowercase(), None)
            }
            Happening::Command { command, at, ref news } => {
                let name = theatre.command_name(command);
                let (caption, incident) = match *news {
                    News::Sea(SeaNews::Lost { how: Wreck::Taken(_), .. }) => return None,
                    News::Sea(SeaNews::Lost { ref squadrons, .. }) => (
                        format!("{name} lost ships"),
                        Incident::Wreck(theatre.army_list.side_of(command), squadrons.len()),
                    ),
                    News::Sea(SeaNews::Landed { .. }) if is_last_ashore(event, at, others) => {
                        (format!("landing {:#}", theatre.place(at)), Incident::Landing)
                    }
                    News::Character(CharacterNews::Fell(fate)) if fate != LeaderFate::Wounded => {
                        (format!("{name} was {}", fate.name()), Incident::Fall)
                    }
                    _ => return None,
                };
                (caption, Some((at, incident)))
            }
            _ => return None,
        })
    }
}

/// A landing is shown once, when the last of the day's troops has come ashore.
fn is_last_ashore(event: &Event, beach: Cell, others: &[Event]) -> bool {
    let lands_here = |other: &&Event| {
        other.day == event.day
            && matches!(other.what, Happening::Command { at, news: News::Sea(SeaNews::Landed { .. }), .. } if at == beach)
    };
    others.iter().rfind(lands_here) == Some(event)
}

#[cfg(test)]
mod tests {
    use super::super::{Playback, Whereabouts};
    use crate::app::map_view::MapArt;
    use crate::game::{Game, Level, Player};

    #[test]
    fn a_playback_of_random_weeks_ends_with_ships_passengers_and_characters_where_they_are() {
        let setup = crate::scenario::read(include_str!("../../../../scenarios/sicily-262bc.ron")).into_result("test");
        let mut game = Game::new(setup.unwrap(), 1);
        let (art, sides) = (MapArt::new(game.theatre().clone()), Vec::from_iter(game.theatre().side_ids()));
        sides.iter().for_each(|&side| game.set_player(side, Player::Computer(Level::Random)));
        for _ in 0..24 {
            let before: Vec<_> = sides.iter().map(|&side| game.view(side)).collect();
            crate::ai::play_turn(&mut game);
            for before in before {
                let (view, events) = (game.view(before.side), game.events_for(before.side).pop().unwrap());
                let mut playback = Playback::new(&art, &view, &before, &events).unwrap();
                assert!(playback.advance(f32::MAX));
                for command in view.commands.iter().filter(|command| command.is_afloat()) {
                    let shown = match playback.whereabouts(&playback.actors[&command.id()]) {
                        Some(Whereabouts::At(cell, in_port)) => Some((cell, in_port)),
                        _ => None,
                    };
                    let lies = command.kind().is_naval().then(|| (command.cell(), command.position.in_garrison));
                    assert_eq!(shown, lies, "{} on {:?}", view.theatre.command_name(command.id()), view.today);
                }
            }
        }
    }
}
