//! A scenario's own kinds of troops.

use egui::Ui;

use crate::app::editor::fields;
use crate::app::theme::widgets;
use crate::model::{Arm, BattleRules, Depth, Gait, RegimentType, Rules, TroopClass};

const ARMS: [(Arm, &str); 3] = [(Arm::Foot, "foot"), (Arm::Horse, "horse"), (Arm::Guns, "guns")];
const GAITS: [(Gait, &str); 3] = [(Gait::Foot, "foot"), (Gait::Horse, "horse"), (Gait::Camel, "camels")];
pub const DEPTHS: [(Depth, &str); 4] = [
    (Depth::Presence, "presence"),
    (Depth::Size, "rough size"),
    (Depth::Composition, "composition"),
    (Depth::Names, "names"),
];

pub fn show(ui: &mut Ui, own: &mut Vec<RegimentType>, stock: &Rules, battle: &BattleRules) {
    widgets::section(ui, "Regiment types");
    ui.label(widgets::muted("A type with a stock type's name replaces it; with another name it is a new one."));
    fields::list(ui, "type", own, |ui, kind| {
        widgets::card(ui, |ui| {
            on_campaign(ui, kind);
            widgets::section(ui, "On the battlefield");
            in_battle(ui, kind, battle);
        });
    });
    let models = || stock.regiment_types.iter().map(|kind| (kind.clone(), kind.name.clone())).collect();
    own.extend(fields::narrow(ui, 240.0, |ui| widgets::choose(ui, "New type", "Add one, starting from…", models)));
}

fn on_campaign(ui: &mut Ui, kind: &mut RegimentType) {
    fields::text(ui, "Type's name", "", &mut kind.name);
    let arm = kind.arm;
    fields::one_of(ui, "Arm", "", &mut kind.arm, &ARMS);
    kind.class.take_if(|_| kind.arm != arm);
    fields::number(ui, "Men", "At full strength.", &mut kind.men, 1..=u16::MAX);
    fields::number(ui, "Power", "A man's worth in battle; line infantry is 100.", &mut kind.power, 1..=1000);
    let hint = "The most that it finds out about an enemy nearby.";
    fields::one_of(ui, "Scouts learn", hint, &mut kind.scouting, &DEPTHS);
    fields::number(ui, "Allowance", "Hexes of clear ground a week, off the roads.", &mut kind.allowance, 1..=255);
    let mut gait = kind.gait();
    let hint = "Whose costs it pays off the roads. Camels cross desert faster than horse.";
    fields::one_of(ui, "Goes as", hint, &mut gait, &GAITS);
    if gait != kind.gait() {
        kind.gait = None;
        kind.gait = Some(gait).filter(|&gait| gait != kind.gait());
    }
    let hint = "Its worth against walls: field guns are 10 and a siege train 30. A siege needs some.";
    fields::number(ui, "Siege", hint, &mut kind.siege, 0..=u8::MAX);
}

fn in_battle(ui: &mut Ui, kind: &mut RegimentType, rules: &BattleRules) {
    let classes: Vec<_> = TroopClass::ALL.into_iter().filter(|class| class.arm() == kind.arm).collect();
    let choices = || classes.iter().map(|&class| (class, class.name().to_owned())).collect();
    let hint = "How it moves, and the formations open to it.";
    if let Some(class) = fields::choose(ui, "Fights as", hint, kind.class().name(), choices) {
        kind.class = Some(class).filter(|&class| class != classes[0]);
    }
    let range = u8::try_from(rules.usual_range(kind.class()) / 10).unwrap_or(u8::MAX);
    let melee = u16::try_from(rules.melee_value[kind.class() as usize]).unwrap_or(u16::MAX);
    let hint = "Of its fire, in centimetres; a hex is 6. With 0 it does not fire.";
    fields::number_or_usual(ui, ("Range", hint), &mut kind.range, range, 0..=u8::MAX);
    let hint = "Its worth hand to hand; line infantry is 100.";
    fields::number_or_usual(ui, ("Melee", hint), &mut kind.melee, melee, 1..=1000);
    let hint = "What a change of formation costs it with the ruler, per cent of a move.";
    let drill = u8::try_from(rules.drill).unwrap_or(100);
    fields::number_or_usual(ui, ("Drill", hint), &mut kind.drill, drill, 0..=100);
    let hint = "Horse will not face elephants, and they trample their friends when they run.";
    ui.checkbox(&mut kind.elephants, "Fights as elephants").on_hover_text(hint);
}
