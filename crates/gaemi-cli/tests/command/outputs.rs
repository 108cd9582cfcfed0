//! No closed pipe, overlap of files, failure, signal or lack of memory loses a verdict or a file.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::sandbox::Sandbox;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

const BUILDING: &str = "1 1 2\nSE\n";
const ANSWER: &[u8] = b"Escaped in 1 minute(s).\n";
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

fn inputs() -> Sandbox {
    Sandbox::new()
        .with("in", BUILDING)
        .with("safe", "@.>")
        .with("walled", "@#>")
        .with("legend", "")
        .with("split.3dmap", "voxel 3 1 1\n1 0 0\n")
        .with("pairs", "0,0,0,2,0,0\n")
        .with("square.obj", SQUARE)
        .with("faces", "0\n")
}

#[test]
fn a_closed_pipe_hides_no_verdict() {
    let sandbox = inputs().with("late", BUILDING.repeat(20_000) + "1 1 2\nS?\n");
    for (arguments, status) in [
        ("level check safe safe walled", 1),
        ("level check safe walled --json --show", 1),
        ("level check safe absent", 2),
        ("level check safe", 0),
        ("level route walled", 1),
        ("volume route split.3dmap --from 0,0,0 --to 2,0,0", 1),
        ("stress keys --size 2 --time-limit 60 -- true", 1),
        ("escape late --picture late.svg", 2),
        // These owe nothing, and the first would never end if it went on.
        ("generate ant --cases 1000000000000", 0),
        ("escape late", 0),
        ("man", 0),
        ("completions bash", 0),
    ] {
        assert_eq!(sandbox.status_with_closed_pipes(arguments), status, "{arguments}");
    }
}

#[test]
fn a_closed_pipe_loses_no_file() {
    let sandbox = inputs();
    for (arguments, status) in [
        ("escape in --show -o a", 0),
        ("escape in --json --show -o b", 0),
        ("escape in --picture c.svg", 0),
        ("volume route split.3dmap --queries pairs --picture d.obj", 0),
        ("volume field split.3dmap --from 0,0,0 -o e.npy", 0),
        ("level check walled --picture f.svg", 1),
        ("stress keys --size 2 --time-limit 60 -o g -- true", 1),
    ] {
        let count = sandbox.file_count();
        assert_eq!(sandbox.status_with_closed_pipes(arguments), status, "{arguments}");
        assert_eq!(sandbox.file_count(), count + 1, "{arguments}");
    }
    assert_eq!(sandbox.read("a"), ANSWER);
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused() {
    let sandbox = inputs().with("sol", "#!/bin/sh\n").with("log", "");
    sandbox.shell(
        "ln -s in soft; ln in hard; ln -s . here; ln -s new.svg ahead; chmod +x sol; mkdir bin",
    );
    let count = sandbox.file_count();
    for script in [
        "gaemi escape in -o in",
        "gaemi escape in -o ./in",
        "gaemi escape soft -o here/in",
        "gaemi escape in -o soft",
        "gaemi escape in --picture hard",
        "gaemi escape -o in < in",
        "gaemi escape - -o in < hard",
        "gaemi escape /dev/stdin -o in < in",
        "gaemi escape in -o /dev/fd/3 3>> in",
        "gaemi escape in >> in",
        "gaemi escape in -o /dev/stdout >> in",
        "gaemi escape in -o new.svg --picture ./new.svg",
        "gaemi escape in -o ahead --picture here/new.svg",
        "gaemi escape in --picture log >> log",
        "gaemi escape in --picture /dev/stdout >> log",
        "gaemi level check safe walled -o walled",
        "gaemi level check -o safe < safe",
        "gaemi level route safe --legend legend -o legend",
        "gaemi volume route split.3dmap --queries pairs -o pairs",
        "gaemi volume route split.3dmap --queries - -o pairs < pairs",
        "gaemi surface route square.obj --from vertex:0 --to vertex:2 --picture square.obj",
        "gaemi surface field square.obj --from vertex:0 --closed-faces faces -o faces",
        "gaemi surface field square.obj --sources faces --nearest faces",
        "gaemi surface matrix square.obj -o square.obj",
        "gaemi surface matrix square.obj --sources faces -o faces",
        "gaemi surface matrix square.obj --targets faces -o faces",
        "gaemi surface matrix square.obj --closed-vertices faces -o faces",
        "gaemi stress escape --input in -o in -- true",
        "gaemi stress escape -o sol -- ./sol",
        "gaemi stress escape -o sol -- sh sol",
        "cp sol bin/tool; PATH=bin:$PATH; gaemi stress escape -o bin/tool -- tool",
    ] {
        let run = sandbox.shell(script);
        assert!(run.status == 2 && run.stderr.contains("same file"), "{script}: {}", run.stderr);
    }
    assert_eq!(sandbox.read("in"), BUILDING.as_bytes());
    assert_eq!(sandbox.file_count(), count);
}

#[test]
fn devices_pipes_and_files_that_are_not_read_may_be_named_twice() {
    let sandbox = inputs().with("old", "");
    for script in [
        "gaemi escape in -o /dev/null --picture /dev/null > /dev/null",
        "gaemi escape in -o /dev/stdout --picture /dev/stdout",
        "gaemi escape in -o /dev/fd/1 > out 2>&1",
        "gaemi escape in -o out --picture /dev/stdout > out.svg",
        "gaemi escape in -o old < old",
        "gaemi generate ant -o old < old",
    ] {
        let run = sandbox.shell(script);
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{script}");
    }
}

#[test]
fn a_failed_run_leaves_every_output_as_it_was() {
    let sandbox = inputs().with("old", "old").with("gaemi.1", "old");
    sandbox.shell("mkdir gaemi-escape.1");
    let count = sandbox.file_count();
    let mut scripts = vec![
        "gaemi volume field split.3dmap --from 0,0,0 -o old --picture a.png --case 2",
        "gaemi surface field square.obj --from vertex:0 -o old --picture a.png --case 2",
        "gaemi level check safe absent -o old --picture a.svg",
        "gaemi man --dir .",
    ];
    if cfg!(target_os = "linux") {
        scripts.push("gaemi stress keys --size 2 --time-limit 60 -o old -- true > /dev/full");
        scripts.push("gaemi escape in -o old --picture /dev/full");
    }
    for script in scripts {
        assert_eq!(sandbox.shell(script).status, 2, "{script}");
        assert_eq!(sandbox.read("old"), b"old", "{script}");
        assert_eq!(sandbox.file_count(), count, "{script}");
    }
    assert_eq!(sandbox.read("gaemi.1"), b"old");
}

#[test]
fn a_signal_leaves_no_temporary_file() {
    let sandbox = Sandbox::new().with("old", "old");
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let mut command = sandbox.gaemi("escape -o old --picture new.svg");
        let mut gaemi = command.stdin(Stdio::piped()).spawn().unwrap();
        // This is more than a pipe holds, so gaemi has opened its outputs and is answering.
        let mut input = gaemi.stdin.take().unwrap();
        input.write_all(BUILDING.repeat(20_000).as_bytes()).unwrap();
        kill(Pid::from_raw(gaemi.id().cast_signed()), signal).unwrap();
        assert_eq!(gaemi.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!((sandbox.read("old"), sandbox.file_count()), (b"old".into(), 1));
    }
}

#[test]
fn a_signal_leaves_no_folder_of_stress() {
    for signal in ["INT", "TERM", "HUP"] {
        let sandbox = Sandbox::new().with("sol", format!("kill -{signal} $PPID; sleep 600"));
        let run = sandbox.shell(
            "export TMPDIR=$PWD; gaemi stress ant --files --time-limit 600 -o new -- sh sol; echo $?",
        );
        assert!(run.stdout.trim().parse::<i32>().unwrap() > 128, "{signal}: {}", run.stdout);
        assert_eq!(sandbox.file_count(), 1, "{signal}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn lack_of_memory_ends_with_status_2_and_a_message() {
    let row = "$".repeat(1000) + "\n";
    let sandbox = Sandbox::new().with("rich", format!("1\n1000 1000\n{}0\n", row.repeat(1000)));
    // The line of JSON alone takes 10 MB.
    let run = sandbox.shell("ulimit -d 9000; gaemi keys rich --json --threads 1 -o out");
    assert!(run.status == 2 && run.stderr.contains("out of memory"), "{}", run.stderr);
    assert_eq!(sandbox.file_count(), 1);
}

#[test]
fn a_named_lock_that_no_level_has_gets_a_warning() {
    let sandbox = inputs().with("doors", "Aa@A>");
    let warning =
        |flag| format!("warning: {flag}: no level of this run has a key or a door of that lock\n");
    assert_eq!(sandbox.run("level check doors --spent a,q,q").stderr, warning("--spent q"));
    assert_eq!(sandbox.run("level route doors --holding a,b").stderr, warning("--holding b"));
    assert_eq!(sandbox.run("level check safe doors safe --spent a").stderr, "");
}
