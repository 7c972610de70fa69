//! The game, as a child process that answers each line of input with what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use glam::DVec3;
use serde::Deserialize;

use crate::Outcome;
use crate::input::Input;

pub const TICKS_PER_SECOND: u32 = 60;

pub fn ticks_in(seconds: f64) -> u64 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u64
}

#[derive(Deserialize)]
pub struct Row {
    pub tick: u64,
    pub feet: DVec3,
    pub grounded: bool,
    pub weapon: String,
    pub ammo: BTreeMap<String, i32>,
    pub senses: Senses,
    state: String,
    health: i32,
    kills: u32,
    secrets: u32,
}

#[derive(Deserialize)]
pub struct Senses {
    pub eye: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    pub weapons: BTreeSet<String>,
    pub enemies: Vec<Enemy>,
    pub projectiles: Vec<Projectile>,
    /// Metres that are safe to walk, along bearings evenly spaced from yaw 0.
    pub room: Vec<f64>,
    pub boss: Option<String>,
    pub shield_sources: Vec<DVec3>,
    pub puddles: Vec<Area>,
    pub waves: Vec<Area>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Enemy {
    pub id: usize,
    pub kind: String,
    pub at: DVec3,
    pub radius: f64,
    pub yaw: f64,
    pub awake: bool,
    pub attacking: bool,
    pub shielded: bool,
}

#[derive(Deserialize)]
pub struct Area {
    pub at: DVec3,
    pub radius: f64,
    pub speed: f64,
}

#[derive(Deserialize)]
pub struct Projectile {
    pub at: DVec3,
    pub velocity: DVec3,
}

impl Row {
    pub fn is_playing(&self) -> bool {
        self.state == "playing"
    }

    pub fn is_won(&self) -> bool {
        self.state == "won"
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            feet,
            health,
            kills,
            secrets,
            ..
        } = self;
        write!(out, "feet {feet:.2}, health {health}, ")?;
        write!(out, "kills {kills}, secrets {secrets}")?;
        let mut ammo = self.ammo.iter();
        ammo.try_for_each(|(sort, left)| write!(out, ", {sort} {left}"))
    }
}

pub struct Game {
    child: Child,
    to_game: ChildStdin,
    from_game: BufReader<ChildStdout>,
    header: String,
    /// What has been pressed, and for how many ticks.
    played: Vec<(u32, Input)>,
}

impl Game {
    /// The level and the assets are those under `root`, however old the program's own are.
    pub fn start(program: &Path, root: &Path, level: &str, seed: u64) -> Outcome<Self> {
        let mut child = Command::new(program)
            .args(["replay", level, "-", "--senses", "--mod"])
            .arg(root)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("{}: {error}", program.display()))?;
        Ok(Self {
            to_game: child.stdin.take().expect("it is piped"),
            from_game: BufReader::new(child.stdout.take().expect("it is piped")),
            child,
            header: format!("version 1\ndifficulty normal\nseed {seed}\n"),
            played: Vec::new(),
        })
    }

    /// How things stand before the first tick.
    pub fn begin(&mut self) -> Outcome<Row> {
        self.ask(&format!("{}0\n", self.header))
    }

    pub fn tick(&mut self, input: Input) -> Outcome<Row> {
        match self.played.last_mut() {
            Some((ticks, first)) if first.held() == input => *ticks += 1,
            _ => self.played.push((1, input)),
        }
        self.ask(&input.line(1))
    }

    pub fn demo(&self) -> String {
        let lines = self.played.iter().map(|(ticks, input)| input.line(*ticks));
        format!(
            "# Played by tools/demos.\n{}{}",
            self.header,
            lines.collect::<String>()
        )
    }

    fn ask(&mut self, lines: &str) -> Outcome<Row> {
        let mut answer = String::new();
        let is_sent = self.to_game.write_all(lines.as_bytes()).is_ok();
        if !is_sent || self.from_game.read_line(&mut answer)? == 0 {
            return Err("the game has stopped".into());
        }
        Ok(serde_json::from_str(&answer)?)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
