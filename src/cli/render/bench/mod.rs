//! `deadleaf bench`

mod ticks;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use glam::DVec3;
use serde::Serialize;

use self::ticks::Simulation;
use super::picture::Picture;
use crate::app::{OffscreenRenderer, Session};
use crate::bsp::Progress;
use crate::cli::{LevelArguments, output};
use crate::diag::{Diagnostic, Diagnostics};
use crate::draw::SceneView;
use crate::format::views::{self, View};
use crate::game::{Command, Setup};
use crate::geom::look_rotation;
use crate::level::{CollisionWorld, Level, places_to_stand};
use crate::light::{Lightmap, LightmapLayout, Polygons, stand_in};
use crate::platform::show_progress;
use crate::vfs::{Cache, File};

/// Views to make up when none are given.
const OWN_VIEWS: usize = 200;
/// A short list of views is repeated to give this many frames, so that a 99th percentile means something.
const LEAST_FRAMES: usize = 400;
/// And to take this long, so that a moment's work by another program does not sway the mean.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// Enough for the weapon to come up.
const DRAW_TICKS: u32 = 10;

/// Time the drawing of a level, or its simulation, with no window
#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    level: LevelArguments,
    /// A file with one `x y z yaw pitch` a line [default: look around from places to stand]
    #[arg(long, value_name = "FILE")]
    views: Option<PathBuf>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    simulation: Simulation,
    /// Draw the HUD and the weapon too, as play does
    #[arg(long, conflicts_with = "ticks")]
    hud: bool,
    /// Print the figures as one line of JSON
    #[arg(long)]
    json: bool,
}

/// Means, unless named otherwise.
#[derive(Serialize)]
struct FrameTimes {
    frame_ms: f64,
    frame_ms_p99: f64,
    visibility_us: f64,
    visibility_us_p99: f64,
    polygons: f64,
    draw_calls: f64,
    renderer: String,
}

struct FrameSample {
    frame: Duration,
    visibility: Duration,
    polygons: usize,
    draw_calls: usize,
}

impl Bench {
    pub fn run(self) -> Result<(), Diagnostics> {
        let given = self
            .views
            .map(|path| views::read(&File::from_disk(&path)?.text()))
            .transpose()?;
        let (level, _) = self.level.load()?;
        if let Some(ticks) = self.simulation.ticks {
            return Ok(self.simulation.run(level, ticks, self.json)?);
        }
        let views = given.unwrap_or_else(|| look_around(&level));
        let mut session = Session::new(&level, Setup::default());
        if self.hud {
            (0..DRAW_TICKS).for_each(|_| session.tick(&level, &Command::default()));
        }
        let mut offscreen = self.picture.offscreen(level.into())?;
        let lightmap = timing_lightmap(&offscreen.renderer.level);
        offscreen.renderer.relight(lightmap);
        let samples = show_progress("timing", |progress| {
            let timed = |view: &View| time(&mut offscreen, &session, view, self.hud);
            sample_frames(&views, timed, progress)
        })?;
        let figures = FrameTimes::new(&samples, offscreen.driver.name());
        Ok(if self.json {
            output::json(&figures)
        } else {
            output::line(&figures.to_text())
        }?)
    }
}

/// Goes through the views until there are enough frames. The progress is that of each pass.
fn sample_frames(
    views: &[View],
    mut time: impl FnMut(&View) -> Result<FrameSample, Diagnostic>,
    progress: &Progress,
) -> Result<Vec<FrameSample>, Diagnostic> {
    let mut pass = || -> Result<Vec<FrameSample>, Diagnostic> {
        progress.begin(views.len());
        let counted = views.iter().inspect(|_| _ = progress.step());
        counted.map(&mut time).collect()
    };
    // The first pass is the warm-up, in which the driver compiles its shaders.
    pass()?;
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.len() < LEAST_FRAMES || start.elapsed() < LEAST_TIME {
        samples.extend(pass()?);
    }
    Ok(samples)
}

/// The baked light, or else a stand-in that costs a frame as much.
fn timing_lightmap(level: &Level) -> Option<Arc<Lightmap>> {
    if let Some(lighting) = &level.lighting {
        lighting.recall(Cache::usual().as_ref());
        return level
            .lightmap()
            .or_else(|| Some(Arc::new(lighting.stand_in())));
    }
    let objects = level.entities.objects().count();
    let polygons = Polygons::of_level(&level.tree().polygons);
    let layout = Arc::new(LightmapLayout::new(polygons));
    let stand_in = stand_in::full_size(polygons, layout, level.geometry.prelit, objects);
    Some(Arc::new(stand_in))
}

fn time(
    offscreen: &mut OffscreenRenderer,
    session: &Session,
    view: &View,
    has_hud: bool,
) -> Result<FrameSample, Diagnostic> {
    let scene = SceneView {
        effects: has_hud.then_some(&session.effects),
        ..SceneView::still(&session.world, *view)
    };
    let start = Instant::now();
    let visibility = offscreen.draw(&scene, has_hud.then_some(session))?;
    offscreen.driver.finish();
    let (frame, stats) = (start.elapsed(), offscreen.stats());
    Ok(FrameSample {
        frame,
        visibility,
        polygons: stats.polygons,
        draw_calls: stats.draw_calls,
    })
}

/// Views from places to stand, or from around the level if it has none.
fn look_around(level: &Level) -> Vec<View> {
    /// Degrees. Turning by the golden angle each time never looks the same way twice.
    const TURN: f64 = 137.508;
    const EYE: DVec3 = DVec3::new(0.0, 1.7, 0.0);
    let places = if level.start.flying {
        Vec::new()
    } else {
        places_to_stand(&CollisionWorld::at_rest(level), OWN_VIEWS)
    };
    let bounds = level.tree().bounds();
    let view = |number: usize| {
        let yaw = TURN * number as f64;
        let outside =
            bounds.centre() + look_rotation(yaw, -20.0) * DVec3::Z * bounds.size().length();
        match places.get(number % places.len().max(1)) {
            Some(feet) => View {
                eye: feet + EYE,
                yaw,
                pitch: 0.0,
            },
            None => View {
                eye: outside,
                yaw,
                pitch: -20.0,
            },
        }
    };
    (0..OWN_VIEWS).map(view).collect()
}

impl FrameTimes {
    fn new(samples: &[FrameSample], renderer: String) -> Self {
        let mean_and_p99 = |measure: fn(&FrameSample) -> f64| {
            let mut values: Vec<f64> = samples.iter().map(measure).collect();
            values.sort_by(f64::total_cmp);
            (
                values.iter().sum::<f64>() / values.len() as f64,
                values[(values.len() * 99).div_ceil(100) - 1],
            )
        };
        let (frame_ms, frame_ms_p99) = mean_and_p99(|sample| sample.frame.as_secs_f64() * 1e3);
        let (visibility_us, visibility_us_p99) =
            mean_and_p99(|sample| sample.visibility.as_secs_f64() * 1e6);
        let polygons = mean_and_p99(|sample| sample.polygons as f64).0;
        let draw_calls = mean_and_p99(|sample| sample.draw_calls as f64).0;
        Self {
            frame_ms,
            frame_ms_p99,
            visibility_us,
            visibility_us_p99,
            polygons,
            draw_calls,
            renderer,
        }
    }

    fn to_text(&self) -> String {
        [
            format!("renderer    {}", self.renderer),
            format!(
                "frame       {:.2} ms, 99th percentile {:.2}",
                self.frame_ms, self.frame_ms_p99
            ),
            format!(
                "visibility  {:.0} us, 99th percentile {:.0}",
                self.visibility_us, self.visibility_us_p99
            ),
            format!(
                "a frame has {:.0} polygons in {:.0} draw calls",
                self.polygons, self.draw_calls
            ),
        ]
        .join("\n")
    }
}
