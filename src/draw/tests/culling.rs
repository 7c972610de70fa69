//! No mode leaves out anything that a ray hits.

use glam::{DVec3, dvec3};
use strum::VariantArray;

use super::scenery::*;
use crate::bsp::{Progress, Pvs};
use crate::draw::builder::DrawListBuilder;
use crate::draw::options::DrawOptions;
use crate::draw::scene::SceneView;
use crate::format::views::View;
use crate::game::World;
use crate::geom::{Bounds, Pose};
use crate::level::Level;
use crate::testing::TestRng;
use crate::vis::CullMode;

/// Checks every mode from each eye. Returns the polygons and the model instances that portal
/// culling kept, as shares of those that frustum culling kept.
fn check(rng: &mut TestRng, level: &Level, eyes: &[DVec3]) -> [f64; 2] {
    let (tree, geometry, world) = (
        level.tree(),
        &level.geometry,
        World::new(level, &Default::default()),
    );
    let compute = || Pvs::compute(tree, &geometry.portals, &Progress::default()).unwrap();
    let pvs = geometry.pvs.get_or_init(compute);
    let (instances, mut builder) = (all_instances(level, &world), DrawListBuilder::new(level));
    let (mut by_portals, mut by_frustum) = (Vec::new(), Vec::new());
    for &eye in eyes {
        let camera = camera_at(rng, eye);
        let rays = (0..60).filter_map(|_| cast(level, &instances, &camera, any_pixel(rng)));
        let hits: Vec<Seen> = rays.flatten().collect();
        for &cull in CullMode::VARIANTS {
            let options = DrawOptions {
                cull,
                ..DrawOptions::default()
            };
            builder.cull(
                level,
                &SceneView::still(&world, View::default()),
                &camera,
                options,
            );
            let (visible, instances) = (&builder.scene.visible, &builder.scene.instances);
            for hit in &hits {
                let is_sent = match hit.owner {
                    Owner::Polygon(index) => visible.polygons.contains(&index),
                    Owner::ModelInstance(number) => {
                        instances.iter().any(|instance| instance.entity == number)
                    }
                };
                assert!(is_sent, "{cull:?} lost {:?} from {eye}", hit.owner);
                let leaf = tree.leaf_at(hit.point.move_towards(eye, 0.01));
                if cull == CullMode::Portals
                    && visible.has_leaves
                    && visible.leaves.rect(leaf).is_some()
                    && let Some(mut potential) = pvs.seen_from(tree, tree.leaf_at(eye))
                {
                    assert!(
                        potential.any(|id| id == leaf),
                        "the PVS lost leaf {leaf} from {eye}"
                    );
                }
            }
            match cull {
                CullMode::Portals => by_portals.push([visible.polygons.len(), instances.len()]),
                CullMode::Frustum => by_frustum.push([visible.polygons.len(), instances.len()]),
                _ => {}
            }
        }
    }
    let total = |sent: &[[usize; 2]], kind: usize| {
        sent.iter().map(|counts| counts[kind] as f64).sum::<f64>()
    };
    [0, 1].map(|kind| total(&by_portals, kind) / total(&by_frustum, kind))
}

#[test]
fn no_ray_hits_what_was_culled_in_a_soup() {
    for seed in 0..4 {
        let mut rng = TestRng::new(seed);
        let outlines = rng.outlines(40);
        let level = furnished(&mut rng, outlines, 9);
        let around = level.tree().bounds().grown(DVec3::ONE);
        let eyes: Vec<_> = (0..20)
            .map(|_| rng.point_in(&around))
            .flat_map(|eye| [eye, eye.round()])
            .collect();
        check(&mut rng, &level, &eyes);
    }
}

#[test]
fn portals_cull_a_building_and_lose_nothing() {
    let far_away = dvec3(900.0, -70.0, -1300.0);
    let poses = [
        Pose::new(DVec3::ZERO, 0.0, 1.0),
        Pose::new(far_away, 37.0, 1.0),
    ];
    for (seed, pose) in (0..6).zip(poses.into_iter().cycle()) {
        let mut rng = TestRng::new(seed);
        let outlines = building(&mut rng, pose);
        let level = furnished(&mut rng, outlines, 40);
        let side = ROOM * f64::from(ROOMS_A_SIDE);
        let inside = Bounds {
            min: DVec3::ZERO,
            max: dvec3(side, ROOM, side),
        };
        let mut eyes = Vec::new();
        for _ in 0..15 {
            let anywhere = rng.point_in(&inside);
            let on_planes = (anywhere * 2.0).round() / 2.0;
            let in_a_doorway = (anywhere / ROOM).floor() * ROOM + dvec3(2.0, 1.0, 0.0);
            eyes.extend([anywhere, on_planes, in_a_doorway].map(|eye| pose.to_world(eye)));
        }
        let shares = check(&mut rng, &level, &eyes);
        assert!(
            shares[0] < 0.7 && shares[1] < 0.9,
            "seed {seed}: {shares:?}"
        );
    }
}
