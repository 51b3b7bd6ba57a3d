//! The controls for a character's company and command: forming, leaving, handing over and disbanding (P1).

use std::mem::discriminant;

use egui::Ui;

use super::OrderPanel;
use super::character::character_card;
use super::movement::tick;
use crate::app::manual::Topic;
use crate::app::map_scene::people::company_of;
use crate::app::order_book::OrderBook;
use crate::app::theme::widgets::{self, choice_row};
use crate::model::{Character, CommandId, CommandKind, Duty, Mission, Posting, Rendezvous, Travel};

pub fn duty_controls(panel: &mut OrderPanel, ui: &mut Ui, character: &Character, mission: &Mission) {
    let members: Vec<&Character> = company_of(panel.view, character.id).collect();
    widgets::section(ui, if character.command().is_some() { "His post" } else { "Company" });
    members.iter().for_each(|member| character_card(panel, ui, member));
    let beside = |other: &&Character| {
        other.id != character.id
            && other.cell == character.cell
            && matches!(other.post, Posting::Alone | Posting::With(_) | Posting::Member(_))
    };
    let free: Vec<CommandId> = panel.view.characters.iter().filter(beside).map(|other| other.id).collect();
    let outsiders = free.iter().filter(|&&id| members.iter().all(|member| member.id != id));
    let strangers = outsiders.map(|&id| Duty::Enlist(id)).filter(|duty| !mission.duties.contains(duty)).collect();
    let heirs = |heirs: Vec<CommandId>| heirs.into_iter().map(Some).chain([None]).map(Duty::HandOver).collect();
    let enlist_hint = "A character in his hex. The first makes a company with him as its commander.";
    match character.post {
        Posting::Leads(_) => {
            let hint = "He stays with the command, and is then free to leave it in the same turn.";
            duty_choice(panel, ui, ("Hand over to", hint), heirs(free));
        }
        Posting::Heads => {
            duty_choice(panel, ui, ("Enlist", enlist_hint), strangers);
            let heirs = heirs(members.iter().map(|member| member.id).collect());
            duty_choice(panel, ui, ("Hand over to", "He stays in the company as a member."), heirs);
            let hint = "Before anyone moves, so that all are free to.";
            duty_tick(panel, ui, mission, Duty::Disband, ("Disband the company", hint));
        }
        _ => {
            duty_choice(panel, ui, ("Form with", enlist_hint), strangers);
            let hint = "A command in his hex, or the one that he is joining. Its leader stays with it.";
            duty_choice(panel, ui, ("Take over", hint), commands_to_take(panel.book, character, mission));
            if character.post != Posting::Alone {
                duty_tick(panel, ui, mission, Duty::Leave, ("Leave, and stay here", "Before anyone moves."));
            }
        }
    }
    for &duty in mission.duties.iter().filter(|duty| !matches!(duty, Duty::Leave | Duty::Disband)) {
        let name = |id| panel.theatre.command_name(id);
        let text = match duty {
            Duty::Enlist(other) => format!("Enlist {}", name(other)),
            Duty::TakeCommand(command) => format!("Take command of {}", name(command)),
            _ => format!("Hand over to {}", object_of(panel.book, duty)),
        };
        duty_tick(panel, ui, mission, duty, (&text, "Untick to take it back."));
    }
    if character.post == Posting::Alone && mission.duties.is_empty() {
        widgets::fine_print(ui, "To join a company or a command, right-click it.");
    }
}

fn commands_to_take(book: &OrderBook, character: &Character, mission: &Mission) -> Vec<Duty> {
    let is_joined = |id| mission.travel == Some(Travel::Join(Rendezvous::With(id)));
    let near = book.view.commands.iter().filter(|command| command.cell() == character.cell || is_joined(command.id()));
    near.filter(|command| command.kind() != CommandKind::Scout).map(|command| Duty::TakeCommand(command.id())).collect()
}

fn object_of(book: &OrderBook, duty: Duty) -> String {
    match duty {
        Duty::Enlist(id) | Duty::HandOver(Some(id)) | Duty::TakeCommand(id) => {
            book.view.theatre.command_name(id).into()
        }
        _ => "the next in line".into(),
    }
}

/// Any number can be enlisted; of the other duties a new one replaces the old of its kind.
fn duty_choice(panel: &mut OrderPanel, ui: &mut Ui, (label, hint): (&str, &str), duties: Vec<Duty>) {
    let choices = || duties.iter().map(|&duty| (duty, object_of(panel.book, duty))).collect();
    if !duties.is_empty()
        && let Some(duty) = choice_row(ui, label, (hint, Topic::Errands), "choose", choices)
    {
        panel.amend_mission(|mission| {
            mission.duties.retain(|old| matches!(old, Duty::Enlist(_)) || discriminant(old) != discriminant(&duty));
            mission.duties.push(duty);
            if let (Duty::Enlist(_), Some(Travel::Move(goal))) = (duty, mission.travel) {
                mission.travel = Some(Travel::MoveCompany(goal));
            }
        });
    }
}

fn duty_tick(panel: &mut OrderPanel, ui: &mut Ui, mission: &Mission, duty: Duty, (text, hint): (&str, &str)) {
    if let Some(wanted) = tick(ui, mission.duties.contains(&duty), text, (hint, Topic::Errands)) {
        panel.amend_mission(|mission| {
            mission.duties.retain(|&old| old != duty);
            mission.duties.extend(wanted.then_some(duty));
        });
    }
}
