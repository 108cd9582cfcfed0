//! Finds all the files of a run among its arguments, whatever the command.
//!
//! Every path that is not an output counts as an input, so a new flag that names a file to read is
//! protected without being listed here.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::ArgMatches;
use gaemi::format::volume;

use crate::output::Files;

/// `matches` are those of the whole command line.
pub(crate) fn named_in(mut matches: &ArgMatches, definition: &clap::Command) -> Files {
    let reads_arrays = matches!(matches.subcommand_name(), Some("volume" | "surface"));
    let mut command = definition;
    while let Some((name, inner)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        matches = inner;
        command = subcommand;
    }

    let mut files = Files::default();
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        if id == "program" {
            files.inputs.extend(program_files(matches));
        }
        if argument.get_value_parser().type_id() != clap::value_parser!(PathBuf).type_id() {
            continue;
        }
        let mut paths = matches.get_many::<PathBuf>(id).into_iter().flatten().cloned();
        match id {
            "output" => files.output = paths.next(),
            "nearest" => files.nearest = paths.next(),
            "picture" => files.picture = paths.next(),
            _ => files.inputs.extend(paths),
        }
        // A missing `FILE` is standard input.
        if argument.is_positional() && !matches.contains_id(id) {
            files.inputs.push("-".into());
        }
    }
    if reads_arrays {
        // An array may be a folder of slices, a header that names its data, or have files beside it.
        let named = files.inputs.iter().filter(|&path| path != "-");
        let parts: Vec<PathBuf> = named.flat_map(volume::files_of).collect();
        files.inputs.extend(parts);
    }
    files
}

/// The program that `stress` runs, and its arguments, of which one may be a script.
fn program_files(matches: &ArgMatches) -> Vec<PathBuf> {
    let words = matches.get_many::<OsString>("program").into_iter().flatten();
    let mut paths: Vec<PathBuf> = words.filter(|&word| word != "-").map(PathBuf::from).collect();
    if let Some(program) = paths.first()
        && let Some(folders) = env::var_os("PATH")
    {
        let mut candidates = env::split_paths(&folders).map(|folder| folder.join(program));
        let on_path = candidates.find(|path| path.is_file());
        paths.extend(on_path);
    }
    // These two then lie in the program's own fresh folder.
    if matches.get_flag("files") {
        paths.retain(|path| path != "INPUT.TXT" && path != "OUTPUT.TXT");
    }
    paths
}
