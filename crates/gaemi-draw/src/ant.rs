//! The figure of an ant's walk: the box, beside its faces laid flat.

use gaemi::surface::Route;
use glam::{DVec2, DVec3};

use super::raster::View;
use super::sketch::{Sketch, Stroke};
use super::{Body, Figure, palette};
use crate::text::{decimal, without_noise};

const FLOOR: usize = 4;

/// A box and a walk, scaled so that the longest side is 1. Faces are numbered as in [`Route::faces`].
struct Scene<'a> {
    size: DVec3,
    points: Vec<DVec3>,
    faces: &'a [usize],
    floor_closed: bool,
    names: [String; 6],
}

/// The figure of a walk over a box of this `size`, for the case with this `number`.
pub fn ant_figure(number: usize, size: [f64; 3], floor_closed: bool, route: &Route) -> Figure {
    let (longest, points) = (DVec3::from(size).max_element(), route.points());
    let name = |face: usize| match face {
        FLOOR => "floor".into(),
        5 => "top".into(),
        _ => format!(
            "{}={}",
            ["x", "y"][face / 2],
            decimal(size[face / 2] * (face % 2) as f64).trim_end_matches(".0")
        ),
    };
    let scene = Scene {
        size: DVec3::from(size) / longest,
        points: points.iter().map(|&point| DVec3::from(point) / longest).collect(),
        faces: route.faces(),
        floor_closed,
        names: std::array::from_fn(name),
    };
    let crossed: Vec<_> = route.faces().iter().map(|&face| name(face)).collect();
    let mut notes = vec![format!(
        "The box is {}. The walk goes from S ({}) to G ({}){}.",
        size.map(decimal).join(" x "),
        without_noise(points[0]).map(decimal).join(","),
        without_noise(points[points.len() - 1]).map(decimal).join(","),
        if crossed.is_empty() { String::new() } else { format!(", over {}", crossed.join(", ")) },
    )];
    notes.push(format!(
        "Hidden parts are dashed.{}",
        if floor_closed { " The shaded floor is closed." } else { "" }
    ));
    let sketches = [scene.solid()]
        .into_iter()
        .chain((!crossed.is_empty()).then(|| scene.unfolded()))
        .collect();
    Figure {
        title: format!("Case {number}: {}", decimal(route.length())),
        body: Body::Sketches(sketches),
        notes,
        route: points.into(),
    }
}

fn normal(face: usize) -> DVec3 {
    DVec3::AXES[face / 2] * if face % 2 == 1 { 1.0 } else { -1.0 }
}

impl Scene<'_> {
    fn plane(&self, face: usize) -> f64 {
        self.size[face / 2] * (face % 2) as f64
    }

    fn corners(&self, face: usize) -> [DVec3; 4] {
        let [own, across, along] = [0, 1, 2].map(|turn| DVec3::AXES[(face / 2 + turn) % 3]);
        [DVec3::ZERO, across, across + along, along]
            .map(|corner| corner * self.size + own * self.plane(face))
    }

    fn segments(&self) -> impl Iterator<Item = (usize, [DVec3; 2])> {
        self.faces.iter().copied().zip(self.points.array_windows().copied())
    }

    /// Seen from the side that shows most of the walk.
    fn solid(&self) -> Sketch {
        let views = [-55.0, 35.0, 125.0, 215.0].map(|azimuth| View::new(azimuth, 24.0));
        let shown = |view: &View| {
            let seen = self.segments().filter(|&(face, _)| normal(face).dot(view.toward) > 0.0);
            (1e6 * seen.map(|(_, [a, b])| a.distance(b)).sum::<f64>()).round() as u64
        };
        let view = views.into_iter().rev().max_by_key(shown).unwrap_or(views[0]);
        let (flat, is_seen) =
            (|point| view.project(point).truncate(), |face| normal(face).dot(view.toward) > 0.0);
        let mut sketch = Sketch {
            caption: "The box",
            ends: [0, self.faces.len()].map(|end| flat(self.points[end])),
            ..Sketch::default()
        };
        if self.floor_closed {
            sketch.faces.push((self.corners(FLOOR).map(flat), palette::WALL, String::new()));
        }
        for face in (0..6).filter(|&face| is_seen(face)) {
            sketch.faces.push((
                self.corners(face).map(flat),
                palette::SOLID,
                self.names[face].clone(),
            ));
        }
        for (face, other) in
            (0..6).flat_map(|face| (face / 2 * 2 + 2..6).map(move |other| (face, other)))
        {
            let shared: Vec<_> = self
                .corners(face)
                .into_iter()
                .filter(|corner| corner[other / 2] == self.plane(other))
                .collect();
            let stroke =
                if is_seen(face) || is_seen(other) { Stroke::Edge } else { Stroke::HiddenEdge };
            sketch.lines.push((stroke, [flat(shared[0]), flat(shared[1])]));
        }
        for (_, ends) in self.segments() {
            let is_on_view = (0..6).any(|face| {
                is_seen(face) && ends.iter().all(|end| end[face / 2] == self.plane(face))
            });
            sketch.lines.push((
                if is_on_view { Stroke::Route } else { Stroke::HiddenRoute },
                ends.map(flat),
            ));
        }
        sketch
    }

    fn unfolded(&self) -> Sketch {
        let mut sketch = Sketch { caption: "Its faces laid flat", ..Sketch::default() };
        // Where the box's origin and axes lie on the sheet, for the face at hand, seen from outside.
        let (mut origin, mut axes, mut last) = (DVec2::ZERO, [DVec2::ZERO; 3], self.faces[0]);
        axes[(last / 2 + 1) % 3] = DVec2::X * normal(last).element_sum();
        axes[(last / 2 + 2) % 3] = DVec2::NEG_Y;
        for (nth, (face, ends)) in self.segments().enumerate() {
            if face != last {
                let hinge = std::mem::take(&mut axes[face / 2]);
                axes[last / 2] = -hinge * normal(face).element_sum() * normal(last).element_sum();
                origin += hinge * self.plane(face) - axes[last / 2] * self.plane(last);
                last = face;
            }
            let flat =
                |point: DVec3| origin + axes[0] * point.x + axes[1] * point.y + axes[2] * point.z;
            let corners = self.corners(face).map(flat);
            sketch.faces.push((corners, palette::SOLID, self.names[face].clone()));
            sketch.lines.extend(
                (0..4).map(|side| (Stroke::Edge, [corners[side], corners[(side + 1) % 4]])),
            );
            sketch.lines.push((Stroke::Route, ends.map(flat)));
            sketch.ends = [if nth == 0 { flat(ends[0]) } else { sketch.ends[0] }, flat(ends[1])];
        }
        sketch
    }
}
