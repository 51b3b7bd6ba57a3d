use egui::Ui;

use super::character::{ratings, temperament};
use super::orders::{INHERITED, first_order};
use super::place::starting_place;
use super::ships::{aboard_field, ship_fields};
use crate::app::editor::dialogs::kinds::change_kind;
use crate::app::editor::scenario::battle::joins_field;
use crate::app::editor::{EditForm, EditIntent, fields};
use crate::app::theme::widgets;
use crate::model::sheet::Named;
use crate::model::{CommandKind, OddsStep, Options, Quality, Rules, Stance, Temperament, parse_date};
use crate::scenario::events::Subject;
use crate::scenario::format::{Command, Regiment, Side};
use crate::text::thousands;

pub fn or_inherited<'a, T: Copy>(none: &'a str, values: &[T], word: fn(T) -> &'a str) -> Vec<(Option<T>, &'a str)> {
    fields::or_none(none, values.iter().map(|&value| (value, word(value))))
}

pub fn command_fields(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let (towns, theatre) = (form.town_names(), form.work.built.theatre.clone());
    let men = form.built_command(side, index).map_or(0, |command| command.troops.men());
    if form.work.scenario.sides[side].commands[index].is_staff() {
        ui.label(widgets::muted(super::several::totals(form, side, &[index])));
    }
    identity(form, ui, side, index);
    let (command, mut wanted) = (&mut form.work.scenario.sides[side].commands[index], men);
    let hint = "Its regiments are made to add up to this.";
    if command.kind.is_division() && fields::number(ui, "Strength", hint, &mut wanted, 1..=1_000_000).changed() {
        form.intents.extend(command.set_strength(wanted, &theatre.rules).err().map(EditIntent::Complain));
    }
    widgets::section(ui, "Start");
    if !aboard_field(form, ui, side, index) {
        place(form, ui, side, index);
    }
    // What the other kind of scenario uses is shown only while it is there to be taken out.
    let (single, command) = (form.work.scenario.battle.is_some(), &form.work.scenario.sides[side].commands[index]);
    let is_dated = command.arrives.is_some() || !command.orders.is_empty();
    if single && command.kind.is_division() || command.joins.is_some() {
        joins_field(form, ui, side, index);
    }
    if !single || is_dated {
        arrival_and_order(form, ui, side, index);
    }
    let command = &mut form.work.scenario.sides[side].commands[index];
    let hint = "Commands under it follow suit unless they have their own.";
    if !single && !command.kind.is_naval() || command.stance.is_some() {
        fields::one_of(ui, "Stance", hint, &mut command.stance, &or_inherited(INHERITED, Stance::ALL, Stance::name));
    }
    if !single || command.odds.is_some() {
        let hint = "How much the odds must change to shift its stance a level.";
        let steps = or_inherited(INHERITED, OddsStep::ALL, OddsStep::name);
        fields::one_of(ui, "Odds step", hint, &mut command.odds, &steps);
    }
    if !single && command.kind.is_headquarters() || command.centre.is_some() {
        fields::optional(ui, "Centre", "Its centre of communications.", &mut command.centre, "its own town", towns);
    }
    let is_laden = command.supply.is_some() || command.wagons > 0 || command.packs > 0;
    if !single && command.kind.is_division() || is_laden {
        supplies(ui, command, &theatre.rules);
    }
    ship_fields(form, ui, side, index);
    let known_as = |form: &EditForm| form.work.scenario.sides[side].commands[index].leader.name.clone();
    let old = known_as(form);
    leader(ui, &mut form.work.scenario.sides[side], index, single);
    let new = known_as(form);
    if new != old && !new.is_empty() && !old.is_empty() {
        form.work.scenario.follow_in_events(Subject::Character, &old, &new);
    }
    let command = &mut form.work.scenario.sides[side].commands[index];
    if command.kind.is_division() || !command.regiments.is_empty() {
        widgets::section(ui, &format!("Regiments: {} men", thousands(men)));
        regiments(ui, command, &theatre.rules);
    }
}

fn identity(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let (single, own) = (form.work.scenario.battle.is_some(), &mut form.work.scenario.sides[side]);
    let others = own.commands.iter().enumerate().filter(|other| other.0 != index).map(|other| &other.1.name);
    let (old, was) = (&own.commands[index].name, own.commands[index].kind);
    let confuses = |new: &str| own.would_confuse(Named::Command, old, new);
    if let Some(name) = fields::name(ui, "Name", old, others, confuses) {
        let old = old.clone();
        own.rename_command(index, &name);
        form.work.scenario.follow_in_events(Subject::Command, &old, &name);
    }
    let suits = |kind: &CommandKind| !single || *kind <= CommandKind::Headquarters || *kind == was;
    let kinds: Vec<_> = CommandKind::ALL.into_iter().filter(suits).map(|kind| (kind, kind.name())).collect();
    let mut kind = was;
    fields::one_of(ui, "Kind", "You are asked first if it would lose anything.", &mut kind, &kinds);
    if kind != was {
        change_kind(form, side, index, kind);
    }
    let side = &mut form.work.scenario.sides[side];
    let kind = side.commands[index].kind;
    let mut under = side.commands[index].under.clone();
    let superiors = || {
        let branch = side.branch(index);
        let others = side.commands.iter().enumerate().filter(|(other, _)| !branch.contains(other));
        let able = others.filter(|(_, other)| other.kind.can_command(kind));
        able.map(|(_, other)| other.name.clone()).collect()
    };
    fields::optional(ui, "Under", "", &mut under, "nobody", superiors);
    side.commands[index].under = under;
}

fn place(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let (theatre, is_campaign) = (form.work.built.theatre.clone(), form.work.scenario.battle.is_none());
    let here = form.built_command(side, index).map(|command| command.cell()).unwrap_or_default();
    let own = &mut form.work.scenario.sides[side];
    let is_naval = own.commands[index].kind.is_naval();
    let towns = theatre.map.towns().filter(|(_, town)| !is_naval || theatre.map.floats(town.cell));
    let hint = "Or right-click the map. Those under it that stand with it move too, and so do any aboard.";
    let names = || towns.map(|(_, town)| town.name.clone()).collect();
    let place = starting_place(ui, hint, &own.commands[index].at, here, names);
    if place != own.commands[index].at {
        own.post(index, &place);
    }
    let in_a_city = theatre.map.city_at(here).is_some() && is_campaign && !is_naval;
    if in_a_city || own.commands[index].garrison {
        ui.checkbox(&mut own.commands[index].garrison, "In garrison, behind the walls")
            .on_hover_text("It is supplied, and must be stormed or starved out. Otherwise it stands in the field.");
    }
}

fn arrival_and_order(form: &mut EditForm, ui: &mut Ui, side: usize, index: usize) {
    let theatre = form.work.built.theatre.clone();
    let has_days = form.work.scenario.battle.is_none() && parse_date(&form.work.scenario.start).is_ok();
    let own = &mut form.work.scenario.sides[side];
    let (mut arrives, calendar) = (own.commands[index].arrives.clone(), theatre.calendar);
    let days = || if has_days { super::dates(calendar) } else { Vec::new() };
    // Troops aboard come with their ships.
    let ships = own.carrier_of(index).map(|ships| &own.commands[ships]);
    if ships.is_none_or(|ships| ships.arrives != arrives) {
        let hint = "A reinforcement appears after that day's marches.";
        fields::optional(ui, "Arrives", hint, &mut arrives, "at the start", days);
    }
    if arrives != own.commands[index].arrives {
        own.set_arrival(index, arrives);
    }
    first_order(form, ui, side, index);
}

fn leader(ui: &mut Ui, side: &mut Side, index: usize, single: bool) {
    widgets::section(ui, "Leader");
    let old = &side.commands[index].leader.name;
    let judge = |new: &str| match new {
        "" if side.refers_to_character(old) => Err("Other characters refer to him, so he needs a name.".into()),
        "" => Ok(()),
        _ => {
            let others = side.character_names().filter(|other| !std::ptr::eq(*other, old));
            fields::free(new, others, |new| side.would_confuse(Named::Character, old, new))
        }
    };
    let hint = "With a name he is a character, who can take orders and hand over his command.";
    if let Some(typed) = fields::checked(ui, ("His name", hint), old, judge) {
        side.rename_leader(index, &typed.is);
    }
    let entry_leads = side.commands[index].kind.is_headquarters();
    let leader = &mut side.commands[index].leader;
    ratings(ui, [&mut leader.command, &mut leader.siege, &mut leader.scouting], single);
    if !single && (entry_leads || leader.temperament != Temperament::Steady) {
        temperament(ui, &mut leader.temperament);
    }
}

fn supplies(ui: &mut Ui, command: &mut Command, rules: &Rules) {
    widgets::section(ui, "Supplies");
    let (full, hint) = (rules.organic_supply.get(), "The points that it carries, which make up for short forage.");
    fields::number_or_usual(ui, ("Supply", hint), &mut command.supply, full, 0..=full);
    let trains = [
        ("Wagon trains", &mut command.wagons, rules.wagon_allowance),
        ("Pack trains", &mut command.packs, rules.pack_allowance),
    ];
    for (label, number, allowance) in trains {
        let hint = format!("Each refills its supply once, and until then holds its allowance to {allowance}.");
        fields::number(ui, label, &hint, number, 0..=u8::MAX);
    }
}

fn regiments(ui: &mut Ui, command: &mut Command, rules: &Rules) {
    let hint = "Of each regiment that has none of its own.";
    fields::one_of(ui, "Quality", hint, &mut command.quality, &Quality::ALL.map(|quality| (quality, quality.name())));
    let of_kind = |kind| Regiment { kind, ..Regiment::default() };
    if command.regiments.is_empty() {
        let usual = rules.usual_regiments(command.kind);
        ui.label(widgets::muted(format!("The usual: {}.", usual.join(", ").to_lowercase())));
        if ui.button("Change its regiments").clicked() {
            command.regiments = usual.iter().cloned().map(of_kind).collect();
        }
        return;
    }
    let kinds = || rules.regiment_types.iter().map(|kind| kind.name.clone()).collect::<Vec<_>>();
    fields::list(ui, "regiment", &mut command.regiments, |ui, regiment| {
        widgets::card(ui, |ui| {
            fields::pick(ui, "Type", &mut regiment.kind, kinds);
            fields::line(ui, "Regiment's name", &mut regiment.name, "no name");
            ui.horizontal(|ui| {
                let full = rules.regiment_type_named(&regiment.kind).map_or(1, |kind| rules.regiment_type(kind).men);
                let mut men = regiment.men.unwrap_or(full);
                if fields::spinner(ui, "Men", &mut men, 1..=u16::MAX).changed() {
                    regiment.men = Some(men).filter(|&men| men != full);
                }
                ui.label(widgets::muted("men"));
                let qualities = or_inherited("as the division", &Quality::ALL, Quality::name);
                fields::among(ui, "Its quality", &mut regiment.quality, &qualities);
            });
        });
    });
    let added = widgets::choose(ui, "New regiment", "Add a regiment…", || fields::by_name(kinds()));
    command.regiments.extend(added.map(of_kind));
}
