//! What the symbols of a level stand for.

use std::collections::BTreeMap;

use crate::format::message::{Message, quoted};
use crate::kernel::{Simd, dispatch};
use crate::level::tile::code;
use crate::level::{Lock, Tile};

const UNKNOWN: u8 = u8::MAX;

/// The symbols of a level, and the names of its locks.
///
/// The default is `#`, `*` or a space for wall, `.` floor, `@` start, `>` exit, `$` treasure, `%`
/// stairs, `a` to `z` keys and `A` to `Z` their doors. Its locks are named `a` to `z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The code of each ASCII symbol, and the set of those that have one.
    ascii: [u8; 256],
    known: u128,
    others: BTreeMap<char, u8>,
    /// Every symbol, in the order given.
    symbols: Vec<char>,
    stairs: Vec<char>,
    /// For each lock, its name and whether it is single-use.
    pub(super) locks: Vec<(String, bool)>,
}

impl Default for Legend {
    fn default() -> Self {
        let mut legend = Self::empty();
        let roles = [Tile::Floor, Tile::Start, Tile::Exit, Tile::Treasure, Tile::Stairs];
        for (symbol, tile) in "#* .@>$%".chars().zip([Tile::Wall; 3].into_iter().chain(roles)) {
            legend.add(symbol, tile);
        }
        for (letter, lock) in ('a'..='z').filter_map(|c| Some((c, Lock::from_letter(c)?))) {
            legend.add(letter, Tile::Key(lock));
            legend.add(letter.to_ascii_uppercase(), Tile::Door(lock));
            legend.locks.push((letter.into(), false));
        }
        legend
    }
}

impl Legend {
    /// The lock with this name.
    pub fn lock(&self, name: &str) -> Option<Lock> {
        Lock::new(self.locks.iter().position(|(known, _)| known == name)?)
    }

    /// The name of a lock, if the legend has it.
    pub fn name(&self, lock: Lock) -> Option<&str> {
        self.locks.get(lock.index()).map(|(name, _)| name.as_str())
    }

    /// The locks that the legend marks as single-use.
    pub fn spent(&self) -> impl Iterator<Item = Lock> {
        (0..self.locks.len()).filter(|&index| self.locks[index].1).filter_map(Lock::new)
    }

    /// The first symbol that stands for `tile`, if any does.
    pub fn symbol(&self, tile: Tile) -> Option<char> {
        self.symbols.iter().copied().find(|&symbol| self.code(symbol) == Some(tile.code()))
    }

    pub(super) fn empty() -> Self {
        let (others, symbols, stairs, locks) = Default::default();
        Self { ascii: [UNKNOWN; 256], known: 0, others, symbols, stairs, locks }
    }

    /// `symbol` must be new.
    pub(super) fn add(&mut self, symbol: char, tile: Tile) {
        if symbol.is_ascii() {
            self.ascii[symbol as usize] = tile.code();
            self.known |= 1 << symbol as u32;
        } else {
            self.others.insert(symbol, tile.code());
        }
        self.symbols.push(symbol);
        self.stairs.extend((tile == Tile::Stairs).then_some(symbol));
    }

    pub(super) fn code(&self, symbol: char) -> Option<u8> {
        match symbol.is_ascii() {
            true => Some(self.ascii[symbol as usize]).filter(|&code| code != UNKNOWN),
            false => self.others.get(&symbol).copied(),
        }
    }

    pub(super) fn has_stairs(&self, line: &str) -> bool {
        self.stairs.iter().any(|&symbol| line.contains(symbol))
    }

    /// The first symbol of `line` that the legend lacks.
    pub(super) fn first_stranger<'a>(&self, line: &'a str) -> Option<&'a str> {
        let pieces = line.as_bytes().as_chunks().0;
        let clean = dispatch!(simd => pieces.iter().take_while(|piece| simd.among(piece, self.known) == !0).count());
        line[64 * clean..].matches(|symbol| self.code(symbol).is_none()).next()
    }

    /// Writes the codes of a line that has no stranger.
    pub(super) fn translate(&self, line: &str, codes: &mut [u8]) {
        if line.is_ascii() {
            codes
                .iter_mut()
                .zip(line.bytes())
                .for_each(|(to, from)| *to = self.ascii[usize::from(from)]);
        } else {
            codes
                .iter_mut()
                .zip(line.chars())
                .for_each(|(to, from)| *to = self.code(from).unwrap_or(code::WALL));
        }
    }

    /// The symbols, for a message.
    pub(super) fn listed(&self) -> Message {
        if *self == Self::default() {
            return Message::from("one of `#*.@>$%`, a space or a letter, or else a ")
                .option("legend");
        }
        format!("one of the legend's: {}", quoted(&String::from_iter(&self.symbols))).into()
    }
}
