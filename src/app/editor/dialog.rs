//! The one dialog that the editor may have open.

use egui::Context;

use super::files::Question;
use super::focus::Selection;
use super::form::Form;
use super::{Editor, balance, deleting, home, import, kinds, resize};
use crate::app::services::Services;

pub enum Dialog {
    Home(Box<home::Home>),
    Import(Box<import::Import>),
    Resize(resize::Resize),
    Balance(Box<balance::Balance>),
    File(Question),
    Delete(Selection),
    ChangeKind(kinds::KindChange),
    MakeABattle,
}

impl Editor {
    pub(super) fn dialogs(&mut self, context: &Context, services: &mut Services) {
        let Some(dialog) = self.dialog.take() else { return };
        let mut form = Form { work: &mut self.work, focus: &self.focus, sought: &mut self.sought, intents: Vec::new() };
        let stays = match dialog {
            Dialog::Home(mut home) => home::home(&mut form, context, services, &mut home).then_some(Dialog::Home(home)),
            Dialog::Import(mut import) => {
                import::import(&mut form, context, &mut import).then_some(Dialog::Import(import))
            }
            Dialog::Resize(mut resize) => {
                resize::resize(&mut form, context, &mut resize).then_some(Dialog::Resize(resize))
            }
            Dialog::Balance(mut balance) => balance.show(context).then_some(Dialog::Balance(balance)),
            Dialog::ChangeKind(change) => kinds::ask_about_the_kind(&mut form, context, change),
            Dialog::MakeABattle => kinds::ask_about_a_battle(&mut form, context),
            Dialog::Delete(selection) => {
                deleting::ask_about_deleting(&mut form, context, selection).then_some(Dialog::Delete(selection))
            }
            Dialog::File(question) => {
                let stays = self.ask_about_the_file(context, services, question);
                return self.dialog = self.dialog.take().or(stays.map(Dialog::File));
            }
        };
        let intents = form.intents;
        self.dialog = stays;
        self.act_on_all(intents, services);
    }
}
