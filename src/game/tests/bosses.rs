//! Phases, shields that the level keeps up, and summoning.

use super::*;
use crate::testing::play_on;

const HARMLESS: &str = "[attack]; damage = 0; range = 1; interval = 9";
const SUMMONER: &str = "[attack]; damage = 0; range = 40; interval = 0.3; \
                        summon = { kind = 'grunt', count = 2, most = 3 }";
const PYLONS: &str = "[[relay]]\nname = 'gardener_phase_2'\ntargets = ['gardener_pylon']\n\
    [[relay]]\nname = 'gardener_phase_3'\nmessage = 'third'\n\
    [[breakable]]\nname = 'gardener_pylon'\nhidden = true\nat = [9, 0, 0]\nsize = [1, 3, 1]\n\
    [[breakable]]\nname = 'gardener_pylon'\nhidden = true\nat = [-9, 0, 0]\nsize = [1, 3, 1]\n";

fn alive(world: &World) -> usize {
    world.enemies.iter().filter(|one| one.is_present()).count()
}

fn through_a_save(world: &World, from: &Level, into: &Level) -> World {
    let text = serde_json::to_string(&Snapshot::capture(world, from)).unwrap();
    serde_json::from_str::<Snapshot>(&text)
        .unwrap()
        .restore(into)
}

#[test]
fn no_blow_skips_a_phase_and_each_begins_once() {
    let rules = format!(
        "title = 'Custom'; {HARMLESS}; [[phases]]; health = 1; message = 'first'; \
         [[phases]]; health = 0.6; targets = ['second', 'missing']; \
         [[phases]]; health = 0.3; message = 'third'"
    );
    let placements = facing("custom", -8.0) + "[[relay]]\nname = 'second'\nmessage = 'second'";
    let level = arena_with_kind(&rules, &placements).unwrap();
    let path = play(&level, &format!("{STURDY}\n200 fire pitch=-4"));
    let mut shares = Vec::from_iter(path.iter().map(|world| Some(world.boss(&level)?.share)));
    shares.dedup();
    assert_eq!(shares, [Some(0.6), Some(0.3), None]);
    assert_eq!(messages(&path), ["first", "second", "third"]);
}

#[test]
fn the_gardener_is_shielded_until_its_last_pylon_breaks() {
    let level = arena(vec![], &(facing("gardener", -8.0) + PYLONS));
    assert_eq!(World::new(&level, &Setup::default()).boss(&level), None);
    let mut world = outcome(&level, &format!("{STURDY}\n1200 fire"));
    let threshold = world.enemies[0].health;
    assert_eq!(threshold, 4200 * 67 / 100);
    for (yaw, is_shielded) in [(90, true), (-90, false)] {
        world = play_on(world, &level, &format!("80\n1 fire yaw={yaw}"));
        assert_eq!(world.boss(&level).unwrap().is_shielded, is_shielded);
    }
    world = play_on(world, &level, "80\n1 fire yaw=0");
    assert_eq!(world.enemies[0].health, threshold - 130);
}

#[test]
fn the_gardener_can_be_beaten_in_a_level_that_has_nothing_for_it() {
    let level = arena(vec![], &facing("gardener", -8.0));
    assert_eq!(level.warnings, []);
    let world = play_on(
        outcome(&level, &format!("{STURDY}\n1")),
        &level,
        "2600 fire",
    );
    let stats = world.stats(&level);
    assert_eq!((alive(&world), stats.kills, stats.enemies), (0, 1, 1));
}

#[test]
fn a_bulky_enemy_goes_round_a_pillar_without_entering_it() {
    let level = arena(
        block([-1., 0., -16.], [1., 9., -14.]),
        &facing("gardener", -19.0),
    );
    let mut world = outcome(&level, &format!("{STURDY}\n1"));
    world.wake_enemies(&level);
    for _ in 0..200 {
        world = play_on(world, &level, "10");
        let way = world.enemies[0].walker.feet - DVec3::NEG_Z * 15.0;
        assert!(way.length() > 2.55, "{way}");
    }
    assert!(world.enemies[0].walker.feet.length() < 11.0);
}

#[test]
fn the_summoned_are_capped_replaced_and_fall_with_their_summoner() {
    let level = arena_with_kind(SUMMONER, &facing("custom", -20.0)).unwrap();
    let path = play(&level, &format!("{STURDY}\n300"));
    let mut counts = Vec::from_iter(path.iter().map(alive));
    counts.dedup();
    assert_eq!(counts, [1, 3, 4]);

    let mut world = path[299].clone();
    world.enemies[2].activity = Activity::Dead;
    world = play_on(world, &level, "60");
    assert_eq!((alive(&world), world.enemies[2].health), (4, 60));
    world = play_on(world, &level, "1 fire at=0,0,-25 yaw=180");
    assert_eq!((alive(&world), world.stats(&level).kills), (0, 1));
}

#[test]
fn a_summoner_and_those_that_it_summons_never_harm_each_other() {
    let rules = format!(
        "{SUMMONER}; [attacks.spray]; damage = 1; pellets = 99; fan = 170; range = 40; \
         interval = 0.3; muzzle = [0, 1.2, 0]"
    );
    let level = arena_with_kind(&rules, &facing("custom", -20.0)).unwrap();
    let world = outcome(&level, &format!("{STURDY}\n300"));
    let healths = Vec::from_iter(world.enemies.iter().map(|enemy| enemy.health));
    assert_eq!(healths, [100, 60, 60, 60]);
}

#[test]
fn a_boss_fight_goes_on_the_same_after_a_save_and_survives_an_edit() {
    let placements = facing("gardener", -8.0) + &facing("grunt", -20.0) + PYLONS;
    let level = arena(vec![], &placements);
    let mut world = outcome(&level, &format!("{STURDY}\n800 fire"));
    let (mut had_puddles, mut had_waves) = (false, false);
    for _ in 0..20 {
        let restored = play_on(through_a_save(&world, &level, &level), &level, "40");
        world = play_on(world, &level, "40");
        assert_eq!(restored, world);
        had_puddles |= !world.areas.puddles.is_empty();
        had_waves |= !world.areas.waves.is_empty();
    }
    assert!(had_puddles && had_waves && alive(&world) >= 3);

    let edited = arena(
        vec![],
        &(entry("prop", 9.0, "kind = 'crate'") + &placements),
    );
    let restored = through_a_save(&world, &level, &edited);
    assert_eq!(alive(&restored), alive(&world));
    assert_eq!(restored.boss(&edited), world.boss(&level));
}

#[test]
fn a_mistake_in_attacks_or_phases_is_named() {
    for (rules, expected) in [
        (
            format!("{HARMLESS}; [[phases]]; health = 1; attacks = ['atack']"),
            "`attack`",
        ),
        (
            format!("{HARMLESS}; [[phases]]; health = 50"),
            "has to be a share",
        ),
        (SUMMONER.replace("grunt", "custom"), "cannot be summoned"),
        (SUMMONER.replace("grunt", "grunts"), "`grunt`"),
    ] {
        let errors = arena_with_kind(&rules, &facing("custom", -8.0))
            .err()
            .unwrap();
        let said = errors.0[0].to_string();
        assert!(
            said.contains(expected) && said.contains("custom.toml"),
            "{said}"
        );
    }
}
