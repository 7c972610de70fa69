//! Random play among things that move, turn and crush, in levels that are turned too.

use glam::dvec3;

use super::*;
use crate::bsp::Cylinder;
use crate::game::bodies::Body;
use crate::geom::{Bounds, Pose, yaw_rotation};
use crate::testing::TestRng;

const HALL: Bounds = Bounds {
    min: dvec3(-7., 0., -7.),
    max: dvec3(7., 8., 7.),
};

fn machine_hall(rng: &mut TestRng, pose: &Pose) -> Level {
    let mut outlines = room(HALL.min.into(), HALL.max.into());
    outlines
        .iter_mut()
        .flatten()
        .for_each(|point| *point = pose.to_world(*point));
    let at = |x, y, z| pose.to_world(dvec3(x, y, z));
    let mut text = format!("[player]\nat = {}\n", at(0., 0.01, 0.));
    let [spin, speed] = [rng.between(30., 120.), rng.between(1., 4.)];
    let door = "size = [2.5, 3, 0.2]; wait = 0.3";
    for (table, place, keys) in [
        ("door", at(-2., 0., -2.), format!("{door}; turn = 120")),
        (
            "door",
            at(5., 0., 2.),
            format!("{door}; turn = -100; damage = 2"),
        ),
        (
            "door",
            at(0., 0., 5.),
            format!("{door}; turn = 85; axis = [1, 0, 0]"),
        ),
        (
            "lift",
            at(-5., 0., 5.),
            "size = [3, 0.2, 3]; slide = [0, 7, 0]; wait = 0.2".into(),
        ),
        (
            "platform",
            at(3.5, 0., -3.5),
            format!("size = [6, 1, 0.6]; spin = {spin}"),
        ),
        (
            "platform",
            at(-4., 0., 1.),
            format!(
                "size = [2, 0.3, 2]; path = [[0, 0, -7], [5, 2, -3]]; speed = {speed}; spin = -40"
            ),
        ),
        (
            "platform",
            at(2., 3., 2.),
            format!("size = [2, 1, 2]; path = [[0, -3, 0]]; speed = {speed}; damage = 2"),
        ),
        (
            "platform",
            at(-1., 1.5, -5.),
            format!("size = [3, 0.3, 1.5]; spin = {spin}; axis = [0, 0, 1]"),
        ),
        (
            "push",
            at(5.5, 0., 5.5),
            format!(
                "size = [1, 0.3, 1]; velocity = {}",
                pose.rotation * dvec3(-4., 11., -4.)
            ),
        ),
        (
            "teleporter",
            at(-6., 0., -6.),
            format!("size = [1, 2, 1]; to = {}; facing = 10", at(2., 0., 2.)),
        ),
        ("enemy", at(1., 0., -1.5), "kind = 'mower'".into()),
        ("enemy", at(-2., 0., 3.), "kind = 'grunt'".into()),
    ] {
        let yaw = if matches!(table, "push" | "teleporter") {
            String::new()
        } else {
            format!("yaw = {}", pose.yaw())
        };
        text += &format!(
            "[[{table}]]\nat = {place}\n{yaw}\n{}\n",
            keys.replace("; ", "\n")
        );
    }
    level(outlines, &text)
}

fn any_command(rng: &mut TestRng) -> Command {
    let mut chance = |share: f64| rng.between(0.0, 1.0) < share;
    Command {
        run: chance(0.5),
        jump: chance(0.2),
        crouch: chance(0.2),
        movement: glam::DVec2::Y * f64::from(chance(0.7)),
        yaw: Some(rng.between(0.0, 360.0)),
        ..Command::default()
    }
}

#[test]
fn no_body_ends_in_or_through_a_solid_and_a_save_at_any_tick_goes_on_exactly() {
    for seed in 0..6 {
        let mut rng = TestRng::new(seed);
        let pose = Pose {
            at: dvec3(300., 20., -200.) * (seed % 2) as f64,
            rotation: yaw_rotation(23.0 * seed as f64),
            scale: 1.0,
        };
        let level = machine_hall(&mut rng, &pose);
        let mut world = World::new(&level, &Setup::default());
        world.player.inventory.health = 1_000_000;
        for _ in 0..60 {
            let command = any_command(&mut rng);
            let saved = serde_json::to_string(&Snapshot::capture(&world, &level)).unwrap();
            let mut loaded = serde_json::from_str::<Snapshot>(&saved)
                .unwrap()
                .restore(&level);
            for _ in 0..rng.between(5.0, 40.0) as u32 {
                world.tick(&level, &command);
                loaded.tick(&level, &command);
                assert_bodies_are_free(&world, &level, &pose, seed);
            }
            for (&id, state) in &world.objects.movers {
                let entity = &level.entities[id];
                let travel = entity.travel.grown(DVec3::splat(1e-9));
                assert!(
                    travel.contains(&entity.bounds_at(state.progress)),
                    "seed {seed}: {id:?}"
                );
            }
            assert!(world == loaded, "seed {seed}, tick {}", world.ticks);
        }
    }
}

fn assert_bodies_are_free(world: &World, level: &Level, pose: &Pose, seed: u64) {
    for Body {
        who,
        walker,
        shape: body,
    } in world.bodies(level)
    {
        let centre = body.centre_over(walker.feet);
        // A body may brush a few millimetres into a corner.
        let core = Cylinder {
            radius: body.radius - 0.01,
            half_height: body.half_height - 0.01,
        };
        let local = pose.to_model(centre);
        let is_in_a_mover = level.entities.objects().any(|(id, entity, shape)| {
            let progress = world.objects.movers.get(&id).map(|state| state.progress);
            let point = progress.map(|progress| entity.pose_at(progress).to_model(centre));
            point.is_some_and(|point| shape.extent.contains_point(point))
        });
        let is_free = HALL.contains_point(local)
            && !is_in_a_mover
            && !world.objects.collision(level).overlaps(centre, core);
        assert!(
            is_free,
            "seed {seed}, tick {}: {who:?} at {local}",
            world.ticks
        );
    }
}
