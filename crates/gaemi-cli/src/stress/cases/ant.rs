//! Walks of the ant problem. Numbers are whole thousandths, so a point is exactly on its face.

use fastrand::Rng;
use gaemi::format::ant::{self, Options};
use gaemi::surface::{Cuboid, Route};
use gaemi_draw::Figure;

use super::{Case, side};
use crate::answers;
use crate::failure::Failure;
use crate::number::Digits;

const ONE: usize = 1000;

/// The size, the start and the goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Walk([[usize; 3]; 3]);

impl Walk {
    /// A walk with numbers that are multiples of `step`. Each end has `fixed` coordinates on faces.
    fn any(rng: &mut Rng, size: usize, step: usize, fixed: [usize; 2]) -> Self {
        let sides = [(); 3]
            .map(|()| step * side(rng, 1, size * ONE / step).div_ceil([1, 1, 3][rng.usize(..3)]));
        let [from, to] = fixed.map(|fixed| {
            let (mut point, first) =
                (sides.map(|side| step * rng.usize(..=side / step)), rng.usize(..3));
            for axis in (first..first + fixed).map(|axis| axis % 3) {
                point[axis] = sides[axis] * rng.usize(..2);
            }
            point
        });
        Self([sides, from, to])
    }

    fn is_valid(&self) -> bool {
        let [sides, ends @ ..] = self.0;
        let is_on_surface = |point: &[usize; 3]| {
            let is_on_wall = (0..2).any(|axis| point[axis] == 0 || point[axis] == sides[axis]);
            (0..3).all(|axis| point[axis] <= sides[axis]) && (is_on_wall || point[2] == sides[2])
        };
        sides.iter().all(|side| (1..=Self::SIZES[1] * ONE).contains(side))
            && ends.iter().all(is_on_surface)
    }

    fn route(&self, floor_closed: bool) -> Option<Route> {
        let [sides, from, to] = self.0.map(|line| line.map(|number| number as f64));
        Cuboid::new(sides).ok()?.floor_closed(floor_closed).route(from, to).ok()
    }

    /// Fewer decimals are simpler, and then smaller numbers.
    fn weight(&self) -> (usize, usize) {
        let decimals =
            |&number: &usize| [10, 100, ONE].into_iter().filter(|&step| number % step != 0).count();
        (self.0.iter().flatten().map(decimals).sum(), self.0.iter().flatten().sum())
    }
}

impl Case for Walk {
    const SIZES: [usize; 2] = [1, 1000];
    const MOST_CASES: Option<usize> = None;
    const MOST_TRIED: usize = 1;

    fn generate(rng: &mut Rng, size: usize) -> (Self, &'static str) {
        let faces = |walk: &Self| walk.route(true).map_or(0, |route| route.faces().len());
        let length = |walk: &Self, closed| walk.route(closed).map_or(0.0, |route| route.length());
        let (step, other) = ([ONE, ONE, 500, 100, 1][rng.usize(..5)], rng.usize(1..=3));
        let (fixed, is_wanted, aim): (_, &dyn Fn(&Self) -> bool, _) = match rng.u8(..10) {
            0 => ([2, other], &|_| true, "ends on edges"),
            1 => ([3, other], &|_| true, "ends at corners"),
            2 => ([2, other], &|walk| walk.0[1][2] == 0, "ends on the floor's rim"),
            3 => (
                [1, other],
                &|walk| length(walk, false) < 0.99 * length(walk, true),
                "walks that the floor would shorten",
            ),
            4 | 5 => ([1, 1], &|walk| faces(walk) == 4, "walks over four faces"),
            6 | 7 => ([1, 1], &|walk| faces(walk) == 5, "walks over five faces"),
            8 => ([1, other], &|walk| faces(walk) < 2, "ends on one face"),
            _ => ([1, 1], &|walk| walk.weight().0 > 0, "fractional coordinates"),
        };
        let mut walks =
            std::iter::repeat_with(|| Self::any(rng, size, step, fixed)).filter(Self::is_valid);
        // A small box may have no such walk.
        let wanted = walks.by_ref().take(2000).find(is_wanted).map(|walk| (walk, aim));
        let (mut walk, aim) =
            wanted.unwrap_or_else(|| (walks.next().expect("they never end"), "random ends"));
        rng.shuffle(&mut walk.0[1..]);
        (walk, aim)
    }

    fn frame(_: usize) -> [String; 2] {
        Default::default()
    }

    fn text(&self) -> String {
        let line = |line: [usize; 3]| {
            line.map(|number| (number as f64 / ONE as f64).to_string()).join(" ") + "\n"
        };
        self.0.map(line).concat()
    }

    fn answers(file: &str) -> Result<String, Failure> {
        let answer = |case: Result<ant::Case, _>| {
            let case = case.map_err(Failure::new)?;
            Ok(answers::ant_line(&case, Digits::default())? + "\n")
        };
        ant::read(file.as_bytes(), &Options::new().floor_closed(true)).map(answer).collect()
    }

    fn figure(file: &str, nth: usize) -> Option<Figure> {
        answers::ant_figure(
            nth + 1,
            &ant::read(file.as_bytes(), &Options::new().floor_closed(true)).nth(nth)?.ok()?,
            true,
        )
        .ok()
    }

    fn simpler(&self) -> impl Iterator<Item = Self> {
        let changes: [fn(usize) -> usize; 11] = [
            |_| 0,
            |number| number / 10 / ONE * ONE,
            |number| number / 2 / ONE * ONE,
            |number| number / ONE * ONE,
            |number| number.next_multiple_of(ONE),
            |number| (number + 250) / 500 * 500,
            |number| (number + 50) / 100 * 100,
            |number| number * 2,
            |number| number * 10,
            |_| ONE,
            |number| number.saturating_sub(ONE),
        ];
        // All nine numbers, those of one axis, a side with the ends that touch it, or a single one.
        let groups = [(0..3, None)].into_iter().chain((0..3).map(|axis| (axis..axis + 1, None)));
        let groups = groups.chain((0..9).map(|nth| (nth % 3..nth % 3 + 1, Some(nth / 3))));
        let changed = groups.flat_map(move |(axes, only)| {
            changes.map(|change| {
                let mut walk = *self;
                for (line, axis) in
                    (0..3).flat_map(|line| axes.clone().map(move |axis| (line, axis)))
                {
                    if only.is_none_or(|only| {
                        only == line || only == 0 && self.0[line][axis] == self.0[0][axis]
                    }) {
                        walk.0[line][axis] = change(self.0[line][axis]);
                    }
                }
                walk
            })
        });
        changed.filter(|walk| walk.is_valid() && walk.weight() < self.weight())
    }
}
