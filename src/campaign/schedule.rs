//! The day (W5) and the week's end (W6), stage by stage.
//!
//! A schedule cannot be suspended, so the day is three: before its battles, one battle, and after them. Whatever
//! passes between them is part of the saved state.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::ScheduleSystem;

use super::characters::{agents, fates, travel};
use super::sea::{self, blockade, ports, squadrons};
use super::state::Clock;
use super::{
    assault, attrition, bridges, casualties, collapse, commanders, communications, conditions, contact, couriers,
    cross_country, diplomacy, engagement, errands, events, fatigue, garrison, land_allowance, letters, march,
    neutral_ground, obedience, overrun, plunder, quarter, reactions, reinforcements, retreat, scoreboard, scouting,
    siege, standing, supply, transfers, victory, will,
};
use crate::model::Today;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Opening,
    Resignations,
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
    Commanders,
    OrderOfMarch,
    RoadMarches,
    CrossCountry,
    Overruns,
    Reinforcements,
    Scouting,
    Reactions,
    Meetings,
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
    pub resignations: Schedule,
    pub before_battles: Schedule,
    pub battle: Schedule,
    after_battles: Schedule,
    week: Schedule,
    nightfall: Schedule,
}

impl Schedules {
    pub fn new() -> Self {
        Self {
            opening: Part::Opening.schedule(Stage::Scouting.runs((
                scouting::report_all,
                contact::note_contacts,
                letters::hand_over_first_orders,
                obedience::open_letters,
                will::tell_the_troops,
                scoreboard::keep_score,
            ))),
            resignations: Part::Resignations.schedule(Stage::Reckoning.runs((scoreboard::keep_score, victory::judge))),
            before_battles: Part::DayBeforeBattles.schedule((
                Stage::Dawn.runs((letters::send_follow_ons, begin_day)),
                Stage::Transfers.runs((
                    transfers::detach,
                    squadrons::form_fleets,
                    squadrons::transfer_squadrons,
                    obedience::open_letters,
                    transfers::join_or_set_out,
                    squadrons::merge_fleets,
                    garrison::take_quarters,
                    errands::run,
                )),
                Stage::EarlyCharacters.runs((fates::sync_characters, travel::move_early)),
                Stage::Commanders.runs((commanders::plan_the_day.pipe(commanders::hand_out), errands::run)),
                Stage::OrderOfMarch.runs((march::clear_roads, retreat::reserve_roads, march::draw_up)),
                Stage::RoadMarches.runs(march::march_in_order),
                Stage::CrossCountry.runs((cross_country::move_all, sea::voyage::sail)),
                Stage::Overruns.runs((sweep(), march::march_on, sweep(), march::march_on)),
                Stage::Reinforcements.runs((
                    reinforcements::lose_the_misdirected,
                    reinforcements::arrive,
                    reinforcements::report_for_duty,
                    letters::hand_over_first_orders,
                )),
                Stage::Scouting.runs((garrison::take_quarters, errands::run, scouting::report_all)),
                Stage::Reactions.runs((
                    reactions::react,
                    sea::reactions::react,
                    sea::reactions::drop_downstream,
                    scouting::report_after_reactions,
                )),
                Stage::Meetings.runs((commanders::meet_the_enemy.pipe(commanders::hand_out),)),
                Stage::Battles.runs((
                    diplomacy::declare_wars,
                    sea::fight::fight_at_sea,
                    fates::sync_characters,
                    sea::retreat::fall_back,
                    sweep(),
                    garrison::sally,
                    contact::note_contacts,
                    contact::queue_battles,
                )),
            )),
            battle: Part::Battle.schedule(Stage::Battles.runs((
                engagement::settle_next,
                events::note_the_battle.run_if(events::has_events),
                fates::sync_characters,
            ))),
            after_battles: Part::DayAfterBattles.schedule((
                Stage::Assaults.runs((
                    garrison::return_inside,
                    garrison::sorties,
                    blockade::close_harbours,
                    siege::invest,
                    assault::storm,
                    blockade::count_the_wrecks,
                    fates::sync_characters,
                )),
                Stage::Retreats.runs((
                    retreat::fall_back,
                    commanders::remember_the_fight,
                    contact::forget_ended,
                    scouting::report_after_fighting,
                    contact::note_late_contacts,
                )),
                Stage::Couriers.runs(couriers::ride),
                Stage::FatigueAndRest.runs(fatigue::tire_and_rest),
                Stage::LateCharacters.runs((fates::sync_characters, travel::move_late, agents::scout)),
            )),
            week: Part::Week.schedule((
                Stage::Weather.runs(sea::week::draw_the_weather),
                // A city entered on the last day has changed hands, and feeds its captors; a gale may have opened a harbour.
                Stage::Sieges.runs((
                    standing::take_towns,
                    blockade::close_harbours,
                    siege::endure_the_week,
                    plunder::plunder_for_the_week,
                )),
                Stage::Supply.runs(supply::feed),
                Stage::Attrition.runs(attrition::count_the_cost),
                Stage::FleetUpkeep.runs(sea::week::pay_upkeep),
                Stage::Recovery.runs(attrition::recover_order),
                Stage::Quarter.runs(quarter::collect),
            )),
            nightfall: Part::Nightfall.schedule(
                Stage::Reckoning.runs((
                    standing::take_towns,
                    (bridges::work.pipe(bridges::change_the_map), bridges::strike_off_orders).chain(),
                    neutral_ground::note_trespasses,
                    tell_the_story(),
                    ports::settle_in_port,
                    blockade::close_harbours,
                    ports::cancel_lost_passages,
                    standing::hear_from_cities,
                    communications::move_up_centres,
                    (
                        conditions::march_off,
                        will::desert,
                        collapse::tighten_rings,
                        fates::sync_characters,
                        will::weigh,
                        collapse::break_the_spent,
                        collapse::send_home,
                        will::tell_the_troops,
                    )
                        .chain(),
                    casualties::strike_out_the_beaten,
                    standing::hand_on_command,
                    fates::sync_characters,
                    fates::heal,
                    fates::appoint_chiefs,
                    travel::mark_the_start,
                    scoreboard::keep_score,
                    victory::judge,
                    land_allowance::forfeit_progress,
                    end_day,
                )),
            ),
        }
    }

    pub fn end_day(&mut self, world: &mut World) {
        self.after_battles.run(world);
        if world.resource::<Clock>().today.ends_a_week() {
            self.week.run(world);
        }
        self.nightfall.run(world);
    }
}

impl Part {
    /// The stages run one after another.
    fn schedule<M>(self, stages: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
        let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
        let mut schedule = Schedule::new(self);
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(settings);
        schedule.add_systems(stages.chain());
        schedule
    }
}

impl Stage {
    /// The systems run one after another.
    fn runs<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> ScheduleConfigs<ScheduleSystem> {
        systems.chain().in_set(self)
    }
}

/// E1.
fn tell_the_story() -> ScheduleConfigs<ScheduleSystem> {
    let arrivals = (
        reinforcements::arrive,
        reinforcements::report_for_duty,
        letters::hand_over_first_orders,
        scouting::report_all,
        contact::note_late_contacts,
    );
    (
        events::note_the_fallen,
        events::fire,
        events::keep_treaties,
        bridges::of_the_story.pipe(bridges::change_the_map),
        fates::sync_characters,
        contact::forget_ended,
        arrivals.chain().run_if(events::has_newcomers),
        events::spread_the_weather,
    )
        .chain()
        .run_if(events::has_events)
}

/// R13.
fn sweep() -> ScheduleConfigs<ScheduleSystem> {
    (overrun::sweep_aside, fates::sync_characters, retreat::give_way, fates::sync_characters).chain()
}

fn begin_day(mut clock: ResMut<Clock>) {
    clock.today = clock.today.next();
}

fn end_day(mut days: Query<&mut Today>, mut traffic: ResMut<march::RoadTraffic>) {
    traffic.used.clear();
    for mut today in &mut days {
        *today = Default::default();
    }
}
