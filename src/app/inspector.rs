//! The function keys that show the engine at work.

use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, Vec4, vec2};
use rayon::ThreadPoolBuilder;
use strum::VariantArray;

use super::level::Background;
use crate::draw::{DrawListBuilder, DrawOptions, FrameStats, Inspection, Show};
use crate::format::placements::EntityType;
use crate::format::views::View;
use crate::game::{Command, Player};
use crate::level::{Geometry, Level};
use crate::ui::Overlay;
use crate::vfs::Cache;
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
    job: Option<Job>,

    frame_time: Duration,
    culling_time: Duration,
}

/// What some of the switches need, and a level does not have until one of them is on.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Portals,
    Pvs,
}

/// Meets a need in the background. Dropping it cancels that.
struct Job {
    need: Need,
    geometry: Arc<Geometry>,
    _work: Background,
}

impl Job {
    fn start(need: Need, geometry: &Arc<Geometry>, cache: Option<Cache>) -> Self {
        let shared = Arc::clone(geometry);
        Self {
            need,
            geometry: Arc::clone(geometry),
            _work: Background::start(ThreadPoolBuilder::new(), move |progress| match need {
                Need::Portals => _ = shared.find_portals(),
                Need::Pvs => shared.find_pvs(cache.as_ref(), progress),
            }),
        }
    }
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

    /// Starts work on the portals or the PVS if a switch needs them, and stops it if none does.
    pub fn prepare(&mut self, geometry: &Arc<Geometry>, cache: Option<&Cache>) {
        let need = match (self.options.cull, self.inspection.show) {
            (CullMode::Pvs, _) => Need::Pvs,
            (CullMode::Portals, _) | (_, Some(Show::Portals)) => Need::Portals,
            _ => return self.job = None,
        };
        let is_in_hand = |job: &Job| job.need == need && Arc::ptr_eq(&job.geometry, geometry);
        if !self.job.as_ref().is_some_and(is_in_hand) {
            self.job = Some(Job::start(need, geometry, cache.cloned()));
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
                Overlay::new(&mut builder.list, &level.catalog, size),
                &lines,
            );
        }
    }

    /// A line for each switch that is not as usual.
    fn switches(&self, level: &Level) -> Vec<String> {
        let mode = self.options.cull;
        let mut lines = Vec::new();
        if self.shows_statistics || mode != CullMode::default() {
            let Geometry { portals, pvs, .. } = &*level.geometry;
            let is_ready = match mode {
                CullMode::Pvs => portals.get().is_some() && pvs.get().is_some(),
                CullMode::Portals => portals.get().is_some(),
                _ => true,
            };
            let remark = if is_ready { "" } else { " (not ready)" };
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
        let enemies = level.entities.of(EntityType::Enemy);
        let placed = enemies.filter(|(_, enemy)| !enemy.is_summoned());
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
            format!("enemies     {} of {}", stats.enemies, placed.count()),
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
    fn portals_and_the_pvs_are_made_only_when_a_switch_needs_them() {
        let geometry = level(room([0.0; 3], [4.0; 3]), "").geometry;
        let mut inspector = Inspector::default();
        inspector.prepare(&geometry, None);
        assert!(inspector.job.is_none() && geometry.portals.get().is_none());
        inspector.options.cull = CullMode::Portals;
        inspector.prepare(&geometry, None);
        geometry.portals.wait();
        assert!(geometry.pvs.get().is_none());
        inspector.options.cull = CullMode::Pvs;
        inspector.prepare(&geometry, None);
        assert!(geometry.pvs.wait().is_valid(&geometry.tree));
    }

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
