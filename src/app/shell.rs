//! Which screen is up, and what every screen shares.

use egui::Ui;

use super::chart::Backdrop;
use super::screens::{self, LoadScreen, MainMenu, NewGame};
use super::settings::Settings;
use super::storage::Storage;
use super::table::Table;
use super::theme::{self, widgets};
use crate::game::Game;

pub enum Screen {
    Menu(Box<MainMenu>),
    NewGame(Box<NewGame>),
    Table(Box<Table>),
}

/// A dialog that can stand over any screen.
pub enum Overlay {
    Load(Box<LoadScreen>),
    Settings,
}

/// What a screen asks of the shell.
pub enum Request {
    MainMenu,
    NewGame,
    Play(Box<Game>),
    Load,
    Settings,
    Quit,
}

/// What a screen is lent for one frame.
pub struct Services<'a> {
    pub storage: &'a Storage,
    pub settings: &'a Settings,
    pub backdrop: &'a mut Option<Backdrop>,
    /// Something that went wrong, to be shown until it is dismissed.
    pub trouble: &'a mut Option<String>,
    pub request: &'a mut Option<Request>,
}

pub struct Shell {
    pub screen: Screen,
    pub settings: Settings,
    pub backdrop: Option<Backdrop>,
    storage: Storage,
    overlay: Option<Overlay>,
    trouble: Option<String>,
    request: Option<Request>,
    /// A request that is held up because the game it would end could not be autosaved, and why not.
    held_up: Option<(Request, String)>,
    themed: bool,
    quit: bool,
}

impl Shell {
    pub fn new(storage: Storage, game: Option<Game>) -> Self {
        let settings = Settings::load(&storage);
        Self {
            screen: Screen::Menu(Box::new(MainMenu::new(&storage))),
            trouble: settings.clone().err(),
            settings: settings.unwrap_or_default(),
            backdrop: None,
            storage,
            overlay: None,
            request: game.map(|game| Request::Play(Box::new(game))),
            held_up: None,
            themed: false,
            quit: false,
        }
    }

    pub fn ask_to_quit(&mut self) {
        self.request = Some(Request::Quit);
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    pub fn title(&self) -> String {
        match &self.screen {
            Screen::Table(table) => format!("{} – Estafette", table.title()),
            Screen::Menu(_) | Screen::NewGame(_) => "Estafette".into(),
        }
    }

    pub fn show(&mut self, context: &egui::Context) {
        // New fonts are there only from the next frame.
        if !std::mem::replace(&mut self.themed, true) {
            theme::install(context);
            return context.request_repaint();
        }
        context.set_zoom_factor(self.settings.zoom_for(context.viewport_rect().size() * context.zoom_factor()));
        if let Some(request) = self.request.take() {
            self.grant_if_safe(request);
        }
        self.backdrop = None;
        let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
        let ui = &mut Ui::new(context.clone(), "window".into(), whole);
        let mut services = Services {
            storage: &self.storage,
            settings: &self.settings,
            backdrop: &mut self.backdrop,
            trouble: &mut self.trouble,
            request: &mut self.request,
        };
        match &mut self.screen {
            Screen::Menu(menu) => menu.show(ui, &mut services),
            Screen::NewGame(setup) => setup.show(ui, &mut services),
            Screen::Table(table) => table.show(ui, &mut services),
        }
        let closed = match &mut self.overlay {
            Some(Overlay::Load(list)) => list.show(context, &mut services),
            Some(Overlay::Settings) => self.show_settings(context),
            None => false,
        };
        self.overlay.take_if(|_| closed);
        self.show_trouble(context);
        if self.request.is_some() || closed {
            context.request_repaint();
        }
    }

    fn show_settings(&mut self, context: &egui::Context) -> bool {
        let before = self.settings.clone();
        let closed = screens::settings(context, &mut self.settings, &self.storage);
        if self.settings != before {
            self.trouble = self.settings.store(&self.storage).err().map(|error| error.to_string());
        }
        closed
    }

    fn show_trouble(&mut self, context: &egui::Context) {
        if let Some((_, cause)) = &self.held_up {
            let (leave, closed) = widgets::dialog(context, "The game is not saved", 480.0, |ui| {
                ui.label(cause);
                widgets::buttons(ui, |ui| {
                    let stay = ui.add(widgets::primary("Stay")).clicked();
                    ui.add(widgets::secondary("Leave without saving"))
                        .clicked()
                        .then_some(true)
                        .or(stay.then_some(false))
                })
            });
            if let Some((request, _)) =
                self.held_up.take_if(|_| closed || leave.is_some()).filter(|_| leave == Some(true))
            {
                self.grant(request);
            }
        } else if let Some(trouble) = &self.trouble {
            let (read, closed) = widgets::dialog(context, "Something went wrong", 560.0, |ui| {
                widgets::dialog_body(ui, |ui| ui.label(trouble));
                widgets::buttons(ui, |ui| ui.add(widgets::primary("Close")).clicked())
            });
            self.trouble.take_if(|_| read || closed);
        }
    }

    /// A game is never left without being saved first.
    fn grant_if_safe(&mut self, request: Request) {
        let leaves = !matches!(request, Request::Load | Request::Settings);
        let saved = match &mut self.screen {
            Screen::Table(table) if leaves => table.autosave_if_changed(&self.storage),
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
            Request::MainMenu => self.screen = Screen::Menu(Box::new(MainMenu::new(&self.storage))),
            Request::NewGame => self.screen = Screen::NewGame(Box::new(NewGame::new(&self.storage))),
            Request::Play(game) => self.screen = Screen::Table(Box::new(Table::new(*game))),
            Request::Load => self.overlay = Some(Overlay::Load(Box::new(LoadScreen::new(&self.storage)))),
            Request::Settings => self.overlay = Some(Overlay::Settings),
            Request::Quit => self.quit = true,
        }
    }
}
