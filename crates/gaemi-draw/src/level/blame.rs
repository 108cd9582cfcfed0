//! The cells that a check blames for its verdict.

use gaemi::format::level::CheckAnswer;
use gaemi::level::{Cause, Check, Level, Lock, OutOfReach, Route, Tile};

use crate::figure::cell::Blame;

/// The most cells with one kind of blame. More rings would hide the level.
const MOST_BLAMED: usize = 24;
/// Of a soft-lock with more doors, the keys are not blamed: no one of them stands out.
const MOST_DOORS_WITH_KEYS: usize = 3;
/// The most items whose doors are looked at, since each of a million may list thousands.
const MOST_ITEMS: usize = 1000;

/// The cells to set apart, each once. They explain how a player gets stuck, or else what is out of
/// reach.
pub(super) fn blamed_cells(level: &Level, answer: &CheckAnswer) -> Vec<([usize; 3], Blame)> {
    let mut blamed = Blamed::default();
    let check = &answer.check;
    match check.soft_lock() {
        Some(doors) => {
            blame_soft_lock(&mut blamed, level, doors, answer.stuck_route.as_ref());
            blamed.add(check.left_behind(), Blame::LeftBehind);
        }
        None => {
            blame_out_of_reach(&mut blamed, level, check);
            blamed.add(check.shortfall(), Blame::Shortfall);
        }
    }
    blamed.0
}

#[derive(Default)]
struct Blamed(Vec<([usize; 3], Blame)>);

impl Blamed {
    /// A cell keeps its first blame.
    fn add(&mut self, cells: impl IntoIterator<Item = [usize; 3]>, blame: Blame) {
        let mut count = self.0.iter().filter(|&&(_, other)| other == blame).count();
        for cell in cells {
            if count == MOST_BLAMED {
                return;
            }
            if self.0.iter().all(|&(other, _)| other != cell) {
                self.0.push((cell, blame));
                count += 1;
            }
        }
    }
}

fn blame_soft_lock(blamed: &mut Blamed, level: &Level, doors: &[[usize; 3]], walk: Option<&Route>) {
    if let Some(&end) = walk.and_then(|walk| walk.points().last()) {
        let is_door = matches!(level.tile(end), Tile::Door(_)) && !doors.is_empty();
        blamed.add([end], if is_door { Blame::LastDoor } else { Blame::Stuck });
    }
    blamed.add(doors.iter().copied(), Blame::SpendingDoor);

    let Some(walk) = walk.filter(|_| doors.len() <= MOST_DOORS_WITH_KEYS) else { return };
    let lock_of = |&door| match level.tile(door) {
        Tile::Door(lock) => Some(lock),
        _ => None,
    };
    let locks: Vec<_> = doors.iter().filter_map(lock_of).collect();
    let stops = walk.events().iter().map(|&step| walk.points()[step]);
    let taken = stops.flat_map(|here| [here].into_iter().chain(level.keys_beside(here)));
    blamed.add(taken.filter(|&cell| has_key(level, cell, &locks)), Blame::SpentKey);
}

fn blame_out_of_reach(blamed: &mut Blamed, level: &Level, check: &Check) {
    // Exits matter most, and must not be crowded out.
    let is_exit = |item: &OutOfReach| level.tiles(item.cell()).any(|tile| tile == Tile::Exit);
    let exits = check.unreachable().filter(is_exit);
    let others = check.unreachable().filter(|item| !is_exit(item));
    let items: Vec<_> = exits.chain(others).take(MOST_ITEMS).collect();

    let mut locks = Vec::new();
    for door in items.iter().flat_map(|item| item.doors().iter().take(MOST_BLAMED)) {
        let blame = match door.cause() {
            Cause::NoKey => Blame::DoorWithoutKey,
            Cause::TooFewKeys => Blame::DoorWithTooFewKeys,
            Cause::KeyBehindOwnDoor => Blame::DoorWithKeyBehindIt,
            _ => Blame::DoorWithKeyOutOfReach,
        };
        blamed.add([door.cell()], blame);
        if !locks.contains(&door.lock()) {
            locks.push(door.lock());
        }
    }
    let in_reach = check.rounds().flat_map(|round| round.keys());
    let keys = check.unreachable().map(OutOfReach::cell).chain(in_reach);
    blamed.add(keys.filter(|&cell| has_key(level, cell, &locks)), Blame::KeyOfShutDoor);

    // What else lies behind those doors is only struck through.
    let misses_exit = items.first().is_some_and(is_exit) && check.is_winnable() == Some(false);
    for item in items.iter().filter(|item| is_exit(item) || (item.is_walled_off() && !misses_exit))
    {
        let blame = if item.is_walled_off() { Blame::WalledOff } else { Blame::LockedAway };
        blamed.add([item.cell()], blame);
    }
}

fn has_key(level: &Level, cell: [usize; 3], locks: &[Lock]) -> bool {
    level.tiles(cell).any(|tile| matches!(tile, Tile::Key(lock) if locks.contains(&lock)))
}
