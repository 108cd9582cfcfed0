//! `gaemi volume` with costs, sources and scans, as a user runs it.

use std::io::Cursor;

use crate::sandbox::Sandbox;
use gaemi::format::volume::{self, Options};
use gaemi::format::write::{self, Element};

const INF: f32 = f32::INFINITY;
/// Where the values of a small `.npy` file begin.
const NPY_HEADER_BYTES: usize = 128;

fn npy<T: Element>(shape: &[usize], values: &[T]) -> Vec<u8> {
    let mut file = Vec::new();
    write::npy(&mut file, shape, values).unwrap();
    file
}

fn values_of<T: bytemuck::Pod>(file: &[u8]) -> Vec<T> {
    let values = file[NPY_HEADER_BYTES..].chunks(size_of::<T>());
    values.map(bytemuck::pod_read_unaligned).collect()
}

/// A dear cell to walk round, and beyond a wall one that is shut in.
fn marsh() -> Sandbox {
    let costs = [[1.0, 9.0, 2.0, INF, 1.0], [1.0, 0.0, 1.0, f32::NAN, INF]];
    Sandbox::new().with("m.npy", npy(&[2, 5], costs.as_flattened()))
}

/// One row of seven cells, of which the sixth is solid.
fn corridor() -> Sandbox {
    Sandbox::new().with("c.npy", npy(&[1, 7], &[1, 1, 1, 1, 1, 0, 1_i32]))
}

#[test]
fn a_route_reports_its_cost_beside_its_length() {
    let route = "volume route m.npy --from 0,0 --to 0,2";
    assert_eq!(
        marsh().answer(&format!("{route} --cost enter --json")),
        "{\"status\":\"found\",\"cost\":4.0,\"length\":4.0,\"tortuosity\":2.0,\"moves\":4,\
         \"route\":[[0,0],[1,0],[1,1],[1,2],[0,2]]}\n"
    );
    let report = marsh().answer(&format!("{route} --cost mean --spacing 2 --moves 4"));
    assert!(report.starts_with("cost        7.0\nlength      8.0\n"), "{report}");
}

#[test]
fn no_route_has_a_null_cost() {
    let run = marsh().run("volume route m.npy --cost mean --from 0,0 --to 0,4 --json");
    assert_eq!(run.status, 1);
    assert!(run.stdout.contains("\"cost\":null,\"length\":null"), "{}", run.stdout);
}

#[test]
fn a_batch_prints_costs() {
    let sandbox = marsh().with("q.csv", "0,0,0,1\n0,1,0,0\n0,0,0,4\n");
    let costs = sandbox.answer("volume route m.npy --cost enter --queries q.csv");
    assert_eq!(costs, "9.0\n1.0\ninf\n");
}

#[test]
fn a_field_holds_costs_and_has_one_summary_with_or_without_its_array() {
    let sandbox = marsh();
    let field = "volume field m.npy --cost enter --from 0,0 --max-distance 4 --json";
    let summary = "{\"reached\":5,\"open\":7,\"farthest\":[0,2],\"distance\":4.0,\"moves\":4}\n";
    assert_eq!(sandbox.answer(field), summary);
    assert_eq!(sandbox.answer(&format!("{field} -o d.npy --threads 2")), summary);
    let expected = [[0.0, INF, 4.0, INF, INF], [1.0, 1.0, 2.0, INF, INF]];
    assert_eq!(values_of::<f32>(&sandbox.read("d.npy")), expected.as_flattened());
}

#[test]
fn errors_name_cells_as_the_file_does() {
    let sandbox = marsh()
        .with("negative.npy", npy(&[2, 2], &[1.0, 1.0, -2.0, 1.0]))
        .with("far.npy", npy(&[1, 3], &[1.0, 1.0, 1e39]))
        .with("farther.npy", npy(&[1, 3], &[1.0, 1.0, 1e300]));
    for (arguments, expected) in [
        ("field negative.npy --from 0,0", "cell 1,0 "),
        ("field far.npy --from 0,0", "cell 0,2 is too large"),
        ("field far.npy --from 0,0 -o d.npy", "cell 0,2 is too large"),
        ("route farther.npy --from 0,0 --to 0,2", "farther.npy: the distance to cell 0,"),
        ("route m.npy --from 0,0 --to 0,3", "solid if its cost is infinite"),
    ] {
        let message = sandbox.refusal(&format!("volume {arguments} --cost enter"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn sources_are_numbered_in_their_order_and_solid_ones_keep_their_place() {
    let sandbox = corridor().with("s.csv", "row,column\n0,5\n0,3\n");
    let field = "volume field c.npy --from 0,5:6 --from 0,0 --sources s.csv --nearest n.npy";
    assert!(sandbox.run(field).stderr.starts_with("warning: s.csv:2"));
    assert_eq!(values_of::<i32>(&sandbox.read("n.npy")), [1, 1, 3, 3, 3, -1, -1]);
}

#[test]
fn a_label_image_gives_its_values_in_a_type_that_holds_them() {
    let large = 1_i64 << 40;
    let sandbox = corridor().with("s.npy", npy(&[1, 7], &[7, 0, 0, large, 0, 0, 0]));
    let field = "volume field c.npy --sources s.npy";
    sandbox.answer(&format!("{field} --nearest n.npy"));
    assert_eq!(values_of::<i64>(&sandbox.read("n.npy")), [7, 7, large, large, large, -1, -1]);

    assert!(sandbox.answer(&format!("{field} --from 0,6")).starts_with("reached   6 of 6"));
    let message = sandbox.refusal(&format!("{field} --from 0,6 --nearest n.npy"));
    assert!(message.contains("--nearest"), "{message}");
}

#[test]
fn sources_that_cannot_be_used_are_named() {
    let sandbox = corridor().with("solid.csv", "0,5\n").with("outside.csv", "0,0\n0,7\n");
    for (arguments, expected) in [
        ("c.npy --sources solid.csv", "solid.csv: every source is solid"),
        ("c.npy --from 0,5:6", "--from 0,5:6: every cell there is solid"),
        ("c.npy --sources outside.csv", "outside.csv:2"),
        ("c.npy --sources missing.csv", "missing.csv: cannot open it"),
        ("--sources -", "both standard input"),
        ("c.npy", "--from"),
    ] {
        let message = sandbox.refusal(&format!("volume field {arguments}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn sources_can_come_through_a_pipe() {
    let run = corridor().shell("echo 0,6 | gaemi volume field c.npy --sources -");
    assert!(run.stdout.starts_with("reached   1 of 6"), "{}", run.stderr);
}

#[test]
fn every_kind_of_array_reads_back_with_its_spacing() {
    let sandbox = corridor();
    for kind in ["tif", "TIFF", "nii", "nii.gz"] {
        let field = "volume field c.npy --from 0,0 --from 0,3 --spacing 3,0.5";
        sandbox.answer(&format!("{field} -o d.{kind} --nearest n.{kind}"));
        for (name, fifth_value) in [("d", 0.5), ("n", 1.0)] {
            let file = Cursor::new(sandbox.read(&format!("{name}.{kind}")));
            let options = Options::new().open("0:".parse().unwrap()).costs(true);
            let contents = volume::read(file, &options).unwrap();
            assert_eq!(contents.volume().cost([0, 0, 4]), Some(fifth_value), "{name}.{kind}");
            assert_eq!(contents.stored_spacing(), [None, Some(3.0), Some(0.5)], "{name}.{kind}");
        }
    }
    assert!(sandbox.read("d.nii.gz").starts_with(&[0x1f, 0x8b]));
    assert!(sandbox.refusal("volume field c.npy --from 0,0 -o d.gz").contains(".nii.gz"));
}

#[test]
fn nifti_and_tiff_bring_their_own_spacing() {
    let sandbox = corridor();
    sandbox.answer("volume field c.npy --from 0,0 --spacing 3,0.5 -o d.nii --nearest n.tif");
    let route = "volume route --open 0:9 --from 0,0 --to 0,4";
    for (arguments, length) in [
        ("d.nii", "2.0"),
        ("d.nii --spacing 2", "8.0"),
        ("n.tif", "2.0"),
        ("n.tif --spacing 1", "4.0"),
        ("n.tif --spacing file", "2.0"),
    ] {
        let report = sandbox.run(&format!("{route} {arguments}")).stdout;
        assert!(report.starts_with(&format!("length      {length}\n")), "{arguments}: {report}");
    }
    let message = sandbox.refusal(&format!("{route} c.npy --spacing file"));
    assert!(message.contains("stores no spacing"), "{message}");
}

#[test]
fn the_nearest_sources_overwrite_no_input_and_no_other_output() {
    let sandbox = corridor().with("s.npy", npy(&[1, 7], &[1_i32; 7]));
    for outputs in
        ["--nearest c.npy", "--nearest ./s.npy", "--nearest d.npy -o d.npy", "--nearest -"]
    {
        let message = sandbox.refusal(&format!("volume field c.npy --sources s.npy {outputs}"));
        assert!(message.contains("a file of its own"), "{message}");
    }
    assert_eq!(sandbox.file_count(), 2);
}

#[test]
fn a_failed_run_leaves_both_arrays_as_they_were() {
    let sandbox = corridor().with("d.npy", "old").with("n.npy", "old");
    sandbox.refusal("volume field c.npy --from 0,0 -o d.npy --nearest n.npy --show --case 2");
    assert_eq!([sandbox.read("d.npy"), sandbox.read("n.npy")], [b"old"; 2]);
}

#[test]
fn a_folder_is_read_and_its_slices_are_inputs() {
    let sandbox = corridor();
    for name in ["1.tif", "2.tif"] {
        sandbox.answer(&format!("volume field c.npy --from 0,0 -o {name}"));
    }
    let field = "volume field . --open 0:9 --moves 6 --from 0,0,0";
    for _ in 0..2 {
        assert!(sandbox.run(&format!("{field} -o d.npy")).stdout.contains("1,0,4 at 5.0"));
    }
    assert!(sandbox.refusal(&format!("{field} -o 2.tif")).contains("same file as the input"));
}

#[test]
fn the_data_of_a_detached_header_is_an_input() {
    let header =
        "NRRD0004\ntype: uint8\ndimension: 2\nsizes: 1 3\nencoding: raw\ndata file: data\n";
    let sandbox = Sandbox::new().with("a.nhdr", header).with("data", [1, 1, 1]);
    let field = "volume field a.nhdr --from 0,0";
    assert!(sandbox.answer(field).contains("0,2 at 2.0"));
    assert!(sandbox.refusal(&format!("{field} -o data")).contains("same file as the input"));
}

#[test]
fn pictures_show_costs_and_territories_without_colour() {
    let shown = marsh().answer("volume route m.npy --cost enter --from 0,0 --to 0,2 --show");
    assert!(shown.contains("+++++") && shown.contains(". cheap to + dear"), "{shown}");
    let shown =
        corridor().answer("volume field c.npy --from 0,0 --from 0,3 --nearest n.npy --show");
    assert!(shown.contains("aaabbb") && shown.contains("each nearest source"), "{shown}");
}

#[test]
fn a_mask_that_is_read_as_costs_gets_a_warning() {
    let sandbox = Sandbox::new()
        .with("mask.npy", npy(&[1, 7], &[1.0, 1.0, 0.0, 0.0, 0.0, INF, INF]))
        .with("half.npy", npy(&[1, 4], &[1, 1, 0, 0_i32]));
    let route = "volume route --cost mean --from 0,0 --to 0,1";
    let run = sandbox.run(&format!("{route} mask.npy"));
    assert_eq!(run.status, 0);
    assert!(run.stderr.starts_with("warning: mask.npy: most open cells cost 0"), "{}", run.stderr);
    assert!(run.stderr.contains("`--open nonzero`"), "{}", run.stderr);
    for arguments in ["mask.npy --open nonzero", "mask.npy --open 0:", "half.npy"] {
        assert_eq!(sandbox.answer(&format!("{route} {arguments}")), run.stdout);
    }
}

#[test]
fn a_report_under_the_name_of_another_format_is_refused() {
    let sandbox = corridor();
    let route = "volume route c.npy --from 0,0 --to 0,4 -o";
    for name in ["r.txt", "r", "r.log"] {
        sandbox.answer(&format!("{route} {name}"));
    }
    for name in ["r.npy", "r.TIFF", "r.nii", "r.nii.gz", "r.shp"] {
        let message = sandbox.refusal(&format!("{route} {name}"));
        assert!(message.contains(".txt for the report"), "{name}: {message}");
    }
}

#[test]
fn refusals_say_what_to_give_instead() {
    let sandbox = corridor().with("v.mha", "ObjectType = Image\nNDims = 3\n");
    for (arguments, expected) in [
        ("c.npy", "--sources"),
        ("c.npy --from 0,0 --cost costs.npy", "mean, enter"),
        ("c.npy --from 0,0 --cost costs.npy", "the costs go in the main file"),
        ("v.mha --from 0,0", "convert it to NIfTI or NRRD"),
    ] {
        let message = sandbox.refusal(&format!("volume field {arguments}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn one_dear_cell_leaves_a_field_all_its_bands() {
    let mut costs = [1.0_f32; 20];
    costs[19] = 1e9;
    let sandbox = Sandbox::new().with("c.npy", npy(&[1, 20], &costs));
    let shown = sandbox.answer("volume field c.npy --cost enter --from 0,0 --show");
    for band in '0'..='9' {
        assert!(shown.contains(&band.to_string().repeat(5)), "{shown}");
    }
    assert!(shown.contains("bands go by the rank"), "{shown}");
}

#[test]
fn few_labels_take_the_first_colours_and_letters_whatever_their_values() {
    let draw = |first: i32, second: i32| {
        let sandbox = corridor().with("s.npy", npy(&[1, 7], &[first, 0, 0, second, 0, 0, 0]));
        sandbox.answer("volume field c.npy --sources s.npy --nearest n.npy --show")
    };
    assert!(draw(7, 300).contains("aaabbb"));
    // These differ by a multiple of both the number of colours and that of letters.
    assert_eq!(draw(1, 176), draw(7, 300));
}
