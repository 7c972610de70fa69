//! Loads kinds, with the models and the other kinds that they name.

mod enemies;
mod own;
#[cfg(test)]
mod tests;

use glam::DVec3;
use serde::de::DeserializeOwned;

use super::catalog::ModelId;
use super::clips::ChosenClips;
use super::loader::AssetLoader;
use super::textures::TextureId;
use crate::diag::{Diagnostic, Diagnostics, SourceLocation, Text};
use crate::format::animations::{Animations, Behaviour};
use crate::format::kinds::{Attack, PickupKind, PropKind, Solidity, WeaponKind};
use crate::format::placements::Positive;
use crate::format::{read_toml, read_toml_over};
use crate::geom::Bounds;
use crate::vfs::Vfs;

const PLAYER_PATH: &str = "assets/player.toml";

/// An index into one of the catalog's lists of kinds.
pub type KindId = usize;

/// A kind's file, with the names in it looked up.
pub struct Kind<T> {
    /// In lower case.
    pub name: String,
    pub model: ModelId,
    /// For a prop, what stops a body.
    pub solid: Option<ModelId>,
    /// For a weapon or an enemy, what each of its attacks launches.
    pub projectiles: Vec<Option<ModelId>>,
    /// For a prop or an enemy, the pickup that it leaves.
    pub drops: Option<KindId>,
    /// For a prop, a weapon or an enemy, the animations that it plays.
    pub clips: Option<ChosenClips>,
    pub rules: T,
}

impl<T> Kind<T> {
    fn new(name: String, model: ModelId, rules: T) -> Self {
        Self {
            name,
            model,
            solid: None,
            projectiles: Vec::new(),
            drops: None,
            clips: None,
            rules,
        }
    }

    pub fn projectile(&self, attack: usize) -> Option<ModelId> {
        *self.projectiles.get(attack)?
    }
}

/// A kind's file, while the names in it are being looked up.
struct KindFile {
    path: String,
    text: Text,
}

impl KindFile {
    fn read(files: &Vfs, path: String) -> Result<Self, Diagnostic> {
        let text = files.read(&path)?.text();
        Ok(Self { path, text })
    }

    /// Blames the line that first quotes `name`.
    fn location(&self, name: &str) -> SourceLocation<'_> {
        self.location_at(self.text.find_quoted(name, 0))
    }

    fn location_of_key(&self, key: &str) -> SourceLocation<'_> {
        self.location_at(self.text.find_key(key, 0))
    }

    fn location_at(&self, offset: Option<usize>) -> SourceLocation<'_> {
        SourceLocation {
            text: &self.text,
            line: self.text.line_of(offset.unwrap_or(0)),
        }
    }
}

impl AssetLoader<'_> {
    /// Every weapon is loaded, since the player may bring any of them from another level.
    pub fn equip_player(&mut self) -> Result<(), Diagnostics> {
        let file = KindFile::read(self.files, PLAYER_PATH.to_owned())?;
        let usual = Vfs::built_in().read(PLAYER_PATH)?.text();
        self.catalog.player = read_toml_over(&file.text, &usual)?;
        for name in self.files.stems_in("assets/weapons", &["toml"]) {
            let weapon = self.read_weapon(&name, file.location(&name))?;
            self.catalog.weapons.push(weapon);
        }
        self.catalog.weapons.sort_by_key(|weapon| weapon.rules.slot);
        for name in &self.catalog.player.weapons {
            self.expect_weapon(name, &file)?;
        }
        Ok(())
    }

    fn read_weapon(
        &mut self,
        name: &str,
        location: SourceLocation,
    ) -> Result<Kind<WeaponKind>, Diagnostics> {
        let (mut kind, file) =
            self.read_kind("weapons", name, location, |rules: &WeaponKind| &rules.model)?;
        kind.projectiles = vec![self.projectile(&kind.rules.attack, &file)?];
        if let Some(key) = kind.rules.attack.enemy_keys().next() {
            let message = format!("only an enemy's attack takes `{key}`");
            return Err(file.location_of_key(key).problem_with(key, message).into());
        }
        self.expect_sounds(&[&kind.rules.attack.sound], &file);
        let unused = [Behaviour::Death];
        kind.clips = self.clips(&kind.rules.animations, kind.model, &unused, &file);
        Ok(kind)
    }

    pub fn prop_kind(
        &mut self,
        name: &str,
        location: SourceLocation,
    ) -> Result<KindId, Diagnostics> {
        if let Some(id) = position(&self.catalog.props, name) {
            return Ok(id);
        }
        let (mut kind, file) =
            self.read_kind("props", name, location, |rules: &PropKind| &rules.model)?;
        kind.drops = self.dropped_kind(&kind.rules.drops, &file)?;
        self.expect_sounds(&[&kind.rules.sound], &file);
        let unused = [Behaviour::Walk, Behaviour::Attack];
        kind.clips = self.clips(&kind.rules.animations, kind.model, &unused, &file);
        kind.solid = match (kind.rules.solid, kind.rules.size) {
            (Solidity::None, _) => None,
            (Solidity::Mesh, _) => Some(kind.model),
            (Solidity::Box, size) => {
                let given = size.map(|size| Bounds::standing(DVec3::ZERO, Positive::size(size)));
                let bounds = given.unwrap_or(self.catalog[kind.model].bounds());
                Some(self.blocks(&[bounds], TextureId::WHITE))
            }
        };
        Ok(add(&mut self.catalog.props, kind))
    }

    /// The kind of a prop that only names its model.
    pub fn model_kind(
        &mut self,
        written: &str,
        location: SourceLocation,
    ) -> Result<KindId, Diagnostic> {
        let name = written.to_lowercase();
        let is_same = |kind: &Kind<PropKind>| kind.name == name && kind.rules.model == written;
        if let Some(id) = self.catalog.props.iter().position(is_same) {
            return Ok(id);
        }
        let model = self.model(self.files.level(), written, location)?;
        Ok(self.solid_kind(written, model))
    }

    /// A new kind of prop, whose own polygons are solid.
    pub fn solid_kind(&mut self, written: &str, model: ModelId) -> KindId {
        let rules = PropKind {
            model: written.to_owned(),
            solid: Solidity::Mesh,
            ..PropKind::default()
        };
        let kind = Kind {
            solid: Some(model),
            ..Kind::new(written.to_lowercase(), model, rules)
        };
        add(&mut self.catalog.props, kind)
    }

    pub fn pickup_kind(
        &mut self,
        name: &str,
        location: SourceLocation,
    ) -> Result<KindId, Diagnostics> {
        if let Some(id) = position(&self.catalog.pickups, name) {
            return Ok(id);
        }
        let (kind, file) =
            self.read_kind("pickups", name, location, |rules: &PickupKind| &rules.model)?;
        if let Some(weapon) = &kind.rules.weapon {
            self.expect_weapon(weapon, &file)?;
        }
        self.expect_sounds(&[&kind.rules.sound], &file);
        Ok(add(&mut self.catalog.pickups, kind))
    }

    /// `unused` is what this sort of kind never does.
    fn clips(
        &mut self,
        animations: &Animations,
        model: ModelId,
        unused: &[Behaviour],
        file: &KindFile,
    ) -> Option<ChosenClips> {
        let model = &self.catalog[model];
        let clips = model.rig.iter().flat_map(|rig| &rig.clips);
        let known: Vec<String> = clips.map(|clip| clip.name.to_lowercase()).collect();
        let mut chosen = Vec::new();
        for (behaviour, name) in animations.named() {
            let (location, key) = (file.location(name), <&str>::from(behaviour));
            let wanted = name.to_lowercase();
            match known.iter().position(|known| *known == wanted) {
                _ if unused.contains(&behaviour) => {
                    let message = format!("this sort of kind never plays its `{key}` animation");
                    self.warnings.push(location.problem_with(key, message));
                }
                Some(index) => chosen.push((behaviour, index)),
                None => self
                    .warnings
                    .push(location.unknown(name, "model's animations", &known)),
            }
        }
        ChosenClips::new(model, &chosen)
    }

    fn expect_sounds(&mut self, names: &[&Option<String>], file: &KindFile) {
        for name in names.iter().copied().flatten() {
            self.expect_sound(name, file.location(name));
        }
    }

    fn expect_weapon(&self, name: &str, file: &KindFile) -> Result<(), Diagnostic> {
        let weapons = &self.catalog.weapons;
        let unknown = || {
            file.location(name)
                .unknown(name, "weapons", weapons.iter().map(|weapon| &weapon.name))
        };
        position(weapons, name).map(drop).ok_or_else(unknown)
    }

    fn projectile(
        &mut self,
        attack: &Attack,
        file: &KindFile,
    ) -> Result<Option<ModelId>, Diagnostic> {
        let written = attack
            .projectile
            .as_ref()
            .map(|projectile| &projectile.model);
        written
            .map(|written| self.model(&file.path, written, file.location(written)))
            .transpose()
    }

    fn dropped_kind(
        &mut self,
        name: &Option<String>,
        file: &KindFile,
    ) -> Result<Option<KindId>, Diagnostics> {
        name.as_ref()
            .map(|name| self.pickup_kind(name, file.location(name)))
            .transpose()
    }

    /// Reads `assets/FOLDER/NAME.toml` and the model that it names.
    fn read_kind<T: DeserializeOwned>(
        &mut self,
        folder: &str,
        name: &str,
        location: SourceLocation,
        model_of: impl Fn(&T) -> &String,
    ) -> Result<(Kind<T>, KindFile), Diagnostics> {
        let known = self.files.stems_in(&format!("assets/{folder}"), &["toml"]);
        if !known.contains(&name.to_lowercase()) {
            return Err(location.unknown(name, folder, &known).into());
        }
        let name = name.to_lowercase();
        let file = KindFile::read(self.files, format!("assets/{folder}/{name}.toml"))?;
        let rules: T = read_toml(&file.text)?;
        let written = model_of(&rules);
        let model = self.model(&file.path, written, file.location(written))?;
        Ok((Kind::new(name, model, rules), file))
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
