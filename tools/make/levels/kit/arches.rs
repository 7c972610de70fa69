//! Arches, and the openings and vaults that are made from them.

use glam::Vec3;

use super::{BOTH_SIDES, Point, Shape, Site, block, prism};
use crate::levels::finish::{Finish, Skin};
use crate::levels::finishes::{PANEL_IRON, STEP, TREAD, TRIM_COPPER, TRIM_STONE};

/// How far an opening is cut past its wall, so that it goes through the skirting too.
const OVERCUT: f32 = 0.125;
const FRAME_WIDTH: f32 = 0.4375;
const FRAME_DEPTH: f32 = 0.25;
/// How far a frame reaches into its opening. Flush, it would flicker against the skirting's end.
const FRAME_LIP: f32 = 0.03125;

/// Half an ellipse in six straight pieces, as fractions of the half-width and the rise.
const CURVE: [(f32, f32); 7] = [
    (1.0, 0.0),
    (0.875, 0.5),
    (0.5, 0.875),
    (0.0, 1.0),
    (-0.5, 0.875),
    (-0.875, 0.5),
    (-1.0, 0.0),
];

#[derive(Clone, Copy)]
pub struct Arch {
    width: f32,
    /// The height at which the curve starts.
    spring: f32,
    /// The height of the curve above that.
    rise: f32,
}

impl Arch {
    pub const fn new(width: f32, spring: f32, rise: f32) -> Self {
        Self {
            width,
            spring,
            rise,
        }
    }

    pub const fn round(width: f32, height: f32) -> Self {
        Self::new(width, height - width / 2.0, width / 2.0)
    }

    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.width + 2.0 * margin, self.spring, self.rise + margin)
    }

    /// From the right foot over the top to the left foot.
    pub fn outline(self, z: f32) -> Vec<Point> {
        let half = self.width / 2.0;
        let mut outline = vec![[half, 0.0, z]];
        outline.extend(CURVE.map(|(x, y)| [x * half, self.spring + y * self.rise, z]));
        outline.push([-half, 0.0, z]);
        outline.dedup();
        outline
    }

    /// A barrel vault between two values of z.
    pub fn vault(self, from: f32, to: f32) -> Shape {
        prism(&self.outline(from), [0.0, 0.0, to - from])
    }
}

/// An arch's outline with every edge moved out by `margin`. The edges stay parallel to the old
/// ones, so a face between the two is flat.
fn offset_outwards(outline: &[Point], margin: f32) -> Vec<Point> {
    let normal_of = |edge: &[Point]| {
        (Vec3::from(edge[1]) - Vec3::from(edge[0]))
            .cross(Vec3::Z)
            .normalize()
    };
    let normals: Vec<_> = outline.windows(2).map(normal_of).collect();
    let moved = |(index, &corner): (usize, &Point)| {
        let before = normals[index.saturating_sub(1)];
        let after = normals[index.min(normals.len() - 1)];
        let mitre = (before + after) / (1.0 + before.dot(after));
        (Vec3::from(corner) + mitre * margin).into()
    };
    outline.iter().enumerate().map(moved).collect()
}

impl Site<'_> {
    /// A band round the outside of an arch, between two values of z. Each piece is a volume of
    /// its own, so that a trim texture follows the curve.
    pub fn arch_band(&mut self, arch: Arch, width: f32, [from, to]: [f32; 2], finish: Finish) {
        let (inner, outer) = (arch.outline(from), arch.grown(width).outline(from));
        for (inner, outer) in inner.windows(2).zip(outer.windows(2)) {
            let piece = [inner[0], outer[0], outer[1], inner[1]];
            self.detail(prism(&piece, [0.0, 0.0, to - from]), finish);
        }
    }

    /// A stone surround for an opening. It slopes back to the wall, which takes two faces a
    /// piece where a square band takes three.
    pub fn arch_frame(&mut self, arch: Arch) {
        let foot = arch.outline(0.0);
        let lip = offset_outwards(&arch.outline(FRAME_DEPTH), -FRAME_LIP);
        let rim = offset_outwards(&foot, FRAME_WIDTH);
        for this in 0..lip.len() - 1 {
            let next = this + 1;
            self.facet(&[lip[this], rim[this], rim[next], lip[next]], TRIM_STONE);
            self.facet(&[foot[this], lip[this], lip[next], foot[next]], STEP);
        }
    }

    /// A plain opening through a wall of the given thickness.
    pub fn opening(&mut self, arch: Arch, thickness: f32, skin: impl Into<Skin>) {
        self.carve(arch.vault(-thickness - OVERCUT, OVERCUT), skin);
    }

    /// A vaulted passage into the wall, with a frame round its mouth.
    pub fn passage(&mut self, arch: Arch, length: f32, skin: Skin) {
        self.opening(arch, length, skin);
        self.arch_frame(arch);
    }

    pub fn recess(&mut self, arch: Arch, depth: f32, skin: impl Into<Skin>) {
        self.carve(arch.vault(-depth, OVERCUT), skin);
    }

    /// A framed recess with a back of its own finish.
    pub fn niche(&mut self, arch: Arch, depth: f32, reveal: Finish, back: Finish) {
        self.recess(arch, depth, reveal);
        self.fill(arch.vault(-depth - OVERCUT, -depth), back);
        self.arch_frame(arch);
    }

    /// An opening framed on both faces of its wall.
    pub fn archway(&mut self, arch: Arch, thickness: f32, skin: Skin) {
        self.passage(arch, thickness, skin);
        self.behind(thickness).arch_frame(arch);
    }

    /// An archway with glass or bars half-way through it. The origin is on the sill.
    pub fn window(&mut self, arch: Arch, thickness: f32, reveal: Finish, pane: Finish) {
        self.archway(arch, thickness, reveal.into());
        self.sheet(&arch.outline(-thickness / 2.0), pane);
    }

    /// An opening for a door of 2 by 3 metres, framed on both sides of the wall.
    pub fn doorway(&mut self, thickness: f32) {
        let hole = block([-1.0, 0.0, OVERCUT], [1.0, 3.0, -thickness - OVERCUT]);
        self.carve(hole, Skin::new(TREAD, PANEL_IRON, PANEL_IRON));
        self.door_frame();
        self.behind(thickness).door_frame();
    }

    pub fn door_frame(&mut self) {
        let (inner, outer) = (1.0 - FRAME_LIP, 1.375 - FRAME_LIP);
        for side in BOTH_SIDES {
            let jamb = block([side * inner, 0.0, 0.0], [side * outer, 3.0, FRAME_DEPTH]);
            self.detail(jamb, TRIM_COPPER);
        }
        self.detail(block([-1.5, 3.0, 0.0], [1.5, 3.375, 0.375]), TRIM_COPPER);
    }
}
