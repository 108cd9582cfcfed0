//! A grid to draw: its floors, what lies on them, and a route.

use super::palette::{self, Colour};

/// A larger grid is drawn in blocks of several cells.
const MOST_CELLS: usize = 100_000;
const MOST_SIDE: usize = 1000;
const MOST_FLOORS: usize = 100;
const MOST_THINGS: usize = 10_000;
const MOST_TURNS: usize = 20_000;
pub(crate) const UP: char = '▲';
pub(crate) const DOWN: char = '▼';

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Ground {
    Wall,
    #[default]
    Plain,
    Unreached,
    /// Reached in this round, from 0.
    Round(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Start,
    Exit,
    Treasure,
    Key,
    Door,
    Stairs,
}

#[derive(Clone, Copy)]
pub(crate) struct Thing {
    pub(crate) kind: Kind,
    pub(crate) symbol: char,
    pub(crate) colour: Colour,
    /// Out of reach, or for a door, shut.
    pub(crate) is_missed: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub(crate) ground: Ground,
    /// Whether it is a block with both wall and other ground in it.
    pub(crate) is_mixed: bool,
    pub(crate) thing: Option<Thing>,
    /// The way that the route last leaves it.
    pub(crate) arrow: Option<char>,
    pub(crate) number: Option<usize>,
}

impl Cell {
    /// Takes another cell into this block. What is reached, and the start and exits, count most.
    fn absorb(&mut self, other: Self) {
        self.is_mixed |= (self.ground == Ground::Wall) != (other.ground == Ground::Wall);
        if self.ground == Ground::Wall
            || self.ground == Ground::Unreached && other.ground != Ground::Wall
        {
            self.ground = other.ground;
        }
        if other.thing.is_some() {
            self.thing = self.thing.into_iter().chain(other.thing).min_by_key(|thing| thing.kind);
        }
    }
}

pub(crate) struct Board {
    /// The name of each floor drawn.
    pub(crate) floors: Vec<String>,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) cells: Vec<Cell>,
    /// The stretches of the route within one floor: its place in `floors`, and rows and columns.
    pub(crate) route: Vec<(usize, Vec<[usize; 2]>)>,
    pub(crate) rounds: usize,
    pub(crate) wall: char,
    /// What a treasure is called.
    pub(crate) treasure: &'static str,
    /// The floors in a block, and its rows and columns.
    strides: [usize; 2],
    /// Whether most things are left out.
    is_crowded: bool,
}

impl Board {
    pub(crate) fn new(
        [floors, rows, columns]: [usize; 3],
        wall: char,
        cell: impl Fn([usize; 3]) -> Cell,
    ) -> Self {
        let (rise, count) = (floors.div_ceil(MOST_FLOORS), floors);
        let name = |first: usize| match (first + rise).min(count) - 1 {
            last if last > first => format!("floors {first}-{last}"),
            _ => format!("floor {first}"),
        };
        let floors: Vec<_> = (0..count).step_by(rise).map(name).collect();
        let fits = |&step: &usize| {
            let sides = [rows, columns].map(|side| side.div_ceil(step));
            floors.len() * sides[0] * sides[1] <= MOST_CELLS && sides[0].max(sides[1]) <= MOST_SIDE
        };
        let (step, mut cells) = ((1..).find(fits).unwrap_or(1), Vec::<Cell>::new());
        for (floor, row) in (0..count).flat_map(|floor| (0..rows).map(move |row| (floor, row))) {
            let first = (floor / rise * rows.div_ceil(step) + row / step) * columns.div_ceil(step);
            for column in 0..columns {
                match (cells.get_mut(first + column / step), cell([floor, row, column])) {
                    (Some(block), cell) => block.absorb(cell),
                    (None, cell) => cells.push(cell),
                }
            }
        }
        let is_crowded = cells.iter().filter(|cell| cell.thing.is_some()).count() > MOST_THINGS;
        if is_crowded {
            cells
                .iter_mut()
                .for_each(|cell| cell.thing = cell.thing.filter(|thing| thing.kind <= Kind::Exit));
        }
        let round =
            |cell: &Cell| if let Ground::Round(round) = cell.ground { round + 1 } else { 0 };
        let (rows, columns, rounds) = (
            rows.div_ceil(step),
            columns.div_ceil(step),
            cells.iter().map(round).max().unwrap_or(0),
        );
        Self {
            floors,
            rows,
            columns,
            cells,
            route: Vec::new(),
            rounds,
            wall,
            treasure: "treasure",
            strides: [rise, step],
            is_crowded,
        }
    }

    fn reduced(&self, [floor, row, column]: [usize; 3]) -> [usize; 3] {
        [floor / self.strides[0], row / self.strides[1], column / self.strides[1]]
    }

    /// The cell drawn for one of the grid.
    pub(crate) fn at(&mut self, cell: [usize; 3]) -> &mut Cell {
        let [floor, row, column] = self.reduced(cell);
        &mut self.cells[(floor * self.rows + row) * self.columns + column]
    }

    pub(crate) fn row(&self, floor: usize, row: usize) -> &[Cell] {
        &self.cells[(floor * self.rows + row) * self.columns..][..self.columns]
    }

    pub(crate) fn walk(&mut self, points: &[[usize; 3]]) {
        let mut places: Vec<_> = points.iter().map(|&point| (self.reduced(point), point)).collect();
        places.dedup_by_key(|&mut (place, _)| place);
        for &[(from, point), (to, _)] in places.array_windows() {
            let [floor, row, column] =
                [0, 1, 2].map(|axis| (to[axis].cmp(&from[axis]) as isize + 1) as usize);
            let flat = ['↖', '↑', '↗', '←', ' ', '→', '↙', '↓', '↘'][3 * row + column];
            let arrow = &mut self.at(point).arrow;
            // A change of floor matters more than a step that passes later.
            *arrow = Some(
                [DOWN, arrow.filter(|&old| old == UP || old == DOWN).unwrap_or(flat), UP][floor],
            );
        }
        let every = places.len().div_ceil(MOST_TURNS).max(1);
        let kept: Vec<_> = places
            .iter()
            .step_by(every)
            .chain(places.last().filter(|_| every > 1))
            .map(|&(place, _)| place)
            .collect();
        let stretch = |run: &[[usize; 3]]| {
            (run[0][0], run.iter().map(|&[_, row, column]| [row, column]).collect())
        };
        self.route = kept.chunk_by(|a, b| a[0] == b[0]).map(stretch).collect();
    }

    pub(crate) fn ground_colour(&self, cell: &Cell) -> Colour {
        let colour = match cell.ground {
            Ground::Wall => palette::WALL,
            Ground::Plain => palette::WHITE,
            Ground::Unreached => palette::UNREACHED,
            Ground::Round(round) => palette::round(round, self.rounds),
        };
        colour.mixed(palette::WALL, if cell.is_mixed { 0.35 } else { 0.0 })
    }

    /// What to say if not everything is drawn.
    pub(crate) fn reductions(&self) -> impl Iterator<Item = String> {
        let [rise, step] = self.strides;
        let blocks = format!(
            "Too large to draw whole: each cell stands for a block of {rise} x {step} x {step}."
        );
        let things = "There are too many keys, doors and other things to draw them all.".into();
        [(rise * step > 1, blocks), (self.is_crowded, things)]
            .into_iter()
            .filter_map(|(is_due, note)| is_due.then_some(note))
    }

    /// A sample of each kind of cell that the board has, and what it means.
    pub(crate) fn legend(&self) -> Vec<(Cell, String)> {
        let (cells, plain) = (&self.cells, Cell::default());
        let mut things: Vec<_> = cells.iter().filter_map(|cell| cell.thing).collect();
        things.sort_by_key(|thing| (thing.is_missed, thing.kind, thing.symbol));
        things.dedup_by_key(|thing| (thing.is_missed, thing.kind));
        let mut entries = Vec::new();
        for thing in things {
            let noun =
                ["start", "exit", self.treasure, "key", "door", "stairs"][thing.kind as usize];
            let text = match thing {
                Thing { is_missed: false, .. } => noun.into(),
                Thing { kind: Kind::Door, .. } => "door that stays shut".into(),
                _ => format!("{noun} missed"),
            };
            entries.push((Cell { thing: Some(thing), ..plain }, text));
        }
        let arrows = [('→', "route"), (UP, "up to the next floor"), (DOWN, "down a floor")];
        for (arrow, text) in arrows {
            if cells
                .iter()
                .any(|cell| cell.arrow.is_some_and(|other| other == arrow || arrow == '→'))
            {
                entries.push((Cell { arrow: Some(arrow), ..plain }, text.into()));
            }
        }
        let rounds = (0..self.rounds).filter(|round| round % self.rounds.div_ceil(9) == 0);
        let round = |round| {
            if self.rounds == 1 { "reached".into() } else { format!("round {}", round + 1) }
        };
        let grounds = [(Ground::Unreached, "not reached"), (Ground::Wall, "wall")];
        let grounds = grounds
            .into_iter()
            .filter(|&(ground, _)| cells.iter().any(|cell| cell.ground == ground));
        entries
            .extend(rounds.map(|nth| (Cell { ground: Ground::Round(nth), ..plain }, round(nth))));
        entries.extend(grounds.map(|(ground, text)| (Cell { ground, ..plain }, text.into())));
        let mixed = cells.iter().find(|cell| cell.is_mixed);
        entries.extend(mixed.map(|cell| {
            (Cell { ground: cell.ground, is_mixed: true, ..plain }, "partly wall".into())
        }));
        entries
    }
}
