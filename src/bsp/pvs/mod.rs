//! The potentially visible set (PVS): for each leaf, every leaf that any point in it may see.
//!
//! Leaf B is visible from leaf A if some straight line leaves A and passes through a chain of
//! portals into B. Quake's `vis` follows every such chain and clips it with separating planes,
//! which takes time exponential in the chain's length. An open triangle soup has far too many
//! portals for that, so this is a flood fill that carries a conservative bound on the lines:
//!
//! 1. The *source* is the box round all of A's portals. Every line out of A passes through it.
//! 2. Lines are sorted into 24 classes of direction. Within a class a line is four numbers, two
//!    for its position and two for its slope, and a *beam* is an interval for each (`beam.rs`).
//!    A starts with one beam for each class, which holds every line that meets the source.
//! 3. Passing a beam through a portal narrows its intervals to the lines that meet both the source
//!    and the portal's box. If an interval becomes empty, the beam stops there.
//! 4. Each leaf keeps one beam for each class: the union of all that have entered it by any route.
//!    A leaf passes a beam on only when that union has grown, so chains are never enumerated.
//!    Leaves are visited front to back from the source, so most are visited once (`flow.rs`).
//! 5. When no beam grows any more, the leaves that were entered are A's set. It is stored as runs
//!    of node ids.
//!
//! Boxes for portals, intervals for lines, unions of beams and joined runs all err the same way:
//! they may add a hidden leaf, but never drop a visible one. A leaf that exceeds its budget of work
//! gets no set, and is treated as seeing everything. Leaves are independent of each other, so they
//! are computed in parallel, and the result does not depend on the number of threads.

mod beam;
mod flow;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::flow::{Flow, FlowPortal};
use super::lists::Lists;
use super::portals::Portals;
use super::progress::Progress;
use super::tree::{NodeId, Tree};

/// Tests of a beam against a portal, shared out between all the leaves: some seconds' worth.
const TOTAL_BUDGET: usize = 1_000_000_000;
/// The least budget of a leaf, however many there are. It is enough for an indoor room.
const LEAST_BUDGET: usize = 20_000;
/// The most runs stored for one leaf. Without a cap, a hall in which most leaves see most others
/// would take memory quadratic in the number of leaves.
const MOST_RUNS: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pvs {
    /// For each leaf, by its node, the ranges of node ids whose leaves it may see. Neighbours in
    /// the tree are neighbours in space, so the runs are few.
    ///
    /// A leaf with no runs may see anything. Those are the leaves that no polygon faces, where
    /// nobody stands, and the leaves that ran out of budget, as happens under open sky.
    pub runs: Lists<RangeInclusive<NodeId>>,
}

impl Pvs {
    /// Uses every thread of the current pool. `None` if it is cancelled.
    pub fn compute(tree: &Tree, portals: &Portals, progress: &Progress) -> Option<Self> {
        let is_source =
            |&id: &NodeId| tree.node(id).split().is_none() && !tree.polygons_in(id).is_empty();
        let sources: Vec<NodeId> = (0..tree.nodes.len() as NodeId).filter(is_source).collect();
        let budget = (TOTAL_BUDGET / sources.len().max(1)).max(LEAST_BUDGET);
        let flow_portals = FlowPortal::all(portals);
        progress.begin(sources.len());

        let row = |flow: &mut Flow, &leaf: &NodeId| {
            progress.step()?;
            let exits = portals.exit_bounds(leaf);
            let seen = if exits.is_empty() {
                Some(vec![leaf])
            } else {
                flow.run(tree, &flow_portals, leaf, &exits, budget)
            };
            let runs = runs_of(tree, &seen.unwrap_or_default());
            Some((leaf, join_nearest(&runs, MOST_RUNS)))
        };
        let rows: Option<Vec<_>> = sources.par_iter().map_init(Flow::default, row).collect();
        let pairs = rows?
            .into_iter()
            .flat_map(|(leaf, runs)| runs.into_iter().map(move |run| (leaf, run)));
        Some(Self {
            runs: Lists::grouped(tree.nodes.len(), pairs.collect()),
        })
    }

    /// The leaves that `leaf` may see, or `None` if it may see anything.
    pub fn seen_from<'a>(
        &'a self,
        tree: &'a Tree,
        leaf: NodeId,
    ) -> Option<impl Iterator<Item = NodeId> + 'a> {
        let runs = self.runs.of(leaf);
        let leaves = runs
            .iter()
            .cloned()
            .flatten()
            .filter(|&id| tree.node(id).split().is_none());
        (!runs.is_empty()).then_some(leaves)
    }
}

fn runs_of(tree: &Tree, leaves: &[NodeId]) -> Vec<RangeInclusive<NodeId>> {
    let has_no_leaf_between =
        |&a: &NodeId, &b: &NodeId| (a + 1..b).all(|id| tree.node(id).split().is_some());
    leaves
        .chunk_by(has_no_leaf_between)
        .map(|run| run[0]..=run[run.len() - 1])
        .collect()
}

/// Closes all but the widest gaps between runs, to leave no more than `most`. That only adds leaves.
pub fn join_nearest(runs: &[RangeInclusive<NodeId>], most: usize) -> Vec<RangeInclusive<NodeId>> {
    if runs.len() <= most {
        return runs.to_vec();
    }
    let gap_before = |place: usize| runs[place].start() - runs[place - 1].end();
    let mut breaks: Vec<usize> = (1..runs.len()).collect();
    breaks.sort_by_key(|&place| Reverse(gap_before(place)));
    breaks.truncate(most - 1);
    breaks.extend([0, runs.len()]);
    breaks.sort_unstable();
    let joined = |ends: &[usize]| *runs[ends[0]].start()..=*runs[ends[1] - 1].end();
    breaks.windows(2).map(joined).collect()
}
