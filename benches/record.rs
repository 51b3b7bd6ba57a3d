//! The combat rules against recorded battles. The figures depend on the rules and the seeds, not on the machine.
//! Run with `cargo bench --no-default-features --features bench --bench record -- BATTLES.csv`. After the file may come
//! `quick`, `hex` or `ruler` for one way of fighting, `seeds=101..126`, and `rules=rating_step: 6` to try other figures.

use std::collections::BTreeMap;
use std::error::Error;

use estafette::trials::{Measure, RecordedArmy, RecordedBattle};
use rayon::prelude::*;

const WAYS: [(&str, Option<Measure>); 3] =
    [("quick", None), ("hex", Some(Measure::Hex)), ("ruler", Some(Measure::Ruler))];
/// Per cent of its men whose loss makes a defeat a disaster.
const DISASTER: f64 = 30.0;
/// Men on the two sides together from which a battle counts as great.
const GREAT: u32 = 100_000;

/// How one battle came out, with losses per cent, the attacker's first.
#[derive(Clone, Copy)]
struct Verdict {
    attacker_won: bool,
    lost: [f64; 2],
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let Some(path) = words.first() else {
        println!("Name a file of battles, as docs/measurements.md describes.");
        return Ok(());
    };
    let option = |name: &str| words.iter().find_map(|word| word.strip_prefix(name));
    let (first, end) = option("seeds=").unwrap_or("101..126").split_once("..").ok_or("seeds are written 1..26")?;
    let seeds = first.parse::<u64>()?..end.parse()?;
    let games = seeds.clone().count() as f64;
    let (battles, record): (Vec<_>, Vec<_>) = read(&std::fs::read_to_string(path)?)?.into_iter().unzip();
    println!(
        "{} battles | winner as recorded | winner's median loss | loser's | losers who lose 30% | generals hit in a great battle",
        battles.len()
    );
    println!("the record | {}", summary(&record, &record));
    let is_named = |way: &str| words.iter().any(|word| word == way);
    for (way, measure) in WAYS.into_iter().filter(|way| is_named(way.0) || !WAYS.iter().any(|way| is_named(way.0))) {
        let refight = |battle: &RecordedBattle| battle.refight(measure, seeds.clone(), option("rules=").unwrap_or(""));
        let refought = battles.par_iter().map(refight).collect::<Result<Vec<_>, _>>()?;
        let results = battles.iter().zip(&refought).map(|(battle, all)| Verdict {
            attacker_won: f64::from(all.attacker_wins) * 2.0 > games,
            lost: [0, 1].map(|army| all.lost[army] as f64 * 100.0 / games / f64::from(battle.armies[army].men)),
        });
        let great =
            battles.iter().zip(&refought).filter(|(battle, _)| battle.armies[0].men + battle.armies[1].men >= GREAT);
        let fallen: Vec<f64> = great.map(|(_, all)| all.generals_fallen as f64 / games).collect();
        println!("{way} | {} | {:.1}", summary(&results.collect::<Vec<_>>(), &record), median(fallen));
    }
    Ok(())
}

fn read(text: &str) -> Result<Vec<(RecordedBattle, Verdict)>, Box<dyn Error>> {
    let mut lines = text.lines();
    let headings: Vec<&str> = lines.next().ok_or("the file is empty")?.split(',').collect();
    let battle = |line: &str| {
        let row: BTreeMap<&str, &str> = headings.iter().copied().zip(line.split(',')).collect();
        let known = |column: &str| row.get(column).and_then(|cell| cell.parse::<i32>().ok());
        let number = |column: &str| known(column).ok_or_else(|| format!("no {column} in: {line}"));
        let army = |role: &str| -> Result<_, String> {
            let part = |arm: &str| known(&format!("{role}_{arm}")).map(i32::unsigned_abs);
            let men = number(&format!("{role}s"))?.unsigned_abs();
            let lost = f64::from(number(&format!("{role}_losses"))?) * 100.0 / f64::from(men);
            Ok((RecordedArmy { men, horse: part("horse"), guns: part("guns") }, lost))
        };
        let ((attacker, attacker_lost), (defender, defender_lost)) = (army("attacker")?, army("defender")?);
        let (leadership, troops) = (number("leadership")?, number("training")? + number("morale")?);
        let battle = RecordedBattle {
            armies: [attacker, defender],
            rugged: row.get("relief") == Some(&"G"),
            leadership,
            troops,
        };
        Ok((battle, Verdict { attacker_won: number("attacker_won")? > 0, lost: [attacker_lost, defender_lost] }))
    };
    lines.map(battle).collect()
}

fn summary(results: &[Verdict], record: &[Verdict]) -> String {
    let share = |many: usize| format!("{many} ({:.0}%)", many as f64 * 100.0 / results.len() as f64);
    let losses = |of_the_winner: bool| -> Vec<f64> {
        results.iter().map(|result| result.lost[usize::from(result.attacker_won != of_the_winner)]).collect()
    };
    let agree = results.iter().zip(record).filter(|(ours, real)| ours.attacker_won == real.attacker_won).count();
    let disasters = losses(false).into_iter().filter(|&lost| lost >= DISASTER).count();
    format!("{} | {:.1}% | {:.1}% | {}", share(agree), median(losses(true)), median(losses(false)), share(disasters))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    let middle =
        [figures.len().saturating_sub(1) / 2, figures.len() / 2].map(|nth| figures.get(nth).copied().unwrap_or(0.0));
    middle[0].midpoint(middle[1])
}
