use glam::{UVec2, dvec3};

use super::*;
use crate::draw::builder::DrawListBuilder;
use crate::draw::options::DrawOptions;
use crate::draw::scene::SceneView;
use crate::format::kinds::PuddleKind;
use crate::format::views::View;
use crate::game::{Activity, Command, Puddle};
use crate::testing::{ac3d_text, block, level, level_from, room};
use crate::vis::Camera;

const ALL_ON: Comfort = Comfort {
    head_bob: true,
    flashes: true,
};

fn arena() -> (Level, World) {
    let placements = "[player]\nat = [0, 0, 0]\n[[enemy]]\nkind = 'grunt'\nat = [0, 0, -6]\n\
                      [[pickup]]\nkind = 'nails_few'\nat = [2, 0, -5]";
    let level = level(room([-9.0, 0.0, -9.0], [9.0, 5.0, 9.0]), placements);
    let world = World::new(&level, &Default::default());
    (level, world)
}

fn play(effects: &mut Effects, level: &Level, world: &mut World, command: Command, ticks: u32) {
    for _ in 0..ticks {
        let before = world.clone();
        world.tick(level, &command);
        effects.tick(level, &before, world);
    }
}

#[test]
fn a_fallen_machine_comes_to_rest_in_pieces_on_the_floor() {
    let (level, mut world) = arena();
    let mut effects = Effects::default();
    let (model, at) = (level.catalog.enemies[0].model, dvec3(0.0, 0.0, -6.0));
    world.enemies[0].activity = Activity::Dead;
    world.events.push(GameEvent::Shattered {
        entity: world.enemies[0].id,
        model,
        at,
        yaw: 30.0,
        scale: 1.0,
    });
    effects.tick(&level, &world, &world);
    let poses =
        |effects: &Effects| Vec::from_iter(effects.debris(&level, 0.0).map(|piece| piece.pose));
    play(&mut effects, &level, &mut world, Command::default(), 240);
    let settled = poses(&effects);
    assert_eq!(settled.len(), 6);
    play(&mut effects, &level, &mut world, Command::default(), 10);
    assert_eq!(poses(&effects), settled);
    assert!(
        effects
            .debris(&level, 0.0)
            .all(|piece| (0.0..0.4).contains(&piece.bounds.centre().y))
    );
}

#[test]
fn a_shot_flashes_only_if_flashes_are_on() {
    for comfort in [ALL_ON, Comfort::default()] {
        let (level, mut world) = arena();
        let mut effects = Effects {
            comfort,
            ..Effects::default()
        };
        let mut after = world.clone();
        after.events.push(GameEvent::Fired);
        after.enemies[0].health -= 1;
        effects.tick(&level, &world, &after);
        let muzzle = effects.view_model.held(&level, 1.0, comfort).unwrap().flash;
        let is_lit = effects.tint_of_enemy(after.enemies[0].id, DVec3::splat(99.0)) != Vec3::ONE;
        assert_eq!(
            [muzzle.is_some(), is_lit, !effects.flashes.is_empty()],
            [comfort.flashes; 3]
        );
        play(&mut effects, &level, &mut world, Command::default(), 15);
        assert!(effects.flashes.is_empty() && effects.struck.is_empty());
    }
}

#[test]
fn the_head_bobs_only_if_that_is_on() {
    let (level, mut world) = arena();
    let mut effects = Effects::default();
    play(&mut effects, &level, &mut world, Command::default(), 5);
    world.player.walker.velocity.x = 5.0;
    effects.tick(&level, &world, &world);
    assert_eq!(effects.head_bob(1.0), 0.0);
    effects.comfort = ALL_ON;
    assert_ne!(effects.head_bob(1.0), 0.0);
}

#[test]
fn an_enemy_counts_once_in_however_many_parts_and_not_when_it_is_gone() {
    let (level, mut world) = arena();
    let view = View {
        eye: world.player.eye(),
        yaw: 0.0,
        pitch: 0.0,
    };
    let camera = Camera::new(&view, UVec2::new(320, 240), Camera::USUAL_FIELD);
    let mut builder = DrawListBuilder::new(&level);
    // The pickup always adds one model instance.
    for (activity, enemies, instances) in [
        (Activity::Idle, 1, 2),
        (Activity::Signalling { ticks_left: 1 }, 1, 7),
        (Activity::Dead, 0, 1),
        (Activity::Absent, 0, 1),
    ] {
        world.enemies[0].activity = activity;
        builder.cull(
            &level,
            &SceneView::still(&world, View::default()),
            &camera,
            DrawOptions::default(),
        );
        let stats = builder.stats(&level);
        assert_eq!(
            (stats.props, stats.enemies, builder.scene.instances.len()),
            (0, enemies, instances)
        );
    }
}

#[test]
fn a_particle_is_drawn_before_glass_only_if_it_is_behind_it() {
    let pane = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let pane = ac3d_text(vec![pane.map(|(x, y)| dvec3(x, y, -4.0)).into()]);
    let level = level_from(&[("level.ac", pane.replace("trans 0", "trans 0.5").as_bytes())]);
    let world = World::new(&level, &Default::default());
    let camera = Camera::new(&View::default(), UVec2::new(320, 240), Camera::USUAL_FIELD);
    for (at, is_behind) in [
        ([0., 0., -6.], true),
        ([0., 0., -3.], false),
        ([3., 0., -6.], false),
    ] {
        let mut effects = Effects {
            comfort: ALL_ON,
            ..Effects::default()
        };
        effects.particles.flare(at.into(), 0.3);
        let scene = SceneView {
            effects: Some(&effects),
            ..SceneView::still(&world, View::default())
        };
        let mut builder = DrawListBuilder::new(&level);
        builder.cull(&level, &scene, &camera, DrawOptions::default());
        builder.compose(&level, &scene, &camera, DrawOptions::default());
        let materials = builder.list.calls.iter().map(|call| call.state.material);
        let blended = materials.filter(|material| material.blended);
        let is_particle =
            blended.map(|material| material == Disc::state(Default::default()).material);
        assert_eq!(
            Vec::from_iter(is_particle),
            [is_behind, !is_behind],
            "{at:?}"
        );
    }
}

#[test]
fn a_puddle_lies_on_the_floor_and_ends_at_a_ledge() {
    let level = level(
        block([-9.0, -1.0, -9.0], [0.0, 0.0, 9.0]),
        "[player]\nat = [-5, 0, 0]",
    );
    let (mut world, mut effects) = (World::new(&level, &Default::default()), Effects::default());
    let kind = PuddleKind {
        damage: 1.0,
        radius: 2.0,
        seconds: 1.0,
        color: [0.0, 1.0, 0.0],
    };
    world.areas.puddles.push(Puddle {
        at: dvec3(-0.1, 0.0, 0.0),
        kind,
        ticks_left: 60,
        is_friendly: false,
    });
    play(&mut effects, &level, &mut world, Command::default(), 1);
    let glows = effects.threats.glows.iter();
    let blobs = Vec::from_iter(glows.filter(|glow| matches!(glow.shape, glow::Shape::Flat { .. })));
    assert!((7..=12).contains(&blobs.len()), "{}", blobs.len());
    assert!(
        blobs
            .iter()
            .all(|blob| blob.at.x <= 0.0 && (0.0..0.1).contains(&blob.at.y))
    );
    play(&mut effects, &level, &mut world, Command::default(), 60);
    assert!(effects.threats.glows.is_empty());
}

#[test]
fn every_shape_of_glow_shows_its_front_to_the_eye() {
    use glow::{Glow, Paint, Shape};
    let (eye, way) = (dvec3(1.0, 2.0, 3.0), dvec3(0.0, 0.6, 0.8));
    for shape in [
        Shape::Ball,
        Shape::Flat { normal: way },
        Shape::Link { half: DVec3::X },
    ] {
        let glow = Glow::new(shape, DVec3::ZERO, 0.1, Paint::new([1.0; 3], 0.0, 1.0, 0.0));
        let [first, second] = glow.disc(eye, 1.0).axes;
        assert!(first.cross(second).dot(eye) > 0.0);
    }
}
