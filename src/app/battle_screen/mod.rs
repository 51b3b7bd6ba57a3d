//! A battle on screen. Both players see the whole field, so it is given the battle itself and needs no handover.
//! Each panel reads the scene and returns intents, and `acting.rs` carries those out.

mod acting;
mod clip;
mod dialogs;
mod intent;
mod keys;
mod manoeuvre;
mod map;
mod panel;
mod scene;
mod top_bar;

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{CentralPanel, Panel, Ui};

use super::keys::{are_taken, focus};
use super::map_view::{Atlas, Backdrop};
use super::services::{Services, SessionRequest};
use super::theme::{self, widgets};
use crate::battle::{Battle, BattleSetup};
use crate::game::Level;
use crate::model::{Fight, Theatre};
use clip::Clip;
use dialogs::FieldDialog;
use intent::{BattleChange, FieldPanel};
use map::FieldMap;
pub use map::chart_point;
use scene::{FieldScene, SelectedPieces};

/// Who leads each army, the attacker first: a computer player, or with none a person.
#[derive(Clone, Copy)]
pub struct Commanders {
    pub levels: [Option<Level>; 2],
    /// What the computer varies its play by.
    pub whim: u64,
}

pub struct BattleScreen {
    scene: FieldScene,
    map: FieldMap,
    dialog: Option<FieldDialog>,
    verdict_told: bool,
    /// Its first control is to be ringed.
    panel_wants_the_keyboard: bool,
    /// The battle before each order given since a die was last rolled.
    earlier: Vec<Battle>,
    pending: Vec<BattleChange>,
    request: Option<SessionRequest>,
    changed: bool,
}

impl BattleScreen {
    pub fn new(theatre: Arc<Theatre>, fight: Fight, battle: &Battle, commanders: Commanders) -> Self {
        let (setup, selection) = (BattleSetup::of(&theatre, &fight), SelectedPieces::default());
        Self {
            map: FieldMap::new(Atlas::new(Arc::new(theatre.on_other_ground(setup.field.clone()))), battle),
            scene: FieldScene {
                theatre,
                fight,
                setup,
                commanders,
                selection,
                clips: VecDeque::new(),
                trails: Vec::new(),
            },
            dialog: None,
            verdict_told: false,
            panel_wants_the_keyboard: false,
            earlier: Vec::new(),
            pending: Vec::new(),
            request: None,
            changed: false,
        }
    }

    pub fn title(&self) -> &str {
        &self.scene.setup.title
    }

    /// Whether the battle has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// `SessionRequest::MoveOn` asks to leave a battle that is over.
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services, battle: &mut Battle) -> Option<SessionRequest> {
        self.pass_time(ui, services, battle);
        let frame = self.scene.clips.front().map(Clip::frame);
        let shown = frame.as_ref().unwrap_or(battle);
        self.read_keys(ui, shown);

        let bar = Panel::top("field bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        self.run(shown, |panel| bar.show_separator_line(false).show(ui, |ui| top_bar::top_bar(panel, ui)));
        let side = Panel::right("field panel").exact_size(316.0).frame(widgets::panel(theme::PANEL, 14, 8));
        side.resizable(false).show_separator_line(false).show(ui, |ui| self.show_panel(ui, shown));
        CentralPanel::no_frame().show(ui, |ui| *services.backdrop = Some(self.show_map(ui, shown)));
        if let Some(dialog) = self.dialog.take() {
            if self.run(shown, |panel| dialogs::show(panel, ui.ctx(), dialog, services.testing)) {
                ui.ctx().request_repaint();
            } else {
                self.dialog = Some(dialog);
            }
        }

        for change in std::mem::take(&mut self.pending) {
            self.make(change, battle);
            ui.ctx().request_repaint();
        }
        self.request.take()
    }

    /// Shows a panel, and acts on what it asks for.
    fn run<R>(&mut self, battle: &Battle, show: impl FnOnce(&mut FieldPanel) -> R) -> R {
        let mut panel = FieldPanel { scene: &self.scene, battle, intents: Vec::new() };
        let shown = show(&mut panel);
        self.act_on_all(panel.intents, battle);
        shown
    }

    fn show_panel(&mut self, ui: &mut Ui, battle: &Battle) {
        let can_undo = !self.earlier.is_empty();
        self.run(battle, |panel| panel::foot(panel, ui, can_undo));
        if std::mem::take(&mut self.panel_wants_the_keyboard) {
            focus::enter(ui);
        }
        self.run(battle, |panel| panel::body(panel, ui));
    }

    /// A drag may select what it moves, and the field is drawn as the pointer leaves it, so each is acted on at once.
    fn show_map(&mut self, ui: &mut Ui, battle: &Battle) -> Backdrop {
        let atlas = self.map.atlas.clone();
        let (canvas, response) = self.map.lay_out(ui, &atlas);
        let taken = self.map.grab(&canvas, &response, &self.scene, battle);
        self.act_on_all(taken, battle);
        let intents = self.map.point(&canvas, &response, &self.scene, battle);
        self.act_on_all(intents, battle);
        self.map.draw(ui, &canvas, &response, &self.scene, battle);
        canvas.backdrop()
    }

    fn pass_time(&mut self, ui: &Ui, services: &Services, battle: &mut Battle) {
        let paused = self.dialog.is_some() || are_taken(ui.ctx());
        if self.scene.clips.is_empty()
            && battle.verdict.is_none()
            && !paused
            && let Some(level) = self.scene.commanders.levels[battle.active]
        {
            self.let_the_computer_order(battle, level);
            self.end_phase(battle);
        }
        match services.settings.animation_speed.factor() {
            None => self.scene.clips.clear(),
            Some(_) if paused => {}
            Some(speed) => {
                let elapsed = ui.input(|input| input.unstable_dt.min(0.12)) * speed;
                self.scene.clips.pop_front_if(|clip| clip.advance(elapsed));
            }
        }
        let is_playing = !self.scene.clips.is_empty();
        if !is_playing && battle.verdict.is_some() && !std::mem::replace(&mut self.verdict_told, true) {
            self.dialog = Some(FieldDialog::Verdict);
        }
        if !paused && (is_playing || battle.verdict.is_none() && !self.scene.is_open(battle)) {
            ui.ctx().request_repaint();
        }
    }
}
