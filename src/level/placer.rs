//! Turns the entries of a placement file into objects.

use glam::DVec3;
use toml::Spanned;

use super::catalog::{Asker, Librarian};
use super::rules::Names;
use super::standing::dropped;
use super::{Action, Fixture, Spawn, Supply, Volume, VolumeKind};
use crate::bsp::Tree;
use crate::format::placements::Placements;
use crate::format::{Problem, Refusal, Text, limits};

/// It carries on past a bad entry, so that all of them are reported together.
pub struct Placer<'a> {
    placements: &'a Placements,
    text: &'a Text,
    site: Site<'a>,
}

/// What making one object may draw on.
pub struct Site<'a> {
    pub librarian: Librarian<'a>,
    names: Names,
    tree: &'a Tree,
    errors: Vec<Problem>,
}

impl Site<'_> {
    /// Where something that was placed `at` comes to rest.
    pub fn settle(&self, at: DVec3, drop: bool) -> DVec3 {
        if drop { dropped(self.tree, at) } else { at }
    }

    pub fn action(&mut self, targets: &[String], message: &Option<String>, asker: Asker) -> Action {
        self.names.action(targets, message, asker, &mut self.errors)
    }
}

impl<'a> Placer<'a> {
    pub fn new(
        placements: &'a Placements,
        text: &'a Text,
        tree: &'a Tree,
        librarian: Librarian<'a>,
    ) -> Self {
        Self {
            placements,
            text,
            site: Site {
                librarian,
                names: Names::new(placements),
                tree,
                errors: Vec::new(),
            },
        }
    }

    fn place<Entry, Object>(
        &mut self,
        entries: &[Spanned<Entry>],
        place: impl Fn(&Entry, &mut Site, Asker) -> Result<Object, Refusal>,
    ) -> Vec<Object> {
        let mut objects = Vec::new();
        for entry in entries {
            if self.site.errors.len() >= limits::ERRORS {
                break;
            }
            let asker = Asker {
                text: self.text,
                line: self.text.line_of(entry.span().start),
            };
            match place(entry.get_ref(), &mut self.site, asker) {
                Ok(object) => objects.push(object),
                Err(Refusal(problems)) => self.site.errors.extend(problems),
            }
        }
        objects
    }

    pub fn fixtures(&mut self) -> Vec<Fixture> {
        let all = self.placements;
        let mut fixtures = self.place(&all.prop, Fixture::prop);
        for (entries, is_lift) in [(&all.door, false), (&all.lift, true)] {
            fixtures.extend(self.place(entries, |entry, site, asker| {
                Ok(Fixture::mover(entry, is_lift, site, asker))
            }));
        }
        fixtures.extend(self.place(&all.switch, |entry, site, asker| {
            Ok(Fixture::switch(entry, site, asker))
        }));
        fixtures
    }

    pub fn enemies(&mut self) -> Vec<Spawn> {
        self.place(&self.placements.enemy, |entry, site, asker| {
            let on_death = site.action(&entry.targets, &None, asker);
            let kind = site.librarian.enemy_kind(&entry.kind, asker)?;
            let flies = site.librarian.catalog.enemies[kind].rules.flies;
            Ok(Spawn {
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

    pub fn supplies(&mut self) -> Vec<Supply> {
        self.place(&self.placements.pickup, |entry, site, asker| {
            Ok(Supply {
                on_taking: site.action(&entry.targets, &entry.message, asker),
                kind: site.librarian.pickup_kind(&entry.kind, asker)?,
                at: site.settle(entry.at, entry.drop),
            })
        })
    }

    pub fn volumes(&mut self) -> Vec<Volume> {
        let all = self.placements;
        let mut volumes = self.place(&all.trigger, |entry, site, asker| {
            let action = site.action(&entry.targets, &entry.message, asker);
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
    pub fn finish(self, mut errors: Vec<Problem>) -> Result<Librarian<'a>, Refusal> {
        errors.extend(self.site.errors);
        if errors.is_empty() {
            return Ok(self.site.librarian);
        }
        errors.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Err(Refusal(errors))
    }
}
