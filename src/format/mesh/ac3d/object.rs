//! One object's own lines, from just after `OBJECT` to its `kids`.

use std::ops::Range;

use glam::{DAffine3, DMat3, DVec3, Vec2};

use super::material::read_data;
use crate::diag::Diagnostic;
use crate::format::lines::{Lines, hex_digits};
use crate::geom::ShadingNormal;
use crate::limits;

/// Degrees, for an object with no `crease`. It is OpenSceneGraph's, and rounds off a hexagon.
const USUAL_CREASE: f64 = 61.0;

/// Its fields may come in any order, so nothing is applied until it has all been read.
#[derive(Default)]
pub struct AcObject {
    pub name: String,
    /// The path and the line that names it.
    pub texture: Option<(String, usize)>,
    pub texture_repeat: Vec2,
    pub texture_offset: Vec2,
    /// From the object's space to its parent's.
    pub transform: DAffine3,
    pub has_origin: bool,
    pub data: String,
    pub data_line: Option<usize>,
    /// Degrees. Smooth surfaces that meet at a sharper turn keep their edge.
    pub crease: f64,
    /// What it has that would change the picture, and is left out; each with its line.
    pub omissions: Vec<(&'static str, usize)>,
    pub vertices: Vec<DVec3>,
    /// Only `.acc` files have them, one for each vertex.
    pub normals: Vec<ShadingNormal>,
    pub surfaces: Vec<AcSurface>,
    /// The surfaces' corners, end to end: each one's vertex and texture coordinates.
    pub refs: Vec<(u32, Vec2)>,
    pub kids: usize,
}

/// An object may have a million of these, so the numbers are no wider than a file's limits need.
pub struct AcSurface {
    pub flags: u32,
    pub material: u32,
    /// Its run of [`AcObject::refs`].
    pub refs: Range<u32>,
    pub line: u32,
}

pub fn read_object(
    lines: &mut Lines,
    warnings: &mut Vec<Diagnostic>,
) -> Result<AcObject, Diagnostic> {
    let mut object = AcObject {
        texture_repeat: Vec2::ONE,
        crease: USUAL_CREASE,
        ..AcObject::default()
    };
    loop {
        lines.expect_line("the rest of the object and its `kids` line")?;
        match lines.expect_word("a keyword")? {
            "kids" => {
                object.kids = lines.count("the number of kids", usize::MAX)?;
                return Ok(object);
            }
            "name" => object.name = whole_name(lines).to_owned(),
            "data" => {
                object.data_line = Some(lines.line_number() + 1);
                object.data = read_data(lines)?;
            }
            "texture" => read_texture(lines, &mut object),
            "texrep" => object.texture_repeat = read_repeat(lines)?,
            "texoff" => object.texture_offset = lines.uv()?,
            "loc" => {
                object.transform.translation = lines.point()?;
                object.has_origin = true;
            }
            "rot" => {
                object.transform.matrix3 =
                    DMat3::from_cols(lines.point()?, lines.point()?, lines.point()?);
            }
            "numvert" => (object.vertices, object.normals) = read_vertices(lines)?,
            "numsurf" => object.surfaces = read_surfaces(lines, &mut object.refs)?,
            "crease" => object.crease = lines.number().unwrap_or(USUAL_CREASE),
            "subdiv" if lines.number().is_ok_and(|level| level > 0.0) => {
                let message =
                    "`subdiv` is ignored; commit the subdivision in the modeller to keep it";
                object.omissions.push((message, lines.line_number()));
            }
            "subdiv" | "url" | "hidden" | "locked" | "folded" => {}
            "OBJECT" => return Err(lines.problem("the object before this one has no `kids` line")),
            "SURF" => return Err(lines.problem("there are more surfaces than `numsurf` says")),
            word if word.parse::<f64>().is_ok() => {
                return Err(
                    lines.problem("there are more lines of numbers than the count above says")
                );
            }
            word => warnings.push(lines.unknown_keyword(word)),
        }
    }
}

/// A name that has the line to itself, so that it may hold spaces even without quotes.
fn whole_name<'a>(lines: &mut Lines<'a>) -> &'a str {
    if lines.rest().starts_with('"') {
        lines.name()
    } else {
        lines.take_rest()
    }
}

/// `.acc` files give several layers, of which only the base is the surface's own picture.
fn read_texture(lines: &mut Lines, object: &mut AcObject) {
    let is_layer = |word: &str| ["base", "tiled", "skids", "shad"].contains(&word);
    let (path, layer) = match lines.rest().rsplit_once([' ', '\t']) {
        Some((_, layer)) if is_layer(layer) => (lines.name(), layer),
        _ => (whole_name(lines), "base"),
    };
    let line = lines.line_number();
    match (path, layer) {
        ("" | "empty_texture_no_mapping", _) => {}
        (_, "base") => object.texture = Some((path.to_owned(), line)),
        _ => object
            .omissions
            .push(("only the `base` layer of texture is drawn", line)),
    }
}

/// Some exporters write `0 0` for "do not repeat".
fn read_repeat(lines: &mut Lines) -> Result<Vec2, Diagnostic> {
    let repeat = lines.uv()?;
    Ok(if repeat == Vec2::ZERO {
        Vec2::ONE
    } else {
        repeat
    })
}

fn read_vertices(lines: &mut Lines) -> Result<(Vec<DVec3>, Vec<ShadingNormal>), Diagnostic> {
    let count = lines.count("the number of vertices", limits::VERTICES)?;
    let (mut vertices, mut normals) = (Vec::new(), Vec::new());
    while vertices.len() < count {
        lines.expect_line("a vertex")?;
        if lines.rest().starts_with("numsurf") || lines.rest().starts_with("kids") {
            let found = vertices.len();
            return Err(lines.problem(format!(
                "`numvert` says {count}, but there are {found} vertices"
            )));
        }
        vertices.push(lines.point()?);
        if !lines.rest().is_empty() {
            normals.resize(vertices.len() - 1, ShadingNormal::FLAT);
            normals.push(
                lines
                    .point()
                    .map_or(ShadingNormal::FLAT, ShadingNormal::new),
            );
        }
    }
    Ok((vertices, normals))
}

fn read_surfaces(
    lines: &mut Lines,
    refs: &mut Vec<(u32, Vec2)>,
) -> Result<Vec<AcSurface>, Diagnostic> {
    let count = lines.count("the number of surfaces", limits::FACES)?;
    (0..count).map(|_| read_surface(lines, refs)).collect()
}

fn read_surface(lines: &mut Lines, refs: &mut Vec<(u32, Vec2)>) -> Result<AcSurface, Diagnostic> {
    let flags = read_flags(lines)?;
    let mut surface = AcSurface {
        flags,
        material: 0,
        refs: refs.len() as u32..refs.len() as u32,
        line: lines.line_number() as u32,
    };
    loop {
        lines.expect_line("`refs`")?;
        match lines.expect_word("`refs`")? {
            // A number that names no material is an ordinary fault, and gets the default one.
            "mat" => {
                surface.material = lines.expect_word("a material")?.parse().unwrap_or(u32::MAX)
            }
            "refs" => break,
            word => return Err(lines.unexpected(word, "`mat` or `refs`")),
        }
    }
    for _ in 0..lines.count("the number of corners", limits::VERTICES)? {
        lines.expect_line("a corner")?;
        let vertex = lines.count("a vertex index", u32::MAX as usize)?;
        let uv = if lines.rest().is_empty() {
            Vec2::ZERO
        } else {
            lines.uv()?
        };
        refs.push((vertex as u32, uv));
        surface.refs.end += 1;
    }
    Ok(surface)
}

fn read_flags(lines: &mut Lines) -> Result<u32, Diagnostic> {
    lines.expect_line("a surface")?;
    let keyword = lines.expect_word("`SURF`")?;
    if keyword != "SURF" {
        return Err(lines.unexpected(keyword, "another `SURF`, as `numsurf` says"));
    }
    let word = lines.expect_word("the surface's flags")?;
    let flags = match hex_digits(word) {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => word.parse(),
    };
    flags.map_err(|_| lines.unexpected(word, "the surface's flags, such as 0x20"))
}
