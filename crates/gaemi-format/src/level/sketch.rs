//! A level as its editor shows it, with the names by which a legend could pick each thing.
//!
//! A sketch needs no legend. With one, it has the cells of the level that is read with that legend.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use super::drawing::Drawing;
use super::editor;
pub use super::editor::scene::Picture;
pub use super::editor::too_large;
use super::legend::Legend;
pub use super::marks::{Look, Mark, Name, Sketch};
use super::read::floors_between_maps;
use super::select::pick::select;
use super::select::sketch::sketch_of;
use crate::Error;
use crate::text::Scanner;

/// Sketches the level with this `index` in the one file of `paths`, or else the last. Several `paths`
/// are joined. Also returns the names of all levels of the file. `open` is as for
/// [`read_with`](super::read_with).
///
/// # Errors
/// If a file cannot be read, whatever the legend.
pub fn sketch<R: Read>(
    paths: &[&Path],
    index: usize,
    legend: &Legend,
    mut open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<(Sketch, Vec<Option<String>>), Error> {
    let document = match paths {
        [path] if editor::is_editors_file(path) => editor::read(path, open)?,
        [path] => return Ok((sketch_of_text(open(path)?, legend)?, vec![None])),
        _ => editor::read_joined(paths, floors_between_maps(legend), open)?,
    };
    let selectors = &legend.selectors;
    let mut levels = Vec::new();
    for scene in &document.scenes {
        if select(&scene.maps, selectors)?.splits(scene, selectors) {
            levels.extend(scene.maps.chunks(1).map(|maps| (maps[0].name.clone(), maps)));
        } else {
            levels.push((scene.name.clone(), &scene.maps[..]));
        }
    }
    let (_, maps) = levels[index.min(levels.len() - 1)];
    let sketch = sketch_of(&select(maps, selectors)?)?;
    Ok((sketch, levels.into_iter().map(|(name, _)| name).collect()))
}

fn sketch_of_text(input: impl Read, legend: &Legend) -> Result<Sketch, Error> {
    let drawing = Drawing::read_lines(&mut Scanner::new(input), legend, false)?;
    let mut sketch = Sketch { shape: drawing.shape(), ..Sketch::default() };
    let mut looks = BTreeMap::new();
    for ([floor, row, column], symbol) in drawing.symbols() {
        let look = *looks.entry(symbol).or_insert_with(|| {
            sketch.looks.push(Look { names: vec![Name::Symbol(symbol)], ..Look::default() });
            sketch.looks.len() - 1
        });
        let area = [column as f64, row as f64, 1.0, 1.0];
        sketch.add(look, || Mark { look, floor, area, outline: Vec::new() });
    }
    Ok(sketch)
}

#[cfg(all(test, feature = "tiled"))]
mod tests {
    use gaemi_core::level::Tile;

    use super::{Legend, Name, Path, Sketch, sketch};
    use crate::level::read_with;

    const MAP: &str = r#"{
        "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "infinite": true,
        "tilesets": [{ "firstgid": 1, "name": "cave", "tilewidth": 8, "tileheight": 8,
                       "image": "art/cave.png", "columns": 2, "margin": 1, "spacing": 2 }],
        "layers": [
            { "type": "tilelayer", "name": "rock", "visible": true,
              "chunks": [{ "x": -3, "y": 5, "width": 2, "height": 1, "data": [1, 4] }] },
            { "type": "objectgroup", "name": "things",
              "objects": [{ "type": "Hero", "x": 0, "y": 48, "width": 8, "height": 8 }] }
        ]
    }"#;

    fn sketch_of(path: &str, file: &str, legend: &Legend) -> Sketch {
        sketch(&[Path::new(path)], 0, legend, |_| Ok(file.as_bytes())).unwrap().0
    }

    #[test]
    fn marks_lie_on_the_cells_of_the_level() {
        let legend = "wall = { tile = 3 }\nstart = { class = 'Hero' }";
        let legend = Legend::read(legend.as_bytes()).unwrap();
        let levels = read_with("map.tmj", &legend, |_| Ok(MAP.as_bytes())).unwrap();
        let sketch = sketch_of("map.tmj", MAP, &legend);
        assert_eq!((sketch.shape, sketch.origin), ([1, 2, 4], [-3, 5]));

        let tile_under = |name: Name| {
            let mark = sketch.marks.iter().find(|it| sketch.looks[it.look].names[0] == name);
            let [x, y, ..] = mark.unwrap().area;
            levels[0].level().tile([0, y as usize, x as usize])
        };
        assert_eq!(tile_under(Name::Tile("cave".into(), 3)), Tile::Wall);
        assert_eq!(tile_under(Name::Class("Hero".into())), Tile::Start);
    }

    #[test]
    fn a_tile_has_its_part_of_the_image_unless_that_is_hidden_or_unclear() {
        let picture =
            |map: &str| sketch_of("maps/a.tmj", map, &Legend::default()).looks[1].picture.clone();
        let found = picture(MAP).unwrap();
        assert_eq!(&*found.image, Path::new("maps/art/cave.png"));
        assert_eq!(found.area, [11.0, 11.0, 8.0, 8.0]);
        assert_eq!(picture(&MAP.replace(r#""visible": true"#, r#""visible": false"#)), None);
        assert_eq!(picture(&MAP.replace(r#""columns": 2"#, r#""columns": "two""#)), None);
    }

    #[test]
    fn a_text_needs_no_known_symbol() {
        let sketch = sketch_of("cave.txt", "☺··\n\n⌂", &Legend::default());
        assert_eq!(sketch.shape, [2, 1, 3]);
        assert_eq!(Vec::from_iter(sketch.looks.iter().map(|look| look.count)), [1, 2, 1]);
    }
}
