//! What happens when armies meet.

mod alliances;
mod battles;
mod contact;
mod disorder;
mod formation_fights;
mod overruns;
mod pursuit;
mod retreats;
mod stances;
