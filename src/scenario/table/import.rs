//! A table's rows, made into commands.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::columns::{self, AT, COLUMNS, Column, KIND, MEN, NAME, QUALITY, SIDE, UNDER};
use super::sheet::{Sheet, cell_name};
use super::values::{number, one_of};
use crate::model::{Calendar, CommandKind, Quality, Rules};
use crate::scenario::SpotStep::{Field, Item};
use crate::scenario::format::{Command, Place, Regiment, Scenario, Squadron};
use crate::scenario::{Audit, Checked, Severity, edit, respell};
use crate::text::{MOST_MISTAKES, Spellings, count, did_you_mean, fold, list, list_at_most};

pub struct Imported {
    pub scenario: Scenario,
    /// What was read, and what was passed over.
    pub notes: Vec<String>,
}

/// One row under the headings.
#[derive(Clone, Copy)]
struct Row<'a> {
    number: usize,
    cells: &'a BTreeMap<usize, String>,
    columns: &'a [(usize, &'static Column)],
}

impl<'a> Row<'a> {
    fn col(self, title: &str) -> Option<usize> {
        self.columns.iter().find(|column| column.1.title == title).map(|column| column.0)
    }

    fn get(self, title: &str) -> Option<&'a str> {
        self.cells.get(&self.col(title)?).map(String::as_str)
    }

    fn blame(self, title: &str, cause: impl std::fmt::Display) -> String {
        match self.col(title) {
            Some(col) => format!("Cell {} ({title}): {cause}", cell_name(self.number, col)),
            None => format!("Row {}: {cause}", self.number + 1),
        }
    }

    fn read<T>(self, title: &str, read: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        self.get(title).map(read).transpose().map_err(|cause| self.blame(title, cause))
    }

    fn is_a_total(self) -> bool {
        let first = self.cells.values().next().map(|text| fold(text.trim_end_matches(':'))).unwrap_or_default();
        self.get(KIND).is_none() && ["total", "totals", "sum", "grand total", "subtotal"].contains(&first.as_str())
    }
}

/// The sides that the table names get its commands, and with `keeps_others` keep those that it leaves out. What it has no
/// column for stays as it was. Rows that name no side are `usual_side`'s. The errors each name their cell.
pub fn import(
    sheet: &Sheet,
    into: &Scenario,
    usual_side: Option<usize>,
    keeps_others: bool,
    audit: Audit,
) -> Result<Imported, Vec<String>> {
    let missing =
        "No row has headings. Begin with one that has Name, and others such as Side, Kind, Under, At and Men.";
    let (top, columns) = sheet.headings().ok_or(vec![missing.to_owned()])?;
    let doubled =
        columns.iter().enumerate().find(|(nth, it)| columns[..*nth].iter().any(|other| other.1.title == it.1.title));
    if let Some((_, &(col, column))) = doubled {
        return Err(vec![format!(
            "Cell {}: another column means {} too. Rename one of them.",
            cell_name(top, col),
            column.title
        )]);
    }
    let rows = sheet.rows.range(top + 1..).map(|(&number, cells)| Row { number, cells, columns: &columns });
    let rows = rows.filter(|row| {
        !row.is_a_total() && row.cells != &sheet.rows[&top] && columns.iter().any(|it| row.cells.contains_key(&it.0))
    });
    let (mut errors, mut scenario) = (Vec::new(), into.clone());
    let by_side = by_side(rows, into, usual_side, &mut errors);
    let (rules, calendar) = (Rules::new(&into.rules, into.turn), into.calendar());
    let (mut origins, mut notes) = (HashMap::new(), Vec::new());
    for (&side, rows) in &by_side {
        let mut muster = Muster::new(into, side, &rules, calendar, keeps_others);
        muster.take(rows, &mut errors);
        let men: u64 =
            muster.commands.iter().filter(|it| it.kind.is_division()).map(|it| u64::from(it.strength(&rules))).sum();
        notes.push(format!(
            "{}: {}, {} men.",
            into.sides[side].name,
            count(muster.commands.len(), "command"),
            crate::text::thousands(men)
        ));
        let names = into.sides[side].commands.iter().map(|command| &command.name);
        let dropped = names.filter(|name| !muster.places.contains_key(&fold(name))).cloned();
        let dropped = list_at_most(MOST_MISTAKES, dropped);
        notes.extend((!dropped.is_empty()).then(|| format!("It leaves out {dropped}.")));
        origins.extend(muster.rows.iter().map(|(&index, &row)| ((side, index), row)));
        scenario.sides[side].replace_commands(muster.commands);
    }
    errors
        .extend((by_side.is_empty() && errors.is_empty()).then(|| "There are no rows under the headings.".to_owned()));
    if errors.is_empty() {
        respell::respell_references(&mut scenario);
        errors = faults_of_rows(&scenario, &origins, audit);
    }
    let unknown = sheet.rows[&top].values().filter(|heading| columns::called(heading).is_none());
    let unknown = list(unknown.map(|heading| format!("\"{heading}\"")));
    notes.extend((!unknown.is_empty()).then(|| format!("Passed over, since no column is called so: {unknown}.")));
    errors.truncate(MOST_MISTAKES);
    if errors.is_empty() { Ok(Imported { scenario, notes }) } else { Err(errors) }
}

/// A side's name holds for the rows under it, as in merged cells.
fn by_side<'a>(
    rows: impl Iterator<Item = Row<'a>>,
    into: &Scenario,
    mut side: Option<usize>,
    errors: &mut Vec<String>,
) -> BTreeMap<usize, Vec<Row<'a>>> {
    let names = || into.sides.iter().map(|side| side.name.as_str());
    let (spellings, mut sides) = (Spellings::of(names()), BTreeMap::<_, Vec<_>>::new());
    let all = list(names().map(|name| format!("\"{name}\"")));
    for row in rows {
        if let Some(name) = row.get(SIDE) {
            side = names().position(|known| spellings.meant_by(name).is_some_and(|meant| edit::same(known, meant)));
            errors.extend(
                side.is_none()
                    .then(|| row.blame(SIDE, format!("There is no side called \"{name}\"; there are {all}."))),
            );
        } else if side.is_none() && errors.is_empty() {
            errors.push(
                row.blame(SIDE, format!("It has no side. Give it one in a column called Side; there are {all}.")),
            );
        }
        let is_only_a_heading = row.columns.iter().all(|it| it.1.title == SIDE || !row.cells.contains_key(&it.0));
        side.filter(|_| !is_only_a_heading).into_iter().for_each(|side| sides.entry(side).or_default().push(row));
    }
    sides
}

/// The scenario's own checks, for what the rows have said.
fn faults_of_rows(scenario: &Scenario, origins: &HashMap<(usize, usize), Row>, audit: Audit) -> Vec<String> {
    let problems = Checked::audited(scenario.clone(), audit).problems.into_iter();
    let blamed = problems.filter(|problem| problem.severity == Severity::Error).filter_map(|problem| {
        let [Field("sides"), Item(side), Field("commands"), Item(index), Field(field), ..] = problem.spot.0[..] else {
            return None;
        };
        let title = COLUMNS.iter().find(|column| column.aliases[0] == field).map_or(NAME, |column| column.title);
        Some(origins.get(&(side, index))?.blame(title, problem.message))
    });
    blamed.collect()
}

/// One side's commands, as they are read.
struct Muster<'a> {
    into: &'a Scenario,
    side: usize,
    rules: &'a Rules,
    calendar: Calendar,
    commands: Vec<Command>,
    /// Their places, by their folded names.
    places: HashMap<String, usize>,
    /// The row that each came from.
    rows: BTreeMap<usize, Row<'a>>,
}

impl<'a> Muster<'a> {
    fn new(into: &'a Scenario, side: usize, rules: &'a Rules, calendar: Calendar, keeps_others: bool) -> Self {
        let commands = if keeps_others { into.sides[side].commands.clone() } else { Vec::new() };
        let places = commands.iter().enumerate().map(|(index, command)| (fold(&command.name), index)).collect();
        Self { into, side, rules, calendar, commands, places, rows: BTreeMap::new() }
    }

    fn is_a_part(&self, row: Row) -> bool {
        let is_a_type =
            |kind: &str| self.rules.regiment_type_named(kind).is_some() || self.rules.ship_type_named(kind).is_some();
        row.get(KIND).is_some_and(|kind| kind_called(kind).is_err() && is_a_type(kind))
    }

    fn take(&mut self, rows: &[Row<'a>], errors: &mut Vec<String>) {
        let (parts, commands): (Vec<Row>, Vec<Row>) = rows.iter().partition(|&&row| self.is_a_part(row));
        let superiors: HashSet<String> = commands.iter().filter_map(|row| row.get(UNDER)).map(fold).collect();
        let old: HashMap<String, &Command> =
            self.into.sides[self.side].commands.iter().map(|it| (fold(&it.name), it)).collect();
        errors.extend(commands.into_iter().filter_map(|row| self.command(row, &old, &superiors).err()));
        let mut refilled = HashSet::new();
        if errors.is_empty() {
            errors.extend(parts.into_iter().filter_map(|row| self.part(row, &mut refilled).err()));
        }
        let towns = Spellings::of(self.into.map.towns.iter().map(|town| town.name.as_str()));
        for (&index, &row) in &self.rows {
            let command = &mut self.commands[index];
            let before = old.get(&fold(&command.name));
            if let Place::Town(town) = &mut command.at
                && before.is_none_or(|before| before.at != Place::Town(town.clone()))
            {
                *town = towns.meant_by(town).unwrap_or(town).to_owned();
            }
            // A strength that the scenario spells out stays so, though it is the usual one.
            for (new, old) in command.regiments.iter_mut().zip(before.into_iter().flat_map(|it| &it.regiments)) {
                if new.kind == old.kind && new.strength(self.rules) == old.strength(self.rules) {
                    new.men = old.men;
                }
            }
            let men = row.read(MEN, |text| number::<u32>(text, 0, 6_000_000));
            // A figure beside a headquarters is the sum of its divisions.
            let set = men.and_then(|men| match men.filter(|_| command.kind.is_division()) {
                Some(men) => command.set_strength(men, self.rules).map_err(|cause| row.blame(MEN, cause)),
                None => Ok(()),
            });
            errors.extend(set.err());
        }
        // With no place of its own, a new command is with the nearest above it that has one.
        let has_a_place = |index: &usize| {
            self.rows
                .get(index)
                .is_none_or(|row| row.get(AT).is_some() || old.contains_key(&fold(&self.commands[*index].name)))
        };
        let above = |&index: &usize| self.places.get(&fold(self.commands[index].under.as_ref()?)).copied();
        let post = |index| Some((index, std::iter::successors(Some(index), above).take(40).find(has_a_place)?));
        for (index, with) in (0..self.commands.len()).filter_map(post).collect::<Vec<_>>() {
            self.commands[index].at = self.commands[with].at.clone();
        }
    }

    fn command(
        &mut self,
        row: Row<'a>,
        old: &HashMap<String, &Command>,
        superiors: &HashSet<String>,
    ) -> Result<(), String> {
        let name = row.get(NAME).ok_or_else(|| row.blame(NAME, "It has no name. Give it one."))?;
        let (old, types) = (old.get(&fold(name)), self.rules.regiment_types.iter().map(|kind| kind.name.as_str()));
        let stated = row.read(KIND, |text| {
            kind_called(text).map_err(|cause| cause + " A regiment has its type here." + &did_you_mean(text, types))
        })?;
        let likely = if superiors.contains(&fold(name)) { CommandKind::Headquarters } else { CommandKind::Infantry };
        let kind = stated.or(old.map(|old| old.kind)).unwrap_or(likely);
        let fresh = || Command::new(name.into(), kind, edit::home_of(self.into, self.side), None);
        let mut command = old.map_or_else(fresh, |&old| old.clone());
        if std::mem::replace(&mut command.kind, kind) != kind {
            command.regiments.clear();
            command.squadrons.clear();
        }
        for &(_, column) in row.columns {
            // A cell that still says what was written leaves the scenario's own spelling.
            let text = row.get(column.title);
            if text.unwrap_or_default() != crate::text::tidy(&(column.write)(&command)) {
                (column.read)(&mut command, text, self.calendar).map_err(|cause| row.blame(column.title, cause))?;
            }
        }
        let index = *self.places.entry(fold(name)).or_insert(self.commands.len());
        if let Some(first) = self.rows.insert(index, row) {
            return Err(
                row.blame(NAME, format!("Row {} has \"{name}\" too. Give one of them another name.", first.number + 1))
            );
        }
        self.commands.splice(index..(index + 1).min(self.commands.len()), [command]);
        Ok(())
    }

    /// A regiment or a squadron. The first one of a command takes the place of all that it had.
    fn part(&mut self, row: Row, refilled: &mut HashSet<usize>) -> Result<(), String> {
        let (kind, name) = (row.get(KIND).unwrap_or_default(), row.get(NAME).unwrap_or_default().to_owned());
        let (regiment, ship) = (self.rules.regiment_type_named(kind), self.rules.ship_type_named(kind));
        let holds_it = |index: &&usize| match self.commands[**index].kind {
            CommandKind::Fleet => ship.is_some(),
            kind => kind.is_division() && regiment.is_some(),
        };
        let index = row.get(UNDER).and_then(|under| self.places.get(&fold(under))).filter(holds_it).copied();
        let index = index.ok_or_else(|| {
            row.blame(UNDER, "A regiment goes under a division, and a squadron under a fleet. Name it here.")
        })?;
        let (command, quality) = (&mut self.commands[index], row.read(QUALITY, |text| one_of(text, &Quality::ALL))?);
        if refilled.insert(index) {
            command.regiments.clear();
            command.squadrons.clear();
        }
        if let Some(kind) = regiment.filter(|_| command.kind.is_division()).map(|kind| self.rules.regiment_type(kind)) {
            let men = row.read(MEN, |text| number(text, 1, u16::MAX.into()))?.filter(|&men| men != kind.men);
            command.regiments.push(Regiment { name, kind: kind.name.clone(), men, quality });
        } else if let Some(kind) = ship {
            command.squadrons.push(Squadron { name, kind: self.rules.ship_type(kind).name.clone(), quality });
        }
        Ok(())
    }
}

fn kind_called(text: &str) -> Result<CommandKind, String> {
    match fold(text).as_str() {
        "hq" | "corps" | "army" => Ok(CommandKind::Headquarters),
        "foot" => Ok(CommandKind::Infantry),
        "horse" => Ok(CommandKind::Cavalry),
        _ => one_of(text, &CommandKind::ALL),
    }
}
