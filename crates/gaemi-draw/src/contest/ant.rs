//! The figure of an ant's walk: the box, beside the unfolding of the faces that the walk crosses.
//!
//! The box is convex, so back-face culling finds what is hidden: a face is seen exactly if its
//! outward normal points toward the eye. In the unfolding, each face is turned about the edge that it
//! shares with the one before, into the same plane. There a shortest walk is a straight line.

use gaemi::surface::Route;
use glam::{DVec2, DVec3};

use crate::figure::wireframe::{Face, Line, LineStyle, Wireframe};
use crate::figure::{Body, Figure};
use crate::text::{decimal, without_noise};
use crate::view::View;

/// The box is seen from above one of its four upright edges. The first is preferred.
const AZIMUTHS: [f64; 4] = [-55.0, 35.0, 125.0, 215.0];
const ELEVATION: f64 = 24.0;
/// Views are compared in millionths of the longest side, so that rounding errors break no tie.
const LENGTH_STEPS: f64 = 1e6;

/// A face of the box, numbered as in [`Route::faces`]: the low and the high one of x, of y and of z.
#[derive(Clone, Copy, PartialEq)]
struct BoxFace(usize);

impl BoxFace {
    const FLOOR: Self = Self(4);
    const TOP: Self = Self(5);

    fn all() -> impl Iterator<Item = Self> {
        (0..6).map(Self)
    }

    /// The axis that it is perpendicular to.
    fn axis(self) -> usize {
        self.0 / 2
    }

    fn is_high(self) -> bool {
        self.0 % 2 == 1
    }

    /// Which way it looks along its axis.
    fn sign(self) -> f64 {
        if self.is_high() { 1.0 } else { -1.0 }
    }

    fn is_seen(self, view: View) -> bool {
        self.sign() * view.toward_eye[self.axis()] > 0.0
    }

    /// Its coordinate along its axis, on a box of this `size`.
    fn offset(self, size: DVec3) -> f64 {
        if self.is_high() { size[self.axis()] } else { 0.0 }
    }

    /// In order around it.
    fn corners(self, size: DVec3) -> [DVec3; 4] {
        let [normal, across, along] = [0, 1, 2].map(|turn| DVec3::AXES[(self.axis() + turn) % 3]);
        let unit_square = [DVec3::ZERO, across, across + along, along];
        unit_square.map(|corner| corner * size + normal * self.offset(size))
    }

    /// Whether a point of the box lies on it. Corners and routes have their faces' exact coordinates.
    fn contains(self, point: DVec3, size: DVec3) -> bool {
        point[self.axis()] == self.offset(size)
    }

    /// `floor`, `top`, or its plane, such as `x=0`.
    fn name(self, size: DVec3) -> String {
        match self {
            Self::FLOOR => "floor".into(),
            Self::TOP => "top".into(),
            _ => {
                let offset = decimal(self.offset(size));
                format!("{}={}", ["x", "y"][self.axis()], offset.trim_end_matches(".0"))
            }
        }
    }
}

/// The box of this `size` with a `route` over it, beside its unfolded faces.
///
/// ```
/// use gaemi::surface::Cuboid;
/// use gaemi_draw::{Terminal, contest};
///
/// let size = [2.0, 2.0, 2.0];
/// let route = Cuboid::new(size)?.route([0.0, 1.0, 1.0], [1.0, 1.0, 2.0])?;
/// let figure = contest::ant_figure(1, size, false, &route);
/// assert_eq!(figure.title, "Case 1: 2.0");
/// assert!(Terminal::new(200, false).figure(&figure).contains("over x=0, top."));
/// # Ok::<(), gaemi::Error>(())
/// ```
pub fn ant_figure(number: usize, size: [f64; 3], floor_closed: bool, route: &Route) -> Figure {
    let walk = Walk::new(size.into(), route);
    let mut wireframes = vec![walk.on_the_box(floor_closed)];
    wireframes.extend(walk.unfolded());
    let floor_note = if floor_closed { " The shaded floor is closed." } else { "" };
    Figure {
        title: format!("Case {number}: {}", decimal(route.length())),
        route: route.points().to_vec(),
        body: Body::Wireframes(wireframes),
        notes: vec![describe(size, route), format!("Hidden parts are dashed.{floor_note}")],
    }
}

fn describe(size: [f64; 3], route: &Route) -> String {
    let point = |index: usize| without_noise(route.points()[index]).map(decimal).join(",");
    let sides = size.map(decimal).join(" x ");
    let start = point(0);
    let goal = point(route.points().len() - 1);
    let faces: Vec<_> = route.faces().iter().map(|&face| BoxFace(face).name(size.into())).collect();
    let over =
        if faces.is_empty() { String::new() } else { format!(", over {}", faces.join(", ")) };
    format!("The box is {sides}. The walk goes from S ({start}) to G ({goal}){over}.")
}

/// A straight part of the walk.
struct Segment {
    face: BoxFace,
    ends: [DVec3; 2],
}

/// A box and a walk, scaled so that the longest side is 1 and nothing overflows.
struct Walk {
    size: DVec3,
    /// For the names of the faces.
    true_size: DVec3,
    start: DVec3,
    goal: DVec3,
    /// Empty if the walk has no length.
    segments: Vec<Segment>,
}

impl Walk {
    fn new(true_size: DVec3, route: &Route) -> Self {
        let longest = true_size.max_element();
        let point = |index: usize| DVec3::from(route.points()[index]) / longest;
        let segment = |(index, &face)| Segment {
            face: BoxFace(face),
            ends: [point(index), point(index + 1)],
        };
        Self {
            size: true_size / longest,
            true_size,
            start: point(0),
            goal: point(route.faces().len()),
            segments: route.faces().iter().enumerate().map(segment).collect(),
        }
    }

    /// An open face with its name, where `flatten` puts it.
    fn drawn_face(&self, face: BoxFace, flatten: impl Fn(DVec3) -> DVec2) -> Face {
        Face {
            corners: face.corners(self.size).map(flatten),
            is_closed: false,
            name: face.name(self.true_size),
        }
    }

    /// The view that shows most of the walk.
    fn best_view(&self) -> View {
        let length_seen = |view: View| {
            let seen = self.segments.iter().filter(|segment| segment.face.is_seen(view));
            let length: f64 = seen.map(|segment| segment.ends[0].distance(segment.ends[1])).sum();
            (LENGTH_STEPS * length).round() as u64
        };
        let [mut best, others @ ..] = AZIMUTHS.map(|azimuth| View::new(azimuth, ELEVATION));
        for view in others {
            if length_seen(view) > length_seen(best) {
                best = view;
            }
        }
        best
    }

    fn on_the_box(&self, floor_closed: bool) -> Wireframe {
        let view = self.best_view();
        let flatten = |point| view.project(point).truncate();
        let seen_faces = || BoxFace::all().filter(|face| face.is_seen(view));

        let mut faces = Vec::new();
        if floor_closed {
            let corners = BoxFace::FLOOR.corners(self.size).map(flatten);
            faces.push(Face { corners, is_closed: true, name: String::new() });
        }
        faces.extend(seen_faces().map(|face| self.drawn_face(face, flatten)));

        let mut lines = Vec::new();
        // Any two faces of different axes meet in an edge.
        for face in BoxFace::all() {
            for other in BoxFace::all().filter(|other| other.axis() > face.axis()) {
                let mut shared = face.corners(self.size).to_vec();
                shared.retain(|&corner| other.contains(corner, self.size));
                let is_seen = face.is_seen(view) || other.is_seen(view);
                let style = if is_seen { LineStyle::Edge } else { LineStyle::HiddenEdge };
                lines.push(Line { style, ends: [flatten(shared[0]), flatten(shared[1])] });
            }
        }
        for Segment { ends, .. } in &self.segments {
            // A segment along an edge lies on two faces, and either may show it.
            let is_seen =
                seen_faces().any(|face| ends.iter().all(|&end| face.contains(end, self.size)));
            let style = if is_seen { LineStyle::Route } else { LineStyle::HiddenRoute };
            lines.push(Line { style, ends: ends.map(flatten) });
        }
        Wireframe {
            caption: "The box",
            faces,
            lines,
            start: flatten(self.start),
            goal: flatten(self.goal),
        }
    }

    /// The faces that the walk crosses, if it crosses any.
    fn unfolded(&self) -> Option<Wireframe> {
        let mut unfolding = Unfolding::of(self.segments.first()?.face);
        let start = unfolding.flatten(self.start);
        let mut faces = Vec::new();
        let mut lines = Vec::new();
        for segment in &self.segments {
            unfolding.roll_to(segment.face, self.size);
            let flatten = |point| unfolding.flatten(point);
            let face = self.drawn_face(segment.face, flatten);
            for side in 0..4 {
                let ends = [face.corners[side], face.corners[(side + 1) % 4]];
                lines.push(Line { style: LineStyle::Edge, ends });
            }
            lines.push(Line { style: LineStyle::Route, ends: segment.ends.map(flatten) });
            faces.push(face);
        }
        let goal = unfolding.flatten(self.goal);
        Some(Wireframe { caption: "Its faces laid flat", faces, lines, start, goal })
    }
}

/// The affine map that lays one face of the box on the page, seen from outside.
struct Unfolding {
    face: BoxFace,
    /// Where the box's origin goes.
    origin: DVec2,
    /// Where the box's axes go. That of the face itself goes to zero.
    axes: [DVec2; 3],
}

impl Unfolding {
    fn of(face: BoxFace) -> Self {
        let mut axes = [DVec2::ZERO; 3];
        axes[(face.axis() + 1) % 3] = DVec2::X * face.sign();
        axes[(face.axis() + 2) % 3] = DVec2::NEG_Y;
        Self { face, origin: DVec2::ZERO, axes }
    }

    /// Goes on to a neighbouring face, keeping the edge between the two where it is.
    fn roll_to(&mut self, next: BoxFace, size: DVec3) {
        if next == self.face {
            return;
        }
        // The walk leaves along the next face's normal and goes on against this face's. On the page
        // those two are one direction.
        let old_axis = self.axes[next.axis()];
        let new_axis = -old_axis * next.sign() * self.face.sign();
        self.axes[next.axis()] = DVec2::ZERO;
        self.axes[self.face.axis()] = new_axis;
        self.origin += old_axis * next.offset(size) - new_axis * self.face.offset(size);
        self.face = next;
    }

    fn flatten(&self, point: DVec3) -> DVec2 {
        self.origin + self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * point.z
    }
}

#[cfg(test)]
mod tests {
    use gaemi::surface::Cuboid;

    use super::Walk;

    #[test]
    fn the_unfolded_walk_is_straight() {
        // The spider and the fly: the walk crosses five faces, and is 40 long.
        let size = [30.0, 12.0, 12.0];
        let route = Cuboid::new(size).unwrap().route([0.0, 6.0, 11.0], [30.0, 6.0, 1.0]).unwrap();
        let unfolded = Walk::new(size.into(), &route).unfolded().unwrap();
        assert_eq!(unfolded.faces.len(), 5);
        assert!((unfolded.start.distance(unfolded.goal) * 30.0 - 40.0).abs() < 1e-12);
    }
}
