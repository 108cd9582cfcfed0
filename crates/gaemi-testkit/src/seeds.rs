//! Running a property on many seeds, and random choices that tend to find faults.

use fastrand::Rng;

/// Prints its seed if a panic unwinds past it.
struct NameOnPanic {
    seed: u64,
}

impl Drop for NameOnPanic {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the property failed with seed {}", self.seed);
        }
    }
}

/// Runs `property` with each seed below `seeds`, and names the seed if it fails.
///
/// `GAEMI_SOAK=100` runs a hundred times as many.
///
/// ```
/// use gaemi_testkit::{Grid, for_seeds};
///
/// for_seeds(10, |rng| {
///     let maze = Grid::maze(rng, [1, 9, 9]);
///     let steps = maze.steps_from(&[maze.open_cell(rng)]);
///     assert!(maze.cells().all(|cell| steps[maze.index(cell)].is_some() == maze.is_open(cell)));
/// });
/// ```
pub fn for_seeds(seeds: u64, property: impl Fn(&mut Rng)) {
    let soak = std::env::var("GAEMI_SOAK").map_or(1, |soak| soak.parse().expect("a whole number"));
    for seed in 0..seeds * soak {
        let _guard = NameOnPanic { seed };
        property(&mut Rng::with_seed(seed));
    }
}

/// A length of at most `most`. Often it is tiny, or within one of a power of two from 8 to 128, where
/// bytes, words and vectors end.
pub fn awkward_side(rng: &mut Rng, most: usize) -> usize {
    let side = match rng.u8(..4) {
        0 => rng.usize(1..=3),
        1 => {
            let boundary = 8 << rng.u8(..5);
            boundary - 1 + rng.usize(..3)
        }
        _ => rng.usize(1..=most),
    };
    side.min(most)
}

/// One of `choices`, each as likely as the next.
pub(crate) fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}
