//! B3: what formations do in the quick battle.

use crate::game::Game;
use crate::model::{
    Aftermath, BattleReport, Circumstance, Disorder, Factor, ForceReport, Formation, Happening, Merit, Options, Stance,
    wording,
};
use crate::tests::kit::{Sketch, Table, how_often};

/// Blue and Red at B. Each has one division, with these options of a sketch.
#[derive(Clone)]
struct Trial {
    ground: Sketch,
    armies: [String; 2],
    stances: [Stance; 2],
    enemy: Formation,
    /// The days that pass before Red marches in from C. With none he is there from the start.
    red_comes_after: Option<u32>,
}

impl Trial {
    /// An even fight on open ground, in the boldest stance that the formation allows.
    fn of(formation: Formation) -> Self {
        let (ground, armies) = (Sketch::roads("A-B-C"), ["men:5000".into(), "men:5000".into()]);
        let stances = [formation.stances()[0], Stance::Attack];
        Self { ground, armies, stances, enemy: Formation::default(), red_comes_after: None }
    }

    fn blue(mut self, options: &str) -> Self {
        self.armies[0] = options.into();
        self
    }

    fn red(mut self, options: &str) -> Self {
        self.armies[1] = options.into();
        self
    }

    fn in_the_hills(self) -> Self {
        Self { ground: self.ground.ground('h', &[(6, 2)]), ..self }
    }

    fn awaited(self, days: u32) -> Self {
        Self { red_comes_after: Some(days), ..self }
    }

    fn such_that(self, circumstance: Circumstance) -> Self {
        use Circumstance::*;
        let stances = |stances| Self { stances, ..self.clone() };
        match circumstance {
            Always | Attacking | OpenGround | EnemyAttacking | WeakInHorse | NotSprung => self,
            Defending => stances([Stance::Defend, Stance::Attack]),
            Skirmishing => stances([Stance::Skirmish, Stance::Attack]),
            EnemyStanding => stances([Stance::Attack, Stance::Defend]),
            Superior => self.blue("men:7000"),
            Outnumbered => self.red("men:7000"),
            StrongInHorse => self.blue("type:Light_horse"),
            StrongInGuns => self.blue("type:Foot_artillery"),
            Veterans => self.blue("men:5000 quality:Veteran"),
            Conscripts => self.blue("men:5000 quality:Conscript"),
            AbleLeader => self.blue("men:5000 rating:7"),
            PoorLeader => self.blue("men:5000 rating:4"),
            EnemyStrongInHorse => self.red("type:Light_horse"),
            EnemyStrongInGuns => self.red("type:Foot_artillery"),
            EnemyAbleLeader => self.red("men:5000 rating:7"),
            EnemyPoorLeader => self.red("men:5000 rating:4"),
            RoughGround => self.in_the_hills(),
            Sprung | DayInWait => self.awaited(0),
            SprungFromCover => self.in_the_hills().awaited(0),
        }
    }

    fn play(&self, formation: Formation, seed: u64) -> Table {
        let army = |nth: usize, name: &str, place: &str| {
            format!("{name} {place} odds:Never stance:{:?} {}", self.stances[nth], self.armies[nth])
        };
        let red = army(1, "RedFoot", if self.red_comes_after.is_some() { "C" } else { "B" });
        let mut table = self.ground.clone().blue(&army(0, "Foot", "B")).red(&red).seeded(seed);
        table.write(&format!("Foot: formation {}; RedFoot: formation {}", formation.name(), self.enemy.name()));
        if let Some(days) = self.red_comes_after {
            table.idle(days).write("RedFoot: march B");
        }
        table.idle(1);
        // Those who meet on the march may fight only on the next day.
        if self.red_comes_after.is_some() && table.battle().is_none() {
            table.idle(1);
        }
        table
    }

    /// With Blue first, by the first dice that bring a fight about.
    fn fight(&self, formation: Formation) -> BattleReport {
        let mut report = (1..40).find_map(|seed| self.play(formation, seed).battle()).unwrap();
        report.forces.sort_by_key(|force| force.side);
        report
    }

    fn escapes(&self, formation: Formation) -> usize {
        how_often(40, |seed| self.play(formation, seed).saw(|what| matches!(what, Happening::SlippedAway { .. })))
    }

    fn routs(&self, formation: Formation) -> usize {
        how_often(20, |seed| self.play(formation, seed).battle().unwrap().routed)
    }
}

fn term(force: &ForceReport) -> u32 {
    force.terms.iter().find(|term| term.factor == Factor::Formation).map_or(100, |term| term.percent)
}

/// Blue's gain from one merit, in whatever that merit is measured by. The scenario strips the formation of all its
/// other figures, so that nothing else can be the cause.
fn gain(formation: Formation, merit: &Merit) -> i64 {
    let only = |owner: Formation, line: String| {
        let (trial, other) = (Trial::of(formation), format!("{formation:?}: (),"));
        let other = if owner == formation { "" } else { &other };
        Trial { ground: trial.ground.rule(&format!("formations: {{{other} {owner:?}: ({line})}}")), ..trial }
    };
    let change = |trial: Trial, measure: &dyn Fn(&Trial, Formation) -> u64| {
        measure(&trial, formation) as i64 - measure(&trial, Formation::default()) as i64
    };
    let power = |nth: usize| move |trial: &Trial, formation| trial.fight(formation).forces[nth].power;
    let lost = |nth: usize| move |trial: &Trial, formation| trial.fight(formation).forces[nth].lost();
    match merit {
        Merit::Power(when, points) => {
            change(only(formation, format!("power: {{{when:?}: {points}}}")).such_that(*when), &power(0))
        }
        Merit::Against(enemies, points) => {
            let trial = only(formation, format!("against: {{{:?}: {points}}}", enemies[0]));
            change(Trial { enemy: enemies[0], ..trial }, &power(0))
        }
        Merit::Exposed(enemies, points) => {
            let trial = only(enemies[0], format!("against: {{{formation:?}: {points}}}"));
            -change(Trial { enemy: enemies[0], ..trial }, &power(1))
        }
        Merit::Aftermath(what, points) => {
            let trial = only(formation, format!("aftermath: {{{what:?}: {points}}}"));
            match what {
                Aftermath::Losses => -change(trial, &lost(0)),
                Aftermath::EnemyLosses => change(trial, &lost(1)),
                Aftermath::Pursuit => {
                    let trial = trial
                        .blue("type:Heavy_horse men:2000 quality:Elite rating:9")
                        .red("type:Militia men:4000 quality:Conscript rating:1");
                    change(
                        Trial { ground: trial.ground.rule("rout_odds: 100").rule("pursuit_loss: 20"), ..trial },
                        &lost(1),
                    )
                }
                Aftermath::Steadiness => {
                    -change(trial.red("men:9500"), &|trial, formation| trial.routs(formation) as u64)
                }
                Aftermath::Escape => change(trial, &|trial, formation| trial.escapes(formation) as u64),
            }
        }
    }
}

#[test]
fn b3_every_stated_strength_and_weakness_shows_in_a_fight() {
    let table = Trial::of(Formation::default()).play(Formation::default(), 1);
    let rules = &table.game.theatre().rules;
    for &formation in Formation::ALL {
        for (merits, sign) in [(formation.strengths(rules), 1), (formation.weaknesses(rules), -1)] {
            for merit in merits {
                assert_eq!(gain(formation, &merit).signum(), sign, "{formation:?}: {merit}");
            }
        }
    }
}

#[test]
fn b3_the_figures_that_apply_add_up_to_a_term_of_the_report() {
    let trial = Trial::of(Formation::Wedge).blue("men:5000 quality:Veteran").red("type:Foot_artillery");
    let forces = Trial { enemy: Formation::GeneralLine, ..trial }.fight(Formation::Wedge).forces;
    assert_eq!(forces.each_ref().map(term), [100 + 15 + 14 - 14, 100 + 8 + 5]);
}

#[test]
fn b3_an_ambush_gains_from_five_days_in_place_and_from_rough_ground() {
    let ambush = |trial: Trial| term(&trial.fight(Formation::Ambush).forces[0]);
    let trial = Trial::of(Formation::Ambush);
    assert_eq!([0, 2, 4, 8].map(|days| ambush(trial.clone().awaited(days))), [118, 124, 130, 130]);
    assert_eq!(ambush(trial.in_the_hills().awaited(4)), 142);
}

#[test]
fn b3_an_ambush_disorders_an_enemy_who_enters_its_hex_and_no_other() {
    let shaken =
        |table: &Table| table.command("RedFoot").condition.disorder.iter().any(|count| count.0 == Disorder::Ambushed);
    let sprung = Trial::of(Formation::Ambush).awaited(1).play(Formation::Ambush, 1);
    let report = sprung.battle().unwrap();
    assert_eq!((report.ambushed, shaken(&sprung)), (Some(sprung.side("Red")), true));
    assert_eq!(wording::battle_aftermath(sprung.game.theatre(), &report).last().unwrap(), "Red walked into an ambush.");

    let mut marched = Sketch::roads("A-B-C").blue("Foot A odds:Never").red("RedFoot B stance:Defend odds:Never").play();
    marched.write("Foot: march B, formation Ambush");
    let report = (0..2).find_map(|_| marched.idle(1).battle()).unwrap();
    assert_eq!((report.ambushed, report.forces.iter().map(term).min(), shaken(&marched)), (None, Some(80), false));
}

#[test]
fn b3_an_ambush_is_sprung_in_a_week_turn_too() {
    let mut table = Sketch::roads("A-B-C")
        .field("turn: Week")
        .blue("Foot B stance:Attack odds:Never")
        .red("RedFoot C odds:Never")
        .play();
    table.turn("Foot: hold, formation Ambush").turn("RedFoot: march B");
    let report = table.battle().unwrap();
    assert_eq!((report.ambushed, report.forces.iter().map(term).max()), (Some(table.side("Red")), Some(130)));
}

#[test]
fn b3_an_ambush_that_lets_its_moment_pass_is_not_sprung() {
    let mut table = Sketch::roads("A-B-C").blue("Foot B stance:Defend odds:Never").red("RedFoot C odds:Never").play();
    table.turn("RedFoot: march B, stance defend").idle(1).turn("Foot: stance attack, formation Ambush");
    let report = table.battle().unwrap();
    assert_eq!((report.ambushed, report.forces.iter().map(term).min()), (None, Some(80)));
}

#[test]
fn b3_a_figure_out_of_range_is_a_mistake_in_the_scenario() {
    let sketch = Sketch::roads("A-B").blue("Foot A").rule("formations: {Wedge: (power: {Always: 300})}");
    let problems = crate::scenario::read(&sketch.ron()).into_result("test").err().unwrap().to_string();
    assert!(problems.contains("from -128 to 127"), "{problems}");
}

#[test]
fn b3_a_scenarios_own_figures_rule_the_fight_and_the_words_and_are_saved() {
    let line =
        "formations: {Wedge: (power: {Always: -128, OpenGround: -128}, aftermath: {Losses: -128, Steadiness: -128})}";
    let trial = Trial { ground: Sketch::roads("A-B-C").rule(line), ..Trial::of(Formation::Wedge) };
    let blue = &trial.fight(Formation::Wedge).forces[0];
    assert_eq!((term(blue), blue.lost() - blue.prisoners()), (10, 0));
    let loaded = Game::from_save(&trial.play(Formation::Wedge, 1).game.to_save()).unwrap();
    let words = [Formation::Wedge, Formation::Pincer].map(|formation| formation.weakness(&loaded.theatre().rules));
    assert_eq!(words, ["−128% in any fight", "−12% with little horse"]);
}

#[test]
fn b2_a_formation_that_the_shifted_stance_forbids_becomes_stand_and_defend() {
    let fought_in = |formation: Formation| {
        let sketch = Sketch::roads("A-B-C").blue("Foot B men:3000 stance:Attack odds:Whole");
        let mut table = sketch.red("RedFoot B men:5000 stance:Attack").play();
        let forces = table.turn(&format!("Foot: formation {}", formation.name())).battle().unwrap().forces;
        forces.iter().find(|force| force.side == table.side("Blue")).map(|blue| (blue.stance, blue.formation)).unwrap()
    };
    assert_eq!(fought_in(Formation::Wedge), (Stance::Defend, Formation::StandAndDefend));
    assert_eq!(fought_in(Formation::Pincer), (Stance::Defend, Formation::Pincer));
}
