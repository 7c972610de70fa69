//! A flood fill through the portals of a [`Space`], which waits at each gate until that is opened.

use std::collections::{BTreeMap, HashSet};

use super::space::Space;
use crate::bsp::NodeId;
use crate::geom::Bounds;
use crate::level::EntityId;

#[derive(Clone)]
pub struct Flood<'a> {
    /// With none, the flood is everywhere.
    space: Option<&'a Space>,
    /// For each node.
    is_filled: Vec<bool>,
    opened: HashSet<EntityId>,
    /// The shut gates that it has come to, each with the filled leaves that it blocks a way out of.
    waiting: BTreeMap<EntityId, Vec<NodeId>>,
    reached: HashSet<EntityId>,
    /// The entities that it has reached, and the shut gates that it has come to, since these lists
    /// were last emptied.
    pub new_entities: Vec<EntityId>,
    pub new_gates: Vec<EntityId>,
}

impl<'a> Flood<'a> {
    pub fn new(space: Option<&'a Space>) -> Self {
        Self {
            space,
            is_filled: vec![false; space.map_or(0, |space| space.tree.nodes.len())],
            opened: HashSet::new(),
            waiting: BTreeMap::new(),
            reached: HashSet::new(),
            new_entities: Vec::new(),
            new_gates: Vec::new(),
        }
    }

    pub fn reaches(&self, id: EntityId) -> bool {
        self.space.is_none() || self.reached.contains(&id)
    }

    pub fn is_stopped_by(&self, id: EntityId) -> bool {
        self.waiting.contains_key(&id)
    }

    /// Fills the leaves that `source` reaches into, and all that those lead to.
    pub fn start_from(&mut self, source: &Bounds) {
        let Some(space) = self.space else { return };
        let mut leaves = Vec::new();
        space
            .tree
            .leaves_touching(source, |leaf| self.fill(space, leaf, &mut leaves));
        self.spread(space, leaves);
    }

    pub fn open(&mut self, gate: EntityId) {
        self.opened.insert(gate);
        if let Some((space, leaves)) = self.space.zip(self.waiting.remove(&gate)) {
            self.spread(space, leaves);
        }
    }

    fn spread(&mut self, space: &Space, mut leaves: Vec<NodeId>) {
        while let Some(leaf) = leaves.pop() {
            for portal in space.portals.exits.of(leaf) {
                if self.is_filled[portal.to as usize] {
                    continue;
                }
                let is_shut = |gate: &EntityId| !self.opened.contains(gate);
                match space.gates_across(leaf, portal).find(is_shut) {
                    Some(gate) => self.wait_at(gate, leaf),
                    None => self.fill(space, portal.to, &mut leaves),
                }
            }
        }
    }

    fn wait_at(&mut self, gate: EntityId, leaf: NodeId) {
        let leaves = self.waiting.entry(gate).or_default();
        if leaves.is_empty() {
            self.new_gates.push(gate);
        }
        if leaves.last() != Some(&leaf) {
            leaves.push(leaf);
        }
    }

    /// Adds `leaf` to those yet `to_spread` from, unless it is filled already.
    fn fill(&mut self, space: &Space, leaf: NodeId, to_spread: &mut Vec<NodeId>) {
        if std::mem::replace(&mut self.is_filled[leaf as usize], true) {
            return;
        }
        to_spread.push(leaf);
        for &id in &space.entities_in[leaf as usize] {
            if self.reached.insert(id) {
                self.new_entities.push(id);
            }
        }
    }
}
