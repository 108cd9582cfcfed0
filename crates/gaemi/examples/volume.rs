//! Finds the way through a block that is cut in two by a wall with one hole.

use gaemi::Outcome;
use gaemi::volume::{Options, Volume};

const WALL_FLOOR: usize = 50;
const HOLE: [usize; 3] = [WALL_FLOOR, 90, 10];

fn main() -> Result<(), gaemi::Error> {
    let volume = Volume::from_fn([100, 100, 100], |cell| cell[0] != WALL_FLOOR || cell == HOLE)?;
    match volume.route([0, 0, 0], [99, 0, 0], &Options::new())? {
        Outcome::Found(route) => println!("{} over {} cells", route.length(), route.points().len()),
        Outcome::Unreachable => println!("no route"),
        Outcome::Stopped(partial) => println!("at least {}", partial.lower_bound()),
    }
    Ok(())
}
