use glam::{DVec3, UVec2};

use super::*;
use crate::bsp::{Path, Traits};
use crate::format::views::View;
use crate::game::World;
use crate::level::Level;
use crate::testing::{Dice, level};

fn any_camera(dice: &mut Dice, level: &Level) -> Camera {
    let eye = dice.point_in(&level.tree().bounds().grown(DVec3::ONE));
    let view = View {
        eye,
        yaw: dice.between(0.0, 360.0),
        pitch: dice.between(-89.0, 89.0),
    };
    Camera::new(&view, UVec2::new(16, 9), Camera::USUAL_FIELD)
}

fn any_ray(dice: &mut Dice, camera: &Camera) -> Path {
    let on_screen = camera.slopes * glam::dvec2(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
    Path::ray(
        camera.eye,
        camera.eye + camera.rotation * on_screen.extend(-1.0) * 100.0,
    )
}

#[test]
fn culling_never_drops_a_visible_polygon() {
    for seed in 0..6 {
        let mut dice = Dice::new(seed);
        let level = level(dice.outlines(150), "");
        let (world, mut viewer) = (World::new(&level), Viewer::new(&level));
        let mut sent = 0;
        for _ in 0..40 {
            let camera = any_camera(&mut dice, &level);
            viewer.cull(&level, &Moment::still(&world), &camera, Options::default());
            sent += viewer.sighting.visible.polygons.len();
            for _ in 0..100 {
                let hit = level
                    .tree()
                    .trace(&any_ray(&mut dice, &camera), Traits::DRAWN);
                let shown = hit.filter(|hit| level.tree().polygon(hit.polygon).faces(camera.eye));
                assert!(
                    shown.is_none_or(|hit| viewer.sighting.visible.polygons.contains(&hit.polygon)),
                    "seed {seed}"
                );
            }
        }
        assert!(sent < 40 * 150 / 3, "{sent}");
    }
}
