//! `deadleaf compile`

use std::path::PathBuf;

use clap::Args;

use super::{LevelArguments, output};
use crate::diag::{Diagnostic, Diagnostics};
use crate::level::{Linter, compiled, is_own_level};
use crate::light::bake::Quality;
use crate::platform::show_progress;
use crate::vfs::Vfs;

/// Write a level, its own files, its tree and its light as one .dlv file
#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    level: LevelArguments,
    /// The file to write
    #[arg(short, long, value_name = "OUT.dlv")]
    output: PathBuf,
    /// Leave out baked light
    #[arg(long)]
    no_light: bool,
    /// Store the potentially visible sets, which only `--cull pvs` uses
    #[arg(long)]
    pvs: bool,
}

impl Compile {
    pub fn run(self) -> Result<(), Diagnostics> {
        // This also keeps a slip of the hand from overwriting the level's source.
        if !compiled::is_compiled(&self.output) {
            let cause = "the name has to end in .dlv";
            return Err(Diagnostic::in_file(self.output.display(), cause).into());
        }
        let (level, files) = self.level.load()?;
        let ways_out = Linter::new(&level, &files)?.blame_exits(|next| self.way_out(next, &files));
        output::warn(&ways_out);
        if self.pvs {
            show_progress("visibility", |progress| {
                level.geometry.find_pvs(None, progress)
            });
        }
        if let Some(lighting) = level.lighting.as_ref().filter(|_| !self.no_light) {
            show_progress("light", |progress| {
                lighting.bake(Quality::Final, None, progress)
            });
        }
        Ok(show_progress("writing", |_| {
            compiled::save(&level, &files, &self.output)
        })?)
    }

    /// What to warn of, if someone who has only the compiled file would lack the level `next`.
    fn way_out(&self, next: &str, files: &Vfs) -> Option<String> {
        let is_itself = self.output.file_stem() == Some(next.as_ref());
        (!is_itself && is_own_level(files, next)).then(|| {
            format!(
                "the exit leads to `{next}`, which is not in the .dlv file; \
                 keep {next}.dlv beside it, or `pack` the whole mod"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use glam::{DVec3, UVec2};
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;
    use crate::bsp::Progress;
    use crate::diag::Text;
    use crate::draw::{DrawListBuilder, DrawOptions, DrawOrder, SceneView};
    use crate::format::views::View;
    use crate::game::World;
    use crate::level::{Level, LevelSource};
    use crate::script;
    use crate::testing::{TestRng, ac3d_text, room};
    use crate::vis::{Camera, CullMode};

    /// Walks about, and draws in every way.
    fn exercise(level: &Level) {
        level.geometry.find_pvs(None, &Progress::default());
        let mut world = World::new(level, &Default::default());
        let walk = script::read(&Text::decode("walk", b"20 forward run jump")).unwrap();
        for command in walk.commands() {
            world.tick(level, &command);
        }
        let view = View {
            eye: DVec3::splat(1.5),
            yaw: 30.0,
            pitch: 0.0,
        };
        let camera = Camera::new(&view, UVec2::splat(64), Camera::USUAL_FIELD);
        let mut builder = DrawListBuilder::new(level);
        for &cull in <CullMode as strum::VariantArray>::VARIANTS {
            let options = DrawOptions {
                cull,
                order: DrawOrder::Painter,
                ..DrawOptions::default()
            };
            builder.cull(
                level,
                &SceneView::still(&world, View::default()),
                &camera,
                options,
            );
            builder.compose(
                level,
                &SceneView::still(&world, View::default()),
                &camera,
                options,
            );
        }
    }

    #[test]
    fn a_changed_file_with_a_mended_checksum_is_refused_or_plays() {
        const CHECKSUM: std::ops::Range<usize> = 20..28;
        let mut rng = TestRng::new(1);
        let mesh = ac3d_text([room([-9.; 3], [9.; 3]), rng.outlines(6)].concat());
        let placements = "[player]\nat = [0, -9, 0]\n[[prop]]\nkind = 'crate'\nat = [2, 0, 2]";
        let sources = [("a.ac", mesh.as_str()), ("a.toml", placements)];
        let sources = sources.map(|(path, text)| (path.to_owned(), text.as_bytes().into()));
        let files = Vfs::in_memory("a.ac", sources.into());
        let level = Level::load(&files).unwrap();
        level.geometry.find_pvs(None, &Progress::default());
        let folder = tempfile::tempdir().unwrap();
        let source = LevelSource {
            level: folder.path().join("a.dlv"),
            ..LevelSource::default()
        };
        compiled::save(&level, &files, &source.level).unwrap();
        let whole = fs::read(&source.level).unwrap();

        let (mut played, mut refused) = (0, 0);
        for _ in 0..1500 {
            let mut bytes = whole.clone();
            for _ in 0..rng.between(1.0, 3.9) as usize {
                let at = rng.between(CHECKSUM.end as f64, (whole.len() - 1) as f64) as usize;
                bytes[at] ^= 1 << rng.between(0.0, 7.9) as u32;
            }
            let checksum = xxh3_64(&bytes[CHECKSUM.end..]);
            bytes[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
            fs::write(&source.level, bytes).unwrap();
            let files = source.open().map_err(Diagnostics::from);
            match files.and_then(|files| Level::load(&files)) {
                Ok(level) => {
                    exercise(&level);
                    played += 1;
                }
                Err(_) => refused += 1,
            }
        }
        assert!(played > 500 && refused > 10, "{played} and {refused}");
    }
}
