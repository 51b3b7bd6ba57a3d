//! The day (W5) and the week's end (W6), stage by stage.
//!
//! A schedule cannot be suspended, so the day is three: before its battles, one battle, and after them. Whatever
//! passes between them is part of the saved state.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::characters::{agents, fates, travel};
use super::sea::{self, blockade, ports, squadrons};
use super::state::Clock;
use super::{
    assault, attrition, casualties, communications, contact, couriers, cross_country, diplomacy, engagement, errands,
    fatigue, garrison, land_allowance, letters, march, obedience, plunder, quarter, reactions, reinforcements, retreat,
    scouting, siege, standing, supply, transfers, victory,
};
use crate::model::Today;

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
    Transfers,
    EarlyCharacters,
    OrderOfMarch,
    RoadMarches,
    CrossCountry,
    Reinforcements,
    Scouting,
    Reactions,
    Battles,
    Assaults,
    Retreats,
    Couriers,
    FatigueAndRest,
    LateCharacters,
    Weather,
    Sieges,
    Supply,
    Attrition,
    FleetUpkeep,
    Recovery,
    Quarter,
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
                (
                    scouting::report_all,
                    contact::note_contacts,
                    letters::hand_over_first_orders,
                    obedience::open_letters,
                )
                    .chain()
                    .in_set(Stage::Scouting),
            ),
            before_battles: schedule(
                Part::DayBeforeBattles,
                (
                    (letters::send_follow_ons, begin_day).chain().in_set(Stage::Dawn),
                    (
                        transfers::detach,
                        squadrons::form_fleets,
                        squadrons::transfer_squadrons,
                        obedience::open_letters,
                        transfers::join_or_set_out,
                        squadrons::merge_fleets,
                        garrison::take_quarters,
                        errands::run,
                    )
                        .chain()
                        .in_set(Stage::Transfers),
                    (fates::sync_characters, travel::move_early).chain().in_set(Stage::EarlyCharacters),
                    (march::clear_roads, retreat::reserve_roads, march::draw_up).chain().in_set(Stage::OrderOfMarch),
                    march::march_in_order.in_set(Stage::RoadMarches),
                    (cross_country::move_all, sea::voyage::sail).chain().in_set(Stage::CrossCountry),
                    (
                        reinforcements::lose_the_misdirected,
                        reinforcements::arrive,
                        reinforcements::report_for_duty,
                        letters::hand_over_first_orders,
                    )
                        .chain()
                        .in_set(Stage::Reinforcements),
                    (garrison::take_quarters, errands::run, scouting::report_all).chain().in_set(Stage::Scouting),
                    (
                        reactions::react,
                        sea::reactions::react,
                        sea::reactions::drop_downstream,
                        scouting::report_after_reactions,
                    )
                        .chain()
                        .in_set(Stage::Reactions),
                    (
                        diplomacy::declare_wars,
                        sea::fight::fight_at_sea,
                        fates::sync_characters,
                        sea::retreat::fall_back,
                        garrison::sally,
                        contact::note_contacts,
                        contact::queue_battles,
                    )
                        .chain()
                        .in_set(Stage::Battles),
                )
                    .chain(),
            ),
            battle: schedule(
                Part::Battle,
                (engagement::settle_next, fates::sync_characters).chain().in_set(Stage::Battles),
            ),
            after_battles: schedule(
                Part::DayAfterBattles,
                (
                    (
                        garrison::return_inside,
                        garrison::sorties,
                        blockade::close_harbours,
                        siege::invest,
                        assault::storm,
                        blockade::count_the_wrecks,
                        fates::sync_characters,
                    )
                        .chain()
                        .in_set(Stage::Assaults),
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
                    (fates::sync_characters, travel::move_late, agents::scout).chain().in_set(Stage::LateCharacters),
                )
                    .chain(),
            ),
            week: schedule(
                Part::Week,
                (
                    sea::week::draw_the_weather.in_set(Stage::Weather),
                    // A city entered on the last day has changed hands, and feeds its captors; a gale may have opened a harbour.
                    (
                        standing::take_towns,
                        blockade::close_harbours,
                        siege::endure_the_week,
                        plunder::plunder_for_the_week,
                    )
                        .chain()
                        .in_set(Stage::Sieges),
                    supply::feed.in_set(Stage::Supply),
                    attrition::count_the_cost.in_set(Stage::Attrition),
                    sea::week::pay_upkeep.in_set(Stage::FleetUpkeep),
                    attrition::recover_order.in_set(Stage::Recovery),
                    quarter::collect.in_set(Stage::Quarter),
                )
                    .chain(),
            ),
            nightfall: schedule(
                Part::Nightfall,
                (
                    standing::take_towns,
                    ports::settle_in_port,
                    blockade::close_harbours,
                    ports::cancel_lost_passages,
                    standing::hear_from_cities,
                    communications::move_up_centres,
                    casualties::strike_out_the_beaten,
                    standing::hand_on_command,
                    fates::sync_characters,
                    fates::heal,
                    fates::appoint_chiefs,
                    travel::mark_the_start,
                    victory::judge,
                    land_allowance::forfeit_progress,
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
        if world.resource::<Clock>().today.ends_a_week() {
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
    clock.today = clock.today.next();
}

fn end_day(mut days: Query<&mut Today>, mut traffic: ResMut<march::Traffic>) {
    traffic.used.clear();
    for mut today in &mut days {
        *today = Default::default();
    }
}
