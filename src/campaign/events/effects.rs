//! E2: what an event does.

use std::collections::BTreeSet;

use super::{Finale, Teller};
use crate::campaign::Reinforcement;
use crate::model::{
    Answer, Audience, Cause, CommandId, Day, Fate, Happening, News, Question, RoadNews, Spell, StoryNews, WILL_POINT,
};
use crate::scenario::edit::same;
use crate::scenario::events::{Effect, road_between};
use crate::scenario::format::Scenario;
use crate::text::tidy;

impl Teller<'_, '_> {
    pub(super) fn tell(&mut self, audience: impl Into<Audience>, news: StoryNews) {
        self.casualties.log.tell(audience, Happening::Story(news));
    }

    pub(super) fn bring_about(&mut self, scenario: &Scenario, event: usize, effect: &Effect) {
        const CHECKED: &str = "the scenario's check has found all that an event names";
        let (theatre, today) = (self.casualties.forces.theatre(), self.casualties.log.today());
        let side_named = |name: &str| theatre.side_named(name).expect(CHECKED);
        let road = |between| road_between(&theatre.map, between).expect(CHECKED);
        // Its place among the scenario's effects of its kind.
        let rank = |is_alike: &dyn Fn(&Effect) -> bool| {
            scenario.effects().take_while(|&other| !std::ptr::eq(other, effect)).filter(|other| is_alike(other)).count()
        };
        match effect {
            Effect::Message { to, text } => {
                let audience: Audience = to.iter().map(|side| side_named(side)).collect();
                self.tell(audience, StoryNews::Message(text.clone()));
            }
            Effect::Ask { side, text, answers } => {
                let answers = answers.iter().map(|it| Answer { text: tidy(&it.text), weight: it.weight }).collect();
                let (side, question) = (side_named(side), Question { event, text: text.clone(), answers });
                let open = &mut self.casualties.intelligence.by_side[side.index()].told.questions;
                if !open.contains(&question) {
                    open.push(question.clone());
                    self.tell(side, StoryNews::Asked(question));
                }
            }
            Effect::Arrive(name) => self.call_up(theatre.command_named(name).expect(CHECKED)),
            Effect::Withdraw(name) => self.take_off(theatre.command_named(name).expect(CHECKED), Fate::Recalled),
            Effect::Surrender(name) => self.take_off(theatre.command_named(name).expect(CHECKED), Fate::Surrendered),
            Effect::Points { side, points } => {
                let (side, points) = (side_named(side), *points as u16);
                self.casualties.standings.board.awarded.push((side, points));
                self.tell(Audience::EVERYONE, StoryNews::Points(side, points));
            }
            Effect::Will { army, change } => {
                let army = theatre.army_ids().find(|&id| same(&theatre.army(id).name, army)).expect(CHECKED);
                let army = self.casualties.standings.army_mut(army);
                let most = 100 - i32::from(army.will);
                *army.today.entry(Cause::Events).or_default() += most.min(*change) * WILL_POINT;
            }
            Effect::Money { side, talents } => {
                let side = side_named(side);
                let treasury = &mut self.casualties.standings.sides[side.index()].treasury;
                let before = std::mem::replace(treasury, treasury.saturating_add_signed(*talents));
                let change = treasury.wrapping_sub(before) as i32;
                self.tell(side, StoryNews::Talents(side, change));
            }
            Effect::Treaty { between: (one, other), relation } => {
                let sides = [side_named(one), side_named(other)];
                self.story.treaties.push((sides, *relation));
                self.tell(Audience::EVERYONE, StoryNews::Treaty(sides, *relation));
            }
            Effect::Condition { .. } => {
                let first = theatre.conditions.partition_point(|condition| !condition.waits);
                let nth = first + rank(&|other| matches!(other, Effect::Condition { .. }));
                if self.casualties.standings.board.waiting.remove(&nth) {
                    self.casualties.standings.board.met[nth] = None;
                    self.tell(Audience::EVERYONE, StoryNews::NewCondition(nth));
                }
            }
            Effect::Weather { kind, days } => {
                let spell = Spell { kind: *kind, until: today.plus(days.unsigned_abs()) };
                self.casualties
                    .intelligence
                    .by_side
                    .iter_mut()
                    .for_each(|knowledge| knowledge.told.weather = Some(spell));
                self.tell(Audience::EVERYONE, StoryNews::Weather(spell));
            }
            Effect::Doctrine { side, .. } => {
                let nth = rank(&|other| matches!(other, Effect::Doctrine { side: its, .. } if same(its, side)));
                let side = side_named(side);
                self.casualties.intelligence.by_side[side.index()].told.doctrine = Some(nth);
            }
            Effect::CloseRoad { between } => self.story.roads.push((road(between), RoadNews::Closed)),
            Effect::BreakBridge { between } => self.story.roads.push((road(between), RoadNews::Broken)),
            Effect::OpenRoad { between } => self.story.roads.push((road(between), RoadNews::Opened)),
            Effect::End { winner } => _ = self.story.ending.get_or_insert(Finale { winner: Some(side_named(winner)) }),
            Effect::Draw => _ = self.story.ending.get_or_insert(Finale { winner: None }),
        }
    }

    /// A command with all that is under it or aboard it, on the map or still to come, but for branches that `stay`.
    fn party(&self, head: CommandId, stays: impl Fn(CommandId) -> bool) -> BTreeSet<CommandId> {
        let forces = &self.casualties.forces;
        let present = forces.everyone().into_iter().map(|unit| (unit.id, forces.get(unit.id)));
        let present = present.map(|(id, unit)| (id, [unit.chain.superior, unit.position.aboard]));
        let coming = self.expected.coming.iter().map(|coming| &coming.command);
        let links: Vec<_> =
            present.chain(coming.map(|it| (it.id(), [it.chain.superior, it.position.aboard]))).collect();
        let mut party = BTreeSet::from([head]);
        loop {
            let joins = |link: &&(CommandId, [Option<CommandId>; 2])| {
                !party.contains(&link.0) && link.1.iter().flatten().any(|above| party.contains(above)) && !stays(link.0)
            };
            let more: Vec<CommandId> = links.iter().filter(joins).map(|link| link.0).collect();
            if more.is_empty() {
                return party;
            }
            party.extend(more);
        }
    }

    /// Those under it that wait for an event of their own do not come with it.
    fn call_up(&mut self, head: CommandId) {
        let (theatre, today) = (self.casualties.forces.theatre(), self.casualties.log.today());
        let called =
            |effect: &Effect| if let Effect::Arrive(name) = effect { theatre.command_named(name) } else { None };
        let awaited: BTreeSet<CommandId> =
            self.script.scenario.iter().flat_map(|it| it.effects()).filter_map(called).collect();
        let party = self.party(head, |id| awaited.contains(&id));
        for coming in self.expected.coming.iter_mut().filter(|coming| party.contains(&coming.command.id())) {
            if std::mem::replace(&mut coming.day, today) == Day::NEVER {
                let (identity, theatre) = (coming.command.identity, self.casualties.forces.theatre());
                self.casualties.standings.army_mut(theatre.army_of(identity.id, identity.side)).men +=
                    u64::from(coming.command.troops.men());
                self.casualties
                    .log
                    .tell(identity.side, Happening::Story(StoryNews::Coming(Box::new(coming.command.clone()))));
            }
        }
        self.expected.coming.sort_by_key(|coming| (coming.day, coming.command.id()));
    }

    /// Ships are left as they are, with their passengers. Those that have yet to come stay away.
    fn take_off(&mut self, head: CommandId, fate: Fate) {
        let party = self.party(head, |_| false);
        let stays_away =
            |coming: &mut Reinforcement| party.contains(&coming.command.id()) && !coming.command.is_afloat();
        for coming in self.expected.coming.extract_if(.., stays_away).filter(|coming| coming.day != Day::NEVER) {
            let (command, news) =
                (&coming.command, News::Lost { fate: Fate::CalledOff, men: coming.command.troops.men() });
            self.casualties.log.news(command.identity, command.cell(), news);
        }
        let ashore: Vec<CommandId> =
            self.casualties.forces.identities().map(|unit| unit.id).filter(|id| party.contains(id)).collect();
        for id in ashore {
            match fate {
                Fate::Recalled => self.casualties.release(id, fate),
                _ => self.casualties.lose_command(id, fate),
            }
        }
    }
}
