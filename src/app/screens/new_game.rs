//! Choosing a scenario and who plays each side.

use std::collections::BTreeMap;

use egui::{CentralPanel, Panel, ScrollArea, Ui};
use egui_file_dialog::FileDialog;

use super::picture::ScenarioMap;
use super::{EncodingOffer, outline};
use crate::app::keys;
use crate::app::map_view::Lens;
use crate::app::services::{Request, Services};
use crate::app::storage::Storage;
use crate::app::theme::widgets::{self, segment};
use crate::app::theme::{self, flag, livery};
use crate::game::{Game, Level, Player, Source, read_scenario};
use crate::model::{Options, SideId};
use crate::scenario::{Checked, Setup, generate, stock};
use crate::text::{capitalised, count, thousands};

/// A random campaign's name, towns and divisions.
const SIZES: [(&str, u32, u32); 3] = [("Small", 12, 14), ("Medium", 24, 30), ("Large", 48, 60)];

pub struct NewGame {
    scenarios: Vec<Listed>,
    choice: Choice,
    picture: Option<ScenarioMap>,
    players: Vec<Player>,
    /// The players that have been picked by hand, which are kept from one scenario to the next.
    picked: BTreeMap<SideId, Player>,
    variant: Option<usize>,
    instant_orders: bool,
    browser: FileDialog,
    offer: Option<EncodingOffer>,
}

struct Listed {
    /// None for a stock scenario.
    file: Option<String>,
    /// If the file is not UTF-8.
    to_convert: Option<std::path::PathBuf>,
    setup: Result<Setup, String>,
}

impl Listed {
    fn read(path: &std::path::Path) -> Self {
        let file = path.file_name().map(|name| name.to_string_lossy().into_owned());
        let setup = Source::open(path, None).map(|source| source.setup().clone());
        let to_convert = (setup.is_err() && EncodingOffer::for_file(path).is_some()).then(|| path.into());
        Self { file, to_convert, setup }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Listed(usize),
    Random { size: usize },
}

impl NewGame {
    /// With the `first` of the stock scenarios chosen.
    pub fn new(storage: &Storage, first: usize) -> Self {
        let stock = stock::ALL.iter().map(|&(name, text)| Listed {
            file: None,
            to_convert: None,
            setup: read_scenario(text).into_result(name),
        });
        let scenarios = stock.chain(storage.scenarios().iter().map(|path| Listed::read(path))).collect();
        let browser = super::picker::file_dialog("Open a scenario");
        let mut screen = Self {
            scenarios,
            choice: Choice::Listed(0),
            picture: None,
            players: Vec::new(),
            picked: BTreeMap::new(),
            variant: None,
            instant_orders: false,
            browser,
            offer: None,
        };
        screen.choose(Choice::Listed(first));
        screen
    }

    fn choose(&mut self, choice: Choice) {
        let setup = match choice {
            Choice::Listed(index) => {
                self.offer = self.scenarios[index].to_convert.as_deref().and_then(EncodingOffer::for_file);
                self.scenarios[index].setup.clone().ok()
            }
            Choice::Random { size } => {
                let (_, towns, divisions) = SIZES[size];
                let source = generate::campaign(Game::fresh_seed(), towns, divisions);
                source.ok().and_then(|source| Checked::of(source).setup)
            }
        };
        let sides = setup.iter().flat_map(|setup| setup.theatre.side_ids().zip(&setup.theatre.sides));
        let player = |(id, side): (SideId, &crate::model::Side)| match self.picked.get(&id) {
            _ if side.unplayed => Player::Computer(Level::Idle),
            Some(&picked) => picked,
            None if id.index() == 0 => Player::Human,
            None => Player::Computer(Level::usual_for(side)),
        };
        self.players = sides.map(player).collect();
        self.choice = choice;
        self.variant = None;
        self.picture = setup.map(ScenarioMap::new);
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        let frame = widgets::panel(theme::PANEL, 20, 18);
        Panel::left("scenarios").exact_size(290.0).resizable(false).frame(frame).show(ui, |ui| self.list(ui, services));
        let briefing = Panel::right("briefing").exact_size(400.0).resizable(false).frame(frame);
        briefing.show(ui, |ui| self.details(ui, services));
        CentralPanel::no_frame().show(ui, |ui| {
            if self.picture.is_none() {
                ui.painter().rect_filled(ui.max_rect(), 0, theme::WELL);
            }
            let fitting = |bounds| Lens::fitting(bounds, ui.max_rect().shrink(34.0));
            // In hotseat, neither is to see where the other stands.
            let people = (0..self.players.len()).filter(|&side| self.players[side] == Player::Human).map(SideId::at);
            let alone = if let [alone] = people.collect::<Vec<_>>()[..] { Some(alone) } else { None };
            self.picture.iter_mut().for_each(|picture| picture.show_the_troops_of(alone, self.variant));
            *services.backdrop = self.picture.as_ref().map(|picture| picture.show(ui, None, fitting));
        });
        super::picker::update(&mut self.browser, ui.ctx());
        if let Some(path) = EncodingOffer::show(&mut self.offer, ui.ctx(), services)
            && let Choice::Listed(index) = self.choice
        {
            self.scenarios[index] = Listed::read(&path);
            self.choose(self.choice);
        }
        if let Some(path) = self.browser.take_picked() {
            self.scenarios.push(Listed::read(&path));
            self.choose(Choice::Listed(self.scenarios.len() - 1));
        }
    }

    fn list(&mut self, ui: &mut Ui, services: &mut Services) {
        Panel::bottom("leave").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                let by_key = !keys::are_taken(ui.ctx()) && widgets::pressed(ui, egui::Key::Escape);
                if ui.add(widgets::secondary("Back")).clicked() || by_key {
                    *services.request = Some(Request::Leave);
                }
                if ui.add(widgets::secondary("Open a file…")).clicked() {
                    self.browser.pick_file();
                }
            });
        });
        widgets::title(ui, "New game", 32.0);
        widgets::section(ui, "Scenarios");
        let mut chosen = None;
        ScrollArea::vertical().show(ui, |ui| {
            // Set close, so that the stock scenarios and the random one fit the smallest window.
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut entry = |ui: &mut Ui, choice, name: &str, note: String, setup: Option<&Setup>| {
                let card = widgets::card_button(ui, name, choice == self.choice, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().interact_size.y = 18.0;
                    ui.horizontal(|ui| {
                        widgets::from_the_right(ui, |ui| {
                            let best = setup.and_then(|setup| services.settings.results.get(&setup.theatre.name));
                            if best.is_some_and(|best| best.won) {
                                ui.label(
                                    egui::RichText::new(theme::icon::MEDAL).font(theme::icons(17.0)).color(theme::GOLD),
                                );
                            }
                            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                            widgets::from_the_left(ui, |ui| widgets::title(ui, name, 19.0));
                        });
                    });
                    ui.label(widgets::muted(note));
                });
                chosen = chosen.or(card.clicked().then_some(choice));
            };
            for (index, Listed { file, to_convert, setup }) in self.scenarios.iter().enumerate() {
                let (name, note) = match (setup, file) {
                    (Ok(setup), None) if setup.theatre.single_battle.is_some() => continue,
                    (Ok(setup), None) => (&setup.theatre.name, outline::date_and_length(setup)),
                    (Ok(setup), Some(file)) => {
                        (&setup.theatre.name, format!("{}\n{file}", outline::date_and_length(setup)))
                    }
                    (Err(_), Some(file)) if to_convert.is_some() => (file, "Not UTF-8: click to convert it.".into()),
                    (Err(_), Some(file)) => (file, "It has errors, and cannot be played yet.".into()),
                    (Err(_), None) => continue,
                };
                entry(ui, Choice::Listed(index), name, note, setup.as_ref().ok());
            }
            let size = if let Choice::Random { size } = self.choice { Some(size) } else { None };
            let random = Choice::Random { size: size.unwrap_or(0) };
            entry(ui, random, "A random campaign", "A new map at each click".into(), None);
            if size.is_some() {
                let sizes = SIZES.iter().enumerate().map(|(size, &(name, towns, divisions))| {
                    segment(Choice::Random { size }, name, format!("{towns} towns, {divisions} divisions"))
                });
                chosen = chosen.or(widgets::segmented(ui, ui.available_width(), Some(random), sizes));
            }
            chosen = chosen.or(self.stock_battles(ui));
        });
        if let Some(choice) = chosen {
            self.choose(choice);
        }
    }

    /// Two to a row.
    fn stock_battles(&self, ui: &mut Ui) -> Option<Choice> {
        widgets::section(ui, "Single battles");
        let stock = self.scenarios.iter().enumerate().filter(|(_, listed)| listed.file.is_none());
        let setups = stock.filter_map(|(index, listed)| Some((Choice::Listed(index), listed.setup.as_ref().ok()?)));
        let battles: Vec<_> = setups.filter(|(_, setup)| setup.theatre.single_battle.is_some()).collect();
        let mut chosen = None;
        for row in battles.chunks(2) {
            let row = row
                .iter()
                .map(|&(choice, setup)| segment(choice, &setup.theatre.name, outline::date_and_length(setup)));
            chosen = chosen.or(widgets::segmented(ui, ui.available_width(), Some(self.choice), row));
        }
        chosen
    }

    fn details(&mut self, ui: &mut Ui, services: &mut Services) {
        if let Choice::Listed(index) = self.choice
            && let Some(Listed { setup: Err(errors), .. }) = self.scenarios.get(index)
        {
            widgets::title(ui, "What is wrong with it", 30.0);
            ScrollArea::vertical().show(ui, |ui| widgets::complaint(ui, errors));
        }
        let Some(ScenarioMap { setup, .. }) = &self.picture else { return };
        let theatre = &setup.theatre;
        Panel::bottom("begin").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
            let people = self.players.iter().filter(|&&player| player == Player::Human).count();
            ui.label(widgets::muted(match people {
                0 => "Give at least one side to a person.",
                1 => "",
                _ if theatre.single_battle.is_some() => "Hotseat: you take turns at this screen.",
                _ => "Hotseat: you take turns at this screen, and each sees only their own side.",
            }));
            let start = |ui: &mut Ui| ui.add_sized([ui.available_width(), 40.0], widgets::primary("Start"));
            let start = ui.add_enabled_ui(people > 0, start).inner;
            let by_key = people > 0 && !keys::are_taken(ui.ctx()) && widgets::pressed(ui, egui::Key::Enter);
            if start.clicked() || by_key {
                let chosen = self.variant.map_or_else(|| setup.clone(), |nth| setup.in_variant(nth));
                let mut game = Game::new(chosen, Game::fresh_seed());
                game.instant_orders = self.instant_orders;
                theatre.side_ids().zip(&self.players).for_each(|(side, &player)| game.set_player(side, player));
                *services.request = Some(Request::Play(Box::new(game)));
            }
        });
        ScrollArea::vertical().show(ui, |ui| {
            widgets::title(ui, &theatre.name, 30.0);
            outline::period(ui, setup);
            ui.label(widgets::muted(outline::date_and_length(setup)));
            outline::author(ui, setup);
            outline::best_result(ui, setup, services.settings);
            widgets::prose(ui, &theatre.briefing);
            outline::variants(ui, setup, &mut self.variant);
            widgets::section(ui, "Who plays");
            for (side, player) in
                theatre.side_ids().zip(&mut self.players).filter(|it| !theatre.sides[it.0.index()].unplayed)
            {
                self.picked.extend(seat(ui, setup, side, player).then_some((side, *player)));
            }
            ui.add_space(6.0);
            ui.checkbox(&mut self.instant_orders, "Instant orders in battle")
                .on_hover_text("No aides: every piece can be moved by hand at once, as in a game with miniatures.");
        });
    }
}

/// A side's card. Returns whether another player was picked for it.
fn seat(ui: &mut Ui, setup: &Setup, side: SideId, player: &mut Player) -> bool {
    let own = setup.commands.iter().filter(|command| command.identity.side == side && command.kind().is_division());
    let is_known = |id| setup.arrivals.iter().all(|&arrival| arrival != (id, crate::model::Day::NEVER));
    let men: Vec<u64> =
        own.filter(|division| is_known(division.id())).map(|division| division.troops.men().into()).collect();
    let strength = format!("{}, {} men", count(men.len(), "division"), thousands(men.iter().sum::<u64>()));
    let described = |level: Level| format!("The computer. {}", level.description());
    let computer = |level: Level| segment(Player::Computer(level), capitalised(level.name()), described(level));
    let human = segment(Player::Human, "Human", "A person at this screen.");
    let choices = [human].into_iter().chain(Level::ALL.into_iter().rev().map(computer));
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            flag::show(ui, &flag::flag_of(&setup.theatre, side, None));
            ui.label(widgets::strong(setup.theatre.side_name(side)).color(livery(&setup.theatre, side).light));
            ui.label(widgets::muted(strength));
            if let Some(difficulty) = setup.source.sides[side.index()].difficulty {
                let note =
                    widgets::from_the_right(ui, |ui| widgets::bold_note(ui, difficulty.name(), 12.5, theme::GOLD));
                note.on_hover_text("How hard this side is to win with, against the general.");
            }
        });
        let picked = widgets::segmented(ui, ui.available_width(), Some(*player), choices);
        *player = picked.unwrap_or(*player);
        ui.label(widgets::muted(match *player {
            Player::Human => "Played by a person.".into(),
            Player::Computer(level) => described(level),
        }));
        picked.is_some()
    })
}
