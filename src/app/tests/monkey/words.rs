//! What the monkey types.

use super::super::User;
use crate::app::shell::Screen;
use crate::model::Draws;

#[rustfmt::skip]
const NUMBERS: [&str; 18] = [
    "0", "1", "2", "7", "-1", "-300", "100", "255", "256", "65535", "65536", "4294967295", "99999999999999999999",
    "0.5", "1e30", "NaN", "inf", "-inf",
];
#[rustfmt::skip]
const AWKWARD: [&str; 28] = [
    "", " ", "\"", "\\", "#", ":", ",", ")]", "/* //", "a: b, \"c\" # d", "Blücher", "İßǅ", "e\u{301}\u{301}", "軍隊🐘",
    "\u{202e}x\u{0}", "two\nlines\t", "../up", "NUL", "staff", "3.4", "999.999", "1809-06-15", "9999-12-31", "0000-01-01",
    "-9999-01-01", "00:00", "23:59", "24:61",
];
/// `@` stands for a place, `&` for a command and `%` for a number.
#[rustfmt::skip]
const VERBS: [&str; 24] = [
    "march @", "column @", "go @", "straight @", "steps % F3 0", "steps 1 2 3", "hold", "retreat", "detach", "join &",
    "send @", "garrison", "sail @", "load &", "land", "blockade @", "escort &", "embark &", "move @", "scout @",
    "attach &", "piquets @", "under &", "gather @",
];
#[rustfmt::skip]
const CLAUSES: [&str; 18] = [
    "via @", "then @", "avoid @", "priority %", "speed %", "forced", "direct", "all", "lead &", "onward @", "with &",
    "together", "by 9999-12-31", "from 9999-12-31", "from 1809-06-15", "stance withdraw", "formation %", "odds %",
];

pub fn number(draws: &mut Draws) -> String {
    NUMBERS[draws.below(NUMBERS.len())].into()
}

/// Often a name that is in use, which tangles more than nonsense does.
pub fn anything(draws: &mut Draws, user: &User) -> String {
    match draws.below(10) {
        0 => number(draws),
        1 => place(draws, user),
        2 => command(draws, user),
        3 => "Wide Wörds ".repeat(40),
        _ => AWKWARD[draws.below(AWKWARD.len())].into(),
    }
}

/// A line of an order sheet, which may or may not make sense.
pub fn order(draws: &mut Draws, user: &User) -> String {
    let verb = VERBS[draws.below(VERBS.len())];
    let mut form = format!("{}: {verb}", if verb.starts_with("gather") { "staff" } else { "&" });
    for _ in 0..draws.below(3) {
        form = format!("{form}, {}", CLAUSES[draws.below(CLAUSES.len())]);
    }
    let fill = |letter| match letter {
        '@' | '&' | '%' if draws.chance(5) => anything(draws, user),
        '@' => place(draws, user),
        '&' => command(draws, user),
        '%' => number(draws),
        _ => String::from(letter),
    };
    form.chars().map(fill).collect()
}

fn place(draws: &mut Draws, user: &User) -> String {
    let map = user.window.state().backdrop.iter().map(|backdrop| &backdrop.theatre.map);
    let towns: Vec<&str> = map.flat_map(|map| map.town_names()).collect();
    let town = draws.pick(&towns).filter(|_| draws.chance(75));
    town.map_or_else(|| format!("{}.{}", draws.below(20), draws.below(10)), String::from)
}

fn command(draws: &mut Draws, user: &User) -> String {
    let shell = user.window.state();
    let names: Vec<&str> = match (&shell.screen, &shell.editor) {
        (Screen::Session(table), _) => {
            let own = table.screen().into_iter().flat_map(|screen| &screen.book().view.commands);
            own.map(|command| table.game().theatre().command_name(command.id())).collect()
        }
        (_, Some(editor)) => {
            editor.work.scenario.sides.iter().flat_map(|side| &side.commands).map(|command| &*command.name).collect()
        }
        _ => Vec::new(),
    };
    draws.pick(&names).unwrap_or("Nobody").into()
}
