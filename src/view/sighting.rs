//! Everything that one camera may see: polygons, and objects in their poses.

use glam::DVec3;

use super::animation::add_enemy;
use super::culling::Visible;
use super::effects::shadows;
use super::figures::Figure;
use super::links::Links;
use super::{Camera, CullMode, Effects, Moment, Options};
use crate::geom::Bounds;
use crate::level::Level;

#[derive(Default)]
pub struct Sighting {
    pub mode: CullMode,
    pub visible: Visible,
    pub figures: Vec<Figure>,
    pub fixture_count: usize,
    /// An enemy in motion is several figures.
    pub enemy_count: usize,
    /// The boxes of the enemies' models.
    pub shadow_casters: Vec<Bounds>,
    fixture_links: Links,
    enemy_links: Links,
    loose_links: Links,
}

impl Sighting {
    pub fn find(
        &mut self,
        level: &Level,
        moment: &Moment,
        effects: &Effects,
        camera: &Camera,
        options: Options,
    ) {
        self.mode = options.cull;
        self.visible.find(&level.geometry, camera, options.cull);
        self.figures.clear();
        self.shadow_casters.clear();
        (self.fixture_count, self.enemy_count) = (0, 0);
        if !options.flat {
            self.find_figures(level, moment, effects, camera);
        }
    }

    fn find_figures(&mut self, level: &Level, moment: &Moment, effects: &Effects, camera: &Camera) {
        /// Metres by which a swinging part may reach out of its model's box.
        const SWING: DVec3 = DVec3::splat(0.4);
        const SHADOW: DVec3 = DVec3::new(shadows::SPREAD, 0.0, shadows::SPREAD);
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
            if moment.after.fixtures[index].is_broken {
                return;
            }
            let figure = moment.fixture(level, index);
            self.figures
                .extend(shows(&figure, &mut self.fixture_links, index).then_some(figure));
        });
        self.fixture_count = self.figures.len();
        let world = moment.after;
        for index in (0..world.enemies.len()).filter(|&index| world.enemies[index].is_present()) {
            let mut figure = moment.enemy(level, index);
            let (caster, enemy) = (figure.bounds, &world.enemies[index]);
            figure.bounds = caster.grown(if enemy.is_awake() { SWING } else { SHADOW });
            let mut with_shadow = figure;
            if level.catalog.enemies[enemy.kind].rules.flies {
                with_shadow.bounds.min.y -= shadows::LONGEST;
            }
            if shows(&with_shadow, &mut self.enemy_links, index) {
                self.shadow_casters.push(caster);
                self.enemy_count += 1;
                figure.tint = effects.tint_of_enemy(index, figure.bounds.centre());
                add_enemy(figure, index, moment, level, &mut self.figures);
            }
        }
        let pickups = world
            .pickups
            .iter()
            .map(|pickup| moment.pickup(level, pickup));
        let projectiles = world
            .projectiles
            .iter()
            .map(|shot| moment.projectile(level, shot));
        for (index, figure) in effects
            .debris(level)
            .chain(pickups)
            .chain(projectiles)
            .enumerate()
        {
            self.figures
                .extend(shows(&figure, &mut self.loose_links, index).then_some(figure));
        }
    }
}
