//! A finished campaign in a few sentences.

use std::cmp::Reverse;

use super::Game;
use crate::map::TownId;
use crate::model::{
    Aim, ArmyNews, BattleReport, Day, Encounter, Ending, Fate, Happening, LeaderFate, News, Outcome, SideId, Stance,
    VictoryCondition, wording,
};
use crate::text::{capitalised, count, list, thousands};

const MOST_BATTLES: usize = 3;
const MOST_TOWNS: usize = 2;

impl Game {
    /// Its greatest events in their order, and then how it ended. Empty until the game is over.
    pub fn story(&self) -> Vec<String> {
        let Some(outcome) = self.outcome() else { return Vec::new() };
        let mut told = [self.greatest_battles(), self.greatest_captures(), self.calamities()].concat();
        told.sort_by_key(|&(day, _)| day);
        let sentence = |that_day: &[(Day, String)]| {
            let texts: Vec<&str> = that_day.iter().map(|(_, text)| text.as_str()).collect();
            format!("On {} {}.", self.theatre().calendar.short(that_day[0].0), texts.join("; "))
        };
        let dated = told.chunk_by(|one, next| one.0 == next.0);
        let quiet = (!self.happenings().any(|(_, what)| matches!(what, Happening::Battle(_))))
            .then(|| "The armies never fought.".to_owned());
        quiet
            .into_iter()
            .chain(dated.map(sentence))
            .chain(self.what_decided(outcome))
            .chain([self.ending(outcome)])
            .collect()
    }

    fn happenings(&self) -> impl Iterator<Item = (Day, &Happening)> {
        self.history.iter().flat_map(|turn| &turn.events).map(|event| (event.day, &event.what))
    }

    fn greatest_battles(&self) -> Vec<(Day, String)> {
        let theatre = self.theatre();
        let cost = |report: &BattleReport| report.forces[0].lost() + report.forces[1].lost();
        let battles = self.happenings().filter_map(|(day, what)| match what {
            Happening::Battle(report) if report.encounter != Encounter::Skirmish => Some((day, &**report)),
            _ => None,
        });
        let mut battles: Vec<(Day, &BattleReport)> = battles.collect();
        battles.sort_by_key(|(_, report)| Reverse(cost(report)));
        // Beside a great battle, a clash is not worth telling.
        let least = battles.first().map_or(0, |(_, greatest)| cost(greatest) / 5);
        let tell = |&(day, report): &(Day, &BattleReport)| {
            let [victor, loser] = report.forces.each_ref().map(|force| wording::force_in_words(theatre, force));
            let verb = match report.encounter {
                Encounter::Assault if report.forces[0].stance == Stance::Defend => "repulsed",
                Encounter::Assault => "stormed the walls held by",
                _ if report.routed => "routed",
                Encounter::Battle => "beat",
                _ => "pushed back",
            };
            let place = wording::fight_title(theatre, (&loser.to_string(), "at"), report.cell);
            let [theirs, ours] = [1, 0].map(|nth| thousands(report.forces[nth].lost()));
            let cost = match report.forces[0].lost() {
                0 if report.forces[1].lost() == 0 => "without loss to either".into(),
                0 => format!("without loss, and cost them {theirs} men"),
                _ => format!("losing {ours} men to the enemy's {theirs}"),
            };
            (day, format!("{victor} {verb} {place}, {cost}"))
        };
        battles.iter().take(MOST_BATTLES).filter(|(_, report)| cost(report) >= least).map(tell).collect()
    }

    /// Of the towns that stayed taken.
    fn greatest_captures(&self) -> Vec<(Day, String)> {
        let theatre = self.theatre();
        let worth = |town| {
            let naming_it = theatre.conditions.iter().filter(|condition| condition.aim.town() == Some(town));
            theatre.points_for(town) + naming_it.map(|condition| condition.points).sum::<u32>()
        };
        let captures = self.happenings().filter_map(|(day, what)| match *what {
            Happening::Capture { town, by } if worth(town) > 0 => Some((town, (day, by))),
            _ => None,
        });
        let mut last: Vec<_> = captures.collect::<std::collections::BTreeMap<_, _>>().into_iter().collect();
        last.retain(|&(town, (_, by))| self.setup.owners[town.index()] != Some(by));
        last.sort_by_key(|&(town, _)| Reverse(worth(town)));
        let tell = |(town, (day, by))| {
            let note = if self.was_taken_in_vain(town, by) { ", but did not secure it in time" } else { "" };
            (day, format!("{} took {}{note}", theatre.side_in_words(by), theatre.town_name(town)))
        };
        last.into_iter().take(MOST_TOWNS).map(tell).collect()
    }

    /// V5: the captor failed in a condition on the town, or his enemy met one.
    fn was_taken_in_vain(&self, town: TownId, by: SideId) -> bool {
        let (theatre, state) = (self.theatre(), self.snapshot());
        theatre.conditions.iter().enumerate().any(|(nth, condition)| {
            let (is_his, stands) = (theatre.allied(by, condition.side), state.board.stands(theatre, nth));
            match condition.aim {
                _ if state.board.waiting.contains(&nth) => false,
                Aim::Take { town: it, .. } => it == town && is_his && !stands,
                Aim::Hold { town: it, .. } => it == town && !is_his && stands,
                _ => false,
            }
        })
    }

    fn calamities(&self) -> Vec<(Day, String)> {
        let (theatre, mut told) = (self.theatre(), Vec::new());
        let mut capitulations = std::collections::BTreeMap::<_, u64>::new();
        for (day, what) in self.happenings() {
            match *what {
                Happening::Army { army, news: ArmyNews::Broken } if !theatre.army(army).auxiliary => {
                    told.push((day, format!("{} broke", wording::army(theatre, army))))
                }
                Happening::Army { army, news: ArmyNews::CommanderFell(fate) } if fate != LeaderFate::Wounded => {
                    let name = theatre.army(army).commander.map(|commander| theatre.command_name(commander));
                    told.extend(name.map(|name| (day, format!("{name} was {}", fate.name()))));
                }
                Happening::Resigned(side) if self.outcome().is_some_and(|end| end.reason != Ending::Resigned) => {
                    told.push((day, format!("{} gave up the war", theatre.side_in_words(side))))
                }
                Happening::Command { at, news: News::Lost { fate: Fate::Capitulated, men }, .. } => {
                    *capitulations.entry((day, at)).or_default() += u64::from(men);
                }
                _ => {}
            }
        }
        let greatest = capitulations.into_iter().max_by_key(|&(_, men)| men).filter(|&(_, men)| men > 0);
        told.extend(greatest.map(|((day, at), men)| {
            (day, format!("{} men laid down their arms {:#}", thousands(men), theatre.place(at)))
        }));
        told
    }

    /// Why the war ended, and so who won.
    pub fn ending(&self, outcome: Outcome) -> String {
        let (theatre, state) = (self.theatre(), self.snapshot());
        let days = count(self.turns_played() as usize, theatre.calendar.turn.name());
        let Some(winner) = outcome.winner else { return format!("After {days}, neither side had the better of it.") };
        let (winners, total) = (wording::coalition_in_words(theatre, winner), |side: SideId| {
            self.history[self.history.len() - 1].scores[side.index()].total()
        });
        let best_rival = theatre.side_ids().filter(|&side| state.relations.at_war(winner, side)).map(total).max();
        let won_by = state.board.winning_conditions(theatre).find(|condition| theatre.allied(winner, condition.side));
        match (outcome.reason, won_by) {
            _ if theatre.single_battle.is_some() => capitalised(&format!("{winners} kept the field.")),
            _ if state.story.ending.is_some() => format!("After {days}, events ended the war in favour of {winners}."),
            (Ending::Resigned, _) => {
                let gone = list(
                    theatre
                        .side_ids()
                        .filter(|&side| self.has_resigned(side))
                        .map(|side| theatre.side_in_words(side).to_string()),
                );
                capitalised(&format!("{gone} gave up the war."))
            }
            (Ending::Broken, _) => format!("After {days}, no unbroken army was left to face {winners}."),
            (Ending::Condition, Some(condition)) => {
                format!(
                    "After {days}, {winners} had done what was needed: to {}.",
                    wording::aim_in_a_sentence(theatre, condition.aim)
                )
            }
            (Ending::Condition, None) => {
                let gone =
                    state.standings.iter().flat_map(|standing| &standing.armies).filter(|army| army.has_departed());
                let (gone, points) = (list(gone.map(|army| wording::army(theatre, army.army))), total(winner));
                format!(
                    "After {days}, {gone} had marched off the map, and {winners} led by {points} points to {}.",
                    best_rival.unwrap_or(0)
                )
            }
            _ => format!("After {days}, {winners} led by {} points to {}.", total(winner), best_rival.unwrap_or(0)),
        }
    }

    /// Why a side has won on points, which the events alone may not explain: the part of the score in which it led most.
    fn what_decided(&self, outcome: Outcome) -> Option<String> {
        let (theatre, state, scores) = (self.theatre(), self.snapshot(), &self.history.last()?.scores);
        let winner = outcome.winner.filter(|_| outcome.reason == Ending::Time && theatre.single_battle.is_none())?;
        let rival = theatre.rivals(winner).max_by_key(|side| scores[side.index()].total())?;
        let (his, other) = (scores[winner.index()], scores[rival.index()]);
        let parts = [
            ("the towns held", his.objectives, other.objectives),
            ("the aims of the war", his.conditions, other.conditions),
            ("the enemy's losses", his.losses, other.losses),
        ];
        let (part, his, other) = parts.into_iter().max_by_key(|&(_, his, other)| his.saturating_sub(other))?;
        let is_missed = |&(nth, condition): &(usize, &VictoryCondition)| {
            condition.aim.town().is_some() && !state.board.waiting.contains(&nth) && !state.board.stands(theatre, nth)
        };
        let missed = theatre.conditions_of(&state.relations, rival).filter(is_missed).max_by_key(|(_, it)| it.points);
        let failure = missed.map_or(String::new(), |(_, condition)| {
            let aim = wording::aim_in_a_sentence(theatre, condition.aim);
            format!("{:#} failed to {aim}. ", theatre.side_in_words(condition.side))
        });
        Some(format!("{failure}The war turned on {part}, which scored {his} to {other}."))
    }
}
