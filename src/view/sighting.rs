//! Everything that one camera may see: polygons, and objects in their poses.

use super::culling::Visible;
use super::figures::Figure;
use super::links::Links;
use super::{Camera, CullMode, Moment, Options};
use crate::geom::Bounds;
use crate::level::Level;

#[derive(Default)]
pub struct Sighting {
    pub mode: CullMode,
    pub visible: Visible,
    pub figures: Vec<Figure>,
    /// How many of `figures` are fixtures. The rest are enemies.
    pub fixture_count: usize,
    fixture_links: Links,
    enemy_links: Links,
}

impl Sighting {
    pub fn find(&mut self, level: &Level, moment: &Moment, camera: &Camera, options: Options) {
        self.mode = options.cull;
        self.visible.find(&level.geometry, camera, options.cull);
        self.figures.clear();
        self.fixture_count = 0;
        if !options.flat {
            self.find_figures(level, moment, camera);
        }
    }

    fn find_figures(&mut self, level: &Level, moment: &Moment, camera: &Camera) {
        let (tree, frustum) = (level.tree(), camera.frustum());
        let in_view = |bounds: &Bounds| self.mode == CullMode::None || frustum.sees(bounds);
        let shows = |figure: &Figure, links: &mut Links, index: usize| {
            let bounds = &figure.bounds;
            in_view(bounds)
                && self.visible.reaches(&level.geometry, bounds, || {
                    links.leaves(tree, index, bounds)
                })
        };
        level.filing.visit(tree, in_view, |index| {
            let figure = moment.fixture(level, index);
            self.figures
                .extend(shows(&figure, &mut self.fixture_links, index).then_some(figure));
        });
        self.fixture_count = self.figures.len();
        for index in 0..moment.after.enemies.len() {
            let figure = moment.enemy(level, index);
            self.figures
                .extend(shows(&figure, &mut self.enemy_links, index).then_some(figure));
        }
    }
}
