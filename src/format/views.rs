//! A list of views: one `x y z yaw pitch` a line.

use glam::DVec3;

use super::lines::Lines;
use crate::diag::{Diagnostic, Text};

/// Where an eye is and which way it looks, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub eye: DVec3,
    pub yaw: f64,
    pub pitch: f64,
}

pub fn read(text: &Text) -> Result<Vec<View>, Diagnostic> {
    let mut lines = Lines::new(text);
    let mut views = Vec::new();
    while lines.advance() {
        lines.drop_comment();
        if lines.rest().is_empty() {
            continue;
        }
        views.push(View {
            eye: lines.point()?,
            yaw: lines.number()?,
            pitch: lines.number()?,
        });
        if let Some(word) = lines.word() {
            return Err(lines.unexpected(word, "only `x y z yaw pitch` on a line"));
        }
    }
    if views.is_empty() {
        return Err(Diagnostic::in_file(
            &text.name,
            "there are no views: write `x y z yaw pitch` on each line",
        ));
    }
    Ok(views)
}
