//! The steps from vertices and faces as they were given to a mesh that can be searched.

use std::sync::Arc;

use glam::DVec3;

use super::bounds::Bounds;
use super::builder::{Builder, Welding, check_count};
use super::bvh::Bvh;
use super::polygon::Triangulator;
use super::repairs::Repairs;
use super::soup::Soup;
use super::{Mesh, collapsed, morton, seams, thin_wall, weld};
use crate::progress::{Hook, Meter};
use crate::sets::Sets;
use crate::surface::tolerance::{FLOOR, WELD};
use crate::surface::topology::{UNUSED, connect};
use crate::{Error, memory};

impl Mesh {
    /// Builds a mesh with every face open. [`Builder`] has more choices.
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::surface::Mesh;
    ///
    /// let points = [[0., 0., 0.], [2., 0., 0.], [2., 1., 0.], [0., 1., 0.]];
    /// let rectangle = Mesh::new(&points, &[[0, 1, 2], [0, 2, 3]])?;
    /// assert_eq!(rectangle.bounds(), [[0., 0., 0.], [2., 1., 0.]]);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Builder::finish`].
    pub fn new(points: &[[f64; 3]], triangles: &[[usize; 3]]) -> Result<Self, Error> {
        let mut builder = Builder::new();
        for &point in points {
            builder.push_vertex(point)?;
        }
        for corners in triangles {
            builder.push_face(corners)?;
        }
        builder.finish()
    }
}

impl Builder {
    /// Repairs the mesh, and prepares it for searches.
    ///
    /// # Errors
    /// If a corner, a closed face or a closed vertex does not exist, a corner has an invalid
    /// coordinate, the welding distance is negative, no open face is left, the
    /// [hook](Self::on_progress) cancels, or memory runs out.
    pub fn finish(self) -> Result<Mesh, Error> {
        if let Some(error) = self.deferred_error {
            return Err(error);
        }
        self.check_corner_coordinates()?;
        assemble(self)
    }
}

/// Builds the mesh. The coordinates of the faces' corners must have been checked.
fn assemble(input: Builder) -> Result<Mesh, Error> {
    let hook = &input.hook;
    let mut repairs = Repairs::default();

    let meter = &mut hook.meter("checking", (input.faces.len() + input.vertices.len()) as u64);
    let bounds = bounds_of_faces(&input, meter)?;
    check_choices(&input)?;
    // All that follows is in the internal unit, where no square overflows or vanishes. Dividing by
    // a power of two loses no digit.
    let largest = bounds.largest_coordinate();
    let unit = power_of_two_at_most(largest.max(f64::MIN_POSITIVE));
    let points = in_unit(&input.vertices, unit, meter)?;

    let weld_distance = match input.welding {
        Welding::Auto => Some(WELD * largest / unit),
        Welding::Within(distance) => Some(distance / unit),
        Welding::Off => None,
    };
    let height = bounds.high.z - bounds.low.z;
    let floor_thickness = (FLOOR * height / unit).max(weld_distance.unwrap_or(0.0));
    let floor_top = bounds.low.z / unit + floor_thickness;

    let mut welds = Sets::new(points.len())?;
    if let Some(distance) = weld_distance {
        let meter = &mut hook.meter("welding", points.len() as u64);
        weld::merge_near_points(&points, distance, &mut welds, meter)?;
    }
    let is_closed = closed_vertex_mask(&input, &mut welds)?;
    let mut soup = split_faces(&input, points, &is_closed, floor_top, &mut repairs, hook)?;
    let all_closed = soup.open.is_empty() && repairs.closed_faces > 0;
    apply_welds(&mut soup, welds, hook)?;
    repairs.collapsed_faces += collapsed::repair(&mut soup.open, &mut soup.points, hook)?;
    if soup.open.is_empty() {
        return Err(if all_closed { Error::NoOpenFace } else { Error::CollapsedMesh });
    }
    check_count(soup.open.len(), "triangles")?;
    let bounds = bounds.in_unit(unit);
    repairs.duplicate_faces = morton::sort_and_dedup(&mut soup.open, &soup.points, bounds, hook)?;

    let chosen_width = match input.welding {
        Welding::Within(distance) => Some(distance / unit),
        Welding::Auto | Welding::Off => None,
    };
    let is_welded = input.welding != Welding::Off;
    if is_welded
        && let Some(width) = seams::join(&mut soup, chosen_width, bounds, &mut repairs, hook)?
    {
        repairs.suggest_weld(width * unit);
    }

    let connected = connect(&soup.points, &soup.open, hook)?;
    let mut vertex_numbers = soup.representatives;
    repairs.non_manifold_edges = connected.non_manifold_edges;
    let mut meter = hook.meter("numbering", vertex_numbers.len() as u64);
    let mut given_numbers = memory::filled(connected.topology.points.len(), UNUSED)?;
    for (number, given) in vertex_numbers.iter_mut().zip(0..) {
        repairs.welded_vertices += usize::from(*number != given);
        *number = connected.vertex_numbers[*number as usize];
        if *number == UNUSED {
            repairs.unused_vertices += 1;
        } else {
            given_numbers[*number as usize] = given;
        }
        meter.advance(1)?;
    }

    let topology = connected.topology;
    let bvh = Bvh::new(&topology, hook)?;
    if let Some(distance) = repairs.suggested_weld()
        && thin_wall::exists(&topology, &bvh, distance / unit, hook)?
    {
        repairs.withdraw_weld();
    }
    let Builder { vertices, faces, .. } = input;
    Ok(Mesh {
        vertices,
        faces,
        vertex_numbers: Arc::new(vertex_numbers),
        given_numbers,
        unit,
        diagonal: bounds.diagonal() * unit,
        topology: Arc::new(topology),
        bvh,
        repairs,
        is_welded,
    })
}

/// Returns the box around all faces of three or more corners, open or closed. Fails if there is no
/// corner, or one does not exist.
fn bounds_of_faces(input: &Builder, meter: &mut Meter) -> Result<Bounds, Error> {
    if input.faces.items().is_empty() {
        return Err(Error::NoFaces);
    }
    let mut bounds = Bounds::EMPTY;
    for face in 0..input.faces.len() {
        let corners = &input.faces[face];
        for &corner in corners {
            let corner = corner as usize;
            let Some(&point) = input.vertices.get(corner) else {
                return Err(Error::NoSuchCorner { face, corner, count: input.vertices.len() });
            };
            if corners.len() >= 3 {
                bounds.include(point.into());
            }
        }
        advance_by_face(meter, corners)?;
    }
    // With no such face the build fails later, and needs finite numbers until then.
    if !bounds.low.is_finite() {
        bounds.include(DVec3::ZERO);
    }
    Ok(bounds)
}

/// Counts one face as done. A polygon's further corners count as effort.
fn advance_by_face(meter: &mut Meter, corners: &[u32]) -> Result<(), Error> {
    let further_corners = corners.len().saturating_sub(3);
    meter.advance_uneven(1, further_corners)
}

fn check_choices(input: &Builder) -> Result<(), Error> {
    let count = input.faces.len();
    if let Some(&face) = input.closed_faces.iter().find(|&&face| face >= count) {
        return Err(Error::NoSuchFace { face, count });
    }
    let count = input.vertices.len();
    if let Some(&vertex) = input.closed_vertices.iter().find(|&&vertex| vertex >= count) {
        return Err(Error::NoSuchVertex { vertex, count });
    }
    if let Welding::Within(distance) = input.welding
        && !(0.0..f64::INFINITY).contains(&distance)
    {
        return Err(Error::invalid(format!(
            "the welding distance is {distance:?}; expected 0 or more"
        )));
    }
    Ok(())
}

/// Rounds a positive, normal number down to a power of two, by clearing its fraction bits.
fn power_of_two_at_most(value: f64) -> f64 {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    f64::from_bits((value.to_bits() >> FRACTION_BITS) << FRACTION_BITS)
}

fn in_unit(vertices: &[[f64; 3]], unit: f64, meter: &mut Meter) -> Result<Vec<DVec3>, Error> {
    let mut points = memory::with_capacity(vertices.len())?;
    for &vertex in vertices {
        points.push(DVec3::from(vertex) / unit);
        meter.advance(1)?;
    }
    Ok(points)
}

/// Returns for each vertex whether it is closed, or is welded to one that is.
fn closed_vertex_mask(input: &Builder, welds: &mut Sets) -> Result<Vec<bool>, Error> {
    let mut is_closed = memory::filled(input.vertices.len(), false)?;
    if input.closed_vertices.is_empty() {
        return Ok(is_closed);
    }
    for &vertex in &input.closed_vertices {
        is_closed[welds.least(vertex as u32) as usize] = true;
    }
    for vertex in 0..is_closed.len() {
        is_closed[vertex] = is_closed[welds.least(vertex as u32) as usize];
    }
    Ok(is_closed)
}

/// Triangulates the faces. A face is on the floor if no corner is above `floor_top`.
fn split_faces(
    input: &Builder,
    points: Vec<DVec3>,
    is_closed_vertex: &[bool],
    floor_top: f64,
    repairs: &mut Repairs,
    hook: &Hook,
) -> Result<Soup, Error> {
    let faces = &input.faces;
    let meter = &mut hook.meter("splitting", faces.len() as u64);
    let mut is_listed = memory::filled(faces.len(), false)?;
    for &face in &input.closed_faces {
        is_listed[face] = true;
    }
    let has_closed_corner =
        |corners: &[u32]| corners.iter().any(|&corner| is_closed_vertex[corner as usize]);
    let is_on_floor =
        |corners: &[u32]| corners.iter().all(|&corner| points[corner as usize].z <= floor_top);

    let mut open = Vec::new();
    let mut closed = Vec::new();
    // A face has two triangles fewer than it has corners.
    memory::reserve(&mut open, faces.items().len().saturating_sub(2 * faces.len()))?;
    repairs.is_floor_missing = input.floor_closed;
    let mut triangulator = Triangulator::default();
    for (face, is_listed) in is_listed.into_iter().enumerate() {
        let corners = &faces[face];
        let is_closed_floor = input.floor_closed && corners.len() >= 3 && is_on_floor(corners);
        repairs.is_floor_missing &= !is_closed_floor;
        if is_listed || is_closed_floor || has_closed_corner(corners) {
            repairs.closed_faces += 1;
            if corners.len() >= 3 {
                triangulator.split(&points, face as u32, corners, &mut closed, meter)?;
            }
        } else if corners.len() < 3 {
            repairs.collapsed_faces += 1;
        } else {
            triangulator.split(&points, face as u32, corners, &mut open, meter)?;
        }
        advance_by_face(meter, corners)?;
    }
    Ok(Soup { points, open, closed, representatives: Vec::new() })
}

/// Adds the ends of empty edges to `welds`, and changes the corners of the triangles to match.
fn apply_welds(soup: &mut Soup, mut welds: Sets, hook: &Hook) -> Result<(), Error> {
    let Soup { points, open, closed, representatives } = soup;
    // Two passes over the open triangles, and one over the vertices and the closed ones.
    let meter = &mut hook.meter("welding", (2 * open.len() + points.len() + closed.len()) as u64);
    weld::merge_empty_edges(points, open, &mut welds, meter)?;

    memory::reserve(representatives, points.len())?;
    for vertex in 0..points.len() as u32 {
        representatives.push(welds.least(vertex));
        meter.advance(1)?;
    }
    for triangle in open.iter_mut().chain(closed) {
        triangle.corners = triangle.corners.map(|corner| representatives[corner as usize]);
        meter.advance(1)?;
    }
    Ok(())
}
