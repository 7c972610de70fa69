//! The function keys that show the engine at work.

use std::time::{Duration, Instant};

use clap::ValueEnum;
use glam::{UVec2, Vec2, Vec4, vec2};

use crate::draw::{DrawListBuilder, DrawOptions, FrameStats, Inspection, Interpolation, Show};
use crate::game::{Command, Player};
use crate::level::Level;
use crate::ui::Overlay;
use crate::vis::{Camera, CullMode};

/// The share of a shown time that comes from the newest frame. More would flicker.
const NEWEST_SHARE: f64 = 0.1;

#[derive(Default)]
pub struct Inspector {
    shows_statistics: bool,
    options: DrawOptions,
    inspection: Inspection,
    /// The last frame's, which is the one to freeze.
    camera: Option<Camera>,
    /// The player is yet to be put in flight.
    takes_off: bool,
    last_frame: Option<Instant>,
    frame_time: Duration,
    culling_time: Duration,
}

impl Inspector {
    /// Says whether the key is one of the inspector's.
    pub fn press(&mut self, key: &str) -> bool {
        match key {
            "F1" => self.shows_statistics ^= true,
            "F2" => self.options.cull = next(Some(self.options.cull)).unwrap_or(CullMode::None),
            "F3" => self.inspection.show = next::<Show>(self.inspection.show),
            "F4" => {
                self.takes_off = self.inspection.frozen.is_none();
                self.inspection.frozen = self.camera.filter(|_| self.takes_off);
            }
            _ => return false,
        }
        true
    }

    /// Starts flight after a freeze. That goes by a command, as every change to the world does.
    pub fn steer(&mut self, command: &mut Command, player: &Player) {
        if std::mem::take(&mut self.takes_off) {
            command.toggle_flight = !player.flying;
        }
    }

    /// Makes the viewer's draw list for a window of `size` pixels, with whatever is switched on.
    pub fn compose(
        &mut self,
        builder: &mut DrawListBuilder,
        level: &Level,
        interpolation: &Interpolation,
        camera: &Camera,
        size: UVec2,
    ) {
        let start = Instant::now();
        if let Some(last) = self.last_frame.replace(start) {
            smooth(&mut self.frame_time, start - last);
        }
        self.camera = Some(*camera);
        let culler = self.inspection.frozen.unwrap_or(*camera);
        builder.cull(level, interpolation, &culler, self.options);
        smooth(&mut self.culling_time, start.elapsed());
        builder.compose(level, camera, self.options);

        let mut lines = self.switches(level);
        if self.shows_statistics {
            lines.extend(self.statistics(level, &culler, &builder.stats(level)));
        }
        builder.inspect(level, camera, &self.inspection);
        if !lines.is_empty() {
            draw_lines(
                Overlay::new(&mut builder.list, level.catalog.font, size),
                &lines,
            );
        }
    }

    /// A line for each switch that is not as usual.
    fn switches(&self, level: &Level) -> Vec<String> {
        let mode = self.options.cull;
        let mut lines = Vec::new();
        if self.shows_statistics || mode != CullMode::default() {
            let is_waiting = mode == CullMode::Pvs && level.geometry.pvs.get().is_none();
            let remark = if is_waiting { " (not ready)" } else { "" };
            lines.push(format!("F2 culling  {}{remark}", name(&mode)));
        }
        if let Some(show) = &self.inspection.show {
            lines.push(format!("F3 showing  {}", name(show)));
        }
        if self.inspection.frozen.is_some() {
            lines.push("F4 frozen".into());
        }
        lines
    }

    fn statistics(&self, level: &Level, culler: &Camera, stats: &FrameStats) -> [String; 7] {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let faces = level.geometry.source.faces;
        [
            format!("frame       {:.1} ms", milliseconds(self.frame_time)),
            format!("visibility  {:.2} ms", milliseconds(self.culling_time)),
            format!("leaf        {}", level.tree().leaf_at(culler.eye)),
            format!("polygons    {} of {faces}", stats.polygons),
            format!("draw calls  {}", stats.draw_calls),
            format!("props       {} of {}", stats.props, level.fixtures.len()),
            format!("enemies     {} of {}", stats.enemies, level.enemies.len()),
        ]
    }
}

/// The choice after `current`: the first after none, and none after the last.
fn next<T: ValueEnum + PartialEq>(current: Option<T>) -> Option<T> {
    let mut choices = T::value_variants().iter();
    if let Some(current) = current {
        choices.find(|&choice| *choice == current);
    }
    choices.next().cloned()
}

/// As the command line spells it.
fn name(choice: &impl ValueEnum) -> String {
    let value = choice.to_possible_value();
    value.map_or_else(String::new, |value| value.get_name().into())
}

fn smooth(shown: &mut Duration, newest: Duration) {
    *shown = shown.mul_f64(1.0 - NEWEST_SHARE) + newest.mul_f64(NEWEST_SHARE);
}

fn draw_lines(mut overlay: Overlay, lines: &[String]) {
    /// In the overlay's pixels.
    const MARGIN: f32 = 4.0;
    const LINE: Vec2 = vec2(168.0, 10.0);
    let size = LINE * vec2(1.0, lines.len() as f32) + 2.0 * MARGIN;
    overlay.panel(Vec2::ZERO, size, Vec4::W * 0.5);
    for (row, line) in lines.iter().enumerate() {
        overlay.text(vec2(0.0, LINE.y * row as f32) + MARGIN, line, Vec4::ONE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::views::View;
    use crate::game::World;
    use crate::testing::{level, room};

    #[test]
    fn freezing_keeps_the_culling_and_starts_flight_once() {
        let level = level(
            room([-4.0, 0.0, -20.0], [4.0, 3.0, 4.0]),
            "[player]\nat = [0, 0, 0]",
        );
        let (world, mut builder) = (
            World::new(&level, &Default::default()),
            DrawListBuilder::new(&level),
        );
        let mut polygons_at = |inspector: &mut Inspector, pitch: f64| {
            let view = View {
                eye: world.player.eye(),
                yaw: 0.0,
                pitch,
            };
            let camera = Camera::new(&view, UVec2::ONE, Camera::USUAL_FIELD);
            inspector.compose(
                &mut builder,
                &level,
                &Interpolation::still(&world),
                &camera,
                UVec2::ONE,
            );
            builder.stats(&level).polygons
        };
        let mut inspector = Inspector::default();
        let ahead = polygons_at(&mut inspector, 0.0);
        inspector.press("F4");
        assert_eq!(polygons_at(&mut inspector, 89.0), ahead);
        for toggles in [true, false] {
            let mut command = Command::default();
            inspector.steer(&mut command, &world.player);
            assert_eq!(command.toggle_flight, toggles);
        }
        inspector.press("F4");
        assert!(polygons_at(&mut inspector, 89.0) < ahead);
    }
}
