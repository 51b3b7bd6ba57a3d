//! Forced marches, fatigue and rest (R6).

use crate::model::{Exertion, Factor, News};
use crate::tests::kit::{Sketch, how_often};

fn chance(figure: &str, percent: u8) -> String {
    format!("{figure}: (conscript: {percent}, regular: {percent}, veteran: {percent}, elite: {percent})")
}

fn tiring() -> Sketch {
    Sketch::roads("A-B-C-D-E-F-G-H-I-J").rule("fatigue: true")
}

#[test]
fn r6_a_forced_march_adds_a_leg_for_headquarters_too() {
    let mut table = tiring().blue("HQ A, Foot A, Horse A").play();
    table.turn("Foot: march D, forced; Horse: march D, forced; HQ: march G, via D, speed 3, forced");
    assert_eq!(table.at("Foot Horse HQ"), "C D E");
}

#[test]
fn r6_a_fatigued_command_marches_at_its_normal_pace_and_recovers_only_at_rest() {
    let mut table = tiring().rule(&chance("forced_fatigue", 100)).rule(&chance("recovery", 100)).blue("Foot A").play();
    assert_eq!(table.write("Foot: march E, via C, forced").track("Foot", 3), "C D E");
    assert!(table.command("Foot").condition.fatigued);
    assert_eq!(table.idle(1).news("Foot"), [News::Recovered]);
}

#[test]
fn r6_there_is_no_check_if_the_extra_leg_is_not_marched_or_fatigue_is_off() {
    let sketch = tiring().rule(&chance("forced_fatigue", 100)).blue("Foot A");
    assert!(!sketch.play().turn("Foot: march B, forced").command("Foot").condition.fatigued);
    assert!(!sketch.rule("fatigue: false").play().turn("Foot: march C, forced").command("Foot").condition.fatigued);
}

#[test]
fn r6_the_check_goes_by_quality() {
    let tired = |quality: &str| {
        let sketch = tiring().blue(&format!("Foot A quality:{quality}"));
        how_often(50, |seed| sketch.seeded(seed).turn("Foot: march C, forced").command("Foot").condition.fatigued)
    };
    let (conscripts, elite) = (tired("Conscript"), tired("Elite"));
    assert!((20..=40).contains(&conscripts) && (3..=18).contains(&elite), "{conscripts} and {elite}");
}

#[test]
fn r6_battle_retreat_and_piquet_duty_call_for_a_check_too() {
    let tired_by = |figure, sketch: Sketch, order, name, cause| {
        assert!(sketch.rule(&chance(figure, 100)).play().turn(order).news(name).contains(&News::Fatigued(cause)));
    };
    let facing = |stance: &str| tiring().blue(&format!("Foot C stance:{stance}")).red("RedFoot C stance:Defend");
    tired_by("battle_fatigue", facing("Attack"), "", "RedFoot", Exertion::Battle);
    tired_by("retreat_fatigue", facing("Withdraw"), "", "Foot", Exertion::Retreat);
    tired_by("piquet_fatigue", tiring().blue("Horse A"), "Horse: piquets B", "Horse", Exertion::Piquets);
}

#[test]
fn r6_a_fatigued_division_fights_at_eighty_per_cent_and_reaches_a_battle_late() {
    let terms = |percent| {
        let sketch = tiring()
            .rule(&chance("forced_fatigue", percent))
            .blue("Foot1 C, Foot2 A")
            .red("RedFoot D stance:Defend odds:Never");
        let mut table = sketch.play();
        table.turn("Foot1: march D, stance attack; Foot2: march D, forced, stance attack").idle(1);
        let blue = table.battle().unwrap().forces.into_iter().find(|force| force.side == table.side("Blue")).unwrap();
        [Factor::Fatigue, Factor::Lateness]
            .map(|factor| blue.terms.iter().find(|term| term.factor == factor).unwrap().percent)
    };
    // Half of the men are in the division that tires.
    assert_eq!([terms(0), terms(100)], [[100, 95], [90, 85]]);
}

#[test]
fn r6_three_forced_days_in_a_week_count_as_forcing() {
    let men_left = |order| {
        let mut table = Sketch::roads("A-B-C-D-E-F-G").rule("forcing_loss: 100").blue("Foot A, Depot A").play();
        assert!(table.turn(order).idle(5).find("Foot").is_some());
        table.idle(1).find("Foot").map(|command| command.troops.men())
    };
    assert_eq!(men_left("Foot: march F, via D, forced"), Some(5600));
    assert_eq!(men_left("Foot: march G, via D, forced"), None);
}

#[test]
fn r6_a_second_week_of_forcing_running_costs_more() {
    let rules = Sketch::roads("A-B-C-D-E-F-G").rule("forcing_loss: 0").rule("forcing_again_loss: 100");
    let mut table = rules.field("turn: Week").blue("Foot A, Depot A").play();
    assert_eq!(table.turn("Foot: march G, via D, forced").at("Foot"), "G");
    assert_eq!(table.turn("Foot: march A, via D, forced").at("Foot"), "lost");
}

#[test]
fn r6_a_headquarters_never_tires() {
    let mut table = tiring().rule(&chance("forced_fatigue", 100)).blue("HQ A, Foot A under:HQ").play();
    table.turn("HQ: march C, all, forced");
    assert_eq!(["HQ", "Foot"].map(|name| table.command(name).condition.fatigued), [false, true]);
}
