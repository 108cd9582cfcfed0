//! Pictures from plain library objects, with no file or command behind them.

use std::collections::HashSet;

use gaemi::surface::{self, Location, Mesh};
use gaemi::volume::{self, Frame, Volume};
use gaemi_draw::volume::Scene;
use gaemi_draw::{Terminal, View, write_png};

/// Two rows of six open cells.
fn strip() -> Volume {
    Volume::from_fn([1, 2, 6], |_| true).unwrap().with_frame(Frame::TWO_AXES)
}

/// The column and the line at which `letter` first shows.
fn place_of(letter: char, text: &str) -> [usize; 2] {
    let mut lines = text.lines().enumerate();
    lines.find_map(|(y, line)| Some([line.find(letter)?, y])).unwrap()
}

#[test]
fn an_overlay_has_the_users_coordinates_and_the_ends_of_its_route() {
    let volume = strip();
    let route = volume.route([0, 1, 3], [0, 1, 4], &volume::Options::new()).unwrap().found();
    let scene = Scene::new(&volume, &volume::Options::new().spacing([5.0; 3]));

    let found = scene.overlay(route.as_ref(), &[], &[]).unwrap();
    assert_eq!(found.route, [[1.0, 3.0, 0.0], [1.0, 4.0, 0.0]]);
    assert_eq!([found.starts, found.goals].concat(), found.route);

    let missing = scene.overlay(None, &[[0, 0, 1]], &[]).unwrap();
    assert_eq!(missing.starts, [[0.0, 1.0, 0.0]]);
    assert!(missing.route.is_empty() && missing.goals.is_empty());
}

#[test]
fn the_last_axis_runs_across_unless_x_is_first() {
    for (names, along, other) in [("yx", 0, 1), ("xy", 1, 0)] {
        let volume = strip().with_frame(Frame::TWO_AXES.with_names(names).unwrap());
        let scene = Scene::new(&volume, &volume::Options::new().spacing([1.0]));
        let overlays = [scene.overlay(None, &[[0, 0, 0]], &[[0, 0, 5]]).unwrap()];
        let text = Terminal::new(60, false)
            .image(|size| scene.route_image(size, View::default(), &overlays));
        let [start, goal] = ['S', 'G'].map(|letter| place_of(letter, &text));
        assert!(goal[along] > start[along] + 10, "{text}");
        assert!(goal[other].abs_diff(start[other]) <= 1, "{text}");
    }
}

#[test]
fn only_a_terminal_with_colour_gets_escape_codes() {
    let volume = strip();
    let scene = Scene::new(&volume, &volume::Options::new().spacing([1.0]));
    for has_colour in [false, true] {
        let text = Terminal::new(40, has_colour)
            .image(|size| scene.route_image(size, View::default(), &[]));
        assert_eq!(text.contains('\u{1b}'), has_colour);
    }
}

#[test]
fn the_scale_bar_in_a_png_is_as_long_as_its_cells() {
    // The bar is of 10 cells, like the solid block.
    let map = Volume::from_fn([1, 20, 80], |[_, _, column]| !(30..40).contains(&column)).unwrap();
    let map = map.with_frame(Frame::TWO_AXES);
    let mut file = Vec::new();
    let scene = Scene::new(&map, &volume::Options::new().spacing([1.0]));
    write_png(&mut file, |size| scene.route_image(size, View::default(), &[])).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let row_size = reader.next_frame(&mut samples).unwrap().line_size;

    let longest_run = |row: &[u8], colour: [u8; 3]| {
        row.as_chunks().0.split(|&pixel| pixel != colour).map(<[_]>::len).max().unwrap()
    };
    let rows: Vec<_> = samples.chunks(row_size).collect();
    let block = longest_run(rows[rows.len() / 3], [0x4b, 0x52, 0x61]);
    let bar = rows.iter().map(|row| longest_run(row, [0x1b, 0x1f, 0x27])).max().unwrap();
    assert!(block > 100 && bar.abs_diff(block) <= 2, "{bar} and {block}");
}

#[test]
fn neighbouring_vertices_of_two_parcels_differ_in_colour() {
    const SIDE: usize = 30;
    let points: Vec<_> = (0..SIDE * SIDE)
        .map(|vertex| [(vertex % SIDE) as f64, (vertex / SIDE) as f64, 0.0])
        .collect();
    let corners = (0..SIDE * (SIDE - 1)).filter(|vertex| vertex % SIDE < SIDE - 1);
    let triangles: Vec<_> = corners
        .flat_map(|at| [[at, at + 1, at + SIDE], [at + 1, at + SIDE + 1, at + SIDE]])
        .collect();
    let mesh = Mesh::new(&points, &triangles).unwrap();
    // Each vertex is a source, so that no colour is faded.
    let sources = (0..points.len()).map(Location::Vertex);
    let field =
        mesh.field(sources, &surface::Options::new().nearest(true)).unwrap().found().unwrap();

    let colour_of = gaemi_draw::surface::vertex_colours(&mesh, &field);
    for [a, b, c] in triangles.iter().map(|triangle| triangle.map(&colour_of)) {
        assert!(a != b && b != c && c != a);
    }
    assert_eq!((0..points.len()).map(colour_of).collect::<HashSet<_>>().len(), 7);
}

#[test]
fn territories_on_a_mesh_keep_their_letters_past_a_skipped_source() {
    let points = [[0., 0., 0.], [4., 0., 0.], [4., 3., 0.], [0., 3., 0.], [9., 9., 9.]];
    let mesh = Mesh::new(&points, &[[0, 1, 3], [1, 2, 3]]).unwrap();
    let options = surface::Options::new().nearest(true).snap_vertices(false);
    let field = mesh.field([0, 4, 2].map(Location::Vertex), &options).unwrap().found().unwrap();
    let sources = [Some(points[0]), None, Some(points[2])];
    let finer = mesh.finer_field(&sources, &options).unwrap().unwrap();

    for (mesh, field) in [(mesh, field), finer] {
        let text = Terminal::new(60, false).image(|size| {
            gaemi_draw::surface::Scene::new(&mesh).field_image(size, View::default(), &field, &[])
        });
        assert!(text.contains("aaaa") && text.contains("cccc") && !text.contains('b'), "{text}");
        assert!(text.contains("a letter for each nearest source"), "{text}");
    }
}
