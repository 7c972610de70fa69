//! Decides what each brush is, from its textures and its entity, and which entity it belongs to.

use rayon::prelude::*;

use super::entity::MapEntity;
use super::solids::{Brush, BrushContents};
use super::source::{SourceBrush, SourceEntity};
use super::style::BrushStyle;
use super::textures::{MapTexture, Purpose};
use crate::diag::Diagnostic;
use crate::geom::Bounds;

/// An entity, with the brushes that make its shape.
#[derive(Default)]
pub struct BrushEntity {
    pub entity: MapEntity,
    pub brushes: Vec<Brush>,
    /// The box of its `origin` brush.
    pub origin: Option<Bounds>,
}

/// The world comes first, and has the brushes of the groups and the details.
pub fn assemble(
    sources: Vec<SourceEntity>,
    textures: &[MapTexture],
    file: &str,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<BrushEntity> {
    let mut assembled = vec![BrushEntity::default()];
    assembled[0].entity.line = 1;
    for SourceEntity { entity, brushes } in sources {
        let (is_world, style) = (is_part_of_world(&entity), BrushStyle::of(&entity));
        let build = |written: &SourceBrush| {
            let contents = contents_of(written, entity.classname(), style, textures);
            Brush::new(&written.sides, contents, style)
        };
        let built: Vec<_> = brushes.par_iter().map(build).collect();
        if !is_world {
            assembled.push(BrushEntity {
                entity,
                ..BrushEntity::default()
            });
        } else if entity.classname() == "worldspawn" && assembled[0].entity.pairs.is_empty() {
            assembled[0].entity = entity;
        }
        let last = assembled.len() - 1;
        let owner = &mut assembled[if is_world { 0 } else { last }];
        for (written, built) in brushes.iter().zip(built) {
            match (built, purpose_of(written, textures)) {
                (Err(cause), _) => {
                    let message = format!("a brush is left out: {cause}");
                    warnings.push(Diagnostic::at(file, written.line, message));
                }
                (Ok(brush), Purpose::Origin) if !is_world => owner.origin = Some(brush.bounds),
                (Ok(_), Purpose::Origin | Purpose::Hint) => {}

                (Ok(brush), _) => owner.brushes.push(brush),
            }
        }
    }
    for (object, one) in (0..).zip(&mut assembled) {
        one.entity.object = object;
        one.measure();
    }
    assembled
}

impl BrushEntity {
    fn measure(&mut self) {
        let boxes = self.brushes.iter().map(|brush| brush.bounds);
        self.entity.brush_bounds = boxes.clone().collect();
        self.entity.bounds = boxes.reduce(|a, b| a.union(&b));
    }
}

fn is_part_of_world(entity: &MapEntity) -> bool {
    let class = entity.classname();
    matches!(class, "worldspawn" | "func_group") || class.starts_with("func_detail")
}

/// Whether only its box matters, whatever its textures are.
fn is_trigger(class: &str) -> bool {
    class.starts_with("trigger_")
}

/// The textures of all of a brush's sides, but for those that are skipped.
fn textures_of<'a>(
    brush: &SourceBrush,
    textures: &'a [MapTexture],
) -> impl Iterator<Item = &'a MapTexture> {
    let all = brush
        .sides
        .iter()
        .map(|side| &textures[side.texture as usize]);
    all.filter(|texture| texture.purpose != Purpose::Skip)
}

/// As in Quake's compilers, the first side speaks for the brush.
fn purpose_of(brush: &SourceBrush, textures: &[MapTexture]) -> Purpose {
    let first = textures_of(brush, textures).next();
    first.map_or(Purpose::Skip, |texture| texture.purpose)
}

fn contents_of(
    brush: &SourceBrush,
    class: &str,
    style: BrushStyle,
    textures: &[MapTexture],
) -> BrushContents {
    let is_see_through = || {
        style.opacity.is_some_and(|opacity| opacity < u8::MAX)
            || textures_of(brush, textures).any(|texture| texture.is_see_through)
    };
    match purpose_of(brush, textures) {
        _ if is_trigger(class) => BrushContents::Clip,
        Purpose::Liquid(_) if class != "func_illusionary" => BrushContents::Liquid,
        _ if class.ends_with("_illusionary") => BrushContents::Illusionary,
        // To a compiler `trigger` is a texture like any other, and mappers seal unseen rooms with it.
        Purpose::Clip | Purpose::Skip => BrushContents::Clip,
        _ if class == "func_detail_fence" || is_see_through() => BrushContents::Fence,
        _ => BrushContents::Solid,
    }
}
