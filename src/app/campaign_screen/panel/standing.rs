//! The standing instructions chosen from a list: formation, interaction, alliance and the superior (B3, B4, Z3, W3).

use egui::{Popup, PopupCloseBehavior, RectAlign, RichText, Ui, vec2};

use super::OrderPanel;
use super::fleet::sea_instructions;
use super::fold::{Fold, fold};
use super::instructions::meanwhile;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::order_book::instructions::{
    foreseen, foreseen_from, is_on_its_way, latest_told, source_and_option, stance_of,
};
use crate::app::order_book::status::OrderStage;
use crate::app::theme::widgets::{self, choice_row};
use crate::app::theme::{self, livery};
use crate::app::{formation_diagram, formation_picker};
use crate::model::{
    Alliance, ChainOfCommand, Choice, CityOrder, Command, CommandKind, Formation, GarrisonOrder, INSTRUCTIONS,
    InstructionRow, OddsStep, Options, Order, Reaction, Recipient, Stance, Subjects, TurnLength,
};

/// Every other is listed under "Other instructions".
fn has_its_own_place(row: &InstructionRow) -> bool {
    let on_meeting_the_enemy = row.is::<Stance>() || row.is::<OddsStep>() || row.is::<Formation>();
    on_meeting_the_enemy || row.is::<CityOrder>() || row.is::<GarrisonOrder>() || row.subjects == Subjects::Ships
}

/// A list of options, each explained on hover and the one in force below it.
/// `usual` holds where nobody has chosen.
pub fn option_row(panel: &mut OrderPanel, ui: &mut Ui, command: &Command, row: &InstructionRow, usual: usize) {
    let (id, label, topic, names) = (command.id(), row.label, Topic::of_instruction(row), (row.titles)());
    let theatre = panel.theatre;
    let to = Recipient { rules: &theatre.rules, kind: command.kind(), morale: panel.view.standing.morale };
    let explain = |option| (row.explain)(option, to);
    let says = |order: &Order| (row.given)(&order.instructions);
    let found = source_and_option(panel.book, id, says, |orders| (row.in_force)(&orders.instructions));
    let current = found.map_or(usual, |(_, option)| option);
    let own = found.is_some_and(|(source, _)| source == id);
    let inherits = command.chain.superior.is_some();
    let list = |ui: &mut Ui| {
        let list = egui::ComboBox::from_id_salt(label).width(ui.available_width()).height(460.0).truncate();
        let opened = list.selected_text(names[current]).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut entry = |option: usize| {
                ui.selectable_label(option == current, names[option]).explain(ui, explain(option), topic).clicked()
            };
            let picked: Vec<usize> = (0..names.len()).filter(|&option| entry(option)).collect();
            let reset =
                own && ui.selectable_label(false, if inherits { "As its headquarters" } else { "The usual" }).clicked();
            picked.first().copied().map(Choice::Own).or(reset.then_some(Choice::Inherit))
        });
        let name = format!("{label}: {}", names[current]);
        opened.response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, &name));
        opened.inner.flatten()
    };
    if let Some(choice) = widgets::row(ui, label, (row.hint, topic), list) {
        panel.instruct(|_, order| (row.give)(&mut order.instructions, Some(choice)));
    }
    let source = found.filter(|_| !own).map(|(source, _)| panel.theatre.command_name(source));
    let source = source.map(|name| format!(" As ordered for {name}."));
    widgets::fine_print(ui, explain(current) + &source.unwrap_or_default());
    let in_force = panel.view.inherited(id, |orders| (row.in_force)(&orders.instructions).own()).unwrap_or(usual);
    if in_force != current && is_on_its_way(panel.book, id, says) {
        meanwhile(ui, names[in_force]);
    }
}

pub fn formation_control(panel: &mut OrderPanel, ui: &mut Ui, first: &Command) {
    let theatre = panel.theatre;
    let (rules, formation, stance) =
        (&theatre.rules, foreseen::<Formation>(panel.book, first.id()), stance_of(panel.book, first));
    let button = widgets::card_button(ui, &format!("Formation: {}", formation.title()), false, |ui| {
        ui.horizontal(|ui| {
            formation_diagram::diagram(ui, formation, vec2(82.0, 44.0), livery(theatre, panel.view.side).colour);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let line = |text: String, colour| {
                    let text = RichText::new(text).size(11.5).color(colour);
                    egui::Label::new(text).truncate().show_tooltip_when_elided(false)
                };
                ui.label(widgets::strong(formation.title()));
                ui.add(line(formation.strength(rules), theme::favourable()));
                ui.add(line(formation.weakness(rules), theme::AMBER));
            });
        });
    });
    let popup = Popup::from_toggle_button_response(&button).align(RectAlign::LEFT).gap(18.0);
    let picker = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let picked = formation_picker::picker(ui, Some(formation), Some(stance), rules);
        picked.inspect(|_| ui.close())
    });
    match picker.map(|shown| shown.inner) {
        Some(Some(picked)) => panel.instruct(|command, order| {
            order.instructions.formation = Some(Choice::Own(picked)).filter(|_| !command.kind().is_naval())
        }),
        Some(None) => {}
        None => _ = button.explain_ui(ui, Topic::Formations, |ui| formation_picker::particulars(ui, formation, rules)),
    }
    let in_force = panel.view.instruction::<Formation>(first.id());
    if in_force != formation && is_on_its_way(panel.book, first.id(), |order| order.instructions.formation) {
        meanwhile(ui, in_force.title());
    }
    if formation.under(stance) != formation {
        widgets::complaint(
            ui,
            &format!("Not allowed on {}, so it will be {}.", stance.name(), Formation::default().title()),
        );
    }
}

/// Z3: as it will be once every order has arrived.
fn usual_reaction(book: &OrderBook, command: &Command) -> Reaction {
    let idle = book.status(command.id()).is_some_and(|status| status.stage == OrderStage::None)
        && command.orders.was_never_sent();
    let follows = idle && book.view.theatre.calendar.turn == TurnLength::Week && !command.kind().is_headquarters();
    if follows && !command.position.in_garrison && command.condition.at_city.is_none() {
        Reaction::FollowEnemy
    } else {
        Reaction::None
    }
}

pub fn other_instructions(panel: &mut OrderPanel, ui: &mut Ui, first: &Command) {
    let (id, theatre, usual) = (first.id(), panel.theatre, usual_reaction(panel.book, first));
    let reaction = foreseen_from::<Reaction>(panel.book, id).map_or(usual, |(_, reaction)| reaction);
    let summary = if reaction == Reaction::None { "" } else { reaction.name() };
    if !fold(panel, ui, Fold::Standing, false, summary) {
        return;
    }
    let at_peace = theatre.side_ids().any(|side| panel.view.knowledge.relations.at_peace(panel.view.side, side));
    for row in INSTRUCTIONS.iter().rev().filter(|row| !has_its_own_place(row) && row.subjects.include(first.kind())) {
        if at_peace || !row.is::<Alliance>() {
            option_row(panel, ui, first, row, if row.is::<Reaction>() { usual as usize } else { (row.usual)() });
        }
    }
    if first.kind() == CommandKind::TaskForce {
        sea_instructions(panel, ui, first);
    }
    if first.kind().is_headquarters() {
        return;
    }
    let superior = latest_told(panel.book, id, |order| order.under).or(first.chain.superior);
    let all = panel.view.commands.iter().filter(|command| command.kind().can_command(first.kind()));
    let choices = || all.map(|command| (command.id(), theatre.command_name(command.id()).to_owned())).collect();
    let shown = superior.map_or("nobody", |id| theatre.command_name(id));
    let hint = "Its headquarters, whose instructions and marches it shares.";
    if let Some(superior) = choice_row(ui, "Answers to", (hint, Topic::Commands), shown, choices) {
        panel.instruct(|command, order| {
            order.under = Some(superior)
                .filter(|_| !command.kind().is_headquarters() && command.chain.superior != Some(superior));
        });
    }
}
