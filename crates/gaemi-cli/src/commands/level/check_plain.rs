//! The report of `gaemi level check`, for a designer. Long lists are cut short; the JSON has it all.

use std::io::{self, Write};

use gaemi::level::{Cause, Check, Lock, OutOfReach, Round, ShutDoor, Tile, Verdict};

use super::space::Space;
use crate::report::plain;

/// The most lines of one list: half a small terminal.
const MAX_LINES: usize = 12;
/// Enough for a level that opens its 64 locks one after another. Only single-use doors make more.
const MAX_ROUNDS: usize = 66;

const INDENT: &str = "  ";
const DOUBLE_INDENT: &str = "    ";

/// The verdict, and then a section for each thing that there is to say.
pub(super) fn write(sink: &mut dyn Write, space: &Space, check: &Check) -> io::Result<()> {
    write!(sink, "{}", headline(space, check))?;
    if let Some(doors) = check.soft_lock() {
        // This list is never cut short, since a part of it would not get a player stuck.
        writeln!(sink, "\nStuck after opening, in this order:")?;
        for &door in doors {
            writeln!(sink, "{INDENT}{}", space.mention(door))?;
        }
    }
    write!(sink, "\n{}", rounds(space, check))?;

    let shortfall = list(check.shortfall(), INDENT, |cell| space.mention(cell));
    let lists = [
        ("Too few single-use keys for the whole goal in one game. This one misses", shortfall),
        ("Out of reach", out_of_reach(space, check)),
        ("Needless", needless(space, check)),
    ];
    for (title, lines) in lists {
        if !lines.is_empty() {
            write!(sink, "\n{title}:\n{lines}")?;
        }
    }
    Ok(())
}

fn headline(space: &Space, check: &Check) -> String {
    let mut text = format!("{}: {}\n", plain(&space.name), gaemi_draw::level::verdict(check));
    if check.verdict() == Verdict::Stopped {
        text += "The search ran out of budget, so more may be out of reach";
        if check.soft_lock().is_some() {
            text += ", and fewer doors may do";
        }
        text += ". Try a larger `--max-states`.\n";
    }
    text
}

fn rounds(space: &Space, check: &Check) -> String {
    let mut text = String::new();
    for (number, round) in (1..=MAX_ROUNDS).zip(check.rounds()) {
        if number == 1 {
            text += "Round 1, from the start:\n";
        } else {
            text += &format!("Round {number}:\n");
            text += &list(round.doors(), INDENT, |door| format!("{} opens", space.mention(door)));
        }
        text += &newly_in_reach(space, round);
    }
    let round_count = check.rounds().len();
    if round_count > MAX_ROUNDS {
        text += &format!("and so on to round {round_count}; `--json` lists all\n");
    }
    text
}

fn newly_in_reach(space: &Space, round: Round) -> String {
    let cells = round.exits().chain(round.keys()).chain(round.treasure());
    let lines = list(cells, DOUBLE_INDENT, |cell| space.mention(cell));
    if lines.is_empty() { format!("{DOUBLE_INDENT}nothing to pick up\n") } else { lines }
}

fn out_of_reach(space: &Space, check: &Check) -> String {
    // An exit matters most, and must not fall off the end of the list.
    let is_exit = |item: &OutOfReach| space.level().tile(item.cell()) == Tile::Exit;
    let exits = check.unreachable().filter(is_exit);
    let others = check.unreachable().filter(|item| !is_exit(item));
    list(exits.chain(others), INDENT, |item| why_out_of_reach(space, item))
}

fn why_out_of_reach(space: &Space, item: OutOfReach) -> String {
    let subject = space.mention(item.cell());
    if item.doors().is_empty() {
        return format!("{subject} is walled off");
    }
    let doors = list(item.doors().iter(), DOUBLE_INDENT, |door| {
        format!("{}: {}", space.mention(door.cell()), why_shut(space, door))
    });
    format!("{subject} is locked away by\n{}", doors.trim_end())
}

fn why_shut(space: &Space, door: &ShutDoor) -> String {
    let key = space.tile_name(Tile::Key(door.lock()));
    match door.cause() {
        Cause::NoKey => format!("there is no {key}"),
        Cause::TooFewKeys => format!("too few single-use keys to stand here with {key}"),
        Cause::KeyBehindOwnDoor => {
            format!("its key is behind its own door ({})", cycle(space, door.cycle()))
        }
        _ => format!("{key} is out of reach"),
    }
}

/// `key a behind door B, key b behind door A`.
fn cycle(space: &Space, locks: &[Lock]) -> String {
    let mut links = Vec::new();
    for (index, &lock) in locks.iter().enumerate() {
        let next = locks[(index + 1) % locks.len()];
        let key = space.tile_name(Tile::Key(lock));
        let door = space.tile_name(Tile::Door(next));
        links.push(format!("{key} behind {door}"));
    }
    links.join(", ")
}

fn needless(space: &Space, check: &Check) -> String {
    let keys =
        list(check.needless_keys(), INDENT, |key| format!("{} opens nothing", space.mention(key)));
    let doors = list(check.needless_doors(), INDENT, |door| {
        format!("{} can be walked around, or leads nowhere", space.mention(door))
    });
    keys + &doors
}

/// A line for each of the first few `items`.
fn list<T>(mut items: impl Iterator<Item = T>, indent: &str, line: impl Fn(T) -> String) -> String {
    let mut text = String::new();
    for item in items.by_ref().take(MAX_LINES) {
        text += &format!("{indent}{}\n", line(item));
    }
    if items.next().is_some() {
        text += &format!("{indent}and more; `--json` lists all\n");
    }
    text
}
