//! Meshes are held to closed forms and to the testkit's brute force, on seeded random inputs.

mod cancelling;
mod field_routes;
mod matrices;
mod meshes;
mod rasters;
mod seams;
mod thin;
mod work;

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
