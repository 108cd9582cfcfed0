//! Finds the way through a block that is cut in two by a wall with one hole.

use gaemi::Outcome;
use gaemi::volume::{Options, Volume};

fn main() -> Result<(), gaemi::Error> {
    let volume = Volume::from_fn([100, 100, 100], |[i, j, k]| i != 50 || [j, k] == [90, 10])?;
    match volume.route([0, 0, 0], [99, 0, 0], &Options::new())? {
        Outcome::Found(route) => println!("{} over {} cells", route.length(), route.points().len()),
        Outcome::Unreachable => println!("no route"),
        Outcome::Stopped(partial) => println!("at least {}", partial.lower_bound()),
    }
    Ok(())
}
