//! The fifth level.

use super::csg::World;
use super::finishes::*;
use super::kit::*;

pub fn build() -> World {
    let mut world = World::default();
    let mut site = Site::new(&mut world);
    site.setting("level").set("title", "The Heartwood");
    site.setting("sun").set("yaw", 120).set("pitch", 40);
    site.setting("sky")
        .set("texture", "sky.png")
        .set("color", [0.3, 0.36, 0.6]);
    site.room(Plan::octagon(24.0), 12.0, RoomStyle::GARDEN);
    site.marker("player", [0.0, 0.0, 10.0], NORTH);

    let trunk = [
        ([0.0, -0.5, 0.0], 2.0),
        ([0.5, 4.0, 0.0], 1.2),
        ([-0.5, 10.0, 0.0], 0.0),
    ];
    site.trunk(&trunk, [16, 4], broad("bark", 3.0), 1);
    site.tube(
        &[
            ([4.0, 0.0, 0.0], 0.3),
            ([5.0, 2.0, 0.0], 0.3),
            ([7.0, 0.0, 0.0], 0.3),
        ],
        [8, 4],
        COPPER,
    );
    site.boulder([-5.0, 0.5, 2.0], [1.5, 1.0, 1.2], ROCK, 2);
    site.moved([3.0, 0.0, 4.0]).lathe(
        &[(0.3, 0.0), (0.6, 0.6), (0.4, 1.0), (0.0, 1.0)],
        12,
        PLASTER,
    );
    site.prop("fern", [-2.0, 0.0, 5.0], SOUTH);
    site.light([0.0, 3.0, 6.0], [1.0, 0.7, 0.4], 8.0);

    site.pickup("shells", [2.0, 0.0, 7.0]).targets("ambush");
    site.enemy("grunt", [0.0, 0.0, -6.0], SOUTH)
        .hidden_until("ambush");
    site.moved([-8.0, 0.0, -2.0])
        .body("door.gate", |gate| {
            gate.detail(block([0.0, 0.0, -0.1], [2.0, 3.0, 0.1]), PLANKS);
        })
        .vector("slide", [0.0, 2.5, 0.0]);
    site.volume("exit", [-1.0, 0.0, -11.0], [1.0, 2.0, -9.0]);
    world
}
