//! Finds the leaves that one leaf may see, by passing beams from it through the portals.

use glam::Vec3;

use super::beam::{Beam, BeamBox, CLASSES, into_class};
use crate::bsp::frontier::Frontier;
use crate::bsp::lists::Lists;
use crate::bsp::portals::Portals;
use crate::bsp::tree::{NodeId, Tree};
use crate::geom::Bounds;
use crate::geom::tolerance::HAIRLINE;

/// A portal, reduced to the box and the normal that beams are tested against.
pub struct FlowPortal {
    to: NodeId,
    centre: Vec3,
    half_size: Vec3,
    /// Points the way through.
    normal: Vec3,
    /// One bit for each class that has a direction which goes that way.
    classes: u32,
}

impl FlowPortal {
    /// The portals that lead out of each leaf, by its node.
    pub fn all(portals: &Portals) -> Lists<Self> {
        portals.exits.map(|portal| {
            let normal = portal.normal;
            let any_line = Beam::leaving(&BeamBox::new(Vec3::ZERO, Vec3::ZERO, 0));
            let crossing =
                (0..CLASSES).filter(|&class| any_line.can_cross(into_class(normal, class)));
            let (centre, half_size) = centre_and_half_size(&portal.bounds());
            Self {
                to: portal.to,
                centre,
                half_size,
                normal,
                classes: crossing.map(|class| 1 << class).sum(),
            }
        })
    }
}

/// Grown a little, to be safe from rounding in single precision.
fn centre_and_half_size(bounds: &Bounds) -> (Vec3, Vec3) {
    (
        bounds.centre().as_vec3(),
        (bounds.size() / 2.0 + HAIRLINE).as_vec3(),
    )
}

/// The beams that have entered one leaf.
struct LeafBeams {
    leaf: NodeId,
    /// For each class, the union of the beams that have entered by any portal.
    beams: [Beam; CLASSES],
    /// One bit for each class that has come in at all, and one for each that has grown since it
    /// was last passed on.
    present: u32,
    grown: u32,
}

/// One thread's working space.
#[derive(Default)]
pub struct Flow {
    arrivals: Vec<LeafBeams>,
    /// For each node, its index in `arrivals`. It is never cleared, so an entry is valid only if
    /// that arrival names the same leaf.
    places: Vec<u32>,
    frontier: Frontier,
}

impl Flow {
    /// The leaves that may be seen from `leaf`, all of whose exits are in `source`, in rising
    /// order. `None` if that takes more than `budget` tests of a beam against a portal.
    pub fn run(
        &mut self,
        tree: &Tree,
        exits: &Lists<FlowPortal>,
        leaf: NodeId,
        source: &Bounds,
        budget: usize,
    ) -> Option<Vec<NodeId>> {
        self.arrivals.clear();
        self.places.resize(tree.nodes.len(), 0);
        self.frontier.reset(tree);
        let (origin, half_size) = centre_and_half_size(source);
        let sources: [BeamBox; CLASSES] =
            std::array::from_fn(|class| BeamBox::new(Vec3::ZERO, half_size, class));
        for (class, source) in sources.iter().enumerate() {
            self.arrive(tree, leaf, class, Beam::leaving(source));
        }

        // No one order is front to back for all of the source, so a few leaves need a second visit.
        let mut work = 0;
        while self.frontier.begin_pass() {
            while let Some(leaf) = self.frontier.next(tree, source.centre()) {
                work += self.pass_on(tree, leaf, exits.of(leaf), origin, &sources);
                if work > budget {
                    return None;
                }
            }
        }
        let mut leaves: Vec<NodeId> = self.arrivals.iter().map(|arrival| arrival.leaf).collect();
        leaves.sort_unstable();
        Some(leaves)
    }

    /// Sends the beams that have grown in a leaf through its portals. Returns the number of tests.
    fn pass_on(
        &mut self,
        tree: &Tree,
        leaf: NodeId,
        exits: &[FlowPortal],
        origin: Vec3,
        sources: &[BeamBox; CLASSES],
    ) -> usize {
        let place = self.places[leaf as usize] as usize;
        let grown = std::mem::take(&mut self.arrivals[place].grown);
        let mut tests = 0;
        for portal in exits {
            for class in bits(grown & portal.classes) {
                tests += 1;
                let window = BeamBox::new(portal.centre - origin, portal.half_size, class);
                if let Some(beam) =
                    self.arrivals[place].beams[class].through(&sources[class], &window)
                    && beam.can_cross(into_class(portal.normal, class))
                {
                    self.arrive(tree, portal.to, class, beam);
                }
            }
        }
        tests
    }

    fn arrive(&mut self, tree: &Tree, leaf: NodeId, class: usize, beam: Beam) {
        let place = &mut self.places[leaf as usize];
        if self
            .arrivals
            .get(*place as usize)
            .is_none_or(|arrival| arrival.leaf != leaf)
        {
            *place = self.arrivals.len() as u32;
            self.arrivals.push(LeafBeams {
                leaf,
                beams: Default::default(),
                present: 0,
                grown: 0,
            });
        }
        let arrival = &mut self.arrivals[*place as usize];
        let known = (arrival.present & (1 << class) != 0).then_some(arrival.beams[class]);
        let all = known.map_or(beam, |known| known.union(&beam));
        if known != Some(all) {
            arrival.beams[class] = all;
            arrival.present |= 1 << class;
            arrival.grown |= 1 << class;
            self.frontier.add(tree, leaf);
        }
    }
}

/// The positions of the bits that are set.
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
