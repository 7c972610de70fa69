//! Scripts and demos: the player's input, tick by tick.
//!
//! A line is a number of ticks, the buttons held through them, and settings for the first of them.

use glam::{DVec2, DVec3};

use super::lines::Lines;
use super::{Problem, Text, limits};

/// Everything that the player asks for in one tick. It is the simulation's only input.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// To the right and forwards, each from -1 to 1.
    pub movement: DVec2,
    pub run: bool,
    pub jump: bool,
    /// The use button.
    pub activate: bool,
    pub fire: bool,
    /// Starts or stops flying.
    pub toggle_flight: bool,
    /// Degrees. Without one, the player keeps looking the same way.
    pub yaw: Option<f64>,
    pub pitch: Option<f64>,
    /// Puts the feet here.
    pub teleport: Option<DVec3>,
}

impl Command {
    /// What lasts after the first tick of a line.
    fn held(&self) -> Self {
        Self {
            toggle_flight: false,
            yaw: None,
            pitch: None,
            teleport: None,
            ..*self
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Each line's number of ticks and its first command.
    lines: Vec<(usize, Command)>,
}

impl Script {
    /// One command for each tick.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        self.lines.iter().flat_map(|&(ticks, first)| {
            std::iter::once(first)
                .chain(std::iter::repeat(first.held()))
                .take(ticks)
        })
    }
}

pub fn read(text: &Text) -> Result<Script, Problem> {
    let mut lines = Lines::new(text);
    let mut script = Script::default();
    let mut total = 0;
    while lines.advance() {
        lines.drop_comment();
        if lines.rest().is_empty() {
            continue;
        }
        let ticks = lines.count("a number of ticks", limits::SCRIPT_TICKS as usize)?;
        total += ticks as u64;
        if total > limits::SCRIPT_TICKS {
            return Err(lines.problem(format!(
                "the script is over {} ticks long, the limit",
                limits::SCRIPT_TICKS
            )));
        }
        script.lines.push((ticks, read_command(&mut lines)?));
    }
    Ok(script)
}

fn read_command(lines: &mut Lines) -> Result<Command, Problem> {
    const EXPECTED: &str =
        "forward, back, left, right, run, jump, use, fire, fly, yaw=, pitch= or at=";
    let mut command = Command::default();
    while let Some(word) = lines.word() {
        match word.split_once('=').unwrap_or((word, "")) {
            ("forward", "") => command.movement.y += 1.0,
            ("back", "") => command.movement.y -= 1.0,
            ("right", "") => command.movement.x += 1.0,
            ("left", "") => command.movement.x -= 1.0,
            ("run", "") => command.run = true,
            ("jump", "") => command.jump = true,
            ("use", "") => command.activate = true,
            ("fire", "") => command.fire = true,
            ("fly", "") => command.toggle_flight = true,
            ("yaw", degrees) => command.yaw = Some(lines.parse_number(degrees)?),
            ("pitch", degrees) => command.pitch = Some(lines.parse_number(degrees)?),
            ("at", list) => command.teleport = Some(numbers(list, lines)?.into()),
            _ => return Err(lines.unexpected(word, EXPECTED)),
        }
    }
    Ok(command)
}

fn numbers<const N: usize>(list: &str, lines: &Lines) -> Result<[f64; N], Problem> {
    let numbers: Result<Vec<f64>, Problem> = list
        .split(',')
        .map(|word| lines.parse_number(word))
        .collect();
    let wrong_count = |_| lines.unexpected(list, &format!("{N} numbers with commas between them"));
    numbers?.try_into().map_err(wrong_count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Script, Problem> {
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
