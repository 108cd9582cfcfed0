//! Tasks that are held to another of gaemi's own.

use gaemi::Outcome;
use gaemi::volume::{Field, Moves, Options, Region, SliceOptions, Solver, Sources, Volume};
use gaemi_testkit::bench::{is_wanted, shown, timed};
use gaemi_testkit::{Grid, Rng};

use crate::workloads::{self, SHAPE, SIDE};

const CUBE: [usize; 3] = [512, 512, 256];
/// Both have as many cells as the cube.
const FLAT_SHAPES: [[usize; 3]; 2] = [[1, 8192, 8192], [8192, 8192, 1]];

pub(crate) fn time_all() {
    println!("\n| Task | Beside | Its time | Time | Ratio | Target |\n|---|---|--:|--:|--:|--:|");
    let pores = Volume::from_slice(SHAPE, &workloads::pores(), &SliceOptions::new()).unwrap();
    for (name, make) in workloads::ALL {
        let workload = make();
        let volume = Volume::from_costs(SHAPE, &workload.costs, &SliceOptions::new()).unwrap();
        time_threads(&format!("{name}, 6"), &volume, workload.ends[0].into(), Moves::Six);
        time_threads(&format!("{name}, 26"), &volume, workload.ends[0].into(), Moves::TwentySix);
    }
    time_threads("pores without costs, 26", &pores, face(0), Moves::TwentySix);

    time_faces("pores", &pores);
    time_faces("30% walls", &with_walls(SHAPE, 0.3));
    time_nearest("6", Moves::Six);
    time_nearest("26", Moves::TwentySix);
    time_unreachable_pairs();
    for (name, walls) in [("empty", 0.0), ("30% walls", 0.3)] {
        time_flat_shapes(name, walls, "6", Moves::Six);
        time_flat_shapes(name, walls, "26", Moves::TwentySix);
    }
}

fn print_row(task: &str, beside: &str, [theirs, ours]: [f64; 2], target: f64) {
    let times = format!("{} | {}", shown(theirs), shown(ours));
    println!("| {task} | {beside} | {times} | **{:.2}x** | {target}x |", theirs / ours);
}

fn face(floor: usize) -> Region {
    [floor..floor + 1, 0..SIDE, 0..SIDE].into()
}

fn with_walls(shape: [usize; 3], walls: f64) -> Volume {
    let grid = Grid::random(&mut Rng::with_seed(1), shape, walls);
    Volume::from_slice(shape, &grid.open, &SliceOptions::new()).unwrap()
}

fn time_field(volume: &Volume, from: &Region, options: &Options) -> (Field, f64) {
    timed(|| volume.field(from, options).unwrap().found().unwrap())
}

fn time_threads(name: &str, volume: &Volume, from: Region, moves: Moves) {
    let task = format!("{name}-move field, two threads");
    if !is_wanted(&task) {
        return;
    }
    let options = Options::new().moves(moves);
    let (expected, alone) = time_field(volume, &from, &options.clone().threads(1));
    let (field, together) = time_field(volume, &from, &options.threads(2));
    assert!(field.distances() == expected.distances(), "the fields differ");
    print_row(&task, "one thread", [alone, together], 1.5);
}

fn time_faces(name: &str, volume: &Volume) {
    let task = format!("{name}, 26-move route from face to face");
    if !is_wanted(&task) {
        return;
    }
    let options = Options::new().moves(Moves::TwentySix).threads(1);
    let (field, field_time) = time_field(volume, &face(0), &options);
    let (route, route_time) = timed(|| volume.route(face(0), face(SIDE - 1), &options).unwrap());
    let last_face = &field.distances()[(SIDE - 1) * SIDE * SIDE..];
    let least = last_face.iter().copied().fold(f32::INFINITY, f32::min);
    assert!((route.found().unwrap().length() as f32 - least).abs() <= least * f32::EPSILON);
    print_row(&task, "the field", [field_time, route_time], 1.0);
}

fn time_nearest(count: &str, moves: Moves) {
    let task = format!("vessels, {count}-move field with the nearest of 20 sources");
    if !is_wanted(&task) {
        return;
    }
    let grid = Grid { shape: SHAPE, open: workloads::vessels() };
    let volume = Volume::from_slice(SHAPE, &grid.open, &SliceOptions::new()).unwrap();
    let rng = &mut Rng::with_seed(1);
    let mut sources = Sources::new();
    for _ in 0..20 {
        sources.push(grid.open_cell(rng)).unwrap();
    }
    let [(plain, plain_time), (field, time)] = [false, true].map(|nearest| {
        let options = Options::new().moves(moves).nearest(nearest).threads(1);
        let mut solver = Solver::new(&volume, &options).unwrap();
        timed(|| solver.field_from(&sources).unwrap().found().unwrap())
    });
    assert_eq!(field.reached_count(), plain.reached_count());
    print_row(&task, "the plain field", [plain_time, time], 0.5);
}

/// A solver caches connected components, which a new solver for each pair cannot.
fn time_unreachable_pairs() {
    let task = "50 pairs that a wall separates, 6 moves, one solver";
    if !is_wanted(task) {
        return;
    }
    let volume = Volume::from_fn(SHAPE, |[floor, ..]| floor != SIDE / 2).unwrap();
    let new_solver = || Solver::new(&volume, &Options::new()).unwrap();
    let ask = |solver: &mut Solver, row| {
        assert_eq!(solver.length([0, row, 0], [SIDE - 1, row, 0]), Ok(Outcome::Unreachable));
    };
    let ((), apart) = timed(|| (0..50).for_each(|row| ask(&mut new_solver(), row)));
    let ((), together) = timed(|| {
        let mut solver = new_solver();
        (0..50).for_each(|row| ask(&mut solver, row));
    });
    print_row(task, "a solver for each", [apart, together], 10.0);
}

fn time_flat_shapes(name: &str, walls: f64, count: &str, moves: Moves) {
    let time = |shape: [usize; 3]| {
        // A single cell might be shut in.
        let corner = Region::from(shape.map(|side| 0..side.min(8)));
        let volume = with_walls(shape, walls);
        let (field, seconds) =
            time_field(&volume, &corner, &Options::new().moves(moves).threads(1));
        assert!(field.reached_count() > volume.open_count() / 2);
        seconds
    };
    let mut cube_time = None;
    for shape @ [a, b, c] in FLAT_SHAPES {
        let task = format!("{name}, {count}-move field of {a} x {b} x {c}");
        if is_wanted(&task) {
            let cube_time = *cube_time.get_or_insert_with(|| time(CUBE));
            print_row(&task, "512 x 512 x 256", [cube_time, time(shape)], 0.5);
        }
    }
}
