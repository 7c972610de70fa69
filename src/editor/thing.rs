//! An entry of the placement file as its keys, with the box that it takes up in the level.

use std::collections::HashMap;

use glam::DVec3;
use toml::{Table, Value};

use crate::assets::Kind;
use crate::bsp::Sweep;
use crate::format::placements::edit::{Document, Entry};
use crate::format::placements::schema::{is_repeated, schema_of, table_schema, tables};
use crate::format::placements::{Claim, EntityType, LightEntry, RawEntry};
use crate::geom::{Bounds, Pose};
use crate::level::{Level, PLAYER_BODY, dropped};
use crate::light::Lamp;

pub const SUN: &str = "sun";
/// Metres from the middle of the box of a light, a sound or a relay to its sides.
const POINT_REACH: f64 = 0.15;
const SWITCH_REACH: DVec3 = DVec3::new(0.32, 0.32, 0.1);

#[derive(Clone, Debug)]
pub struct Thing {
    pub entry: Entry,
    /// Those that are given, by the file or by the mesh.
    pub keys: Table,
    /// Its shape is its object's polygons, which `size` does not change.
    pub has_own_model: bool,
    /// It is a door or the like, and is there from the start.
    pub is_solid_box: bool,
    /// Where it comes to rest.
    pub pose: Pose,
    /// In its own space.
    pub extent: Bounds,
}

/// The things in the order of `entries`, and then each table that needs no key and has none yet.
pub fn things_in(entries: Vec<RawEntry>, claims: &[Claim], level: &Level) -> Vec<Thing> {
    let modelled = claims.iter().filter(|claim| claim.model_origin.is_some());
    let modelled: Vec<&str> = modelled.map(|claim| claim.address.as_str()).collect();
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut things = Vec::new();
    for RawEntry { table, keys, .. } in entries {
        let mut thing = Thing::new(table, keys, level);
        let object = thing.text("object").filter(|_| is_repeated(table));
        let count = counts.entry(table).or_default();
        match object.map(String::from) {
            Some(object) => {
                thing.has_own_model = modelled.contains(&object.as_str());
                thing.entry.object = Some(object);
            }
            None => thing.entry.index = std::mem::replace(count, *count + 1),
        }
        things.push(thing);
    }
    let is_implied = |table: &&str| {
        let needs_keys = table_schema(table).get("required").is_some();
        !needs_keys && schema_of(table, "at").is_none() && !counts.contains_key(table)
    };
    let implied = tables().filter(is_implied);
    things.extend(implied.map(|table| Thing::new(table, Table::new(), level)));
    seat_placeless(&mut things);
    things
}

/// A relay needs no `at`. One that has none is shown above the first thing that it works with.
fn seat_placeless(things: &mut [Thing]) {
    /// Metres.
    const RISE: f64 = 0.5;
    let mut stacked: HashMap<Option<usize>, f64> = HashMap::new();
    for index in 0..things.len() {
        let thing = &things[index];
        if !thing.is_placed() || thing.keys.contains_key("at") {
            continue;
        }
        let is_partner = |other: &Thing| {
            let is_linked = thing.lists("targets", other) || other.lists("targets", thing);
            is_linked && other.keys.contains_key("at")
        };
        let partner = things.iter().position(is_partner);
        let height = stacked.entry(partner).or_default();
        *height += RISE;
        let base = partner.map_or(DVec3::ZERO, |partner| things[partner].centre());
        things[index].pose.at = base + DVec3::Y * *height;
    }
}

impl Thing {
    pub fn new(table: &'static str, keys: Table, level: &Level) -> Self {
        let mut thing = Self {
            entry: Entry::first(table),
            keys,
            has_own_model: false,
            is_solid_box: false,
            pose: Pose::new(DVec3::ZERO, 0.0, 1.0),
            extent: Bounds::EMPTY,
        };
        let written = thing.point("at").unwrap_or_default();
        let at = match thing.drops(level) {
            true => dropped(level.tree(), written),
            false => written,
        };
        let [yaw, scale] = ["yaw", "scale"].map(|key| thing.number(key));
        thing.pose = Pose::new(at, yaw.unwrap_or(0.0), scale.unwrap_or(1.0));
        thing.extent = thing.measure(level, written);
        thing.is_solid_box = thing.takes("size") && !thing.has_mark();
        thing
    }

    pub fn is(&self, entity_type: EntityType) -> bool {
        self.entry.table == entity_type.key()
    }

    pub fn takes(&self, key: &str) -> bool {
        schema_of(self.entry.table, key).is_some()
    }

    pub fn is_placed(&self) -> bool {
        self.takes("at")
    }

    pub fn is_in_mesh(&self) -> bool {
        self.keys.contains_key("object")
    }

    /// A box that nothing is stopped by.
    pub fn is_volume(&self) -> bool {
        is_volume(self.entry.table)
    }

    /// Whether it is given a labelled mark, having no model that shows what it is.
    pub fn has_mark(&self) -> bool {
        let has_model = self.takes("kind") || self.takes("texture") || self.is(EntityType::Switch);
        !has_model || self.keys.get("hidden") == Some(&Value::Boolean(true))
    }

    /// As it is given, or else its default.
    pub fn value(&self, key: &str) -> Option<Value> {
        let default = || Value::try_from(schema_of(self.entry.table, key)?.get("default")?).ok();
        self.keys.get(key).cloned().or_else(default)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key)?.as_str()
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.value(key)?.try_into().ok()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.value(key)?.as_bool()
    }

    pub fn point(&self, key: &str) -> Option<DVec3> {
        point_in(self.keys.get(key)?)
    }

    /// The words of a list, or the one that stands alone.
    pub fn words(&self, key: &str) -> Vec<&str> {
        match self.keys.get(key) {
            Some(Value::Array(items)) => items.iter().filter_map(Value::as_str).collect(),
            other => Vec::from_iter(other.and_then(Value::as_str)),
        }
    }

    pub fn lists(&self, key: &str, other: &Self) -> bool {
        self.words(key).iter().any(|name| other.is_named(name))
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.text("name").is_some_and(|own| is_same_name(own, name))
    }

    /// What the screen calls it.
    pub fn title(&self) -> String {
        if let (Some(kind), Some(name)) = (self.text("kind"), self.text("name")) {
            return format!("{kind} ({name})");
        }
        let sort = sort_of(self.entry.table);
        let telling = ["name", "kind", "model", "object", "match", "sound"];
        match telling.iter().find_map(|key| self.text(key)) {
            Some(word) => format!("{sort} {word}"),
            None => sort.to_owned(),
        }
    }

    pub fn centre(&self) -> DVec3 {
        self.pose.to_world(self.extent.centre())
    }

    /// The share of `ray` at which it enters the box from outside.
    pub fn struck_at(&self, ray: &Sweep) -> Option<f64> {
        let own = ray.in_model(&self.pose);
        let share = self.extent.entry(own.from, own.to);
        share.filter(|_| self.is_placed())
    }

    /// How far a lamp shines or a sound carries.
    pub fn range(&self) -> Option<f64> {
        let of_lamp = || {
            let lamp: LightEntry = self.keys.clone().try_into().ok()?;
            Some(Lamp::usual_range(lamp.color, lamp.falloff, lamp.radius.0))
        };
        let is_lamp = self.is(EntityType::Light);
        self.number("range").or_else(|| is_lamp.then(of_lamp)?)
    }

    pub fn drops(&self, level: &Level) -> bool {
        let written = self.flag("drop");
        match self.kind_in(EntityType::Enemy, &level.catalog.enemies) {
            Some(kind) => kind.rules.is_dropped(written),
            None => written.unwrap_or(self.is(EntityType::Enemy)),
        }
    }

    pub fn set(&self, document: &mut Document, key: &str, value: impl Into<Value>) {
        document.set(&self.entry, key, &value.into());
    }

    /// An empty list is left out, unless it has the mesh's to replace.
    pub fn set_words(&self, document: &mut Document, key: &str, words: Vec<&str>) {
        match words.is_empty() && !self.is_in_mesh() {
            true => document.unset(&self.entry, key),
            false => self.set(document, key, words),
        }
    }

    /// A kind that the level has yet to load is a cube.
    fn measure(&self, level: &Level, written_at: DVec3) -> Bounds {
        let catalog = &level.catalog;
        let model = [
            (self.kind_in(EntityType::Prop, &catalog.props)).map(|kind| kind.model),
            (self.kind_in(EntityType::Enemy, &catalog.enemies)).map(|kind| kind.model),
            (self.kind_in(EntityType::Pickup, &catalog.pickups)).map(|kind| kind.model),
        ];
        let standing = |size| Bounds::standing(DVec3::ZERO, size);
        match (model.into_iter().flatten().next(), self.point("size")) {
            (Some(model), _) => catalog[model].bounds(),
            (_, Some(size)) => standing(size),
            _ if self.is(EntityType::Player) => standing(PLAYER_BODY.half_size() * 2.0),
            _ if self.is(EntityType::Switch) => Bounds::around(DVec3::ZERO, SWITCH_REACH),
            _ if self.takes("kind") => {
                let mut props = level.entities.of(EntityType::Prop).map(|(_, prop)| prop);
                let loaded = props.find(|prop| prop.identity.at == written_at);
                let shape = loaded.and_then(|prop| prop.shape);
                shape.map_or(standing(DVec3::ONE), |shape| shape.extent)
            }
            _ => Bounds::around(DVec3::ZERO, DVec3::splat(POINT_REACH)),
        }
    }

    fn kind_in<'a, T>(&self, of: EntityType, kinds: &'a [Kind<T>]) -> Option<&'a Kind<T>> {
        let name = self.text("kind").filter(|_| self.is(of))?.to_lowercase();
        kinds.iter().find(|kind| kind.name == name)
    }
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

/// What the screen calls the things of a table.
pub fn sort_of(table: &str) -> &str {
    match table == EntityType::Player.key() {
        true => "start",
        false => table,
    }
}

pub fn is_volume(table: &str) -> bool {
    schema_of(table, "size").is_some() && schema_of(table, "texture").is_none()
}

/// Three numbers, alone or as the `offset` of a point of a path.
pub fn point_in(value: &Value) -> Option<DVec3> {
    let numbers = value.get("offset").unwrap_or(value).clone();
    numbers.try_into::<[f64; 3]>().ok().map(DVec3::from)
}

/// To the millimetre.
pub fn triple(point: DVec3) -> Value {
    const STEPS: f64 = 1000.0;
    ((point * STEPS).round() / STEPS).to_array().to_vec().into()
}
