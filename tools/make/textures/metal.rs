//! Sheet metal, pipes and ironwork.

use super::canvas::{Canvas, TILE, area};
use super::relief::disc_points;
use crate::palette::{Ink, Ramp, Ramp::*};

/// Sheets of the given size, riveted along the top and bottom, with stains under some rivets.
fn riveted_sheets((width, height): (i32, i32), ink: Ink, stain: Ramp) -> Canvas {
    let mut canvas = Canvas::tile(ink.lighter(-2.8));
    for (column, row) in area(0, 0, TILE / width, TILE / height).points() {
        let sheet = area(column * width, row * height, width - 1, height - 1);
        let variation = canvas.between(-0.3, 0.3);
        canvas.fill(sheet, ink.lighter(variation));
        canvas.gradient(sheet, 0.5, -0.5);
        canvas.bevel(sheet, 1.3);
        canvas.bevel(sheet.inset(7), -1.0);
        canvas.lighten_area(sheet.inset(7), -0.3);
        for x in (sheet.x + 2..sheet.right()).step_by(8) {
            canvas.rivet((x, sheet.y + 2));
            canvas.rivet((x, sheet.bottom() - 4));
            if canvas.roll(0..4) == 0 {
                canvas.drip((x, sheet.y + 4), stain);
            }
        }
    }
    canvas.mottle((2, 16), 0.3);
    canvas.roughen(0.3);
    canvas
}

pub fn panel_green() -> Canvas {
    let mut canvas = riveted_sheets((32, 64), Verdigris.at(4.0), Wood);
    canvas.pit(10);
    canvas.corrode(Wood, 0.68);
    canvas
}

pub fn panel_rust() -> Canvas {
    let mut canvas = riveted_sheets((64, 32), Rust.at(3.3), Wood);
    canvas.corrode(Wood, 0.2);
    canvas.pit(40);
    canvas
}

pub fn panel_iron() -> Canvas {
    let mut canvas = riveted_sheets((32, 32), Iron.at(4.3), Wood);
    canvas.pit(10);
    canvas
}

pub fn panel_frost() -> Canvas {
    let mut canvas = riveted_sheets((32, 64), Frost.at(3.1), Frost);
    for x in (0..TILE).step_by(2) {
        let icicle = canvas.pick(&[2, 2, 3, 3, 5, 8, 13]);
        canvas.plate(area(x, 0, 2, icicle / 2 + 1), Frost.at(5.8));
        canvas.line((x, 0), (x, icicle), Frost.at(6.6));
        let rime = canvas.roll(2..7);
        canvas.gradient(area(x, TILE - rime, 2, rime), 1.0, 3.0);
    }
    canvas
}

pub fn tread() -> Canvas {
    let mut canvas = Canvas::tile(Iron.at(4.0));
    for (column, row) in area(0, 0, 8, 8).points() {
        let slope = if (column + row) % 2 == 0 { 1 } else { -1 };
        for along in -2..=1 {
            let (x, y) = (column * 8 + 4 + along, row * 8 + 3 + along * slope);
            canvas.lighten((x, y), 1.9);
            canvas.lighten((x, y + 1), 0.6);
            canvas.lighten((x, y + 2), -1.4);
        }
    }
    canvas.bevel(canvas.all(), 1.5);
    canvas.roughen(0.35);
    canvas.corrode(Wood, 0.55);
    canvas
}

/// A lattice beam between two flanges.
pub fn girder() -> Canvas {
    let mut canvas = Canvas::tile(Verdigris.at(1.9));
    for y in 0..TILE {
        for x in [y % 32, 31 - y % 32, 32 + y % 32, 63 - y % 32] {
            canvas.upright_tube(area(x - 2, y, 5, 1), Verdigris.at(3.3));
        }
    }
    for x in [-5, 27] {
        canvas.upright_tube(area(x, 0, 10, TILE), Verdigris.at(3.0));
        canvas.fill(area(x + 2, 0, 6, TILE), Verdigris.at(3.8));
        for y in (3..TILE).step_by(8) {
            canvas.rivet((x + 4, y));
        }
    }
    canvas.roughen(0.35);
    canvas.corrode(Rust, 0.55);
    canvas
}

/// A bank of upright pipes.
pub fn pipe() -> Canvas {
    let pipes = [
        (1, 18, Verdigris.at(3.8), 10),
        (21, 9, Rust.at(4.3), 40),
        (32, 14, Iron.at(4.4), 26),
        (48, 6, Rust.at(4.3), 52),
        (56, 7, Verdigris.at(3.8), 18),
    ];
    let mut canvas = Canvas::tile(Iron.at(1.4));
    for (x, width, ink, joint) in pipes {
        canvas.upright_tube(area(x, 0, width, TILE), ink);
        canvas.lighten_area(area(x, joint + 6, width, 2), -1.4);
        for y in [joint, joint + 3] {
            canvas.upright_tube(area(x - 1, y, width + 2, 3), ink);
            canvas.bevel(area(x - 1, y, width + 2, 3), 1.2);
        }
        canvas.drip((x + width / 2, joint + 7), Wood);
    }
    canvas.roughen(0.3);
    canvas
}

/// Lapped copper sheets, greening at the seams.
pub fn copper() -> Canvas {
    let mut canvas = Canvas::tile(Rust.at(4.0));
    for (column, row) in area(0, 0, 2, 4).points() {
        let sheet = area(column * 32 + row * 16, row * 16, 32, 16);
        canvas.gradient(sheet, 0.9, -0.9);
        canvas.bevel(sheet, 1.4);
        for x in (sheet.x + 3..sheet.right()).step_by(8) {
            canvas.rivet((x, sheet.y + 2));
        }
        let seep = sheet.x + canvas.roll(0..32);
        canvas.drip((seep, sheet.y), Verdigris);
    }
    canvas.roughen(0.3);
    canvas.corrode(Verdigris, 0.5);
    canvas
}

pub fn vent() -> Canvas {
    let mut canvas = Canvas::tile(Iron.at(4.2));
    canvas.bevel(canvas.all(), 1.5);
    for x in [7, 34] {
        canvas.louvres(area(x, 8, 23, 48), 6, Iron.at(4.0));
    }
    canvas.corner_rivets(canvas.all().inset(2));
    canvas.roughen(0.35);
    canvas.corrode(Wood, 0.5);
    canvas
}

/// A copper band with a running pattern of leaves.
pub fn trim_copper() -> Canvas {
    let mut canvas = Canvas::new(TILE, 16, Verdigris.at(2.3));
    for x in (0..TILE).step_by(16) {
        canvas.leaf((x, 8), 0.0, 13.0, 3.2, Rust.at(5.2));
        canvas.dome((x + 14, 8), 1.2, Sodium.at(4.0));
    }
    canvas.level_tube(area(0, 0, TILE, 3), Rust.at(4.6));
    canvas.level_tube(area(0, 13, TILE, 3), Rust.at(4.2));
    canvas.roughen(0.35);
    canvas
}

pub fn trim_hazard() -> Canvas {
    let mut canvas = Canvas::transparent(TILE, 16);
    canvas.hazard_stripes(canvas.all());
    canvas.level_tube(area(0, 0, TILE, 2), Iron.at(4.4));
    canvas.level_tube(area(0, 14, TILE, 2), Iron.at(3.0));
    canvas.roughen(0.45);
    canvas.pit(14);
    canvas
}

pub fn grate() -> Canvas {
    let mut canvas = Canvas::transparent(TILE, TILE);
    for offset in (0..TILE).step_by(8) {
        canvas.upright_tube(area(offset, 0, 2, TILE), Iron.at(3.4));
    }
    for offset in (0..TILE).step_by(8) {
        let thickness = if offset % 32 == 0 { 4 } else { 3 };
        canvas.level_tube(area(0, offset, TILE, thickness), Iron.at(4.0));
    }
    canvas.corrode(Rust, 0.4);
    canvas
}

/// Wrought iron: a row of rings under a copper handrail.
pub fn railing() -> Canvas {
    let iron = Verdigris.at(3.2);
    let mut canvas = Canvas::transparent(TILE, 32);
    for x in (0..TILE).step_by(16) {
        canvas.upright_tube(area(x, 0, 3, 32), iron);
        canvas.upright_tube(area(x + 8, 14, 2, 16), iron);
        for (point, offset) in disc_points((x + 9, 9), 6.4) {
            if offset.length() > 0.68 {
                canvas.put(point, iron.lighter(0.8 - offset.x - offset.y));
            }
        }
        canvas.dome((x + 1, 20), 2.3, iron.lighter(1.0));
    }
    canvas.level_tube(area(0, 0, TILE, 4), Rust.at(4.4));
    canvas.level_tube(area(0, 28, TILE, 3), iron);
    canvas.roughen(0.3);
    canvas
}
