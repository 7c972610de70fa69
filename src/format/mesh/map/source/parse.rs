//! The grammar of a map.
//!
//! ```text
//! entity    { "key" "value" ... brush ... }
//! brush     { side ... }
//! side      ( x y z ) ( x y z ) ( x y z ) TEXTURE alignment
//! standard  u v degrees scale scale
//! Valve     [ x y z u ] [ x y z v ] degrees scale scale
//! ```

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3};

use super::tokens::Tokens;
use super::{Alignment, BrushSide, MapSource, SourceBrush, SourceEntity, TextureName};
use crate::diag::{Diagnostic, Text};
use crate::format::mesh::map::space;
use crate::geom::Plane;
use crate::limits;
use crate::vfs::File;

/// The words that start the shapes of later games, with what a message calls them.
const UNREAD_SHAPES: [(&str, &str); 3] = [
    ("patchDef", "curved patches (`patchDef`)"),
    ("brushDef", "brushes in the `brushDef` form"),
    ("terrainDef", "terrain grids (`terrainDef`)"),
];

struct Parser<'a> {
    file: &'a str,
    tokens: Tokens<'a>,
    source: MapSource,
    texture_indices: HashMap<String, u32>,
    /// For each sort of shape that is not read, the first one's line, and their number.
    unread: BTreeMap<&'static str, (usize, usize)>,
    brush_count: usize,
    warnings: &'a mut Vec<Diagnostic>,
}

/// A fault within a brush is a warning, and any other is an error.
pub fn parse(file: &File, warnings: &mut Vec<Diagnostic>) -> Result<MapSource, Diagnostic> {
    let text = decode(file);
    let mut parser = Parser {
        file: &file.name,
        tokens: Tokens::new(&text),
        source: MapSource::default(),
        texture_indices: HashMap::new(),
        unread: BTreeMap::new(),
        brush_count: 0,
        warnings,
    };
    while !parser.tokens.is_at_end() {
        parser.check_limit(parser.source.entities.len(), limits::OBJECTS, "entities")?;
        let entity = parser.entity()?;
        parser.source.entities.push(entity);
    }
    for (shapes, (line, count)) in parser.unread {
        let message = format!(
            "{shapes} are left out, {count} in all: only brushes in the standard and Valve 220 \
             forms are read"
        );
        parser
            .warnings
            .push(Diagnostic::at(&file.name, line, message));
    }
    Ok(parser.source)
}

/// Older editors write Latin-1.
fn decode(file: &File) -> Text {
    if str::from_utf8(&file.bytes).is_ok() {
        return file.text();
    }
    let (decoded, ..) = encoding_rs::WINDOWS_1252.decode(&file.bytes);
    Text::decode(&file.name, decoded.as_bytes())
}

impl Parser<'_> {
    fn check_limit(&self, count: usize, limit: usize, what: &str) -> Result<(), Diagnostic> {
        if count < limit {
            return Ok(());
        }
        let message = format!("there are over {limit} {what}, the limit");
        Err(Diagnostic::at(self.file, self.tokens.line, message))
    }

    fn entity(&mut self) -> Result<SourceEntity, Diagnostic> {
        let mut read = SourceEntity::default();
        read.entity.line = self.tokens.line;
        self.tokens.expect('{')?;
        while !self.tokens.accept('}') {
            if self.tokens.is_at('"') {
                let pair = (self.tokens.string()?, self.tokens.string()?);
                read.entity.pairs.push(pair);
            } else if self.tokens.is_at('{') {
                self.check_limit(self.brush_count, limits::BRUSHES, "brushes")?;
                self.check_limit(self.source.textures.len(), limits::MAP_TEXTURES, "textures")?;
                self.brush_count += 1;
                read.brushes.extend(self.shape());
            } else {
                return Err(self.tokens.unexpected("a key in quotes, a brush or `}`"));
            }
        }
        Ok(read)
    }

    /// Reads from an opening brace to its closing one, whether or not a brush is between them.
    fn shape(&mut self) -> Option<SourceBrush> {
        let line = self.tokens.line;
        self.tokens.accept('{');
        let word = self.tokens.next_word();
        if let Some((_, shapes)) = UNREAD_SHAPES.iter().find(|(key, _)| word.starts_with(key)) {
            self.unread.entry(shapes).or_insert((line, 0)).1 += 1;
            self.skip_nested_shape();
            return None;
        }
        match self.sides() {
            Ok(sides) => Some(SourceBrush { sides, line }),
            Err(mut fault) => {
                fault.message = format!("a brush is left out: {}", fault.message);
                self.warnings.push(fault);
                self.skip_brush();
                None
            }
        }
    }

    fn skip_nested_shape(&mut self) {
        let mut depth = 1;
        while depth > 0 && !self.tokens.is_at_end() {
            match self.tokens.word() {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
        }
    }

    /// Stops short of the next brush, in case this one lacks its closing brace.
    fn skip_brush(&mut self) {
        while !matches!(self.tokens.next_word(), "" | "{") && self.tokens.word() != "}" {}
    }

    fn sides(&mut self) -> Result<Vec<BrushSide>, Diagnostic> {
        let mut sides = Vec::new();
        while !self.tokens.accept('}') {
            self.check_limit(sides.len(), limits::BRUSH_SIDES, "sides")?;
            sides.extend(self.side()?);
        }
        Ok(sides)
    }

    /// Three points in a line give no side. The brush may be closed without it.
    fn side(&mut self) -> Result<Option<BrushSide>, Diagnostic> {
        let [a, b, c] = [self.point()?, self.point()?, self.point()?];
        let normal = (a - b).cross(c - b).try_normalize();
        let texture = self.texture()?;
        let alignment = self.alignment(normal.unwrap_or_default())?;
        // Quake II and III add flags.
        while self.tokens.next_word().parse::<f64>().is_ok() {
            self.tokens.word();
        }
        Ok(normal.map(|normal| BrushSide {
            plane: Plane::through(space::point(b), space::direction(normal)),
            texture,
            alignment,
        }))
    }

    fn point(&mut self) -> Result<DVec3, Diagnostic> {
        self.tokens.expect('(')?;
        let point = self.tokens.vector()?;
        self.tokens.expect(')')?;
        Ok(point)
    }

    fn texture(&mut self) -> Result<u32, Diagnostic> {
        let line = self.tokens.line;
        let name = match self.tokens.next_word() {
            "" | "}" => return Err(self.tokens.unexpected("a texture's name")),
            _ if self.tokens.is_at('"') => self.tokens.string()?.to_lowercase(),
            _ => self.tokens.word().to_lowercase(),
        };
        let textures = &mut self.source.textures;
        let add = |name: &String| {
            let name = name.clone();
            textures.push(TextureName { name, line });
            textures.len() as u32 - 1
        };
        Ok(*self.texture_indices.entry(name).or_insert_with_key(add))
    }

    fn alignment(&mut self, normal: DVec3) -> Result<Alignment, Diagnostic> {
        if !self.tokens.is_at('[') {
            let (offset, degrees) = (self.tokens.pair()?, self.tokens.number()?);
            let scale = self.tokens.pair()?;
            return Ok(Alignment::standard(normal, offset, degrees, scale));
        }
        let (mut axes, mut offset) = ([DVec3::ZERO; 2], DVec2::ZERO);
        for (index, axis) in axes.iter_mut().enumerate() {
            self.tokens.expect('[')?;
            *axis = self.tokens.vector()?;
            offset[index] = self.tokens.number()?;
            self.tokens.expect(']')?;
        }
        // The axes are turned by these degrees already.
        self.tokens.number()?;
        Ok(Alignment::valve(axes, offset, self.tokens.pair()?))
    }
}
