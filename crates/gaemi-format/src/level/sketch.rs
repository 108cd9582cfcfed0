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
use super::read::floors_between_maps;
use super::select::pick::select;
use super::select::sketch::sketch_of;
use crate::Error;
use crate::text::Scanner;

/// A sketch has no more marks than this. Its names are still complete.
const MAX_MARKS: usize = 1 << 17;

/// One level.
#[derive(Debug, Default)]
pub struct Sketch {
    /// Its floors, rows and columns.
    pub shape: [usize; 3],
    /// The x and y of its top left cell in the editor's grid.
    pub origin: [i64; 2],
    /// What its things are like. Many share one look.
    pub looks: Vec<Look>,
    /// From the back to the front.
    pub marks: Vec<Mark>,
}

/// What things of one kind have in common.
#[derive(Debug, Default)]
pub struct Look {
    /// The most telling comes first. A decoration has none.
    pub names: Vec<Name>,
    /// How many things have it.
    pub count: usize,
    /// There is none in a hidden layer.
    pub picture: Option<Picture>,
    /// The columns of the matrix that flips and turns the picture.
    pub turn: [f64; 4],
}

/// One tile, object or symbol.
#[derive(Debug)]
pub struct Mark {
    /// An index of the looks.
    pub look: usize,
    /// The floor that it lies on.
    pub floor: usize,
    /// Its left, top, width and height in the level's cells.
    pub area: [f64; 4],
    /// The points of an object's outline. A tile has none.
    pub outline: Vec<[f64; 2]>,
}

/// What a selector can ask for. All text is the file's own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    /// A symbol of a text.
    Symbol(char),
    /// The class of a thing or of its layer.
    Class(String),
    /// The name of an object.
    Object(String),
    /// A layer, and a value of its IntGrid.
    Value(String, i64),
    /// A property, and one of its values.
    Property(String, String),
    /// A tile that has a collision shape over its centre.
    Collides,
    /// A tileset, and the number of a tile in it.
    Tile(String, u32),
    /// A layer, with its groups.
    Layer(String),
}

impl Sketch {
    /// Returns true if it has too many things for all to have a mark.
    pub fn is_partial(&self) -> bool {
        self.marks.len() == MAX_MARKS
    }

    pub(super) fn add(&mut self, look: usize, mark: impl FnOnce() -> Mark) {
        self.looks[look].count += 1;
        if !self.is_partial() {
            self.marks.push(mark());
        }
    }
}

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
