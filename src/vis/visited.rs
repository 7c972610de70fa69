//! A set of small numbers that is emptied every frame at no cost.

#[derive(Clone, Debug, Default)]
pub struct VisitedSet {
    /// An index is in the set if it was stamped in this round.
    stamps: Vec<u32>,
    round: u32,
}

impl VisitedSet {
    /// Empties the set, and makes room for indices below `length`.
    pub fn reset(&mut self, length: usize) {
        self.round = self.round.wrapping_add(1);
        if self.round == 0 || self.stamps.len() != length {
            *self = Self {
                stamps: vec![0; length],
                round: 1,
            };
        }
    }

    pub fn has(&self, index: u32) -> bool {
        self.stamps[index as usize] == self.round
    }

    /// Says whether it is new.
    pub fn insert(&mut self, index: u32) -> bool {
        std::mem::replace(&mut self.stamps[index as usize], self.round) != self.round
    }
}
