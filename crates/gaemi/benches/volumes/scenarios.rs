//! Times the whole scenarios of Moving AI's Warframe maps, and checks their published lengths.

use std::fs::read_to_string;

use gaemi::format::volume::queries;
use gaemi::volume::{Moves, Options};
use gaemi_testkit::bench::{data_file, is_wanted, shown, timed};

use crate::workloads;

const MAPS: [&str; 4] = ["Simple", "Complex", "A1", "BC1"];
/// The most by which a length may differ from the published one, which is rounded.
const TOLERANCE: f64 = 1e-5;

pub(crate) fn time_all() {
    println!("\n| Task | Cells | Queries | Time |\n|---|--:|--:|--:|");
    for map in MAPS {
        let task = format!("{map}, whole scenario");
        if is_wanted(&task) {
            time_scenario(map, &task);
        }
    }
}

fn time_scenario(map: &str, task: &str) {
    let Some(contents) = workloads::public(&format!("{map}.3dmap")) else { return };
    let Some(path) = data_file(&format!("{map}.3dmap.3dscen")) else { return };
    let text = read_to_string(path).unwrap();
    let rows = queries(text.as_bytes(), &contents).map(Result::unwrap);
    let pairs: Vec<_> = rows.map(|query| [query.start(), query.goal()]).collect();

    let volume = contents.volume();
    let options = Options::new().moves(Moves::TwentySix).threads(1);
    let (lengths, seconds) = timed(|| volume.distances(&pairs, &options).unwrap().found().unwrap());

    // After two lines of heading, each has a start, a goal and then the length.
    let lines: Vec<_> = text.lines().skip(2).collect();
    assert_eq!(lines.len(), lengths.len());
    for (line, length) in lines.into_iter().zip(lengths) {
        let published: f64 = line.split_whitespace().nth(6).unwrap().parse().unwrap();
        assert!((length - published).abs() < TOLERANCE, "{length} for {line}");
    }
    let [a, b, c] = volume.shape();
    println!("| {task} | {a} x {b} x {c} | {} | {} |", pairs.len(), shown(seconds));
}
