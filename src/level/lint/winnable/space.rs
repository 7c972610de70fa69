//! The level as convex leaves, the portals between them, and the gates that block those.

use glam::{DVec3, Vec2};

use crate::bsp::{NodeId, Polygon, Portal, Portals, SurfaceFlags, Tree};
use crate::geom::{Bounds, Pose, Vertex, polygon};
use crate::level::EntityId;

/// Metres by which a portal on a gate's face may stand out from it, since planes are thick.
const SLACK: f64 = 0.005;
/// Pairs of a leaf and a box that reaches into it. This bounds the time that many large boxes take.
const MOST_OVERLAPS: usize = 4_000_000;

/// A box that nothing passes through until its mover is set going.
#[derive(Clone, Copy)]
pub struct Gate {
    pub id: EntityId,
    pub pose: Pose,
    /// In the mover's own space.
    pub extent: Bounds,
}

pub struct Space {
    pub tree: Tree,
    pub portals: Portals,
    gates: Vec<Gate>,
    /// For each node, the indices of the gates that may reach into it.
    gates_in: Vec<Vec<u32>>,
    /// For each node, the entities that can be worked from it.
    pub entities_in: Vec<Vec<EntityId>>,
}

impl Gate {
    /// They block nothing by themselves. They make the tree put portals on the gate's surface.
    fn faces(&self) -> impl Iterator<Item = Polygon> {
        self.extent.faces().into_iter().filter_map(|face| {
            let corners = face.map(|corner| Vertex::white(self.pose.to_world(corner), Vec2::ZERO));
            let plane = polygon::plane(&corners)?;
            Some(Polygon::new(
                corners.into(),
                plane,
                SurfaceFlags::NONE,
                0,
                0,
            ))
        })
    }

    fn blocks(&self, portal: &Portal) -> bool {
        let corners = portal.corners.iter();
        let in_model = corners.map(|corner| self.pose.to_model(corner.as_dvec3()));
        let extent = self.extent.grown(DVec3::splat(SLACK));
        extent.contains(&Bounds::of_points(in_model))
    }
}

impl Space {
    /// `reaches` has the box from which each entity is worked. `None` if there is nothing to divide
    /// the level, or too much overlaps.
    pub fn build<'a>(
        walls: impl Iterator<Item = &'a Polygon>,
        gates: Vec<Gate>,
        reaches: impl Iterator<Item = (EntityId, Bounds)>,
    ) -> Option<Self> {
        // Portals are what opaque polygons leave open.
        let opaque = |wall: &Polygon| Polygon {
            flags: SurfaceFlags::OPAQUE | SurfaceFlags::TWO_SIDED,
            ..wall.clone()
        };
        let faces = gates.iter().flat_map(Gate::faces);
        let polygons: Vec<Polygon> = walls.map(opaque).chain(faces).collect();
        if polygons.is_empty() {
            return None;
        }
        let tree = Tree::build(polygons);
        let box_of = |gate: &Gate| {
            gate.pose
                .world_bounds(&gate.extent)
                .grown(DVec3::splat(SLACK))
        };
        Some(Self {
            gates_in: by_leaf(&tree, (0..).zip(gates.iter().map(box_of)))?,
            entities_in: by_leaf(&tree, reaches)?,
            portals: Portals::build(&tree),
            tree,
            gates,
        })
    }

    /// Those that block a portal which leads out of `leaf`.
    pub fn gates_across(&self, leaf: NodeId, portal: &Portal) -> impl Iterator<Item = EntityId> {
        let near = self.gates_in[leaf as usize].iter();
        near.map(|&index| &self.gates[index as usize])
            .filter(|gate| gate.blocks(portal))
            .map(|gate| gate.id)
    }

    /// A place in the void round the level.
    pub fn outside(&self) -> Bounds {
        Bounds::around(self.portals.bounds.min + DVec3::ONE, DVec3::splat(0.5))
    }
}

/// Lists each item under every leaf that its box may reach into.
fn by_leaf<T: Copy>(tree: &Tree, boxes: impl Iterator<Item = (T, Bounds)>) -> Option<Vec<Vec<T>>> {
    let (mut lists, mut overlaps) = (vec![Vec::new(); tree.nodes.len()], 0);
    for (item, bounds) in boxes {
        tree.leaves_touching(&bounds, |leaf| {
            lists[leaf as usize].push(item);
            overlaps += 1;
        });
        if overlaps > MOST_OVERLAPS {
            return None;
        }
    }
    Some(lists)
}
