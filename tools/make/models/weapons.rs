//! The player's weapons. They are seen from behind and above, so that is where the detail is.

use super::{
    Model,
    machinery::add_gauge,
    part::Part,
    shape::{Shape, Triple},
    skin::*,
    solids::*,
};

pub const ALL: &[Model] = &[
    ("nailer", nailer),
    ("scatter", scatter),
    ("launcher", launcher),
    ("lance", lance),
];

/// A pistol grip round the origin, with its trigger guard.
fn grip(skin: Skin) -> Part {
    let mut gun = Part::body();
    let handle = hull(&[[-0.07, 0.04, 0.058, 0.018], [0.05, 0.034, 0.05, -0.012]]);
    gun.add(skin, handle);
    let guard = [
        [0.0, -0.01, -0.02],
        [0.0, -0.005, -0.075],
        [0.0, 0.045, -0.09],
    ];
    gun.add(BRASS, hose(0.006, &guard));
    gun
}

/// A trellis nailer: a square yellow body, one thin barrel, and a strip of nails on the left.
fn nailer() -> Vec<Part> {
    const BREECH: Triple = [0.0, 0.085, 0.0];
    let mut gun = grip(RIBBED);
    let housing = hull(&[
        [-0.06, 0.06, 0.06, -0.008],
        [-0.03, 0.09, 0.09, 0.0],
        [0.15, 0.09, 0.09, 0.0],
        [0.2, 0.06, 0.06, 0.0],
    ]);
    gun.add(YELLOW, housing.forward().at(BREECH));
    gun.add(GRILLE, block([0.042, 0.012, 0.08]).at([0.0, 0.132, -0.09]));
    gun.add(GRILLE, block([0.04, 0.04, 0.008]).at([0.0, 0.077, 0.061]));
    let strap = hull(&[[0.02, 0.096, 0.096, 0.0], [0.04, 0.096, 0.096, 0.0]]);
    gun.add(DARK, strap.forward().at(BREECH));
    gun.add(
        JACKET,
        drum(6, 0.028, 0.16).forward().at([0.0, 0.085, -0.2]),
    );
    let nose = turned(
        6,
        &[(0.034, 0.35), (0.034, 0.38), (0.014, 0.39), (0.014, 0.44)],
    );
    gun.add(STEEL, nose.forward().at(BREECH));
    gun.add(BORE, disc(6, 0.013).at([0.0, 0.085, -0.441]));
    gun.add(RED, block([0.008, 0.026, 0.02]).at([0.0, 0.125, -0.365]));
    gun.add(
        COPPER,
        rod(6, 0.018, [0.056, 0.1, 0.0], [0.056, 0.1, -0.17]),
    );
    let air_line = [
        [0.056, 0.1, -0.17],
        [0.05, 0.095, -0.24],
        [0.02, 0.085, -0.28],
    ];
    gun.add(RIBBED, hose(0.009, &air_line));
    add_gauge(&mut gun, 0.021, |gauge| {
        gauge.pitch(28.0).yaw(180.0).at([0.0, 0.148, 0.0])
    });
    add_nail_strip(&mut gun);
    vec![gun]
}

fn add_nail_strip(gun: &mut Part) {
    const SLOT: Triple = [-0.04, 0.1, -0.1];
    const DROOP: f32 = 18.0;
    let tray = block([0.1, 0.014, 0.05]).at([-0.045, 0.0, 0.0]);
    gun.add(DARK, tray.roll(DROOP).at(SLOT));
    for x in [-0.02, -0.04, -0.06, -0.08] {
        let nail = turned(4, &[(0.011, -0.04), (0.005, -0.034), (0.004, 0.05)]);
        gun.add(
            STEEL,
            nail.forward().at([x, 0.011, 0.0]).roll(DROOP).at(SLOT),
        );
    }
}

/// A seed blunderbuss: a wooden stock and two copper barrels with flared mouths.
fn scatter() -> Vec<Part> {
    let mut gun = grip(WOOD);
    let stock = hull(&[[-0.1, 0.04, 0.05, -0.035], [0.0, 0.06, 0.062, 0.0]]);
    gun.add(WOOD, stock.forward().at([0.0, 0.07, 0.0]));
    let tang = block([0.016, 0.006, 0.085]).pitch(22.0);
    gun.add(BRASS, tang.at([0.0, 0.085, 0.044]));
    let butt = hull(&[[-0.11, 0.046, 0.056, -0.038], [-0.09, 0.048, 0.058, -0.032]]);
    gun.add(DARK, butt.forward().at([0.0, 0.07, 0.0]));
    let lock = hull(&[
        [-0.01, 0.07, 0.066, -0.006],
        [0.04, 0.11, 0.08, 0.0],
        [0.11, 0.11, 0.08, 0.0],
    ]);
    gun.add(IRON, lock.forward().at([0.0, 0.078, 0.0]));
    gun.add(
        EMBLEM,
        block([0.048, 0.006, 0.05])
            .pitch(180.0)
            .at([0.0, 0.119, -0.075]),
    );
    let hammer = slab(
        0.01,
        &[(-0.03, 0.1), (0.0, 0.095), (0.018, 0.14), (0.004, 0.142)],
    );
    gun.pair(BRASS, hammer.at([0.026, 0.0, 0.0]));
    add_twin_barrels(&mut gun);
    vec![gun]
}

fn add_twin_barrels(gun: &mut Part) {
    const RIGHT_BREECH: Triple = [0.026, 0.085, -0.1];
    let barrel = turned(
        8,
        &[(0.027, 0.0), (0.023, 0.32), (0.03, 0.38), (0.052, 0.43)],
    );
    gun.pair(COPPER, barrel.forward().yaw(-2.0).at(RIGHT_BREECH));
    let mouth = disc(8, 0.04).at([0.0, 0.0, -0.431]);
    gun.pair(BORE, mouth.yaw(-2.0).at(RIGHT_BREECH));
    for z in [-0.2, -0.34] {
        let band = hull(&[[0.0, 0.124, 0.06, 0.0], [0.022, 0.124, 0.06, 0.0]]);
        gun.add(GREEN, band.forward().at([0.0, 0.085, z]));
    }
    gun.add(DARK, block([0.014, 0.012, 0.34]).at([0.0, 0.108, -0.28]));
    gun.add(BRASS, spike(4, 0.008, 0.02).at([0.0, 0.114, -0.44]));
    let forestock = hull(&[[0.11, 0.1, 0.055, 0.0], [0.33, 0.08, 0.04, 0.006]]);
    gun.add(WOOD, forestock.forward().at([0.0, 0.052, 0.0]));
}

/// A bulb planter: a fat green tube, fed by a ring of glowing pods.
fn launcher() -> Vec<Part> {
    const BREECH: Triple = [0.0, 0.1, 0.0];
    let mut gun = grip(RIBBED);
    let mut along_barrel = |skin, shape: Shape| gun.add(skin, shape.forward().at(BREECH));
    along_barrel(
        RIBBED,
        turned(8, &[(0.03, -0.06), (0.042, -0.05), (0.042, 0.0)]),
    );
    along_barrel(
        GREEN,
        turned(8, &[(0.046, -0.01), (0.062, 0.01), (0.062, 0.05)]),
    );
    along_barrel(DARK, drum(8, 0.05, 0.13).at([0.0, 0.05, 0.0]));
    let pod = turned(
        5,
        &[(0.012, 0.04), (0.026, 0.08), (0.026, 0.14), (0.012, 0.18)],
    );
    along_barrel(HUSK, pod.at([0.06, 0.0, 0.0]).around(6));
    along_barrel(
        LIGHT_GREEN,
        drum(5, 0.028, 0.022).at([0.06, 0.09, 0.0]).around(6),
    );
    along_barrel(BRASS, drum(8, 0.086, 0.018).at([0.0, 0.165, 0.0]));
    let tube = [(0.075, 0.18), (0.058, 0.22), (0.058, 0.42)];
    along_barrel(GREEN, turned(8, &tube));
    let muzzle = [(0.058, 0.4), (0.095, 0.44), (0.095, 0.49)];
    along_barrel(HAZARD, turned(8, &muzzle));
    gun.add(HUB, disc(8, 0.03).yaw(180.0).at([0.0, 0.1, 0.061]));
    gun.add(BORE, disc(8, 0.09).at([0.0, 0.1, -0.491]));
    let sight = slab(
        0.012,
        &[(-0.36, 0.15), (-0.45, 0.22), (-0.47, 0.22), (-0.47, 0.15)],
    );
    gun.add(RED, sight);
    gun.add(
        RIBBED,
        rod(6, 0.018, [-0.05, 0.08, -0.3], [-0.14, 0.05, -0.3]),
    );

    vec![gun]
}

/// A weed burner: a blue stock, a glowing coil in a cage, and a fork at the tip.
fn lance() -> Vec<Part> {
    const BREECH: Triple = [0.0, 0.09, 0.0];
    let mut gun = grip(RIBBED);
    let mut along_barrel = |skin, shape: Shape| gun.add(skin, shape.forward().at(BREECH));
    let housing = hull(&[
        [-0.07, 0.05, 0.05, -0.012],
        [-0.03, 0.085, 0.08, 0.0],
        [0.1, 0.085, 0.08, 0.0],
        [0.14, 0.06, 0.06, 0.0],
    ]);
    along_barrel(BLUE, housing);
    along_barrel(
        COIL,
        drum(8, 0.028, 0.24).repeated(1.0, 2.0).at([0.0, 0.14, 0.0]),
    );
    for y in [0.14, 0.25, 0.36] {
        along_barrel(COPPER, drum(8, 0.046, 0.018).at([0.0, y, 0.0]));
    }
    let bar = rod(4, 0.006, [0.0, 0.14, 0.042], [0.0, 0.38, 0.042]);
    along_barrel(STEEL, bar.yaw(45.0).around(4));
    along_barrel(
        WHITE,
        turned(8, &[(0.04, 0.378), (0.034, 0.44), (0.014, 0.48)]),
    );
    along_barrel(LIGHT_BLUE, spike(6, 0.014, 0.1).at([0.0, 0.48, 0.0]));
    let tine = slab(
        0.008,
        &[(0.03, 0.4), (0.07, 0.48), (0.03, 0.64), (0.035, 0.48)],
    );
    along_barrel(BRASS, tine.around(3));
    gun.add(DARK, block([0.05, 0.012, 0.085]).at([0.0, 0.133, -0.04]));
    for z in [-0.015, -0.04, -0.065] {
        gun.add(LIGHT_BLUE, block([0.034, 0.008, 0.012]).at([0.0, 0.139, z]));
    }
    gun.add(
        COIL,
        rod(6, 0.02, [-0.058, 0.085, -0.01], [-0.058, 0.085, -0.09]),
    );
    gun.add(
        BRASS,
        rod(6, 0.023, [-0.058, 0.085, 0.005], [-0.058, 0.085, -0.01]),
    );
    let lead = [
        [-0.058, 0.085, -0.09],
        [-0.066, 0.07, -0.17],
        [-0.03, 0.07, -0.25],
    ];
    gun.add(RIBBED, hose(0.008, &lead));
    vec![gun]
}
