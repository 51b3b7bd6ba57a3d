//! The likely result of a command's next fight, term by term (B5).

use egui::{Grid, RichText, Ui};

use super::OrderPanel;
use super::fold::{Fold, fold};
use crate::app::formation_picker;
use crate::app::manual::{Explain, Topic};
use crate::app::order_book::OrderBook;
use crate::app::theme::{self, livery, widgets};
use crate::game::Stake;
use crate::map::Cell;
use crate::model::{
    ChainOfCommand, Choice, Combatant, Command, Day, Factor, ForceReport, Formation, Options, Outlook, OutlookKind,
    Shipping, Situation, Stance, Theatre, wording,
};
use crate::text::thousands;

pub fn likely_result(panel: &mut OrderPanel, ui: &mut Ui, command: &Command) {
    let troops = [vec![command.id()], panel.view.field_force_under(command.id())].concat();
    let first = troops.iter().filter_map(|&id| panel.book.forecast.outlook(id)).min_by_key(|found| found.0);
    let Some((day, outlook)) = first else { return };
    let theatre = panel.theatre;
    let what = if outlook.kind == OutlookKind::Field { "A battle" } else { "An assault" };
    widgets::section(ui, "The likely result");
    widgets::card(ui, |ui| {
        headline(ui, theatre, what, (day, outlook.cell), outlook.chance).explain(ui, "Supposing that the enemy is as reported and stands his ground, with the troops and the general that your last close look found. Without one, the staff goes by his repute. He may be reinforced, and will pick a formation of his own.", Topic::QuickBattle);
        if let Some(note) = reservation(outlook) {
            widgets::complaint(ui, &note);
        }
        stakes(ui, panel.view.stakes_of_a_fight(day, outlook), Topic::Will);
        if fold(panel, ui, Fold::Terms, false, "") {
            terms(panel.book, ui, outlook);
        }
        suggest_formation(panel, ui, outlook);
    });
}

/// What it means for the conditions of victory, if the command's march ends in a town that one of them names.
pub fn aims_of_the_march(book: &OrderBook, ui: &mut Ui, command: &Command) {
    if let Some((town, arrival)) = book.forecast.first_arrival(&book.view, command.id()) {
        stakes(ui, book.view.stakes_of_a_march(town, arrival), Topic::Conditions);
    }
}

fn stakes(ui: &mut Ui, stakes: Vec<Stake>, topic: Topic) {
    for Stake { text, is_grave } in stakes {
        let colour = if is_grave { theme::AMBER } else { theme::MUTED };
        widgets::note(ui, text, 12.0, colour).explain(ui, "As far as the staff can tell tonight.", topic);
    }
}

pub fn likely_result_at_sea(book: &OrderBook, ui: &mut Ui, ships: &Command) {
    let fleets = book.view.fleets_of(ships.id());
    let Some((day, outlook)) = fleets.iter().find_map(|&fleet| book.forecast.sea_outlook(fleet)) else { return };
    let theatre = &book.view.theatre;
    widgets::section(ui, "The likely result");
    widgets::card(ui, |ui| {
        let chance = headline(ui, theatre, "A sea fight", (day, outlook.cell), outlook.chance);
        chance.explain(ui, "Supposing that his ships are as reported.", Topic::SeaFights);
        ui.label(RichText::new(wording::sea_outlook(outlook)).size(12.0));
        let terms = outlook.forces[0].terms.iter().filter(|term| term.percent != 100);
        let terms: Vec<String> =
            terms.map(|term| format!("{} × {}%", wording::factor(term.factor).0, term.percent)).collect();
        widgets::fine_print(ui, terms.join(" · "));
    });
}

fn terms(book: &OrderBook, ui: &mut Ui, outlook: &Outlook) {
    let [ours, theirs] = &outlook.forces;
    let topic = if outlook.kind == OutlookKind::Field { Topic::QuickBattle } else { Topic::Assaults };
    Grid::new("outlook").min_col_width(62.0).min_row_height(16.0).spacing([10.0, 0.0]).show(ui, |ui| {
        let mut row = |name: &str, hint: &str, cell: &dyn Fn(&ForceReport) -> RichText| {
            widgets::note(ui, name, 12.0, theme::MUTED).explain(ui, hint, topic);
            outlook.forces.iter().for_each(|force| drop(ui.label(cell(force).size(12.0)).explain(ui, hint, topic)));
            ui.end_row();
        };
        row("", "The enemy's figures are suppositions.", &|force| {
            RichText::new(book.view.theatre.side_name(force.side)).color(livery(&book.view.theatre, force.side).light)
        });
        row("Men", "Ours who will be there that day, and his as reported.", &|force| thousands(force.men()).into());
        let mut factors: Vec<Factor> = Vec::new();
        for term in ours.terms.iter().chain(&theirs.terms).filter(|term| term.percent != 100) {
            factors.extend((!factors.contains(&term.factor)).then_some(term.factor));
        }
        for factor in factors {
            let (name, hint) = wording::factor(factor);
            let term =
                |force: &ForceReport| force.terms.iter().find(|term| term.factor == factor).map(|term| term.percent);
            row(name, hint, &|force| match term(force).unwrap_or(100) {
                100 => RichText::new("–").color(theme::MUTED),
                percent @ ..100 => RichText::new(format!("× {percent}%")).color(theme::AMBER),
                percent => RichText::new(format!("× {percent}%")).color(theme::favourable()),
            });
        }
        row("Power", "The men, multiplied by every line above. Each side then throws two dice.", &|force| {
            widgets::strong(thousands(force.power))
        });
        row("Likely losses", "At an average throw of the dice.", &|force| thousands(force.lost()).into());
    });
}

fn suggest_formation(panel: &mut OrderPanel, ui: &mut Ui, outlook: &Outlook) {
    if outlook.kind != OutlookKind::Field || outlook.stance != Stance::Attack {
        return;
    }
    let (view, rules) = (panel.view, &panel.theatre.rules);
    let divisions = || outlook.commands.iter().filter_map(|&id| view.command(id));
    let first = panel.selection.commands(panel.book).next();
    let rating = first.map_or(0, |command| command.condition.rating(command.chain.leader.command));
    let regiments = divisions().flat_map(|division| &division.troops.regiments);
    let ours = Combatant::of(rules, regiments, rating, outlook.stance, Formation::default());
    let theirs = Combatant::plain(outlook.theirs, Stance::Defend);
    let best =
        Formation::best(rules, &Situation { ours, theirs, terrain: view.theatre.map.terrain(outlook.cell), waited: 0 });
    if best != outlook.forces[0].formation {
        let link = ui.link(RichText::new(format!("The staff would choose {}", best.name())).size(12.0));
        if link.explain_ui(ui, Topic::Formations, |ui| formation_picker::particulars(ui, best, rules)).clicked() {
            panel.instruct(|_, order| order.instructions.formation = Some(Choice::Own(best)));
        }
    }
}

/// Where and when, and then the chance, which is what it returns.
fn headline(ui: &mut Ui, theatre: &Theatre, what: &str, (day, cell): (Day, Cell), chance: u32) -> egui::Response {
    ui.label(widgets::muted(format!("{what} {:#}, {}", theatre.place(cell), theatre.calendar.short(day))));
    let colour = if chance >= 50 { theme::favourable() } else { theme::AMBER };
    widgets::bold_note(ui, format!("Our chance: {chance} in 100"), 15.0, colour)
}

/// Why there may be no such fight.
fn reservation(outlook: &Outlook) -> Option<String> {
    match (outlook.kind, outlook.stance) {
        (OutlookKind::AssaultHeldBack, _) => Some("Too poor a chance: the assault waits for a better.".into()),
        (OutlookKind::Field, stance @ (Stance::Skirmish | Stance::Withdraw)) => {
            Some(format!("But on {} we give way instead.", stance.name()))
        }
        _ => None,
    }
}
