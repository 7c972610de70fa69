//! The potentially visible set: for each leaf, every leaf that any point in it may see.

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
/// What each leaf gets however many there are, which is enough for a room among rooms.
const LEAST_BUDGET: usize = 20_000;
/// Runs kept for one leaf. In a hall where most leaves see most others, all of them would take
/// memory by the square of the leaves.
const MOST_RUNS: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pvs {
    /// For each leaf, by its node, runs of nodes whose leaves it may see. Neighbours in the tree
    /// are neighbours in space, so the runs are few.
    ///
    /// A leaf with no runs may see anything. That is so behind the walls, where nobody stands, and
    /// where working it out took too long, as it does under open sky.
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
