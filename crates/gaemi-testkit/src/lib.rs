//! Seeded inputs and plain reference solvers for gaemi's tests and benchmarks.
//!
//! Nothing here uses gaemi, so it cannot share gaemi's mistakes.

pub mod bench;
pub mod contest;
pub mod dungeon;
mod grid;
pub mod soup;
mod steps;

pub use fastrand::Rng;
pub use grid::Grid;
pub use steps::Steps;

/// Runs `property` with each seed below `seeds`, and names the seed if it fails.
///
/// `GAEMI_SOAK=100` runs a hundred times as many.
pub fn for_seeds(seeds: u64, property: impl Fn(&mut Rng)) {
    struct NameOnPanic(u64);
    impl Drop for NameOnPanic {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the property failed with seed {}", self.0);
            }
        }
    }
    let soak = std::env::var("GAEMI_SOAK").map_or(1, |soak| soak.parse().expect("a whole number"));
    for seed in 0..seeds * soak {
        let _guard = NameOnPanic(seed);
        property(&mut Rng::with_seed(seed));
    }
}

/// A length of at most `most`, often a tiny one or one next to a multiple of eight.
pub fn awkward_side(rng: &mut Rng, most: usize) -> usize {
    let side = match rng.u8(..4) {
        0 => rng.usize(1..=3),
        1 => (8 << rng.u8(..5)) + rng.usize(..3) - 1,
        _ => rng.usize(1..=most),
    };
    side.min(most)
}
