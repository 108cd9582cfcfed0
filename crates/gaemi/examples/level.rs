//! Builds a level in memory, as a generator would, checks it, and finds the shortest way to win.

use gaemi::level::{Level, Lock, Options, Tile, Verdict};

fn main() -> Result<(), gaemi::Error> {
    let small = Lock::new(0).expect("there are 64 locks");
    let level = Level::from_fn([1, 3, 9], |[_, row, column]| match (row, column) {
        (1, 4) => Tile::Start,
        (0, 4) => Tile::Key(small),
        (1, 2 | 6) => Tile::Door(small),
        (_, 2 | 6) => Tile::Wall,
        (1, 8) => Tile::Exit,
        _ => Tile::Floor,
    })?;
    let options = Options::new().spent([small]);

    let check = level.check(&options)?;
    if check.verdict() != Verdict::Safe {
        println!("{:?}, by opening {:?}", check.verdict(), check.soft_lock());
    }
    if let Some(route) = level.route(&options)?.found() {
        println!("won in {} steps: {:?}", route.length(), route.points());
    }
    Ok(())
}
