//! The battles and sea fights that are worth a mark on the timeline and the map.

use egui::Context;

use crate::app::campaign_screen::dialogs::Dialog;
use crate::app::campaign_screen::dispatches::is_headline;
use crate::app::screens::{battle_report, sea_report};
use crate::app::theme::widgets;
use crate::game::Game;
use crate::map::Cell;
use crate::model::{Event, Happening, SideId, Theatre, wording};

pub struct Fight {
    pub turn: usize,
    pub event: Event,
    pub cell: Cell,
    pub victor: SideId,
    pub afloat: bool,
    pub title: String,
    pub result: String,
    pub report: Dialog,
}

/// In order of turn, and within a turn the bloodiest first.
pub fn of(game: &Game) -> Vec<Fight> {
    let (theatre, view) = (game.theatre(), game.view(SideId(0)));
    let fight = |turn: usize, event: &Event| match &event.what {
        Happening::Battle(report) if is_headline(&view, report) => Some(Fight {
            turn,
            event: event.clone(),
            cell: report.cell,
            victor: report.forces[0].side,
            afloat: false,
            title: wording::battle_title(theatre, report),
            result: wording::battle_result(theatre, report),
            report: Dialog::Battle(event.day, report.clone()),
        }),
        Happening::SeaFight(fight) => Some(Fight {
            turn,
            event: event.clone(),
            cell: fight.cell,
            victor: fight.forces[0].side,
            afloat: true,
            title: wording::sea_fight_title(theatre, fight),
            result: wording::sea_fight_result(theatre, fight),
            report: Dialog::SeaFight(event.day, fight.clone()),
        }),
        _ => None,
    };
    let turns = game.history().iter().enumerate();
    let mut fights: Vec<Fight> =
        turns.flat_map(|(turn, record)| record.events.iter().filter_map(move |event| fight(turn, event))).collect();
    fights.sort_by_key(|fight| (fight.turn, std::cmp::Reverse(men_lost(&fight.event))));
    fights
}

fn men_lost(event: &Event) -> u64 {
    match &event.what {
        Happening::Battle(report) => report.forces.iter().map(|force| force.lost()).sum(),
        _ => 0,
    }
}

/// Returns whether it was closed.
pub fn show_report(context: &Context, theatre: &Theatre, report: &Dialog) -> bool {
    let show = |title: String, body: &dyn Fn(&mut egui::Ui)| {
        let (done, closed) = widgets::dialog(context, &title, 640.0, |ui| {
            widgets::dialog_body(ui, body);
            widgets::close_button(ui, "Close")
        });
        done || closed
    };
    match report {
        Dialog::Battle(day, report) => {
            show(wording::battle_title(theatre, report), &|ui| battle_report::show(ui, theatre, *day, report))
        }
        Dialog::SeaFight(day, fight) => {
            show(wording::sea_fight_title(theatre, fight), &|ui| sea_report::show(ui, theatre, *day, fight))
        }
        _ => true,
    }
}
