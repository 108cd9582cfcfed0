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

fn colours(png: Vec<u8>) -> Vec<[u8; 3]> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut samples).unwrap();
    samples.as_chunks().0.to_vec()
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
        assert!(colours(sandbox.read("a.png")).contains(&colour), "{command}");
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
    assert!(sandbox.refusal("escape in --picture a.gif").contains(".svg or .png or .obj"));
    assert_eq!(sandbox.read("kept.svg"), b"old");
    assert_eq!(sandbox.run("escape in --show --json").stdout, sandbox.answer("escape in --json"));
}

#[test]
fn of_many_levels_the_failing_ones_are_drawn() {
    let level = |number| if number < 5 || number == 6 { "@.>" } else { "@#>" };
    let sandbox = (0..11).fold(Sandbox::new(), |sandbox, number| {
        sandbox.with(&format!("{number:02}.txt"), level(number))
    });
    let drawn = |arguments: &str| {
        sandbox.run(&format!("level check {arguments} --picture a.svg"));
        let picture = text(sandbox.read("a.svg"));
        (0..11).filter(|number| picture.contains(&format!("{number:02}.txt"))).collect::<Vec<_>>()
    };
    assert_eq!(drawn("."), [5, 7, 8, 9]);
    assert!(text(sandbox.read("a.svg")).contains("5 of 11 levels fail. Drew cases 6, 8, 9, 10;"));
    assert_eq!(drawn(". --case 2"), [1]);
    assert_eq!(drawn("00.txt 01.txt 02.txt 03.txt 04.txt"), [0, 1, 2, 3]);

    let sandbox = sandbox.with("01.txt", "@.>#$");
    let shown = sandbox.run("level check 00.txt 01.txt --strict --show").stdout;
    assert!(shown.contains("1 of 2 levels fails. Drew case 2;"), "{shown}");
}

#[test]
fn a_level_without_a_route_displaces_the_others_but_not_from_a_polyline() {
    let sandbox = Sandbox::new()
        .with("a.ldtk", include_str!("../files/linear.ldtk"))
        .with("l", "wall = { value = 1 }\nstart = { class = 'Player' }\nexit = { class = 'Exit' }");
    sandbox.run("level route a.ldtk --legend l --picture a.svg");
    let picture = text(sandbox.read("a.svg"));
    assert!(picture.contains("`Shut`") && !picture.contains("`Open`"));
    sandbox.run("level route a.ldtk --legend l --picture a.obj");
    assert!(text(sandbox.read("a.obj")).contains("o route-1"));
}

#[test]
fn a_figure_as_png_is_red_only_if_it_has_a_fault() {
    let (sandbox, route, fault) = (examples(), [0xd5, 0x5e, 0x00], [0xc8, 0x10, 0x2e]);
    for (command, has_route, has_fault) in [
        ("level check crypt.txt --spent a", true, true),
        ("level check crypt-fixed.txt --spent a", false, false),
        ("level route mine.txt --legend mine.toml", true, false),
        ("escape escape.txt", true, false),
        ("ant ant.txt", true, false),
    ] {
        let drawn = sandbox.run(&format!("{command} --picture a.png"));
        assert_eq!(drawn.stdout, sandbox.run(command).stdout);
        let colours = colours(sandbox.read("a.png"));
        assert_eq!([route, fault].map(|one| colours.contains(&one)), [has_route, has_fault]);
    }
}

/// The terminal's drawing of the check of the file `a`, from its title on.
fn drawn_check(sandbox: &Sandbox, options: &str) -> String {
    let command = format!("level check a{options}");
    let shown = sandbox.run(&format!("{command} --show --picture a.svg")).stdout;
    shown.strip_prefix(&sandbox.run(&command).stdout).unwrap().into()
}

#[test]
fn only_the_guilty_doors_and_keys_are_set_apart() {
    for (level, options, row, caption) in [
        ("@aA.Bcb.C>", "", "@ a A 2 B*c!b*. C!>*", "shut: key behind its own door"),
        ("@.A>#a", "", "@ o A*>*##a*", "shut: key out of reach"),
        ("@.A>", "", "@ o A*>*", "shut: there is no key"),
        ("@aAA>", " --spent a", "@ a*A A*>*", "shut: too few keys"),
        ("$Aa@bBA>", " --spent a", "$!A¹a*@ b B A > ", "stuck after this door"),
        ("$Aa@A$", " --spent a --goal treasure", "$*", "no game gets all"),
        ("@>#$", "", "@ > ##$*", "walled off"),
    ] {
        let sandbox = Sandbox::new().with("a", level);
        let drawing = drawn_check(&sandbox, options);
        assert!(drawing.contains(row.trim_end()), "{drawing}");
        // Once beside its cell, and once in the legend.
        assert_eq!(text(sandbox.read("a.svg")).matches(&format!(">{caption}<")).count(), 2);
    }
}

#[test]
fn a_text_is_cropped_and_has_its_lines_and_columns() {
    let wall = |count| "#".repeat(count);
    let rock = format!("{}\n", wall(120)).repeat(20);
    let level = format!("\n{rock}{}@.>{}${}\n{rock}", wall(29), wall(67), wall(20));
    let drawing = drawn_check(&Sandbox::new().with("a", level), "");
    let rows: Vec<_> = drawing.lines().skip(2).take(5).collect();
    let expected = [
        "     30  32      100",
        "21 ##########  ######",
        "22 ##@ o > ##  ##$*##",
        "23 ##########  ######",
        "",
    ];
    assert_eq!(rows, expected, "{drawing}");
}

#[test]
fn a_sparse_world_is_cropped_and_its_maps_are_named() {
    let world = include_str!("../files/linear.ldtk")
        .replace("LinearHorizontal", "GridVania")
        .replacen(r#""worldX": -1, "worldY": -1"#, r#""worldX": -160, "worldY": 0"#, 1)
        .replacen(r#""worldX": -1, "worldY": -1"#, r#""worldX": 8000, "worldY": 3200"#, 1)
        .replacen(r#""identifier": "Shut""#, r#""identifier": "<S>""#, 1);
    let sandbox = Sandbox::new()
        .with("a.ldtk", world)
        .with("l", "start = { at = [-10, 0] }\nexit = { at = [502, 200] }");
    let drawing = drawn_check(&sandbox, ".ldtk --legend l");
    assert!(drawing.contains("`Open` at -10,0 and `<S>` at 500,200"), "{drawing}");
    assert!(drawing.lines().count() < 20 && drawing.contains("\n200 "), "{drawing}");
    let picture = text(sandbox.read("a.svg"));
    for label in ["Open", "&lt;S&gt;", "-10", "500", "200"] {
        assert!(picture.contains(&format!(">{label}<")), "{label}");
    }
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
    let level = format!("{row}.@\n{}{}\n{}.>", row.repeat(299), "#".repeat(400), row.repeat(149));
    let shown = Sandbox::new().with("a", level).run("level check a --show").stdout;
    let drawing = shown.rsplit_once("cannot be won").unwrap().1;
    assert!(
        [" @", " :::::::", " *", "partly wall"].iter().all(|part| drawing.contains(part)),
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
