//! A battle on screen. It is given one army's view, and returns orders for the umpire.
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
mod seat;
mod tasking;
mod top_bar;

use std::rc::Rc;
use std::sync::Arc;

use egui::{CentralPanel, Panel, Ui};

use super::keys::{are_taken, focus};
use super::map_view::{Backdrop, MapArt};
use super::services::{Services, SessionRequest};
use super::sound::{self, Cue};
use super::theme::{self, widgets};
use crate::battle::alarms::Alarm;
use crate::battle::{Battle, BattleSetup, BattleView};
use crate::model::{Fight, SideId, Theatre};
use clip::Clip;
use dialogs::FieldDialog;
pub use intent::FieldOrder;
use intent::FieldPanel;
use map::FieldMap;
use scene::FieldScene;
pub use scene::Reel;
pub use seat::Seat;

pub struct BattleScreen {
    view: Rc<BattleView>,
    scene: FieldScene,
    map: FieldMap,
    dialog: Option<FieldDialog>,
    verdict_told: bool,
    /// At an open table, the army whose player was last called.
    called: Option<usize>,
    /// Its first control is to be ringed.
    panel_wants_the_keyboard: bool,
    orders: Vec<FieldOrder>,
    request: Option<SessionRequest>,
}

impl BattleScreen {
    pub fn new(theatre: Arc<Theatre>, fight: Fight, seat: Seat, view: BattleView, way_out: &'static str) -> Self {
        let setup = BattleSetup::of(&theatre, &fight);
        let field = view.ground.map(setup.field.clone(), setup.objective, view.objective.cell().unwrap_or_default());
        let (selection, clips, trails) = Default::default();
        Self {
            map: FieldMap::new(MapArt::of_a_battlefield(&theatre, field, view.snow), &view),
            scene: FieldScene {
                theatre,
                fight,
                setup,
                seat,
                way_out,
                selection,
                pointer: None,
                is_running: false,
                alarms: Vec::new(),
                has_run_a_turn: false,
                reel: None,
                clips,
                trails,
            },
            view: Rc::new(view),
            dialog: None,
            verdict_told: false,
            called: None,
            panel_wants_the_keyboard: false,
            orders: Vec::new(),
            request: None,
        }
    }

    /// Another screen for the same battle, on which to watch it again.
    pub fn for_a_rerun(&self, view: BattleView, reel: Reel) -> Self {
        let (theatre, fight) = (self.scene.theatre.clone(), self.scene.fight.clone());
        let mut screen = Self::new(theatre, fight, Seat::Onlooker, view, "Stop watching");
        (screen.scene.reel, screen.verdict_told) = (Some(reel), true);
        screen
    }

    pub fn reel(&self) -> Option<Reel> {
        self.scene.reel
    }

    pub fn set_the_reel(&mut self, reel: Reel) {
        self.scene.reel = Some(reel);
    }

    pub fn title(&self) -> &str {
        &self.scene.setup.title
    }

    pub fn seat(&self) -> Seat {
        self.scene.seat
    }

    /// Whether a side with troops in the battle may look at it.
    pub fn is_for(&self, side: SideId) -> bool {
        self.view.army.is_none_or(|army| self.scene.fight.armies[army].has_troops_of(side))
    }

    /// It has shown all that has happened, and the player is not busy with anything else.
    pub fn is_waiting(&self, ui: &Ui) -> bool {
        self.scene.clips.is_empty() && !self.is_paused(ui)
    }

    /// Turns are to pass until something happens.
    pub fn is_running(&self) -> bool {
        self.scene.is_running
    }

    /// As the player's move begins. In the first turn of a run, only what is urgent ends it, and the rest is kept.
    pub fn raise(&mut self, alarms: Vec<Alarm>) {
        let scene = &mut self.scene;
        let is_first = !scene.has_run_a_turn || !scene.is_running;
        scene.is_running &= alarms.iter().all(|alarm| is_first && !alarm.is_urgent);
        scene.has_run_a_turn = scene.is_running;
        let earlier = std::mem::replace(&mut scene.alarms, alarms);
        scene.alarms.extend(earlier.into_iter().filter(|_| !is_first));
    }

    /// After the army has been drawn up afresh.
    pub fn frame_the_armies(&mut self, view: &Battle) {
        self.map.camera = map::framing(&self.map.art, view);
    }

    fn is_paused(&self, ui: &Ui) -> bool {
        self.dialog.is_some() || are_taken(ui.ctx())
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        can_undo: bool,
    ) -> (Vec<FieldOrder>, Option<SessionRequest>) {
        self.pass_time(ui, services);
        let (view, frame) = (self.view.clone(), self.scene.clips.front().map(Clip::frame));
        let shown = frame.as_ref().unwrap_or(&view);
        self.read_keys(ui, shown);

        let bar = Panel::top("field bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        self.run(shown, |panel| bar.show_separator_line(false).show(ui, |ui| top_bar::top_bar(panel, ui)));
        let side = Panel::right("field panel").exact_size(316.0).frame(widgets::panel(theme::PANEL, 14, 8));
        side.resizable(false).show_separator_line(false).show(ui, |ui| self.show_panel(ui, shown, can_undo));
        CentralPanel::no_frame().show(ui, |ui| *services.backdrop = Some(self.show_map(ui, shown)));
        if let Some(dialog) = self.dialog.take() {
            if self.run(shown, |panel| dialogs::show(panel, ui.ctx(), dialog, services.testing)) {
                ui.ctx().request_repaint();
            } else {
                self.dialog = Some(dialog);
            }
        }
        (std::mem::take(&mut self.orders), self.request.take())
    }

    /// Shows a panel, and acts on what it asks for.
    fn run<R>(&mut self, battle: &Battle, show: impl FnOnce(&mut FieldPanel) -> R) -> R {
        let mut panel = FieldPanel { scene: &self.scene, battle, intents: Vec::new() };
        let shown = show(&mut panel);
        self.act_on_all(panel.intents, battle);
        shown
    }

    fn show_panel(&mut self, ui: &mut Ui, battle: &Battle, can_undo: bool) {
        self.run(battle, |panel| panel::foot(panel, ui, can_undo));
        if std::mem::take(&mut self.panel_wants_the_keyboard) {
            focus::enter(ui);
        }
        self.run(battle, |panel| panel::body(panel, ui));
    }

    /// A drag may select what it moves, and the field is drawn as the pointer leaves it, so each is acted on at once.
    fn show_map(&mut self, ui: &mut Ui, battle: &Battle) -> Backdrop {
        let art = self.map.art.clone();
        let (canvas, response) = self.map.lay_out(ui, &art);
        let taken = self.map.grab(&canvas, &response, &self.scene, battle);
        self.act_on_all(taken, battle);
        let intents = self.map.point(&canvas, &response, &self.scene, battle);
        self.act_on_all(intents, battle);
        let pointer = self.map.pointer(&canvas, &response).or(self.scene.pointer);
        if std::mem::replace(&mut self.scene.pointer, pointer) != pointer && !self.scene.selection.is_empty() {
            // The panel was drawn before the pointer was read.
            ui.ctx().request_repaint();
        }
        self.map.draw(ui, &canvas, &response, &self.scene, [&self.view, battle]);
        canvas.backdrop()
    }

    fn pass_time(&mut self, ui: &Ui, services: &Services) {
        let (paused, battle, seat) = (self.is_paused(ui), &self.view, self.scene.seat);
        match services.settings.animation_speed.factor() {
            None => self.scene.clips.clear(),
            Some(_) if paused => {}
            Some(speed) => {
                let elapsed = ui.input(|input| input.unstable_dt.min(0.12)) * speed;
                let has_powder = self.scene.theatre.rules.catalogue.has_powder();
                sound::play(ui.ctx(), self.scene.clips.front().into_iter().flat_map(|clip| clip.sounds(has_powder)));
                self.scene.clips.pop_front_if(|clip| clip.advance(elapsed));
            }
        }
        let (is_playing, is_over) = (!self.scene.clips.is_empty(), battle.verdict.is_some());
        if !is_playing && is_over && !std::mem::replace(&mut self.verdict_told, true) {
            self.dialog = Some(FieldDialog::Verdict);
            let has_won = battle.verdict.map(|verdict| seat != Seat::Alone(1 - verdict.victor));
            sound::play(ui.ctx(), has_won.map(Cue::for_a_result));
        } else if !paused
            && seat == Seat::OpenTable
            && self.scene.is_open(battle)
            && self.called.replace(battle.active) != Some(battle.active)
        {
            self.dialog = Some(FieldDialog::ChangeOfPlayer);
        }
        let is_held = self.scene.reel.is_some_and(|reel| !reel.is_playing);
        let awaits_the_computer =
            !is_over && !is_held && !seat.leads(battle.active) && !self.scene.must_hand_over(battle);
        if !paused && (is_playing || awaits_the_computer || self.scene.is_running && !is_over) {
            ui.ctx().request_repaint();
        }
    }
}
