//! The costs that the benchmark runs on, in C order.

use gaemi_testkit::Rng;

pub(crate) const SIDE: usize = 256;
pub(crate) const SHAPE: [usize; 3] = [SIDE; 3];
const CELLS: usize = SIDE.pow(3);

/// Smooth noise is white noise after three box blurs of this radius, which is nearly a Gaussian one.
const BLUR_RADIUS: usize = 4;
const TUBE_COUNT: usize = 40;
const TUBE_RADIUS: f32 = 6.0;

/// Costs, and two open cells that are far apart.
pub(crate) struct Workload {
    pub(crate) costs: Vec<f32>,
    pub(crate) ends: [[usize; 3]; 2],
}

type Maker = fn() -> Workload;

pub(crate) const ALL: [(&str, Maker); 3] = [("noise", noise), ("smooth", smooth), ("tubes", tubes)];

const CORNERS: [[usize; 3]; 2] = [[0; 3], [SIDE - 1; 3]];

/// Whole numbers from 1 to 255.
fn noise() -> Workload {
    let mut rng = Rng::with_seed(1);
    Workload { costs: (0..CELLS).map(|_| f32::from(rng.u8(1..))).collect(), ends: CORNERS }
}

/// The exponential of smooth noise.
fn smooth() -> Workload {
    Workload { costs: smooth_noise().into_iter().map(f32::exp).collect(), ends: CORNERS }
}

/// A tree of winding tubes with walls outside. A cell costs 1 + 1e5 (1 - depth)^16, where the depth
/// is 1 on a tube's axis and 0 at its wall.
fn tubes() -> Workload {
    let mut rng = Rng::with_seed(1);
    let mut depths = vec![0.0_f32; CELLS];
    let mut axis_points = vec![[TUBE_RADIUS + 1.0; 3]];
    for _ in 0..TUBE_COUNT {
        let mut point = axis_points[rng.usize(..axis_points.len())];
        let mut heading = [(); 3].map(|()| rng.f32() - 0.5);
        for _ in 0..2 * SIDE {
            let speed = heading.iter().map(|part| part * part).sum::<f32>().sqrt();
            for axis in 0..3 {
                heading[axis] = heading[axis] / speed + 0.3 * (rng.f32() - 0.5);
                let room = TUBE_RADIUS + 1.0..SIDE as f32 - TUBE_RADIUS - 2.0;
                if !room.contains(&(point[axis] + heading[axis])) {
                    heading[axis] = -heading[axis];
                }
                point[axis] += heading[axis];
            }
            dig_ball(&mut depths, point);
            axis_points.push(point);
        }
    }
    let cost =
        |depth: f32| if depth > 0.0 { 1.0 + 1e5 * (1.0 - depth).powi(16) } else { f32::INFINITY };
    let cells = axis_points.iter().map(|point| point.map(|along| along as usize));
    let first = cells.clone().min_by_key(|cell| cell.iter().sum::<usize>()).unwrap();
    let last = cells.max_by_key(|cell| cell.iter().sum::<usize>()).unwrap();
    Workload { costs: depths.into_iter().map(cost).collect(), ends: [first, last] }
}

/// Vessels: the cells near the axes of the tubes, which leave the volume nearly empty.
pub(crate) fn vessels() -> Vec<bool> {
    tubes().costs.into_iter().map(|cost| cost < 1.001).collect()
}

fn dig_ball(depths: &mut [f32], centre: [f32; 3]) {
    let span =
        |axis: usize| (centre[axis] - TUBE_RADIUS) as usize..=(centre[axis] + TUBE_RADIUS) as usize;
    for i in span(0) {
        for j in span(1) {
            for k in span(2) {
                let squares =
                    [i, j, k].into_iter().zip(centre).map(|(a, b)| (a as f32 - b).powi(2));
                let depth = &mut depths[(i * SIDE + j) * SIDE + k];
                *depth = depth.max(1.0 - squares.sum::<f32>().sqrt() / TUBE_RADIUS);
            }
        }
    }
}

/// Pores: the cells where smooth noise is high, about 38% of all.
pub(crate) fn pores() -> Vec<bool> {
    smooth_noise().into_iter().map(|value| value > 0.3).collect()
}

/// Its mean is 0 and its standard deviation 1.
pub(crate) fn smooth_noise() -> Vec<f32> {
    let mut rng = Rng::with_seed(1);
    let mut values: Vec<f32> = (0..CELLS).map(|_| rng.f32() - 0.5).collect();
    for stride in [1, SIDE, SIDE * SIDE].repeat(3) {
        // The volume wraps round at its ends.
        let mut blurred = vec![0.0; CELLS];
        values.rotate_left(BLUR_RADIUS * stride);
        for _ in 0..=2 * BLUR_RADIUS {
            blurred.iter_mut().zip(&values).for_each(|(sum, value)| *sum += value);
            values.rotate_right(stride);
        }
        values = blurred;
    }
    let mean = values.iter().map(|&value| f64::from(value)).sum::<f64>() / CELLS as f64;
    let squares = values.iter().map(|&value| (f64::from(value) - mean).powi(2));
    let deviation = (squares.sum::<f64>() / CELLS as f64).sqrt();
    values.iter().map(|&value| ((f64::from(value) - mean) / deviation) as f32).collect()
}
