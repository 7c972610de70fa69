//! `deadleaf pack`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use clap::Args;

use super::load;
use super::output::{self, counted};
use crate::assets::AssetLoader;
use crate::diag::{Diagnostic, Diagnostics};
use crate::level::{LevelSource, Linter, Mod, compiled};
use crate::light::bake::Quality;
use crate::platform::show_progress;
use crate::vfs::{
    Vfs, files_to_pack, is_litter, is_zip, split_extension, write_atomically, zip_of,
};

/// Check a mod, and write it as one .zip file
#[derive(Args)]
pub struct Pack {
    /// The mod's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "NAME.zip")]
    output: PathBuf,
    /// Include baked light, so that each level is fully lit from its first frame
    #[arg(long)]
    light: bool,
}

/// What is wrong with a mod. Its levels share files, so each problem is kept only once.
#[derive(Default)]
struct Findings {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Pack {
    pub fn run(self) -> Result<(), Diagnostics> {
        let problem = |path: &Path, cause| Err(Diagnostic::in_file(path.display(), cause).into());
        if !is_zip(&self.output) {
            return problem(&self.output, "the name has to end in .zip");
        }
        if self.folder.is_file() {
            return problem(&self.folder, "this is a file: name the mod's folder");
        }
        let whole = Mod::open(&self.folder)?;
        let first = whole.first_level()?.to_lowercase();
        let mut names = whole.levels();
        if !names.contains(&first) {
            names.push(first.clone());
        }

        let mut findings = Findings::default();
        let mut files = files_to_pack(&self.folder, &mut findings.warnings)?;
        // Light from an earlier pack may be out of date.
        files.retain(|path, _| split_extension(path).1 != compiled::LIGHT_EXTENSION);
        findings.check_kinds(&whole.files);
        for name in &names {
            findings.check_level(&whole.level(name));
        }
        output::warn(&findings.warnings);
        if !findings.errors.is_empty() {
            return Err(Diagnostics(findings.errors));
        }

        for name in names.iter().filter(|_| self.light) {
            add_light(&whole.level(name), &mut files)?;
        }
        let name = self.folder.display().to_string();
        let zip = show_progress("packing", |_| zip_of(&name, &files))?;
        write_atomically(&self.output, &zip)?;
        let (title, author) = whole.caption();
        let credit = author.map_or(String::new(), |author| format!(" by {author:?}"));
        Ok(output::line(&format!(
            "Packed {title:?}{credit} as {}: {}, {} kB. It begins with the level {first:?}.",
            self.output.display(),
            counted(files.len(), "file", "files"),
            zip.len().div_ceil(1000),
        ))?)
    }
}

impl Findings {
    /// A kind that none of the mod's levels has may replace one that the built-in levels have.
    fn check_kinds(&mut self, files: &Vfs) {
        let mut loader = AssetLoader::new(files);
        add_new(&mut self.errors, loader.load_own_kinds());
        add_new(&mut self.warnings, loader.warnings);
    }

    fn check_level(&mut self, source: &LevelSource) {
        if let Err(Diagnostics(errors)) = self.lint(source) {
            add_new(&mut self.errors, errors);
        }
    }

    fn lint(&mut self, source: &LevelSource) -> Result<(), Diagnostics> {
        let (level, files) = load(source)?;
        let linter = Linter::new(&level, &files)?;
        let dead_ends = linter.exits_to_nowhere(source);
        let mut lints = show_progress("checking", |_| linter.lint(source));
        lints.retain(|lint| !dead_ends.contains(lint));
        add_new(&mut self.warnings, [&level.warnings[..], &lints].concat());
        add_new(&mut self.errors, dead_ends);

        let record = files.record().clone().into_iter();
        let left_out = record.filter(|(path, hash)| hash.is_some() && is_litter(path));
        let cause = "a level uses it, but hidden files and backups are not packed; rename it";
        let left_out = left_out.map(|(path, _)| Diagnostic::in_file(path, cause));
        add_new(&mut self.errors, left_out.collect());
        Ok(())
    }
}

fn add_new(known: &mut Vec<Diagnostic>, mut more: Vec<Diagnostic>) {
    more.retain(|problem| !known.contains(problem));
    known.extend(more);
}

fn add_light(
    source: &LevelSource,
    packed: &mut BTreeMap<String, Bytes>,
) -> Result<(), Diagnostics> {
    let (level, files) = load(source)?;
    if let Some(lighting) = &level.lighting {
        show_progress("light", |progress| {
            lighting.bake(Quality::Final, None, progress)
        });
    }
    let path = files.companion_path(compiled::LIGHT_EXTENSION);
    packed.extend(compiled::light_file(&level).map(|bytes| (path, bytes.into())));
    Ok(())
}
