//! The map of what has been seen, drawn from above with the way ahead upwards.

use std::collections::BTreeSet;

use glam::{DVec3, Vec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::key_symbol::KeySymbol;
use super::overlay::{Overlay, colors, width_of};
use crate::bsp::{Polygon, SurfaceFlags};
use crate::format::views::View;
use crate::game::World;
use crate::geom::polygon::centre;
use crate::geom::{Bounds, yaw_rotation};
use crate::level::{Class, Level, is_floor};

/// Metres from the top of the screen to the bottom, at each zoom.
const SPANS: [f32; 5] = [15.0, 30.0, 60.0, 120.0, 400.0];
const USUAL_ZOOM: usize = 2;
/// A wall's normal rises or falls by less than this.
const WALL_LEAN: f64 = 0.2;
/// Metres below the eye. A wall that crosses this height is in the player's way.
const WAIST: f64 = 1.0;
/// Metres below the eye at which a floor has faded as far as it will.
const DEEPEST: f64 = 10.0;
const RAYS_PER_FRAME: usize = 48;
/// Metres short of a polygon at which a ray has reached it.
const RAY_SHORTFALL: f64 = 0.1;
/// Metres. A lock is on the map once a floor that comes this near to it is.
const LOCK_REACH: f64 = 1.0;

pub struct Automap {
    /// Indices of the level's polygons.
    pub seen: BTreeSet<u32>,
    /// The same, quicker to ask in every frame.
    is_seen: Vec<bool>,
    /// Where among the visible polygons the last frame's rays ran out.
    cursor: usize,
    rng: Pcg32,
    zoom: usize,
}

impl Automap {
    /// Any of `seen` that the level does not have are dropped.
    pub fn new(level: &Level, mut seen: BTreeSet<u32>) -> Self {
        let count = level.tree().polygons.len() as u32;
        seen.retain(|&index| index < count);
        Self {
            is_seen: (0..count).map(|index| seen.contains(&index)).collect(),
            seen,
            cursor: 0,
            rng: Pcg32::seed_from_u64(0),
            zoom: USUAL_ZOOM,
        }
    }

    /// Adds some of the polygons that were last found `visible`. Culling lets through much that is hidden,
    /// secret rooms included, so each polygon has to be reached by a ray as well.
    pub fn note(&mut self, visible: &[u32], level: &Level, world: &World) {
        // The floor underfoot is seldom in view, and would leave holes along the way.
        let eye = world.player.eye();
        let lowest = world.player.walker.feet.y - 1.0;
        if let Some((_, hit)) = level.tree().floor_below(eye, lowest, SurfaceFlags::SOLID) {
            self.mark(hit.polygon);
        }

        let mut rays = 0;
        for _ in 0..visible.len() {
            self.cursor = (self.cursor + 1) % visible.len();
            let index = visible[self.cursor];
            let polygon = level.tree().polygon(index);
            if self.is_seen[index as usize] || !(is_floor(polygon) || is_wall(polygon)) {
                continue;
            }
            let target = self.point_on(polygon).move_towards(eye, RAY_SHORTFALL);
            if world.objects.collision(level).is_in_sight(eye, target) {
                self.mark(index);
            }
            rays += 1;
            if rays == RAYS_PER_FRAME {
                break;
            }
        }
    }

    fn mark(&mut self, index: u32) {
        self.is_seen[index as usize] = true;
        self.seen.insert(index);
    }

    /// A different one each time, so that a polygon that is partly hidden is found in the end.
    fn point_on(&mut self, polygon: &Polygon) -> DVec3 {
        let corner = &polygon.corners[self.rng.random_range(0..polygon.corners.len())];
        centre(&polygon.corners).lerp(corner.position, self.rng.random_range(0.0..0.9))
    }

    pub fn zoom_out(&mut self, steps: isize) {
        self.zoom = self.zoom.saturating_add_signed(steps).min(SPANS.len() - 1);
    }

    pub fn draw(&self, overlay: &mut Overlay, level: &Level, view: &View, caption: &str) {
        overlay.tint(colors::NIGHT.with_w(0.9));
        let (middle, scale) = (overlay.size / 2.0, overlay.size.y / SPANS[self.zoom]);
        let turn = yaw_rotation(-view.yaw);
        let place = |point: DVec3| {
            let offset = (turn * (point - view.eye)).as_vec3();
            middle + vec2(offset.x, offset.z) * scale
        };
        let seen = self.seen.iter().map(|&index| level.tree().polygon(index));
        let mut shown: Vec<_> = seen
            .filter(|polygon| is_charted(polygon, view.eye))
            .collect();
        shown.sort_by(|a, b| a.bounds.max.y.total_cmp(&b.bounds.max.y));

        for floor in shown.iter().filter(|polygon| is_floor(polygon)) {
            let depth = ((view.eye.y - floor.bounds.max.y) / DEEPEST).clamp(0.0, 1.0) as f32;
            let color = if floor.flags.has(SurfaceFlags::LIQUID) {
                colors::SKY
            } else {
                colors::MOSS
            };
            let corners = floor.corners.iter().map(|corner| place(corner.position));
            overlay.shape(corners, color.lerp(colors::NIGHT, 0.5 + 0.35 * depth));
        }
        for wall in shown.iter().filter(|polygon| is_wall(polygon)) {
            let [from, to] = ends(wall).map(place);
            if wall.bounds.max.y > view.eye.y - WAIST {
                overlay.line(from, to, 1.0, colors::BONE);
            } else {
                overlay.line(from, to, 0.6, colors::MOSS);
            }
        }
        for (key, at) in locks_among(&shown, level) {
            KeySymbol::of(key, &level.catalog).draw(overlay, place(at));
        }
        overlay.arrow(middle, Vec2::NEG_Y, colors::AMBER);
        draw_caption(overlay, &level.title, caption);
    }
}

/// The key and the place of each locked door and switch that stands by one of `polygons`.
fn locks_among<'a>(polygons: &[&Polygon], level: &'a Level) -> Vec<(&'a str, DVec3)> {
    let locks = level.entities.objects().filter_map(|(_, entity, _)| {
        let key = match &entity.class {
            Class::Mover(mover) => mover.key.as_deref(),
            Class::Switch(switch) => switch.key.as_deref(),
            _ => None,
        };
        let key = key.filter(|_| entity.is_always_there())?;
        let (middle, size) = (entity.bounds.centre(), entity.bounds.size());
        let near = Bounds::around(middle, size / 2.0 + LOCK_REACH);
        let is_beside = |polygon: &&Polygon| is_floor(polygon) && polygon.bounds.meets(&near);
        polygons.iter().any(is_beside).then_some((key, middle))
    });
    locks.collect()
}

fn is_wall(polygon: &Polygon) -> bool {
    polygon.plane.normal.y.abs() < WALL_LEAN
}

/// What is overhead would hide the floor that the player is on.
fn is_charted(polygon: &Polygon, eye: DVec3) -> bool {
    polygon
        .flags
        .has(SurfaceFlags::SOLID | SurfaceFlags::LIQUID)
        && !polygon.flags.has(SurfaceFlags::SKY)
        && polygon.bounds.min.y < eye.y
}

/// A wall's two furthest corners, seen from above.
fn ends(wall: &Polygon) -> [DVec3; 2] {
    let along = wall.plane.normal.cross(DVec3::Y);
    [along, -along].map(|way| {
        let corners = wall.corners.iter().map(|corner| corner.position);
        corners
            .max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
            .unwrap_or_default()
    })
}

fn draw_caption(overlay: &mut Overlay, title: &str, caption: &str) {
    let size = vec2(width_of(title).max(width_of(caption)) + 16.0, 32.0);
    overlay.panel(Vec2::ZERO, size, colors::NIGHT.with_w(0.8));
    overlay.text(vec2(8.0, 6.0), title, colors::AMBER);
    overlay.text(vec2(8.0, 18.0), caption, colors::FADED);
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;
    use crate::draw::{DrawListBuilder, DrawOptions, SceneView};
    use crate::testing::{level, room};
    use crate::vis::{Camera, CullMode};

    #[test]
    fn a_lock_is_on_the_map_only_beside_a_floor_that_is() {
        let outlines = [
            room([-4.0, 0.0, -8.0], [4.0, 3.0, 4.0]),
            room([-4.0, 0.0, -30.0], [4.0, 3.0, -20.0]),
        ];
        let door = |z, key| {
            format!("[[door]]\nat = [0, 0, {z}]\nsize = [2, 2, 0.2]\nslide = [0, 2, 0]\n{key}\n")
        };
        let doors = [
            door(-4, "key = 'amber'"),
            door(-6, ""),
            door(-25, "key = 'blue'"),
        ];
        let level = level(outlines.concat(), &doors.concat());
        let near = level
            .tree()
            .polygons
            .iter()
            .filter(|one| one.bounds.min.z > -9.0);
        let locks = locks_among(&Vec::from_iter(near), &level);
        assert_eq!(locks, [("amber", DVec3::new(0.0, 1.0, -4.0))]);
    }

    #[test]
    fn a_room_behind_a_wall_stays_off_the_map() {
        let mut outlines = room([-4.0, 0.0, -8.0], [4.0, 3.0, 4.0]);
        outlines.extend(room([-4.0, 0.0, -20.0], [4.0, 3.0, -9.0]));
        let level = level(outlines, "[player]\nat = [0, 0, 0]");
        let (world, mut builder) = (
            World::new(&level, &Default::default()),
            DrawListBuilder::new(&level),
        );
        let view = View {
            eye: world.player.eye(),
            yaw: 0.0,
            pitch: 0.0,
        };
        let camera = Camera::new(&view, UVec2::ONE, Camera::USUAL_FIELD);
        let options = DrawOptions {
            cull: CullMode::Frustum,
            ..DrawOptions::default()
        };
        builder.cull(
            &level,
            &SceneView::still(&world, View::default()),
            &camera,
            options,
        );

        let mut automap = Automap::new(&level, [u32::MAX].into());
        automap.note(&builder.scene.visible.polygons, &level, &world);
        let is_near = |&index: &u32| level.tree().polygon(index).bounds.min.z > -8.5;
        assert!(!builder.scene.visible.polygons.iter().all(is_near));
        assert!(automap.seen.len() >= 4 && automap.seen.iter().all(is_near));
    }
}
