//! What a [sketch](super::sketch) is made of.

use super::editor::scene::Picture;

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
