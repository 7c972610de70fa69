//! Small levels, written as AC3D text.

use std::fs;
use std::path::{Path, PathBuf};

pub const RED: [f64; 3] = [1.0, 0.0, 0.0];
pub const GREEN: [f64; 3] = [0.0, 1.0, 0.0];
pub const BLUE: [f64; 3] = [0.0, 0.0, 1.0];
pub const YELLOW: [f64; 3] = [1.0, 1.0, 0.0];
pub const WHITE: [f64; 3] = [1.0; 3];
const GREY: [f64; 3] = [0.5; 3];

/// Metres from the middle of [`room`] to each wall.
pub const ROOM_REACH: f64 = 6.0;
const ROOM_HEIGHT: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Quad {
    /// Counter-clockwise from the bottom left.
    pub corners: [[f64; 3]; 4],
    pub color: [f64; 3],
    pub transparency: f64,
    pub texture: Option<&'static str>,
    pub two_sided: bool,
}

impl Quad {
    pub fn new(corners: [[f64; 3]; 4], color: [f64; 3]) -> Self {
        Self {
            corners,
            color,
            transparency: 0.0,
            texture: None,
            two_sided: false,
        }
    }

    /// A square that faces an eye at the origin, from `distance` ahead of it.
    pub fn ahead(distance: f64, side: f64, color: [f64; 3]) -> Self {
        let (half, z) = (side / 2.0, -distance);
        let outline = [(-half, -half), (half, -half), (half, half), (-half, half)];
        Self::new(outline.map(|(x, y)| [x, y, z]), color)
    }

    pub fn textured(mut self, texture: &'static str) -> Self {
        self.texture = Some(texture);
        self
    }

    fn material(&self) -> String {
        let (color, transparency) = (words(self.color), self.transparency);
        format!(
            "MATERIAL \"paint\" rgb {color} amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans {transparency}\n"
        )
    }

    fn object(&self, material: usize) -> String {
        let mut text = String::from("OBJECT poly\n");
        if let Some(texture) = self.texture {
            text += &format!("texture \"{texture}\"\n");
        }
        let vertices = self.corners.map(words).join("\n");
        let flags = if self.two_sided { "0x20" } else { "0x00" };
        text += &format!("numvert 4\n{vertices}\nnumsurf 1\nSURF {flags}\nmat {material}\n");
        text + "refs 4\n0 0 0\n1 1 0\n2 1 1\n3 0 1\nkids 0\n"
    }
}

fn words([x, y, z]: [f64; 3]) -> String {
    format!("{x} {y} {z}")
}

pub fn ac3d(quads: &[Quad]) -> String {
    let mut text = String::from("AC3Db\n");
    text.extend(quads.iter().map(Quad::material));
    text += &format!("OBJECT world\nkids {}\n", quads.len());
    for (material, quad) in quads.iter().enumerate() {
        text += &quad.object(material);
    }
    text
}

/// A closed room round the origin. At yaw 0 it is green ahead, red to the right, yellow behind
/// and blue to the left.
pub fn room() -> String {
    let (near, far) = (ROOM_REACH, -ROOM_REACH);
    let plan = [(far, far), (near, far), (near, near), (far, near)];
    let ceiling = plan.map(|(x, z)| [x, ROOM_HEIGHT, z]);
    let mut floor = plan.map(|(x, z)| [x, 0.0, z]);
    let mut quads = Vec::new();
    for (left, color) in [GREEN, RED, YELLOW, BLUE].into_iter().enumerate() {
        let right = (left + 1) % plan.len();
        let corners = [floor[left], floor[right], ceiling[right], ceiling[left]];
        quads.push(Quad::new(corners, color));
    }
    floor.reverse();
    quads.extend([Quad::new(floor, GREY), Quad::new(ceiling, GREY)]);
    ac3d(&quads)
}

/// The name of each built-in level, and where its demo should be.
pub fn built_in() -> Vec<(String, PathBuf)> {
    const MESHES: [&str; 4] = ["ac", "acc", "obj", "zfx"];
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let mut levels = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if MESHES.iter().any(|mesh| path.with_extension(mesh) == path) {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            levels.push((name, path.with_extension("demo")));
        }
    }
    assert!(!levels.is_empty());
    levels
}
