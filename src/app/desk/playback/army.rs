//! The side's own commands and characters as a turn plays back: the evening before, changed by each event in its time.

use crate::campaign::Reinforcement;
use crate::game::View;
use crate::map::Cell;
use crate::model::{
    CharacterNews, CityNews, Command, CommandId, Day, Event, Happening, LeaderFate, Leaving, News, Posting, SeaNews,
    share_out,
};

/// A siege's toll and a plunder's are told only as totals. They come at the week's end, and so with the evening's view.
pub fn follow(army: &mut View, event: &Event) {
    match event.what {
        Happening::Command { command, at, news: News::Character(ref news) } => {
            follow_character(army, command, at, news, event.day)
        }
        Happening::Command { command, at, ref news } => {
            regroup(army, command, news);
            follow_command(army, command, at, news, event.day);
        }
        Happening::Battle(ref report) => {
            for division in report.forces.iter().flat_map(|force| &force.divisions) {
                change(army, division.command, |command| command.troops.lose(division.lost));
            }
            report.spent.iter().for_each(|&id| change(army, id, |command| command.condition.fatigued = true));
        }
        Happening::City { town, by, ref news } => {
            let (cell, is_ours) = (army.theatre.map[town].cell, army.theatre.allied(army.side, by));
            match *news {
                CityNews::Sortie { besiegers_lost, .. } if !is_ours => share_loss(army, cell, false, besiegers_lost),
                CityNews::Sortie { garrison_lost, .. } | CityNews::BrokeOut { garrison_lost } if is_ours => {
                    share_loss(army, cell, true, garrison_lost)
                }
                _ => {}
            }
        }
        Happening::Capture { town, by } => army.knowledge.owners[town.index()] = Some(by),
        Happening::Weather(weather) => army.weather = weather,
        _ => {}
    }
}

fn change(army: &mut View, id: CommandId, change: impl FnOnce(&mut Command)) {
    if let Ok(index) = army.commands.binary_search_by_key(&id, Command::id) {
        change(&mut army.commands[index]);
    }
}

fn share_loss(army: &mut View, cell: Cell, inside: bool, men: u32) {
    let is_there = |command: &&mut Command| {
        let position = &command.position;
        command.kind().is_division() && !command.is_afloat() && (position.cell, position.in_garrison) == (cell, inside)
    };
    let divisions: Vec<&mut Command> = army.commands.iter_mut().filter(is_there).collect();
    let sizes: Vec<u32> = divisions.iter().map(|division| division.troops.men()).collect();
    divisions.into_iter().zip(share_out(men, &sizes)).for_each(|(division, lost)| division.troops.lose(lost));
}

fn follow_command(army: &mut View, id: CommandId, at: Cell, news: &News, day: Day) {
    let rallies = day.plus(army.theatre.rules.rout_days.into());
    change(army, id, |command| {
        if matches!(news, News::Marched(_) | News::Retreated { .. } | News::Sea(SeaNews::Landed { .. })) {
            command.position.cell = at;
            command.position.in_garrison = false;
            command.position.aboard = None;
        }
        match *news {
            News::Retreated { why: Leaving::Rout, .. } => command.condition.routed_until = Some(rallies),
            News::Rallied => command.condition.routed_until = None,
            News::Fatigued(_) => command.condition.fatigued = true,
            News::Recovered => command.condition.fatigued = false,
            News::Stragglers(men) | News::Starved(men) | News::Sea(SeaNews::Drowned(men)) => command.troops.lose(men),
            News::EnteredGarrison => command.position.in_garrison = true,
            News::Sea(SeaNews::Embarked { ships, .. }) => command.position.aboard = Some(ships),
            News::Sea(SeaNews::Lost { ref squadrons, .. }) => {
                command.ships.squadrons.retain(|squadron| !squadrons.contains(&squadron.id))
            }
            _ => {}
        }
    });
}

/// Commands that come, go, or change their place in the order of battle.
fn regroup(army: &mut View, id: CommandId, news: &News) {
    match *news {
        News::Lost { .. } => _ = take_out(army, id),
        News::SetOut { to, arrives } => {
            if let Some(mut command) = take_out(army, id) {
                command.position.cell = army.theatre.map[to].cell;
                army.reinforcements.push(Reinforcement { day: arrives, command, order: None });
            }
        }
        News::Detached { .. } | News::Sea(SeaNews::Formed { .. }) => {
            take_out(army, id).into_iter().for_each(|command| put_in(army, command))
        }
        News::Joined(host) => take_out(army, id).into_iter().for_each(|part| {
            change(army, host, |host| {
                part.troops.regiments.into_iter().for_each(|regiment| host.troops.take_in(regiment));
                host.ships.squadrons.extend(part.ships.squadrons);
            })
        }),
        News::Arrived => {
            let coming = army.reinforcements.extract_if(.., |coming| coming.command.id() == id).next();
            coming.into_iter().for_each(|coming| put_in(army, coming.command));
        }
        News::PutUnder(superior) => put_under(army, id, Some(superior)),
        _ => {}
    }
}

/// A command, or a regiment or squadron out of its division or fleet.
fn take_out(army: &mut View, id: CommandId) -> Option<Command> {
    let taken = army.subject(id)?.into_owned();
    if let Some(holder) = army.division_of(id).or(army.fleet_of(id)).map(Command::id) {
        change(army, holder, |holder| {
            holder.troops.release(id);
            holder.ships.release(id);
        });
    }
    taken.chain.subordinates.iter().for_each(|&orphan| put_under(army, orphan, taken.chain.superior));
    put_under(army, id, None);
    army.commands.retain(|command| command.id() != id);
    Some(taken)
}

fn put_in(army: &mut View, command: Command) {
    let (id, superior) = (command.id(), command.chain.superior);
    army.commands.insert(army.commands.partition_point(|other| other.id() < id), command);
    put_under(army, id, superior);
}

fn put_under(army: &mut View, id: CommandId, superior: Option<CommandId>) {
    let Some(command) = army.command(id) else { return };
    let superior = superior.filter(|&superior| army.command(superior).is_some());
    if let Some(old) = command.chain.superior {
        change(army, old, |old| old.chain.subordinates.retain(|&other| other != id));
    }
    change(army, id, |command| command.chain.superior = superior);
    if let Some(superior) = superior {
        change(army, superior, |superior| {
            superior.chain.subordinates.push(id);
            superior.chain.subordinates.sort();
        });
    }
}

fn follow_character(army: &mut View, id: CommandId, at: Cell, news: &CharacterNews, day: Day) {
    let (theatre, characters) = (&army.theatre, &mut army.characters);
    let Some(character) = characters.iter_mut().find(|character| character.id == id) else { return };
    let is_company = |other| theatre.army_list.is_character(other);
    character.cell = at;
    match *news {
        CharacterNews::Joined(head) if is_company(head) => character.post = Posting::Member(head),
        CharacterNews::Joined(command) => character.post = Posting::With(command),
        CharacterNews::TookOver(command) if !is_company(command) => character.post = Posting::Leads(command),
        CharacterNews::TookOver(_) | CharacterNews::HeadsCompany => character.post = Posting::Heads,
        CharacterNews::Left(_) | CharacterNews::Escaped | CharacterNews::CompanyDisbanded => {
            character.post = Posting::Alone
        }
        CharacterNews::Fell(LeaderFate::Wounded) => {
            character.wounded_until = Some(day.plus(theatre.rules.wound_days.into()))
        }
        CharacterNews::Fell(fate) => character.post = Posting::Gone(fate),
        CharacterNews::Travelled { .. } if character.command().is_some() => character.post = Posting::Alone,
        CharacterNews::Healed => character.wounded_until = None,
        CharacterNews::Travelled { .. }
        | CharacterNews::Scouted { .. }
        | CharacterNews::Failed(_)
        | CharacterNews::Deputy => {}
    }
}

#[cfg(test)]
mod tests {
    use super::super::Playback;
    use crate::app::chart::Atlas;
    use crate::campaign::Campaign;
    use crate::game::{Game, Level, Player};
    use crate::model::Command;

    #[test]
    fn each_evening_of_a_playback_has_the_commands_and_strengths_of_that_evening() {
        let listed = |commands: &[Command]| -> Vec<_> {
            commands.iter().map(|one| (one.id(), one.troops.men(), one.ships.squadrons.len())).collect()
        };
        let egypt = include_str!("../../../../scenarios/egypt-1798.ron");
        let sicily = include_str!("../../../../scenarios/sicily-262bc.ron");
        for (scenario, level) in [(egypt, Level::Cadet), (sicily, Level::Random)] {
            let mut game = Game::new(crate::tests::kit::setup(scenario), 1);
            let (theatre, atlas) = (game.theatre().clone(), Atlas::new(game.theatre().clone()));
            theatre.side_ids().for_each(|side| game.set_player(side, Player::Computer(level)));
            for _ in 0..12 {
                let before: Vec<_> = theatre.side_ids().map(|side| game.view(side)).collect();
                let mut truth = Campaign::default();
                truth.restore(&theatre, game.snapshot(), Some(game.seed()));
                crate::ai::play_turn(&mut game);
                let orders = &game.history().last().unwrap().orders;
                theatre.side_ids().zip(orders).for_each(|(side, orders)| truth.send(side, orders));
                let playback = |before: &crate::game::View| {
                    let events = game.events_for(before.side).pop().unwrap();
                    Playback::new(&atlas, &game.view(before.side), Some(before), &events)
                };
                let mut playbacks: Vec<_> = before.iter().filter_map(playback).collect();
                while truth.today() < game.today() {
                    truth.run_day();
                    for playback in &mut playbacks {
                        playback.play_day(truth.today());
                        playback.advance(f32::MAX);
                        let army = playback.scene.army.as_ref().unwrap();
                        let real = truth.snapshot_for(army.side).commands;
                        assert_eq!(listed(&army.commands), listed(&real), "{}, {:?}", theatre.name, truth.today());
                    }
                }
            }
        }
    }
}
