//! The verb and clauses after the colon.

use super::Slip;
use super::words::{first_word, split_unquoted, unquoted};
use crate::map::{Cell, TownId};
use crate::model::{Choice, CommandId, March, OddsStep, Order, Stance, Theatre, Verb, parse_date};
use crate::text::{did_you_mean, fold, likely_or_all};

const VERBS: [&str; 8] = ["march", "column", "hold", "retreat", "piquets", "stance", "odds", "centre"];
const MARCH_CLAUSES: [&str; 9] = ["via", "then", "avoid", "priority", "speed", "forced", "direct", "all", "lead"];
const OTHER_CLAUSES: [&str; 5] = ["piquets", "stance", "odds", "centre", "from"];
const REPEATABLE: [&str; 3] = ["via", "then", "avoid"];

pub(super) fn read_clauses(theatre: &Theatre, command: CommandId, text: &str) -> Result<Order, Slip> {
    let (mut clauses, mut left) = (Vec::new(), text.len() + 1);
    for part in split_unquoted(text, ',') {
        left -= part.len() + 1;
        clauses.extend((!part.trim().is_empty()).then(|| Clause::new(theatre, part, left)));
    }
    let missing = || "The order is missing after the colon. Write, say, \"march TOWN\" or \"hold\".".to_owned();
    let first = clauses.first().ok_or_else(missing)?;
    let mut order = Order::new(command, first.verb().map_err(|cause| first.slip(cause))?);
    if !OTHER_CLAUSES.contains(&first.word.as_str()) {
        clauses.remove(0);
    }
    for (index, clause) in clauses.iter().enumerate() {
        if !REPEATABLE.contains(&clause.word.as_str()) && clauses[..index].iter().any(|other| other.word == clause.word)
        {
            return Err(clause.slip(format!("\"{}\" is given twice. Keep one.", clause.word)));
        }
        clause.apply(&mut order).map_err(|cause| clause.slip(cause))?;
    }
    Ok(order)
}

struct Clause<'a> {
    theatre: &'a Theatre,
    word: String,
    object: String,
    /// Where a mistake in it is taken to be: at its object if its word is a real one.
    from_end: usize,
}

impl<'a> Clause<'a> {
    /// `after` is how much of the line follows it.
    fn new(theatre: &'a Theatre, text: &str, after: usize) -> Self {
        let (word, object) = first_word(text);
        let word = Some(fold(word)).filter(|word| word != "center").unwrap_or("centre".into());
        let is_real = VERBS.iter().chain(&MARCH_CLAUSES).chain(&OTHER_CLAUSES).any(|real| *real == word);
        let blamed = if is_real && !object.is_empty() { object } else { text.trim() };
        Self {
            theatre,
            word,
            object: unquoted(object),
            from_end: blamed.len() + text.len() - text.trim_end().len() + after,
        }
    }

    fn slip(&self, cause: String) -> Slip {
        Slip { from_end: self.from_end, cause }
    }

    fn verb(&self) -> Result<Verb, String> {
        match self.word.as_str() {
            "march" => Ok(Verb::March(March::to(self.town()?))),
            "column" => Ok(Verb::Column(March::to(self.town()?))),
            "hold" => self.flag().map(|_| Verb::Hold),
            "retreat" => self.flag().map(|_| Verb::Retreat),
            "piquets" => Ok(Verb::Hold),
            "stance" | "odds" | "centre" => Ok(Verb::Instruct),
            word if MARCH_CLAUSES.contains(&word) || OTHER_CLAUSES.contains(&word) => {
                Err(format!("\"{word}\" cannot come first. Begin with march, column, hold or retreat."))
            }
            word => Err(format!("\"{word}\" is not an order.{}", likely_or_all(word, VERBS))),
        }
    }

    fn apply(&self, order: &mut Order) -> Result<(), String> {
        match self.word.as_str() {
            "piquets" => order.piquets = Some(self.town()?),
            "stance" => order.stance = Some(self.choice(&Stance::ALL, Stance::name)?),
            "odds" if self.object == "1" => order.odds = Some(Choice::Own(OddsStep::Whole)),
            "odds" => order.odds = Some(self.choice(&OddsStep::ALL, OddsStep::name)?),
            "centre" => order.centre = Some(self.town()?),
            "from" => {
                let day = self.theatre.calendar.day_of(parse_date(&self.object)?);
                let start = || self.theatre.calendar.iso(crate::model::Day(0));
                order.from =
                    Some(day.ok_or_else(|| {
                        format!("{} is before the campaign, which opens on {}.", self.object, start())
                    })?);
            }
            word if MARCH_CLAUSES.contains(&word) => {
                let command = order.command;
                let march = order.march_mut().ok_or_else(|| format!("\"{word}\" goes only with march or column."))?;
                self.apply_to_march(command, march)?;
            }
            word if VERBS.contains(&word) => {
                return Err(format!("\"{word}\" is a second order. Give it a line of its own."));
            }
            word => {
                let hint = likely_or_all(word, MARCH_CLAUSES.into_iter().chain(OTHER_CLAUSES));
                return Err(format!("\"{word}\" is not a clause.{hint}"));
            }
        }
        Ok(())
    }

    fn apply_to_march(&self, command: CommandId, march: &mut March) -> Result<(), String> {
        match self.word.as_str() {
            "via" => march.via.push(self.town()?),
            "then" => march.then.push(self.town()?),
            "avoid" => march.avoid.push(self.town()?),
            "priority" => march.priority = Some(self.number()?),
            "speed" => march.speed = Some(self.number()?),
            "forced" => march.forced = self.flag()?,
            "direct" => march.direct = self.flag()?,
            "all" => march.all = self.flag()?,
            _ => {
                let writer = super::Writer::Player(self.theatre.army_list.side_of(command));
                march.lead = Some(super::command_named(self.theatre, writer, self.object("a division")?)?);
            }
        }
        Ok(())
    }

    fn object(&self, wanted: &str) -> Result<&str, String> {
        if self.object.is_empty() {
            Err(format!("\"{}\" needs {wanted} after it.", self.word))
        } else {
            Ok(&self.object)
        }
    }

    fn flag(&self) -> Result<bool, String> {
        if self.object.is_empty() {
            Ok(true)
        } else {
            Err(format!("\"{}\" takes nothing after it. Is a comma missing before \"{}\"?", self.word, self.object))
        }
    }

    fn number(&self) -> Result<u8, String> {
        let text = self.object("a number")?;
        text.parse().map_err(|_| format!("\"{}\" needs a small whole number, such as 2, not \"{text}\".", self.word))
    }

    fn town(&self) -> Result<TownId, String> {
        let (map, name) = (&self.theatre.map, self.object("a town")?);
        if let Some(town) = map.town_named(name) {
            return Ok(town);
        }
        let hex = name.split_once('.').and_then(|(col, row)| Some(Cell::new(col.parse().ok()?, row.parse().ok()?)));
        let Some(cell) = hex else {
            return Err(format!("There is no town called \"{name}\".{}", did_you_mean(name, map.town_names())));
        };
        map.town_at(cell).ok_or_else(|| {
            let nearest = map.towns().min_by_key(|(_, town)| town.cell.distance(cell));
            let hint = nearest.map(|(_, town)| format!(" The nearest is \"{}\".", town.name)).unwrap_or_default();
            format!("No town stands in hex {cell}, and marches go from town to town.{hint}")
        })
    }

    fn choice<T: Copy>(&self, values: &[T], name: fn(T) -> &'static str) -> Result<Choice<T>, String> {
        let names = || values.iter().map(|&value| name(value)).chain(["inherit"]);
        let text = self.object(&format!("one of {}", names().collect::<Vec<_>>().join(", ").to_lowercase()))?;
        match values.iter().find(|&&value| fold(name(value)) == fold(text)) {
            Some(&value) => Ok(Choice::Own(value)),
            None if fold(text) == "inherit" => Ok(Choice::Inherit),
            None => Err(format!("\"{text}\" cannot follow \"{}\".{}", self.word, likely_or_all(text, names()))),
        }
    }
}
