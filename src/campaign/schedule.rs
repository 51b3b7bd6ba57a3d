//! The day (W5) and the week's end (W6), stage by stage.
//!
//! A schedule cannot be suspended, so the day is three: before its battles, one battle, and after them. Whatever
//! passes between them is part of the saved state.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::state::Clock;
use super::{
    contact, country, couriers, engagement, fatigue, letters, march, reinforcements, retreat, scouting, standing,
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Opening,
    DayBeforeBattles,
    Battle,
    DayAfterBattles,
    Week,
    Nightfall,
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Dawn,
    OrderOfMarch,
    RoadMarches,
    CrossCountry,
    Reinforcements,

    Scouting,
    Battles,
    Retreats,
    Couriers,
    FatigueAndRest,
    Attrition,
    Reckoning,
}

pub struct Schedules {
    pub opening: Schedule,
    before_battles: Schedule,
    battle: Schedule,
    after_battles: Schedule,
    week: Schedule,
    nightfall: Schedule,
}

impl Schedules {
    pub fn new() -> Self {
        Self {
            opening: schedule(
                Part::Opening,
                (scouting::report_all, contact::note_contacts, letters::hand_over_first_orders, letters::open)
                    .chain()
                    .in_set(Stage::Scouting),
            ),
            before_battles: schedule(
                Part::DayBeforeBattles,
                (
                    (letters::send_follow_ons, begin_day, letters::open).chain().in_set(Stage::Dawn),
                    (march::clear_roads, retreat::reserve_roads, march::draw_up).chain().in_set(Stage::OrderOfMarch),
                    march::march_in_order.in_set(Stage::RoadMarches),
                    country::make_for_the_roads.in_set(Stage::CrossCountry),
                    (reinforcements::arrive, reinforcements::report_for_duty, letters::hand_over_first_orders)
                        .chain()
                        .in_set(Stage::Reinforcements),
                    scouting::report_all.in_set(Stage::Scouting),
                    (contact::note_contacts, contact::queue_battles).chain().in_set(Stage::Battles),
                )
                    .chain(),
            ),
            battle: schedule(Part::Battle, engagement::settle_next.in_set(Stage::Battles)),
            after_battles: schedule(
                Part::DayAfterBattles,
                (
                    (
                        retreat::fall_back,
                        contact::forget_ended,
                        scouting::report_after_fighting,
                        contact::note_contacts,
                    )
                        .chain()
                        .in_set(Stage::Retreats),
                    couriers::ride.in_set(Stage::Couriers),
                    fatigue::tire_and_rest.in_set(Stage::FatigueAndRest),
                )
                    .chain(),
            ),
            week: schedule(Part::Week, fatigue::count_the_cost_of_forcing.in_set(Stage::Attrition)),
            nightfall: schedule(
                Part::Nightfall,
                (
                    standing::take_towns,
                    standing::strike_out_the_beaten,
                    standing::hand_on_command,
                    standing::judge,
                    end_day,
                )
                    .chain()
                    .in_set(Stage::Reckoning),
            ),
        }
    }

    pub fn begin_day(&mut self, world: &mut World) {
        self.before_battles.run(world);
    }

    pub fn settle_next(&mut self, world: &mut World) {
        self.battle.run(world);
    }

    pub fn end_day(&mut self, world: &mut World) {
        self.after_battles.run(world);
        if world.resource::<Clock>().0.ends_a_week() {
            self.week.run(world);
        }
        self.nightfall.run(world);
    }
}

fn schedule<M>(part: Part, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::new(part);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() });
    schedule.add_systems(systems);
    schedule
}

fn begin_day(mut clock: ResMut<Clock>) {
    clock.0 = clock.0.next();
}

fn end_day(mut days: Query<&mut crate::model::Today>, mut traffic: ResMut<march::Traffic>) {
    traffic.used.clear();
    for mut today in &mut days {
        *today = Default::default();
    }
}
