//! Orders to break or mend the bridges of the town where a command halts, and of the one that it leaves.

use egui::Ui;

use super::OrderPanel;
use super::fold::{Fold, fold};
use super::movement::tick;
use crate::app::manual::Topic;
use crate::app::order_book::OrderBook;
use crate::app::order_book::writing::take_back;
use crate::app::theme::{self, widgets};
use crate::model::{BridgeJob, BridgeWork, Command, Errand, Happening, RoadNews, wording};
use crate::text::capitalised;

const BREAKING: &str = "On the evening that it halts there or marches off, unless the enemy is in the town by then. \
    Nobody can then cross, to advance or to fall back, until it is mended.";

pub fn bridge_controls(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let (view, order) = (panel.view, panel.book.draft.order_or_blank(command.id()));
    let (theatre, map) = (&view.theatre, &view.theatre.map);
    let mut ends = Vec::from_iter(view.town_of(command).into_iter().chain(view.halts_at(command, &order)));
    ends.dedup();
    let job = |at, (toward, leg)| {
        let work = if map.is_broken(leg) { BridgeWork::Mend } else { BridgeWork::Break };
        view.bridge_job(command, &order, work, toward).filter(|job| job.at == at)
    };
    let jobs: Vec<BridgeJob> = ends
        .into_iter()
        .flat_map(|at| map.bridges_at(at).into_iter().filter_map(move |bridge| job(at, bridge)))
        .collect();
    let has_hands = command.kind().is_division() || command.kind().is_headquarters();
    let has_work = jobs.iter().any(|job| job.work == BridgeWork::Mend) || !command.orders.bridge_jobs.is_empty();
    if !has_hands || jobs.is_empty() || !fold(panel, ui, Fold::Bridges, has_work, "") {
        return;
    }
    for at_one_town in jobs.chunk_by(|one, next| one.at == next.at) {
        ui.label(widgets::muted(format!("At {}", theatre.town_name(at_one_town[0].at))));
        for job in at_one_town {
            let toward = map[job.leg].other_end(job.at);
            let (errand, words) = (Errand::Bridge(job.work, toward), wording::bridge_work(theatre, job.work, toward));
            let hint = map.closures().get(&job.leg).map_or(BREAKING.into(), |&it| wording::closure(theatre, it));
            let is_in_hand = !order.moves() && command.orders.bridge_jobs.iter().any(|told| told.leg == job.leg);
            let is_written = order.errands.contains(&errand);
            if is_in_hand {
                ui.label(format!("It is to {words}. A new march or task calls that off."));
            } else if let Some(wanted) = tick(ui, is_written, &capitalised(&words), (hint.as_str(), Topic::Bridges)) {
                panel.instruct(|_, order| if wanted { order.errands.push(errand) } else { take_back(order, errand) });
            }
            if is_in_hand || is_written {
                widgets::note(ui, prospect(panel.book, job), 12.0, theme::GOLD);
            }
        }
    }
}

fn prospect(book: &OrderBook, job: &BridgeJob) -> String {
    let news = if job.work == BridgeWork::Break { RoadNews::Broken } else { RoadNews::Mended };
    match book.expected().find(|event| event.what == Happening::Road { leg: job.leg, news }) {
        Some(event) => format!("It should be done on {}.", book.view.theatre.calendar.short(event.day)),
        None => "The staff does not expect it to be done.".into(),
    }
}
