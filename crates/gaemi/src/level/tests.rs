use std::collections::{BTreeSet, HashSet};

use gaemi_testkit::{Grid, Rng};

use super::*;
use crate::kernel::tests::on_every_backend;

/// A level of any kind, with one start.
fn any_level(rng: &mut Rng) -> (Level, [usize; 3]) {
    let floors = rng.usize(1..4);
    let grid = Grid::any(rng, [floors, 30, 140]);
    let (start, locks, items) = (grid.open_cell(rng), rng.usize(1..=64), rng.f64() * 0.3);
    let level = Level::from_fn(grid.shape, |cell| {
        let lock = Lock::new(rng.usize(..locks)).unwrap();
        let item = [Tile::Key(lock), Tile::Door(lock), Tile::Treasure, Tile::Stairs, Tile::Stairs];
        match (grid.is_open(cell), rng.f64() < items) {
            _ if cell == start => Tile::Start,
            (false, _) => Tile::Wall,
            (true, false) => Tile::Floor,
            (true, true) => item[rng.usize(..5)],
        }
    });
    (level.unwrap(), start)
}

/// Floods from scratch, cell by cell, until no new key turns up.
fn plain_reach(
    level: &Level,
    entries: &[[usize; 3]],
    held: &mut BTreeSet<Lock>,
    moves: Moves,
) -> HashSet<[usize; 3]> {
    let grid = Grid { shape: level.shape(), open: Vec::new() };
    loop {
        let (mut reached, mut stack, before) = (HashSet::new(), entries.to_vec(), held.len());
        while let Some(cell) = stack.pop() {
            match level.tile(cell) {
                Tile::Wall => continue,
                Tile::Door(lock) if !held.contains(&lock) => continue,
                Tile::Key(lock) => drop(held.insert(lock)),
                _ => {}
            }
            if reached.insert(cell) {
                let by_stairs = |next| [cell, next].map(|at| level.tile(at)) == [Tile::Stairs; 2];
                stack.extend(
                    grid.around(cell, 1).filter(|&next| next[0] == cell[0] || by_stairs(next)),
                );
                for [down, right] in [[-1, -1], [-1, 1], [1, -1], [1, 1]] {
                    let corner = [
                        cell[0],
                        cell[1].wrapping_add_signed(down),
                        cell[2].wrapping_add_signed(right),
                    ];
                    stack.extend((moves == Moves::Eight).then_some(corner));
                }
            }
        }
        if held.len() == before {
            return reached;
        }
    }
}

#[test]
fn reach_matches_a_plain_flood() {
    on_every_backend(300, |rng| {
        let (level, start) = any_level(rng);
        let [_, rows, columns] = level.shape();
        let cells: Vec<_> = Grid::random(rng, level.shape(), 0.0).cells().collect();
        let mut held: BTreeSet<_> =
            (0..rng.u8(..4)).filter_map(|_| Lock::new(rng.usize(..64))).collect();
        let moves = [Moves::Four, Moves::Eight][rng.usize(..2)];
        let mut options = Options::new().holding(held.clone()).moves(moves);
        let mut entries = vec![start];
        if rng.bool() {
            options = options.start(Start::Outside);
            entries = cells.clone();
            entries.retain(|&[f, r, c]| {
                f == 0 && (r == 0 || c == 0 || r == rows - 1 || c == columns - 1)
            });
        }

        let (reach, expected) =
            (level.reach(&options).unwrap(), plain_reach(&level, &entries, &mut held, moves));
        assert!(cells.iter().all(|cell| reach.contains(*cell) == expected.contains(cell)));
        assert!(reach.keys().eq(held));
        let treasures = cells.into_iter().filter(|&cell| level.tile(cell) == Tile::Treasure);
        let (collected, missed): (Vec<_>, Vec<_>) =
            treasures.partition(|cell| expected.contains(cell));
        assert_eq!(reach.collected_count(), collected.len());
        assert!(reach.collected().eq(collected) && reach.missed().eq(missed));
    });
}

#[test]
fn a_chain_of_all_64_locks_opens() {
    let level = Level::from_fn([1, 1, 130], |[.., at]| match at {
        0 => Tile::Start,
        129 => Tile::Treasure,
        _ => [Tile::Door, Tile::Key][at % 2](Lock::new((at - 1) / 2).unwrap()),
    });
    assert_eq!(level.unwrap().reach(&Options::new()).unwrap().collected_count(), 1);
}

#[test]
fn play_from_the_start_tile_needs_exactly_one() {
    for tile in [Tile::Floor, Tile::Start] {
        assert!(Level::from_fn([1, 2, 2], |_| tile).unwrap().reach(&Options::new()).is_err());
    }
}
