//! Loads a kind of enemy, with the kinds that it summons.

use std::collections::BTreeSet;

use super::{Kind, KindFile, KindId, add, position};
use crate::assets::loader::AssetLoader;
use crate::diag::{Diagnostic, Diagnostics, SourceLocation};
use crate::format::kinds::EnemyKind;
use crate::limits;

/// Attacks of one kind, phases of one kind, and turns of one phase. Each tick may go through them.
const LONGEST_LIST: usize = 64;

impl AssetLoader<'_> {
    pub fn enemy_kind(
        &mut self,
        name: &str,
        location: SourceLocation,
    ) -> Result<KindId, Diagnostics> {
        if let Some(id) = position(&self.catalog.enemies, name) {
            return Ok(id);
        }
        let (kind, file) = self.read_enemy(name, location)?;
        for summon in kind.rules.summons() {
            self.summoned_kind(&summon.kind, file.location(&summon.kind))?;
        }
        Ok(add(&mut self.catalog.enemies, kind))
    }

    fn summoned_kind(&mut self, name: &str, location: SourceLocation) -> Result<(), Diagnostics> {
        let expect_no_summons = |rules: &EnemyKind| match rules.summons().next() {
            Some(_) => {
                let message = format!("`{name}` summons others, so it cannot be summoned");
                Err(location.problem_with(name, message))
            }
            None => Ok(()),
        };
        if let Some(id) = position(&self.catalog.enemies, name) {
            return Ok(expect_no_summons(&self.catalog.enemies[id].rules)?);
        }
        let (kind, _) = self.read_enemy(name, location)?;
        expect_no_summons(&kind.rules)?;
        self.catalog.enemies.push(kind);
        Ok(())
    }

    fn read_enemy(
        &mut self,
        name: &str,
        location: SourceLocation,
    ) -> Result<(Kind<EnemyKind>, KindFile), Diagnostics> {
        let (mut kind, file) =
            self.read_kind("enemies", name, location, |rules: &EnemyKind| &rules.model)?;
        expect_short_lists(&kind.rules, &file)?;
        expect_attacks(&kind.rules, &file)?;
        expect_phases_in_order(&kind.rules, &file)?;
        for (_, attack) in kind.rules.attacks() {
            kind.projectiles.push(self.projectile(attack, &file)?);
        }
        kind.drops = self.dropped_kind(&kind.rules.drops, &file)?;
        kind.clips = self.clips(&kind.rules.animations, kind.model, &[], &file);
        self.expect_parts(&kind, &file);
        self.expect_sounds(&kind.rules.all_sounds(), &file);
        Ok((kind, file))
    }

    fn expect_parts(&mut self, kind: &Kind<EnemyKind>, file: &KindFile) {
        let parts = self.catalog[kind.model].parts.iter();
        let known: BTreeSet<&String> = parts
            .flat_map(|part| part.names())
            .map(|(name, _)| name)
            .collect();
        let strangers = kind.rules.parts.keys().filter(|name| !known.contains(name));
        for name in strangers.take(limits::ERRORS) {
            let location = file.location_of_key(name);
            let warning = location.unknown(name, "model's objects", known.iter().copied());
            self.warnings.push(warning);
        }
    }
}

fn expect_short_lists(rules: &EnemyKind, file: &KindFile) -> Result<(), Diagnostic> {
    let turns = rules.phases.iter().map(|phase| phase.attacks.len());
    let mut lengths = turns.chain([rules.attacks().count(), rules.phases.len()]);
    if lengths.any(|length| length > LONGEST_LIST) {
        let message = format!("a list of attacks or of phases is over {LONGEST_LIST}, the limit");
        return Err(Diagnostic::in_file(&file.text.name, message));
    }
    Ok(())
}

/// Each attack that a phase or a part names has to be there.
fn expect_attacks(rules: &EnemyKind, file: &KindFile) -> Result<(), Diagnostic> {
    let known: Vec<String> = rules.attacks().map(|(name, _)| name.to_owned()).collect();
    let of_phases = rules.phases.iter().flat_map(|phase| &phase.attacks);
    let of_parts = rules.parts.values().flat_map(|part| &part.attacks);
    match of_phases.chain(of_parts).find(|name| !known.contains(name)) {
        Some(name) => Err(file.location(name).unknown(name, "attacks", &known)),
        None => Ok(()),
    }
}

fn expect_phases_in_order(rules: &EnemyKind, file: &KindFile) -> Result<(), Diagnostic> {
    let mut shares = rules.phases.iter().map(|phase| phase.health);
    if shares.clone().is_sorted_by(|a, b| a > b) && shares.all(|share| share > 0.0 && share <= 1.0)
    {
        return Ok(());
    }
    let location = file.location_at(file.text.contents.find("[[phases]]"));
    Err(location.problem(
        "each phase's `health` has to be a share, above 0 and at most 1, and less than the one before",
    ))
}
