//! Puts a frame together: what shows, and in which order.

use glam::{DMat4, DVec3, Vec3};
use serde::Serialize;

use super::culling::all_drawn;
use super::draw_list::Setting;
use super::figures::Figure;
use super::object_bsp::{Bundle, Shard};
use super::order::{Layer, back_to_front};
use super::sighting::Sighting;
use super::stock::{self, Facing};
use super::{Camera, CullMode, Depth, DrawList, Moment, Paint, Shading, Stock};
use crate::bsp::{Polygon, Traits, Tree};
use crate::geom::{Plane, Vertex};
use crate::level::{Level, TextureId};

/// What shows where there is nothing: dusk.
const BACKGROUND: Vec3 = Vec3::new(0.16, 0.19, 0.27);

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub cull: CullMode,
    pub order: Order,
    /// The level's polygons alone, each in its own colour, on black.
    pub flat: bool,
}

/// Both give the same picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    /// Front to back, with the depth test
    #[default]
    Depth,
    /// Back to front, with no depth test
    Painter,
}

/// What one frame sent to be drawn.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    /// The level's, counting each face of its file once.
    pub polygons: usize,
    pub draw_calls: usize,
    pub props: usize,
    pub enemies: usize,
    /// The size of the potentially visible set before the frustum, when culling by that alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pvs_polygons: Option<usize>,
}

/// Draws one level. It keeps its lists from frame to frame, so as not to allocate them again.
pub struct Viewer {
    pub stock: Stock,
    pub list: DrawList,
    pub(super) sighting: Sighting,
    /// For each of the stock's paints, the indices to draw in it.
    batches: Vec<Vec<u32>>,
}

/// What stays the same through one frame.
struct Frame<'a> {
    level: &'a Level,
    eye: DVec3,
    to_clip: DMat4,
    options: Options,
}

impl Viewer {
    pub fn new(level: &Level) -> Self {
        let stock = Stock::new(level);
        let batches = vec![Vec::new(); stock.paints.len()];
        Self {
            stock,
            list: DrawList::default(),
            sighting: Sighting::default(),
            batches,
        }
    }

    /// Finds what `camera` may see.
    pub fn cull(&mut self, level: &Level, moment: &Moment, camera: &Camera, options: Options) {
        self.sighting.find(level, moment, camera, options);
    }

    /// Makes the draw list for what was last found, which another camera may have done.
    pub fn compose(&mut self, level: &Level, camera: &Camera, options: Options) {
        let frame = Frame {
            level,
            eye: camera.eye,
            to_clip: camera.world_to_clip(),
            options,
        };
        self.list.clear();
        self.list.background = if options.flat { Vec3::ZERO } else { BACKGROUND };
        if options.order == Order::Depth {
            self.add_level(&frame);
            self.add_figures(&frame);
        }
        self.add_in_order(&frame);
    }

    pub fn tally(&self, level: &Level) -> Tally {
        let Sighting {
            visible,
            figures,
            fixture_count,
            ..
        } = &self.sighting;
        let tree = level.tree();
        let everything = || count_faces(tree, all_drawn(tree));
        let potential = || {
            visible
                .potential
                .as_ref()
                .map_or_else(everything, |set| count_faces(tree, set.iter().copied()))
        };
        Tally {
            polygons: count_faces(tree, visible.polygons.iter().copied()),
            draw_calls: self.list.calls.len(),
            props: *fixture_count,
            enemies: figures.len() - fixture_count,
            pvs_polygons: (self.sighting.mode == CullMode::Pvs).then(potential),
        }
    }

    /// One call for each paint, in the order that they are met, so that near surfaces come first.
    fn add_level(&mut self, frame: &Frame) {
        let mut met = Vec::new();
        let mut clipped = self.sighting.visible.clipped.iter().peekable();
        for (number, &index) in self.sighting.visible.polygons.iter().enumerate() {
            let polygon = frame.level.tree().polygon(index);
            let remainder = clipped.next_if(|(owner, _)| *owner == number);
            if frame.needs_order(polygon) {
                continue;
            }
            let place = self.stock.paint_of_surface[polygon.surface as usize];
            if let Some((_, corners)) = remainder {
                let surfaces = &frame.level.geometry.surfaces;
                let vertices = stock::vertices(
                    corners,
                    polygon,
                    surfaces,
                    Facing::towards(polygon, frame.eye),
                );
                self.list
                    .add_streamed(frame.setting(self.stock.paints[place]), &vertices);
                continue;
            }
            if self.batches[place].is_empty() {
                met.push(place);
            }
            self.batches[place].extend(self.stock.indices(
                index,
                polygon,
                Facing::towards(polygon, frame.eye),
            ));
        }
        for place in met {
            self.list.add_stocked(
                frame.setting(self.stock.paints[place]),
                &self.batches[place],
            );
            self.batches[place].clear();
        }
    }

    fn add_figures(&mut self, frame: &Frame) {
        for figure in &self.sighting.figures {
            let to_clip = (frame.to_clip * figure.pose.matrix()).as_mat4();
            for batch in &self.stock.models[figure.model.0 as usize] {
                self.list.add_stocked(
                    Setting {
                        to_clip,
                        ..frame.setting(batch.paint)
                    },
                    &batch.indices,
                );
            }
        }
    }

    /// All that has to be drawn back to front.
    fn add_in_order(&mut self, frame: &Frame) {
        let (level, tree) = (frame.level, frame.level.tree());
        let polygons = self
            .sighting
            .visible
            .polygons
            .iter()
            .filter(|&&index| frame.needs_order(tree.polygon(index)));
        let mut fragments: Vec<u32> = polygons
            .flat_map(|&index| tree.fragments_by_polygon.of(index))
            .copied()
            .collect();
        fragments.sort_unstable();
        let bundles = self
            .sighting
            .figures
            .iter()
            .enumerate()
            .filter_map(|(index, figure)| frame.bundle(index, figure));

        back_to_front(tree, frame.eye, &fragments, bundles.collect(), |layer| {
            let (polygon, corners, surfaces, lit) = match &layer {
                Layer::Fragment(fragment) => (
                    tree.polygon(fragment.polygon),
                    tree.corners_of(fragment),
                    &level.geometry.surfaces,
                    Shading::Lightmap,
                ),
                Layer::Shard(shard) => {
                    let model = &level.catalog[self.sighting.figures[shard.figure].model];
                    (
                        model.tree.polygon(shard.polygon),
                        &shard.corners[..],
                        &model.surfaces,
                        Shading::Object,
                    )
                }
            };
            let eye = match &layer {
                Layer::Fragment(_) => frame.eye,
                Layer::Shard(shard) => self.sighting.figures[shard.figure].pose.to_model(frame.eye),
            };
            let vertices =
                stock::vertices(corners, polygon, surfaces, Facing::towards(polygon, eye));
            self.list.add_streamed(
                frame.setting(stock::paint(&surfaces[polygon.surface as usize], lit)),
                &vertices,
            );
        });
    }
}

impl Frame<'_> {
    fn needs_order(&self, polygon: &Polygon) -> bool {
        self.options.order == Order::Painter || polygon.traits.has(Traits::SEE_THROUGH)
    }

    fn setting(&self, mut paint: Paint) -> Setting {
        if self.options.flat {
            paint = Paint {
                texture: TextureId::WHITE,
                shading: Shading::Even,
                cut_out: false,
                ..paint
            };
        }
        let depth = match self.options.order {
            Order::Painter => Depth::Ignore,
            Order::Depth if paint.blended => Depth::Test,
            Order::Depth => Depth::TestAndWrite,
        };
        Setting {
            paint,
            depth,
            to_clip: self.to_clip.as_mat4(),
            light: Vec3::ONE,
        }
    }

    /// A figure's polygons that need an order, put in it by the model's own tree. That is walked
    /// with the eye in the model's space, so it never has to be built again as the figure moves.
    fn bundle(&self, index: usize, figure: &Figure) -> Option<Bundle> {
        let model = &self.level.catalog[figure.model];
        if self.options.order == Order::Depth && !model.is_partly_see_through() {
            return None;
        }
        let (tree, pose) = (&model.tree, figure.pose);
        let eye = pose.to_model(self.eye);
        let shows = |polygon: &Polygon| self.needs_order(polygon) && polygon.faces(eye);
        let numbered = (0..)
            .zip(&tree.fragments)
            .filter(|(_, fragment)| shows(tree.polygon(fragment.polygon)));
        let fragments: Vec<u32> = numbered.map(|(number, _)| number).collect();

        let mut shards = Vec::new();
        back_to_front(tree, eye, &fragments, Vec::new(), |layer| {
            let Layer::Fragment(fragment) = layer else {
                return;
            };
            let placed = |corner: &Vertex| Vertex {
                position: pose.to_world(corner.position),
                ..*corner
            };
            let corners = tree.corners_of(fragment).iter().map(placed).collect();
            let Plane { normal, offset } = tree.polygon(fragment.polygon).plane;
            let plane = Plane::through(pose.to_world(normal * offset), pose.rotation * normal);
            shards.push(Shard {
                figure: index,
                polygon: fragment.polygon,
                plane,
                corners,
            });
        });
        Bundle::new(shards)
    }
}

/// How many faces of the level's file some polygons are pieces of.
fn count_faces(tree: &Tree, polygons: impl Iterator<Item = u32>) -> usize {
    let mut faces: Vec<u32> = polygons.map(|index| tree.polygon(index).face).collect();
    faces.sort_unstable();
    faces.dedup();
    faces.len()
}
