//! How computer battles come out. The figures depend on the rules and the seeds, not on the machine.
//! Run with `cargo bench --no-default-features --features bench --bench balance`, and add `-- staff`, `-- levels`,
//! `-- marshal`, `-- history`,
//! `-- parity`, `-- second-set` or `-- ancient` for one part.

use estafette::trials::{
    Catalogue, Comparison, Level, Measure, Parity, cohesion, compare_levels, history, parity, staff_against_random,
};

const STAFF_GAMES: [u64; 2] = [20, 200];
const STAFF_ARMY: u32 = 20_000;
const HISTORY_GAMES: u32 = 50;
const BATTLES: [&str; 6] =
    ["mollwitz-1741", "quatre-bras-1815", "austerlitz-1805", "auerstedt-1806", "ligny-1815", "mont-saint-jean-1815"];
const FIELDS: [std::ops::Range<u64>; 2] = [0..50, 50..200];
/// Thirty is a small sample, so the second set is larger.
const SETS: [Set; 2] = [Set { first: 1, matchups: 30, seeds: 25 }, Set { first: 1001, matchups: 300, seeds: 7 }];

#[derive(Clone, Copy)]
struct Set {
    first: u64,
    matchups: u32,
    /// Odd, so that one side is always the favourite.
    seeds: u32,
}

/// From an even chance by the quick model, for a clear favourite.
const CLEAR_MARGIN: u32 = 20;

fn main() {
    let parts: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|named| named == part);
    if wanted("staff") {
        for measure in [Measure::Hex, Measure::Ruler] {
            let [together, all] = cohesion(measure, 2 * STAFF_ARMY, HISTORY_GAMES.into());
            println!("{measure:?}: {together} of {all} steady pieces of foot are with their division");
            for games in STAFF_GAMES {
                let wins = staff_against_random(measure, STAFF_ARMY, games);
                println!("{measure:?}: the staff beats random in {wins} of {games}");
            }
        }
    }
    if wanted("levels") {
        print_levels([Level::General, Level::Cadet]);
    }
    if wanted("marshal") {
        print_levels([Level::Marshal, Level::General]);
    }
    if wanted("history") {
        BATTLES.into_iter().for_each(print_history);
    }
    if wanted("parity") {
        print_parity(Catalogue::Musket, SETS[0]);
    }
    if wanted("second-set") {
        print_parity(Catalogue::Musket, SETS[1]);
    }
    if wanted("ancient") {
        SETS.into_iter().for_each(|set| print_parity(Catalogue::Ancient, set));
    }
}

fn print_levels(levels: [Level; 2]) {
    for (measure, fields) in [Measure::Hex, Measure::Ruler].into_iter().flat_map(|it| FIELDS.map(|fields| (it, fields)))
    {
        let all = compare_levels(measure, levels, fields);
        let ([one, other], [attacking, defending], games) = (levels, all.wins, all.endings.iter().sum::<u32>());
        let [collapses, retreats, stand_offs] = all.endings;
        println!(
            "{measure:?}: {one:?} beats {other:?} in {} of {games} ({attacking} attacking, {defending} defending); {collapses} collapses, {retreats} fighting retreats, {stand_offs} stand-offs; {} turns",
            attacking + defending,
            all.turns / games,
        );
    }
}

fn print_history(name: &str) {
    let all = history(name, HISTORY_GAMES.into());
    let mean = |total: u32| f64::from(total) / f64::from(HISTORY_GAMES);
    println!(
        "\n{name}, {HISTORY_GAMES} games: {:.1} turns, {} to nightfall, {:.0}% of losses by fire, {:.1} charges ({:.1} unanswered), {:.2} generals fallen",
        mean(all.turns),
        all.to_nightfall,
        percent(all.shot, all.lost[0] + all.lost[1]),
        mean(all.charges),
        mean(all.unanswered),
        mean(all.generals_fallen),
    );
    for (army, role) in ["attacker", "defender"].into_iter().enumerate() {
        println!(
            "  {role}: {} wins, {:.0} lost ({:.1}%); its horse beat horse {:.1} times, standing foot in {:.1} of {:.1} charges, and fleeing foot in {:.1} of {:.1}",
            all.wins[army],
            mean(all.lost[army]),
            percent(all.lost[army], all.men[army]),
            mean(all.horse_beat_horse[army]),
            mean(all.horse_on_standing_foot[army].won),
            mean(all.horse_on_standing_foot[army].made),
            mean(all.horse_on_fleeing_foot[army].won),
            mean(all.horse_on_fleeing_foot[army].made),
        );
    }
}

fn percent(part: u32, whole: u32) -> f64 {
    f64::from(part) * 100.0 / f64::from(whole)
}

fn print_parity(catalogue: Catalogue, set: Set) {
    let Set { first, matchups, seeds } = set;
    let rows = parity(catalogue, first, matchups, seeds.into());
    println!(
        "\n{catalogue:?} match-ups from number {first}: the attacker's wins of {seeds}, then each army's mean loss"
    );
    println!("odds chance {:>16} {:>16} {:>16}", "quick", "hex", "ruler");
    for row in &rows {
        let cell =
            |way: Comparison| format!("{:>4} {:>5} {:>5}", way.attacker_wins, way.lost[0] / seeds, way.lost[1] / seeds);
        println!("{:>4} {:>5}% {} {} {}", row.odds, row.chance, cell(row.quick), cell(row.hex), cell(row.ruler));
    }
    summarise("Hex", set, &rows, |row| row.hex);
    summarise("Ruler", set, &rows, |row| row.ruler);
}

fn summarise(name: &str, Set { matchups, seeds, .. }: Set, rows: &[Parity], field: fn(&Parity) -> Comparison) {
    let agrees = |row: &&Parity| (row.chance > 50) == (field(row).attacker_wins * 2 > seeds);
    let clear = || rows.iter().filter(|row| row.chance.abs_diff(50) >= CLEAR_MARGIN);
    let (agree, clear_agree, clear) =
        (rows.iter().filter(agrees).count(), clear().filter(agrees).count(), clear().count());
    let against_quick = |rows: &[Parity], armies: &[usize]| {
        let total = |way: fn(&Parity) -> Comparison| {
            rows.iter().flat_map(|row| armies.iter().map(move |&army| way(row).lost[army])).sum()
        };
        percent(total(field), total(|row| row.quick))
    };
    let close = rows.chunks(1).filter(|row| (against_quick(row, &[0, 1]) - 100.0).abs() <= 100.0 / 3.0).count();
    println!(
        "{name}: the same favourite in {agree} of {matchups}, and in {clear_agree} of the {clear} with a clear one; losses {:.0}% of the quick model's (attacker {:.0}%, defender {:.0}%), and within a third in {close} match-ups; {:.0}% last until night",
        against_quick(rows, &[0, 1]),
        against_quick(rows, &[0]),
        against_quick(rows, &[1]),
        percent(rows.iter().map(|row| field(row).to_nightfall).sum(), matchups * seeds),
    );
}
