//! Models that play clips. `Rise` lifts the sample by 10 m in a second, so its height tells the time.

use glam::{DVec3, UVec2, dvec3};

use crate::draw::draw_list::Shapes;
use crate::draw::{DrawListBuilder, DrawOptions, DrawOrder, Effects, SceneView};
use crate::format::mesh::gltf::sample::Sample;
use crate::format::views::View;
use crate::game::{Activity, Command, World};
use crate::level::Level;
use crate::testing::{ac3d_text, level_from, play_on, room};
use crate::vis::Camera;

const PROP: &str = "[[prop]]\nkind = 'rigged'\nat = [-0.5, 0, -6]";
const ENEMY: &str = "[[enemy]]\nkind = 'rigged'\nat = [0, 0, -6]\nyaw = 0\ndeaf = true";
const GRUNT: &str = include_str!("../../../assets/enemies/grunt.toml");

struct Stage {
    level: Level,
    world: World,
    effects: Effects,
}

impl Stage {
    /// `tables` end the file of the kind `rigged`, which the weapon in hand gets if nothing is placed.
    fn new(placed: &str, tables: &str) -> Self {
        Self::of(("rigged.glb", &Sample::skinned().glb()), placed, tables)
    }

    fn of((model, bytes): (&str, &[u8]), placed: &str, tables: &str) -> Self {
        let grunt = GRUNT
            .split("[parts]")
            .next()
            .unwrap()
            .replace("grunt.ac", model);
        let attack = "attack = { damage = 5, range = 50, interval = 9 }";
        let weapon = format!("title = 'Gun'\nmodel = '{model}'\nslot = 9\n{attack}\n");
        let (folder, kind) = match placed {
            PROP => ("props", format!("model = '{model}'\nhealth = 8\n")),
            ENEMY => ("enemies", grunt),
            _ => ("weapons", weapon),
        };
        let level = level_from(&[
            (
                "level.ac",
                ac3d_text(room([-9., 0., -9.], [9., 20., 9.])).as_bytes(),
            ),
            (
                "level.toml",
                format!("[player]\nat = [0, 0, 0]\n{placed}").as_bytes(),
            ),
            (&format!("assets/models/{model}"), bytes),
            (
                &format!("assets/{folder}/rigged.toml"),
                (kind + tables).as_bytes(),
            ),
        ]);
        let world = World::new(&level, &Default::default());
        Self {
            level,
            world,
            effects: Effects::default(),
        }
    }

    fn play(&mut self, command: Command, ticks: u32) {
        for _ in 0..ticks {
            let before = self.world.clone();
            self.world.tick(&self.level, &command);
            self.effects.tick(&self.level, &before, &self.world);
        }
    }

    /// Lets time pass for the eye alone.
    fn wait(&mut self, ticks: u32) {
        self.world.events.clear();
        for _ in 0..ticks {
            self.effects.tick(&self.level, &self.world, &self.world);
        }
    }

    /// From a height, straight at the model's front.
    fn draw(&self, height: f64, order: DrawOrder) -> DrawListBuilder {
        let view = View {
            eye: dvec3(0.0, height, -3.0),
            yaw: 0.0,
            pitch: 0.0,
        };
        let scene = SceneView {
            effects: Some(&self.effects),
            ..SceneView::still(&self.world, view)
        };
        let camera = Camera::new(&view, UVec2::new(320, 240), Camera::USUAL_FIELD);
        let options = DrawOptions {
            order,
            ..DrawOptions::default()
        };
        let mut builder = DrawListBuilder::new(&self.level);
        builder.cull(&self.level, &scene, &camera, options);
        builder.compose(&self.level, &scene, &camera, options);
        builder
    }

    /// Metres by which the first model that is drawn from its clips has risen.
    fn rise(&self) -> f32 {
        let list = self.draw(0.5, DrawOrder::Depth).list;
        let runs = list.calls.iter().filter_map(|call| match &call.shapes {
            Shapes::Streamed(run) if run.len() == 6 && !call.state.material.blended => Some(run),
            _ => None,
        });
        let heights = runs.map(|run| list.vertices[run.start].position.y);
        Vec::from_iter(heights)[0]
    }
}

#[track_caller]
fn assert_near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 0.2, "{found} is not {wanted}");
}

#[test]
fn a_prop_s_idle_loops_and_shows_where_it_has_moved_to() {
    let mut stage = Stage::new(PROP, "[animations]\nidle = 'rise'");
    stage.play(Command::default(), 60 + 54);
    assert_near(stage.rise(), 9.0);
    for order in [DrawOrder::Depth, DrawOrder::Painter] {
        let builder = stage.draw(9.5, order);
        assert_eq!(builder.scene.object_count, 1);
        let mut heights = builder.list.vertices.iter().map(|vertex| vertex.position.y);
        assert!(heights.any(|height| (height - 9.0).abs() < 0.01));
    }
}

#[test]
fn a_prop_that_is_shot_plays_pain_and_then_stays_dead_in_one_piece() {
    let mut stage = Stage::new(PROP, "[animations]\npain = 'Rise'\ndeath = 'Rise'");
    let prop = stage.level.entities.objects().next().unwrap().0;
    let before = stage.world.clone();
    stage.world.objects.damage.insert(prop, 1);
    stage.effects.tick(&stage.level, &before, &stage.world);
    stage.wait(29);
    assert_near(stage.rise(), 5.0);
    stage.wait(60);
    assert_near(stage.rise(), 0.0);

    let shot = Command {
        fire: true,
        pitch: Some(-10.0),
        ..Command::default()
    };
    stage.play(shot, 200);
    assert!(stage.world.objects.broken.contains(&prop));
    assert_near(stage.rise(), 10.0);
    assert_eq!(stage.effects.debris(&stage.level, 1.0).count(), 0);
}

#[test]
fn an_enemy_plays_the_clip_for_what_it_does_and_never_jumps_between_two() {
    for (key, activity, speed, after_half_a_second) in [
        ("attack", Activity::Signalling { ticks_left: 9 }, 0.0, 5.0),
        ("pain", Activity::Flinching { ticks_left: 9 }, 0.0, 5.0),
        ("walk", Activity::Chasing, 2.8, 5.0),
        ("walk", Activity::Patrolling, 1.4, 2.5),
        ("walk", Activity::Chasing, 0.0, 0.0),
    ] {
        let mut stage = Stage::new(ENEMY, &format!("[animations]\n{key} = 'Rise'"));
        let enemy = &mut stage.world.enemies[0];
        (enemy.activity, enemy.walker.velocity) = (activity, DVec3::X * speed);
        stage.wait(30);
        let mut last = stage.rise();
        assert_near(last, after_half_a_second);

        stage.world.enemies[0].activity = Activity::Idle;
        for _ in 0..50 {
            stage.wait(1);
            let rise = stage.rise();
            assert!((rise - last).abs() < 1.0, "{key}: from {last} to {rise}");
            last = rise;
        }
        assert_eq!(last, 0.0);
    }
}

#[test]
fn a_weapon_plays_its_attack_at_each_shot() {
    let mut stage = Stage::new("", "[animations]\nattack = 'Rise'");
    let inventory = &mut stage.world.player.inventory;
    inventory.weapons.extend(["rigged".into()]);
    inventory.weapon = "rigged".into();
    stage.play(Command::default(), 30);
    assert_near(stage.rise(), 0.0);
    stage.play(
        Command {
            fire: true,
            ..Command::default()
        },
        30,
    );
    assert_near(stage.rise(), 5.0);
}

#[test]
fn a_part_turns_about_its_pivot() {
    let part = "square = { motion = 'aim', axis = [0, 0, 1], degrees = 180, pivot = [0, 1, 0] }";
    let mut stage = Stage::new(ENEMY, &format!("[parts]\n{part}"));
    stage.world.enemies[0].activity = Activity::Attacking { ticks_left: 1 };
    let pose = stage.draw(0.5, DrawOrder::Depth).scene.instances[0].pose;
    assert!(
        pose.to_world(DVec3::ZERO)
            .abs_diff_eq(dvec3(0.0, 2.0, -6.0), 0.01)
    );
}

#[test]
fn an_obj_object_turns_with_all_of_its_groups() {
    let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\no leg\ng skin\nf 1 2 3\ng boot\nf 3 2 1\no body\nf 1 2 3";
    let leg = "leg = { motion = 'aim', axis = [0, 0, 1], degrees = 90 }";
    let mut stage = Stage::of(
        ("rigged.obj", obj.as_bytes()),
        ENEMY,
        &format!("[parts]\n{leg}"),
    );
    assert_eq!(stage.level.warnings, []);
    stage.world.enemies[0].activity = Activity::Attacking { ticks_left: 1 };
    let instances = stage.draw(0.5, DrawOrder::Depth).scene.instances;
    let is_upright = instances.iter().map(|instance| instance.pose.is_upright());
    assert_eq!(Vec::from_iter(is_upright), [false, false, true]);
}

#[test]
fn animations_change_nothing_in_the_world() {
    let [plain, animated] = ["", "[animations]\nwalk = 'Rise'\ndeath = 'Bend'"].map(|tables| {
        let stage = Stage::new(ENEMY, tables);
        play_on(stage.world, &stage.level, "400 fire")
    });
    assert_eq!(plain.enemies[0].activity, Activity::Dead);
    assert!(plain == animated);
}

#[test]
fn a_name_that_cannot_play_gets_a_warning() {
    let warnings = Stage::new(PROP, "[animations]\nidle = 'Rize'\nwalk = 'Bend'")
        .level
        .warnings;
    let wanted = [(4, "did you mean `rise`?"), (5, "never plays its `walk`")];
    assert_eq!(warnings.len(), wanted.len());
    for (warning, (line, words)) in warnings.iter().zip(wanted) {
        assert!(
            warning.line == Some(line) && warning.message.contains(words),
            "{warning}"
        );
    }
    let as_level = level_from(&[("level.glb", &Sample::skinned().glb())]);
    assert!(as_level.warnings[0].message.contains("animations"));
}
