//! Walks across a room, with and without its floor.

use gaemi::surface::Cuboid;

fn main() -> Result<(), gaemi::Error> {
    for closed in [false, true] {
        let room = Cuboid::new([30.0, 12.0, 12.0])?.floor_closed(closed);
        let route = room.route([0.0, 6.0, 11.0], [30.0, 6.0, 1.0])?;
        println!(
            "floor closed: {closed}, length {:.3}, over {:.2?}",
            route.length(),
            route.points()
        );
    }
    Ok(())
}
