//! A route: the points that the bot walks through, and what it does at each.

use std::fs;
use std::path::Path;

use glam::DVec3;

use crate::Outcome;

pub const HELP: &str = "\
A route has a line for each point: X Y Z of the feet, and then at most one of
  use           face the next point and press use
  jump          jump towards the next point
  ride          stand still until a lift has brought the feet to the next point's height
  board         wait until a platform makes a floor towards the next point
  travel        stand still until a platform has brought the next point near
  wait SECONDS  stay there, facing the next point
  repeat COUNT  while a boss is awake, go back COUNT points
# starts a comment. The bot walks straight from point to point and fights what it sees.";

pub struct Point {
    pub feet: DVec3,
    pub deed: Option<Deed>,
    /// Where it is in its file, from 1.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Use,
    Jump,
    Ride,
    Board,
    Travel,
    Wait { seconds: f64 },
    Repeat { points: usize },
}

/// There is at least one point.
pub fn read(path: &Path) -> Outcome<Vec<Point>> {
    let name = path.display();
    let text = fs::read_to_string(path).map_err(|error| format!("{name}: {error}"))?;
    let mut route = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let before_comment = text.split('#').next().unwrap_or_default();
        let words: Vec<_> = before_comment.split_whitespace().collect();
        if !words.is_empty() {
            route.push(point(&words, line).map_err(|cause| format!("{name}:{line}: {cause}"))?);
        }
    }
    if route.is_empty() {
        return Err(format!("{name}: the route has no points").into());
    }
    Ok(route)
}

fn point(words: &[&str], line: usize) -> Result<Point, String> {
    let [x, y, z, deed @ ..] = words else {
        return Err("expected three numbers".into());
    };
    let deed = match deed {
        [] => None,
        ["use"] => Some(Deed::Use),
        ["jump"] => Some(Deed::Jump),
        ["ride"] => Some(Deed::Ride),
        ["wait", seconds] => Some(Deed::Wait {
            seconds: number(seconds)?,
        }),
        ["board"] => Some(Deed::Board),
        ["travel"] => Some(Deed::Travel),
        ["repeat", count] => Some(Deed::Repeat {
            points: count
                .parse()
                .map_err(|_| format!("expected a count, found `{count}`"))?,
        }),
        _ => return Err("expected one of the words that --help lists after the point".into()),
    };
    let feet = DVec3::new(number(x)?, number(y)?, number(z)?);
    Ok(Point { feet, deed, line })
}

fn number(word: &str) -> Result<f64, String> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("expected a number, found `{word}`"))
}
