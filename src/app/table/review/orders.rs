//! Orders as sentences.

use crate::map::Cell;
use crate::model::{March, Order, Theatre, Trek, Verb, sheet};
use crate::text::capitalised;

/// Where it sends a command that stands at `from`, and then its other clauses as a sheet has them.
pub fn in_words(theatre: &Theatre, order: &Order, from: Option<Cell>) -> String {
    let place = |cell| theatre.map.place_name(cell);
    let origin = from.map_or(String::new(), |cell| format!(" from {}", place(cell)));
    let goal = from.and_then(|from| order.destination(&theatre.map, from)).filter(|&goal| Some(goal) != from);
    // The sentence, and the verb whose clause it takes the place of.
    let (way, bare) = match (&order.verb, goal) {
        (Verb::March(march), _) => {
            (format!("March{origin} to {}.", theatre.town_name(march.to)), Verb::March(March::to(march.to)))
        }
        (Verb::Column(march), _) => {
            (format!("March in column{origin} to {}.", theatre.town_name(march.to)), Verb::Column(March::to(march.to)))
        }
        (Verb::Trek(trek), Some(goal)) => (
            format!("Go{origin} to {}.", place(goal)),
            Verb::Trek(Trek { priority: None, forced: false, all: false, ..trek.clone() }),
        ),
        (_, Some(goal)) => (format!("Bound{origin} for {}.", place(goal)), Verb::Instruct),
        (_, None) => (String::new(), Verb::Instruct),
    };
    let clauses = sheet::clauses_of(theatre, order);
    let told = sheet::clauses_of(theatre, &Order::new(order.command, bare));
    let rest = clauses.strip_prefix(&told).unwrap_or(&clauses).trim_start_matches(", ");
    let rest = rest.replace(" inherit", " as its superior's");
    if rest.is_empty() { way } else { format!("{way} {}.", capitalised(&rest)).trim_start().into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::kit::Sketch;

    #[test]
    fn an_order_says_where_to_once_and_keeps_its_other_clauses() {
        let table = Sketch::roads("A-B-C").blue("Foot A").red("Guard C").play();
        let (theatre, from) = (table.game.theatre(), table.view("Blue").commands[0].cell());
        for (line, words) in [
            ("march B", "March from A to B."),
            ("march B, forced, odds inherit", "March from A to B. Forced, odds as its superior's."),
            ("go B, forced", "Go from A to B. Forced."),
            ("hold, stance defend", "Hold, stance defend."),
        ] {
            let order = &sheet::read(theatre, &format!("Foot: {line}")).unwrap()[0].order;
            assert_eq!(in_words(theatre, order, Some(from)), words);
        }
    }
}
