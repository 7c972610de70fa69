//! Draws the workings over the picture: the tree, the portals, the coverage mask and a frozen frustum.

use glam::{DVec3, Vec3, Vec4};
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

use super::builder::DrawListBuilder;
use super::draw_list::Depth;
use crate::bsp::{NodeId, Tree};
use crate::format::views::View;
use crate::geom::Side;
use crate::geom::polygon::{self, Corner, Corners};
use crate::geom::tolerance::ROUNDING;
use crate::level::{Geometry, Level};
use crate::vis::{Camera, VisibleSet};

mod lines;
mod mask;

pub use lines::DebugDraw;

const WIRE: Vec4 = Vec4::new(0.5, 1.0, 0.7, 0.7);
const PORTAL: Vec3 = Vec3::new(0.2, 0.9, 1.0);
const FRUSTUM: Vec3 = Vec3::new(1.0, 0.85, 0.25);
/// The opacity of a pane that only shows where a plane is.
const FAINT: f32 = 0.04;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Show {
    /// The edges of the level's polygons that were sent, hidden ones too
    Wireframe,
    /// Each surface in the colour of the leaf that it faces
    Leaves,
    /// The portals between the leaves that were reached
    Portals,
    /// The boxes of the upper nodes that are in view, in a colour for each depth
    Boxes,
    /// The coverage mask as it fills from front to back, dark where it is still clear
    Coverage,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Inspection {
    pub show: Option<Show>,
    /// The view to cull for, in place of the one that is looked through.
    pub frozen: Option<View>,
}

impl DrawListBuilder {
    /// Adds to the draw list that was just composed for `camera`.
    pub fn inspect(
        &mut self,
        level: &Level,
        camera: &Camera,
        show: Option<Show>,
        frozen: Option<&Camera>,
    ) {
        let (tree, visible) = (level.tree(), &self.scene.visible);
        let culler = frozen.unwrap_or(camera);
        let mut debug = DebugDraw::new(camera);
        match show {
            None => {}
            Some(Show::Wireframe) => debug.wireframe(tree, visible),
            Some(Show::Leaves) => debug.leaves(tree, visible, culler.eye),
            Some(Show::Portals) => debug.portals(&level.geometry, visible, culler.eye),
            Some(Show::Boxes) => debug.boxes(tree, culler),
            Some(Show::Coverage) => {
                debug.mask(level, &self.scene, culler, self.list.atmosphere.seconds)
            }
        }
        let depth = match show {
            Some(Show::Wireframe | Show::Coverage) => Depth::Ignore,
            _ => Depth::Test,
        };
        debug.flush(depth, &mut self.list);
        if let Some(frozen) = frozen {
            debug.frustum(frozen);
            debug.flush(Depth::Ignore, &mut self.list);
        }
    }
}

impl DebugDraw<'_> {
    fn wireframe(&mut self, tree: &Tree, visible: &VisibleSet) {
        let mut clipped = visible.clipped.iter().peekable();
        for (number, &index) in visible.polygons.iter().enumerate() {
            match clipped.next_if(|(owner, _)| *owner == number) {
                Some((_, remainder)) => self.outline(remainder, WIRE),
                None => self.outline(&tree.polygon(index).corners, WIRE),
            }
        }
    }

    fn leaves(&mut self, tree: &Tree, visible: &VisibleSet, eye: DVec3) {
        const OPACITY: f32 = 0.6;
        let polygons = visible.polygons.iter();
        for &index in polygons.flat_map(|&index| tree.fragments_by_polygon.of(index)) {
            let fragment = &tree.fragments[index as usize];
            let Some(split) = tree.node(fragment.node).split() else {
                continue;
            };
            // A face that is turned away is not drawn, and its tint would hide what is.
            if !tree.owner_of(fragment).faces(self.camera.eye) {
                continue;
            }
            let corners = tree.corners_of(fragment).iter().map(Corner::position);
            for (leaf, piece) in cut_by_leaves(tree, split.near_and_far(eye).0, corners.collect()) {
                self.pane(&piece, hue(leaf).extend(OPACITY));
            }
        }
    }

    /// A mode that reaches no leaves has only those of the eye's own leaf to show.
    fn portals(&mut self, geometry: &Geometry, visible: &VisibleSet, eye: DVec3) {
        const EDGE_OPACITY: f32 = 0.5;
        let Some(portals) = geometry.portals.get() else {
            return;
        };
        let home = [geometry.tree.leaf_at(eye)];
        let leaves = if visible.has_leaves {
            &visible.leaves.leaves[..]
        } else {
            &home
        };
        for portal in leaves.iter().flat_map(|&leaf| portals.exits.of(leaf)) {
            let corners: Corners<DVec3> = portal
                .corners
                .iter()
                .map(|corner| corner.as_dvec3())
                .collect();
            let is_ahead = |corner: &DVec3| portal.normal.as_dvec3().dot(*corner - eye) >= 0.0;
            let leads_away = corners.iter().any(is_ahead);
            if leads_away && (!visible.has_leaves || visible.leaves.rect(portal.to).is_some()) {
                self.pane(&corners, PORTAL.extend(FAINT));
                self.outline(&corners, PORTAL.extend(EDGE_OPACITY));
            }
        }
    }

    fn boxes(&mut self, tree: &Tree, culler: &Camera) {
        /// Any deeper, and the boxes hide the level.
        const DEEPEST: u32 = 5;
        let frustum = culler.frustum();
        let mut stack = vec![(Tree::ROOT, 0)];
        while let Some((id, depth)) = stack.pop() {
            let node = tree.node(id);
            if depth > DEEPEST || !frustum.sees(&node.bounds) {
                continue;
            }
            for face in node.bounds.faces() {
                self.outline(&face, hue(depth).extend(1.0));
            }
            if let Some(split) = node.split() {
                stack.extend([(split.front, depth + 1), (split.back, depth + 1)]);
            }
        }
    }

    /// A small bright pyramid at the eye, and a long faint one.
    fn frustum(&mut self, frozen: &Camera) {
        /// The length of each in metres, and the opacity of its sides.
        const PYRAMIDS: [(f64, f32); 2] = [(1.0, 0.35), (12.0, FAINT)];
        /// Metres. From closer than this, the sides are edge on or fill the picture.
        const TOO_CLOSE: f64 = 0.1;
        if frozen.eye.distance(self.camera.eye) < TOO_CLOSE {
            return;
        }
        for (length, opacity) in PYRAMIDS {
            let base = frozen
                .frustum()
                .corner_rays
                .map(|ray| frozen.eye + ray * length);
            for (&from, &to) in polygon::edges(&base) {
                self.pane(&[frozen.eye, from, to], FRUSTUM.extend(opacity));
                self.outline(&[frozen.eye, from, to], FRUSTUM.extend(1.0));
            }
        }
    }
}

/// The parts of a polygon in each of the leaves below `root`.
fn cut_by_leaves(
    tree: &Tree,
    root: NodeId,
    corners: Corners<DVec3>,
) -> Vec<(NodeId, Corners<DVec3>)> {
    let (mut pieces, mut stack) = (Vec::new(), vec![(root, corners)]);
    while let Some((id, corners)) = stack.pop() {
        let Some(split) = tree.node(id).split() else {
            pieces.push((id, corners));
            continue;
        };
        match polygon::side(&corners, &split.plane, ROUNDING) {
            Side::Front | Side::On => stack.push((split.front, corners)),
            Side::Back => stack.push((split.back, corners)),
            Side::Spanning => {
                let [front, back] = polygon::split(&corners, &split.plane, ROUNDING);
                stack.extend([(split.front, front), (split.back, back)]);
            }
        }
    }
    pieces
}

/// A bright colour. Steps of the golden ratio keep close numbers far apart on the wheel.
fn hue(number: u32) -> Vec3 {
    let turns = (f64::from(number) * 0.618_033_988_75).fract() as f32;
    let phases = (Vec3::new(0.0, 1.0, 2.0) / 3.0 + turns) * std::f32::consts::TAU;
    phases.map(f32::cos) * 0.4 + 0.6
}
