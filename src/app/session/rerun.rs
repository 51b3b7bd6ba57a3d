//! A finished battle played again from its orders, with nothing hidden.

use egui::Ui;

use crate::app::battle_screen::{BattleScreen, FieldOrder, Reel};
use crate::app::services::{Services, SessionRequest};
use crate::battle::{Action, Battle, Phase};

pub struct Rerun {
    screen: BattleScreen,
    /// The battle after each move and each phase, from the end of deployment.
    moments: Vec<Battle>,
    at: usize,
}

impl Rerun {
    /// None if its orders lead to another end, as they do for a battle that was begun under other rules.
    pub fn of(opening: &Battle, ended: &Battle, screen: &BattleScreen) -> Option<Self> {
        let (mut battle, mut moments) = (opening.clone(), Vec::new());
        for &action in &ended.actions {
            battle.act(action).ok()?;
            if matches!(action, Action::Generals | Action::EndPhase) && battle.phase != Phase::Deploy {
                moments.push(battle.clone());
            }
        }
        let first = moments.first().filter(|_| battle.pieces == ended.pieces)?;
        let screen = screen.for_a_rerun(first.open_view(), Reel { last_turn: ended.turn, is_playing: true });
        Some(Self { screen, moments, at: 0 })
    }

    /// `SessionRequest::MoveOn` asks to stop watching.
    pub fn show(&mut self, ui: &mut Ui, services: &mut Services) -> Option<SessionRequest> {
        let last = self.moments.len() - 1;
        if self.screen.reel().is_some_and(|reel| reel.is_playing) && self.at < last && self.screen.is_waiting(ui) {
            self.screen.play_back(&self.moments[self.at], &self.moments[self.at + 1]);
            self.turn_to(self.at + 1, self.at + 1 < last);
        }
        let (orders, request) = self.screen.show(ui, services, false);
        for order in orders {
            if let FieldOrder::Watch { from, is_playing } = order {
                let opens = |turn| self.moments.iter().position(|moment| moment.turn >= turn).unwrap_or(last);
                self.turn_to(from.map_or(self.at, opens), is_playing);
                self.screen.skip_to_the_end();
                ui.ctx().request_repaint();
            }
        }
        request
    }

    fn turn_to(&mut self, moment: usize, is_playing: bool) {
        self.at = moment;
        let last_turn = self.moments[self.moments.len() - 1].turn;
        self.screen.set_the_reel(Reel { last_turn, is_playing });
        self.screen.look_at(self.moments[moment].open_view());
    }
}
