//! Small maps and WADs for the tests and the fuzzer.

use glam::DVec3;

use crate::geom::Bounds;

/// A box in the standard form, between two corners in the map's space.
pub fn brush(min: [f64; 3], max: [f64; 3], texture: &str) -> String {
    let point = |at: DVec3| format!("( {} {} {} )", at.x, at.y, at.z);
    let side = |[a, b, c, _]: [DVec3; 4]| {
        format!(
            "{} {} {} {texture} 0 0 0 1 1\n",
            point(c),
            point(b),
            point(a)
        )
    };
    let sides = Bounds::of_points([min.into(), max.into()])
        .faces()
        .map(side);
    format!("{{\n{}}}\n", sides.concat())
}

/// Six slabs round an empty cube of 8 m, which is centred on the origin. They touch only at edges.
pub fn room(texture: &str) -> Vec<String> {
    let slab = |axis: usize, side: f64| {
        let (mut min, mut max) = ([-128.0; 3], [128.0; 3]);
        (min[axis], max[axis]) = (128.0 * side, 144.0 * side);
        brush(min, max, texture)
    };
    let pairs = (0..3).map(|axis| [slab(axis, -1.0), slab(axis, 1.0)]);
    pairs.flatten().collect()
}

/// `keys` are written as `key=value`, with `|` between them.
pub fn entity(class: &str, keys: &str, brushes: &[String]) -> String {
    let pairs = keys.split('|').filter_map(|pair| pair.split_once('='));
    let pairs: String = pairs
        .map(|(key, value)| format!("\"{key}\" \"{value}\"\n"))
        .collect();
    format!(
        "{{\n\"classname\" \"{class}\"\n{pairs}{}}}\n",
        brushes.concat()
    )
}

/// Index `i` is the colour (`i`, 255 - `i`, 7).
pub fn palette() -> Vec<u8> {
    (0..=255)
        .flat_map(|index| [index, 255 - index, 7])
        .collect()
}

/// Each picture is 16 by 8, with the first of its indices on the left and the second on the right.
pub fn wad(version: u8, pictures: &[(&str, [u8; 2])]) -> Vec<u8> {
    const HEADER: usize = 12;
    let numbers =
        |all: &[usize]| -> Vec<u8> { all.iter().flat_map(|&n| (n as u32).to_le_bytes()).collect() };
    let (mut lumps, mut directory) = (Vec::new(), Vec::new());
    for (name, [left, right]) in pictures {
        let name = format!("{name:\0<16}").into_bytes();
        let mut lump = [&name[..], &numbers(&[16, 8, 40, 168, 200, 208])].concat();
        lump.extend([[*left; 8], [*right; 8]].concat().repeat(8));
        lump.resize(210, 0);
        if version == 3 {
            lump.extend([vec![0, 1], palette()].concat());
        }
        directory.extend(numbers(&[HEADER + lumps.len(), lump.len(), lump.len()]));
        directory.extend([if version == 3 { b'C' } else { b'D' }, 0, 0, 0]);
        directory.extend(name);
        lumps.extend(lump);
    }
    let place = numbers(&[pictures.len(), HEADER + lumps.len()]);
    [
        format!("WAD{version}").into_bytes(),
        place,
        lumps,
        directory,
    ]
    .concat()
}

/// A little of everything that the reader knows. Its WAD is `level.wad`.
pub fn level() -> String {
    let block = |x: f64, texture| [brush([x, 0.0, -128.0], [x + 32.0, 32.0, -96.0], texture)];
    let valve = block(-64.0, "{bars")[0].replace(" 0 0 0 1 1", " [ 1 0 0 4 ] [ 0 0 -1 0 ] 0 2 2");
    let entities = [
        entity(
            "worldspawn",
            "wad=level.wad|sun_yaw=9|sun_pitch=50",
            &room("+0lamp"),
        ),
        entity(
            "func_detail",
            "_phong=1",
            &[valve, block(-96.0, "sky1").concat()],
        ),
        entity("func_group", "_tb_id=1", &block(0.0, "*lava")),
        entity("dl_player", "origin=0 -64 -128|angle=90", &[]),
        entity(
            "dl_platform",
            "path=0 0 32; 8 0 0|targetname=a",
            &block(64.0, "+0lamp"),
        ),
        entity("func_door", "angle=-1|targetname=b", &block(96.0, "+0lamp")),
        entity("trigger_once", "target=b", &block(32.0, "trigger")),
        entity("light", "origin=0 0 0|light=200", &[]),
    ];
    entities.concat()
}

pub fn level_wad() -> Vec<u8> {
    wad(
        3,
        &[
            ("+0lamp", [1, 240]),
            ("+1lamp", [2, 3]),
            ("{bars", [4, 255]),
            ("sky1", [0, 5]),
            ("*lava", [6, 7]),
        ],
    )
}
