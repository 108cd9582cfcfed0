//! Walks over a pyramid with and without its floor, and across a box.

use gaemi::surface::{Builder, Cuboid, Location, Options};

fn main() -> Result<(), gaemi::Error> {
    let mut builder = Builder::new();
    for point in [[0., 0., 0.], [2., 0., 0.], [2., 2., 0.], [0., 2., 0.], [1., 1., 3.]] {
        builder.push_vertex(point)?;
    }
    for face in [&[0, 1, 2, 3][..], &[0, 1, 4], &[1, 2, 4], &[2, 3, 4], &[3, 0, 4]] {
        builder.push_face(face)?;
    }
    for closed in [false, true] {
        let pyramid = builder.clone().floor_closed(closed).finish()?;
        let outcome = pyramid.route(Location::Vertex(0), [2., 2., 0.], &Options::new())?;
        if let Some(route) = outcome.found() {
            println!(
                "floor closed: {closed}, length {:.3}, over {:.2?}",
                route.length(),
                route.points()
            );
        }
    }

    let route = Cuboid::new([30., 12., 12.])?.route([0., 6., 11.], [30., 6., 1.])?;
    println!("across the box: length {:.3}, on the faces {:?}", route.length(), route.faces());
    Ok(())
}
