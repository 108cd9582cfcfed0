//! Many lists in one allocation: the compressed sparse row (CSR) layout.

use std::ops::Index;

use crate::{Error, memory};

/// Lists numbered from 0. `lists[n]` is a slice.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// Where each list begins, and where the last one ends.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Default for Lists<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Copy> Lists<T> {
    pub(crate) fn new() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }

    /// Groups `pairs` of a list's number and an item into `count` lists. Items keep their order.
    pub(crate) fn grouped(
        count: usize,
        pairs: impl Iterator<Item = (u32, T)> + Clone,
    ) -> Result<Self, Error> {
        // A counting sort. The count of `list` goes to `bounds[list + 2]`, so after the prefix sum
        // `bounds[list + 1]` is where the list begins. Filling the list advances that to its end.
        let mut bounds = memory::filled(count + 2, 0_u32)?;
        let mut total = 0;
        // `for_each` runs nested iterators as plain nested loops, which `for` does not.
        pairs.clone().for_each(|(list, _)| {
            bounds[list as usize + 2] += 1;
            total += 1;
        });
        check_size(total)?;
        for list in 1..bounds.len() {
            bounds[list] += bounds[list - 1];
        }

        let mut items = match pairs.clone().next() {
            Some((_, any_item)) => memory::filled(total, any_item)?,
            None => Vec::new(),
        };
        pairs.for_each(|(list, item)| {
            let end = &mut bounds[list as usize + 1];
            items[*end as usize] = item;
            *end += 1;
        });
        bounds.pop();
        Ok(Self { bounds, items })
    }

    /// Makes each of the `items` a list of its own.
    pub(crate) fn singletons(items: Vec<T>) -> Result<Self, Error> {
        check_size(items.len())?;
        let mut bounds = memory::with_capacity(items.len() + 1)?;
        bounds.extend(0..=items.len() as u32);
        Ok(Self { bounds, items })
    }

    /// Adds a list at the end.
    pub(crate) fn push(&mut self, list: impl ExactSizeIterator<Item = T>) -> Result<(), Error> {
        check_size(self.items.len() + list.len())?;
        memory::reserve(&mut self.items, list.len())?;
        memory::reserve(&mut self.bounds, 1)?;
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
        Ok(())
    }

    /// Returns the number of lists.
    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Returns the first item of a `list`, or if that is empty, of the next that is not.
    #[inline(always)]
    pub(crate) fn at_start_of(&self, list: usize) -> Option<&T> {
        self.items.get(self.bounds[list] as usize)
    }

    /// Returns the items of all lists, in order.
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }
}

fn check_size(items: usize) -> Result<(), Error> {
    if u32::try_from(items).is_err() {
        return Err(Error::invalid("the space is too intricate; expected under 2^32 links in it"));
    }
    Ok(())
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}
