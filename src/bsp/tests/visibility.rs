//! Portals and the PVS have to hide things, as well as never hide too much.

use std::collections::BTreeSet;

use glam::{DVec3, dvec3};

use crate::bsp::{NodeId, Portals, Progress, Pvs, Tree};
use crate::geom::polygon;
use crate::testing::{Outline, block, polygons, room};

const HALL: ([f64; 3], [f64; 3]) = ([0., 0., 0.], [40., 3., 10.]);

fn tree_of(walls: &[Vec<Outline>]) -> Tree {
    Tree::build(polygons([room(HALL.0, HALL.1), walls.concat()].concat()))
}

/// A wall across the hall at `x`, from one value of z to another.
fn wall(x: f64, from: f64, to: f64) -> Vec<Outline> {
    block([x, 0., from], [x + 0.5, 3., to])
}

/// Every leaf that some chain of portals leads to.
fn connected(tree: &Tree, from: DVec3) -> BTreeSet<NodeId> {
    let portals = Portals::build(tree);
    let (mut found, mut waiting) = (BTreeSet::new(), vec![tree.leaf_at(from)]);
    while let Some(leaf) = waiting.pop() {
        if found.insert(leaf) {
            waiting.extend(portals.exits.of(leaf).iter().map(|portal| portal.to));
        }
    }
    found
}

#[test]
fn a_sealed_room_has_no_portal_out_but_can_be_seen_into() {
    let tree = tree_of(&[]);
    let (inside, outside) = (dvec3(5., 1., 5.), dvec3(-2., 1., 5.));
    assert_eq!(connected(&tree, inside), [tree.leaf_at(inside)].into());
    assert!(connected(&tree, outside).contains(&tree.leaf_at(inside)));
}

#[test]
fn a_whole_wall_parts_two_rooms_and_a_doorway_joins_them() {
    let (near, far) = (dvec3(5., 1., 5.), dvec3(35., 1., 5.));
    let parted = tree_of(&[wall(20., 0., 10.)]);
    assert!(!connected(&parted, near).contains(&parted.leaf_at(far)));
    let joined = tree_of(&[wall(20., 0., 4.), wall(20., 6., 10.)]);
    assert!(connected(&joined, near).contains(&joined.leaf_at(far)));
}

#[test]
fn the_portals_in_a_doorway_have_its_area() {
    let tree = tree_of(&[wall(20., 0., 4.), wall(20., 6., 10.)]);
    let portals = Portals::build(&tree);
    let reached = connected(&tree, dvec3(5., 1., 5.));
    let exits = reached.iter().flat_map(|&leaf| portals.exits.of(leaf));
    let area: f64 = exits
        .filter(|portal| portal.normal.x > 0.99 && (portal.corners[0].x - 20.).abs() < 0.01)
        .map(|portal| Vec::from_iter(portal.corners.iter().map(|corner| corner.as_dvec3())))
        .map(|corners| polygon::area(&corners))
        .sum();
    assert!((area - 2. * 3.).abs() < 0.1, "{area}");
}

#[test]
fn the_pvs_leaves_out_what_is_round_several_corners() {
    let baffles = [
        wall(8., 0., 8.),
        wall(14., 2., 10.),
        wall(20., 0., 8.),
        wall(26., 2., 10.),
        wall(32., 0., 8.),
    ];
    let tree = tree_of(&baffles);
    let pvs = Pvs::compute(&tree, &Portals::build(&tree), &Progress::default()).unwrap();
    let (eye, next_room, last_room) = (dvec3(2., 1., 9.), dvec3(11., 1., 9.), dvec3(38., 1., 5.));
    let seen: Vec<NodeId> = pvs.seen_from(&tree, tree.leaf_at(eye)).unwrap().collect();
    assert!(connected(&tree, eye).contains(&tree.leaf_at(last_room)));
    assert!(seen.contains(&tree.leaf_at(next_room)));
    assert!(!seen.contains(&tree.leaf_at(last_room)));
}
