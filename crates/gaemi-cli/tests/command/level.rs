//! `gaemi level`, as a user runs it.

use crate::sandbox::Sandbox;
use serde_json::{Value, json};

fn report(level: &str, arguments: &str) -> (i32, Value) {
    let run = Sandbox::new().with("a.txt", level).run(&format!("level {arguments} a.txt --json"));
    (run.status, serde_json::from_str(&run.stdout).unwrap())
}

#[test]
fn a_check_has_every_field() {
    let expected = json!({
        "file": "a.txt", "status": "unwinnable", "winnable": false, "soft_lock": null,
        "stuck_route": null,
        "rounds": [
            {"doors": [], "keys": [[0, 0, 3], [0, 0, 4]], "treasure": []},
            {"doors": [[0, 0, 5]], "keys": [], "treasure": [[0, 0, 6]]},
        ],
        "unreachable": [
            {"at": [0, 0, 0], "why": "walled-off"},
            {"at": [0, 0, 8], "why": "locked",
             "doors": [{"at": [0, 0, 7], "lock": "a", "cause": "too-few-keys"}]},
        ],
        "needless_keys": [[0, 0, 3]], "needless_doors": [], "ignored": {},
    });
    assert_eq!(report("$#@zaA$A>", "check --spent a"), (1, expected));
}

#[test]
fn a_level_is_the_same_however_it_was_saved() {
    let clean = " @.%\n ...\n\n>..%\n";
    let utf16: Vec<_> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', " \t\n"),
        format!("\n\n{}\n\n", clean.replace("\n\n", "\n\n\n")),
    ];
    let expected = Sandbox::new().with("a", clean).answer("level route a --json");
    assert!(expected.contains("\"length\":6,\"route\":[[0,0,1],"));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Sandbox::new().with("a", bytes).answer("level route a --json"), expected);
    }
}

#[test]
fn the_report_says_that_a_one_way_cell_may_cut_a_thing_off() {
    let legend = "wall = '#'\nstart = '@'\nexit = '>'\none-way.right = '}'";
    for (level, expected) in [
        (">}@", "exit is walled off, or cut off by a one-way cell\n"),
        (">#@", "exit is walled off\n"),
    ] {
        let run = Sandbox::new().with("a", level).with("l", legend).run("level check a --legend l");
        assert!(run.stdout.contains(expected), "{}", run.stdout);
    }
}

#[test]
fn a_row_of_spaces_can_be_wall() {
    assert_eq!(report("@.\n \n>.", "route").0, 1);
    assert_eq!(report("   \n @%\n\n   \n >%", "route").1["route"][3], json!([1, 1, 1]));
}

#[test]
fn bad_levels_and_legends_are_refused_with_their_place() {
    let many: String = (0..65).map(|number| format!("[locks.l{number}]\n")).collect();
    for (level, legend, expected) in [
        ("..\n@?>", "", "a:2:2: `?` is not a symbol"),
        ("@.\n.@>", "", "a:2:2: this is a second start"),
        ("@\t>", "", "a:1:2: a tab"),
        ("@.\n\n.>", "", "a:3:1: an empty line starts a new floor"),
        ("@.a$", "", "no exit; expected `>`"),
        ("..>", "", "no start; expected `@`"),
        ("\n \n", "", "empty"),
        ("Ae", "start = 'A'\nexit = 'eA'", "l:2:8: `A` is both start and exit"),
        ("Ae", "start = 'A'\nexits = 'e'", "l:2:1: `exits` means nothing"),
        ("Ae", "start = 'A'\nexit = e", "l:2:8: this is not TOML"),
        ("Ae", "[locks.red]\nkey = 1", "l:2:7: this is not a string"),
        ("Ae", &many, "l:65:8: this is the 65th lock"),
    ] {
        let sandbox = Sandbox::new().with("a", level).with("l", legend);
        let flag = if legend.is_empty() { "" } else { "--legend l" };
        let message = sandbox.refusal(&format!("level check a {flag}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn padding_cannot_take_all_memory() {
    let sandbox =
        Sandbox::new().with("a", format!("@{}>{}", ".".repeat(99_999), "\n.".repeat(99_999)));
    assert!(sandbox.refusal("level check a").contains("padding"));
}

#[test]
fn a_legend_may_use_any_symbols() {
    let legend =
        "wall = '█'\nfloor = ' '\nstart = '개'\nexit = '★'\n[locks.\"\\u001b\"]\nkey = 'k'";
    let sandbox = Sandbox::new().with("a", "개\u{fe0f}█★\n k ").with("l", legend);
    let answer = sandbox.answer("level route a --legend l");
    assert_eq!(answer, "length  4\n  step 2  a:2:2: key k\n  step 4  a:1:3: exit\n");
}

#[test]
fn every_file_is_checked_and_the_worst_sets_the_status() {
    let sandbox =
        Sandbox::new().with("good", "@>").with("lost", "@#>").with("bad", "?").with("out", "old");
    for (files, status, lines) in
        [("good good", 0, 2), ("lost good", 1, 2), ("bad lost good", 2, 2)]
    {
        let run = sandbox.run(&format!("level check {files} --json"));
        assert_eq!((run.status, run.stdout.lines().count()), (status, lines));
    }
    sandbox.refusal("level check good bad -o out");
    assert_eq!(sandbox.read("out"), b"old");
}

#[test]
fn a_spent_budget_is_status_three() {
    let (status, route) = report("$....@...$......$", "route --goal treasure --max-states 0");
    assert_eq!((status, &route["status"]), (3, &json!("budget")));
    assert!(route["lower_bound"].as_u64() <= Some(21) && route["length"].as_u64() >= Some(21));
    let (status, check) = report("$A@aAA>", "check --spent a --holding a --max-states 0");
    assert_eq!((status, &check["winnable"]), (3, &Value::Null));
}

#[test]
fn a_lost_level_always_has_a_reason() {
    for (level, arguments, expected) in [
        ("$A@aA$", "--spent a --goal treasure", "in one game. This one misses:\n  a:1:"),
        ("bA@aAB>", "--spent a", "door B: no player gets here with key b"),
        ("@.%\n   \n>.%", "", "a:1:3: these stairs have none directly above or below"),
    ] {
        let run = Sandbox::new().with("a", level).run(&format!("level check a {arguments}"));
        assert!(run.status == 1 && (run.stdout + &run.stderr).contains(expected), "{level}");
    }
}
