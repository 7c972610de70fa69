//! One attempt at a level: walk, stop to fight, come back to the route, and walk on.

use glam::DVec3;

use crate::Outcome;
use crate::fighting::Fight;
use crate::footwork::Footwork;
use crate::game::{Game, Row, TICKS_PER_SECOND, ticks_in};
use crate::input::{Hands, Wish};
use crate::route::Point;
use crate::walking::{Walk, across};

/// Seconds before an attempt is given up.
const LONGEST_ATTEMPT: f64 = 900.0;
/// Seconds after which the bot stops holding its ground, and fights as it walks.
const LONGEST_STAND: f64 = 15.0;
/// Seconds for which it watches the place where an enemy was.
const WARY_TIME: f64 = 0.4;
/// Metres between the places that it remembers of its way off the route.
const TRAIL_SPACING: f64 = 0.6;
/// Seconds that it spends on following them back.
const LONGEST_RETURN: f64 = 3.0;

/// The last row, and how the attempt ended, in words.
pub fn play(game: &mut Game, route: &[Point], is_verbose: bool) -> Outcome<(Row, String)> {
    let mut bot = Bot {
        walk: Walk::new(route),
        fight: Fight::default(),
        footwork: Footwork::default(),
        stand: None,
    };
    let mut hands = Hands::default();
    let mut row = game.begin()?;
    while row.is_playing() && !bot.walk.is_stuck() && row.tick < ticks_in(LONGEST_ATTEMPT) {
        let line = bot.walk.point().line;
        let mut wish = bot.decide(&row);
        wish.buttons.jump |= bot.footwork.must_jump(&row);
        if is_verbose && bot.walk.point().line != line {
            let seconds = row.tick / u64::from(TICKS_PER_SECOND);
            println!("line {line}, {seconds} s: {row}");
        }
        row = game.tick(hands.carry_out(&wish, &row.senses))?;
    }
    let Point { line, feet, .. } = bot.walk.point();
    let ending = if row.is_won() {
        "won".into()
    } else if row.is_playing() {
        format!("stuck at line {line} of the route, {feet}")
    } else {
        format!("died at line {line} of the route, {feet}")
    };
    Ok((row, ending))
}

struct Bot<'a> {
    walk: Walk<'a>,
    fight: Fight,
    footwork: Footwork,
    stand: Option<Stand>,
}

/// A halt to fight.
struct Stand {
    /// The way back. The first place is where the route was left.
    trail: Vec<DVec3>,
    /// The ticks at which it began, and at which an enemy was last in sight.
    began_at: u64,
    fought_at: u64,
    gaze: DVec3,
}

impl Bot<'_> {
    fn decide(&mut self, row: &Row) -> Wish {
        let Some(aim) = self.fight.aim(row) else {
            let way_back = self.stand.as_mut().and_then(|stand| stand.wind_up(row));
            return way_back.unwrap_or_else(|| {
                self.stand = None;
                self.walk.step(row)
            });
        };
        // A boss is fought along the route, which leads round its arena.
        let may_halt = row.senses.boss.is_none() && !self.walk.is_committed(row);
        if self.stand.is_none() && may_halt {
            self.stand = Some(Stand::new(row));
        }
        match &mut self.stand {
            Some(stand) if row.tick < stand.began_at + ticks_in(LONGEST_STAND) => {
                stand.note(row, aim.gaze);
                let heading =
                    self.footwork
                        .heading(row, stand.trail[0], self.fight.target.as_ref());
                Wish { heading, ..aim }
            }
            _ => self.fight_on_the_move(aim, row),
        }
    }

    fn fight_on_the_move(&mut self, aim: Wish, row: &Row) -> Wish {
        let mut wish = self.walk.step(row);
        wish.buttons.fire = aim.buttons.fire;
        Wish {
            heading: wish.heading,
            buttons: wish.buttons,
            ..aim
        }
    }
}

impl Stand {
    fn new(row: &Row) -> Self {
        Self {
            trail: vec![row.feet],
            began_at: row.tick,
            fought_at: row.tick,
            gaze: DVec3::ZERO,
        }
    }

    /// Coming back to a place on the trail cuts off the loop since then.
    fn note(&mut self, row: &Row, gaze: DVec3) {
        (self.fought_at, self.gaze) = (row.tick, gaze);
        let is_here = |place: &DVec3| place.distance(row.feet) < TRAIL_SPACING;
        match self.trail.iter().position(is_here) {
            Some(index) => self.trail.truncate(index + 1),
            None => self.trail.push(row.feet),
        }
    }

    /// What is left to do once no enemy is in sight. `None` when back on the route.
    fn wind_up(&mut self, row: &Row) -> Option<Wish> {
        let way_to = |place: &DVec3| across(row.feet, *place);
        let mut way = way_to(self.trail.last()?);
        while way.length() < TRAIL_SPACING / 2.0 && self.trail.len() > 1 {
            self.trail.pop();
            way = way_to(self.trail.last()?);
        }
        let is_back = way.length() < TRAIL_SPACING / 2.0;
        let patience = if is_back { WARY_TIME } else { LONGEST_RETURN };
        (row.tick < self.fought_at + ticks_in(patience)).then(|| Wish {
            heading: if is_back {
                DVec3::ZERO
            } else {
                way.normalize()
            },
            gaze: self.gaze,
            ..Wish::default()
        })
    }
}
