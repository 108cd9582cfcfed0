//! The states that a search has met: rows of bits, numbered as they come.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::budget::{Budget, Stop};
use crate::{Error, memory};

/// A value for each row. All rows are equally long.
pub(super) struct States<T> {
    width: usize,
    rows: Vec<u64>,
    pub(super) values: Vec<T>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T> States<T> {
    pub(super) fn new(width: usize) -> Self {
        let (numbers, hasher) = Default::default();
        Self { width, rows: Vec::new(), values: Vec::new(), numbers, hasher }
    }

    pub(super) fn row(&self, number: usize) -> &[u64] {
        &self.rows[number * self.width..][..self.width]
    }

    pub(super) fn find(&self, row: &[u64]) -> Option<usize> {
        let is_same = |&number: &u32| self.row(number as usize).iter().eq(row);
        self.numbers.find(self.hasher.hash_one(row), is_same).map(|&number| number as usize)
    }

    /// Adds a row that is new, and returns its number.
    pub(super) fn add(
        &mut self,
        row: &[u64],
        value: T,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        budget.spend(32 + 4 * self.width)?;
        memory::reserve(&mut self.rows, self.width)?;
        memory::reserve(&mut self.values, 1)?;
        let number = self.values.len();
        self.rows.extend(row);
        self.values.push(value);
        let rehash = |&number: &u32| {
            self.hasher.hash_one(&self.rows[number as usize * self.width..][..self.width])
        };
        self.numbers.try_reserve(1, rehash).map_err(|_| Error::Memory { bytes: 10 * number })?;
        self.numbers.insert_unique(self.hasher.hash_one(row), number as u32, rehash);
        Ok(number)
    }
}

pub(super) fn has(bits: &[u64], at: usize) -> bool {
    bits[at / 64] >> (at % 64) & 1 != 0
}

pub(super) fn flip(bits: &mut [u64], at: usize) {
    bits[at / 64] ^= 1 << (at % 64);
}
