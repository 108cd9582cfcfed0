//! What to type instead, when the program cannot be started.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;

/// The extensions of scripts, and the command that runs each.
const INTERPRETERS: &[(&str, &str)] = &[
    ("py", "python3"),
    ("js", "node"),
    ("mjs", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("php", "php"),
    ("lua", "lua"),
    ("r", "Rscript"),
    ("jl", "julia"),
    ("sh", "sh"),
    ("bash", "bash"),
    ("java", "java"),
    ("jar", "java -jar"),
];

/// The extensions of source files, and the command that compiles each to `solution`.
const COMPILERS: &[(&str, &str)] = &[
    ("c", "cc -O2 -o solution"),
    ("cc", "c++ -O2 -o solution"),
    ("cpp", "c++ -O2 -o solution"),
    ("cxx", "c++ -O2 -o solution"),
    ("rs", "rustc -O -o solution"),
    ("go", "go build -o solution"),
    ("hs", "ghc -O -o solution"),
    ("swift", "swiftc -O -o solution"),
    ("pas", "fpc -O2 -osolution"),
];

/// The symbols for which a command needs a shell.
const SHELL_SYMBOLS: &str = "|&;<>$*~";

/// What was expected in place of `words`, the program and its arguments, which gave this `error`.
pub(super) fn expected_program(words: &[OsString], error: &io::Error) -> String {
    let path = Path::new(&words[0]);
    let name = path.to_string_lossy();
    if !path.exists() {
        return expected_for_missing(&name);
    }
    if let Some(interpreter) = command_for(path, INTERPRETERS) {
        return format!("its interpreter first, as in `-- {interpreter} {}`", shell_line(words));
    }
    if let Some(compiler) = command_for(path, COMPILERS) {
        let source = shell_quoted(&name);
        return format!("a compiled program: run `{compiler} {source}`, and pass `-- ./solution`");
    }
    if error.kind() == ErrorKind::NotFound && !name.contains('/') {
        return "`./` before its name".into();
    }
    if error.kind() == ErrorKind::PermissionDenied && path.is_file() {
        return format!("a file that may be run: try `chmod +x {}`", shell_quoted(&name));
    }
    "a program that can be run; compile it, or put its interpreter first".into()
}

fn expected_for_missing(name: &str) -> String {
    if name.contains(|symbol| SHELL_SYMBOLS.contains(symbol)) {
        let script = shell_quoted(name);
        format!("one program, since no shell comes between; for a shell, use `-- sh -c {script}`")
    } else if name.trim().contains(' ') {
        format!("the command without quotes, which make it one name: `-- {name}`")
    } else {
        "the path of a program, or the name of one on the PATH".into()
    }
}

fn command_for(path: &Path, commands: &[(&str, &'static str)]) -> Option<&'static str> {
    let extension = path.extension()?;
    let (_, command) = commands.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
    Some(command)
}

/// `words` as they must be typed in a POSIX shell.
pub(crate) fn shell_line(words: &[OsString]) -> String {
    let words: Vec<_> = words.iter().map(|word| shell_quoted(&word.to_string_lossy())).collect();
    words.join(" ")
}

fn shell_quoted(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "+,-./:=_".contains(symbol);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
