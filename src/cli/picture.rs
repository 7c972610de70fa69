//! The flags that `shot`, `film` and `bench` share.

use std::sync::Arc;

use clap::Args;
use glam::UVec2;

use super::choice::choice;
use crate::app::OffscreenRenderer;
use crate::bsp::Progress;
use crate::diag::Diagnostics;
use crate::draw::Style;
use crate::level::Level;
use crate::light::bake::Quality;
use crate::limits;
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
}

impl Picture {
    /// Waits for whatever the culling mode cannot do without, and for light of the quality
    /// `light`. Without one, it takes only the light that is already baked.
    pub fn offscreen(
        &self,
        level: Level,
        light: Option<Quality>,
    ) -> Result<OffscreenRenderer, Diagnostics> {
        let (cache, progress) = (Cache::usual(), Progress::default());
        match self.cull {
            CullMode::Pvs => level.geometry.find_pvs(cache.as_ref(), &progress),
            CullMode::Portals => _ = level.geometry.find_portals(),
            _ => {}
        }
        match (&level.lighting, light) {
            (Some(lighting), Some(quality)) => lighting.bake(quality, cache.as_ref(), &progress),
            (Some(lighting), None) => lighting.recall(cache.as_ref()),
            (None, _) => {}
        }
        let mut offscreen = OffscreenRenderer::new(Arc::new(level), self.size)?;
        offscreen.settings.options.cull = self.cull;
        offscreen.settings.style = Style {
            pixel_size: self.pixel_size,
            palette: self.palette,
            dither: self.dither,
            smooth: self.smooth,
            brightness: self.brightness,
        };
        Ok(offscreen)
    }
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
