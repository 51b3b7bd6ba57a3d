//! The order of battle to and from a spreadsheet.

use std::path::PathBuf;

use egui::{Context, TextEdit, Ui, WidgetInfo, WidgetType};
use egui_file_dialog::FileDialog;

use super::accept_or_cancel;
use crate::app::editor::{EditForm, fields};
use crate::app::screens::{EncodingOffer, SaveDialog, TABLE, picker};
use crate::app::services::Services;
use crate::app::theme::widgets;
use crate::files::{self, Kind};
use crate::game::audit;
use crate::scenario::table::{self, Imported, Sheet};

const EXAMPLE: &str = "Name\tUnder\tAt\tMen\nIV Corps\t\tUlm\nVandamme\tIV Corps\t\t9,200";

#[derive(Default)]
pub struct ForcesTable {
    pasted: String,
    file: Option<(PathBuf, Option<files::Encoding>)>,
    exported_to: Option<PathBuf>,
    /// Of rows that name none.
    side: usize,
    keeps_others: bool,
    /// What the table would make of the scenario.
    read: Option<Result<Imported, Vec<String>>>,
    browser: Option<FileDialog>,
    offer: Option<EncodingOffer>,
    saving: Option<SaveDialog>,
}

impl ForcesTable {
    pub fn new(side: Option<usize>) -> Self {
        Self { side: side.unwrap_or(0), ..Self::default() }
    }

    pub fn show(&mut self, form: &mut EditForm, context: &Context, services: &mut Services) -> bool {
        if let Some(saving) = &mut self.saving {
            let written = std::cell::Cell::new(None);
            let write = |path: &std::path::Path| {
                files::make_folder_for(path)?;
                files::write(path, Kind::Table, table::export(&form.work.scenario))
                    .map(|()| written.set(Some(path.into())))
            };
            if saving.show(context, |path| write(path).map_err(|error| error.to_string())).is_some() {
                (self.saving, self.exported_to) = (None, written.take());
            }
            return true;
        }
        if self.browser.is_some() || self.offer.is_some() {
            if let Some(path) = picker::show(&mut self.browser, context) {
                let is_text = path.extension().is_none_or(|its| !its.eq_ignore_ascii_case("xlsx"));
                self.offer = is_text.then(|| EncodingOffer::for_table(&path)).flatten();
                self.file = self.offer.is_none().then_some((path, None));
                self.read(form);
            } else if let Some((path, encoding)) = EncodingOffer::choose(&mut self.offer, context) {
                self.file = Some((path, Some(encoding)));
                self.read(form);
            }
            return true;
        }
        let ((accepted, cancelled), closed) = widgets::dialog(context, "The order of battle as a table", 620.0, |ui| {
            widgets::dialog_body(ui, |ui| self.controls(form, ui, services));
            accept_or_cancel(ui, "Take it in", self.read.as_ref().is_some_and(Result::is_ok))
        });
        if let Some(Ok(Imported { scenario: new, .. })) = self.read.take_if(|_| accepted) {
            form.remove(|scenario| *scenario = new);
        }
        !(accepted || cancelled || closed)
    }

    fn read(&mut self, form: &EditForm) {
        let sheet = match &self.file {
            Some((path, encoding)) => Some(Sheet::open(path, *encoding)),
            None => (!self.pasted.trim().is_empty()).then(|| Sheet::from_text(&self.pasted)),
        };
        let side = Some(self.side).filter(|&side| side < form.work.scenario.sides.len());
        let import = |sheet: Sheet| table::import(&sheet, &form.work.scenario, side, self.keeps_others, audit);
        self.read = sheet.map(|sheet| sheet.map_err(|cause| vec![cause]).and_then(import));
    }

    fn controls(&mut self, form: &EditForm, ui: &mut Ui, services: &mut Services) {
        let (scenario, before) = (&form.work.scenario, (self.side, self.keeps_others));
        ui.horizontal(|ui| {
            if ui.button("Export as CSV…").clicked() {
                self.saving = Some(SaveDialog::new(&TABLE, scenario.name.clone(), services.storage.scenarios_folder()));
            }
            if ui.button("Read a CSV or xlsx file…").clicked() {
                self.browser = Some(picker::open("Tables", vec!["csv", "tsv", "txt", "xlsx"]));
            }
        });
        self.exported_to.iter().for_each(|path| _ = ui.label(format!("Written to {}", path.display())));
        widgets::section(ui, "Or paste rows, with their headings");
        let field = TextEdit::multiline(&mut self.pasted)
            .hint_text(EXAMPLE)
            .code_editor()
            .desired_rows(6)
            .desired_width(f32::INFINITY);
        let field = egui::ScrollArea::vertical().max_height(150.0).show(ui, |ui| ui.add(field)).inner;
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Rows field"));
        widgets::fine_print(
            ui,
            "Headings: Side, Name, Kind, Under, At, Men, Quality, Leader, Rating, Temperament, Arrives, Orders.",
        );
        let sides: Vec<_> = scenario.sides.iter().map(|side| side.name.as_str()).enumerate().collect();
        fields::one_of(ui, "With no side", "Whose the rows are that name no side.", &mut self.side, &sides);
        ui.checkbox(&mut self.keeps_others, "Keep those commands of its sides that it leaves out");
        self.file.take_if(|_| field.changed());
        if field.changed() || before != (self.side, self.keeps_others) {
            self.read(form);
        }
        self.file.iter().for_each(|(path, _)| _ = ui.label(widgets::strong(path.display().to_string())));
        match &self.read {
            Some(Ok(imported)) => imported.notes.iter().for_each(|note| _ = ui.label(note)),
            Some(Err(errors)) => errors.iter().for_each(|error| widgets::complaint(ui, error)),
            None => {}
        }
    }
}
