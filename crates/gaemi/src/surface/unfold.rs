//! The shortest walk over a box, by unfolding.
//!
//! A shortest walk enters no face twice, and is straight once the faces that it crosses are laid
//! flat about their hinges. So try every chain of faces from the start's to the goal's:
//!
//! ```text
//!     +-------+---+
//!     |  S----|-. |        Where the straight line misses a hinge, it is bent to the hinge's end.
//!     +-------+--\+---+    Every candidate is then a real walk, the shortest of them is exact, and
//!             |   |\G |    no tolerance has to decide whether a line through a corner counts.
//!             +---+---+
//! ```
//!
//! Coordinates are measured from the start, so a short walk on a huge box loses no digits.

use std::array::from_fn;

use super::{Cuboid, Route};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face {
    /// The axis across the face.
    pub(super) axis: usize,
    /// Whether it is the face away from the origin.
    pub(super) far: bool,
}

impl Face {
    pub(super) const FLOOR: Self = Self { axis: 2, far: false };

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|index| Self { axis: index / 2, far: index % 2 == 1 })
    }

    /// Along its axis, the direction out of the box.
    fn outward(self) -> f64 {
        if self.far { 1.0 } else { -1.0 }
    }
}

/// How one axis of the flat sheet runs over a face.
#[derive(Clone, Copy)]
struct Ruler {
    /// The box's axis that it follows.
    axis: usize,
    sign: f64,
    /// One coordinate along that axis, and where it lies on the sheet.
    mark: f64,
    flat_mark: f64,
}

impl Ruler {
    fn flatten(self, coordinate: f64) -> f64 {
        self.flat_mark + self.sign * (coordinate - self.mark)
    }

    fn lift(self, flat: f64) -> f64 {
        self.mark + self.sign * (flat - self.flat_mark)
    }
}

/// A face laid flat.
#[derive(Clone, Copy)]
struct Flap {
    face: Face,
    rulers: [Ruler; 2],
}

struct Search<'a> {
    cuboid: &'a Cuboid,
    start: [f64; 3],
    goal: [f64; 3],
    chain: Vec<Flap>,
    best: Route,
}

/// Both ends must lie exactly on open faces.
pub(super) fn shortest(cuboid: &Cuboid, start: [f64; 3], goal: [f64; 3]) -> Route {
    let best = Route { length: f64::INFINITY, points: Vec::with_capacity(7), faces: Vec::new() };
    let mut search = Search { cuboid, start, goal, chain: Vec::with_capacity(6), best };
    for face in cuboid.open_faces().filter(|&face| start[face.axis] == cuboid.plane(face)) {
        let ruler = |axis| Ruler { axis, sign: 1.0, mark: 0.0, flat_mark: 0.0 };
        search.extend(Flap { face, rulers: [1, 2].map(|turn| ruler((face.axis + turn) % 3)) });
    }
    let Route { points, faces, .. } = &mut search.best;
    let mut segments = points.array_windows();
    faces.retain(|_| segments.next().is_some_and(|[from, to]| from != to));
    points.dedup();
    search.best
}

impl Search<'_> {
    /// The plane of `face`, measured from the start.
    fn offset(&self, face: Face) -> f64 {
        self.cuboid.plane(face) - self.start[face.axis]
    }

    fn holds(&self, face: Face, point: [f64; 3]) -> bool {
        point[face.axis] == self.cuboid.plane(face)
    }

    /// Tries every chain that goes on with `flap`. Within one face the straight way is shortest, so
    /// a chain ends at the first face with the goal, and never returns to one with the start.
    fn extend(&mut self, flap: Flap) {
        self.chain.push(flap);
        if self.holds(flap.face, self.goal) {
            self.walk(flap);
        } else {
            for face in self.cuboid.open_faces().filter(|face| face.axis != flap.face.axis) {
                if !self.holds(face, self.start) && self.chain.iter().all(|used| used.face != face)
                {
                    self.extend(self.unfold(flap, face));
                }
            }
        }
        self.chain.pop();
    }

    /// Lays `face` beside `flap`.
    fn unfold(&self, flap: Flap, face: Face) -> Flap {
        let mut rulers = flap.rulers;
        let across = &mut rulers[usize::from(flap.rulers[1].axis == face.axis)];
        *across = Ruler {
            axis: flap.face.axis,
            sign: -across.sign * face.outward() * flap.face.outward(),
            mark: self.offset(flap.face),
            flat_mark: across.flatten(self.offset(face)),
        };
        Flap { face, rulers }
    }

    /// Walks the chain that ends with `last`, and keeps the walk if it is the shortest so far.
    fn walk(&mut self, last: Flap) {
        let goal: [f64; 3] = from_fn(|axis| self.goal[axis] - self.start[axis]);
        let target = last.rulers.map(|ruler| ruler.flatten(goal[ruler.axis]));
        if target[0].hypot(target[1]) >= self.best.length {
            return;
        }
        let mut points = [self.start; 7];
        let (mut length, mut previous) = (0.0, [0.0_f64; 2]);
        for (index, pair) in self.chain.windows(2).enumerate() {
            let (flat, point) = self.crossing(pair[0].face, pair[1], target);
            length += (flat[0] - previous[0]).hypot(flat[1] - previous[1]);
            (previous, points[index + 1]) = (flat, point);
        }
        length += (target[0] - previous[0]).hypot(target[1] - previous[1]);
        if length < self.best.length {
            points[self.chain.len()] = self.goal;
            self.best.length = length;
            self.best.points.clear();
            self.best.points.extend(&points[..=self.chain.len()]);
            self.best.faces.clear();
            self.best.faces.extend(
                self.chain.iter().map(|flap| 2 * flap.face.axis + usize::from(flap.face.far)),
            );
        }
    }

    /// Where the line to `target` passes from `from` into `flap`: on the sheet and on the box.
    fn crossing(&self, from: Face, flap: Flap, target: [f64; 2]) -> ([f64; 2], [f64; 3]) {
        let across = usize::from(flap.rulers[1].axis == from.axis);
        let (hinge, along) = (flap.rulers[across].flat_mark, flap.rulers[1 - across]);
        let share = if target[across] == 0.0 { 0.0 } else { hinge / target[across] };
        let [low, high] = [false, true].map(|far| self.offset(Face { axis: along.axis, far }));
        let at = along.lift(share.clamp(0.0, 1.0) * target[1 - across]).clamp(low, high);

        let mut flat = [hinge; 2];
        flat[1 - across] = along.flatten(at);
        let side = self.cuboid.size()[along.axis];
        let mut point = [(self.start[along.axis] + at).clamp(0.0, side); 3];
        point[from.axis] = self.cuboid.plane(from);
        point[flap.face.axis] = self.cuboid.plane(flap.face);
        (flat, point)
    }
}
