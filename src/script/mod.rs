//! Scripts and demos: the player's input, tick by tick.
//!
//! A line is a number of ticks, the buttons held through them, and settings for the first of them.

mod header;
mod recorder;
mod stream;

use glam::DVec2;

use crate::diag::{Diagnostic, Text};
use crate::format::lines::Lines;
use crate::game::Command;
use crate::limits;

pub use header::ScriptHeader;
pub use recorder::DemoRecorder;
pub use stream::Stream;

impl Command {
    /// What lasts after the first tick of a line.
    fn held(&self) -> Self {
        Self {
            weapon: None,
            cycle_weapon: 0,
            toggle_flight: false,
            yaw: None,
            pitch: None,
            teleport: None,
            ..*self
        }
    }

    /// The commands of a line that begins with this one.
    fn lasting(self, ticks: usize) -> impl Iterator<Item = Self> {
        std::iter::once(self)
            .chain(std::iter::repeat(self.held()))
            .take(ticks)
    }

    /// The words of its line. Numbers are written in full, so that they read back exactly.
    fn words(&self) -> Vec<String> {
        let DVec2 { x, y } = self.movement;
        let is_analogue = self.movement != self.movement.round();
        let buttons = [
            ("forward", !is_analogue && y > 0.0),
            ("back", !is_analogue && y < 0.0),
            ("left", !is_analogue && x < 0.0),
            ("right", !is_analogue && x > 0.0),
            ("run", self.run),
            ("jump", self.jump),
            ("crouch", self.crouch),
            ("use", self.activate),
            ("fire", self.fire),
            ("fly", self.toggle_flight),
        ];
        let settings = [
            is_analogue.then(|| format!("move={x},{y}")),
            self.weapon.map(|slot| format!("weapon={slot}")),
            (self.cycle_weapon > 0).then(|| "weapon=next".into()),
            (self.cycle_weapon < 0).then(|| "weapon=previous".into()),
            self.yaw.map(|degrees| format!("yaw={degrees}")),
            self.pitch.map(|degrees| format!("pitch={degrees}")),
            self.teleport
                .map(|at| format!("at={},{},{}", at.x, at.y, at.z)),
        ];
        let held = buttons
            .into_iter()
            .filter(|(_, is_held)| *is_held)
            .map(|(name, _)| name.to_owned());
        held.chain(settings.into_iter().flatten()).collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub header: ScriptHeader,
    /// Each line's number of ticks and its first command.
    lines: Vec<(usize, Command)>,
    /// The yaw and the pitch that were last recorded.
    look: [Option<f64>; 2],
}

impl Script {
    /// Records one more tick. One in which nothing has changed only lengthens the last line.
    pub fn push(&mut self, mut command: Command) {
        for (angle, last) in [&mut command.yaw, &mut command.pitch]
            .into_iter()
            .zip(&mut self.look)
        {
            *angle = angle.filter(|_| angle != last);
            *last = angle.or(*last);
        }
        match self.lines.last_mut() {
            Some((ticks, first)) if first.held() == command => *ticks += 1,
            _ => self.lines.push((1, command)),
        }
    }

    /// Empties the script, and gives the text of the lines that it had.
    pub fn take_lines(&mut self) -> String {
        let line = |(ticks, command): &(usize, Command)| {
            [vec![ticks.to_string()], command.words()]
                .concat()
                .join(" ")
                + "\n"
        };
        std::mem::take(&mut self.lines).iter().map(line).collect()
    }

    /// One command for each tick.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.lines
            .iter()
            .flat_map(|&(ticks, first)| first.lasting(ticks))
    }
}

pub fn read(text: &Text) -> Result<Script, Diagnostic> {
    let mut lines = Lines::new(text);
    let mut reader = ScriptReader::default();
    let mut script = Script::default();
    while lines.advance() {
        script.lines.extend(reader.take(&mut lines)?);
    }
    script.header = reader.header;
    Ok(script)
}

/// What has to be remembered from one line of a script to the next.
#[derive(Default)]
struct ScriptReader {
    header: ScriptHeader,
    /// Those of all the lines so far, once the header is over.
    ticks: Option<u64>,
}

impl ScriptReader {
    /// The current line's number of ticks and its first command, unless it is a comment or belongs
    /// to the header.
    fn take(&mut self, lines: &mut Lines) -> Result<Option<(usize, Command)>, Diagnostic> {
        if self.ticks.is_none() && self.header.read_line(lines)? {
            return Ok(None);
        }
        lines.drop_comment();
        if lines.rest().is_empty() {
            return Ok(None);
        }
        let ticks = lines.count("a number of ticks", limits::SCRIPT_TICKS as usize)?;
        let total = self.ticks.get_or_insert(0);
        *total += ticks as u64;
        if *total > limits::SCRIPT_TICKS {
            return Err(lines.problem(format!(
                "the script is over {} ticks long, the limit",
                limits::SCRIPT_TICKS
            )));
        }
        Ok(Some((ticks, read_command(lines)?)))
    }
}

fn read_command(lines: &mut Lines) -> Result<Command, Diagnostic> {
    const EXPECTED: &str = "forward, back, left, right, run, jump, crouch, use, fire, fly, move=, weapon=, yaw=, pitch= or at=";
    let mut command = Command::default();
    while let Some(word) = lines.word() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("forward", "") => command.movement.y += 1.0,
            ("back", "") => command.movement.y -= 1.0,
            ("right", "") => command.movement.x += 1.0,
            ("left", "") => command.movement.x -= 1.0,
            ("run", "") => command.run = true,
            ("jump", "") => command.jump = true,
            ("crouch", "") => command.crouch = true,
            ("use", "") => command.activate = true,
            ("fire", "") => command.fire = true,
            ("fly", "") => command.toggle_flight = true,
            ("move", list) => command.movement = numbers(list, lines)?.into(),
            ("weapon", "next") => command.cycle_weapon = 1,
            ("weapon", "previous") => command.cycle_weapon = -1,
            ("weapon", slot) => {
                let slot = slot
                    .parse()
                    .map_err(|_| lines.unexpected(slot, "a slot's number, next or previous"))?;
                command.weapon = Some(slot);
            }
            ("yaw", degrees) => command.yaw = Some(lines.parse_number(degrees)?),
            ("pitch", degrees) => command.pitch = Some(lines.parse_number(degrees)?),
            ("at", list) => command.teleport = Some(numbers(list, lines)?.into()),
            _ => return Err(lines.unexpected(word, EXPECTED)),
        }
    }
    Ok(command)
}

fn numbers<const N: usize>(list: &str, lines: &Lines) -> Result<[f64; N], Diagnostic> {
    if list.is_empty() || list.ends_with(',') {
        return Err(lines.unexpected(list, &format!("{N} numbers with no spaces between them")));
    }
    let numbers: Result<Vec<f64>, Diagnostic> = list
        .split(',')
        .map(|word| lines.parse_number(word))
        .collect();
    let wrong_count = |_| lines.unexpected(list, &format!("{N} numbers with commas between them"));
    numbers?.try_into().map_err(wrong_count)
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::header::header_text;
    use super::*;
    use crate::format::Difficulty;
    use crate::game::{Inventory, Setup};

    fn parse(text: &str) -> Result<Script, Diagnostic> {
        read(&Text::decode("a.demo", text.as_bytes()))
    }

    #[test]
    fn settings_apply_on_the_first_tick_and_buttons_throughout() {
        let script = parse("# a walk\n2 forward left at=1,2,3 # on\n1\n").unwrap();
        let commands: Vec<_> = script.commands().collect();
        let walking = Command {
            movement: DVec2::new(-1.0, 1.0),
            ..Command::default()
        };
        let arriving = Command {
            teleport: Some(DVec3::new(1.0, 2.0, 3.0)),
            ..walking
        };
        assert_eq!(commands, [arriving, walking, Command::default()]);
    }

    #[test]
    fn a_recording_reads_back_exactly() {
        let inventory = Inventory {
            health: 5,
            weapon: "a # b".into(),
            ..Inventory::default()
        };
        let setup = Setup {
            difficulty: Difficulty::Hard,
            seed: u64::MAX,
            inventory: Some(inventory),
        };
        let mut script = Script::default();
        let looking = Command {
            yaw: Some(0.1 + 0.2),
            pitch: Some(0.0),
            fire: true,
            ..Command::default()
        };
        let steering = Command {
            movement: DVec2::new(-1.0 / 3.0, 1.0),
            cycle_weapon: -1,
            ..looking
        };
        for command in [
            looking,
            looking,
            looking,
            steering,
            Command {
                weapon: Some(2),
                ..looking
            },
        ] {
            script.push(command);
        }
        let again = parse(&(header_text(&setup) + &script.clone().take_lines())).unwrap();
        assert_eq!((&again.header.setup, &again.lines), (&setup, &script.lines));
        assert_eq!(again.lines.len(), 3);
    }

    #[test]
    fn faults_name_their_line() {
        for line in [
            "forward",
            "5 sprint",
            "5 at=1,2",
            "5 yaw=nan",
            "99999999999",
        ] {
            assert_eq!(
                parse(&format!("1\n{line}")).unwrap_err().line,
                Some(2),
                "{line}"
            );
        }
    }
}
