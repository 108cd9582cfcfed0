//! `gaemi generate` keeps to the contests, and `gaemi stress` catches and shrinks planted mistakes.

#![cfg(unix)]

mod sandbox;

use std::process::Command;
use std::sync::LazyLock;

use gaemi_testkit::contest::Vault;
use sandbox::Sandbox;
use serde_json::Value;

static PLANTED: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/planted-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions/planted.rs");
    let status = Command::new("rustc")
        .args(["--edition=2024", "-Copt-level=1", source, "-o", &program])
        .status();
    assert!(status.unwrap().success());
    program
});

/// No test may depend on the machine's speed, so the time limit is long.
fn stress(problem: &str, mistake: &str) -> Value {
    let run = Sandbox::new().shell(&format!(
        "gaemi stress {problem} --time-limit 60 --json -- '{}' {problem} {mistake}",
        *PLANTED
    ));
    serde_json::from_str(&run.stdout).unwrap()
}

/// Each mistake comes with the most symbols or digits that its counterexample may have.
fn assert_caught(problem: &str, mistakes: &[(&str, usize)]) {
    assert_eq!(stress(problem, "none")["verdict"], "passed");
    for &(mistake, most) in mistakes {
        let report = stress(problem, mistake);
        assert_eq!(
            report["verdict"],
            if mistake == "small-array" { "crashed" } else { "wrong-answer" },
            "{mistake}"
        );
        let input = report["input"].as_str().unwrap();
        let size = input
            .chars()
            .filter(|c| !c.is_whitespace() && c.is_ascii_digit() == (problem == "ant"))
            .count();
        assert!(size <= most, "{mistake} is shown by {size}:\n{input}");
        assert_eq!(
            Sandbox::new().with("in", input).answer(&format!("{problem} in")),
            report["expected"]
        );
    }
}

#[test]
fn mistakes_in_escape_are_caught_and_shrunk() {
    let mistakes = [
        ("never-goes-down", 2),
        ("stops-at-99", 600),
        ("leaks-between-floors", 16),
        ("keeps-its-answer", 8),
        ("depth-first", 8),
        ("small-array", 30),
    ];
    assert_caught("escape", &mistakes);
}

#[test]
fn mistakes_in_keys_are_caught_and_shrunk() {
    let mistakes = [
        ("keeps-keys", 20),
        ("one-pass", 16),
        ("ten-passes", 200),
        ("no-corners", 4),
        ("enters-by-floor", 4),
        ("no-z", 12),
    ];
    assert_caught("keys", &mistakes);
}

#[test]
fn mistakes_in_ant_are_caught_and_shrunk() {
    let mistakes = [
        ("three-faces", 14),
        ("four-faces", 16),
        ("truncates", 13),
        ("crosses-the-floor", 10),
        ("two-decimals", 9),
    ];
    assert_caught("ant", &mistakes);
}

#[test]
fn the_report_says_what_went_wrong_and_how_to_repeat_it() {
    for (arguments, expected) in [
        (format!("ant -- '{}' ant two-decimals", *PLANTED), "only in precision"),
        (r"keys -- sh -c 'printf \\033oops >&2; exit 7'".into(), "exit status: 7.\n"),
        (
            r"keys -- sh -c 'printf \\033oops >&2; kill -SEGV $$'".into(),
            "standard error:\n\\u{1b}oops\n",
        ),
        ("escape -- yes".into(), "the output does not end"),
        ("ant --files -- sh -c 'yes > OUTPUT.TXT'".into(), "the output does not end"),
        ("ant --files -- true".into(), "no OUTPUT.TXT"),
        ("keys -- echo 'a b'".into(), "gaemi stress --time-limit 60 keys --seed 1 -- echo 'a b'\n"),
    ] {
        let run = Sandbox::new().shell(&format!("gaemi stress --time-limit 60 {arguments}"));
        assert!(run.status == 1 && run.stdout.contains(expected), "{arguments}: {}", run.stdout);
    }
    assert!(Sandbox::new().with("sol", "").refusal("stress keys -- sol").contains("`./` before"));
}

#[test]
fn a_program_with_files_is_found_from_its_fresh_folder() {
    let sandbox =
        Sandbox::new().with("sol.sh", "\"$1\" ant INPUT.TXT -o OUTPUT.TXT").with("kept", "old");
    let run = sandbox
        .shell("gaemi stress ant --files --runs 20 --time-limit 60 -o kept -- sh sol.sh \"$0\"");
    assert!(run.stdout.starts_with("Passed 20 runs"), "{}", run.stdout);
    assert_eq!((sandbox.read("kept"), sandbox.file_count()), (b"old".into(), 2));
}

#[test]
fn no_child_of_the_program_outlives_the_run() {
    // Each child holds our standard output open, so a script that ends shows that it is gone.
    for (limit, ending, status) in
        [("0.05", "wait", 1), ("600", "exit 0", 1), ("600", "kill -TERM $PPID; wait", 143)]
    {
        let script = format!(
            "gaemi stress ant --size 1 --time-limit {limit} -- sh -c 'sleep 600 & {ending}' 3>&1"
        );
        assert_eq!(Sandbox::new().shell(&format!("{script}; exit $?")).status, status);
    }
}

#[test]
fn generated_maps_are_within_the_limits_and_match_a_plain_flood() {
    for size in [2, 3, 4, 9, 100] {
        let sandbox = Sandbox::new();
        let text =
            sandbox.answer(&format!("generate keys --seed {size} --cases 100 --size {size}"));
        let mut lines = text.lines().skip(1);
        for answer in sandbox.with("in", &text).answer("keys in").lines() {
            let sides: Vec<usize> =
                lines.next().unwrap().split(' ').map(|side| side.parse().unwrap()).collect();
            let rows = lines.by_ref().take(sides[0]).map(|row| row.into()).collect();
            assert!(sides.iter().all(|side| (2..=size).contains(side)));
            assert_eq!(
                Vault { rows, held: lines.next().unwrap().into() }.documents().to_string(),
                answer
            );
        }
    }
}

#[test]
fn a_seed_fixes_valid_cases_of_every_size() {
    for (problem, size) in [("escape", 2), ("escape", 3), ("escape", 12), ("ant", 1), ("ant", 1000)]
    {
        let generate = |seed| {
            Sandbox::new()
                .answer(&format!("generate {problem} --cases 200 --size {size} --seed {seed}"))
        };
        let text = generate(1);
        assert!(text == generate(1) && text != generate(2));
        assert!(
            text.split_whitespace()
                .filter_map(|word| word.parse().ok())
                .all(|number: f64| number <= size.into())
        );
        assert_eq!(
            Sandbox::new().with("in", text).answer(&format!("{problem} in")).lines().count(),
            200
        );
    }
    for arguments in ["keys --cases 101", "keys --size 1", "escape --size 31", "ant --cases 0"] {
        Sandbox::new().refusal(&format!("generate {arguments}"));
    }
}
