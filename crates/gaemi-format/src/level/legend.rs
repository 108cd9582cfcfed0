//! What the symbols of a level stand for.

use std::collections::BTreeMap;

use super::role::{NamedLink, NamedLock, Role};
use super::selector::Selector;
use crate::message::{Message, quoted};
use gaemi_core::kernel::{Simd, dispatch};
use gaemi_core::level::tile::code;
use gaemi_core::level::{Builder, Level, Lock, Tile};

/// Stands for a symbol that the legend lacks. No tile has this code.
const UNKNOWN: u8 = u8::MAX;

const DEFAULT_SYMBOLS: [(char, Tile); 8] = [
    ('#', Tile::Wall),
    ('*', Tile::Wall),
    (' ', Tile::Wall),
    ('.', Tile::Floor),
    ('@', Tile::Start),
    ('>', Tile::Exit),
    ('$', Tile::Treasure),
    ('%', Tile::Stairs),
];

/// What the symbols of a level, or the tiles and objects of an editor's file, stand for; and the
/// names and rules of its locks and links.
///
/// The default is `#`, `*` or a space for wall, `.` floor, `@` start, `>` exit, `$` treasure, `%`
/// stairs, `a` to `z` keys and `A` to `Z` their doors. Its locks are named `a` to `z`.
///
/// ```
/// use gaemi::format::level::Legend;
/// use gaemi::level::Tile;
///
/// let legend = Legend::default();
/// let lock = legend.lock("c").unwrap();
/// assert_eq!(legend.symbol(Tile::Door(lock)), Some('C'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The tile code of each ASCII symbol. It has 256 entries so that any byte can index it
    /// without a bounds check.
    ascii_codes: [u8; 256],
    /// The ASCII symbols that have a code, a bit each.
    ascii_set: u128,
    other_codes: BTreeMap<char, u8>,
    /// Every symbol, in the order given.
    symbols: Vec<char>,
    stairs: Vec<char>,
    /// What a symbol is besides the tile of its code. Most symbols are nothing more.
    further_roles: BTreeMap<char, Vec<Role>>,
    /// By the lock's number.
    pub(super) locks: Vec<NamedLock>,
    pub(super) links: Vec<NamedLink>,
    /// In the order of the file.
    pub(super) selectors: Vec<Selector>,
    /// The name of the first role that has only symbols. Such a legend cannot read an editor's file.
    pub(super) role_without_selectors: Option<String>,
    /// The name of the first role that has only selectors. Such a legend cannot read a text.
    pub(super) role_without_symbols: Option<String>,
}

impl Default for Legend {
    fn default() -> Self {
        Self::with_locks(('a'..='z').map(|letter| NamedLock::plain(letter.into())).collect())
    }
}

impl Legend {
    /// The lock with this name.
    pub fn lock(&self, name: &str) -> Option<Lock> {
        Lock::new(self.locks.iter().position(|lock| lock.name == name)?)
    }

    /// The lock with this name, and all that are kinds of it: `card` is also `card:1` and `card:2`.
    ///
    /// Which kinds there are depends on the level, so ask [its legend](super::Contents::legend).
    pub fn locks(&self, name: &str) -> impl Iterator<Item = Lock> {
        let is_meant = move |&index: &usize| match self.locks[index].name.strip_prefix(name) {
            Some(rest) => rest.is_empty() || rest.starts_with(':'),
            None => false,
        };
        (0..self.locks.len()).filter(is_meant).filter_map(Lock::new)
    }

    /// The name of a lock, if the legend has it.
    pub fn name(&self, lock: Lock) -> Option<&str> {
        Some(&self.locks.get(lock.index())?.name)
    }

    /// The locks that the legend marks as single-use.
    pub fn spent(&self) -> impl Iterator<Item = Lock> {
        (0..self.locks.len()).filter(|&index| self.locks[index].is_single_use).filter_map(Lock::new)
    }

    /// The first symbol that stands for `tile`, if any does. One that stands for nothing else is
    /// preferred.
    pub fn symbol(&self, tile: Tile) -> Option<char> {
        let mut shared = None;
        for &symbol in &self.symbols {
            let has_code = self.code(symbol) == Some(tile.code());
            let further = self.further_roles(symbol);
            if has_code && further.is_empty() {
                return Some(symbol);
            }
            // An arrow or a link lies on floor, but does not stand for it.
            if (has_code && tile != Tile::Floor) || further.contains(&Role::Tile(tile)) {
                shared = shared.or(Some(symbol));
            }
        }
        shared
    }

    /// Returns a legend with these locks, and symbols to draw a level from an editor with. As far as
    /// they go, the symbols are the default ones.
    pub(super) fn with_locks(locks: Vec<NamedLock>) -> Self {
        let mut legend = Self::empty();
        for (symbol, tile) in DEFAULT_SYMBOLS {
            legend.add(symbol, tile);
        }
        // After the Latin letters come Greek and Cyrillic ones that cannot be taken for them.
        let letters = ('a'..='z').chain("γδθλξπσφψωбжзилцчшщъыьэюяђєљњћџàéîõüçñåø".chars());
        for (letter, lock) in letters.zip((0..locks.len()).map_while(Lock::new)) {
            legend.add(letter, Tile::Key(lock));
            legend.add(letter.to_uppercase().next().unwrap_or(letter), Tile::Door(lock));
        }
        legend.locks = locks;
        legend
    }

    pub(super) fn empty() -> Self {
        Self {
            ascii_codes: [UNKNOWN; 256],
            ascii_set: 0,
            other_codes: BTreeMap::new(),
            symbols: Vec::new(),
            stairs: Vec::new(),
            further_roles: BTreeMap::new(),
            locks: Vec::new(),
            links: Vec::new(),
            selectors: Vec::new(),
            role_without_selectors: None,
            role_without_symbols: None,
        }
    }

    /// Adds `symbol`, which must be new.
    pub(super) fn add(&mut self, symbol: char, tile: Tile) {
        self.symbols.push(symbol);
        self.set_code(symbol, tile);
    }

    /// Gives `symbol` one more role, which must be able to share a cell with its others.
    #[cfg(feature = "legend")]
    pub(super) fn add_role(&mut self, symbol: char, role: Role) {
        if self.code(symbol).is_none() {
            self.add(symbol, Tile::Floor);
        }
        match role {
            Role::Tile(tile) if self.code(symbol) == Some(code::FLOOR) => {
                self.set_code(symbol, tile)
            }
            _ => self.further_roles.entry(symbol).or_default().push(role),
        }
    }

    /// What `symbol` is besides the tile of its [`code`](Self::code).
    pub(super) fn further_roles(&self, symbol: char) -> &[Role] {
        self.further_roles.get(&symbol).map_or(&[], Vec::as_slice)
    }

    pub(super) fn has_symbols(&self) -> bool {
        !self.symbols.is_empty()
    }

    /// Whether it has rules that one tile a cell cannot express.
    pub(super) fn needs_builder(&self) -> bool {
        !self.further_roles.is_empty()
            || self.selectors.iter().any(Selector::picks_cells)
            || self.locks.iter().any(NamedLock::needs_builder)
    }

    /// A builder that has `level`, and the rules of the locks.
    pub(super) fn builder(&self, level: Level) -> Result<Builder, gaemi_core::Error> {
        let mut builder = Builder::new(level)?;
        for (rules, lock) in self.locks.iter().zip((0..).map_while(Lock::new)) {
            builder.need(lock, rules.need)?;
            if rules.is_wide {
                builder.wide(lock);
            }
            if rules.is_taken_from_beside {
                builder.beside(lock);
            }
        }
        Ok(builder)
    }

    fn set_code(&mut self, symbol: char, tile: Tile) {
        if symbol.is_ascii() {
            self.ascii_codes[symbol as usize] = tile.code();
            self.ascii_set |= 1 << symbol as u32;
        } else {
            self.other_codes.insert(symbol, tile.code());
        }
        if tile == Tile::Stairs {
            self.stairs.push(symbol);
        }
    }

    /// The code of the tile that `symbol` stands for.
    pub(super) fn code(&self, symbol: char) -> Option<u8> {
        if !symbol.is_ascii() {
            return self.other_codes.get(&symbol).copied();
        }
        match self.ascii_codes[symbol as usize] {
            UNKNOWN => None,
            code => Some(code),
        }
    }

    pub(super) fn has_stairs(&self, line: &str) -> bool {
        self.stairs.iter().any(|&symbol| line.contains(symbol))
    }

    /// The first symbol of `line` that the legend lacks.
    pub(super) fn first_unknown<'a>(&self, line: &'a str) -> Option<&'a str> {
        // The bytes skipped are all ASCII, so the rest starts with a whole character.
        let skipped = dispatch!(simd => known_prefix(simd, line.as_bytes(), self.ascii_set));
        line[skipped..].matches(|symbol| self.code(symbol).is_none()).next()
    }

    /// Writes the codes of a line that has no unknown symbol.
    pub(super) fn translate(&self, line: &str, codes: &mut [u8]) {
        if line.is_ascii() {
            for (code, byte) in codes.iter_mut().zip(line.bytes()) {
                *code = self.ascii_codes[usize::from(byte)];
            }
        } else {
            for (code, symbol) in codes.iter_mut().zip(line.chars()) {
                *code = self.code(symbol).unwrap_or(code::WALL);
            }
        }
    }

    /// The symbols, for the end of a message that says "expected".
    pub(super) fn describe(&self) -> Message {
        if *self == Self::default() {
            return Message::from("one of `#*.@>$%`, a space or a letter, or else a ")
                .option("legend");
        }
        let symbols = String::from_iter(&self.symbols);
        format!("one of the legend's: {}", quoted(&symbols)).into()
    }
}

/// The length of the whole vectors at the start of `bytes` that hold only members of `ascii_set`.
#[inline(always)]
fn known_prefix<S: Simd>(simd: S, bytes: &[u8], ascii_set: u128) -> usize {
    let (vectors, _) = bytes.as_chunks::<64>();
    let mut length = 0;
    for vector in vectors {
        if simd.among(vector, ascii_set) != u64::MAX {
            break;
        }
        length += 64;
    }
    length
}
