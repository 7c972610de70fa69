//! A `.mtl` file, read as each exporter means it.

use glam::Vec3;

use super::texture_map::{TextureMap, UvTransform};
use crate::diag::{Diagnostic, Text};
use crate::format::lines::{Lines, quoted};
use crate::format::mesh::{ImportedMaterial, Wrap, gamma_encoded};

/// Maps that would change the picture, and have no counterpart under baked light.
const IGNORED_MAPS: [&str; 13] = [
    "bump", "map_bump", "norm", "disp", "map_disp", "decal", "refl", "map_refl", "map_ks",
    "map_ns", "map_pr", "map_pm", "map_ps",
];

pub struct Definition {
    pub material: ImportedMaterial,
    pub transform: UvTransform,
    /// Warnings of what is left out, which matter only if the material is used.
    pub omissions: Vec<Diagnostic>,
}

impl Definition {
    pub fn new(name: &str) -> Self {
        Self {
            material: ImportedMaterial {
                name: name.to_owned(),
                ..ImportedMaterial::default()
            },
            transform: UvTransform::default(),
            omissions: Vec::new(),
        }
    }
}

/// One material's lines. They may come in any order, and some change what others mean.
#[derive(Default)]
struct Statements<'a> {
    name: &'a str,
    line: usize,
    color: Option<Vec3>,
    emission: Vec3,
    opacity: Option<f32>,
    transparency: Option<f32>,
    color_map: Option<TextureMap<'a>>,
    alpha_map: Option<TextureMap<'a>>,
    emission_map: Option<TextureMap<'a>>,
    /// Each with its line.
    ignored: Vec<(&'a str, usize)>,
}

pub fn read_library(text: &Text, is_from_blender: bool) -> Result<Vec<Definition>, Diagnostic> {
    let mut lines = Lines::new(text);
    let mut materials: Vec<Statements> = Vec::new();
    while lines.advance() {
        match (lines.word().unwrap_or_default(), materials.last_mut()) {
            ("newmtl", _) => materials.push(Statements {
                name: lines.take_rest(),
                line: lines.line_number(),
                ..Statements::default()
            }),
            (keyword, Some(material)) => material.read(keyword, &mut lines)?,
            (_, None) => {}
        }
    }
    let define = |material: Statements| material.definition(text, is_from_blender);
    Ok(materials.into_iter().map(define).collect())
}

impl<'a> Statements<'a> {
    fn read(&mut self, keyword: &'a str, lines: &mut Lines<'a>) -> Result<(), Diagnostic> {
        let line = lines.line_number();
        let mut read_map = |lines: &mut Lines<'a>| {
            let map = TextureMap::read(lines);
            self.ignored
                .extend(map.ignored.iter().map(|&option| (option, line)));
            Some(map).filter(|map| !map.path.is_empty())
        };
        match keyword.to_lowercase().as_str() {
            "kd" | "ke" if lines.rest().starts_with(['s', 'x']) => {
                self.ignored.extend(lines.word().map(|space| (space, line)));
            }
            "kd" => self.color = Some(color(lines)?),
            "ke" => self.emission = color(lines)?,
            "d" => self.opacity = Some(fraction(lines)?),
            "tr" => self.transparency = fraction(lines).ok(),
            "map_kd" => self.color_map = read_map(lines),
            "map_d" => self.alpha_map = read_map(lines),
            "map_ke" => self.emission_map = read_map(lines),
            // Exporters write both white and black for a material with no filter.
            "tf" if color(lines).is_ok_and(|tint| tint != Vec3::ONE && tint != Vec3::ZERO) => {
                self.ignored.push((keyword, line));
            }
            other if IGNORED_MAPS.contains(&other) => self.ignored.push((keyword, line)),
            _ => {}
        }
        Ok(())
    }

    fn definition(self, text: &Text, is_from_blender: bool) -> Definition {
        let maps = [&self.color_map, &self.alpha_map, &self.emission_map];
        let mut maps = maps.into_iter().flatten();
        let (transform, is_clamped) = maps
            .next()
            .map(|map| (map.transform, map.is_clamped))
            .unwrap_or_default();
        let ignored = |&(word, line): &(&str, usize)| {
            text.problem_on(
                line,
                format!("{} is not supported, and is ignored", quoted(word)),
            )
        };
        let mut omissions: Vec<_> = self.ignored.iter().map(ignored).collect();
        if maps.any(|map| map.transform != transform) {
            let message = "a material's maps differ in `-s` or `-o`, and all are given one map's";
            omissions.push(text.problem_on(self.line, message));
        }
        let material = ImportedMaterial {
            wrap: [if is_clamped {
                Wrap::Clamp
            } else {
                Wrap::Repeat
            }; 2],
            ..self.material(is_from_blender)
        };
        Definition {
            material,
            transform,
            omissions,
        }
    }

    fn material(&self, is_from_blender: bool) -> ImportedMaterial {
        let path = |map: &Option<TextureMap>| map.as_ref().map(|map| map.path.to_owned());
        let (texture, emission_texture) = (path(&self.color_map), path(&self.emission_map));
        let encoded = |color| {
            if is_from_blender {
                gamma_encoded(color)
            } else {
                color
            }
        };
        // In Blender a texture replaces the colour, and Maya writes black for a replaced one.
        let is_replaced =
            |color: &Vec3| texture.is_some() && (is_from_blender || *color == Vec3::ZERO);
        let color = self.color.filter(|color| !is_replaced(color));
        let emission = match emission_texture {
            Some(_) if self.emission == Vec3::ZERO => Vec3::ONE,
            _ => encoded(self.emission),
        };
        // Some exporters write `Tr 1` for opaque, and nobody means a surface to be invisible.
        let transparency = self.transparency.filter(|&transparency| transparency < 1.0);
        ImportedMaterial {
            name: self.name.to_owned(),
            color: color.map_or(Vec3::ONE, encoded),
            opacity: self.opacity.unwrap_or(1.0 - transparency.unwrap_or(0.0)),
            alpha_texture: path(&self.alpha_map).filter(|path| Some(path) != texture.as_ref()),
            texture,
            emission,
            is_emission_modulated: !is_from_blender
                && emission_texture.is_none()
                && emission != Vec3::ZERO,
            emission_texture,
            ..ImportedMaterial::default()
        }
    }
}

/// Three numbers, or one for a grey.
fn color(lines: &mut Lines) -> Result<Vec3, Diagnostic> {
    lines.drop_comment();
    match lines.rest().contains(char::is_whitespace) {
        true => lines.color(),
        false => Ok(Vec3::splat(lines.number()?.max(0.0) as f32)),
    }
}

/// `-halo` makes an opacity rise towards a surface's outline. The number holds where it is seen
/// squarely.
fn fraction(lines: &mut Lines) -> Result<f32, Diagnostic> {
    if lines.rest().starts_with("-halo") {
        lines.word();
    }
    Ok(lines.number()?.clamp(0.0, 1.0) as f32)
}
