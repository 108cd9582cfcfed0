//! The locks that a user names as spent or as held.
//!
//! They stay names until a level is read, since `card` stands for other locks in each: `card:1` in
//! one, and `card:1` and `card:7` in the next.

use gaemi::format::level::{Contents, Legend};
use gaemi::level::{Lock, Options, Tile};

/// Names that [`lock_name`] has accepted.
#[derive(Clone, Default)]
pub struct LockNames {
    /// The kinds that are single-use, besides the legend's.
    pub spent: Vec<String>,
    /// The keys held at the start.
    pub holding: Vec<String>,
}

impl LockNames {
    /// `options` with these locks and the legend's, for one level.
    pub fn apply(&self, options: Options, contents: &Contents) -> Options {
        let legend = contents.legend();
        let spent = self.spent.iter().flat_map(|name| legend.locks(name));
        let holding = self.holding.iter().flat_map(|name| legend.locks(name));
        options.spent(spent.chain(legend.spent())).holding(holding)
    }

    /// Crosses off the names of which the level has a key or a door.
    ///
    /// Any letter is a valid lock, so a typo would go unnoticed, and a level that can soft-lock would
    /// be reported as safe. The names that are left deserve a warning.
    pub fn cross_off(&mut self, contents: &Contents) {
        let level = contents.level();
        let [floors, rows, columns] = level.shape();
        let mut is_seen = [false; u64::BITS as usize];
        for floor in 0..floors {
            for row in 0..rows {
                if self.spent.is_empty() && self.holding.is_empty() {
                    return;
                }
                for tile in (0..columns).flat_map(|column| level.tiles([floor, row, column])) {
                    if let Tile::Key(lock) | Tile::Door(lock) = tile
                        && !is_seen[lock.index()]
                    {
                        is_seen[lock.index()] = true;
                        self.cross_off_lock(contents.legend(), lock);
                    }
                }
            }
        }
    }

    fn cross_off_lock(&mut self, legend: &Legend, lock: Lock) {
        for names in [&mut self.spent, &mut self.holding] {
            names.retain(|name| legend.locks(name).all(|named| named != lock));
        }
    }

    /// Each name once, after its option: `holding` or `spent`.
    pub fn with_options(&self) -> Vec<(&'static str, &str)> {
        let mut listed = Vec::new();
        for (option, names) in [("holding", &self.holding), ("spent", &self.spent)] {
            for name in names {
                if !listed.contains(&(option, name.as_str())) {
                    listed.push((option, name));
                }
            }
        }
        listed
    }
}

/// The `name` as the `legend` spells it, if a level that is read with that can have such a lock.
///
/// ```
/// use gaemi::format::level::Legend;
/// use gaemi_draw::level::lock_name;
///
/// assert_eq!(lock_name(&Legend::default(), "A").as_deref(), Some("a"));
/// assert_eq!(lock_name(&Legend::default(), "red"), None);
/// ```
pub fn lock_name(legend: &Legend, name: &str) -> Option<String> {
    // A lock may also go by its door's letter: `A` for `a`.
    for spelling in [name.to_owned(), name.to_lowercase()] {
        if legend.lock(&spelling).is_some() {
            return Some(spelling);
        }
    }
    // Only an editor's file says which kinds there are of a lock, and it needs a legend.
    let is_kind_of = |lock: &str| name.strip_prefix(lock).is_some_and(|rest| rest.starts_with(':'));
    let is_kind = *legend != Legend::default() && known_locks(legend).into_iter().any(is_kind_of);
    is_kind.then(|| name.to_owned())
}

/// The names of all the locks of `legend`.
pub fn known_locks(legend: &Legend) -> Vec<&str> {
    (0..).map_while(Lock::new).map_while(|lock| legend.name(lock)).collect()
}
