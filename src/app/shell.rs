//! Which screen is up, and what every screen shares.

use egui::{Event, Ui};

use super::editor::Editor;
use super::map_view::Backdrop;
use super::screens::{self, EncodingOffer, LoadScreen, MainMenu, NewGame};
use super::services::{Request, Services};
use super::session::Session;
use super::settings::Settings;
use super::sound::{self, Cue};
use super::storage::Storage;
use super::theme::{self, widgets};
use super::tutorial::{self, Lesson, Tutorial};
use crate::editor::Workbench;
use crate::game::{Game, Source};

const SETTLING_FRAMES: u8 = 4;

pub enum Screen {
    Menu(Box<MainMenu>),
    NewGame(Box<NewGame>),
    Session(Box<Session>),
    Tutorial(Box<Tutorial>),
    /// The editor itself lives in the shell, where it waits during a test game.
    Editor,
}

/// A dialog that can stand over any screen.
pub enum Overlay {
    Load(Box<LoadScreen>),
    Lessons,
    Settings,
    Convert { offer: Option<EncodingOffer>, to_edit: bool },
}

pub struct Shell {
    pub screen: Screen,
    pub editor: Option<Box<Editor>>,
    pub settings: Settings,
    pub backdrop: Option<Backdrop>,
    /// The sounds that the last frame asked for.
    pub cues: Vec<Cue>,
    /// The notice of a panic, until it has been read.
    pub fault: Option<String>,
    storage: Storage,
    overlay: Option<Overlay>,
    trouble: Option<String>,
    request: Option<Request>,
    /// A request that is held up because the game it would end could not be autosaved, and why not.
    held_up: Option<(Request, String)>,
    /// Frames still to draw after the last click or key, while layouts settle and new glyphs reach the screen.
    settling: u8,
    themed: bool,
    quit: bool,
}

impl Shell {
    pub fn new(storage: Storage, first: Option<Request>) -> Self {
        let (settings, trouble) = Settings::read(&storage);
        Self {
            screen: Screen::Menu(Box::new(MainMenu::new(&storage))),
            trouble,
            settings,
            backdrop: None,
            cues: Vec::new(),
            fault: None,
            storage,
            overlay: None,
            request: first,
            editor: None,
            settling: SETTLING_FRAMES,
            held_up: None,
            themed: false,
            quit: false,
        }
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    pub fn ask_to_quit(&mut self) {
        self.request = Some(Request::Quit);
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Whether it has something to look in on even when nobody touches it.
    pub fn is_watchful(&self) -> bool {
        match &self.screen {
            Screen::Session(session) => self.editor.is_none() && session.has_an_autosave_due(),
            screen => matches!(screen, Screen::Editor),
        }
    }

    pub fn title(&self) -> String {
        match &self.screen {
            Screen::Session(session) => format!("{} – Estafette", session.title()),
            Screen::Tutorial(tutorial) => format!("{} – Estafette tutorial", tutorial.session().title()),
            Screen::Editor if let Some(editor) = &self.editor => format!("{} – Estafette editor", editor.title()),
            _ => "Estafette".into(),
        }
    }

    pub fn show(&mut self, context: &egui::Context) {
        self.cues.clear();
        // New fonts are there only from the next frame.
        if !std::mem::replace(&mut self.themed, true) {
            theme::install(context);
            return context.request_repaint();
        }
        if let Some(request) = self.request.take() {
            self.grant_if_safe(request);
        }
        if !self.settings.fit(context) {
            return;
        }
        self.backdrop = None;
        let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.content_rect());
        let ui = &mut Ui::new(context.clone(), "window".into(), whole);
        let settings_before = self.settings.clone();
        self.settings.put_into_effect(context);
        if matches!(self.screen, Screen::Menu(_) | Screen::NewGame(_)) {
            super::keys::focus::enter_by_arrow(context);
        }
        let troubled_before = self.trouble.is_some();
        let mut services = Services {
            storage: &self.storage,
            settings: &mut self.settings,
            testing: self.editor.is_some(),
            backdrop: &mut self.backdrop,
            trouble: &mut self.trouble,
            request: &mut self.request,
        };
        match &mut self.screen {
            Screen::Menu(menu) => menu.show(ui, &mut services),
            Screen::NewGame(setup) => setup.show(ui, &mut services),
            Screen::Session(session) => session.show(ui, &mut services),
            Screen::Tutorial(tutorial) => tutorial.show(ui, &mut services),
            Screen::Editor => self.editor.iter_mut().for_each(|editor| editor.show(ui, &mut services)),
        }
        let closed = match &mut self.overlay {
            Some(Overlay::Load(list)) => list.show(context, &mut services),
            Some(Overlay::Lessons) => tutorial::choose_a_lesson(context, &mut services),
            Some(Overlay::Settings) => screens::settings(context, services.settings, services.storage),
            Some(Overlay::Convert { offer, to_edit }) => {
                if let Some(path) = EncodingOffer::show(offer, context, &mut services) {
                    match request_for(&path, *to_edit) {
                        Ok(request) => *services.request = Some(request),
                        Err(cause) => *services.trouble = Some(cause),
                    }
                }
                offer.is_none()
            }
            None => false,
        };
        self.overlay.take_if(|_| closed);
        if self.settings != settings_before
            && let Err(error) = self.settings.store_changes(&settings_before, &self.storage)
        {
            self.trouble = Some(error.to_string());
        }
        if let Some(trouble) = self.trouble.as_ref().filter(|_| !troubled_before) {
            bevy::log::warn!("{trouble}");
        }
        self.show_trouble(context);
        theme::number_field::show_refusal(context);
        super::manual::show(context);
        self.cues = sound::take(context);
        let is_an_act = |event: &Event| matches!(event, Event::Key { .. } | Event::PointerButton { .. });
        let acted = context.input(|input| input.events.iter().any(is_an_act));
        self.settling =
            if acted || closed || self.request.is_some() { SETTLING_FRAMES } else { self.settling.saturating_sub(1) };
        if self.settling > 0 {
            context.request_repaint();
        }
    }

    fn show_trouble(&mut self, context: &egui::Context) {
        if let Some(notice) = &self.fault {
            let read = widgets::question(context, "The game had to stop", notice, &["Close"], 0).is_some();
            self.fault.take_if(|_| read);
        } else if let Some((_, cause)) = &self.held_up {
            let answer =
                widgets::question(context, "The game is not saved", cause, &["Stay", "Leave without saving"], 0);
            if let Some((request, _)) = self.held_up.take_if(|_| answer.is_some()).filter(|_| answer == Some(1)) {
                self.grant(request);
            }
        } else {
            self.trouble.take_if(|trouble| {
                widgets::question(context, "Something went wrong", trouble, &["Close"], 0).is_some()
            });
        }
    }

    /// A game is never left without being saved first.
    fn grant_if_safe(&mut self, request: Request) {
        let leaves = !matches!(request, Request::Load | Request::Settings);
        let saved = match &mut self.screen {
            Screen::Session(session) if leaves && self.editor.is_none() => session.autosave_if_changed(&self.storage),
            _ => Ok(()),
        };
        match saved {
            Ok(()) => self.grant(request),
            Err(error) => self.held_up = Some((request, error.to_string())),
        }
    }

    fn grant(&mut self, request: Request) {
        self.overlay = None;
        match request {
            Request::Leave if self.editor.is_some() && !matches!(self.screen, Screen::Editor) => {
                self.screen = Screen::Editor
            }
            Request::Leave => {
                self.screen = Screen::Menu(Box::new(MainMenu::new(&self.storage)));
                self.editor = None;
            }
            Request::Edit(work) => {
                self.screen = Screen::Editor;
                self.editor = Some(Box::new(Editor::new(&self.storage, work.map(|work| *work))));
            }
            Request::Quit if self.editor.as_mut().is_some_and(|editor| !editor.may_quit()) => {
                self.screen = Screen::Editor
            }
            Request::NewGame(first) => self.screen = Screen::NewGame(Box::new(NewGame::new(&self.storage, first))),
            Request::Play(game) => self.screen = Screen::Session(Box::new(Session::new(*game))),
            Request::TestBattle(game) => self.screen = Screen::Session(Box::new(Session::of_one_battle(*game))),
            Request::Convert { file, to_edit } => {
                self.overlay = Some(Overlay::Convert { offer: EncodingOffer::for_file(&file), to_edit })
            }
            Request::Lessons => self.overlay = Some(Overlay::Lessons),
            Request::Learn { lesson, step } => {
                match Lesson::with_key(&lesson).and_then(|lesson| Tutorial::new(lesson, step)) {
                    Ok(tutorial) => self.screen = Screen::Tutorial(Box::new(tutorial)),
                    Err(cause) => self.trouble = Some(cause),
                }
            }
            Request::Load => self.overlay = Some(Overlay::Load(Box::new(LoadScreen::new(&self.storage)))),
            Request::Settings => self.overlay = Some(Overlay::Settings),
            Request::Quit => self.quit = true,
        }
    }
}

fn request_for(path: &std::path::Path, to_edit: bool) -> Result<Request, String> {
    if to_edit {
        return Ok(Request::Edit(Some(Box::new(Workbench::open(path, None)?))));
    }
    Ok(Request::Play(match Source::open(path, None)? {
        Source::Save(game) => game,
        Source::Scenario { setup, .. } => {
            let mut game = Game::new(setup, Game::fresh_seed());
            game.keep_one_person();
            Box::new(game)
        }
    }))
}
