//! Stands between a battle and its screens. It alone touches the battle: it makes the changes that a screen asks for,
//! lets the computer play, and gives each screen its army's view of what came of it.

use std::sync::Arc;

use egui::Ui;

use super::rerun::Rerun;
use crate::ai::field as computer;
use crate::app::battle_screen::{BattleScreen, FieldOrder, Seat};
use crate::app::services::{Services, SessionRequest};
use crate::battle::alarms::Lookout;
use crate::battle::{Action, Battle, BattleView, Phase, task};
use crate::game::Level;
use crate::model::{Fight, Theatre};

pub struct Umpire {
    /// One for each army where two people take turns to look, and otherwise one for all.
    screens: Vec<BattleScreen>,
    shown: usize,
    /// Who leads each army: a computer player, or with none a person.
    levels: [Option<Level>; 2],
    /// What the computer varies its play by.
    whim: u64,
    /// The battle before each order given since a die was rolled or an enemy was found.
    earlier: Vec<Battle>,
    lookouts: [Lookout; 2],
    /// The staff has yet to give this army's opening tasks.
    is_unplanned: [bool; 2],
    changed: bool,
    /// As it was set out, to be watched again from there.
    opening: Battle,
    rerun: Option<Rerun>,
}

fn view_from(seat: Seat, battle: &Battle) -> BattleView {
    seat.army().map_or_else(|| battle.open_view(), |army| battle.view(army))
}

impl Umpire {
    pub fn new(
        theatre: &Arc<Theatre>,
        (fight, opening): (&Fight, Battle),
        battle: &Battle,
        levels: [Option<Level>; 2],
        whim: u64,
        way_out: &'static str,
    ) -> Self {
        let seats = match levels {
            [None, None] if battle.open_table => vec![Seat::OpenTable],
            [None, None] => vec![Seat::InTurn(0), Seat::InTurn(1)],
            [None, _] => vec![Seat::Alone(0)],
            [_, None] => vec![Seat::Alone(1)],
            _ => vec![Seat::Onlooker],
        };
        let screen = |seat| BattleScreen::new(theatre.clone(), fight.clone(), seat, view_from(seat, battle), way_out);
        let (shown, screens) = (battle.active.min(seats.len() - 1), seats.into_iter().map(screen).collect());
        let is_unplanned =
            [0, 1].map(|army| task::has_no_tasks(battle, army) && battle.turn == 0 && !battle.instant_orders);
        Self {
            screens,
            shown,
            levels,
            whim,
            earlier: Vec::new(),
            lookouts: Default::default(),
            is_unplanned,
            changed: false,
            opening,
            rerun: None,
        }
    }

    pub fn screen(&self) -> &BattleScreen {
        &self.screens[self.shown]
    }

    /// Whether the battle has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// `SessionRequest::MoveOn` asks to leave a battle that is over.
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services, battle: &mut Battle) -> Option<SessionRequest> {
        if let Some(rerun) = &mut self.rerun {
            let mut request = rerun.show(ui, services);
            if request.take_if(|request| matches!(request, SessionRequest::MoveOn)).is_some() {
                self.rerun = None;
                ui.ctx().request_repaint();
            }
            return request;
        } else if battle.verdict.is_none() && self.screen().is_waiting(ui) {
            if let Some(level) = self.levels[battle.active] {
                self.play(battle, |battle, whim| computer::give_orders(battle, level, whim));
                self.end_phase(battle);
            } else if !self.needs_the_player(battle) {
                self.end_phase(battle);
                ui.ctx().request_repaint();
            }
        }
        let (orders, request) = self.screens[self.shown].show(ui, services, !self.earlier.is_empty());
        for order in orders {
            self.carry_out(order, battle, services);
            ui.ctx().request_repaint();
        }
        request
    }

    /// It first makes the phase ready for him.
    fn needs_the_player(&mut self, battle: &mut Battle) -> bool {
        let (army, screen) = (battle.active, battle.active.min(self.screens.len() - 1));
        if battle.phase != Phase::Fire && std::mem::take(&mut self.is_unplanned[army]) {
            self.play(battle, |battle, _| computer::give_tasks(battle));
        }
        if battle.phase == Phase::Move
            && let Some(alarms) = self.lookouts[army].look(battle)
        {
            self.screens[screen].raise(alarms);
        }
        let generals_decide = battle.phase == Phase::Fire && !task::has_troops_by_hand(battle, army);
        !generals_decide && !self.screens[screen].is_running()
    }

    fn carry_out(&mut self, order: FieldOrder, battle: &mut Battle, services: &mut Services) {
        let before = battle.clone();
        match order {
            FieldOrder::HandOver => return self.shown = battle.active.min(self.screens.len() - 1),
            FieldOrder::Watch { .. } => {
                self.rerun = Rerun::of(&self.opening, battle, self.screen());
                let refusal = "This battle was begun under earlier rules, and cannot be played again.";
                return *services.trouble = self.rerun.is_none().then(|| refusal.into());
            }
            FieldOrder::StaffFinishes => {
                computer::fight_out(battle, self.levels.map(|level| level.unwrap_or(computer::STAFF)), self.whim);
                self.screens.iter_mut().for_each(BattleScreen::skip_to_the_end);
            }
            // Two orders in one frame may be one too many.
            _ if !self.screen().seat().leads(battle.active) => return,
            FieldOrder::Undo => {
                *battle = self.earlier.pop().unwrap_or(before);
                return self.tell_the_screens(battle);
            }
            FieldOrder::Act(actions) => {
                let refusals: Vec<_> = actions.into_iter().filter_map(|action| battle.act(action).err()).collect();
                self.screens[self.shown].report(&refusals, &battle.view(battle.active));
            }
            FieldOrder::StaffOrders => self.play(battle, |battle, _| computer::give_tasks(battle)),
            FieldOrder::Adopt(plan) => {
                self.play(battle, |battle, _| computer::adopt(battle, plan));
                if plan.draws_up_afresh() {
                    self.screens[self.shown].frame_the_armies(&battle.view(battle.active));
                }
            }
            FieldOrder::EndPhase => self.end_phase(battle),
        }
        let knowledge = |battle: &Battle| {
            (
                battle.turn,
                battle.active,
                battle.story.len(),
                battle.verdict,
                battle.outlooks[battle.active].number_in_sight(),
            )
        };
        if knowledge(&before) != knowledge(battle) {
            self.earlier.clear();
        } else if before != *battle {
            self.earlier.push(before);
        }
        self.tell_the_screens(battle);
    }

    fn end_phase(&mut self, battle: &mut Battle) {
        // The moves are shown before what comes of them.
        if battle.phase == Phase::Move && battle.actions.last() != Some(&Action::Generals) {
            self.play(battle, |battle, _| _ = battle.act(Action::Generals));
        }
        self.earlier.clear();
        // It is refused only once the battle is over.
        self.play(battle, |battle, _| _ = battle.act(Action::EndPhase));
    }

    /// Makes a change that each screen then shows happening.
    fn play(&mut self, battle: &mut Battle, change: impl FnOnce(&mut Battle, u64)) {
        let before = battle.clone();
        change(battle, self.whim);
        for screen in &mut self.screens {
            let seat = if battle.verdict.is_some() { Seat::Onlooker } else { screen.seat() };
            screen.play_back(&view_from(seat, &before), &view_from(seat, battle));
        }
        self.tell_the_screens(battle);
    }

    fn tell_the_screens(&mut self, battle: &Battle) {
        self.changed = true;
        self.screens.iter_mut().for_each(|screen| screen.look_at(view_from(screen.seat(), battle)));
    }
}
