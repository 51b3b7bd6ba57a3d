//! The controls for a character's company and command: forming, leaving, handing over and disbanding (P1).

use egui::{RichText, Ui};

use super::character::ratings_line;
use super::movement::tick;
use crate::app::desk::Desk;
use crate::app::manual::Topic;
use crate::app::theme::widgets::{self, choose, row};
use crate::model::{Character, CommandId, CommandKind, Duty, Mission, Posting, Rendezvous, Travel};

impl Desk {
    pub(super) fn duty_controls(&mut self, ui: &mut Ui, character: &Character, mission: &Mission) {
        let members: Vec<Character> =
            self.view.characters.iter().filter(|other| other.post == Posting::Member(character.id)).cloned().collect();
        widgets::section(ui, if character.command().is_some() { "His post" } else { "Company" });
        for member in &members {
            self.member_card(ui, member.id, &ratings_line(member.ratings_today(&self.view.theatre)));
        }
        let beside = |other: &&Character| {
            other.id != character.id
                && other.cell == character.cell
                && matches!(other.post, Posting::Alone | Posting::With(_) | Posting::Member(_))
        };
        let free: Vec<CommandId> = self.view.characters.iter().filter(beside).map(|other| other.id).collect();
        let (is_member, enlists) = (
            |id: &CommandId| members.iter().any(|member| member.id == *id),
            |id: &CommandId| mission.duties.contains(&Duty::Enlist(*id)),
        );
        let strangers: Vec<Duty> =
            free.iter().filter(|id| !is_member(id) && !enlists(id)).map(|&id| Duty::Enlist(id)).collect();
        let heirs = |heirs: Vec<CommandId>| heirs.into_iter().map(Some).chain([None]).map(Duty::HandOver).collect();
        let enlist_hint = "A character in his hex. The first makes a company with him as its commander.";
        match character.post {
            Posting::Leads(_) => self.duty_choice(
                ui,
                ("Hand over to", "He stays with the command, and is then free to leave it in the same turn."),
                heirs(free),
            ),
            Posting::Heads => {
                self.duty_choice(ui, ("Enlist", enlist_hint), strangers);
                self.duty_choice(
                    ui,
                    ("Hand over to", "He stays in the company as a member."),
                    heirs(members.iter().map(|member| member.id).collect()),
                );
                self.duty_tick(
                    ui,
                    mission,
                    Duty::Disband,
                    ("Disband the company", "Before anyone moves, so that all are free to."),
                );
            }
            _ => {
                self.duty_choice(ui, ("Form with", enlist_hint), strangers);
                self.duty_choice(
                    ui,
                    ("Take over", "A command in his hex, or the one that he is joining. Its leader stays with it."),
                    self.commands_to_take(character, mission),
                );
                if character.post != Posting::Alone {
                    self.duty_tick(ui, mission, Duty::Leave, ("Leave, and stay here", "Before anyone moves."));
                }
            }
        }
        for &duty in mission.duties.iter().filter(|duty| !matches!(duty, Duty::Leave | Duty::Disband)) {
            let name = |id| self.view.theatre.command_name(id);
            let text = match duty {
                Duty::Enlist(other) => format!("Enlist {}", name(other)),
                Duty::TakeCommand(command) => format!("Take command of {}", name(command)),
                _ => format!("Hand over to {}", self.object_of(duty)),
            };
            self.duty_tick(ui, mission, duty, (&text, "Untick to take it back."));
        }
        if character.post == Posting::Alone && mission.duties.is_empty() {
            ui.label(
                RichText::new("To join a company or a command, right-click it.")
                    .size(11.5)
                    .color(crate::app::theme::MUTED),
            );
        }
    }

    fn commands_to_take(&self, character: &Character, mission: &Mission) -> Vec<Duty> {
        let is_joined = |id| mission.travel == Some(Travel::Join(Rendezvous::With(id)));
        let near =
            self.view.commands.iter().filter(|command| command.cell() == character.cell || is_joined(command.id()));
        near.filter(|command| command.kind() != CommandKind::Scout)
            .map(|command| Duty::TakeCommand(command.id()))
            .collect()
    }

    fn object_of(&self, duty: Duty) -> String {
        match duty {
            Duty::Enlist(id) | Duty::HandOver(Some(id)) | Duty::TakeCommand(id) => {
                self.view.theatre.command_name(id).into()
            }
            _ => "the next in line".into(),
        }
    }

    /// Any number can be enlisted; of the other duties a new one replaces the old of its kind.
    fn duty_choice(&mut self, ui: &mut Ui, (label, hint): (&str, &str), duties: Vec<Duty>) {
        let choices = || duties.iter().map(|&duty| (duty, self.object_of(duty))).collect();
        if !duties.is_empty()
            && let Some(duty) = row(ui, label, (hint, Topic::Errands), |ui| choose(ui, label, "choose", choices))
        {
            self.amend_mission(|_, _, mission| {
                mission.duties.retain(|old| {
                    matches!(old, Duty::Enlist(_)) || std::mem::discriminant(old) != std::mem::discriminant(&duty)
                });
                mission.duties.push(duty);
                if let (Duty::Enlist(_), Some(Travel::Move(goal))) = (duty, mission.travel) {
                    mission.travel = Some(Travel::MoveCompany(goal));
                }
            });
        }
    }

    fn duty_tick(&mut self, ui: &mut Ui, mission: &Mission, duty: Duty, (text, hint): (&str, &str)) {
        if let Some(wanted) = tick(ui, mission.duties.contains(&duty), text, (hint, Topic::Errands)) {
            self.amend_mission(|_, _, mission| {
                mission.duties.retain(|&old| old != duty);
                mission.duties.extend(wanted.then_some(duty));
            });
        }
    }
}
