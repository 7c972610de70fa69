//! `deadleaf schema`

use clap::{Args, ValueEnum};
use schemars::generate::SchemaSettings;

use super::output;
use crate::diag::Diagnostics;
use crate::format::kinds::{EnemyKind, PickupKind, PlayerKind, PropKind, WeaponKind};
use crate::format::manifest::Manifest;
use crate::format::placements::Placements;

/// Print the JSON Schema of a sort of TOML file, for an editor to complete it with
#[derive(Args)]
pub struct Schema {
    /// A placement file, a sort of kind, or mod.toml
    #[arg(value_enum)]
    file: Subject,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Subject {
    Placements,
    Prop,
    Enemy,
    Pickup,
    Weapon,
    Player,
    Mod,
}

impl Schema {
    pub fn run(self) -> Result<(), Diagnostics> {
        Ok(output::line(&self.file.schema())?)
    }
}

impl Subject {
    /// It comes from the types that the file is read into, so the two cannot disagree.
    pub fn schema(self) -> String {
        // The newest draft that the common TOML editors understand.
        let generator = SchemaSettings::draft07().into_generator();
        let schema = match self {
            Self::Placements => generator.into_root_schema_for::<Placements>(),
            Self::Prop => generator.into_root_schema_for::<PropKind>(),
            Self::Enemy => generator.into_root_schema_for::<EnemyKind>(),
            Self::Pickup => generator.into_root_schema_for::<PickupKind>(),
            Self::Weapon => generator.into_root_schema_for::<WeaponKind>(),
            Self::Player => generator.into_root_schema_for::<PlayerKind>(),
            Self::Mod => generator.into_root_schema_for::<Manifest>(),
        };
        format!("{:#}", schema.as_value())
    }
}
