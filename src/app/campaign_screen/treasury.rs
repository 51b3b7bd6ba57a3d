//! The dialog of the side's money, cities, fleets and treaties.

use egui::{Button, Color32, Grid, RichText, Ui, WidgetInfo, WidgetType};

use super::intent::{Intent, PanelContext};
use crate::app::manual::{self, Explain, Topic};
use crate::app::map_scene::control::garrison_of;
use crate::app::map_scene::{is_plundered, straits};
use crate::app::order_book::OrderBook;
use crate::app::order_book::writing::take_back;
use crate::app::theme::{self, livery, widgets};
use crate::map::{City, TownId};
use crate::model::{
    CityState, CommandKind, Day, Errand, Event, Happening, News, Quarter, Relation, SeaNews, SideId, wording,
};
use crate::text::{count, thousands};

/// What the dialog recalls of earlier turns.
pub struct Records {
    quarters: Vec<(Day, Quarter)>,
    /// Who declared on whom.
    wars: Vec<(Day, SideId, SideId)>,
    /// Talents paid for fleets out of port, and had for prizes and captured flags.
    upkeep: u64,
    prize_money: u64,
}

impl Records {
    pub fn new(side: SideId, told: &[Vec<Event>]) -> Self {
        let mut records = Self { quarters: Vec::new(), wars: Vec::new(), upkeep: 0, prize_money: 0 };
        for event in told.iter().flatten() {
            match event.what {
                Happening::Quarter { accounts, .. } => records.quarters.push((event.day, accounts)),
                Happening::WarDeclared { by, on } => records.wars.push((event.day, by, on)),
                Happening::Command { news: News::Sea(ref news), .. } => match *news {
                    SeaNews::Upkeep { talents, paid: true, .. } => records.upkeep += u64::from(talents),
                    SeaNews::PrizesSold { talents, to, .. } | SeaNews::Captured { talents, by: to } if to == side => {
                        records.prize_money += u64::from(talents);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        records
    }
}

/// Its name, its colour and what it means.
fn described(relation: Relation) -> (&'static str, Color32, &'static str) {
    match relation {
        Relation::Allied => ("Allied", theme::GREEN, "They fight together and share bases. An alliance never ends."),
        Relation::Treaty => ("Treaty", theme::GOLD, "At peace. The alliance order Everyone attacks them."),
        Relation::Neutral => ("Neutral", theme::MUTED, "At peace. Everyone and All but partners attack them."),
        Relation::War => ("At war", theme::AMBER, "They fight where they meet, and take each other's towns."),
    }
}

/// A heading, with its rule at the right.
fn section(ui: &mut Ui, heading: &str, topic: Topic) {
    ui.add_space(6.0);
    egui::Sides::new().height(16.0).show(ui, |ui| ui.label(widgets::caption(heading)), |ui| manual::link(ui, topic));
}

fn column_headings<const N: usize>(ui: &mut Ui, names: [&str; N]) {
    names.into_iter().for_each(|name| _ = ui.label(widgets::muted(name)));
    ui.end_row();
}

/// Returns whether the player has turned to a city on the map.
pub fn treasury(panel: &mut PanelContext<Records>, ui: &mut Ui) -> bool {
    figures(panel.book, ui);
    if panel.book.outlay.left().is_some() {
        ui.label(panel.book.outlay.in_words());
    }
    if panel.view.commands.iter().any(|command| command.kind() == CommandKind::Fleet) {
        section(ui, "Your fleets", Topic::Upkeep);
        widgets::card(ui, |ui| fleet_table(panel, ui));
    }
    section(ui, "Treaties", Topic::Alliances);
    widgets::card(ui, |ui| treaties(panel, ui));
    section(ui, "Your cities", Topic::Stores);
    let chosen = widgets::card(ui, |ui| city_table(panel, ui));
    if !panel.state.quarters.is_empty() {
        widgets::section(ui, "Past quarters");
        widgets::card(ui, |ui| past_quarters(panel, ui));
    }
    chosen.inspect(|&town| panel.ask(Intent::PointAt(panel.theatre.map[town].cell))).is_some()
}

fn own_cities(book: &OrderBook) -> impl Iterator<Item = (TownId, City, CityState)> {
    let ours = book.view.theatre.map.cities().filter(|&(town, _)| book.view.owner(town) == Some(book.view.side));
    ours.filter_map(|(town, city)| Some((town, city, *book.view.city(town)?)))
}

fn placements(book: &OrderBook) -> impl Iterator<Item = TownId> {
    let errands = book.draft.orders().iter().flat_map(|order| &order.errands);
    errands.filter_map(|errand| if let Errand::Place(town) = errand { Some(*town) } else { None })
}

/// Those that tonight's orders do not place.
pub fn spare_stores_left(book: &OrderBook) -> usize {
    usize::from(book.view.standing.spare_stores).saturating_sub(placements(book).count())
}

fn figures(book: &OrderBook, ui: &mut Ui) {
    let (calendar, ends) = (book.view.theatre.calendar, book.view.today.next().end_of_quarter());
    let income: u32 = own_cities(book).map(|city| city.2.tax_due(&book.view.theatre.rules)).sum();
    let when = if ends > calendar.last_day() { "after the campaign" } else { "when unused stores lapse" };
    let afloat = book.view.theatre.army_list.has_fleets();
    let uses = if afloat { "talents, for trains and fleets" } else { "talents, which buy trains" };
    let figures = [
        ("Treasury", thousands(book.view.standing.treasury), uses),
        ("Quarter ends", calendar.short(ends), when),
        ("Tax due then", thousands(income), "from the cities you own now"),
        ("Spare stores", spare_stores_left(book).to_string(), "to place in your cities"),
    ];
    let hints = [
        ("Taxes, plunder and prizes fill it.", Topic::Treasury),
        ("Taxes and new stores come in every thirteenth week.", Topic::Treasury),
        ("What your cities owe for this quarter.", Topic::Treasury),
        ("Those that are not placed by the quarter's end lapse.", Topic::Stores),
    ];
    ui.columns(figures.len(), |columns| {
        for ((ui, (name, figure, note)), (hint, topic)) in columns.iter_mut().zip(figures).zip(hints) {
            let card = widgets::card(ui, |ui| {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    ui.label(widgets::caption(name));
                    widgets::bold_note(ui, figure, 20.0, theme::GOLD);
                    ui.label(widgets::muted(note).size(11.5));
                })
            });
            card.response.explain(ui, hint, topic);
        }
    });
}

fn fleet_table(panel: &PanelContext<Records>, ui: &mut Ui) {
    let (theatre, rules, mut bill) = (panel.theatre, &panel.theatre.rules, 0);
    Grid::new("fleets").min_col_width(64.0).min_row_height(19.0).spacing([14.0, 1.0]).show(ui, |ui| {
        column_headings(ui, ["Fleet", "Squadrons", "Lies", "A week out of port", "Prizes"]);
        for fleet in panel.view.commands.iter().filter(|command| command.kind() == CommandKind::Fleet) {
            let (ships, in_port) = (&fleet.ships, fleet.position.in_garrison);
            bill += if in_port { 0 } else { ships.upkeep(rules) };
            ui.label(widgets::strong(theatre.command_name(fleet.id())));
            ui.label(ships.squadrons.len().to_string());
            ui.label(format!("{} {:#}", if in_port { "in port" } else { "out," }, theatre.place(fleet.cell())));
            let colour = if in_port { theme::MUTED } else { theme::TEXT };
            ui.label(RichText::new(count(ships.upkeep(rules) as usize, "talent")).color(colour));
            let worth = thousands(ships.prize_money(rules));
            ui.label(match ships.prizes.len() {
                0 => widgets::muted("none"),
                prizes => RichText::new(format!("{prizes}, worth {worth}")).color(theme::GOLD),
            });
            ui.end_row();
        }
    });
    ui.label(widgets::muted(format!(
        "As they lie, a fine week costs {}. So far upkeep has cost {}, and prizes have brought in {}.",
        count(bill as usize, "talent"),
        thousands(panel.state.upkeep),
        thousands(panel.state.prize_money),
    )));
    if bill > panel.view.standing.treasury {
        widgets::complaint(ui, "The treasury cannot find that. An unpaid fleet may lose squadrons.");
    }
}

fn treaties(panel: &PanelContext<Records>, ui: &mut Ui) {
    let (theatre, relations) = (panel.theatre, &panel.view.knowledge.relations);
    let name = |side| widgets::strong(theatre.side_name(side)).color(livery(theatre, side).light);
    let pairs = || theatre.side_ids().flat_map(|one| theatre.side_ids().map(move |other| (one, other)));
    let occurs =
        |relation: &Relation| pairs().any(|(one, other)| one != other && relations.between(one, other) == *relation);
    Grid::new("treaties").min_col_width(76.0).min_row_height(19.0).spacing([8.0, 1.0]).show(ui, |ui| {
        ui.label("");
        theatre.side_ids().for_each(|side| _ = ui.label(name(side)));
        ui.end_row();
        for one in theatre.side_ids() {
            ui.label(name(one));
            for other in theatre.side_ids() {
                let (text, colour, _) = described(relations.between(one, other));
                ui.label(if one == other { widgets::muted("·") } else { RichText::new(text).color(colour) });
            }
            ui.end_row();
        }
    });
    ui.add_space(4.0);
    Grid::new("meanings").min_col_width(76.0).min_row_height(16.0).spacing([8.0, 1.0]).show(ui, |ui| {
        let listed = [Relation::War, Relation::Allied, Relation::Treaty, Relation::Neutral];
        for relation in listed.into_iter().filter(occurs) {
            let (text, colour, meaning) = described(relation);
            widgets::note(ui, text, 12.5, colour);
            ui.label(widgets::muted(meaning));
            ui.end_row();
        }
    });
    if [Relation::Treaty, Relation::Neutral].iter().any(occurs) {
        ui.label(widgets::muted(
            "Attacking troops or a city at peace declares war for good. So does attacking an enemy who stands with them, \
             unless the alliance order is Only enemy.",
        ));
    }
    for &(day, by, on) in &panel.state.wars {
        let declared = wording::event(theatre, &Happening::WarDeclared { by, on });
        widgets::complaint(ui, &format!("{}: {declared}", theatre.calendar.short(day)));
    }
}

fn city_table(panel: &mut PanelContext<Records>, ui: &mut Ui) -> Option<TownId> {
    let (cities, theatre, mut chosen) = (own_cities(panel.book).collect::<Vec<_>>(), panel.theatre, None);
    if cities.is_empty() {
        ui.label(widgets::muted("You own no city, so you have no tax and no stores."));
        return None;
    }
    ui.spacing_mut().interact_size.y = 22.0;
    ui.spacing_mut().button_padding.y = 2.0;
    Grid::new("cities").min_col_width(64.0).min_row_height(22.0).spacing([14.0, 2.0]).show(ui, |ui| {
        column_headings(ui, ["City", "Walls", "Stores", "Tax due", "Regiments", "State"]);
        for (town, city, state) in cities {
            let place = &theatre.map[town];
            if ui.link(widgets::strong(&place.name).color(theme::GOLD)).on_hover_text("Show it on the map").clicked() {
                chosen = Some(town);
            }
            ui.label(match CityState::full_walls(city) {
                0 => "none".into(),
                full if full == state.walls => city.walls.to_string(),
                _ => format!("{} of {}", wording::walls(state.walls), city.walls),
            });
            let placed = placements(panel.book).filter(|&at| at == town).count();
            ui.label(if placed > 0 { format!("{} + {placed}", state.stores) } else { state.stores.to_string() });
            ui.label(thousands(state.tax_due(&panel.theatre.rules)));
            let regiments: usize =
                garrison_of(panel.book, place.cell).map(|command| command.troops.regiments.len()).sum();
            ui.label(format!("{regiments} of {}", city.garrison));
            ui.label(match straits(&state) {
                Some(text) => RichText::new(text).color(theme::AMBER),
                None if is_plundered(city, &state) => RichText::new("plundered").color(theme::AMBER),
                None if panel.view.enemy_in(town) => RichText::new("enemy outside").color(theme::AMBER),
                None => RichText::new("quiet").color(theme::MUTED),
            });
            if panel.view.standing.spare_stores > 0 && panel.scene.is_open() {
                ui.horizontal(|ui| store_buttons(panel, ui, town, placed > 0, state.investment.is_none()));
            }
            ui.end_row();
        }
    });
    if let Some(refusal) = panel.book.refusal.as_ref().filter(|_| panel.view.standing.spare_stores > 0) {
        widgets::complaint(ui, refusal);
    }
    chosen
}

fn store_buttons(panel: &mut PanelContext<Records>, ui: &mut Ui, town: TownId, placed: bool, open: bool) {
    let Some(commander) = panel.view.standing.commander else { return };
    let (errand, name) = (Errand::Place(town), panel.theatre.town_name(town));
    let mut button = |text: &str, label: String, enabled: bool| {
        let response = ui.add_enabled(enabled, Button::new(RichText::new(text).size(12.5)));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, &label));
        response.clicked()
    };
    if button("Place a store", format!("Place a store in {name}"), open && spare_stores_left(panel.book) > 0) {
        let mut order = panel.book.draft.order_or_blank(commander);
        order.errands.push(errand);
        panel.ask(Intent::Write(vec![order]));
    } else if placed
        && button("Take back", format!("Take a store back from {name}"), true)
        && let Some(mut order) = panel.book.draft.orders().iter().find(|order| order.errands.contains(&errand)).cloned()
    {
        take_back(&mut order, errand);
        panel.ask(Intent::Write(vec![order]));
    }
}

fn past_quarters(panel: &PanelContext<Records>, ui: &mut Ui) {
    for (day, Quarter { talents, stores, spare, lapsed, .. }) in panel.state.quarters.iter().rev() {
        let (date, made) = (panel.theatre.calendar.long(*day), count(*stores as usize, "store"));
        ui.label(format!("{date}: {} talents, {made} made, {spare} to place, {lapsed} lapsed.", thousands(*talents)));
    }
}
