//! The task of the selected divisions, and what their generals expect of it.

use egui::Ui;

use crate::app::battle_screen::intent::{FieldPanel, Intent};
use crate::app::battle_screen::tasking::TaskKind;
use crate::app::manual::{Explain, Topic};
use crate::app::theme::widgets::{self, segment};
use crate::battle::{Action, Battle, FieldTask, HeldUp, Prospect, aides};
use crate::model::{Arm, Measure};

/// With what it does, and how its place is then given.
const KINDS: [(TaskKind, &str, &str, &str); 6] = [
    (TaskKind::Attack, "Attack", "He fights his way to the place, and then holds it.", "Click the place to attack."),
    (
        TaskKind::Hold,
        "Hold",
        "He forms a line on the best ground there.",
        "Click the place, or drag along the line to hold.",
    ),
    (
        TaskKind::Bombard,
        "Bombard",
        "His guns find sites that bear on the place, with the rest behind them.",
        "Click the place.",
    ),
    (
        TaskKind::Reserve,
        "Reserve",
        "He waits there in column, and fights only if attacked.",
        "Click where he is to wait.",
    ),
    (
        TaskKind::FallBack,
        "Fall back",
        "He breaks away to the place, and then holds it.",
        "Click the place to fall back to.",
    ),
    (TaskKind::ByHand, "By hand", "You move each piece yourself, once the aide has reached him.", ""),
];
/// The most generals who are heard at once.
const HEARD: usize = 6;

pub fn task(panel: &mut FieldPanel, ui: &mut Ui) {
    let FieldPanel { scene, battle, .. } = *panel;
    let (divisions, own) = (&scene.selection.divisions, &battle.divisions[battle.active]);
    let heading = if divisions.len() == 1 { "His task" } else { "Their task" };
    widgets::section(ui, heading).explain(ui, "It stands until it is done, or another comes.", Topic::FieldTasks);
    let mut kinds = divisions.iter().map(|&division| TaskKind::of(own[division].last_order()));
    let shared = kinds.next().filter(|&first| kinds.all(|kind| kind == first));
    let has_guns = divisions
        .iter()
        .flat_map(|&nth| battle.division(battle.active, nth).troops_for_a_task())
        .any(|it| it.arm() == Arm::Guns);
    for row in KINDS.chunks(3) {
        let choice = |&(kind, name, hint, _): &(TaskKind, &str, &'static str, _)| {
            segment(kind, name, (hint, Topic::FieldTasks)).only_if(kind != TaskKind::Bombard || has_guns)
        };
        let lit = scene.selection.armed.or(shared);
        panel.intents.extend(widgets::segmented_or_again(ui, lit, row.iter().map(choice)).map(|kind| match kind {
            TaskKind::ByHand => {
                Intent::act(divisions.iter().map(|&division| Action::Task { division, task: FieldTask::ByHand }))
            }
            _ => Intent::Arm(kind),
        }));
    }
    let prompt = KINDS.iter().find(|row| Some(row.0) == scene.selection.armed).map(|row| row.3);
    if scene.is_tasking(battle) {
        ui.label(widgets::muted(prompt.unwrap_or("Right-click a place, or drag the name tag there.")));
    }
    let in_force: Vec<_> = divisions.iter().map(|&division| (division, own[division].last_order())).collect();
    let (proposed, after) = (scene.selection.proposed(), scene.selection.foreseen(battle));
    if !proposed.is_empty() {
        ui.label(widgets::caption("If sent there"));
    }
    for &(division, task) in if proposed.is_empty() { &in_force } else { proposed }.iter().take(HEARD) {
        let name = if divisions.len() == 1 { "He" } else { &own[division].name };
        widgets::card(ui, |ui| ui.label(expectation(after, division, task, name)));
    }
    let escort = |battle: &Battle| battle.generals[aides::commander(battle, battle.active)?].with;
    if let Some(piece) = escort(after).filter(|&piece| Some(piece) != escort(battle)) {
        ui.label(widgets::muted(format!("The commander stays behind, with {}.", battle.piece(piece).name)));
    }
}

fn expectation(battle: &Battle, division: usize, task: FieldTask, he: &str) -> String {
    let aide = battle.divisions[battle.active][division].aides.last();
    let prospect = Prospect::of(battle, division, task, aide.map_or(battle.turn, |aide| aide.arrives));
    let begins = aide.map(|aide| (if aide.is_timed { "His hour is" } else { "The aide arrives at" }, aide.arrives));
    let mut words = Vec::from_iter(begins.map(|(words, turn)| format!("{words} {}.", battle.time_of(turn))));
    let Some(Prospect { arrives, batteries, odds, is_blind, held_up }) = prospect else {
        let doing = if task == FieldTask::ByHand { "leaves each move to you" } else { "holds where he stands" };
        words.push(format!("{he} {doing}."));
        return words.join(" ");
    };
    let assaults_at = battle.divisions[battle.active][division].assaults_at;
    let when = match arrives {
        _ if arrives >= battle.last_turn => "not before night".into(),
        _ if arrives <= battle.turn => "now".into(),
        _ => format!("by about {}", battle.time_of(arrives)),
    };
    let fire = match batteries {
        0 => String::new(),
        1 => ", under the fire of one battery".into(),
        many => format!(", under the fire of {many} batteries"),
    };
    let fire = if battle.has_gunpowder() { fire.as_str() } else { "" };
    words.push(match task {
        FieldTask::Attack(_)
            if aide.is_none()
                && let Some(hour) = assaults_at =>
        {
            match hour > battle.turn {
                true => {
                    format!("{he} is firing at close range, and goes in with the bayonet at {}.", battle.time_of(hour))
                }
                false => format!(
                    "{he} is going in with the bayonet. Troops with no fair chance fire on until they have one."
                ),
            }
        }
        _ if let Some(HeldUp::Behind(other)) = held_up => {
            let other = &battle.divisions[battle.active][other].name;
            let passes =
                if battle.measure == Measure::Ruler { " He can pass a spent line, but not a column." } else { "" };
            format!("{he} attacks, but is held up behind {other}.{passes} Send him round, or draw {other} back.")
        }
        _ if held_up.is_some() => format!("{he} attacks, and is closing the range under fire."),
        FieldTask::Attack(_) if odds.is_some() => format!("{he} attacks, and is at grips {when}{fire}."),
        FieldTask::Attack(_) => format!("{he} attacks, and is there {when}{fire}."),
        FieldTask::Bombard(_) => format!("{he} bombards it, beginning {when}."),
        FieldTask::Reserve(_) => format!("{he} is in reserve there {when}{fire}."),
        FieldTask::FallBack(_) => format!("{he} falls back, and is there {when}."),
        _ => format!("{he} holds the line, and is on it {when}{fire}."),
    });
    if matches!(task, FieldTask::Attack(_)) {
        words.push(
            match odds {
                None => "No enemy is known to be there.",
                Some(150..) => "Against what we can see, he expects to carry it.",
                Some(90..) => "Against what we can see, he thinks it will be close.",
                Some(_) => "Against what we can see, he does not expect to carry it without help.",
            }
            .into(),
        );
        words.extend(is_blind.then(|| "Some of the ground there is out of our sight.".into()));
    }
    words.join(" ")
}
