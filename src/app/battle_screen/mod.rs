//! A battle on screen. Both players see the whole field, so it is given the battle itself and needs no handover.

mod cursor;
mod dialogs;
mod keys;
mod manoeuvre;
mod map;
mod panel;
mod phrases;
mod scene;
mod top_bar;

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{CentralPanel, Panel, Rect, Ui};

use super::map_view::{Atlas, Camera};
use super::services::{Services, SessionRequest};
use super::theme::{self, widgets};
use crate::ai::field as computer;
use crate::battle::geometry::Point;
use crate::battle::{Action, Battle, BattleSetup, Piece, PieceId};
use crate::game::Level;
use crate::model::{Fight, Theatre};
use dialogs::Dialog;
use manoeuvre::{Gesture, Proposal};
pub use map::chart_point;
use scene::{Scene, Trail};

/// What the player asked for in this frame. It is carried out once everything is drawn.
enum Wish {
    /// For the selected pieces.
    Gesture(Gesture),
    Act(Vec<Action>),
    Undo,
    EndPhase,
    StaffOrders,
    StaffFinishes,
}

/// Who leads each army, the attacker first: a computer player, or with none a person.
#[derive(Clone, Copy)]
pub struct Commanders {
    pub levels: [Option<Level>; 2],
    /// What the computer varies its play by.
    pub whim: u64,
}

pub struct BattleScreen {
    theatre: Arc<Theatre>,
    fight: Fight,
    setup: BattleSetup,
    atlas: Arc<Atlas>,
    camera: Camera,
    commanders: Commanders,

    selection: Vec<PieceId>,
    /// The battle before each order given since a die was last rolled.
    earlier: Vec<Battle>,
    /// What would come of the gesture that the pointer is making.
    preview: Option<(Gesture, Proposal)>,
    /// Where the pointer last gave an order. Nothing more is previewed until it leaves.
    ordered_at: Option<egui::Pos2>,
    /// The piece under the pointer.
    pointed_at: Option<PieceId>,
    sight: Option<map::Sight>,
    grip: Option<map::Grip>,
    /// Where the keys point, while they are in use.
    cursor: Option<Point>,
    /// Its first control is to be ringed.
    panel_wants_the_keyboard: bool,
    /// Why the last thing the player tried was not done, or was done only in part.
    refusal: Option<String>,

    scenes: VecDeque<Scene>,
    /// The retreats and routs since a person last ended a phase.
    trails: Vec<Trail>,
    dialog: Option<Dialog>,
    verdict_told: bool,
    wishes: Vec<Wish>,
    intent: Option<SessionRequest>,
    changed: bool,
}

impl BattleScreen {
    pub fn new(theatre: Arc<Theatre>, fight: Fight, battle: &Battle, commanders: Commanders) -> Self {
        let setup = BattleSetup::of(&theatre, &fight);
        let atlas = Arc::new(Atlas::new(Arc::new(theatre.on_other_ground(setup.field.clone()))));
        let troops: Vec<_> = battle.on_the_field().map(Piece::at).map(chart_point).collect();
        let objective = Rect::from_center_size(chart_point(battle.objective), egui::Vec2::splat(8.0));
        Self {
            camera: Camera::framing(
                Rect::from_points(&troops)
                    .union(objective)
                    .expand(2.0)
                    .scale_from_center(1.15)
                    .intersect(atlas.bounds.expand(1.0)),
            ),
            theatre,
            fight,
            setup,
            atlas,
            commanders,
            selection: Vec::new(),
            earlier: Vec::new(),
            preview: None,
            ordered_at: None,
            pointed_at: None,
            sight: None,
            grip: None,
            cursor: None,
            panel_wants_the_keyboard: false,
            refusal: None,
            scenes: VecDeque::new(),
            trails: Vec::new(),
            dialog: None,
            verdict_told: false,
            wishes: Vec::new(),
            intent: None,
            changed: false,
        }
    }

    pub fn title(&self) -> &str {
        &self.setup.title
    }

    /// Whether the battle has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// `SessionRequest::MoveOn` asks to leave a battle that is over.
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services, battle: &mut Battle) -> Option<SessionRequest> {
        self.pass_time(ui, services, battle);
        let frame = self.scenes.front().map(Scene::frame);
        let shown = frame.as_ref().unwrap_or(battle);
        self.read_keys(ui, shown);

        let bar = Panel::top("field bar").exact_size(50.0).frame(widgets::panel(theme::PANEL, 14, 8));
        bar.show_separator_line(false).show(ui, |ui| self.top_bar(ui, shown));
        let side = Panel::right("field panel").exact_size(316.0).frame(widgets::panel(theme::PANEL, 14, 8));
        side.resizable(false).show_separator_line(false).show(ui, |ui| self.panel(ui, shown));
        CentralPanel::no_frame().show(ui, |ui| *services.backdrop = Some(self.map(ui, shown)));
        self.dialogs(ui.ctx(), shown, services.testing);

        for wish in std::mem::take(&mut self.wishes) {
            self.grant(wish, battle);
            ui.ctx().request_repaint();
        }
        self.intent.take()
    }

    fn pass_time(&mut self, ui: &Ui, services: &Services, battle: &mut Battle) {
        let paused = self.dialog.is_some() || super::keys::are_taken(ui.ctx());
        if self.scenes.is_empty()
            && battle.verdict.is_none()
            && !paused
            && let Some(level) = self.commanders.levels[battle.active]
        {
            let whim = self.commanders.whim;
            self.play(battle, |battle| computer::give_orders(battle, level, whim));
            self.end_phase(battle);
        }
        match services.settings.animation_speed.factor() {
            None => self.scenes.clear(),
            Some(_) if paused => {}
            Some(speed) => {
                let elapsed = ui.input(|input| input.unstable_dt.min(0.12)) * speed;
                self.scenes.pop_front_if(|scene| scene.advance(elapsed));
            }
        }
        if self.scenes.is_empty() && battle.verdict.is_some() && !std::mem::replace(&mut self.verdict_told, true) {
            self.dialog = Some(Dialog::Verdict);
        }
        if !paused && (!self.scenes.is_empty() || battle.verdict.is_none() && !self.is_open(battle)) {
            ui.ctx().request_repaint();
        }
    }

    /// Whether a person can give orders just now.
    fn is_open(&self, battle: &Battle) -> bool {
        self.scenes.is_empty() && battle.verdict.is_none() && self.commanders.levels[battle.active].is_none()
    }

    /// The selected pieces that will take an order.
    fn obeying<'a>(&'a self, battle: &'a Battle) -> impl Iterator<Item = &'a Piece> + Clone {
        let open = self.is_open(battle);
        let pieces = self.selection.iter().map(|&id| battle.piece(id));
        pieces.filter(move |piece| open && piece.army == battle.active && piece.takes_orders())
    }

    fn propose(&self, battle: &Battle, gesture: Gesture) -> Proposal {
        manoeuvre::propose(battle, &self.obeying(battle).collect::<Vec<_>>(), gesture)
    }

    fn select(&mut self, pieces: Vec<PieceId>) {
        self.selection = pieces;
        self.refusal = None;
        self.look_again();
    }

    fn select_where(&mut self, battle: &Battle, wanted: impl Fn(&Piece) -> bool) {
        let pieces = battle.army(battle.active).filter(|piece| piece.takes_orders() && wanted(piece));
        self.select(pieces.map(|piece| piece.id).collect());
    }

    fn select_brigades(&mut self, battle: &Battle) {
        let divisions: Vec<usize> = self.obeying(battle).map(|piece| piece.division).collect();
        self.select_where(battle, |piece| divisions.contains(&piece.division));
    }

    fn look_again(&mut self) {
        self.preview = None;
        self.sight = None;
    }

    fn grant(&mut self, wish: Wish, battle: &mut Battle) {
        if !self.is_open(battle) && !matches!(wish, Wish::StaffFinishes) {
            return;
        }
        let (before, whim) = (battle.clone(), self.commanders.whim);
        self.refusal = None;
        match wish {
            Wish::Gesture(gesture) => {
                let proposal = self.propose(battle, gesture);
                self.refusal = proposal.complaint();
                *battle = proposal.after;
            }
            Wish::Act(actions) => {
                let refusals: Vec<_> = actions.into_iter().filter_map(|action| battle.act(action).err()).collect();
                self.refusal = refusals.first().map(ToString::to_string);
            }
            Wish::Undo => {
                *battle = self.earlier.pop().unwrap_or(before);
                self.changed = true;
                return self.look_again();
            }
            Wish::StaffOrders => self.play(battle, |battle| computer::give_orders(battle, Level::Cadet, whim)),
            Wish::EndPhase => {
                self.trails.clear();
                self.end_phase(battle);
            }
            Wish::StaffFinishes => {
                computer::fight_out(battle, self.commanders.levels.map(|level| level.unwrap_or(Level::Cadet)), whim);
                self.scenes.clear();
                self.trails.clear();
                self.selection.clear();
            }
        }
        let chance = |battle: &Battle| (battle.turn, battle.active, battle.story.len(), battle.verdict);
        if chance(&before) != chance(battle) {
            self.earlier.clear();
        } else if before != *battle {
            self.earlier.push(before);
        }
        self.changed = true;
        self.look_again();
    }

    fn end_phase(&mut self, battle: &mut Battle) {
        let army = battle.active;
        // It is refused only once the battle is over.
        self.play(battle, |battle| _ = battle.act(Action::EndPhase));
        self.selection.retain(|&id| battle.active == army && battle.piece(id).is_on_the_field());
    }

    /// Makes a change that is then shown happening.
    fn play(&mut self, battle: &mut Battle, change: impl FnOnce(&mut Battle)) {
        let before = battle.clone();
        change(battle);
        if let Some(scene) = Scene::between(before, battle) {
            self.trails.extend(scene.trails());
            self.scenes.push_back(scene);
        }
        self.changed = true;
        self.look_again();
    }

    fn side_name(&self, army: usize) -> &str {
        self.theatre.side_name(self.fight.armies[army].side)
    }

    fn brigade_name(&self, army: usize, division: usize) -> &str {
        self.theatre.command_name(self.fight.armies[army].divisions[division].id())
    }
}
