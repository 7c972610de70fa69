//! Occlusion culling by coverage: finds exactly what shows, with nothing worked out beforehand.
//!
//! The tree gives a strict front-to-back order from any eye: at each node, the eye's side, then
//! the fragments in the plane, then the far side. In that order, whatever is met at a pixel is
//! behind all that was met there before. So no depth is needed, only a mask of one bit a pixel:
//!
//! 1. A subtree whose box covers no clear pixel is skipped.
//! 2. A fragment that covers a clear pixel shows, and its polygon is drawn.
//! 3. If it is opaque, it then sets the pixels that it covers.
//!
//! Like OpenGL, the mask asks only about the centre of each pixel. It therefore needs no sealed
//! level and no large walls: a thousand small triangles hide as much as one that is large.

mod mask;
mod objects;
mod outline;
mod projection;
#[cfg(test)]
mod tests;

use glam::{DVec3, Vec3};

use self::objects::Contents;
use self::outline::Outline;
use self::projection::{Extent, PixelProjection};

use super::camera::Camera;
use crate::bsp::{PackedNode, PackedTree, SurfaceFlags};
use crate::geom::polygon::{self, Corners};
use crate::geom::{Bounds, Quad};

pub use mask::{CoverageMask, PixelRect};
pub use objects::Objects;

/// How finely the mask is trusted.
#[derive(Clone, Copy, Default)]
struct Precision {
    /// A subtree of fewer fragments is entered without testing its box.
    least_tested_weight: u32,
    /// Pixels of the mask by which each box is grown.
    margin: f32,
    /// Whether a fragment that covers no clear pixel is left out.
    culls_fragments: bool,
}

/// The mask's pixels are the very points that OpenGL samples.
const EXACT: Precision = Precision {
    least_tested_weight: 3,
    margin: 1.0 / 64.0,
    culls_fragments: true,
};

/// OpenGL also samples between the mask's pixels, where a thin polygon may show alone. So only
/// sizeable subtrees are culled, and only if the pixels round them are covered too.
const CAUTIOUS: Precision = Precision {
    least_tested_weight: 24,
    margin: 1.0,
    culls_fragments: false,
};

/// What the walk finds to show. Each is found once for every part of it that shows.
pub enum Found {
    Polygon(u32),
    /// An index into [`Objects::boxes`].
    Object(usize),
}

enum Step {
    /// A subtree, or a side with nothing of the level in it, and the objects there.
    Enter(Option<u32>, Option<Box<Contents>>),
    /// The fragments of a node that face one side.
    Rasterise(u32, usize),
    Occlude(Box<Corners<DVec3>>),
}

#[derive(Default)]
pub struct Coverage {
    pub mask: CoverageMask,
    projection: PixelProjection,
    precision: Precision,
    stack: Vec<Step>,
}

impl Coverage {
    /// Calls `found` with what shows, nearest first, for as long as it returns true.
    pub fn walk(
        &mut self,
        tree: &PackedTree,
        camera: &Camera,
        objects: &Objects,
        mut found: impl FnMut(Found) -> bool,
    ) {
        self.begin(camera);
        let root = tree.nodes.first().filter(|root| root.weight > 0).map(|_| 0);
        self.stack
            .push(Step::Enter(root, Contents::all_of(objects)));
        let mut goes_on = true;
        while goes_on && let Some(step) = self.stack.pop() {
            let report = |what| goes_on &= found(what);
            match step {
                Step::Enter(Some(id), contents) if self.may_show(&tree.nodes[id as usize]) => {
                    self.descend(tree, id, contents);
                }
                Step::Enter(_, Some(contents)) => self.settle(*contents, report),
                Step::Enter(_, None) => {}
                Step::Rasterise(id, side) => self.rasterise_node(tree, id, side, report),
                Step::Occlude(occluder) => self.occlude(&occluder),
            }
        }
    }

    /// Whether the last walk's mask was of the very points that OpenGL samples.
    pub fn is_exact(&self) -> bool {
        self.precision.culls_fragments
    }

    fn begin(&mut self, camera: &Camera) {
        // A smaller mask keeps the cost of a very large window within bounds.
        let reduction = camera.resolution.max_element().div_ceil(mask::LONGEST_SIDE);
        let size = camera.resolution.map(|side| side.div_ceil(reduction));
        let is_exact = reduction == 1 && !camera.is_multisampled;
        self.precision = if is_exact { EXACT } else { CAUTIOUS };
        self.mask.reset(size);
        self.projection.aim(camera, size);
        self.stack.clear();
    }

    fn may_show(&self, node: &PackedNode) -> bool {
        node.weight < self.precision.least_tested_weight || self.box_shows(node.min, node.max)
    }

    fn box_shows(&self, min: Vec3, max: Vec3) -> bool {
        let margin = self.precision.margin;
        self.projection
            .bounds(min, max)
            .and_then(|(min, max)| self.mask.pixels_between(min - margin, max + margin))
            .is_some_and(|rect| self.mask.has_clear_pixel(&rect))
    }

    /// Pushes the three parts of a subtree, so that they are popped from front to back.
    fn descend(&mut self, tree: &PackedTree, id: u32, contents: Option<Box<Contents>>) {
        let node = &tree.nodes[id as usize];
        let side = node.side_of(self.projection.eye);
        let [near, far] = match contents {
            Some(contents) => contents.divide(&node.plane_facing(side)),
            None => [None, None],
        };
        self.push_side(node.child(1 - side), far);
        if !tree.fragments_facing(node, side).is_empty() {
            self.stack.push(Step::Rasterise(id, side));
        }
        self.push_side(node.child(side), near);
    }

    fn push_side(&mut self, child: Option<u32>, contents: Option<Box<Contents>>) {
        if child.is_some() || contents.is_some() {
            self.stack.push(Step::Enter(child, contents));
        }
    }

    fn rasterise_node(
        &mut self,
        tree: &PackedTree,
        id: u32,
        side: usize,
        mut report: impl FnMut(Found),
    ) {
        for fragment in tree.fragments_facing(&tree.nodes[id as usize], side) {
            if self.rasterise(&fragment.quad, fragment.flags) {
                let [first, second] = fragment.polygons;
                report(Found::Polygon(first));
                if second != first {
                    report(Found::Polygon(second));
                }
            }
        }
        self.mask.commit();
    }

    /// Deals with the objects where nothing of the level can come between them: in a leaf, or in a
    /// subtree that is hidden. The planes of the occluders carry on where the tree's leave off.
    fn settle(&mut self, mut contents: Contents, mut report: impl FnMut(Found)) {
        // The mask only fills, so what is hidden now need not be sorted.
        let Contents { boxes, occluders } = &mut contents;
        let shows = |bounds: &Bounds| self.box_shows(bounds.min.as_vec3(), bounds.max.as_vec3());
        boxes.retain(|(_, bounds)| shows(bounds));
        occluders.retain(|occluder| shows(&polygon::bounds(occluder)));
        if boxes.is_empty() {
            return occluders.iter().for_each(|occluder| self.occlude(occluder));
        }
        while let Some(occluder) = contents.occluders.pop() {
            let Some(mut plane) = polygon::plane(&occluder) else {
                continue;
            };
            if plane.distance(self.projection.eye.as_dvec3()) < 0.0 {
                plane = plane.flipped();
            }
            let [near, far] = contents.divide(&plane);
            self.push_side(None, far);
            self.stack.push(Step::Occlude(Box::new(occluder)));
            return self.push_side(None, near);
        }
        for (index, _) in contents.boxes {
            report(Found::Object(index));
        }
    }

    fn occlude(&mut self, occluder: &[DVec3]) {
        for quad in Quad::fan(occluder.len(), |index| occluder[index].as_vec3()) {
            self.rasterise(&quad, SurfaceFlags::OPAQUE | SurfaceFlags::TWO_SIDED);
        }
        self.mask.commit();
    }

    /// Whether a quad is to be drawn. If it is opaque, the mask's next commit fills it.
    fn rasterise(&mut self, quad: &Quad, flags: SurfaceFlags) -> bool {
        let projected = self.projection.quad(quad);
        match self.projection.extent_of(&projected) {
            Extent::Outside => false,
            Extent::Inside => self.rasterise_outline(&Outline::new(&projected), flags),
            Extent::NeedsClipping => {
                let (corners, mut shows) = (self.projection.clip(&projected), false);
                for part in Quad::fan(corners.len(), |index| corners[index]) {
                    shows |= self.rasterise_outline(&Outline::new(&part), flags);
                }
                shows
            }
        }
    }

    fn rasterise_outline(&mut self, outline: &Outline, flags: SurfaceFlags) -> bool {
        let (min, max) = outline.bounds();
        let is_facing = || flags.has(SurfaceFlags::TWO_SIDED) || outline.is_front_facing();
        let fills = flags.has(SurfaceFlags::OPAQUE);
        let rect = self.mask.pixels_between(min, max);
        let shows =
            rect.is_some_and(|rect| is_facing() && self.mask.rasterise(outline, &rect, fills));
        if shows || self.precision.culls_fragments {
            return shows;
        }
        let margin = self.precision.margin;
        self.mask
            .pixels_between(min - margin, max + margin)
            .is_some()
            && is_facing()
    }
}
