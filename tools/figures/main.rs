//! Measures levels, and prints the tables of `docs/performance.md`.

mod crypt;
mod scenes;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use clap::Parser;
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A quick command is run again until this much time has gone on it, and its best time counts.
const PATIENCE: Duration = Duration::from_secs(1);
/// A level with more polygons than this is only loaded, since the rest would take minutes.
const LARGE: u64 = 200_000;
/// The generated level whose ticks are timed too.
const CROWDED: &str = "building-100k";
const EPISODE: [&str; 5] = [
    "glasshouse",
    "pumpworks",
    "seedvault",
    "terraces",
    "heartwood",
];

/// Measure levels. Build the game first, with `cargo build --release`.
#[derive(Parser)]
struct Arguments {
    /// [default: generated levels, and the episode]
    levels: Vec<PathBuf>,
    /// The program to measure
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/target/release/deadleaf"))]
    game: PathBuf,
    /// Only write the generated levels into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "levels")]
    write: Option<PathBuf>,
}

struct Bench {
    game: PathBuf,
    folder: tempfile::TempDir,
}

struct Run {
    seconds: f64,
    /// Only Linux says.
    megabytes: Option<u64>,
    report: Value,
}

fn main() -> Outcome<()> {
    let Arguments {
        mut levels,
        game,
        write,
    } = Arguments::parse();
    if let Some(folder) = write {
        std::fs::create_dir_all(&folder)?;
        return generate(&folder).map(drop);
    }
    let bench = Bench {
        game,
        folder: tempfile::tempdir()?,
    };
    if levels.is_empty() {
        levels = generate(bench.folder.path())?;
        levels.extend(EPISODE.map(PathBuf::from));
    }
    println!(
        "| Level | Polygons | `check` | Draft light | Final light | Frame | By frustum | Visibility, mean and 99% | Polygons sent |"
    );
    println!("|{}", " --- |".repeat(9));
    for level in &levels {
        println!("| {} |", bench.row(level)?.join(" | "));
    }
    println!("\n| Level | 100 enemies awake | 5,000 asleep at first |");
    println!("|{}", " --- |".repeat(3));
    for level in &levels {
        if let Some(row) = bench.tick_row(level)? {
            println!("| {} |", row.join(" | "));
        }
    }
    Ok(())
}

/// Writes the generated levels into `folder`, and gives their paths.
fn generate(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let scenes = [
        ("building-10k", scenes::building(10_000)),
        (CROWDED, scenes::building(100_000)),
        ("building-1m", scenes::building(1_000_000)),
        ("hills", scenes::hills(5_000)),
        ("crypt", crypt::mesh("crypt.mtl")),
    ];
    let companions = [
        (format!("{CROWDED}.toml"), scenes::ENEMIES.to_owned()),
        ("crypt.toml".to_owned(), crypt::placements()),
        ("crypt.mtl".to_owned(), crypt::MATERIALS.to_owned()),
    ];
    for (name, text) in companions {
        std::fs::write(folder.join(name), text)?;
    }
    let write = |(name, text): (&str, String)| {
        let path = folder.join(name).with_extension("obj");
        std::fs::write(&path, text)?;
        Ok(path)
    };
    scenes.into_iter().map(write).collect()
}

impl Bench {
    fn row(&self, level: &Path) -> Outcome<Vec<String>> {
        // The report counts portals, which nothing else has to wait for.
        let check = self.run("check", level, "--json")?;
        let load = self.best("check", level, "")?;
        let polygons = check.report["source"]["polygons"]
            .as_u64()
            .unwrap_or_default();
        let mut row = vec![name(level), polygons.to_string(), load.cost()];
        if polygons > LARGE {
            return Ok(row);
        }

        std::fs::write(self.folder.path().join("views"), "0 0 0 0 0")?;
        for quality in ["--draft", ""] {
            let bake = || {
                self.run(
                    "shot",
                    level,
                    &format!("--views views --out . --size 1x1 {quality}"),
                )
            };
            let is_lit = check.report["bakes_light"] == true;
            row.push(if is_lit {
                bake()?.cost()
            } else {
                String::new()
            });
        }
        let usual = self.run("bench", level, "--json")?.report;
        let by_frustum = self.run("bench", level, "--json --cull frustum")?.report;
        row.extend([
            format!("{:.1} ms", number(&usual, "frame_ms")),
            format!("{:.1} ms", number(&by_frustum, "frame_ms")),
            format!(
                "{:.0}, {:.0} µs",
                number(&usual, "visibility_us"),
                number(&usual, "visibility_us_p99")
            ),
            format!("{:.0}", number(&usual, "polygons")),
        ]);
        Ok(row)
    }

    /// `None` for a level with no enemies to copy.
    fn tick_row(&self, level: &Path) -> Outcome<Option<[String; 3]>> {
        if self.run("check", level, "--json")?.report["enemies"] == 0 {
            return Ok(None);
        }
        let cell = |crowd: &str| -> Outcome<String> {
            let flags = format!("--json --ticks 1800 --crowd {crowd}");
            let report = self.run("bench", level, &flags)?.report;
            let (mean, slow) = (number(&report, "tick_ms"), number(&report, "tick_ms_p99"));
            let awake = &report["awake"];
            Ok(format!("{mean:.2}, {slow:.2} ms ({awake} awake)"))
        };
        Ok(Some([name(level), cell("100 --awake")?, cell("5000")?]))
    }

    fn best(&self, command: &str, level: &Path, flags: &str) -> Outcome<Run> {
        let start = Instant::now();
        let mut best = self.run(command, level, flags)?;
        while start.elapsed() < PATIENCE {
            let next = self.run(command, level, flags)?;
            best.seconds = best.seconds.min(next.seconds);
        }
        Ok(best)
    }

    /// Every run starts with an empty cache.
    fn run(&self, command: &str, level: &Path, flags: &str) -> Outcome<Run> {
        let (cache, output) = (tempfile::tempdir()?, tempfile::NamedTempFile::new()?);
        let start = Instant::now();
        let mut child = Command::new(self.game.canonicalize()?)
            .arg(command)
            .arg(level.canonicalize().unwrap_or(level.to_owned()))
            .args(flags.split_whitespace())
            .current_dir(self.folder.path())
            .env("XDG_CACHE_HOME", cache.path())
            .stdout(output.reopen()?)
            .stderr(Stdio::null())
            .spawn()?;
        let mut megabytes = None;
        let status = loop {
            megabytes = peak_megabytes(child.id()).or(megabytes);
            match child.try_wait()? {
                Some(status) => break status,
                None => std::thread::sleep(start.elapsed() / 100),
            }
        };
        if !status.success() {
            return Err(format!("`deadleaf {command} {} {flags}` failed", level.display()).into());
        }
        let seconds = start.elapsed().as_secs_f64();
        Ok(Run {
            seconds,
            megabytes,
            report: serde_json::from_reader(output).unwrap_or_default(),
        })
    }
}

impl Run {
    fn cost(&self) -> String {
        let memory = self.megabytes.map(|megabytes| format!(", {megabytes} MB"));
        format!("{:.2} s{}", self.seconds, memory.unwrap_or_default())
    }
}

fn name(level: &Path) -> String {
    level.file_stem().unwrap_or_default().display().to_string()
}

fn number(report: &Value, key: &str) -> f64 {
    report[key].as_f64().unwrap_or(f64::NAN)
}

fn peak_megabytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}
