//! `gaemi level` on a game's files: folders, editors' maps, and the rules that they have.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

const KEEP: &str = "keep.tmx --legend keep.toml";
const WORLD_LEGEND: &str =
    "wall = { value = 1 }\nstart = { class = 'Player' }\nexit = { class = 'Exit' }";
const TEXT_LEGEND: &str = "wall = '#s'\nfloor = '.'\nstart = '@'\nexit = '>E'\n\
    [locks.red]\nkey = 'r'\ndoor = 'RE'\n[locks.gate]\nkey = 's'\ndoor = 'S'\nbeside = true\n\
    [one-way]\nright = '}'\n[links.pit]\nfrom = 'o'\nto = 'x'\nforced = true";

fn keep() -> Sandbox {
    Sandbox::new()
        .with("keep.tmx", include_str!("../../../../examples/keep.tmx"))
        .with("keep.tsx", include_str!("../../../../examples/keep.tsx"))
        .with("keep.toml", include_str!("../../../../examples/keep.toml"))
}

fn world() -> Sandbox {
    Sandbox::new().with("w.ldtk", include_str!("../files/linear.ldtk")).with("l", WORLD_LEGEND)
}

/// What a command prints for a level in the symbols of [`TEXT_LEGEND`].
fn printed(level: &str, command: &str) -> String {
    let sandbox = Sandbox::new().with("a", level).with("l", TEXT_LEGEND);
    let run = sandbox.run(&format!("level {command} a --legend l"));
    assert!(run.status < 2, "{}", run.stderr);
    run.stdout
}

/// One field of each line of JSON.
fn fields(lines: &str, name: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].take()).collect()
}

#[test]
fn a_folder_is_checked_at_any_depth_in_the_order_of_its_names() {
    let sandbox = Sandbox::new()
        .with("levels/b/deep.TXT", "@#>")
        .with("levels/a.txt", "@>")
        .with("levels/c.txt", "@>")
        .with("levels/notes.md", "?");
    let run = sandbox.run("level check levels --json");
    assert_eq!(run.status, 1);
    assert_eq!(fields(&run.stdout, "status"), ["safe", "unwinnable", "safe"]);
    let quiet = sandbox.run("level check levels --json --quiet").stdout;
    assert_eq!(fields(&quiet, "status"), ["unwinnable"]);
    assert_eq!(sandbox.answer("level check levels/a.txt levels/c.txt --quiet"), "");
}

#[test]
fn a_folder_without_levels_is_refused() {
    let sandbox = Sandbox::new().with("levels/notes.md", "@>");
    assert!(sandbox.refusal("level check levels").contains("levels: the folder has no levels"));
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let mut sandbox = Sandbox::new();
    for number in 0..40 {
        let level = ["Aa@A>", "@?>", "@%>", "@#>", ".>"][number % 5];
        sandbox = sandbox.with(&format!("levels/{number}.txt"), level);
    }
    let [one, many] = [1, 5].map(|n| sandbox.run(&format!("level check levels --threads {n}")));
    assert!(one.stdout.ends_with("\n16 of 40 levels are safe.\n"), "{}", one.stdout);
    assert_eq!((one.status, one.stdout, one.stderr), (2, many.stdout, many.stderr));
}

#[test]
fn a_report_too_long_to_keep_is_still_whole() {
    let sandbox = Sandbox::new().with("a", format!("@>#{}", "$".repeat(30_000)));
    let once = sandbox.answer("level check a --json");
    assert!(once.len() > 1 << 20);
    assert_eq!(sandbox.answer("level check a a --json"), once.repeat(2));
}

#[test]
fn strict_fails_what_is_out_of_reach_and_what_is_warned_of() {
    for (level, flags, status) in
        [("@>", "", 0), ("@>#$", "", 1), ("@%>", "", 1), ("@>", "--spent q", 1)]
    {
        let sandbox = Sandbox::new().with("a", level);
        assert_eq!(sandbox.run(&format!("level check a {flags}")).status, 0);
        assert_eq!(sandbox.run(&format!("level check a {flags} --strict")).status, status);
    }
    let run = Sandbox::new().with("a", "@>#$").run("level check a --strict --quiet");
    assert!(run.stdout.contains("treasure is walled off"));
}

#[test]
fn no_output_replaces_a_file_that_was_found_or_referred_to() {
    let sandbox = keep().with("levels/a.txt", "@>");
    let tileset = sandbox.read("keep.tsx");
    for arguments in [
        "check levels -o levels/a.txt".to_owned(),
        format!("check {KEEP} -o keep.tsx"),
        format!("route {KEEP} -o keep.tsx"),
    ] {
        let message = sandbox.refusal(&format!("level {arguments}"));
        assert!(message.contains("is the same file as the input"), "{message}");
    }
    assert_eq!(sandbox.read("levels/a.txt"), b"@>");
    assert_eq!(sandbox.read("keep.tsx"), tileset);
}

#[test]
fn a_map_has_an_origin_and_a_walk_that_gets_stuck() {
    let run = keep().run(&format!("level check {KEEP} --json"));
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    assert_eq!(fields(&run.stdout, "origin"), [json!([0, 0])]);
    assert_eq!(fields(&run.stdout, "soft_lock"), [json!([])]);
    let walk = fields(&run.stdout, "stuck_route").remove(0);
    assert_eq!(walk[0], json!([0, 3, 3]));
    assert_eq!(walk.as_array().unwrap().last(), Some(&json!([0, 3, 6])));
}

#[test]
fn a_lock_is_named_with_all_its_kinds_or_with_one() {
    let sandbox = keep();
    for name in ["card", "card:red"] {
        let report = sandbox.answer(&format!("level check {KEEP} --holding {name} --json"));
        assert_eq!(fields(&report, "status"), ["safe"]);
    }
    let message = sandbox.refusal(&format!("level check {KEEP} --spent card:blue"));
    assert!(message.starts_with("error: --spent: no level has"), "{message}");
    assert!(sandbox.refusal(&format!("level check {KEEP} --spent cart")).contains("no lock"));
}

#[test]
fn a_lock_that_no_level_has_is_refused_if_another_was_likely_meant() {
    let sandbox = Sandbox::new().with("two", "Aa@A>").with("one", "a@A>").with("other", "b@B>");
    for (arguments, status) in [
        ("two --spent b", 2),
        ("one --holding b", 2),
        ("one --spent b", 0),
        ("two other --spent b", 0),
        ("two --spent a,b", 1),
    ] {
        let run = sandbox.run(&format!("level check {arguments}"));
        assert_eq!((run.status, run.stdout.is_empty()), (status, status == 2), "{arguments}");
    }
}

#[test]
fn a_misspelled_selector_is_refused_before_any_verdict() {
    let legend = include_str!("../../../../examples/keep.toml").replace("Stone", "stone");
    let sandbox = keep().with("l", legend).with("broken.tmx", "<");
    for command in ["check", "route", "check keep.tmx", "check broken.tmx"] {
        let run = sandbox.run(&format!("level {command} keep.tmx --legend l"));
        assert_eq!((run.status, run.stdout.as_str()), (2, ""));
        assert!(
            run.stderr.contains("error: l:") && run.stderr.contains("`Stone`?"),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_map_that_alone_misspells_its_doors_is_refused_among_the_others() {
    let map = include_str!("../../../../examples/keep.tmx").replace("Gate", "gate");
    let run =
        keep().with("odd.tmx", map).run("level check keep.tmx odd.tmx --legend keep.toml --json");
    assert_eq!((run.status, fields(&run.stdout, "file")), (2, vec![json!("keep.tmx")]));
    assert!(run.stderr.contains("odd.tmx: the selector for the door"), "{}", run.stderr);
}

#[test]
fn what_was_read_is_drawn_beside_the_error_of_a_wrong_legend() {
    for (legend, cause) in [
        ("start.at = [0, 0]\nexit.class = 'Goal'", "is in a wall"),
        ("exit.class = 'Goal'", "has no start"),
        ("start.at = [[1, 1], [2, 1]]\nexit.class = 'Goal'", "a second start"),
        ("start.class = 'Spawn'", "has no exit"),
        ("start.class = 'Spwan'", "did you mean `Spawn`?"),
    ] {
        for command in ["check", "route"] {
            let sandbox =
                keep().with("l", format!("wall.class = 'Stone'\n{legend}")).with("out", "old");
            let run = sandbox
                .run(&format!("level {command} keep.tmx --legend l --show --picture p.svg -o out"));
            assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
            assert!(run.stdout.contains("as it was read") && run.stdout.contains("####"));
            assert!(sandbox.read("p.svg").starts_with(b"<"));
            assert_eq!(sandbox.read("out"), b"old");
        }
    }
}

#[test]
fn the_report_lists_what_the_legend_ignores() {
    let command = "level check keep.tmx --legend l";
    let sandbox = keep().with("l", "start.class = 'Spawn'\nexit.class = ['Goal', 'Gate', 'Card']");
    let ignored = fields(&sandbox.answer(&format!("{command} --json")), "ignored");
    assert_eq!(ignored, [json!({"Coin": 1})]);
    assert!(sandbox.answer(command).contains("ignores:\n  1 of the class `Coin`\n"));
}

/// A map of two cells, with objects of these classes on lines 2 and 3.
fn two_cells(classes: [(&str, u32); 2]) -> String {
    let objects = classes.map(|(class, x)| format!("\n<object type='{class}' x='{x}'/>")).concat();
    format!(
        "<map width='2' height='1' tilewidth='1' tileheight='1'><objectgroup>{objects}</objectgroup></map>"
    )
}

#[test]
fn a_key_on_a_door_has_its_own_line() {
    let legend =
        "start.at = [0, 0]\nexit.at = [0, 0]\nlocks.a = { key.class = 'K', door.class = 'D' }";
    let sandbox = Sandbox::new().with("a.tmx", two_cells([("D", 1), ("K", 1)])).with("l", legend);
    let report = sandbox.answer("level check a.tmx --legend l");
    assert!(
        report.contains("a.tmx:3:1: key a") && report.contains("a.tmx:2:1: door a"),
        "{report}"
    );
}

#[test]
fn joined_maps_are_one_level_whose_things_keep_their_files() {
    let sandbox = Sandbox::new()
        .with("maps/a.tmx", two_cells([("S", 0), ("P", 1)]))
        .with("maps/b.tmx", two_cells([("P", 0), ("E", 1)]))
        .with("l", "start.class = 'S'\nexit.class = 'E'\nlinks.pad.ends.class = 'P'");
    for maps in ["maps", "maps/a.tmx maps/b.tmx"] {
        let route = sandbox.answer(&format!("level route {maps} --join --legend l"));
        assert!(route.starts_with("length  3") && route.contains("b.tmx:3:1: exit"), "{route}");
        let check = sandbox.answer(&format!("level check {maps} --join --legend l --json"));
        assert_eq!(fields(&check, "status"), ["safe"]);
        assert!(sandbox.refusal(&format!("level route {maps} --legend l")).contains("`--join`"));
    }
}

#[test]
fn a_project_above_the_current_folder_is_found() {
    let project = r#"{"propertyTypes": [{"name": "W", "members": [{"name": "n", "value": 1}]}]}"#;
    let sandbox = Sandbox::new()
        .with("game.tiled-project", project)
        .with("maps/a.tmx", two_cells([("S", 0), ("W", 1)]))
        .with("maps/l", "start.class = 'S'\nexit.with.n = 1");
    let mut command = sandbox.gaemi("level check a.tmx --legend l");
    let folder = command.get_current_dir().unwrap().join("maps");
    assert!(command.current_dir(folder).output().unwrap().status.success());
}

#[cfg(unix)]
#[test]
fn a_tileset_that_is_no_regular_file_is_refused() {
    let map = include_str!("../../../../examples/keep.tmx").replace("keep.tsx", "pipe");
    let sandbox = keep().with("keep.tmx", map);
    assert_eq!(sandbox.shell("mkfifo pipe").status, 0);
    assert!(sandbox.refusal(&format!("level check {KEEP}")).contains("not a regular file"));
}

#[test]
fn each_level_of_a_linear_world_has_its_own_answer() {
    let sandbox = world();
    for command in ["check", "route"] {
        let command = format!("level {command} w.ldtk --legend l --json");
        let run = sandbox.run(&command);
        assert_eq!(run.status, 1, "{}", run.stderr);
        assert_eq!(fields(&run.stdout, "level"), ["Open", "Shut"]);
        assert_eq!(fields(&sandbox.answer(&format!("{command} --level Open")), "level"), ["Open"]);
        let message = sandbox.refusal(&format!("{command} --level Cellar"));
        assert!(message.contains("no level `Cellar`; expected one of `Open`, `Shut`"), "{message}");
    }
    let message = sandbox.refusal("level check w.ldtk w.ldtk --legend l --level Cellar");
    assert!(message.contains("no file has a level `Cellar`"), "{message}");
}

#[test]
fn the_report_says_where_and_how_a_player_gets_stuck() {
    for (level, expected) in [
        ("r@}.E", "after the one-way cell at line 1, column 3, without the red key."),
        ("r@o#x.E", "after the link at line 1, column 3, without the red key."),
    ] {
        let report = printed(level, "check");
        assert!(report.contains(expected), "{report}");
        assert!(report.contains("Left behind:\n  a:1:1: red key"), "{report}");
    }
}

#[test]
fn a_route_lists_its_buttons_and_links() {
    let expected = "length  5\n  step 1  a:2:2: gate key\n  step 2  a:1:3: gate door\n  \
        step 4  a:1:4: link leads to line 1, column 6\n  step 5  a:1:7: exit\n";
    assert_eq!(printed("@.So#x>\n#s", "route"), expected);
}

#[test]
fn a_drawing_shows_every_rule() {
    let level = "r@.}So#x.E\n####s";
    let check = printed("r@.}.o#x.E\n##s", "check --show");
    for part in ["⇒×", "α°", "locked exit", "s button", "walk that gets stuck"] {
        assert!(check.contains(part), "{part}: {check}");
    }
    assert!(check.contains("Forced link α leads from line 1, column 6 to line 1, column 8."));
    assert!(printed(level, "check --show").contains("s* key of a shut door"));
    assert!(printed("@o#x>", "route --show").contains("α»##α°"));
}
