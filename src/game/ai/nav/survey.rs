//! A field as state: where it started and how much work has gone into it.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::field::{Extent, FlowField, Lead};
use super::probe::SPACING;
use crate::level::{CollisionWorld, Level};

/// All that a field depends on, other than the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    goal_feet: DVec3,
    /// The openness of each fixture that is not at rest, in order of index.
    moved: Arc<[(usize, Option<f64>)]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub origin: Origin,
    strides: u32,
    #[serde(skip)]
    memo: Memo,
}

/// The field, shared by every copy of a survey and made again after loading. Another copy may have
/// spread it further, so each question says how many strides to take into account.
#[derive(Clone, Default)]
struct Memo(Arc<Mutex<Option<FlowField>>>);

impl Origin {
    pub fn new(collision: &CollisionWorld, goal_feet: DVec3) -> Self {
        let moved = (0..collision.level.fixtures.len())
            .map(|index| (index, (collision.openness)(index)))
            .filter(|&(_, openness)| openness != Some(0.0))
            .collect();
        Self { goal_feet, moved }
    }

    /// Whether a field from `other` would be no better than one from here.
    pub fn is_like(&self, other: &Self) -> bool {
        self.goal_feet.distance(other.goal_feet) < SPACING && self.moved == other.moved
    }

    fn openness(&self, fixture: usize) -> Option<f64> {
        self.moved
            .binary_search_by_key(&fixture, |&(index, _)| index)
            .map_or(Some(0.0), |found| self.moved[found].1)
    }
}

impl Survey {
    pub fn new(origin: Origin) -> Self {
        Self {
            origin,
            strides: 0,
            memo: Memo::default(),
        }
    }

    /// Spreads further, and says whether that finished the field.
    pub fn advance(&mut self, level: &Level, extent: Extent, strides: u32) -> bool {
        self.strides = self.strides.saturating_add(strides);
        self.ask(level, extent, |field, _| field.is_finished(self.strides))
    }

    pub fn lead(&self, level: &Level, extent: Extent, feet: DVec3) -> Option<Lead> {
        self.ask(level, extent, |field, collision| {
            field.lead(collision, feet, self.strides)
        })
    }

    fn ask<T>(
        &self,
        level: &Level,
        extent: Extent,
        question: impl Fn(&FlowField, &CollisionWorld) -> T,
    ) -> T {
        let collision = CollisionWorld {
            level,
            openness: &|index| self.origin.openness(index),
        };
        let mut memo = self.memo.0.lock().unwrap_or_else(PoisonError::into_inner);
        let field =
            memo.get_or_insert_with(|| FlowField::new(&collision, self.origin.goal_feet, extent));
        field.spread(&collision, self.strides);
        question(field, &collision)
    }
}

impl PartialEq for Memo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Memo {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("..")
    }
}
