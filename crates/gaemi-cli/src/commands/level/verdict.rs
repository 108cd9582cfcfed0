//! The report of `gaemi level check`, for a designer.

use std::collections::HashMap;

use gaemi::level::{Cause, Check, OutOfReach, ShutDoor, Tile, Verdict};
use gaemi_draw::Figure;

use super::space::Space;
use crate::report::plain;

/// The most lines of one list, and the most rounds.
const MOST_LINES: usize = 12;
const MOST_ROUNDS: usize = 66;

pub(super) fn describe(space: &Space, check: &Check) -> String {
    let thing = |cell| space.thing(cell);
    let mut sections = vec![format!("{}: {}\n", plain(&space.name), headline(check))];
    if let Some(doors) = check.soft_lock() {
        let lines: String = doors.iter().map(|&door| format!("  {}\n", thing(door))).collect();
        sections.push(format!("Stuck after opening, in this order:\n{lines}"));
    }
    sections.push(rounds(space, check));
    let needless_key = |key| format!("{} opens nothing", thing(key));
    let needless_door = |door| format!("{} can be walked around, or leads nowhere", thing(door));
    let needless = list(check.needless_keys(), "  ", needless_key)
        + &list(check.needless_doors(), "  ", needless_door);
    for (title, lines) in [
        (
            "Too few single-use keys for the whole goal in one game. This one misses",
            shortfall(space, check),
        ),
        ("Out of reach", out_of_reach(space, check)),
        ("Needless", needless),
    ] {
        sections.extend((!lines.is_empty()).then(|| format!("{title}:\n{lines}")));
    }
    sections.join("\n")
}

pub(super) fn figure(space: &Space, check: &Check) -> Figure {
    gaemi_draw::level::check_figure(&space.name, space.level(), space.legend, check)
}

fn headline(check: &Check) -> String {
    let verdict = gaemi_draw::level::verdict(check);
    match check.verdict() {
        Verdict::Stopped => format!(
            "{verdict}\nThe search ran out of budget, so more may be out of reach{}. Try a larger `--max-states`.",
            if check.soft_lock().is_some() { ", and fewer doors may do" } else { "" }
        ),
        _ => verdict.into(),
    }
}

/// The first few items, a line each.
fn list<T>(mut items: impl Iterator<Item = T>, indent: &str, line: impl Fn(T) -> String) -> String {
    let lines: String =
        items.by_ref().take(MOST_LINES).map(|item| format!("{indent}{}\n", line(item))).collect();
    if items.next().is_some() {
        format!("{lines}{indent}and more; `--json` lists all\n")
    } else {
        lines
    }
}

fn rounds(space: &Space, check: &Check) -> String {
    let mut text = String::new();
    for (number, round) in check.rounds().enumerate().take(MOST_ROUNDS) {
        let things = round.exits().chain(round.keys()).chain(round.treasure());
        let mut found = list(things, "    ", |cell| space.thing(cell));
        if found.is_empty() {
            found += "    nothing to pick up\n";
        }
        text += &match number {
            0 => format!("Round 1, from the start:\n{found}"),
            _ => {
                let doors =
                    list(round.doors(), "  ", |door| format!("{} opens", space.thing(door)));
                format!("Round {}:\n{doors}{found}", number + 1)
            }
        };
    }
    if check.rounds().len() > MOST_ROUNDS {
        text += &format!("and so on to round {}; `--json` lists all\n", check.rounds().len());
    }
    text
}

/// What the game of the rounds misses of a goal that is lost although all of it is in some game's reach.
fn shortfall(space: &Space, check: &Check) -> String {
    if check.verdict() != Verdict::Unwinnable {
        return String::new();
    }
    let tile = |cell| space.level().tile(cell);
    let mut unreachable = check.unreachable().map(OutOfReach::cell).peekable();
    // For each tile of the goal: whether the game takes one, and whether some game can.
    let (mut kinds, mut missed) = (HashMap::<Tile, [bool; 2]>::new(), Vec::new());
    for cell in space.goal_cells() {
        while unreachable.next_if(|&other| other < cell).is_some() {}
        let (is_taken, is_possible) =
            (check.round_of(cell).is_some(), unreachable.peek() != Some(&cell));
        if tile(cell) == Tile::Treasure && !is_possible {
            return String::new();
        }
        let kind = kinds.entry(tile(cell)).or_default();
        *kind = [kind[0] | is_taken, kind[1] | is_possible];
        missed.extend((is_possible && !is_taken).then_some(cell));
    }
    let is_short = kinds.values().all(|&[_, is_possible]| is_possible);
    missed.retain(|&cell| is_short && (tile(cell) == Tile::Treasure || !kinds[&tile(cell)][0]));
    list(missed.into_iter(), "  ", |cell| space.thing(cell))
}

fn out_of_reach(space: &Space, check: &Check) -> String {
    let line = |item: OutOfReach| match item.doors() {
        [] => format!("{} is walled off", space.thing(item.cell())),
        doors => {
            let doors = list(doors.iter(), "    ", |door| {
                format!("{}: {}", space.thing(door.cell()), cause(space, door))
            });
            format!("{} is locked away by\n{}", space.thing(item.cell()), doors.trim_end())
        }
    };
    // An exit matters most, and must not fall off the end of the list.
    let is_exit = |item: &OutOfReach| space.level().tile(item.cell()) == Tile::Exit;
    let exits = check.unreachable().filter(is_exit);
    list(exits.chain(check.unreachable().filter(|item| !is_exit(item))), "  ", line)
}

fn cause(space: &Space, door: &ShutDoor) -> String {
    let key = |lock| space.words(Tile::Key(lock));
    match door.cause() {
        Cause::NoKey => format!("there is no {}", key(door.lock())),
        Cause::TooFewKeys => {
            format!("too few single-use keys to stand here with {}", key(door.lock()))
        }
        Cause::KeyBehindOwnDoor => {
            let links = door.cycle().iter().zip(door.cycle().iter().cycle().skip(1));
            let link =
                |(&lock, &next)| format!("{} behind {}", key(lock), space.words(Tile::Door(next)));
            format!(
                "its key is behind its own door ({})",
                links.map(link).collect::<Vec<_>>().join(", ")
            )
        }
        _ => format!("{} is out of reach", key(door.lock())),
    }
}
