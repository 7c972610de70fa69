//! Loads kinds, with the models and the other kinds that they name.

use std::collections::BTreeSet;

use glam::DVec3;
use serde::de::DeserializeOwned;

use super::catalog::{Asker, Librarian};
use super::{ModelId, TextureId};
use crate::format::kinds::{
    Attack, EnemyKind, EnemySounds, PickupKind, PropKind, Solidity, WeaponKind,
};
use crate::format::placements::Positive;
use crate::format::{Problem, Refusal, Text, limits, read_toml};
use crate::geom::Bounds;

/// An index into one of the catalog's lists of kinds.
pub type KindId = usize;

/// A kind's file, with the names in it looked up.
pub struct Kind<T> {
    /// In lower case.
    pub name: String,
    pub model: ModelId,
    /// For a prop, what stops a body.
    pub solid: Option<ModelId>,
    /// For a weapon or an enemy, what it launches.
    pub projectile: Option<ModelId>,
    /// For a prop or an enemy, the pickup that it leaves.
    pub drops: Option<KindId>,
    pub rules: T,
}

impl<T> Kind<T> {
    fn new(name: String, model: ModelId, rules: T) -> Self {
        Self {
            name,
            model,
            solid: None,
            projectile: None,
            drops: None,
            rules,
        }
    }
}

/// A kind's file, while the names in it are being looked up.
struct Page {
    path: String,
    text: Text,
}

impl Page {
    /// Blames the line that first quotes `name`.
    fn asker(&self, name: &str) -> Asker<'_> {
        let offset = self.text.find_quoted(name, 0).unwrap_or(0);
        Asker {
            text: &self.text,
            line: self.text.line_of(offset),
        }
    }
}

impl Librarian<'_> {
    /// Every weapon is loaded, since the player may bring any of them from another level.
    pub fn equip_player(&mut self) -> Result<(), Refusal> {
        let path = "assets/player.toml".to_owned();
        let page = Page {
            text: self.files.read(&path)?.text(),
            path,
        };
        self.catalog.player = read_toml(&page.text)?;
        for name in self.files.stems_in("assets/weapons", &["toml"]) {
            let (mut kind, page) =
                self.read_kind("weapons", &name, page.asker(&name), |rules: &WeaponKind| {
                    &rules.model
                })?;
            kind.projectile = self.projectile(&kind.rules.attack, &page)?;
            self.expect_sounds(&[&kind.rules.attack.sound], &page);
            self.catalog.weapons.push(kind);
        }
        self.catalog.weapons.sort_by_key(|weapon| weapon.rules.slot);
        Ok(self
            .catalog
            .player
            .weapons
            .iter()
            .try_for_each(|name| self.expect_weapon(name, &page))?)
    }

    pub fn prop_kind(&mut self, name: &str, asker: Asker) -> Result<KindId, Refusal> {
        if let Some(id) = position(&self.catalog.props, name) {
            return Ok(id);
        }
        let (mut kind, page) =
            self.read_kind("props", name, asker, |rules: &PropKind| &rules.model)?;
        kind.drops = self.dropped_kind(&kind.rules.drops, &page)?;
        self.expect_sounds(&[&kind.rules.sound], &page);
        kind.solid = match (kind.rules.solid, kind.rules.size) {
            (Solidity::None, _) => None,
            (Solidity::Mesh, _) => Some(kind.model),
            (Solidity::Box, size) => {
                let given = size.map(|size| Bounds::standing(DVec3::ZERO, Positive::size(size)));
                let bounds = given.unwrap_or(self.catalog[kind.model].bounds());
                Some(self.block(&bounds, TextureId::WHITE))
            }
        };
        Ok(add(&mut self.catalog.props, kind))
    }

    /// The kind of a prop that only names its model.
    pub fn model_kind(&mut self, written: &str, asker: Asker) -> Result<KindId, Problem> {
        let name = written.to_lowercase();
        let is_same = |kind: &Kind<PropKind>| kind.name == name && kind.rules.model == written;
        if let Some(id) = self.catalog.props.iter().position(is_same) {
            return Ok(id);
        }
        let model = self.model(self.files.level(), written, asker)?;
        let rules = PropKind {
            model: written.to_owned(),
            solid: Solidity::Mesh,
            ..PropKind::default()
        };
        let kind = Kind {
            solid: Some(model),
            ..Kind::new(name, model, rules)
        };
        Ok(add(&mut self.catalog.props, kind))
    }

    pub fn enemy_kind(&mut self, name: &str, asker: Asker) -> Result<KindId, Refusal> {
        if let Some(id) = position(&self.catalog.enemies, name) {
            return Ok(id);
        }
        let (mut kind, page) =
            self.read_kind("enemies", name, asker, |rules: &EnemyKind| &rules.model)?;
        kind.projectile = self.projectile(&kind.rules.attack, &page)?;
        kind.drops = self.dropped_kind(&kind.rules.drops, &page)?;
        self.expect_parts(&kind, &page);
        let EnemySounds {
            alert,
            signal,
            pain,
            death,
        } = &kind.rules.sounds;
        self.expect_sounds(
            &[alert, signal, pain, death, &kind.rules.attack.sound],
            &page,
        );
        Ok(add(&mut self.catalog.enemies, kind))
    }

    pub fn pickup_kind(&mut self, name: &str, asker: Asker) -> Result<KindId, Refusal> {
        if let Some(id) = position(&self.catalog.pickups, name) {
            return Ok(id);
        }
        let (kind, page) =
            self.read_kind("pickups", name, asker, |rules: &PickupKind| &rules.model)?;
        kind.rules
            .weapon
            .iter()
            .try_for_each(|name| self.expect_weapon(name, &page))?;
        self.expect_sounds(&[&kind.rules.sound], &page);
        Ok(add(&mut self.catalog.pickups, kind))
    }

    fn expect_parts(&mut self, kind: &Kind<EnemyKind>, page: &Page) {
        let parts = self.catalog[kind.model].parts.iter();
        let known: BTreeSet<&String> = parts.map(|part| &part.name).collect();
        let strangers = kind.rules.parts.keys().filter(|name| !known.contains(name));
        for name in strangers.take(limits::ERRORS) {
            let line = page.text.line_of(page.text.find_key(name, 0).unwrap_or(0));
            let text = &page.text;
            let warning =
                Asker { text, line }.unknown(name, "model's objects", known.iter().copied());
            self.warnings.push(warning);
        }
    }

    fn expect_sounds(&mut self, names: &[&Option<String>], page: &Page) {
        for name in names.iter().copied().flatten() {
            self.expect_sound(name, page.asker(name));
        }
    }

    fn expect_weapon(&self, name: &str, page: &Page) -> Result<(), Problem> {
        let weapons = &self.catalog.weapons;
        let unknown = || {
            page.asker(name)
                .unknown(name, "weapons", weapons.iter().map(|weapon| &weapon.name))
        };
        position(weapons, name).map(drop).ok_or_else(unknown)
    }

    fn projectile(&mut self, attack: &Attack, page: &Page) -> Result<Option<ModelId>, Problem> {
        let written = attack
            .projectile
            .as_ref()
            .map(|projectile| &projectile.model);
        written
            .map(|written| self.model(&page.path, written, page.asker(written)))
            .transpose()
    }

    fn dropped_kind(
        &mut self,
        name: &Option<String>,
        page: &Page,
    ) -> Result<Option<KindId>, Refusal> {
        name.as_ref()
            .map(|name| self.pickup_kind(name, page.asker(name)))
            .transpose()
    }

    /// Reads `assets/FOLDER/NAME.toml` and the model that it names.
    fn read_kind<T: DeserializeOwned>(
        &mut self,
        folder: &str,
        name: &str,
        asker: Asker,
        model_of: impl Fn(&T) -> &String,
    ) -> Result<(Kind<T>, Page), Refusal> {
        let known = self.files.stems_in(&format!("assets/{folder}"), &["toml"]);
        if !known.contains(&name.to_lowercase()) {
            return Err(asker.unknown(name, folder, &known).into());
        }
        let name = name.to_lowercase();
        let path = format!("assets/{folder}/{name}.toml");
        let page = Page {
            text: self.files.read(&path)?.text(),
            path,
        };
        let rules: T = read_toml(&page.text)?;
        let written = model_of(&rules);
        let model = self.model(&page.path, written, page.asker(written))?;
        Ok((Kind::new(name, model, rules), page))
    }
}

fn position<T>(kinds: &[Kind<T>], name: &str) -> Option<KindId> {
    let name = name.to_lowercase();
    kinds.iter().position(|kind| kind.name == name)
}

fn add<T>(kinds: &mut Vec<Kind<T>>, kind: Kind<T>) -> KindId {
    kinds.push(kind);
    kinds.len() - 1
}
