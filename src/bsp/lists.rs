//! Many short lists, stored end to end.

use serde::{Deserialize, Serialize};

/// One list for each key from 0 up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lists<T> {
    /// Where each list starts in `items`, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }
}

impl<T> Lists<T> {
    /// Groups items under their keys, which are below `keys`, keeping their order.
    pub fn grouped(keys: usize, mut pairs: Vec<(u32, T)>) -> Self {
        // `sort_by_cached_key` moves each item once, and needs no second copy of the items.
        pairs.sort_by_cached_key(|pair| pair.0);
        let mut starts = vec![0; keys + 1];
        for (key, _) in &pairs {
            starts[*key as usize + 1] += 1;
        }
        for key in 0..keys {
            starts[key + 1] += starts[key];
        }
        Self {
            starts,
            items: pairs.into_iter().map(|pair| pair.1).collect(),
        }
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Lists<U> {
        Lists {
            starts: self.starts.clone(),
            items: self.items.iter().map(convert).collect(),
        }
    }

    /// Whether lists read from a file can be indexed by every key below `keys` without a panic.
    pub fn is_valid(&self, keys: usize) -> bool {
        self.starts.len() == keys + 1
            && self.starts.is_sorted()
            && self.starts[keys] as usize == self.items.len()
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn of(&self, key: u32) -> &[T] {
        &self.items[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }
}
