//! Times fields with heights and in degrees beside gaemi's own with `mean` costs, and hiking time
//! beside SciPy's Dijkstra.
//!
//! `cargo bench --bench terrain -- WORD` runs only the rows that contain WORD. Needs Python 3.

use std::fs;
use std::path::Path;

use gaemi::volume::{
    Field, Frame, Moves, Options, Place, Projection, SliceOptions, Slope, Volume, World,
};
use gaemi_testkit::Rng;
use gaemi_testkit::bench::{Peer, is_wanted, print_head, print_row, shown, timed};
use glam::DVec3;

const MAP: [usize; 3] = [1, 4096, 4096];
const SCAN: [usize; 3] = [256; 3];
/// The size of a cell, in metres.
const SPACING: f64 = 30.0;

fn main() {
    print_head();
    time_hike();
    println!("\n| Field | With `mean` costs | Time | Ratio | Target |\n|---|--:|--:|--:|--:|");
    for (name, shape) in [("4096²", MAP), ("256³", SCAN)] {
        let heights = hills(shape, 1);
        let costs: Vec<_> = hills(shape, 2).iter().map(|hill| (hill / 200.0).exp()).collect();
        let with_costs = Volume::from_costs(shape, &costs, &SliceOptions::new()).unwrap();
        let bare = Volume::from_fn(shape, |_| true).unwrap();
        let climbing = |volume: &Volume| with_heights(volume.clone(), &heights);
        let mut cases =
            vec![("heights", climbing(&bare)), ("heights and costs", climbing(&with_costs))];
        if shape == MAP {
            cases.push(("degrees and costs", with_costs.clone().with_frame(in_degrees())));
        }
        let all_moves =
            if shape == MAP { [Moves::Four, Moves::Eight] } else { [Moves::Six, Moves::TwentySix] };
        for moves in all_moves {
            let options = Options::new().moves(moves).threads(1);
            let mut base_time = None;
            for (kind, volume) in &cases {
                let row = format!("{name}, {} moves, {kind}", moves.name());
                if is_wanted(&row) {
                    let base =
                        *base_time.get_or_insert_with(|| time_field(&with_costs, &options).1);
                    let time = time_field(volume, &options).1;
                    println!(
                        "| {row} | {} | {} | **{:.2}** | 2 |",
                        shown(base),
                        shown(time),
                        time / base
                    );
                }
            }
        }
    }
}

fn time_hike() {
    let row = "4096², hiking time";
    if !is_wanted(row) {
        return;
    }
    let heights = hills(MAP, 1);
    let volume = with_heights(Volume::from_fn(MAP, |_| true).unwrap(), &heights);
    let (field, ours) = time_field(&volume, &Options::new().slope(Slope::Tobler).threads(1));
    print_row(row, ours, 8, || {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/terrain/peer.py");
        let file = folder.join("heights.raw").display().to_string();
        fs::write(&file, bytemuck::cast_slice(&heights)).unwrap();
        let seconds =
            Peer::new(folder, &["scipy"], script).run(&[&file, &SPACING.to_string()])[0][0];
        let theirs: Vec<f32> = bytemuck::pod_collect_to_vec(&fs::read(file + ".seconds").unwrap());
        assert_eq!(theirs.len(), heights.len());
        for (&ours, theirs) in field.distances().iter().zip(theirs) {
            assert!((ours - theirs).abs() <= f32::EPSILON * ours, "{ours} but {theirs}");
        }
        ("SciPy's `dijkstra`", seconds)
    });
}

/// Times the field from the middle cell.
fn time_field(volume: &Volume, options: &Options) -> (Field, f64) {
    let options = if volume.frame().is_on_globe() {
        options.clone()
    } else {
        options.clone().spacing([SPACING])
    };
    let middle = volume.shape().map(|side| side / 2);
    timed(|| volume.field(middle, &options).unwrap().found().unwrap())
}

fn with_heights(volume: Volume, heights: &[f32]) -> Volume {
    volume.with_heights(heights, &SliceOptions::new()).unwrap()
}

/// Returns the frame of a map from 60 degrees north, with cells of an arcsecond.
fn in_degrees() -> Frame {
    let size = 1.0 / 3600.0;
    Frame::TWO_AXES.with_place(Some(Place {
        steps: [DVec3::ZERO, -size * DVec3::Y, size * DVec3::X],
        origin: DVec3::new(10.0, 60.0, 0.0),
        world: World::Map { epsg: Some(4326), projection: Projection::Degrees },
    }))
}

/// Returns heights in metres: waves of 8 to 256 cells in random directions, each with a slope of
/// up to 1 in 8, under a metre of noise.
fn hills(shape: [usize; 3], seed: u64) -> Vec<f32> {
    let mut rng = Rng::with_seed(seed);
    let mut heights: Vec<f32> = (0..shape.iter().product()).map(|_: usize| rng.f32()).collect();
    for period in [8.0, 16.0, 32.0, 64.0, 128.0, 256.0_f64].repeat(2) {
        let direction = DVec3::from([(); 3].map(|()| rng.f64() - 0.5)).normalize();
        let wave = (direction * std::f64::consts::TAU / period).as_vec3();
        let amplitude = (SPACING * period / 50.0) as f32;
        for (row, heights) in heights.chunks_mut(shape[2]).enumerate() {
            let phase = wave.x * (row / shape[1]) as f32 + wave.y * (row % shape[1]) as f32;
            for (column, height) in heights.iter_mut().enumerate() {
                *height += amplitude * (phase + wave.z * column as f32).sin();
            }
        }
    }
    heights
}
