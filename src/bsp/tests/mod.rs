mod visibility;

use glam::{DVec3, dvec3};

use super::tree::{Node, Split};
use super::*;
use crate::geom::tolerance::PLANE_THICKNESS;
use crate::geom::{Bounds, Side, polygon};
use crate::testing::{TestRng, block, polygons, room};

const PLAYER: Cylinder = Cylinder {
    radius: 0.3,
    half_height: 0.9,
};

fn pillar_in_a_room() -> Tree {
    Tree::build(polygons(
        [
            room([0., 0., 0.], [10., 3., 10.]),
            block([4., 0., 4.], [6., 3., 6.]),
        ]
        .concat(),
    ))
}

#[test]
fn fragments_keep_each_polygon_s_area_and_lie_in_their_node_s_plane() {
    for seed in 0..10 {
        let tree = Tree::build(TestRng::new(seed).soup(80));
        let mut areas = vec![0.0; tree.polygons.len()];
        for split in tree.nodes.iter().filter_map(Node::split) {
            for fragment in tree.fragments_of(split) {
                let corners = tree.corners_of(fragment);
                assert_eq!(
                    polygon::side(corners, &split.plane, PLANE_THICKNESS),
                    Side::On
                );
                areas[fragment.polygon as usize] += polygon::area(corners);
            }
        }
        for (whole, area) in tree.polygons.iter().zip(areas) {
            assert!((polygon::area(&whole.corners) - area).abs() < 1e-9);
        }
    }
}

#[test]
fn a_point_just_in_front_of_a_polygon_is_in_a_leaf_that_lists_it() {
    let tree = Tree::build(TestRng::new(3).soup(60));
    let roomy = tree
        .fragments
        .iter()
        .filter(|fragment| polygon::area(tree.corners_of(fragment)) > 0.1);
    for fragment in roomy {
        let point = polygon::centre(tree.corners_of(fragment))
            + tree.polygon(fragment.polygon).plane.normal * 1e-3;
        let mut polygons_in = false;
        tree.leaves_touching(&Bounds::around(point, DVec3::splat(0.002)), |leaf| {
            polygons_in |= tree.polygons_in(leaf).contains(&fragment.polygon);
        });
        assert!(polygons_in);
    }
}

#[test]
fn every_box_holds_all_that_is_below_it() {
    let tree = Tree::build(TestRng::new(4).soup(100));
    for fragment in &tree.fragments {
        assert!(
            tree.node(fragment.node)
                .bounds
                .contains(&polygon::bounds(tree.corners_of(fragment)))
        );
    }
    for node in tree.nodes.iter().filter(|node| !node.bounds.is_empty()) {
        assert!(
            tree.node(node.parent)
                .bounds
                .grown(DVec3::splat(1e-9))
                .contains(&node.bounds)
        );
    }
}

#[test]
fn leaves_are_convex_even_round_a_pillar() {
    let tree = pillar_in_a_room();
    let mut rng = TestRng::new(5);
    for _ in 0..500 {
        let point = rng.point_in(&tree.bounds());
        assert!(
            tree.polygons_in(tree.leaf_at(point))
                .iter()
                .all(|&index| tree.polygon(index).faces(point))
        );
    }
    assert_ne!(
        tree.leaf_at(dvec3(3.9, 1.0, 5.0)),
        tree.leaf_at(dvec3(6.1, 1.0, 5.0))
    );
}

#[test]
fn the_build_ends_when_a_polygon_is_off_its_own_plane() {
    let mut soup = polygons(room([0., 0., 0.], [4., 3., 6.]));
    soup[0].corners[0].position.x += 0.5;
    assert!(Tree::build(soup).nodes.len() < 40);
}

#[test]
fn the_same_soup_gives_the_same_tree() {
    assert_eq!(
        Tree::build(TestRng::new(6).soup(200)),
        Tree::build(TestRng::new(6).soup(200))
    );
}

#[test]
fn a_very_deep_tree_needs_no_deep_call_stack() {
    // The builder avoids chains, so this one is put together directly.
    const LINKS: u32 = 20_000;
    let chain = |link: u32| {
        let plane = crate::geom::Plane {
            normal: DVec3::X,
            offset: f64::from(link),
        };
        let split = Split {
            plane,
            front: 2 * link + 2,
            back: 2 * link + 1,
            fragments: 0..0,
        };
        let bounds = Bounds::around(DVec3::ZERO, DVec3::splat(1e6));
        let node = |parent, kind| Node {
            bounds,
            parent,
            leaf_polygons: 0..0,
            kind,
        };
        [
            node((2 * link).saturating_sub(2), NodeKind::Split(split)),
            node(2 * link, NodeKind::Leaf),
        ]
    };
    let mut nodes: Vec<Node> = (0..LINKS).flat_map(chain).collect();
    nodes.push(nodes[nodes.len() - 1].clone());
    let walk = move || {
        let tree = Tree {
            nodes,
            ..Tree::default()
        };
        assert_eq!(tree.depth(), LINKS as usize);
        assert_eq!(
            tree.trace(
                &Sweep::ray(DVec3::NEG_X, DVec3::X * 1e5),
                SurfaceFlags::SOLID
            ),
            None
        );
        assert!(Tree::build(TestRng::new(1).soup(300)).depth() > 10);
    };
    std::thread::Builder::new()
        .stack_size(96 * 1024)
        .spawn(walk)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_dome_does_not_make_a_chain() {
    let on_dome = |around: u32, up: u32| {
        let look = crate::geom::look_rotation(f64::from(around) * 6.0, f64::from(up) * 2.5);
        look * DVec3::NEG_Z * 50.0
    };
    let panes = (0..60)
        .flat_map(|a| (0..30).map(move |u| [(a, u), (a, u + 1), (a + 1, u + 1), (a + 1, u)]));
    let tree = Tree::build(polygons(
        panes
            .map(|pane| pane.map(|(a, u)| on_dome(a, u)).to_vec())
            .collect(),
    ));
    assert!(tree.depth() < 60, "{}", tree.depth());
}

#[test]
fn the_trace_equals_brute_force() {
    for seed in 0..8 {
        let mut rng = TestRng::new(seed);
        let tree = Tree::build(rng.soup(120));
        let mut hits = 0;
        for body in [Cylinder::POINT, PLAYER].into_iter().cycle().take(400) {
            let sweep = Sweep {
                from: rng.point_in(&tree.bounds()),
                to: rng.point_in(&tree.bounds()),
                body,
            };
            let contacts = tree
                .polygons
                .iter()
                .filter_map(|polygon| trace::contact(polygon, &sweep));
            let expected = contacts
                .map(|(fraction, _)| fraction)
                .min_by(f64::total_cmp);
            let found = tree
                .trace(&sweep, SurfaceFlags::SOLID)
                .map(|hit| hit.fraction);
            // The tree may cull a hit on the tip of a bevel, which sticks out past the true shape.
            let slim = Sweep {
                body: Cylinder {
                    radius: 0.27,
                    half_height: 0.87,
                },
                ..sweep
            };
            let is_only_a_tip = || {
                let mut slim_contacts = tree
                    .polygons
                    .iter()
                    .filter_map(|polygon| trace::contact(polygon, &slim));
                body == PLAYER
                    && slim_contacts.all(|(fraction, _)| fraction >= found.unwrap_or(1.0))
            };
            assert!(
                found == expected || is_only_a_tip(),
                "seed {seed}: {found:?} is not {expected:?}"
            );
            hits += usize::from(found.is_some());
        }
        assert!((50..390).contains(&hits), "{hits}");
    }
}

#[test]
fn a_body_stops_its_own_reach_from_a_wall_and_not_at_the_wall_s_plane_beside_it() {
    let tree = pillar_in_a_room();
    let walk = |x: f64| Sweep {
        from: dvec3(x, 1.0, 9.0),
        to: dvec3(x, 1.0, 1.0),
        body: PLAYER,
    };
    let hit = tree.trace(&walk(5.0), SurfaceFlags::SOLID).unwrap();
    assert!((walk(5.0).at(hit.fraction).z - 6.302).abs() < 1e-9);
    assert_eq!(hit.normal, DVec3::Z);
    assert!(
        tree.trace(&walk(6.25), SurfaceFlags::SOLID).is_some(),
        "the body has width"
    );
    assert_eq!(tree.trace(&walk(6.35), SurfaceFlags::SOLID), None);
}

#[test]
fn a_body_inside_a_wall_can_leave_but_not_go_deeper() {
    let tree = pillar_in_a_room();
    let from = dvec3(5.0, 1.0, 6.1);
    assert!(tree.overlaps(from, PLAYER));
    assert_eq!(
        tree.trace(
            &Sweep {
                from,
                to: from + DVec3::Z,
                body: PLAYER
            },
            SurfaceFlags::SOLID
        ),
        None
    );
    let deeper = tree.trace(
        &Sweep {
            from,
            to: from - DVec3::Z,
            body: PLAYER,
        },
        SurfaceFlags::SOLID,
    );
    assert_eq!(deeper.unwrap().fraction, 0.0);
}

#[test]
fn objects_are_filed_deepest_and_found_again() {
    let mut rng = TestRng::new(7);
    let tree = Tree::build(rng.soup(200));
    let near = tree.bounds().grown(DVec3::ONE);
    let boxes: Vec<Bounds> = (0..200)
        .map(|_| Bounds::around(rng.point_in(&near), DVec3::splat(0.3)))
        .collect();
    for bounds in &boxes {
        let holders =
            (0..tree.nodes.len() as NodeId).filter(|&id| tree.node(id).bounds.contains(bounds));
        let deepest = holders.map(|id| tree.depth_of(id)).max().unwrap_or(0);
        assert_eq!(tree.depth_of(ObjectIndex::node_for(&tree, bounds)), deepest);
    }
    let region = Bounds::around(tree.bounds().centre(), DVec3::splat(2.0));
    let mut found = Vec::new();
    ObjectIndex::new(&tree, boxes.clone()).visit(
        &tree,
        |bounds| bounds.meets(&region),
        |index| found.push(index),
    );
    assert!((0..boxes.len()).all(|index| found.contains(&index) || !boxes[index].meets(&region)));
    assert!(found.len() < boxes.len());
}

#[test]
fn too_many_runs_are_joined_across_their_narrowest_gaps() {
    let runs = [0..=1, 4..=4, 20..=22, 24..=25, 40..=41];
    assert_eq!(pvs::join_nearest(&runs, 5), runs);
    assert_eq!(
        pvs::join_nearest(&runs, 4),
        [0..=1, 4..=4, 20..=25, 40..=41]
    );
    assert_eq!(pvs::join_nearest(&runs, 2), [0..=4, 20..=41]);
    assert_eq!(pvs::join_nearest(&runs, 1), [0..=41]);
}
