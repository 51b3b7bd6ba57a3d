//! A game in the window: whose turn it is at the screen, and what passes between turns.
//!
//! Only this module holds the `Game`. A player's screen gets a view, and is put away whole when the players change.
//! Every screen passes the `Onlookers` before it is drawn.

mod battles;
mod onlookers;
mod rerun;
mod thinking;
mod umpire;
mod waiting;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Ui;

use super::autosaves::Autosaves;
use super::battle_screen::BattleScreen;
use super::campaign_screen::{CampaignScreen, Habits};
use super::map_view::MapArt;
use super::replay::ReplayScreen;
use super::screens::{self, AfterVictory, BattleOffer, SaveDialog, Saved};
use super::services::{Request, Services, SessionRequest};
use super::settings::{BestResult, WayToFight};
use super::sound::{self, Cue};
use super::storage::Storage;
use crate::files::FileError;
use crate::game::{Game, View, Waiting};
use crate::model::SideId;
use onlookers::Onlookers;
pub use thinking::Thinking;
use umpire::Umpire;
use waiting::Wait;

enum Phase {
    /// About to find out what the game waits for, or waiting for the computer with no map to show.
    Between,
    Campaign(Box<CampaignScreen>),
    /// A player who is alone has ended the turn, and keeps the map until the computer has too.
    Sent(Box<CampaignScreen>),
    BattleOffer(Box<BattleOffer>),
    Battlefield(Box<Umpire>),
    Result,
    Replay(Box<ReplayScreen>),
}

pub struct Session {
    game: Game,
    art: Arc<MapArt>,
    phase: Phase,
    onlookers: Onlookers,
    /// The people with troops in the battle that is on screen.
    combatants: Vec<SideId>,
    /// How each player left the screen: the view that the next playback starts from, and what he had open.
    left: BTreeMap<SideId, (View, Habits)>,
    last_seated: Option<SideId>,
    /// How many of this turn's events a solo player has had played back, before its battles.
    seen: usize,
    thinking: Thinking,
    wait: Wait,
    pub saving: Option<SaveDialog>,
    /// The game as a save, from before a change that a panic could leave half made. It is kept until a person is in
    /// charge again.
    fallback: Option<String>,
    unsaved: bool,
    autosaves: Option<Autosaves>,
    just_opened: bool,
    result_told: bool,
    /// The tune for what has just begun, until somebody is at the screen to hear it.
    tune: Option<Cue>,
    /// The rest of that turn has yet to be shown to a solo player.
    opened_in_mid_turn: bool,
    /// Its campaign is only a frame for one battle.
    ends_with_the_field: bool,
}

impl Session {
    pub fn new(game: Game) -> Self {
        let opened_in_mid_turn = game.is_in_mid_turn();
        let art = Arc::new(MapArt::new(game.theatre().clone()));
        Self {
            autosaves: Some(Autosaves::following(&game)),
            tune: Cue::tune_for(game.theatre(), game.theatre().single_battle.is_some())
                .filter(|_| game.turns_played() == 0),
            onlookers: Onlookers::default(),
            combatants: Vec::new(),
            game,
            art,
            phase: Phase::Between,
            left: BTreeMap::new(),
            last_seated: None,
            seen: 0,
            thinking: Thinking::default(),
            wait: Wait::default(),
            saving: None,
            fallback: None,
            unsaved: false,
            just_opened: true,
            result_told: false,
            opened_in_mid_turn,
            ends_with_the_field: false,
        }
    }

    pub fn of_one_battle(game: Game) -> Self {
        Self { ends_with_the_field: true, ..Self::new(game) }
    }

    /// For a game that is not worth keeping: nothing is written unless the player asks.
    pub fn without_autosaves(self) -> Self {
        Self { autosaves: None, ..self }
    }

    #[cfg(test)]
    pub fn with_thinking(self, thinking: Thinking) -> Self {
        Self { thinking, ..self }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn screen(&self) -> Option<&CampaignScreen> {
        if let Phase::Campaign(screen) | Phase::Sent(screen) = &self.phase { Some(screen) } else { None }
    }

    pub fn screen_mut(&mut self) -> Option<&mut CampaignScreen> {
        if let Phase::Campaign(screen) | Phase::Sent(screen) = &mut self.phase { Some(screen) } else { None }
    }

    pub fn field(&self) -> Option<&BattleScreen> {
        if let Phase::Battlefield(umpire) = &self.phase { Some(umpire.screen()) } else { None }
    }

    #[cfg(test)]
    pub fn replay(&self) -> Option<&ReplayScreen> {
        if let Phase::Replay(replay) = &self.phase { Some(replay) } else { None }
    }

    pub fn title(&self) -> String {
        let theatre = self.game.theatre();
        match (&self.phase, self.game.battle()) {
            _ if !self.onlookers.may_see(&self.game, &self.entitled()) => theatre.name.clone(),
            (Phase::Battlefield(umpire), Some(battle)) => {
                format!("{}, {}", umpire.screen().title(), battle.time_of(battle.turn))
            }
            (Phase::Replay(_), _) => format!("{}, replay", theatre.name),
            _ => format!("{}, {}", theatre.name, theatre.calendar.long(self.game.today())),
        }
    }

    /// The people who may see the screen.
    fn entitled(&self) -> Vec<SideId> {
        match &self.phase {
            Phase::Campaign(screen) | Phase::Sent(screen) => vec![screen.book().view.side],
            Phase::BattleOffer(_) => self.combatants.clone(),
            Phase::Battlefield(umpire) => {
                self.combatants.iter().copied().filter(|&side| umpire.screen().is_for(side)).collect()
            }
            Phase::Between | Phase::Result | Phase::Replay(_) => self.game.people().collect(),
        }
    }

    pub fn last_whole_save(&self) -> String {
        self.fallback.clone().unwrap_or_else(|| self.game.to_save())
    }

    fn keep_a_fallback(&mut self) {
        self.fallback.get_or_insert_with(|| self.game.to_save());
    }

    pub fn autosave_if_changed(&mut self, storage: &Storage) -> Result<(), FileError> {
        if let Some(autosaves) = self.autosaves.as_mut().filter(|_| self.unsaved) {
            autosaves.write(storage, &self.game)?;
            self.unsaved = false;
        }
        Ok(())
    }

    pub fn has_an_autosave_due(&self) -> bool {
        self.unsaved && self.autosaves.as_ref().is_some_and(|autosaves| !autosaves.is_failing())
    }

    /// Orders and moves are on disk a moment after they are made, whatever then becomes of the program.
    fn keep_the_work(&mut self, ui: &Ui, services: &mut Services) {
        let (now, is_dragging) = ui.input(|input| (input.time, input.pointer.any_down()));
        let is_at_work = matches!(self.phase, Phase::Campaign(_) | Phase::Battlefield(_));
        if is_at_work
            && !is_dragging
            && self.has_an_autosave_due()
            && self.autosaves.as_mut().is_some_and(|autosaves| autosaves.has_rested(now))
        {
            self.autosave(services);
        }
    }

    fn autosave(&mut self, services: &mut Services) {
        if !services.testing
            && let Err(error) = self.autosave_if_changed(services.storage)
        {
            *services.trouble = Some(format!("The autosave failed. {error}"));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) {
        if matches!(self.phase, Phase::Between | Phase::Sent(_)) && !self.is_interrupted() {
            self.move_on(services);
        }
        if self.onlookers.admit(ui, &self.game, self.entitled()) {
            sound::play(ui.ctx(), self.tune.take());
            self.show_phase(ui, services);
            self.show_saving(ui, services);
            self.onlookers.watch_the_clipboard(ui.ctx());
        }
        if !matches!(self.phase, Phase::Between | Phase::Sent(_)) {
            self.fallback = None;
        }
        self.keep_the_work(ui, services);
    }

    fn show_phase(&mut self, ui: &mut Ui, services: &mut Services) {
        match &mut self.phase {
            Phase::Between | Phase::Sent(_) => self.show_waiting(ui, services),
            Phase::Campaign(screen) => {
                let intent = screen.show(ui, services);
                if screen.book().draft.orders() != self.game.draft(screen.book().view.side) {
                    self.unsaved = true;
                    let refusal = self.game.set_draft(&screen.book().view, screen.book().draft.orders().to_vec()).err();
                    debug_assert_eq!(refusal, None, "the order book keeps only orders that pass the check");
                }
                if let Some(intent) = intent {
                    self.act_on(intent, services);
                    ui.ctx().request_repaint();
                }
            }
            Phase::BattleOffer(screen) => {
                if let Some(choice) = screen.show(ui, services) {
                    self.fight(choice, services);
                    let takes_the_field = matches!(self.phase, Phase::Battlefield(_));
                    self.tune = Cue::tune_for(self.game.theatre(), true).filter(|_| takes_the_field);
                }
            }
            Phase::Battlefield(_) => self.show_field(ui, services),
            Phase::Result => self.show_result(ui, services),
            Phase::Replay(replay) => {
                if replay.show(ui, services, &self.game) {
                    self.phase = Phase::Result;
                }
            }
        }
    }

    fn show_result(&mut self, ui: &mut Ui, services: &mut Services) {
        let Some(outcome) = self.game.outcome() else { return };
        if !std::mem::replace(&mut self.result_told, true) {
            let result = BestResult::of(&self.game);
            // A single battle's was heard on the field.
            let is_news = self.game.theatre().single_battle.is_none() && outcome.winner.is_some();
            sound::play(ui.ctx(), is_news.then(|| Cue::for_a_result(result.as_ref().is_none_or(|result| result.won))));
            // A lesson or the editor's test is no result.
            if let Some(result) = result.filter(|_| self.autosaves.is_some() && !services.testing) {
                services.settings.keep_if_best(&self.game.theatre().name, result);
            }
        }
        match screens::victory(ui, &self.game, outcome, services.testing) {
            Some(AfterVictory::LookAtTheMap) => self.seat(self.onlooker(), services),
            Some(AfterVictory::Replay) => {
                let replay = ReplayScreen::new(&self.game, self.art.clone());
                self.phase = replay.map_or(Phase::Result, |replay| Phase::Replay(Box::new(replay)));
            }
            Some(AfterVictory::Leave) => *services.request = Some(Request::Leave),
            None => {}
        }
    }

    fn show_saving(&mut self, ui: &Ui, services: &mut Services) {
        let write = |path: &std::path::Path| services.storage.save(&self.game, path).map_err(|error| error.to_string());
        if let Some(saved) = self.saving.as_mut().and_then(|dialog| dialog.show(ui.ctx(), write)) {
            self.saving = None;
            if let (Saved::Yes, Phase::Campaign(screen) | Phase::Sent(screen)) = (saved, &mut self.phase) {
                self.unsaved = false;
                screen.notices.announce("The game is saved.");
            }
        }
    }

    fn act_on(&mut self, intent: SessionRequest, services: &mut Services) {
        match intent {
            SessionRequest::Save => {
                let (theatre, folder) = (self.game.theatre(), services.storage.saves_folder());
                let name = match self.phase {
                    Phase::Battlefield(_) => self.title().replace(':', "."),
                    _ => format!("{}, {}", theatre.name, theatre.calendar.short(self.game.today())),
                };
                self.saving = Some(SaveDialog::new(&screens::GAME, name, folder));
            }
            SessionRequest::FireEvent(event) => {
                self.game.fire_by_hand(event);
                let news = format!("“{}” will fire on the next evening.", self.game.setup().source.events[event].name);
                self.screen_mut().into_iter().for_each(|screen| screen.notices.announce(&news));
            }
            SessionRequest::Shell(request) => *services.request = Some(request),
            SessionRequest::MoveOn if self.game.outcome().is_some() => self.phase = Phase::Result,
            SessionRequest::MoveOn => {
                self.put_the_screen_away();
                self.offer_battle(services);
            }
            SessionRequest::EndTurn | SessionRequest::Resign => {
                // Before the turn is ended, so that going back to this day leaves its orders open.
                if self.has_an_autosave_due() {
                    self.autosave(services);
                }
                if let Phase::Campaign(screen) = std::mem::replace(&mut self.phase, Phase::Between) {
                    self.keep_a_fallback();
                    self.game.note_warnings(screen.book().view.side, &screen.book().forecast.warnings);
                    match intent {
                        SessionRequest::Resign => self.game.resign(screen.book().view.side),
                        _ => self.game.finish_writing(screen.book().view.side),
                    }
                    self.unsaved = true;
                    self.wait = Wait::default();
                    self.phase = Phase::Sent(screen);
                    if self.game.people().count() > 1 {
                        self.put_the_screen_away();
                        self.onlookers.dismiss();
                    }
                }
            }
        }
    }

    fn put_the_screen_away(&mut self) {
        if let Phase::Campaign(screen) | Phase::Sent(screen) = std::mem::replace(&mut self.phase, Phase::Between) {
            self.left.insert(screen.book().view.side, screen.put_away());
        }
    }

    /// A solo game that was saved while the computer thought opens as it was left, so that its turn is played back.
    fn reopen_the_wait(&mut self) {
        let game = &self.game;
        if let [alone] = game.people().collect::<Vec<_>>()[..]
            && !game.is_out(alone)
            && game.waiting_for() == Waiting::Resolution
            && !game.is_in_mid_turn()
        {
            self.phase = Phase::Sent(Box::new(CampaignScreen::new(self.art.clone(), &self.game, alone)));
            self.last_seated = Some(alone);
        }
    }

    /// Resolves at most one turn, so that the window stays alive while the computer plays a game out.
    fn move_on(&mut self, services: &mut Services) {
        let single_battle = self.game.theatre().single_battle.is_some();
        let just_opened = std::mem::take(&mut self.just_opened);
        if just_opened {
            self.reopen_the_wait();
        }
        // A single battle has no orders to write.
        while single_battle && let Waiting::Orders(side) = self.game.waiting_for() {
            self.game.finish_writing(side);
        }
        if self.game.waiting_for() == Waiting::Resolution && self.game.battle().is_none() {
            // A reopened game that waits for a battle is asked about whatever the settings say.
            let reopened = just_opened && self.game.is_in_mid_turn();
            self.keep_a_fallback();
            if !self.thinking.hand_in(&mut self.game) {
                if self.thinking.failure().is_some() && !std::mem::replace(&mut self.wait.failed, true) {
                    self.autosave(services);
                }
                return;
            }
            self.put_the_screen_away();
            self.left.retain(|&side, _| !self.game.is_out(side));
            if reopened || self.remembered_way(services) != Some(WayToFight::Quick) {
                self.game.resolve_until_battle()
            } else {
                self.game.resolve_turn()
            }
            self.unsaved = true;
        }
        self.thinking.begin(&self.game);
        let waiting = self.game.waiting_for();
        if waiting != Waiting::Resolution || self.game.is_in_mid_turn() {
            self.autosave(services);
        }
        match waiting {
            Waiting::Orders(side) => self.seat(side, services),
            Waiting::Over(_) if self.last_seated.is_some_and(|side| self.fought_to_the_end(side)) => {
                self.seat(self.onlooker(), services)
            }
            Waiting::Over(_) => self.phase = Phase::Result,
            // Alone, the player watches the marches first. In hotseat they are secret until each has the screen.
            Waiting::Resolution if self.game.is_in_mid_turn() => {
                match self.last_seated.filter(|_| self.game.people().count() == 1) {
                    Some(side) => self.seat(side, services),
                    None => {
                        self.seen = self.solo_events_so_far();
                        self.offer_battle(services);
                    }
                }
            }
            Waiting::Resolution => {}
        }
    }

    fn solo_events_so_far(&self) -> usize {
        match self.game.people().collect::<Vec<_>>()[..] {
            [alone] if self.game.is_in_mid_turn() => self.game.events_for(alone).last().map_or(0, Vec::len),
            _ => 0,
        }
    }

    /// Such a player is shown the last turn before the result, even if it destroyed his army.
    fn fought_to_the_end(&self, side: SideId) -> bool {
        self.left.contains_key(&side) && !self.game.has_resigned(side)
    }

    /// Whose map is shown once the game is over.
    fn onlooker(&self) -> SideId {
        self.last_seated.or(self.game.people().next()).unwrap_or(SideId(0))
    }

    fn seat(&mut self, side: SideId, services: &Services) {
        let (game, seen, mut screen) = (&self.game, self.seen, CampaignScreen::new(self.art.clone(), &self.game, side));
        // In a reopened hotseat game, a player who has written nothing yet has not seen the last turn either.
        let is_hotseat_in_play = game.people().count() > 1 && game.outcome().is_none();
        let missed_the_last_turn = is_hotseat_in_play && game.draft(side).is_empty() && game.turns_played() > 0;
        match self.left.remove(&side) {
            Some((before, habits)) => {
                screen.resume(habits);
                screen.begin_with_news(Some(before), seen, services.settings);
            }
            None if missed_the_last_turn => screen.begin_with_news(None, 0, services.settings),
            None if seen > 0 || std::mem::take(&mut self.opened_in_mid_turn) => {
                screen.begin_with_news(None, seen, services.settings)
            }
            None if game.turns_played() == 0 && game.draft(side).is_empty() => screen.begin_with_briefing(),
            None => {}
        }
        self.seen = self.solo_events_so_far();
        self.phase = Phase::Campaign(Box::new(screen));
        self.last_seated = Some(side);
    }
}
