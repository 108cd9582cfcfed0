//! Allocations whose size depends on the input: they fail with an error, never an abort.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Error;

/// Makes room for `more` items.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    items.try_reserve(more).map_err(|_| refused::<T>(more))
}

/// Lengthens `items` to at least `len`.
#[inline]
pub(crate) fn grow<T: Clone>(items: &mut Vec<T>, len: usize, fill: T) -> Result<(), Error> {
    if items.len() < len {
        reserve(items, len - items.len())?;
        items.resize(len, fill);
    }
    Ok(())
}

/// `len` copies of `fill`.
pub(crate) fn filled<T: Clone>(len: usize, fill: T) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    grow(&mut items, len, fill)?;
    Ok(items)
}

fn refused<T>(count: usize) -> Error {
    Error::Memory { bytes: count.saturating_mul(size_of::<T>()) }
}

/// A slice that starts as zeros. A large one takes memory only where it is touched, in huge pages
/// where the system has them: searches jump about, and would otherwise wait on the TLB.
#[derive(Debug)]
pub(crate) enum Zeroed<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod> Zeroed<T> {
    pub(crate) fn new(len: usize) -> Result<Self, Error> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes >= HUGE_PAGE
            && let Ok(map) = MmapMut::map_anon(bytes)
        {
            // Only a hint: ordinary pages do as well, more slowly.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Ok(Self::Mapped(map));
        }
        bytemuck::try_zeroed_vec(len).map(Self::Heap).map_err(|()| refused::<T>(len))
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
