//! The textures, models and kinds that a level uses. Each is loaded when it is first asked for.

use std::collections::BTreeMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::audio::{Music, Sounds};
use super::kinds::Kind;
use super::model::Model;
use super::textures::{TextureId, Textures};
use crate::format::kinds::{
    Attack, EnemyKind, PickupKind, PlayerKind, ProjectileKind, PropKind, WeaponKind,
};

/// An index into [`Catalog::models`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ModelId(pub u32);

#[derive(Default)]
pub struct Catalog {
    pub textures: Textures,
    pub font: TextureId,
    pub latin_font: TextureId,
    pub palette: TextureId,
    pub logo: TextureId,
    pub sounds: Sounds,
    /// By the name of the sound, in lower case.
    pub captions: BTreeMap<String, String>,
    pub music: Music,
    pub models: Vec<Model>,
    pub props: Vec<Kind<PropKind>>,
    pub enemies: Vec<Kind<EnemyKind>>,
    pub pickups: Vec<Kind<PickupKind>>,
    /// In the order of their slots.
    pub weapons: Vec<Kind<WeaponKind>>,
    pub player: PlayerKind,
}

impl Index<ModelId> for Catalog {
    type Output = Model;

    fn index(&self, id: ModelId) -> &Model {
        &self.models[id.0 as usize]
    }
}

impl Catalog {
    /// Each attack that launches something, with what it launches.
    pub fn projectiles(&self) -> impl Iterator<Item = (&Attack, &ProjectileKind, ModelId)> {
        let weapons = self
            .weapons
            .iter()
            .map(|kind| (&kind.rules.attack, kind.projectile(0)));
        let enemies = self.enemies.iter().flat_map(|kind| {
            let attacks = kind.rules.attacks().map(|(_, attack)| attack);
            attacks.zip(kind.projectiles.iter().copied())
        });
        weapons
            .chain(enemies)
            .filter_map(|(attack, model)| Some((attack, attack.projectile.as_ref()?, model?)))
    }

    pub fn has_weapon(&self, name: &str) -> bool {
        self.weapons.iter().any(|weapon| weapon.name == name)
    }
}
