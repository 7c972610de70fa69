//! Placing, picking and dragging.

use super::*;
use crate::ui::editor::{FigureShape, Highlight};

#[test]
fn things_snap_to_the_grid_the_floor_and_the_wall() {
    let mut user = TestEditor::new("");
    let wall = [1.1, 2.1, -6.0];
    assert_eq!(user.place("PROPS", "pot", wall).value("at"), "1 0 -5.5");
    user.place("MECHANISMS", "switch", [-6.0, 1.6, -4.1]);
    assert_eq!([user.value("at"), user.value("yaw")], ["-6 1.5 -4", "90"]);
    assert_eq!(
        user.place("VOLUMES", "ladder", wall).value("at"),
        "1 0 -5.8"
    );
    user.press("F").press("B").press("B").press("B");
    user.place("PROPS", "pot", wall);
    assert_eq!(
        [user.value("at"), user.value("drop")],
        ["1.1 2.1 -5.5", "no"]
    );
}

#[test]
fn a_thing_is_picked_through_a_volume_but_not_through_a_wall() {
    let crate_at = |at| format!("[[prop]]\nkind = 'crate'\ndrop = false\nat = {at}\n");
    let volume = "[[secret]]\nat = [0, 0, 1]\nsize = [4, 2, 1]\n";
    let mut user = TestEditor::new(&(crate_at("[1, 0, -2]") + &crate_at("[0, 4, -9]") + volume));
    assert_eq!(user.click_at([1.0, 0.5, -2.0]).value("at"), "1 0 -2");
    assert_eq!(user.click_at([-1.5, 0.5, 1.5]).value("at"), "0 0 1");
    assert!(
        user.click_at([0.0, 4.5, -9.0])
            .editor
            .selection()
            .is_empty()
    );
}

#[test]
fn a_side_of_a_turned_box_is_dragged_and_the_far_side_stays() {
    let door = "[[door]]\nat = [0, 0, 0]\nsize = [0.2, 2, 2]\nyaw = 90\nslide = [0, 2, 0]\n";
    let mut user = TestEditor::new(door);
    user.click_at([0.5, 0.5, 0.0]);
    user.point_at([1.0, 1.0, 0.0]).drag_to([2.5, 1.4, 0.0]);
    assert_eq!(
        [user.value("at"), user.value("size")],
        ["0.75 0 0", "0.2 2 3.5"]
    );
    user.point_at([0.75, 0.0, 0.0]).drag_to([0.75, 0.5, 0.0]);
    assert_eq!(
        [user.value("at"), user.value("size")],
        ["0.75 0.5 0", "0.2 1.5 3.5"]
    );

    user.point_at_handle("slide").drag_to([-2.25, 1.25, 0.0]);
    assert_eq!(user.value("slide"), "0 0 -3");
    let before = user.text().to_owned();
    user.point_at_handle("slide").hold("Mouse Left", true);
    assert_ne!(user.point_at([0.0, 3.0, 0.0]).text(), before);
    assert_eq!(
        user.press("Escape").hold("Mouse Left", false).text(),
        before
    );
}

#[test]
fn a_path_gains_moves_and_loses_points() {
    let path = "path = [{ offset = [0, 2, 0], wait = 1 }]\n";
    let platform = format!("[[platform]]\nat = [0, 0, 0]\nsize = [2, 0.5, 2]\n{path}");
    let mut user = TestEditor::new(&platform);
    user.click_at([0.5, 0.5, 0.5]);
    user.point_at_handle("path 1").drag_to([-1.0, 3.25, 0.0]);
    user.point_at_handle("+path").drag_to([2.0, 3.25, 0.0]);
    let longer = "path = [{ offset = [-1, 3, 0], wait = 1 }, [2, 3, 0]]\n";
    assert_eq!(user.text(), platform.replace(path, longer));
    user.point_at_handle("path 1").press("Mouse Right");
    assert_eq!(user.value("path"), "2 3 0");

    user.place("ENEMIES", "grunt", [-2.0, 0.0, -3.0]);
    user.point_at_handle("+patrol").drag_to([2.0, 0.0, -4.0]);
    assert_eq!(user.value("patrol"), "2 0 -4");
}

#[test]
fn a_lamps_range_grows_in_step_with_its_handle() {
    let mut user = TestEditor::new("[[light]]\nat = [0, 2, 0]\n");
    user.click_at([0.0, 2.0, 0.0]);
    let reach = user.editor.handles()[0].at.x;
    user.point_at_handle("range")
        .drag_to([reach * 1.5, 2.0, 0.0]);
    assert_eq!(user.value("range"), "12");
}

#[test]
fn a_thing_is_dragged_over_the_floor_and_the_sun_across_the_sky() {
    let mut user =
        TestEditor::new("[sun]\nyaw = 0\npitch = 10\n[[prop]]\nkind = 'crate'\nat = [0, 0, 0]\n");
    let top = user
        .editor
        .level()
        .entities
        .iter()
        .next()
        .unwrap()
        .1
        .bounds
        .max
        .y;
    user.point_at([0.0, top, 0.0]).drag_to([-2.0, top, 1.0]);
    assert_eq!(user.value("at"), "-2 0 1");
    let eye = user.editor.view.eye;
    let sky = |yaw, pitch| (eye + look_rotation(yaw, pitch) * DVec3::NEG_Z).to_array();
    user.point_at(sky(0.0, 10.0)).drag_to(sky(20.0, 5.0));
    assert!(user.text().starts_with("[sun]\nyaw = 20\npitch = 5\n"));
}

#[test]
fn two_clicks_make_a_link_that_is_drawn_and_two_more_undo_it() {
    let lamps = "[[light]]\nat = [-2, 2, 0]\n[[light]]\nat = [2, 2, 0]\n";
    let mut user = TestEditor::new(lamps);
    let [from, to] = [[-2.0, 2.0, 0.0], [2.0, 2.0, 0.0]];
    let links = |user: &TestEditor| {
        let figures = user.editor.figures().into_iter();
        let links = figures.filter(|figure| figure.highlight == Highlight::Link);
        Vec::from_iter(links.map(|figure| figure.shape))
    };
    user.press("T").click_at(from).click_at(to);
    assert_eq!(user.value("targets"), "light1");
    let [FigureShape::Arrow(tail, tip)] = links(&user)[..] else {
        panic!("there is not one arrow");
    };
    assert!(tail == from.into() && tip.abs_diff_eq(DVec3::new(1.85, 2.0, 0.0), 1e-9));
    user.press("T").click_at(to);
    assert_eq!(user.text(), format!("{lamps}name = \"light1\"\n"));
    assert_eq!(links(&user), []);
}

#[test]
fn a_shut_door_stops_the_aim_as_a_wall_does() {
    let door = "[[door]]\nat = [0, 0, 0]\nsize = [4, 4, 0.5]\nslide = [0, 2, 0]\n";
    let mut user = TestEditor::new(&format!("{door}[[light]]\nat = [0, 2, -3]\n"));
    assert_eq!(user.click_at([0.0, 2.0, -3.0]).value("size"), "4 4 0.5");
    user.place("PROPS", "pot", [1.0, 2.0, 0.25]);
    assert_eq!(user.value("at"), "1 0 0.75");
}
