//! The locks that a user names as held or as spent.
//!
//! They stay names until a level is read, since `card` stands for other locks in each: `card:1` in
//! one, and `card:1` and `card:7` in the next.

use gaemi_core::level::{Lock, Options, Tile};

use super::{Contents, Legend};

/// The values of the options `holding` and `spent`, as the legend spells them.
#[derive(Clone, Debug)]
pub struct LockNames {
    holding: Vec<String>,
    spent: Vec<String>,
    /// The lengths of those two before any name was removed.
    holding_count: usize,
    spent_count: usize,
    /// The most door cells that one lock has had in one level.
    most_doors: usize,
}

/// A name that is no lock.
#[derive(Debug)]
pub struct UnknownLock {
    /// `holding` or `spent`.
    pub option: &'static str,
    /// The name, and what was expected. It may hold control characters.
    pub cause: String,
}

impl LockNames {
    /// Looks up the names in `legend`, which is the user's and not that of one level.
    pub fn new(legend: &Legend, holding: &[String], spent: &[String]) -> Result<Self, UnknownLock> {
        Ok(Self {
            holding: look_up_all(legend, "holding", holding)?,
            spent: look_up_all(legend, "spent", spent)?,
            holding_count: holding.len(),
            spent_count: spent.len(),
            most_doors: 0,
        })
    }

    /// Returns `options` with the held and the spent locks of one level. The legend's spent locks
    /// are added to those that are named.
    pub fn apply(&self, options: Options, contents: &Contents) -> Options {
        let legend = contents.legend();
        let spent = self.spent.iter().flat_map(|name| legend.locks(name));
        let holding = self.holding.iter().flat_map(|name| legend.locks(name));
        options.spent(spent.chain(legend.spent())).holding(holding)
    }

    /// Removes the names of which the level has a key or a door.
    ///
    /// Any letter is a valid lock, so a typo would go unnoticed, and a level that can soft-lock would
    /// be reported as safe. The names that are left get an [error](Self::refuse_absent) or a warning.
    pub fn remove_present(&mut self, contents: &Contents) {
        let level = contents.level();
        let [floors, rows, columns] = level.shape();
        let mut is_seen = [false; u64::BITS as usize];
        let mut doors = [0; u64::BITS as usize];
        for floor in 0..floors {
            for row in 0..rows {
                if self.spent.is_empty() && self.holding.is_empty() {
                    return;
                }
                for tile in (0..columns).flat_map(|column| level.tiles([floor, row, column])) {
                    if let Tile::Door(lock) = tile {
                        doors[lock.index()] += 1;
                        self.most_doors = self.most_doors.max(doors[lock.index()]);
                    }
                    if let Tile::Key(lock) | Tile::Door(lock) = tile
                        && !is_seen[lock.index()]
                    {
                        is_seen[lock.index()] = true;
                        self.remove(contents.legend(), lock);
                    }
                }
            }
        }
    }

    /// Refuses a name that is left, if another was likely meant and would change an answer.
    ///
    /// A user's own `legend` says which names are right. The default has every letter, so there a
    /// list is taken as a game's whole list if any of its names has turned up. And a lock with one
    /// door plays the same whether it is spent or not.
    pub fn refuse_absent(&self, legend: &Legend) -> Result<(), UnknownLock> {
        let lacks_spent = self.spent.len() == self.spent_count;
        let lacks_all = lacks_spent && self.holding.len() == self.holding_count;
        let is_refused = |&(option, name): &(&str, &str)| match option {
            _ if *legend != Legend::default() => legend.lock(name).is_none() && self.most_doors > 0,
            "spent" => lacks_spent && self.most_doors > 1,
            _ => lacks_all && self.most_doors > 0,
        };
        let Some((option, name)) = self.with_options().into_iter().find(is_refused) else {
            return Ok(());
        };
        let cause = format!(
            "no level has a key or a door of the lock `{name}`; expected one that a level has"
        );
        Err(UnknownLock { option, cause })
    }

    fn remove(&mut self, legend: &Legend, lock: Lock) {
        for names in [&mut self.spent, &mut self.holding] {
            names.retain(|name| legend.locks(name).all(|named| named != lock));
        }
    }

    /// Returns each name once, after its option: `holding` or `spent`.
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

fn look_up_all(
    legend: &Legend,
    option: &'static str,
    names: &[String],
) -> Result<Vec<String>, UnknownLock> {
    let unknown = |name| {
        let cause = format!("there is no lock `{name}`; expected {}", expected_names(legend));
        UnknownLock { option, cause }
    };
    names.iter().map(|name| look_up(legend, name).ok_or_else(|| unknown(name))).collect()
}

/// Returns `name` as `legend` spells it, if a level with that legend can have such a lock.
fn look_up(legend: &Legend, name: &str) -> Option<String> {
    // A lock may also go by its door's letter: `A` for `a`.
    for spelling in [name.to_owned(), name.to_lowercase()] {
        if legend.lock(&spelling).is_some() {
            return Some(spelling);
        }
    }
    // Only an editor's file says which kinds a lock has, and the default legend reads no such file.
    let is_kind_of = |lock: &str| name.strip_prefix(lock).is_some_and(|rest| rest.starts_with(':'));
    let is_kind =
        *legend != Legend::default() && legend.locks.iter().any(|lock| is_kind_of(&lock.name));
    is_kind.then(|| name.to_owned())
}

fn expected_names(legend: &Legend) -> String {
    if *legend == Legend::default() {
        "letters with commas between them, as in `a,b`".into()
    } else if legend.locks.is_empty() {
        "a legend with `[locks.NAME]` tables".into()
    } else {
        let names: Vec<&str> = legend.locks.iter().map(|lock| lock.name.as_str()).collect();
        format!("one of the legend's: {}", names.join(", "))
    }
}
