//! Doors, secret doors and buttons.

use std::collections::HashMap;

use glam::DVec3;

use crate::format::mesh::map::entities::entry::{EntryBuilder, number, speed, triple};
use crate::format::mesh::map::entities::rules::{Meaning, QuakeRules};
use crate::format::mesh::map::entities::thing::MapThing;
use crate::format::placements::EntityType;
use crate::geom::Bounds;

const START_OPEN: u32 = 1;
const DONT_LINK: u32 = 4;
const GOLD_KEY: u32 = 8;
const SILVER_KEY: u32 = 16;
const TOGGLE: u32 = 32;
/// Units of a door that stay in view when it is open.
const DOOR_LIP: f64 = 8.0;

/// Doors that touch work as one. What any of them has, all have.
#[derive(Default)]
struct DoorGroup {
    leaves: usize,
    is_named: bool,
    is_shot: bool,
    /// The flag of the key that it needs.
    key: Option<u32>,
    hint: Option<String>,
}

pub struct DoorGroups {
    /// For the object of each door, the index of its group.
    group_of: HashMap<u32, usize>,
    groups: Vec<DoorGroup>,
}

impl DoorGroups {
    pub fn find(things: &[MapThing]) -> Self {
        let doors = things
            .iter()
            .filter(|thing| *thing.meaning == Meaning::Door);
        let mut doors: Vec<_> = doors
            .filter_map(|door| Some((door, door.entity.bounds?)))
            .collect();
        doors.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
        let mut groups: Vec<DoorGroup> = doors.iter().map(|_| DoorGroup::default()).collect();
        let mut group_of = HashMap::new();
        for ((door, _), leader) in doors.iter().zip(leaders(&doors)) {
            group_of.insert(door.entity.object, leader);
            let group = &mut groups[leader];
            group.leaves += 1;
            group.is_named |= door.name().is_some();
            group.is_shot |= door.positive("health").is_some();
            let key = [GOLD_KEY, SILVER_KEY]
                .into_iter()
                .find(|&flag| door.has_flag(flag));
            group.key = group.key.or(key);
            group.hint = door.message().or(group.hint.take());
        }
        Self { group_of, groups }
    }

    pub fn door(
        &self,
        door: &MapThing,
        bounds: Bounds,
        rules: &QuakeRules,
    ) -> Option<EntryBuilder> {
        /// Seconds, and units a second.
        const USUAL_WAIT: f64 = 3.0;
        const USUAL_SPEED: f64 = 100.0;
        let index = *self.group_of.get(&door.entity.object)?;
        let group = &self.groups[index];
        let opens = match group {
            DoorGroup { key: Some(_), .. } => "touch",
            DoorGroup { is_shot: true, .. } => "shot",
            DoorGroup { is_named: true, .. } => "trigger",
            _ => "touch",
        };
        let key = group.key.map(|flag| match flag {
            GOLD_KEY => rules.gold_key.as_str(),
            _ => rules.silver_key.as_str(),
        });
        let wait = door.number("wait").unwrap_or(USUAL_WAIT);
        let never_returns = wait < 0.0 || key.is_some();
        let entry = EntryBuilder::new(EntityType::Door)
            .with("slide", triple(stroke(door, bounds, DOOR_LIP)))
            .with("reversed", door.has_flag(START_OPEN))
            .with("speed", speed(door, USUAL_SPEED))
            .with("wait", number(wait))
            .with("stays", never_returns && !door.has_flag(TOGGLE))
            .with("toggle", door.has_flag(TOGGLE))
            .with("opens", opens)
            .with("hint", group.hint.as_deref().unwrap_or(""))
            .with("early", true)
            .with_optional("key", key)
            .with_optional(
                "link",
                (group.leaves > 1).then(|| format!("touching {index}")),
            )
            .with_optional("damage", crush(door, never_returns).map(number));
        Some(entry)
    }
}

/// For each of `doors`, which are in the order of their least x, the index of one that stands for
/// all those that it is joined to.
fn leaders(doors: &[(&MapThing, Bounds)]) -> Vec<usize> {
    /// Metres.
    const GAP: DVec3 = DVec3::splat(0.001);
    /// Those that are tried against each door, which keeps the work linear.
    const MOST_NEIGHBOURS: usize = 512;
    let mut parents: Vec<usize> = (0..doors.len()).collect();
    let linkable = doors
        .iter()
        .enumerate()
        .filter(|(_, door)| !door.0.has_flag(DONT_LINK));
    let linkable: Vec<_> = linkable
        .map(|(index, door)| (index, door.1.grown(GAP)))
        .collect();
    for (place, (index, bounds)) in linkable.iter().enumerate() {
        let later = linkable[place + 1..].iter().take(MOST_NEIGHBOURS);
        for (other, _) in later.filter(|(_, other)| other.meets(bounds)) {
            let [one, other] = [*index, *other].map(|door| root(&mut parents, door));
            parents[other] = one;
        }
    }
    (0..doors.len())
        .map(|door| root(&mut parents, door))
        .collect()
}

fn root(parents: &mut [usize], mut door: usize) -> usize {
    while parents[door] != door {
        parents[door] = parents[parents[door]];
        door = parents[door];
    }
    door
}

/// How far a box reaches along `way`, as Quake reckons it: in its own axes, where our z is its -y.
fn length_along(bounds: Bounds, way: DVec3) -> f64 {
    bounds.size().dot(way.with_z(-way.z)).abs()
}

/// It moves by its own length, less its `lip`.
fn stroke(thing: &MapThing, bounds: Bounds, usual_lip: f64) -> DVec3 {
    let way = thing.heading();
    way * (length_along(bounds, way) - thing.metres("lip", usual_lip))
}

/// Damage each second, if it presses on. Quake's door turns back after one blow, unless it never
/// returns, and so only a heavy blow counts.
fn crush(door: &MapThing, never_returns: bool) -> Option<f64> {
    const USUAL_BLOW: f64 = 2.0;
    const HEAVY_BLOW: f64 = 20.0;
    const BLOWS_A_SECOND: f64 = 10.0;
    match door.number("dmg").unwrap_or(USUAL_BLOW) {
        ..=0.0 => None,
        blow if never_returns => Some(blow * BLOWS_A_SECOND),
        blow => (blow >= HEAVY_BLOW).then_some(blow),
    }
}

/// It steps back, and then slides along its `angle`.
pub fn secret_door(door: &MapThing, bounds: Bounds) -> EntryBuilder {
    const OPEN_ONCE: u32 = 1;
    const FIRST_LEFT: u32 = 2;
    const FIRST_DOWN: u32 = 4;
    const ALWAYS_SHOOT: u32 = 16;
    /// Metres a second, whatever its `speed`.
    const SPEED: f64 = 1.5625;
    /// Seconds.
    const USUAL_WAIT: f64 = 5.0;
    let ahead = door.heading();
    let right = ahead.cross(DVec3::Y).normalize_or(DVec3::Z);
    let back = match (door.has_flag(FIRST_DOWN), door.has_flag(FIRST_LEFT)) {
        (true, _) => DVec3::NEG_Y,
        (_, true) => -right,
        _ => right,
    };
    let leg = |way: DVec3, key: &str| match door.number(key) {
        Some(_) => way * door.metres(key, 0.0),
        None => way * length_along(bounds, way),
    };
    let (first, wait) = (
        leg(back, "t_width"),
        door.number("wait").unwrap_or(USUAL_WAIT),
    );
    let is_shot = door.name().is_none() || door.has_flag(ALWAYS_SHOOT);
    EntryBuilder::new(EntityType::Door)
        .with("via", triple(first))
        .with("slide", triple(first + leg(ahead, "t_length")))
        .with("speed", SPEED)
        .with("wait", number(wait))
        .with("stays", wait < 0.0 || door.has_flag(OPEN_ONCE))
        .with("opens", if is_shot { "shot" } else { "trigger" })
        .with("hint", door.message().unwrap_or_default())
        .with("early", true)
}

pub fn button(button: &MapThing, bounds: Bounds) -> EntryBuilder {
    /// Seconds, units, and units a second.
    const USUAL_WAIT: f64 = 1.0;
    const USUAL_LIP: f64 = 4.0;
    const USUAL_SPEED: f64 = 40.0;
    let wait = button.number("wait").unwrap_or(USUAL_WAIT);
    EntryBuilder::new(EntityType::Button)
        .with("slide", triple(stroke(button, bounds, USUAL_LIP)))
        .with("speed", speed(button, USUAL_SPEED))
        .with("wait", number(wait))
        .with("stays", wait < 0.0)
        .with_optional("opens", button.positive("health").map(|_| "shot"))
}

/// From where a door is placed to where it begins.
pub fn offset_at_rest(door: &MapThing, bounds: Bounds) -> DVec3 {
    match door.has_flag(START_OPEN) {
        true => stroke(door, bounds, DOOR_LIP),
        false => DVec3::ZERO,
    }
}
