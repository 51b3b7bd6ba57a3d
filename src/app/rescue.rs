//! What follows a panic in the window: the player's work is written out, and the player is told where.

use super::session::Session;
use super::shell::{Screen, Shell};
use super::storage::Storage;
use super::worker::attempt;
use crate::files::{self, make_folder_for};
use crate::game::Game;

/// Draws a frame. After a panic the window goes on from the main menu, which says what was kept.
/// The error is for a fault that comes back before that has been read, when the window has to close.
pub fn guard(shell: &mut Shell, context: &egui::Context, frame: impl FnOnce(&mut Shell)) -> Result<(), String> {
    let Err(cause) = attempt(|| frame(shell)) else { return Ok(()) };
    if let Some(unread) = shell.fault.take() {
        return Err(unread);
    }
    let notice = keep_work(shell, &format!("Estafette met a fault in the program: {cause}."));
    *shell = attempt(|| Shell::new(shell.storage().clone(), None)).map_err(|_| notice.clone())?;
    shell.fault = Some(notice);
    // Whatever egui remembers of the broken screen, such as an open page of the manual, may be what broke it.
    context.memory_mut(|memory| memory.data.clear());
    context.request_repaint();
    Ok(())
}

/// Writes out the game or the scenario in hand. Returns `what_happened`, followed by where that and the log are.
pub fn keep_work(shell: &mut Shell, what_happened: &str) -> String {
    let storage = shell.storage().clone();
    let kept = match (&mut shell.editor, &shell.screen) {
        (Some(editor), _) if editor.work.is_unsaved() => {
            Some(match attempt(|| editor.write_recovery_now().map_err(|error| error.to_string())).flatten() {
                Ok(()) => format!(
                    "Your unsaved scenario is kept in {}. Open the editor to recover it.",
                    storage.recovery_folder().display()
                ),
                Err(cause) => format!("Your latest edits could not be kept ({cause}). The editor offers what it can."),
            })
        }
        (None, Screen::Session(session)) => Some(match attempt(|| write_rescue_save(session, &storage)).flatten() {
            Ok(path) => format!("Your game is saved as {path}. Continue, in the main menu, opens it."),
            Err(cause) => format!(
                "No rescue save could be written ({cause}). Your last autosave is in {}.",
                storage.saves_folder().display()
            ),
        }),
        _ => None,
    };
    let log = format!("The details, for a report, are in {}.", storage.log_file().display());
    let notice = [Some(what_happened.to_owned()), kept, Some(log)].into_iter().flatten().collect::<Vec<_>>();
    bevy::log::error!("{}", notice.join(" "));
    notice.join("\n\n")
}

fn write_rescue_save(session: &Session, storage: &Storage) -> Result<String, String> {
    let text = session.last_whole_save();
    // As the newest save it is the one that Continue takes, so it must be one that opens.
    Game::from_save(&text).map_err(|error| error.to_string())?;
    let numbered = (1..).map(|nth| storage.save_path(&format!("Rescue {nth}")));
    let path = numbered.into_iter().find(|path| !path.exists()).unwrap_or_default();
    make_folder_for(&path)
        .and_then(|()| files::write(&path, files::Kind::Save, text))
        .map_err(|error| error.to_string())?;
    Ok(path.display().to_string())
}
