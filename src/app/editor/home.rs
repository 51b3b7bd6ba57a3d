//! What to work on: something new, a file, a stock scenario, a Tiled map, or what a crash left behind.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use egui_file_dialog::FileDialog;

use super::dialog::Dialog;
use super::files::Next;
use super::form::{Form, Intent};
use super::{fields, import};
use crate::app::screens::{EncodingOffer, picker};
use crate::app::services::Services;
use crate::app::storage::Storage;
use crate::app::theme::widgets;
use crate::editor::Workbench;
use crate::editor::recovery::{self, Abandoned};
use crate::files::Kind;
use crate::map::Terrain;
use crate::scenario::format::Scenario;
use crate::scenario::{Document, WIDEST, generate, stock};

/// More would be no game: they would queue for the town's roads until it ended.
const DIVISIONS_TO_A_TOWN: u32 = 20;

pub struct Home {
    size: [usize; 2],
    ground: Terrain,
    seed: u32,
    towns: u32,
    divisions: u32,
    own: Vec<PathBuf>,
    abandoned: Vec<Abandoned>,
    browser: Option<FileDialog>,
    offer: Option<EncodingOffer>,
}

enum Choice {
    Work(Result<Box<Workbench>, String>),
    Recover(usize),
    Import(PathBuf),
    Convert(EncodingOffer),
}

fn fresh(scenario: Result<Scenario, String>) -> Choice {
    Choice::Work(scenario.map(|scenario| Box::new(Workbench::new(Document::fresh(scenario), None))))
}

fn open(path: &Path) -> Choice {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx")) {
        Choice::Import(path.into())
    } else if let Some(offer) = EncodingOffer::for_file(path) {
        Choice::Convert(offer)
    } else {
        Choice::Work(Workbench::open(path, None).map(Box::new))
    }
}

/// Of a stock scenario, which is not worth parsing just to list it.
fn title_in(text: &str) -> Option<&str> {
    text.lines().find_map(|line| line.strip_prefix("    name: \"")?.split('"').next())
}

impl Home {
    pub fn new(storage: &Storage) -> Self {
        Self {
            size: [26, 18],
            ground: Terrain::Clear,
            seed: 1,
            towns: 12,
            divisions: 14,
            own: storage.scenarios(),
            abandoned: recovery::abandoned(&storage.recovery_folder()),
            browser: None,
            offer: None,
        }
    }

    pub fn has_work_to_recover(&self) -> bool {
        !self.abandoned.is_empty()
    }

    fn recovery(&mut self, ui: &mut Ui) -> Option<Choice> {
        let (mut chosen, mut discarded) = (None, None);
        for (index, abandoned) in self.abandoned.iter().enumerate() {
            widgets::card(ui, |ui| {
                widgets::complaint(
                    ui,
                    &format!("\"{}\" had unsaved changes when the editor last stopped.", abandoned.name()),
                );
                ui.horizontal(|ui| {
                    chosen = chosen.or(ui.add(widgets::primary("Recover")).clicked().then_some(index));
                    discarded = discarded.or(ui.add(widgets::secondary("Throw them away")).clicked().then_some(index));
                });
            });
        }
        discarded.into_iter().for_each(|index| self.abandoned.remove(index).discard());
        chosen.map(Choice::Recover)
    }

    fn something_new(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.label(widgets::caption("A blank map"));
        fields::number(ui, "Columns", "", &mut self.size[0], 2..=WIDEST);
        fields::number(ui, "Rows", "", &mut self.size[1], 2..=WIDEST);
        fields::narrow(ui, 260.0, |ui| {
            fields::one_of(ui, "Ground", "", &mut self.ground, &Terrain::ALL.map(|terrain| (terrain, terrain.name())))
        });
        let blank = ui.add(widgets::primary("New blank map")).clicked();
        widgets::section(ui, "A generated campaign");
        fields::number(ui, "Seed", "The same numbers give the same campaign.", &mut self.seed, 0..=u32::MAX);
        fields::number(ui, "Towns", "", &mut self.towns, generate::TOWNS);
        let most = (self.towns * DIVISIONS_TO_A_TOWN).min(*generate::DIVISIONS.end());
        let hint = format!("Shared between two sides, and at most {DIVISIONS_TO_A_TOWN} for each town.");
        self.divisions = self.divisions.min(most);
        fields::number(ui, "Divisions", &hint, &mut self.divisions, *generate::DIVISIONS.start()..=most);
        let hint = "The same, with turns of a week, walled cities and garrisons.";
        let buttons = |ui: &mut Ui| {
            let in_days = ui.add(widgets::secondary("Generate"));
            [in_days, ui.add(widgets::secondary("Generate in weeks")).on_hover_text(hint)]
                .map(|button| button.clicked())
        };
        let [in_days, in_weeks] = ui.horizontal(buttons).inner;
        widgets::section(ui, "A single battle");
        let hint = "A bare field with a division on each side, to build on.";
        if ui.add(widgets::secondary("New battle")).on_hover_text(hint).clicked() {
            return Some(fresh(Ok(Scenario::new_battle())));
        }
        let blank = blank.then(|| fresh(Ok(Scenario::blank(self.size[0], self.size[1], self.ground))));
        let generated = || generate::campaign(self.seed.into(), self.towns, self.divisions);
        blank.or(in_days.then(|| fresh(generated()))).or(in_weeks.then(|| fresh(generated().map(generate::in_weeks))))
    }

    fn something_old(&mut self, ui: &mut Ui) -> Option<Choice> {
        let entry = |ui: &mut Ui, name: &str, note: &str| {
            let card = widgets::card_button(ui, &format!("Open {name}"), false, |ui| {
                ui.label(widgets::strong(name));
                ui.add(egui::Label::new(widgets::muted(note)).truncate());
            });
            card.clicked()
        };
        let mut chosen = None;
        ui.label(widgets::caption("Open"));
        ui.horizontal(|ui| {
            let kinds = [
                ("A file…", "Scenarios and saves", vec![Kind::Scenario.extension(), Kind::Save.extension()]),
                ("A Tiled map…", "Tiled maps", vec!["tmx"]),
            ];
            for (text, kind, extensions) in kinds {
                if ui.add(widgets::secondary(text)).clicked() {
                    self.browser = Some(picker::open(kind, extensions));
                }
            }
        });
        for (name, text) in stock::ALL {
            if entry(ui, title_in(text).unwrap_or(name), "Comes with the game. Saving makes a copy.") {
                let document = Document::from_text(text).map_err(|_| format!("The stock scenario {name} is damaged."));
                chosen = Some(Choice::Work(document.map(|document| Box::new(Workbench::new(document, None)))));
            }
        }
        if !self.own.is_empty() {
            widgets::section(ui, "Recent, and your own");
        }
        for path in &self.own {
            if entry(ui, &path.file_stem().unwrap_or_default().to_string_lossy(), &path.display().to_string()) {
                chosen = Some(open(path));
            }
        }
        chosen
    }

    /// What was chosen, and whether it was closed instead.
    fn show(&mut self, context: &Context, services: &mut Services) -> (Option<Choice>, bool) {
        if self.offer.is_some() {
            return (EncodingOffer::show(&mut self.offer, context, services).map(|path| open(&path)), false);
        }
        if self.browser.is_some() {
            return (picker::show(&mut self.browser, context).map(|path| open(&path)), false);
        }
        let ((choice, cancelled), closed) = widgets::dialog(context, "What will you work on?", 680.0, |ui| {
            let choice = widgets::dialog_body(ui, |ui| {
                let recovered = self.recovery(ui);
                recovered.or(ui.columns_const(|[left, right]: &mut [Ui; 2]| {
                    let new = left.vertical(|ui| self.something_new(ui)).inner;
                    new.or(right.vertical(|ui| self.something_old(ui)).inner)
                }))
            });
            (choice, widgets::buttons(ui, |ui| ui.add(widgets::secondary("Cancel")).clicked()))
        });
        (choice, cancelled || closed)
    }
}

/// Returns whether it stays open.
pub fn home(form: &mut Form, context: &Context, services: &mut Services, home: &mut Home) -> bool {
    let (choice, closed) = home.show(context, services);
    let outcome = match choice {
        None => return !closed,
        Some(Choice::Work(work)) => work.map(|work| form.ask(Intent::Leave(Next::Work(work)))),
        Some(Choice::Import(path)) => {
            import::Import::open(&path).map(|import| form.ask(Intent::Open(Dialog::Import(Box::new(import)))))
        }
        Some(Choice::Convert(offer)) => {
            home.offer = Some(offer);
            return true;
        }
        Some(Choice::Recover(index)) => {
            form.ask(Intent::Leave(Next::Recover(Box::new(home.abandoned.remove(index)))));
            Ok(())
        }
    };
    *services.trouble = outcome.err();
    services.trouble.is_some()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_stock_scenario_is_listed_by_its_title() {
        for (_, text) in super::stock::ALL {
            assert_eq!(super::title_in(text), Some(&*crate::tests::kit::setup(text).theatre.name));
        }
    }
}
