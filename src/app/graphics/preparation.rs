//! The work that would make the first frames of a level stutter, in steps that can be spread over
//! the frames of a loading screen.

use std::time::{Duration, Instant};

use crate::assets::Catalog;
use crate::draw::{Atmosphere, DrawState, Style};
use crate::render::{Destination, Renderer};
use crate::ui::ProgressBar;

/// Uploads every texture, and then has the driver compile every state.
pub struct Preparation {
    /// Another style has other shaders.
    pub style: Style,
    texture_count: usize,
    states: Vec<(DrawState, Atmosphere)>,
    steps_done: usize,
}

impl Preparation {
    pub fn new(catalog: &Catalog, states: Vec<(DrawState, Atmosphere)>, style: Style) -> Self {
        Self {
            style,
            texture_count: catalog.textures.all.len(),
            states,
            steps_done: 0,
        }
    }

    /// `None` once all is done.
    pub fn progress(&self) -> Option<ProgressBar> {
        let (label, steps) = match self.steps_done.checked_sub(self.texture_count) {
            None => ("Loading textures", (self.steps_done, self.texture_count)),
            Some(done) if done < self.states.len() => {
                ("Compiling shaders", (done, self.states.len()))
            }
            Some(_) => return None,
        };
        Some(ProgressBar::new(label, steps))
    }

    /// Takes steps until there are none left, or `allowance` has passed.
    pub fn advance(
        &mut self,
        renderer: &mut Renderer,
        catalog: &Catalog,
        destination: Destination,
        allowance: Duration,
    ) -> Result<(), String> {
        let start = Instant::now();
        while self.progress().is_some() && start.elapsed() < allowance {
            match self.steps_done.checked_sub(self.texture_count) {
                None => renderer.load_texture(&catalog.textures.all[self.steps_done]),
                Some(state) => renderer.warm_up(self.states[state], catalog, destination)?,
            }
            self.steps_done += 1;
        }
        Ok(())
    }
}
