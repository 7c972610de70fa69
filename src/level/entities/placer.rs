//! Turns the entries of a placement file into objects.

use glam::DVec3;
use toml::Spanned;

use super::fixtures::Fixture;
use super::rules::{EnemySpawn, Names, PickupSpawn, TriggerAction, Volume, VolumeKind};
use crate::assets::AssetLoader;
use crate::bsp::Tree;
use crate::diag::{Diagnostic, Diagnostics, SourceLocation, Text};
use crate::format::placements::Placements;
use crate::level::ground::dropped;
use crate::limits;

/// It carries on past a bad entry, so that all of them are reported together.
pub struct Placer<'a> {
    placements: &'a Placements,
    text: &'a Text,
    site: Site<'a>,
}

/// What making one object may draw on.
pub struct Site<'a> {
    pub loader: AssetLoader<'a>,
    names: Names,
    tree: &'a Tree,
    errors: Vec<Diagnostic>,
}

impl Site<'_> {
    /// Where something that was placed `at` comes to rest.
    pub fn settle(&self, at: DVec3, drop: bool) -> DVec3 {
        if drop { dropped(self.tree, at) } else { at }
    }

    pub fn action(
        &mut self,
        targets: &[String],
        message: &Option<String>,
        location: SourceLocation,
    ) -> TriggerAction {
        self.names
            .action(targets, message, location, &mut self.errors)
    }
}

impl<'a> Placer<'a> {
    pub fn new(
        placements: &'a Placements,
        text: &'a Text,
        tree: &'a Tree,
        loader: AssetLoader<'a>,
    ) -> Self {
        Self {
            placements,
            text,
            site: Site {
                loader,
                names: Names::new(placements),
                tree,
                errors: Vec::new(),
            },
        }
    }

    fn place<Entry, Object>(
        &mut self,
        entries: &[Spanned<Entry>],
        place: impl Fn(&Entry, &mut Site, SourceLocation) -> Result<Object, Diagnostics>,
    ) -> Vec<Object> {
        let mut objects = Vec::new();
        for entry in entries {
            if self.site.errors.len() >= limits::ERRORS {
                break;
            }
            let location = SourceLocation {
                text: self.text,
                line: self.text.line_of(entry.span().start),
            };
            match place(entry.get_ref(), &mut self.site, location) {
                Ok(object) => objects.push(object),
                Err(Diagnostics(problems)) => self.site.errors.extend(problems),
            }
        }
        objects
    }

    pub fn fixtures(&mut self) -> Vec<Fixture> {
        let all = self.placements;
        let mut fixtures = self.place(&all.prop, Fixture::prop);
        for (entries, is_lift) in [(&all.door, false), (&all.lift, true)] {
            fixtures.extend(self.place(entries, |entry, site, location| {
                Ok(Fixture::mover(entry, is_lift, site, location))
            }));
        }
        fixtures.extend(self.place(&all.switch, |entry, site, location| {
            Ok(Fixture::switch(entry, site, location))
        }));
        fixtures
    }

    pub fn enemies(&mut self) -> Vec<EnemySpawn> {
        self.place(&self.placements.enemy, |entry, site, location| {
            let on_death = site.action(&entry.targets, &None, location);
            let kind = site.loader.enemy_kind(&entry.kind, location)?;
            let flies = site.loader.catalog.enemies[kind].rules.flies;
            Ok(EnemySpawn {
                kind,
                feet: site.settle(entry.at, entry.drop.unwrap_or(!flies)),
                yaw: entry.yaw,
                difficulty: entry.difficulty,
                hidden: entry.hidden,
                deaf: entry.deaf,
                patrol: entry.patrol.clone(),
                on_death,
            })
        })
    }

    pub fn supplies(&mut self) -> Vec<PickupSpawn> {
        self.place(&self.placements.pickup, |entry, site, location| {
            Ok(PickupSpawn {
                on_taking: site.action(&entry.targets, &entry.message, location),
                kind: site.loader.pickup_kind(&entry.kind, location)?,
                at: site.settle(entry.at, entry.drop),
            })
        })
    }

    pub fn volumes(&mut self) -> Vec<Volume> {
        let all = self.placements;
        let mut volumes = self.place(&all.trigger, |entry, site, location| {
            let action = site.action(&entry.targets, &entry.message, location);
            Ok(Volume::new(
                entry.at,
                entry.size,
                VolumeKind::Trigger {
                    action,
                    repeats: entry.repeats,
                },
            ))
        });
        let hazards = all.hazard.iter().map(Spanned::get_ref);
        volumes
            .extend(hazards.map(|entry| {
                Volume::new(entry.at, entry.size, VolumeKind::Hazard(entry.damage.0))
            }));
        let secrets = all.secret.iter().map(Spanned::get_ref);
        volumes.extend(secrets.map(|entry| Volume::new(entry.at, entry.size, VolumeKind::Secret)));
        let exits = all.exit.iter().map(Spanned::get_ref);
        volumes.extend(
            exits.map(|entry| {
                Volume::new(entry.at, entry.size, VolumeKind::Exit(entry.next.clone()))
            }),
        );
        volumes
    }

    /// `errors` are those found in reading the file. All are put in the order of their lines.
    pub fn finish(self, mut errors: Vec<Diagnostic>) -> Result<AssetLoader<'a>, Diagnostics> {
        errors.extend(self.site.errors);
        if errors.is_empty() {
            return Ok(self.site.loader);
        }
        errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Err(Diagnostics(errors))
    }
}
