//! Buttons, and the less usual ways in which movers go.

use glam::dvec3;

use super::*;

const BOX: &str = "size = [2, 3, 0.2]";

/// Where the first mover is.
fn place(level: &Level, world: &World) -> DVec3 {
    let (&id, state) = world.objects.movers.first_key_value().unwrap();
    level.entities[id].pose_at(state.progress).at
}

#[test]
fn a_button_is_pressed_by_touch_or_use_or_else_only_by_a_shot() {
    let presses = |keys: &str, script: &str| {
        let keys = format!("{BOX}; slide = [0, 0, -0.1]; stays = true; message = 'click'; {keys}");
        messages(&play(&arena(vec![], &entry("button", -1.5, &keys)), script)).len()
    };
    let scripts = ["90", "90 forward", "30 use", "60 fire"];
    assert_eq!(scripts.map(|script| presses("", script)), [0, 1, 1, 0]);
    assert_eq!(
        scripts.map(|script| presses("opens = 'shot'", script)),
        [0, 0, 0, 1]
    );
}

#[test]
fn a_door_goes_by_way_of_via_and_may_set_off_its_targets_early() {
    let keys = "via = [0, 0, -1]; slide = [2, 0, -1]; speed = 1; stays = true; early = true; message = 'go'";
    let level = arena(vec![], &entry("door", -1.5, &format!("{BOX}; {keys}")));
    let worlds = play(&level, "200");
    assert!(place(&level, &worlds[60]).distance(dvec3(0.0, 0.0, -2.5)) < 0.02);
    assert_eq!(place(&level, &worlds[199]), dvec3(2.0, 0.0, -2.5));
    assert_eq!([messages(&worlds[..2]), messages(&worlds)], [["go"]; 2]);
}

#[test]
fn a_door_that_is_reversed_or_starts_open_shuts_when_it_is_worked() {
    for keys in ["reversed = true; stays = true", "starts_open = true"] {
        let door = format!("{BOX}; slide = [0, 3, 0]; opens = 'trigger'; name = 'door'; {keys}");
        let trigger = entry("trigger", -2.0, "size = [2, 2, 1]; targets = ['door']");
        let level = arena(vec![], &(entry("door", -9.0, &door) + &trigger));
        assert_eq!(place(&level, &outcome(&level, "400")).y, 3.0, "{keys}");
        assert_eq!(
            place(&level, &outcome(&level, "30 forward\n400")).y,
            0.0,
            "{keys}"
        );
    }
}

#[test]
fn a_hint_takes_the_place_of_the_usual_refusal() {
    for (hint, told) in [("'Find the lever'", &["Find the lever"][..]), ("''", &[])] {
        let door = format!("{BOX}; slide = [0, 3, 0]; opens = 'trigger'; hint = {hint}");
        assert_eq!(
            messages(&play(
                &arena(vec![], &entry("door", -3.0, &door)),
                "90 forward"
            )),
            told
        );
    }
}

#[test]
fn a_lift_that_holds_stays_up_under_its_rider_with_a_loose_pickup() {
    let lift = entry(
        "lift",
        0.0,
        "size = [6, 0.1, 6]; slide = [0, 2, 0]; wait = 0.5; holds = true",
    );
    let level = arena(
        vec![],
        &(lift + &entry("pickup", -2.5, "kind = 'shells'; loose = true")),
    );
    let worlds = play(&level, "400");
    assert!(worlds[120..].iter().all(|world| progress(world) == 1.0));
    assert!((worlds[399].pickups[0].at.y - 2.1).abs() < 0.01);
    assert_eq!(
        Snapshot::capture(&worlds[399], &level)
            .restore(&level)
            .pickups,
        worlds[399].pickups
    );
}

#[test]
fn a_platform_has_a_wait_for_each_point_and_returns_to_any() {
    let path = "path = [{ offset = [1, 0, 0], wait = 2 }, [2, 0, 0], [3, 0, 0]]; speed = 1";
    let places = |returns_to: u32| {
        let keys = format!("{BOX}; {path}; returns_to = {returns_to}");
        let level = arena(vec![], &entry("platform", -9.0, &keys));
        let worlds = play(&level, "480");
        [1, 3, 4, 5, 6, 7, 8].map(|seconds| place(&level, &worlds[60 * seconds - 1]).x.round())
    };
    assert_eq!(places(0), [1., 1., 2., 3., 2., 1., 0.]);
    assert_eq!(places(2), [1., 1., 2., 3., 2., 3., 2.]);
    assert_eq!(places(3), [1., 1., 2., 3., 3., 3., 3.]);
}
