//! Warnings about ships and characters.

use super::{Concern, Notes, POOR_CHANCE, gravity_of};
use crate::game::View;
use crate::game::forecast::ForecastDay;
use crate::model::{
    Berth, CharacterNews, CommandId, Delay, Failure, Happening, Marched, News, Order, Posting, SeaNews, Shipping,
    Travel, wording,
};

pub fn at_sea(view: &View, day: &ForecastDay, notes: &mut Notes) {
    let (theatre, date) = (&view.theatre, view.theatre.calendar.short(day.day));
    // A later week's orders can still bring the ships in.
    let is_this_week = day.day <= view.today.next().end_of_week();
    let risk = || wording::risk_at_sea(view.rules(), view.chance_of_a_gale());
    for event in &day.events {
        if let Happening::SeaOutlook(outlook) = &event.what
            && outlook.chance < POOR_CHANCE
        {
            let place = theatre.place(outlook.cell);
            let text = format!("a sea fight {place:#} on {date}. {}", wording::sea_outlook(outlook));
            for &fleet in &outlook.forces[0].fleets {
                notes.add_graded((Concern::PoorOdds, gravity_of(outlook.chance)), fleet, outlook.cell, text.clone());
            }
        }
        let Happening::Command { command, at, ref news } = event.what else { continue };
        let mut note = |concern, text| notes.add_graded((concern, is_this_week.into()), command, at, text);
        match *news {
            News::Sea(SeaNews::Upkeep { berth, talents, paid }) if is_this_week => {
                if berth.is_at_sea() {
                    note(Concern::AtSea, format!("the week ends {} on {date}. {}", wording::berth(berth), risk()));
                }
                if let Some(city) = view.unscouted_city_near(at).filter(|_| berth == Berth::Beach) {
                    let (city, risk) = (theatre.town_name(city), risk());
                    let text =
                        format!("{city} is not scouted. If it has a garrison, the week ends at sea on {date}. {risk}");
                    note(Concern::AtSea, text);
                }
                if !paid {
                    let text = format!(
                        "the treasury cannot find the {talents} talents of upkeep on {date}, so squadrons and troops aboard may be lost."
                    );
                    note(Concern::Unpaid, text);
                }
            }
            News::Waited(why) | News::Marched(Marched { halted: Some(why), .. })
                if matches!(why, Delay::RiverBarred | Delay::Laden | Delay::NoShips) =>
            {
                note(Concern::CannotBeDone, format!("{}.", wording::delay(theatre, why)));
            }
            _ => {}
        }
    }
}

/// P3, P5: orders that range or timing will defeat.
pub fn characters(view: &View, orders: &[Order], day: &ForecastDay, notes: &mut Notes) {
    let travel =
        |id: CommandId| orders.iter().rev().find(|order| order.command == id).and_then(|order| order.mission()?.travel);
    let leaves_early = |id| matches!(travel(id), Some(Travel::Move(_)));
    let is_deserted = |head| {
        let mut members = view.characters.iter().filter(|member| member.post == Posting::Member(head)).peekable();
        members.peek().is_some() && members.all(|member| leaves_early(member.id))
    };
    for event in &day.events {
        let Happening::Command { command, at, news: News::Character(CharacterNews::Failed(why)) } = event.what else {
            continue;
        };
        let text = match why {
            Failure::NobodyNear => continue,
            Failure::NoCompany if is_deserted(command) => {
                "its last member leaves first, which disbands the company, so it cannot be moved. Move and join would work.".into()
            }
            Failure::Commands(None) if is_deserted(command) && leaves_early(command) => {
                "those who move alone set out in a drawn order, so this works only if he goes after every member. Move and join is sure.".into()
            }
            why => format!("the order will fail: {}.", wording::failure(&view.theatre, why)),
        };
        notes.add(Concern::Timing, command, at, text);
    }
}
