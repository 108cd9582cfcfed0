//! Meshes are held to closed forms and to the testkit's brute force, on seeded random inputs.

mod cancelling;
mod field_routes;
mod matrices;
mod meshes;
mod rasters;
mod seams;
mod thin;
mod work;

use gaemi_testkit::Rng;
use gaemi_testkit::soup::Soup;

use crate::surface::Builder;

fn builder_of(soup: &Soup) -> Builder {
    let mut builder = Builder::new();
    for &point in &soup.points {
        builder.push_vertex(point).unwrap();
    }
    for corners in &soup.triangles {
        builder.push_face(corners).unwrap();
    }
    builder
}

/// A closed surface on which the saddle vertex graph pays for a whole matrix.
fn hilly_box(rng: &mut Rng) -> Soup {
    let hill = |along: f64| 0.7 * along.sin();
    Soup::cuboid(rng, [8.0; 3], 8).moved(|[x, y, z]| [x + hill(y), y + hill(z), z + hill(x)])
}
