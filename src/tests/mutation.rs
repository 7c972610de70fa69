//! Damaged files are refused or loaded, and what loads can be played, all with no panic.

use crate::format::{Text, ac3d, script, zfx};
use crate::game::World;
use crate::level::{Files, Level};
use crate::testing::{self, Dice, block, room};

const PLACEMENTS: &str = "scale = 1.0\n[player]\nat = [1, 0, 1]\n[[prop]]\nkind = 'barrel'\nat = [1, 0, -1]\nscale = 1.5\n\
    [[lift]]\nname = 'a'\nat = [1, 0, 1]\nsize = [1, 0.2, 1]\nslide = [0, 1, 0]\nwait = 0.1\n\
    [[trigger]]\nat = [1, 0, 1]\nsize = [2, 2, 2]\ntargets = ['a']\n[[hazard]]\nat = [1, 0, 1]\nsize = [1, 1, 1]\ndamage = 5\n";
const OBJ: &str = "o floor\nv -4 0 4\nv 4 0 4\nv 4 0 -4\nv -4 0 -4\nv 0 3 0\nvt 0 1\nusemtl a\nf 1/1 2/1 3/1 4/1\nf -1 -2 -3\n";
const DEMO: &str = "version 1\nseed 3\ninventory {\"health\": 9, \"weapon\": \"nailer\", \"weapons\": [\"nailer\"], \"ammo\": {\"nails\": 2}}\n\
    10 forward fire yaw=10 pitch=-20\n10 jump move=0.5,-1 weapon=next\n10 use at=0,1,0\n";
const ODD_WORDS: [&str; 10] = [
    "",
    "-1",
    "0",
    "nan",
    "1e-30",
    "9999999",
    "-9999999",
    "2147483647",
    "é\0",
    "\n\n",
];

/// Replaces, repeats or cuts off a few words.
fn damaged(text: &str, dice: &mut Dice) -> String {
    let mut words: Vec<String> = text
        .split_inclusive([' ', '\n', ',', '[', ']', '=', '/'])
        .map(String::from)
        .collect();
    let mut pick = |count: usize| dice.between(0.0, count as f64 - 0.5) as usize;
    for _ in 0..=pick(2) {
        let place = pick(words.len());
        let separator = words[place].chars().last().unwrap_or(' ');
        match pick(12) {
            0 => words.truncate(place + 1),
            1 => words[place] = words[pick(words.len())].clone(),
            _ => words[place] = format!("{}{separator}", ODD_WORDS[pick(ODD_WORDS.len())]),
        }
    }
    words.concat()
}

/// Says whether all three loaded.
fn play(name: &str, mesh: &str, placements: &str, demo: &str) -> bool {
    let files = [(name, mesh), ("level.toml", placements)]
        .map(|(path, text)| (path.to_owned(), text.as_bytes().into()));
    let level = Level::load(&Files::in_memory(name, files.into()));
    let (Ok(level), Ok(demo)) = (level, script::read(&Text::decode("demo", demo.as_bytes())))
    else {
        return false;
    };
    let mut world = World::new(&level, &demo.setup);
    demo.commands()
        .take(40)
        .for_each(|command| world.tick(&level, &command));
    true
}

#[test]
fn no_damage_to_a_text_file_causes_a_panic() {
    const ROUNDS: usize = 120;
    let as_ac = testing::ac3d(
        [
            room([-4., 0., -4.], [4., 3., 4.]),
            block([2., 0., 2.], [3., 1., 3.]),
        ]
        .concat(),
    );
    let mut as_zfx = String::new();
    zfx::write(
        &ac3d::read(&Text::decode("", as_ac.as_bytes()), &mut Vec::new()).unwrap(),
        &mut as_zfx,
    )
    .unwrap();
    let mut dice = Dice::new(1);
    let attempts: [&dyn Fn(&mut Dice) -> bool; 5] = [
        &|dice| play("level.ac", &damaged(&as_ac, dice), "", DEMO),
        &|dice| play("level.zfx", &damaged(&as_zfx, dice), "", DEMO),
        &|dice| play("level.obj", &damaged(OBJ, dice), "", DEMO),
        &|dice| play("level.ac", &as_ac, &damaged(PLACEMENTS, dice), DEMO),
        &|dice| play("level.ac", &as_ac, PLACEMENTS, &damaged(DEMO, dice)),
    ];
    for attempt in attempts {
        let loaded = (0..ROUNDS).filter(|_| attempt(&mut dice)).count();
        assert!(
            (1..ROUNDS).contains(&loaded),
            "some should load and some not, but {loaded} did"
        );
    }
}
