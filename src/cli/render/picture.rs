//! The flags that `shot`, `film` and `bench` share.

use std::sync::Arc;

use clap::Args;
use glam::UVec2;

use crate::app::OffscreenRenderer;
use crate::cli::choice::choice;
use crate::diag::Diagnostics;
use crate::draw::{SceneView, Style};
use crate::format::settings::{MOST_ANISOTROPY, MOST_SAMPLES, PowerOfTwo};
use crate::level::Level;
use crate::light::bake::Quality;
use crate::limits;
use crate::platform::show_progress;
use crate::vfs::Cache;
use crate::vis::CullMode;

#[derive(Args)]
pub struct Picture {
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = parse_size)]
    pub size: UVec2,
    /// How to leave out what cannot be seen
    #[arg(long, value_name = "MODE", value_parser = choice::<CullMode>(), default_value_t)]
    pub cull: CullMode,

    /// Draw the scene in pixels this many times as wide
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=8))]
    pixel_size: u32,
    /// Use only the colours of assets/ui/palette.png
    #[arg(long)]
    palette: bool,
    /// Mix few colours in a fine pattern
    #[arg(long)]
    dither: bool,
    /// Blend the texels of textures and of light
    #[arg(long)]
    smooth: bool,
    /// Lighten or darken the middle tones
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u32).range(50..=200))]
    brightness: u32,
    /// Smooth edges with this many samples in each pixel: 1, 2, 4 or 8
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_power_of_two::<MOST_SAMPLES>)]
    samples: u32,
    /// Keep textures sharp at a slant with up to this many taps: 1, 2, 4, 8 or 16
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_power_of_two::<MOST_ANISOTROPY>)]
    anisotropy: u32,
}

impl Picture {
    /// Waits for light of `quality`. A driver takes about as long to compile its shaders, so
    /// `first` is drawn once in the meantime.
    pub fn lit_offscreen(
        &self,
        level: Arc<Level>,
        quality: Quality,
        first: &SceneView,
    ) -> Result<OffscreenRenderer, Diagnostics> {
        let Some(lighting) = &level.lighting else {
            return self.offscreen(level);
        };
        self.wait_for_visibility(&level);
        let warm_up = || -> Result<_, Diagnostics> {
            let mut offscreen = self.renderer(Arc::clone(&level))?;
            offscreen.renderer.relight(level.lightmap());
            offscreen.draw(first, None)?;
            Ok(offscreen)
        };
        let mut offscreen = show_progress("light", |progress| {
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| lighting.bake(quality, Cache::usual().as_ref(), progress));
                warm_up().inspect_err(|_| progress.cancel())
            })
        })?;
        offscreen.renderer.relight(level.lightmap());
        Ok(offscreen)
    }

    /// With whatever light the level has already.
    pub fn offscreen(&self, level: Arc<Level>) -> Result<OffscreenRenderer, Diagnostics> {
        self.wait_for_visibility(&level);
        show_progress("graphics", |_| self.renderer(level))
    }

    /// Finds whatever the culling mode cannot do without.
    fn wait_for_visibility(&self, level: &Level) {
        let cache = Cache::usual();
        match self.cull {
            CullMode::Pvs => show_progress("visibility", |progress| {
                level.geometry.find_pvs(cache.as_ref(), progress)
            }),
            CullMode::Portals => _ = show_progress("portals", |_| level.geometry.find_portals()),
            _ => {}
        }
    }

    fn renderer(&self, level: Arc<Level>) -> Result<OffscreenRenderer, Diagnostics> {
        let mut offscreen = OffscreenRenderer::new(level, self.size)?;
        offscreen.settings.options.cull = self.cull;
        offscreen.settings.style = Style {
            pixel_size: self.pixel_size,
            palette: self.palette,
            dither: self.dither,
            smooth: self.smooth,
            brightness: self.brightness,
            samples: self.samples,
            anisotropy: self.anisotropy,
        };
        Ok(offscreen)
    }
}

fn parse_power_of_two<const MOST: u32>(text: &str) -> Result<u32, String> {
    let number = text.parse::<u32>().unwrap_or(0);
    PowerOfTwo::<MOST>::try_from(number).map(|checked| checked.0)
}

fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| {
        digits
            .parse()
            .ok()
            .filter(|side| (1..=limits::IMAGE_SIDE).contains(side))
    };
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!(
            "expected a size such as 640x360, with sides from 1 to {}",
            limits::IMAGE_SIDE
        )
    })
}
