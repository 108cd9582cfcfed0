//! Cases of the ant problem: a box, and two points on it.
//!
//! Numbers are whole thousandths, so a point lies exactly on its face. A case of a rare kind, such as
//! a walk over five faces, is found by rejection sampling: random cases are drawn until one fits.

use std::array::from_fn;

use fastrand::Rng;
use gaemi::format::ant;
use gaemi::surface::{Cuboid, Route};
use gaemi_draw::Figure;

use super::case::{Aim, Case, answer_lines};
use super::random::{pick, random_side};
use crate::answers;
use crate::failure::Failure;
use crate::number::Digits;

/// The number 1, in thousandths.
const ONE: usize = 1000;

/// All numbers of a case are multiples of one of these: whole, halves, tenths or thousandths.
const GRAINS: [usize; 5] = [ONE, ONE, ONE / 2, ONE / 10, 1];

/// The cases drawn in search of one kind. A small box may have none of it.
const MAX_DRAWS: usize = 2000;

/// The number of faces that a point lies on, at least.
const ON_A_FACE: usize = 1;
const ON_AN_EDGE: usize = 2;
const AT_A_CORNER: usize = 3;

/// The axis that points up.
const HEIGHT: usize = 2;

/// The ways to change a number while shrinking, the boldest first.
const CHANGES: [fn(usize) -> usize; 11] = [
    |_| 0,
    // A tenth and a half, rounded down to whole numbers.
    |number| number / 10 / ONE * ONE,
    |number| number / 2 / ONE * ONE,
    // Rounded down and up to a whole number, and to the nearest half and tenth.
    |number| number / ONE * ONE,
    |number| number.next_multiple_of(ONE),
    |number| rounded(number, ONE / 2),
    |number| rounded(number, ONE / 10),
    // Scaling up keeps the shape, and may do away with decimals.
    |number| number * 2,
    |number| number * 10,
    |_| ONE,
    |number| number.saturating_sub(ONE),
];

/// The nearest multiple of `grain`.
fn rounded(number: usize, grain: usize) -> usize {
    (number + grain / 2) / grain * grain
}

#[derive(Clone, Copy)]
pub(crate) struct AntCase {
    sides: [usize; 3],
    /// The start and the goal.
    ends: [[usize; 3]; 2],
}

/// The kinds of case that are generated.
#[derive(Clone, Copy)]
enum Kind {
    OnEdge,
    AtCorner,
    OnFloorRim,
    ShorterOverFloor,
    FourFaces,
    FiveFaces,
    OneFace,
    Fractional,
}

impl Kind {
    fn random(rng: &mut Rng) -> Self {
        match rng.u8(..10) {
            0 => Self::OnEdge,
            1 => Self::AtCorner,
            2 => Self::OnFloorRim,
            3 => Self::ShorterOverFloor,
            4 | 5 => Self::FourFaces,
            6 | 7 => Self::FiveFaces,
            8 => Self::OneFace,
            _ => Self::Fractional,
        }
    }

    fn aim(self) -> Aim {
        match self {
            Self::OnEdge => "ends on edges",
            Self::AtCorner => "ends at corners",
            Self::OnFloorRim => "ends on the floor's rim",
            Self::ShorterOverFloor => "walks that the floor would shorten",
            Self::FourFaces => "walks over four faces",
            Self::FiveFaces => "walks over five faces",
            Self::OneFace => "ends on one face",
            Self::Fractional => "fractional coordinates",
        }
    }

    /// The number of faces to put each end on. Where the second does not matter, it is `any`.
    fn faces_of_ends(self, any: usize) -> [usize; 2] {
        match self {
            Self::OnEdge | Self::OnFloorRim => [ON_AN_EDGE, any],
            Self::AtCorner => [AT_A_CORNER, any],
            Self::ShorterOverFloor | Self::OneFace => [ON_A_FACE, any],
            Self::FourFaces | Self::FiveFaces | Self::Fractional => [ON_A_FACE; 2],
        }
    }

    fn fits(self, case: &AntCase) -> bool {
        let faces = || case.route(true).map_or(0, |route| route.faces().len());
        let length = |floor_closed| case.route(floor_closed).map_or(0.0, |route| route.length());
        match self {
            Self::OnEdge | Self::AtCorner => true,
            Self::OnFloorRim => case.ends[0][HEIGHT] == 0,
            // By a hundredth, which no tolerance hides.
            Self::ShorterOverFloor => length(false) < 0.99 * length(true),
            Self::FourFaces => faces() == 4,
            Self::FiveFaces => faces() == 5,
            Self::OneFace => faces() < 2,
            Self::Fractional => case.complexity().decimals > 0,
        }
    }
}

/// Fewer decimals are simpler, and then smaller numbers. Shrinking only ever lowers this, so it ends.
#[derive(PartialEq, PartialOrd)]
struct Complexity {
    decimals: usize,
    sum: usize,
}

/// The numbers that one step of shrinking changes together.
#[derive(Clone, Copy)]
enum Group {
    All,
    Axis(usize),
    /// One side, with the ends that lie on its far face, so that they stay on it.
    Side(usize),
    Coordinate {
        end: usize,
        axis: usize,
    },
}

impl Group {
    /// The largest first.
    fn all() -> impl Iterator<Item = Self> {
        let coordinates =
            (0..2).flat_map(|end| (0..3).map(move |axis| Self::Coordinate { end, axis }));
        [Self::All]
            .into_iter()
            .chain((0..3).map(Self::Axis))
            .chain((0..3).map(Self::Side))
            .chain(coordinates)
    }
}

/// A point of a box that lies on `faces` of its faces, each across another axis.
fn random_point(rng: &mut Rng, sides: [usize; 3], grain: usize, faces: usize) -> [usize; 3] {
    let mut point = sides.map(|side| grain * rng.usize(..=side / grain));
    let first_axis = rng.usize(..3);
    for nth in 0..faces {
        let axis = (first_axis + nth) % 3;
        point[axis] = pick(rng, &[0, sides[axis]]);
    }
    point
}

impl AntCase {
    /// A valid case whose numbers are multiples of `grain`.
    fn random(rng: &mut Rng, size: usize, grain: usize, faces_of_ends: [usize; 2]) -> Self {
        loop {
            let sides = from_fn(|_| {
                let grains = random_side(rng, 1, size * ONE / grain);
                // Walks over many faces need a box that is longer than it is wide.
                grain * grains.div_ceil(pick(rng, &[1, 1, 3]))
            });
            let ends = faces_of_ends.map(|faces| random_point(rng, sides, grain, faces));
            let case = Self { sides, ends };
            if case.is_valid() {
                return case;
            }
        }
    }

    /// Whether the box is within the limits, and each end is on a wall or the roof.
    fn is_valid(&self) -> bool {
        let sides = self.sides;
        let is_on_surface = |point: &[usize; 3]| {
            let is_in_box = (0..3).all(|axis| point[axis] <= sides[axis]);
            let is_on_wall = (0..HEIGHT).any(|axis| point[axis] == 0 || point[axis] == sides[axis]);
            let is_on_roof = point[HEIGHT] == sides[HEIGHT];
            is_in_box && (is_on_wall || is_on_roof)
        };
        let is_within_limits = sides.iter().all(|side| (1..=Self::MAX_SIZE * ONE).contains(side));
        is_within_limits && self.ends.iter().all(is_on_surface)
    }

    /// The three lines of the case.
    fn lines(&self) -> [[usize; 3]; 3] {
        [self.sides, self.ends[0], self.ends[1]]
    }

    /// The shortest walk, in thousandths.
    fn route(&self, floor_closed: bool) -> Option<Route> {
        let [sides, start, goal] = self.lines().map(|line| line.map(|number| number as f64));
        Cuboid::new(sides).ok()?.floor_closed(floor_closed).route(start, goal).ok()
    }

    fn complexity(&self) -> Complexity {
        let mut complexity = Complexity { decimals: 0, sum: 0 };
        for number in self.lines().into_iter().flatten() {
            complexity.decimals +=
                [10, 100, ONE].iter().filter(|&&unit| number % unit != 0).count();
            complexity.sum += number;
        }
        complexity
    }

    /// The case with `change` made to each number of `group`. It may not be valid.
    fn changed(mut self, group: Group, change: fn(usize) -> usize) -> Self {
        match group {
            Group::All => {
                self.sides = self.sides.map(change);
                self.ends = self.ends.map(|end| end.map(change));
            }
            Group::Axis(axis) => {
                self.sides[axis] = change(self.sides[axis]);
                for end in &mut self.ends {
                    end[axis] = change(end[axis]);
                }
            }
            Group::Side(axis) => {
                let side = self.sides[axis];
                self.sides[axis] = change(side);
                for end in self.ends.iter_mut().filter(|end| end[axis] == side) {
                    end[axis] = change(side);
                }
            }
            Group::Coordinate { end, axis } => self.ends[end][axis] = change(self.ends[end][axis]),
        }
        self
    }
}

/// The rules of the contest, in which the box stands on the ground.
fn contest_rules() -> ant::Options {
    ant::Options::new().floor_closed(true)
}

impl Case for AntCase {
    const MIN_SIZE: usize = 1;
    const MAX_SIZE: usize = 1000;
    const MAX_CASES: Option<usize> = None;
    const MAX_CASES_TRIED: usize = 1;

    fn generate(rng: &mut Rng, size: usize) -> (Self, Aim) {
        let grain = pick(rng, &GRAINS);
        let any_faces = rng.usize(ON_A_FACE..=AT_A_CORNER);
        let kind = Kind::random(rng);
        let mut draw = || Self::random(rng, size, grain, kind.faces_of_ends(any_faces));
        let fitting = (0..MAX_DRAWS).map(|_| draw()).find(|case| kind.fits(case));
        let (mut case, aim) = match fitting {
            Some(case) => (case, kind.aim()),
            None => (draw(), "random ends"),
        };
        rng.shuffle(&mut case.ends);
        (case, aim)
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        let changed =
            Group::all().flat_map(|group| CHANGES.map(|change| self.changed(group, change)));
        changed.filter(|case| case.is_valid() && case.complexity() < self.complexity())
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for line in self.lines() {
            let [x, y, z] = line.map(|number| number as f64 / ONE as f64);
            text += &format!("{x} {y} {z}\n");
        }
        text
    }

    fn answers(name: &str, file: &str) -> Result<String, Failure> {
        answer_lines(name, ant::read(file.as_bytes(), &contest_rules()), |case| {
            answers::ant_line(case, Digits::default())
        })
    }

    fn figure(file: &str, nth: usize) -> Option<Figure> {
        let case = ant::read(file.as_bytes(), &contest_rules()).nth(nth)?.ok()?;
        answers::ant_figure(nth + 1, &case, true).ok()
    }
}
