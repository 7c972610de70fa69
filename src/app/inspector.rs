//! The function keys that show the engine at work.

use std::time::Duration;

use glam::{UVec2, Vec2, Vec4, vec2};
use strum::VariantArray;

use crate::draw::{DrawListBuilder, DrawOptions, FrameStats, Inspection, Show};
use crate::format::placements::EntityType;
use crate::format::views::View;
use crate::game::{Command, Player};
use crate::level::Level;
use crate::ui::Overlay;
use crate::vis::CullMode;

/// The share of a shown time that comes from the newest frame. More would flicker.
const NEWEST_SHARE: f64 = 0.1;

#[derive(Default)]
pub struct Inspector {
    shows_statistics: bool,
    pub options: DrawOptions,
    pub inspection: Inspection,
    /// The last frame's, which is the one to freeze.
    view: View,
    /// The player is yet to be put in flight.
    takes_off: bool,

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
                self.inspection.frozen = self.takes_off.then_some(self.view);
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

    pub fn follow(&mut self, view: View) {
        self.view = view;
    }

    pub fn note_times(&mut self, frame: Duration, culling: Duration) {
        smooth(&mut self.frame_time, frame);
        smooth(&mut self.culling_time, culling);
    }

    /// Lists whatever is switched on, in a window of `size` pixels.
    pub fn draw(&self, builder: &mut DrawListBuilder, level: &Level, size: UVec2) {
        let mut lines = self.switches(level);
        if self.shows_statistics {
            let culler = self.inspection.frozen.unwrap_or(self.view);
            lines.extend(self.statistics(level, &culler, &builder.stats(level)));
        }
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
            lines.push(format!("F2 culling  {mode}{remark}"));
        }
        if let Some(show) = &self.inspection.show {
            lines.push(format!("F3 showing  {show}"));
        }
        if self.inspection.frozen.is_some() {
            lines.push("F4 frozen".into());
        }
        lines
    }

    fn statistics(&self, level: &Level, culler: &View, stats: &FrameStats) -> [String; 7] {
        let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
        let faces = level.geometry.source.faces;
        [
            format!("frame       {:.1} ms", milliseconds(self.frame_time)),
            format!("visibility  {:.2} ms", milliseconds(self.culling_time)),
            format!("leaf        {}", level.tree().leaf_at(culler.eye)),
            format!("polygons    {} of {faces}", stats.polygons),
            format!("draw calls  {}", stats.draw_calls),
            format!(
                "props       {} of {}",
                stats.props,
                level.entities.objects().count()
            ),
            format!(
                "enemies     {} of {}",
                stats.enemies,
                level.entities.of(EntityType::Enemy).count()
            ),
        ]
    }
}

/// The choice after `current`: the first after none, and none after the last.
fn next<T: VariantArray + Copy + PartialEq>(current: Option<T>) -> Option<T> {
    let mut choices = T::VARIANTS.iter();
    if let Some(current) = current {
        choices.find(|&choice| *choice == current);
    }
    choices.next().copied()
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
        let world = World::new(&level, &Default::default());
        let mut inspector = Inspector::default();
        inspector.follow(world.player.view());
        inspector.press("F4");
        inspector.follow(View::default());
        assert_eq!(inspector.inspection.frozen, Some(world.player.view()));
        for toggles in [true, false] {
            let mut command = Command::default();
            inspector.steer(&mut command, &world.player);
            assert_eq!(command.toggle_flight, toggles);
        }
        inspector.press("F4");
        assert_eq!(inspector.inspection.frozen, None);
    }
}
