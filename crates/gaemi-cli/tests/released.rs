//! Holds the command to its releases: the flags, the JSON fields, the exit statuses, and the answers
//! for files that users have stored.
//!
//! The promises are plain lines, under a heading that begins with `gaemi`. In `released/flags.txt` a
//! heading is a command, and in `released/runs.txt` it is a run on the files beside it. The test puts
//! what is true today into the same words, and every promise must be among them. So an addition
//! passes, and a removal, a new name or a changed type fails.
//!
//! Lines are only ever added. A heading with no lines fails, and lists what it could promise.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Stdio};

use clap::{Arg, ArgAction};
use serde_json::Value;

const GAEMI: &str = env!("CARGO_BIN_EXE_gaemi");
const FLAGS: &str = include_str!("released/flags.txt");
const RUNS: &str = include_str!("released/runs.txt");

/// What is true of a command or a run today.
type Facts = BTreeSet<String>;

#[test]
fn every_released_flag_is_kept() {
    let broken = broken_promises(FLAGS, command_facts);
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}

#[test]
fn every_released_field_status_and_stored_file_is_kept() {
    let broken = broken_promises(RUNS, run_facts);
    assert!(broken.is_empty(), "\n{}", broken.join("\n"));
}

#[test]
fn the_guard_notices_a_removal_a_new_name_and_a_changed_type() {
    let flags = "gaemi ant\n  --json takes no value\n  --json takes a value\n  --colour is optional\n\
                 gaemi bee\n  --json takes no value";
    assert_eq!(broken_promises(flags, command_facts).len(), 3);
    let runs = "gaemi ant ant.txt --json\n  .length is a real number\n  .length is a whole number\n  \
                .path is a list\n  exits with 1";
    assert_eq!(broken_promises(runs, run_facts).len(), 3);
}

/// A message for each promise in `text` that is not among the facts of its heading.
fn broken_promises(text: &str, facts_of: fn(&[&str]) -> Facts) -> Vec<String> {
    let mut broken = Vec::new();
    let mut lines =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).peekable();
    while let Some(heading) = lines.next() {
        let mut promises = Vec::new();
        while let Some(line) = lines.next_if(|line| line.starts_with(' ')) {
            promises.push(line.trim());
        }
        let words: Vec<&str> = heading.split(' ').skip(1).collect();
        if !cfg!(unix) && words.first() == Some(&"stress") {
            continue;
        }
        let facts = facts_of(&words);
        assert!(!promises.is_empty(), "`{heading}` could promise any of {facts:#?}");
        for promise in promises {
            if !facts.contains(promise) {
                broken.push(format!("`{heading}` promised: {promise}"));
            }
        }
    }
    broken
}

/// The facts of the subcommand that `words` name. There are none if it is gone.
fn command_facts(words: &[&str]) -> Facts {
    let mut definition = gaemi_cli::definition();
    definition.build();
    let mut facts = Facts::new();
    let mut command = &definition;
    for word in words {
        let Some(subcommand) = command.find_subcommand(word) else { return facts };
        command = subcommand;
    }
    for argument in command.get_arguments() {
        for name in names(argument) {
            facts.extend(argument_facts(argument).iter().map(|fact| format!("{name} {fact}")));
        }
    }
    facts
}

/// A flag goes by its long name and its aliases, and any other argument by its position.
fn names(argument: &Arg) -> Vec<String> {
    if let Some(position) = argument.get_index() {
        return vec![format!("argument {position}")];
    }
    let aliases = argument.get_all_aliases().unwrap_or_default();
    argument.get_long().into_iter().chain(aliases).map(|name| format!("--{name}")).collect()
}

fn argument_facts(argument: &Arg) -> Vec<String> {
    let mut facts = Vec::new();
    if argument.get_action().takes_values() {
        facts.push("takes a value".into());
    } else {
        facts.push("takes no value".into());
    }
    if let Some(short) = argument.get_short() {
        facts.push(format!("is also -{short}"));
    }
    if !argument.is_required_set() {
        facts.push("is optional".into());
    }
    if matches!(argument.get_action(), ArgAction::Append) {
        facts.push("may be repeated".into());
    }
    for value in argument.get_possible_values() {
        facts.extend(value.get_name_and_aliases().map(|name| format!("accepts {name}")));
    }
    for default in argument.get_default_values() {
        facts.push(format!("defaults to {}", default.display()));
    }
    facts
}

/// Runs the command among the stored files. A further word `gaemi` is the command itself.
fn run_facts(words: &[&str]) -> Facts {
    let output = Command::new(GAEMI)
        .args(words.iter().map(|&word| if word == "gaemi" { GAEMI } else { word }))
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();

    let mut facts = Facts::new();
    facts.insert(format!("exits with {}", output.status.code().unwrap()));
    if output.stderr.is_empty() {
        facts.insert("warns of nothing".into());
    }
    if words.contains(&"--json") {
        for line in stdout.lines() {
            add_json_facts("", &serde_json::from_str(line).unwrap(), &mut facts);
        }
    } else {
        facts.insert(format!("prints {}", stdout.lines().collect::<Vec<_>>().join(" | ")));
    }
    facts
}

/// The type and the value of everything in `value`. Paths are written as for jq: `.rounds[].keys`.
fn add_json_facts(path: &str, value: &Value, facts: &mut Facts) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(number) if number.is_f64() => "a real number",
        Value::Number(_) => "a whole number",
        Value::String(_) => "a string",
        Value::Array(items) => {
            facts.insert(format!("{path} has length {}", items.len()));
            for item in items {
                add_json_facts(&format!("{path}[]"), item, facts);
            }
            "a list"
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                add_json_facts(&format!("{path}.{name}"), field, facts);
            }
            "an object"
        }
    };
    facts.insert(format!("{path} is {kind}"));
    facts.insert(format!("{path} = {value}"));
}
