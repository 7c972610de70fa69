//! A set of indices that is cleared in constant time, like Quake's `visframe` counters.

#[derive(Clone, Debug, Default)]
pub struct VisitedSet {
    /// An index is in the set if its entry equals `round`.
    last_round: Vec<u32>,
    round: u32,
}

impl VisitedSet {
    /// Empties the set, and makes room for indices below `length`.
    pub fn reset(&mut self, length: usize) {
        self.round = self.round.wrapping_add(1);
        if self.round == 0 || self.last_round.len() != length {
            *self = Self {
                last_round: vec![0; length],
                round: 1,
            };
        }
    }

    pub fn has(&self, index: u32) -> bool {
        self.last_round[index as usize] == self.round
    }

    /// Returns whether the index is new.
    pub fn insert(&mut self, index: u32) -> bool {
        std::mem::replace(&mut self.last_round[index as usize], self.round) != self.round
    }
}
