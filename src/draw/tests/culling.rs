//! No mode leaves out anything that a ray hits.

use std::collections::BTreeSet;

use glam::{DVec3, UVec2, dvec3};
use strum::VariantArray;

use super::scenery::*;
use crate::bsp::Progress;
use crate::draw::builder::DrawListBuilder;
use crate::draw::effects::Effects;
use crate::draw::options::DrawOptions;
use crate::draw::scene::SceneView;
use crate::format::views::View;
use crate::game::{GameEvent, World};
use crate::geom::{Bounds, Pose};
use crate::level::Level;
use crate::testing::{TestRng, block, level, room};
use crate::vis::{Camera, CullMode, Objects, VisibleSet};

/// Checks every mode from each eye. Returns the polygons and the model instances that portal
/// culling kept, and then that coverage kept, as shares of those that frustum culling kept.
fn check(rng: &mut TestRng, level: &Level, eyes: &[DVec3]) -> [[f64; 2]; 2] {
    let (tree, geometry, world) = (
        level.tree(),
        &level.geometry,
        World::new(level, &Default::default()),
    );
    geometry.find_pvs(None, &Progress::default());
    let pvs = geometry.pvs.wait();
    let (instances, mut builder) = (all_instances(level, &world), DrawListBuilder::new(level));
    let [mut by_portals, mut by_coverage, mut by_frustum] = [(); 3].map(|()| Vec::new());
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
                CullMode::Coverage => by_coverage.push([visible.polygons.len(), instances.len()]),
                CullMode::Frustum => by_frustum.push([visible.polygons.len(), instances.len()]),
                _ => {}
            }
        }
    }
    let total = |sent: &[[usize; 2]], kind: usize| {
        sent.iter().map(|counts| counts[kind] as f64).sum::<f64>()
    };
    [by_portals, by_coverage]
        .map(|sent| [0, 1].map(|kind| total(&sent, kind) / total(&by_frustum, kind)))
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
fn portals_and_coverage_cull_a_building_and_lose_nothing() {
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
        let [portals, coverage] = check(&mut rng, &level, &eyes);
        assert!(
            portals[0] < 0.7 && portals[1] < 0.9,
            "seed {seed}: {portals:?}"
        );
        assert!(
            coverage[0] < portals[0] && coverage[1] < 0.9,
            "seed {seed}: {coverage:?}"
        );
    }
}

/// The polygons that some pixel's ray meets, and those that coverage sends.
fn seen_and_sent(level: &Level, camera: &Camera) -> [BTreeSet<u32>; 2] {
    let size = camera.resolution;
    let centres = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let pixels = centres.map(|at| (at.as_dvec2() + 0.5) / size.as_dvec2() * 2.0 - 1.0);
    let hits = pixels.filter_map(|pixel| cast(level, &[], camera, pixel));
    let seen = hits.flatten().filter_map(|hit| match hit.owner {
        Owner::Polygon(index) => Some(index),
        Owner::ModelInstance(_) => None,
    });
    let mut visible = VisibleSet::default();
    visible.find(
        &level.geometry,
        camera,
        &Objects::default(),
        CullMode::Coverage,
    );
    [seen.collect(), visible.polygons.into_iter().collect()]
}

#[test]
fn coverage_sends_just_what_shows_in_a_soup() {
    let (mut seen_in_all, mut extra) = (0, 0);
    for seed in 0..3 {
        let mut rng = TestRng::new(seed);
        let outlines = rng.outlines(60);
        let level = furnished(&mut rng, outlines, 9);
        for _ in 0..6 {
            let eye = rng.point_in(&level.tree().bounds());
            let camera = Camera {
                resolution: UVec2::new(48, 27),
                ..camera_at(&mut rng, eye)
            };
            let [seen, sent] = seen_and_sent(&level, &camera);
            assert!(seen.is_subset(&sent), "seed {seed}, from {eye}");
            seen_in_all += seen.len();
            extra += sent.len() - seen.len();
        }
    }
    // The ray caster has no answer where two polygons lie in one plane.
    assert!(extra * 10 < seen_in_all, "{extra} over {seen_in_all}");
}

fn looking_north(size: UVec2) -> Camera {
    let view = View {
        eye: dvec3(0.0, 1.5, 3.0),
        ..View::default()
    };
    Camera::new(&view, size, Camera::USUAL_FIELD)
}

#[test]
fn a_sliver_between_pixel_centres_is_kept_when_opengl_samples_there() {
    let strip = |left: f64, right: f64| {
        let corners = [(left, -9.0), (right, -9.0), (right, 9.0), (left, 9.0)];
        corners.map(|(x, y)| dvec3(x, y, 0.0)).to_vec()
    };
    let level = level(
        vec![strip(-9.0, 0.0), strip(0.0001, 9.0), strip(0.0, 0.0001)],
        "",
    );
    let sent = |camera: Camera| {
        let mut visible = VisibleSet::default();
        visible.find(
            &level.geometry,
            &camera,
            &Objects::default(),
            CullMode::Coverage,
        );
        visible.polygons.len()
    };
    let plain = looking_north(UVec2::new(64, 36));
    let multisampled = Camera {
        is_multisampled: true,
        ..plain
    };
    let vast = looking_north(UVec2::new(3840, 2160));
    assert_eq!([plain, multisampled, vast].map(sent), [2, 3, 3]);
}

#[test]
fn a_shut_door_hides_walls_enemies_and_particles_but_not_itself() {
    let walls = [
        room([-2., 0., -20.], [2., 3., 4.]),
        block([-1., 0., -12.], [0., 1., -11.]),
    ];
    let hall = |door_height: f64| {
        let placements = format!(
            "[player]\nat = [0, 0, 3]\n[[enemy]]\nkind = 'grunt'\nat = [1, 0, -8]\n\
             [[door]]\nat = [0, -0.5, 0]\nsize = [5, {door_height}, 0.2]\nslide = [0, 4, 0]"
        );
        let level = level(walls.concat(), &placements);
        let (before, mut effects) = (World::new(&level, &Default::default()), Effects::default());
        let mut world = before.clone();
        world.events.push(GameEvent::Impact {
            at: dvec3(1.0, 2.0, -10.0),
            normal: DVec3::Z,
            on_target: false,
        });
        effects.tick(&level, &before, &world);
        let scene = SceneView {
            effects: Some(&effects),
            ..SceneView::still(&world, View::default())
        };
        let mut builder = DrawListBuilder::new(&level);
        let camera = looking_north(UVec2::new(160, 90));
        builder.cull(&level, &scene, &camera, DrawOptions::default());
        let (stats, scene) = (builder.stats(&level), builder.scene);
        assert_eq!(scene.visible.uncovered, []);
        let has_particles = scene.shown_particles().contains(&true);
        (stats.polygons, stats.props, stats.enemies, has_particles)
    };
    assert_eq!(hall(4.0), (4, 1, 0, false));
    let (polygons, props, enemies, has_particles) = hall(1.0);
    assert!(polygons > 5 && (props, enemies, has_particles) == (1, 1, true));
}
