//! Which of his schemes the enemy is likely to choose, if he can guess our plans as well as we can his.

/// The rounds in which each side answers the other's choices so far.
const ROUNDS: usize = 12;

/// Chances that fall off with what each choice loses beside the best. At a loss of `slack` it is a quarter as likely.
fn choose(merits: impl Iterator<Item = f64> + Clone, slack: f64) -> Vec<f64> {
    let best = merits.clone().fold(f64::MIN, f64::max);
    let odds: Vec<f64> = merits.map(|merit| 1.0 + (best - merit) / slack).map(|it| 1.0 / it / it).collect();
    let total: f64 = odds.iter().sum();
    odds.iter().map(|it| it / total).collect()
}

/// `merits` has a row for each of our plans, with its merit against each scheme. Returns the chance of each scheme.
pub fn chances(merits: &[Vec<f64>], slack: f64) -> Vec<f64> {
    let schemes = merits.first().map_or(0, Vec::len);
    let (mut ours, mut his) = (vec![1.0 / merits.len() as f64; merits.len()], vec![0.0; schemes]);
    let blend = |mean: &mut [f64], new: Vec<f64>, nth: usize| {
        mean.iter_mut().zip(new).for_each(|(mean, new)| *mean += (new - *mean) / nth as f64)
    };
    for round in 1..=ROUNDS {
        let to_him = |scheme: usize| -merits.iter().zip(&ours).map(|(row, chance)| row[scheme] * chance).sum::<f64>();
        blend(&mut his, choose((0..schemes).map(to_him), slack), round);
        let to_us = |row: &Vec<f64>| row.iter().zip(&his).map(|(merit, chance)| merit * chance).sum::<f64>();
        blend(&mut ours, choose(merits.iter().map(to_us), slack), round + 1);
    }
    his
}

/// So many choices, each as often as its chance says.
pub fn share_out(chances: &[f64], count: usize) -> Vec<usize> {
    let at = |nth: usize| {
        let mut left = (nth as f64 + 0.5) / count as f64;
        chances.iter().position(|chance| (left -= chance, left < 0.0).1).unwrap_or(0)
    };
    (0..count).map(at).collect()
}
