//! The one dialog that the editor may have open.

use egui::Context;

use super::files::Next;
use super::{Editor, Selection, balance, home, import, kinds, resize};
use crate::app::screens::{SaveDialog, Saved};
use crate::app::services::Services;

pub enum Dialog {
    Home(Box<home::Home>),
    Import(Box<import::Import>),
    Resize(resize::Resize),
    Balance(Box<balance::Balance>),
    Unsaved(Next),
    SaveAs(Box<SaveDialog>, Option<Next>),
    ChangedOnDisk(Vec<u8>),
    /// The file holds changes that the editor has not taken in.
    Overwrite(Option<Next>),
    Delete(Selection),
    ChangeKind(kinds::KindChange),
    MakeABattle,
}

impl Editor {
    pub(super) fn dialogs(&mut self, context: &Context, services: &mut Services) {
        let Some(dialog) = self.dialog.take() else { return };
        let stays = match dialog {
            Dialog::Home(mut home) => self.home(context, services, &mut home).then_some(Dialog::Home(home)),
            Dialog::Import(mut import) => self.import(context, services, &mut import).then_some(Dialog::Import(import)),
            Dialog::Resize(mut resize) => self.resize(context, &mut resize).then_some(Dialog::Resize(resize)),
            Dialog::Balance(mut balance) => balance.show(context).then_some(Dialog::Balance(balance)),
            Dialog::Unsaved(next) => self.ask_about_unsaved(context, services, next),
            Dialog::ChangedOnDisk(bytes) => self.offer_reload(context, services, bytes),
            Dialog::Overwrite(next) => self.ask_before_overwriting(context, services, next),
            Dialog::ChangeKind(change) => self.ask_about_the_kind(context, change),
            Dialog::MakeABattle => self.ask_about_a_battle(context),
            Dialog::Delete(selection) => {
                self.ask_about_deleting(context, selection).then_some(Dialog::Delete(selection))
            }
            Dialog::SaveAs(mut dialog, next) => match dialog.show(context, |path| self.save_to(path, services.storage))
            {
                None => Some(Dialog::SaveAs(dialog, next)),
                Some(saved) => {
                    next.filter(|_| saved == Saved::Yes).into_iter().for_each(|next| self.go_on(next, services));
                    None
                }
            },
        };
        self.dialog = self.dialog.take().or(stays);
    }
}
