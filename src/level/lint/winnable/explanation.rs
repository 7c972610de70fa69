//! Why no exit was reached: a chain of causes, from the thing in the way back to the fault.

use std::collections::{HashMap, HashSet, VecDeque};

use super::flood::Flood;
use super::playthrough::Playthrough;
use super::reach::arrival;
use crate::format::Difficulties;
use crate::format::placements::EntityType;
use crate::level::lint::wiring::{key_given, link_of, receivers, signals_needed};
use crate::level::{Class, EntityId};

/// An entity that was never used, and why.
pub struct Step {
    pub id: EntityId,
    pub cause: Cause,
}

pub enum Cause {
    /// A gate that never opens, or a teleporter that never appears.
    Behind(EntityId),
    /// The key, and what has it.
    Key(String, EntityId),
    /// What would send the signal that it lacks.
    Signal(EntityId),
    Count {
        needs: u32,
        gets: u32,
    },
    /// The difficulties that have it.
    LeftOut(Difficulties),
    /// With every gate open.
    Unreachable,
}

impl Cause {
    fn culprit(&self) -> Option<EntityId> {
        match self {
            Self::Behind(id) | Self::Key(_, id) | Self::Signal(id) => Some(*id),
            Self::Count { .. } | Self::LeftOut(_) | Self::Unreachable => None,
        }
    }
}

/// Empty if the level is won. The chain ends at a fault, or where it comes back on itself.
pub fn explain(play: &Playthrough) -> Vec<Step> {
    if play.is_won() {
        return Vec::new();
    }
    let causes = Causes::new(play);
    let exits = play.level.entities.of(EntityType::Exit).map(|(id, _)| id);
    let exit = exits.min_by_key(|&id| matches!(causes.of(id), Cause::Unreachable));
    let mut next = exit.map(|exit| match causes.of(exit) {
        Cause::Behind(obstacle) => obstacle,
        _ => exit,
    });
    let (mut steps, mut met) = (Vec::new(), HashSet::new());
    while let Some(id) = next.filter(|&id| met.insert(id)) {
        let cause = causes.of(id);
        next = cause.culprit();
        steps.push(Step { id, cause });
    }
    steps
}

struct Causes<'a> {
    play: &'a Playthrough<'a>,
    /// The first obstacle on the way to each entity: for the player's body, and for a line.
    body_obstacles: HashMap<EntityId, EntityId>,
    line_obstacles: HashMap<EntityId, EntityId>,
    /// An unused entity that targets each entity, and one that has each key. An enemy that is left
    /// out is chosen only if there is no other.
    senders: HashMap<EntityId, EntityId>,
    key_holders: HashMap<String, EntityId>,
    /// Of each link, a mover that something could call.
    link_leaders: HashMap<&'a str, EntityId>,
}

impl<'a> Causes<'a> {
    fn new(play: &'a Playthrough<'a>) -> Self {
        let all = play.level.entities.iter();
        let mut unused: Vec<_> = all.filter(|&(id, _)| play.tally(id).uses == 0).collect();
        // A later one takes the place of an earlier one.
        unused.sort_by_key(|(_, entity)| !play.is_left_out(entity));
        let (mut senders, mut key_holders) = (HashMap::new(), HashMap::new());
        for &(id, entity) in &unused {
            senders.extend(receivers(entity).map(|receiver| (receiver, id)));
            key_holders.extend(key_given(play.level, entity).map(|key| (key, id)));
        }
        let leaders = unused
            .iter()
            .filter(|(id, entity)| signals_needed(entity) == 0 || senders.contains_key(id));
        Self {
            play,
            body_obstacles: obstacles(play, play.body.clone()),
            line_obstacles: obstacles(play, play.line.clone()),
            link_leaders: leaders
                .filter_map(|&(id, one)| Some((link_of(one)?, id)))
                .collect(),
            senders,
            key_holders,
        }
    }

    fn of(&self, id: EntityId) -> Cause {
        let (play, entity) = (self.play, &self.play.level.entities[id]);
        if play.is_left_out(entity) {
            return Cause::LeftOut(entity.difficulties);
        }
        let (needs, gets) = (signals_needed(entity), play.tally(id).signals);
        if gets < needs {
            let sender = self.awaited_by(id, gets);
            return sender.map_or(Cause::Count { needs, gets }, Cause::Signal);
        }
        let lacked = play.key_lacked(entity);
        if let Some((key, &holder)) = lacked.and_then(|key| self.key_holders.get_key_value(key)) {
            return Cause::Key(key.clone(), holder);
        }
        self.obstacle_to(id)
            .map_or(Cause::Unreachable, Cause::Behind)
    }

    /// Where some signals do come and the rest are left out, the count says more than one sender.
    fn awaited_by(&self, id: EntityId, gets: u32) -> Option<EntityId> {
        let entities = &self.play.level.entities;
        let is_telling =
            |sender: &&EntityId| gets == 0 || !self.play.is_left_out(&entities[**sender]);
        let sender = self.senders.get(&id).filter(is_telling);
        let leader = link_of(&entities[id]).and_then(|link| self.link_leaders.get(link));
        sender.or(leader.filter(|&&leader| leader != id)).copied()
    }

    fn obstacle_to(&self, id: EntityId) -> Option<EntityId> {
        let entity = &self.play.level.entities[id];
        let is_shot = entity.is_worked_by_shots()
            || matches!(
                entity.class,
                Class::Enemy(_) | Class::Prop(_) | Class::Breakable { .. }
            );
        let obstacles = match is_shot || self.play.body.reaches(id) {
            true => &self.line_obstacles,
            false => &self.body_obstacles,
        };
        obstacles.get(&id).copied()
    }
}

/// For each entity beyond `flood`, the first obstacle on the way to it that has the fewest.
fn obstacles(play: &Playthrough, mut flood: Flood) -> HashMap<EntityId, EntityId> {
    let entities = &play.level.entities;
    let mut firsts = std::mem::take(&mut flood.new_gates);
    firsts.retain(|&gate| flood.is_stopped_by(gate));
    let teleporters = entities.of(EntityType::Teleporter).map(|(id, _)| id);
    firsts.extend(teleporters.filter(|&id| flood.reaches(id) && play.tally(id).uses == 0));

    let mut queue: VecDeque<_> = firsts.into_iter().map(|id| (id, id)).collect();
    let mut found = HashMap::new();
    while let Some((obstacle, first)) = queue.pop_front() {
        match entities[obstacle].class {
            Class::Teleporter(pad) => flood.start_from(&arrival(play.level, pad.to)),
            _ => flood.open(obstacle),
        }
        queue.extend(flood.new_gates.drain(..).map(|gate| (gate, first)));
        for id in flood.new_entities.drain(..) {
            found.insert(id, first);
            if matches!(entities[id].class, Class::Teleporter(_)) {
                queue.push_back((id, first));
            }
        }
    }
    found
}
