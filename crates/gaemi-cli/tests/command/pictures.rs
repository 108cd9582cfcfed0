//! `--show` and `--picture`.

use std::path::Path;

use crate::sandbox::Sandbox;
use snapbox::{Data, assert_data_eq};

fn examples() -> Sandbox {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let files =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    files.fold(Sandbox::new(), |sandbox, path| {
        sandbox.with(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap())
    })
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn figures_match_their_snapshots() {
    let (sandbox, folder) =
        (examples(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots"));
    for (name, command) in [
        ("escape", "escape escape.txt"),
        ("keys", "keys keys.txt"),
        ("ant", "ant ant.txt"),
        ("check", "level check crypt.txt --spent a"),
        ("route", "level route tower.txt --legend tower.toml --goal treasure"),
        ("tortuosity", "volume tortuosity rock.npz"),
    ] {
        let (plain, shown) = (
            sandbox.run(command).stdout,
            sandbox.run(&format!("{command} --show --picture a.svg")).stdout,
        );
        let snapshot = |kind| Data::read_from(&folder.join(name).with_extension(kind), None).raw();
        assert_data_eq!(shown.strip_prefix(&plain).unwrap(), snapshot("txt"));
        assert_data_eq!(text(sandbox.read("a.svg")), snapshot("svg"));
    }
}

#[test]
fn an_image_shows_its_route_or_its_bands() {
    let (sandbox, route, near) = (examples(), [0xd5, 0x5e, 0x00], [0xfd, 0xe8, 0x30]);
    for (command, colour) in [
        ("volume route yard.map --queries yard.csv", route),
        ("volume route rock.npz --from 0,:,: --to last,:,: --view 180,0", [0x00, 0x72, 0xb2]),
        ("volume field yard.map --from 1,1", near),
        ("volume field yard.map --from 1,1 --from 18,1 --nearest n.npy", [0xe6, 0x9f, 0x00]),
        (
            "volume route vessel-cost.nii.gz --cost mean --from 6,36,10 --to 9,38,10",
            [0x61, 0x9f, 0x8c],
        ),
        ("surface route shed.obj --from 1,0,1 --to 6,1,1", route),
    ] {
        assert_eq!(
            sandbox.answer(&format!("{command} --picture a.png")),
            sandbox.answer(&command.replace("--view 180,0", ""))
        );
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        assert!(pixels.as_chunks().0.contains(&colour), "{command}");
    }
}

#[test]
fn a_polyline_has_the_coordinates_of_the_input() {
    let sandbox = examples().with("q", "1 1 3 1\n1 1 2 7\n7 1 7 2\n");
    sandbox.answer("volume route yard.map --queries q --picture a.obj");
    let lines = "o route-1\nv 1.0 1.0 0.0\nv 2.0 1.0 0.0\nv 3.0 1.0 0.0\nl 1 2\nl 2 3\no route-3\nv 7.0 1.0 0.0\nv 7.0 2.0 0.0\nl 4 5\n";
    assert!(text(sandbox.read("a.obj")).ends_with(lines));
}

#[test]
fn the_first_few_cases_are_drawn_unless_one_is_picked() {
    let sandbox = Sandbox::new().with("in", "1 1 2\nSE\n\n".repeat(9)).with("kept.svg", "old");
    let shown = sandbox.answer("escape in --show");
    assert!(shown.matches("Case").count() == 4 && shown.contains("first 4 of 9"));
    let picked = sandbox.answer("escape in --show --case 7");
    assert!(picked.matches("Case").count() == 1 && picked.contains("Case 7"));
    assert!(sandbox.refusal("escape in --case 10 --picture kept.svg").contains("9 cases"));
    assert!(sandbox.refusal("escape in --picture a.png").contains(".svg or .obj"));
    assert_eq!(sandbox.read("kept.svg"), b"old");
    assert_eq!(sandbox.run("escape in --show --json").stdout, sandbox.answer("escape in --json"));
}

#[test]
fn a_large_level_is_reduced_and_wrapped() {
    let sandbox = Sandbox::new()
        .with("a", format!("@{}", format!("{}\n", ".#$.".repeat(300)).repeat(900)) + ">");
    let shown = sandbox.run_in_columns(50, "level route a --show --picture a.svg").stdout;
    assert!(shown.contains("Too large") && shown.lines().all(|line| line.chars().count() <= 50));
    assert!(sandbox.read("a.svg").len() < 10 << 20);
}

#[test]
fn users_text_stays_text() {
    let sandbox = Sandbox::new().with("<a&\u{1b}", "<&").with("l", "start = '<'\nexit = '&'");
    let shown = sandbox.answer("level route <a&\u{1b} --legend l --show --picture a.svg");
    let picture = text(sandbox.read("a.svg"));
    assert!(
        !shown.contains('\u{1b}')
            && picture.contains(">&lt;a&amp;\\u{1b}: 1 step<")
            && picture.contains(">&amp;<")
    );
}

#[test]
fn odd_shapes_can_be_drawn() {
    let sandbox =
        Sandbox::new().with("line.obj", "v 0 0 0\nv 0 0 1e200\nf 1 2 2\n").with("one.raw", [1]);
    for walk in [
        "1e300 1e-300 1\n0 0 0\n0 0 0",
        "1e-300 1e300 1e300\n0 0 0\n0 1e300 1e300",
        "1 1 1\n0 0 0\n1 1 0",
    ] {
        let sandbox = Sandbox::new().with("in", walk);
        assert!(
            sandbox.answer("ant in --show --picture a.svg").contains('G')
                && !text(sandbox.read("a.svg")).contains("NaN")
        );
    }
    for command in [
        "surface route line.obj --from vertex:0 --to vertex:1 --view 0,90",
        "volume route one.raw --shape 1,1,1 --from 0,0,0 --to 0,0,0",
    ] {
        assert!(
            sandbox.run(&format!("{command} --show --picture a.png")).stdout.contains('S'),
            "{command}"
        );
    }
}

#[test]
fn a_reduced_picture_keeps_thin_walls_and_the_ends() {
    let row = ".".repeat(400) + "\n";
    let level = format!("{row}.@\n{}{}\n{}.>", row.repeat(149), "#".repeat(400), row.repeat(149));
    let shown = Sandbox::new().with("a", level).run("level check a --show").stdout;
    let drawing = shown.split_once("column 0 on").unwrap().1;
    assert!(
        ["\n@", "\n:::::::", "\n!", "partly wall"].iter().all(|part| drawing.contains(part)),
        "{drawing}"
    );
}

#[test]
fn a_field_reads_without_colour_even_on_a_coarse_mesh() {
    for command in ["volume field yard.map --from 1,1", "surface field shed.obj --from 3,0,1"] {
        let shown = examples().answer(&format!("{command} --show"));
        assert!(shown.contains("000111") && shown.contains("0 near to 9 far"), "{shown}");
    }
}
