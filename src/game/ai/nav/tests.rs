use glam::DVec3;

use super::Navigation;
use super::follower::PathFollower;
use crate::game::physics::{CharacterController, Walker};
use crate::geom::Pose;
use crate::level::{CollisionWorld, Level, PLAYER_BODY};
use crate::testing::{Outline, TestRng, block, level, room};

/// Metres a second.
const PACE: f64 = 4.0;

fn routes_to(level: &Level, goal: DVec3) -> Navigation {
    let mut nav = Navigation::default();
    nav.tick(&CollisionWorld::at_rest(level), goal, true);
    while nav.far.spreading.is_some() || nav.near.spreading.is_some() {
        nav.tick(&CollisionWorld::at_rest(level), goal, true);
    }
    nav
}

/// Whether a body that follows the routes from `start` gets to `goal` within half a minute.
fn arrives(level: &Level, start: DVec3, goal: DVec3) -> bool {
    let nav = routes_to(level, goal);
    let controller = CharacterController {
        collision: &CollisionWorld::at_rest(level),
        body: PLAYER_BODY,
    };
    let mut walker = Walker {
        feet: start,
        ..Walker::default()
    };
    let mut follower = PathFollower::default();
    (0..1800).any(|_| {
        if let Some(point) = follower.next_point(&nav, level, walker.feet) {
            let heading = (point - walker.feet).with_y(0.0).normalize_or_zero();
            walker.velocity = (heading * PACE).with_y(walker.velocity.y);
        }
        controller.walk(&mut walker);
        walker.feet.distance(goal) < 0.8
    })
}

/// Two rooms, side by side along x, with a gap in the wall between them.
fn divided_room(gap: f64, thickness: f64) -> Vec<Outline> {
    [
        room([-4.0, 0.0, -4.0], [4.0, 3.0, 4.0]),
        block([0.0, 0.0, -4.0], [thickness, 3.0, 1.0]),
        block([0.0, 0.0, 1.0 + gap], [thickness, 3.0, 4.0]),
        block([0.0, 2.0, 1.0], [thickness, 3.0, 1.0 + gap]),
    ]
    .concat()
}

const WEST: DVec3 = DVec3::new(-3.0, 0.01, -3.0);
const EAST: DVec3 = DVec3::new(3.0, 0.01, -3.0);

/// Whether the way from `start` to `goal` is found with the level turned anyhow and far away.
fn arrives_anywhere(rng: &mut TestRng, outlines: &[Outline], start: DVec3, goal: DVec3) -> bool {
    let pose = Pose::new(rng.direction() * 5000.0, rng.between(0.0, 360.0), 1.0);
    let posed = |outline: &Outline| outline.iter().map(|&at| pose.to_world(at)).collect();
    let level = level(outlines.iter().map(posed).collect(), "");
    arrives(&level, pose.to_world(start), pose.to_world(goal))
}

#[test]
fn a_narrow_doorway_is_passed_at_any_angle_far_from_the_origin() {
    let mut rng = TestRng::new(1);
    let is_missed = |_: &u32| {
        let rooms = divided_room(0.9, rng.between(0.02, 1.0));
        !arrives_anywhere(&mut rng, &rooms, WEST, EAST)
    };
    let missed: Vec<u32> = (0..200).filter(is_missed).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn no_route_leads_through_a_gap_narrower_than_a_body() {
    let level = level(divided_room(0.5, 0.02), "");
    let nav = routes_to(&level, EAST);
    assert!(nav.next_point(&level, EAST.with_z(3.0)).is_some());
    for x in [-0.31, -3.0] {
        assert_eq!(nav.next_point(&level, DVec3::new(x, 0.01, 1.25)), None);
    }
}

#[test]
fn stairs_of_any_pitch_are_climbed_and_descended() {
    let mut rng = TestRng::new(2);
    for (rise, run) in [(0.2, 0.3), (0.25, 0.25), (0.4, 0.4), (0.5, 0.5)] {
        let mut outlines = room([-4.0, 0.0, -4.0], [8.0, 9.0, 4.0]);
        for step in (0..12).map(f64::from) {
            let top = [8.0, rise * (step + 1.0), 4.0];
            outlines.extend(block([run * step, rise * step, 2.8], top));
        }
        let top = DVec3::new(7.4, rise * 12.0 + 0.01, 3.4);
        for _ in 0..10 {
            assert!(arrives_anywhere(&mut rng, &outlines, EAST, top), "{rise}");
            assert!(arrives_anywhere(&mut rng, &outlines, top, EAST), "{rise}");
        }
    }
}

#[test]
fn a_route_drops_off_a_low_ledge_but_climbs_none_and_leaps_no_cliff() {
    let with_ledge = |height: f64| {
        let ledge = block([0.1, 0.0, -4.0], [4.0, height, 4.0]);
        let outlines = [room([-4.0, 0.0, -4.0], [4.0, 9.0, 4.0]), ledge].concat();
        (level(outlines, ""), EAST + DVec3::Y * height)
    };
    let (low, top) = with_ledge(1.5);
    assert!(arrives(&low, top, WEST));
    assert_eq!(routes_to(&low, top).next_point(&low, WEST), None);
    let (high, top) = with_ledge(4.0);
    assert_eq!(routes_to(&high, WEST).next_point(&high, top), None);
}

#[test]
fn saving_at_any_tick_and_running_a_copy_ahead_change_no_answer() {
    let level = level(divided_room(1.0, 0.2), "");
    let collision = CollisionWorld::at_rest(&level);
    let goal = |tick: u32| EAST + DVec3::Z * f64::from(tick) * 0.1;
    let answers = |nav: &Navigation| -> Vec<Option<DVec3>> {
        let feet = (-7..8).map(|x| DVec3::new(f64::from(x) / 2.0, 0.01, 1.5));
        feet.map(|feet| nav.next_point(&level, feet)).collect()
    };
    let (mut kept, mut loaded) = (Navigation::default(), Navigation::default());
    for tick in 0..60 {
        kept.clone().tick(&collision, goal(tick + 5), true);
        assert_eq!(answers(&kept), answers(&loaded));
        kept.tick(&collision, goal(tick), true);
        loaded.tick(&collision, goal(tick), true);
        loaded = serde_json::from_str(&serde_json::to_string(&loaded).unwrap()).unwrap();
        assert_eq!(kept, loaded);
    }
    assert!(answers(&kept).iter().all(Option::is_some));
}
