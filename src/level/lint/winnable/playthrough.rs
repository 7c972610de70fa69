//! All that could ever happen on one difficulty: a fixed point of reach, keys and signals.

use std::collections::{HashMap, HashSet, VecDeque};

use super::flood::Flood;
use super::reach::{Spaces, arrival, middle_at};
use crate::format::Difficulty;
use crate::format::placements::{ActsOn, EntityType, Opens};
use crate::level::lint::progress::Shortages;
use crate::level::lint::wiring::{
    UNLIMITED, key_given, key_needed, link_of, most_firings, receivers,
};
use crate::level::{Class, Entity, EntityId, Level, Mover, Relay};

/// An entity whose firings have risen this often counts as firing for ever, so that a loop ends.
const MOST_RISES: u32 = 64;

/// What has happened to one entity. No field ever goes down.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub signals: u32,
    /// How often it has been opened, pressed, entered, taken, broken or killed.
    pub uses: u32,
    rises: u32,
}

pub struct Playthrough<'a> {
    pub level: &'a Level,
    difficulty: Difficulty,
    /// Where the player's middle can be.
    pub body: Flood<'a>,
    /// Where the player's shots and hands can get to, if they could go round corners.
    pub line: Flood<'a>,
    /// From where an enemy could come to a crusher, a teleporter or the void, and so die unshot.
    danger: Flood<'a>,
    has_enemies: bool,
    tallies: Vec<Tally>,
    keys: HashSet<String>,
    /// Those that wait for each key, and for a call to each link.
    by_key: HashMap<&'a str, Vec<EntityId>>,
    by_link: HashMap<&'a str, Vec<EntityId>>,
    called_links: HashSet<&'a str>,
    /// Those for which something has changed.
    to_review: VecDeque<EntityId>,
}

impl<'a> Playthrough<'a> {
    /// It plays as if the `shortages` had been mended.
    pub fn run(
        level: &'a Level,
        spaces: &'a Spaces,
        shortages: &Shortages,
        difficulty: Difficulty,
    ) -> Self {
        let mut play = Self::new(level, spaces, difficulty);
        let locks = shortages.keyless.iter().map(|&id| &level.entities[id]);
        play.keys
            .extend(locks.filter_map(key_needed).map(String::from));
        for (id, _) in &shortages.unsignalled {
            play.tallies[id.index()].signals = UNLIMITED;
        }
        play.body.start_from(&middle_at(level, level.start.feet));
        play.line.start_from(&middle_at(level, level.start.feet));
        if let Some(space) = &spaces.line {
            play.danger.start_from(&space.outside());
        }
        for (_, teleporter) in level.entities.of(EntityType::Teleporter) {
            play.danger.start_from(&teleporter.bounds);
        }
        while let Some(id) = play.next_to_review() {
            play.review(id);
        }
        play
    }

    fn new(level: &'a Level, spaces: &'a Spaces, difficulty: Difficulty) -> Self {
        let all = level.entities.iter();
        let mut enemies = level.entities.of(EntityType::Enemy);
        Self {
            level,
            difficulty,
            body: Flood::new(spaces.body.as_ref()),
            line: Flood::new(spaces.line.as_ref()),
            danger: Flood::new(spaces.line.as_ref()),
            has_enemies: enemies.any(|(_, enemy)| enemy.difficulties.has(difficulty)),
            tallies: vec![Tally::default(); all.clone().count()],
            keys: HashSet::new(),
            by_key: grouped(level, key_needed),
            by_link: grouped(level, link_of),
            called_links: HashSet::new(),
            to_review: all.map(|(id, _)| id).collect(),
        }
    }

    pub fn tally(&self, id: EntityId) -> Tally {
        self.tallies[id.index()]
    }

    pub fn is_won(&self) -> bool {
        let mut exits = self.level.entities.of(EntityType::Exit);
        exits.any(|(id, _)| self.tally(id).uses > 0)
    }

    pub fn is_left_out(&self, entity: &Entity) -> bool {
        !entity.difficulties.has(self.difficulty)
    }

    /// The key that an entity needs, if the player never has it.
    pub fn key_lacked<'e>(&self, entity: &'e Entity) -> Option<&'e str> {
        key_needed(entity).filter(|key| !self.keys.contains(*key))
    }

    fn next_to_review(&mut self) -> Option<EntityId> {
        for flood in [&mut self.body, &mut self.line, &mut self.danger] {
            self.to_review.extend(flood.new_entities.drain(..));
        }
        self.to_review.pop_front()
    }

    fn review(&mut self, id: EntityId) {
        let entity = &self.level.entities[id];
        let before = self.tally(id);
        // The first signal to something hidden only makes it appear, but a hidden light is just off.
        let is_absent = entity.is_hidden && entity.as_light().is_none();
        let signals = match before.signals.checked_sub(is_absent.into()) {
            None => return,
            Some(_) if before.signals == UNLIMITED => UNLIMITED,
            Some(signals) => signals,
        };
        let uses = match self.uses(id, entity, signals) {
            uses if uses <= before.uses => return,
            _ if before.rises == MOST_RISES => UNLIMITED,
            uses => uses,
        };
        let tally = &mut self.tallies[id.index()];
        (tally.uses, tally.rises) = (uses, before.rises + 1);
        if before.uses == 0 {
            self.first_use(id, entity);
        }
        let most = most_firings(self.level, entity);
        match uses.min(most) {
            UNLIMITED => self.send(entity, UNLIMITED),
            firings => self.send(entity, firings - before.uses.min(most)),
        }
    }

    /// How often an entity that is there could be used, as things now stand.
    fn uses(&self, id: EntityId, entity: &Entity, signals: u32) -> u32 {
        let (is_near, is_in_line) = (self.body.reaches(id), self.line.reaches(id));
        let has_key = self.key_lacked(entity).is_none();
        let is_used = match &entity.class {
            _ if self.is_left_out(entity) => false,
            Class::Relay(relay) => return relay_firings(relay, signals),
            Class::Switch(switch) if has_key && is_in_line && (is_near || switch.is_shootable) => {
                true
            }
            Class::Switch(_) | Class::Light(_) | Class::Sound(_) => return signals,
            Class::Mover(_) if entity.is_worked_by_shots() && is_in_line => true,
            Class::Mover(mover) => self.is_called(mover, is_near && has_key, signals),
            Class::Breakable { .. } => is_in_line || signals > 0,
            Class::Prop(_) => is_in_line,
            Class::Enemy(_) => is_in_line || self.danger.reaches(id),
            Class::Pickup { .. } => is_near && is_in_line,
            Class::Teleporter(teleporter) => is_near && (!teleporter.is_on_signal || signals > 0),
            _ => match entity.acts_on() {
                None | Some(ActsOn::Entry) => is_near,
                Some(ActsOn::Signal) => signals > 0,
                Some(ActsOn::Either) => is_near || signals > 0,
                Some(ActsOn::Shot) => is_in_line || signals > 0,
            },
        };
        if is_used { UNLIMITED } else { 0 }
    }

    fn is_called(&self, mover: &Mover, is_tried: bool, signals: u32) -> bool {
        let by_hand = match mover.opens {
            None => true,
            Some(Opens::Trigger | Opens::Shot) => false,
            Some(_) => is_tried || (self.has_enemies && mover.admits_enemies()),
        };
        let link = mover.link.as_deref();
        let by_link = link.is_some_and(|link| self.called_links.contains(link));
        by_hand || by_link || signals >= mover.needs
    }

    fn first_use(&mut self, id: EntityId, entity: &'a Entity) {
        // A dropped key counts as taken, since its owner may have come to the player.
        if let Some(key) = key_given(self.level, entity) {
            let locks = self.by_key.remove(key.as_str());
            self.to_review.extend(locks.into_iter().flatten());
            self.keys.insert(key);
        }
        if let Some(link) = link_of(entity) {
            self.to_review
                .extend(self.by_link.remove(link).into_iter().flatten());
            self.called_links.insert(link);
        }
        match &entity.class {
            Class::Mover(mover) => {
                for flood in [&mut self.body, &mut self.line, &mut self.danger] {
                    flood.open(id);
                }
                if mover.damage > 0.0 {
                    self.danger.start_from(&entity.travel);
                }
            }
            Class::Teleporter(teleporter) => {
                let arrival = arrival(self.level, teleporter.to);
                self.body.start_from(&arrival);
                self.line.start_from(&arrival);
            }
            _ => {}
        }
    }

    fn send(&mut self, sender: &Entity, count: u32) {
        if count == 0 {
            return;
        }
        for id in receivers(sender) {
            let tally = &mut self.tallies[id.index()];
            tally.signals = tally.signals.saturating_add(count);
            self.to_review.push_back(id);
        }
    }
}

fn relay_firings(relay: &Relay, signals: u32) -> u32 {
    match signals {
        UNLIMITED => UNLIMITED,
        _ => signals / relay.needs,
    }
}

/// The entities that have each name.
fn grouped(level: &Level, name_of: fn(&Entity) -> Option<&str>) -> HashMap<&str, Vec<EntityId>> {
    let mut groups: HashMap<&str, Vec<EntityId>> = HashMap::new();
    for (id, entity) in level.entities.iter() {
        if let Some(name) = name_of(entity) {
            groups.entry(name).or_default().push(id);
        }
    }
    groups
}
