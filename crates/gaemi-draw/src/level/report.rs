//! The report of a check, for a designer. Long lists are cut short; the fields have it all.

use std::io::{self, Write};

use gaemi::format::level::CheckAnswer;
use gaemi::level::{Cause, Check, Level, Lock, OutOfReach, Round, ShutDoor, Tile};

use super::named::{NamedLevel, Role};
use super::stuck;
use crate::text::printable;

/// The most lines of one list: half a small terminal.
const MAX_LINES: usize = 12;
/// Enough for a level that opens its 64 locks one after another. Only single-use doors make more.
const MAX_ROUNDS: usize = 66;

const INDENT: &str = "  ";
const DOUBLE_INDENT: &str = "    ";

const SHORTFALL: &str = "Keys run out, or there is no way back, so the whole goal cannot be had \
                         in one game. This one misses";

/// Where the report's advice differs between the command and Python.
#[derive(Clone, Copy)]
pub struct Advice {
    /// The option that sets the budget, such as `--max-states`.
    pub budget_option: &'static str,
    /// Where the rest of a long list is, such as "`--json` lists all".
    pub full_lists: &'static str,
}

/// Writes the verdict, and then each section that is not empty.
pub fn write_report(
    sink: &mut dyn Write,
    level: &NamedLevel,
    answer: &CheckAnswer,
    advice: Advice,
) -> io::Result<()> {
    let check = &answer.check;
    let report = Report { level, check, advice };
    writeln!(sink, "{}: {}", level.title(), verdict(check))?;
    if !check.is_exact() {
        writeln!(sink, "{}", report.out_of_budget())?;
    }
    if let Some(sentence) = stuck::sentence(level, answer) {
        writeln!(sink, "{sentence}")?;
    }
    let ignored = level.contents.ignored().iter();
    let ignored =
        ignored.map(|(class, count)| printable(&format!("{count} of the class `{class}`")));
    write_section(sink, "Objects that the legend ignores", &report.list(INDENT, ignored))?;
    if let Some(doors @ [_, ..]) = check.soft_lock() {
        // This list is never cut short, since a part of it would not get a player stuck.
        writeln!(sink, "\nStuck after opening, in this order:")?;
        for &door in doors {
            writeln!(sink, "{INDENT}{}", level.mention(door, Role::Door))?;
        }
    }
    write_section(sink, "Left behind", &report.items(check.left_behind()))?;
    write!(sink, "\n{}", report.rounds())?;
    write_section(sink, SHORTFALL, &report.items(check.shortfall()))?;
    write_section(sink, "Out of reach", &report.out_of_reach())?;
    write_section(sink, "Needless", &report.needless())
}

/// Returns the verdict in words that can follow the level's name.
/// Returns the verdict, and where a player gets stuck, as sentences that name no file.
pub fn headline(level: &NamedLevel, answer: &CheckAnswer) -> (String, Option<String>) {
    let verdict = verdict(&answer.check);
    let sentence = format!("{}{}.", verdict[..1].to_uppercase(), &verdict[1..]);
    (sentence, stuck::sentence(level, answer))
}

pub(super) fn verdict(check: &Check) -> &'static str {
    match (check.is_winnable(), check.can_get_stuck()) {
        (Some(true), Some(false)) => "can be won, and a player can never get stuck",
        (Some(true), Some(true)) => "can be won, but a player can get stuck",
        (Some(true), None) => "can be won, but it is not known whether a player can get stuck",
        (Some(false), _) => "cannot be won",
        (None, _) => "it is not known whether it can be won",
    }
}

fn write_section(sink: &mut dyn Write, title: &str, lines: &str) -> io::Result<()> {
    if lines.is_empty() { Ok(()) } else { write!(sink, "\n{title}:\n{lines}") }
}

fn has_one_way_cells(level: &Level) -> bool {
    let [floors, rows, columns] = level.shape();
    let in_row =
        |floor, row| (0..columns).any(|column| level.one_way([floor, row, column]).is_some());
    (0..floors).any(|floor| (0..rows).any(|row| in_row(floor, row)))
}

struct Report<'a> {
    level: &'a NamedLevel,
    check: &'a Check<'a>,
    advice: Advice,
}

impl Report<'_> {
    fn out_of_budget(&self) -> String {
        let mut text = String::from("The search ran out of budget, so more may be out of reach");
        if self.check.soft_lock().is_some() {
            text += ", and fewer doors may do";
        }
        format!("{text}. Try a larger `{}`.", self.advice.budget_option)
    }

    fn items(&self, cells: impl Iterator<Item = [usize; 3]>) -> String {
        self.list(INDENT, cells.map(|cell| self.level.mention(cell, Role::Item)))
    }

    fn rounds(&self) -> String {
        let opens = |door| format!("{} opens", self.level.mention(door, Role::Door));
        let mut text = String::new();
        for (number, round) in (1..=MAX_ROUNDS).zip(self.check.rounds()) {
            if number == 1 {
                text += "Round 1, from the start:\n";
            } else {
                text += &format!("Round {number}:\n");
                text += &self.list(INDENT, round.doors().map(opens));
            }
            text += &self.newly_in_reach(round);
        }
        let round_count = self.check.rounds().len();
        if round_count > MAX_ROUNDS {
            text += &format!("and so on to round {round_count}; {}\n", self.advice.full_lists);
        }
        text
    }

    fn newly_in_reach(&self, round: Round) -> String {
        let exits = round.exits().map(|cell| self.level.mention(cell, Role::Exit));
        let keys = round.keys().map(|cell| self.level.mention(cell, Role::Key));
        let treasure = round.treasure().map(|cell| self.level.mention(cell, Role::Treasure));
        let lines = self.list(DOUBLE_INDENT, exits.chain(keys).chain(treasure));
        if lines.is_empty() { format!("{DOUBLE_INDENT}nothing to pick up\n") } else { lines }
    }

    fn out_of_reach(&self) -> String {
        // An exit matters most, and must not fall off the end of the list.
        let is_exit = |item: &OutOfReach| self.level.tiles(item.cell(), Role::Exit).count() > 0;
        let exits = self.check.unreachable().filter(is_exit);
        let others = self.check.unreachable().filter(|item| !is_exit(item));
        let may_be_one_way = self.check.unreachable().any(OutOfReach::is_walled_off)
            && has_one_way_cells(self.level.level());
        let why = |item| self.why_out_of_reach(item, may_be_one_way);
        self.list(INDENT, exits.chain(others).map(why))
    }

    fn why_out_of_reach(&self, item: OutOfReach, may_be_one_way: bool) -> String {
        let subject = self.level.mention(item.cell(), Role::Item);
        if item.is_walled_off() {
            let or_else = if may_be_one_way { ", or cut off by a one-way cell" } else { "" };
            return format!("{subject} is walled off{or_else}");
        }
        let doors = item.doors().iter().map(|door| {
            format!("{}: {}", self.level.mention(door.cell(), Role::Door), self.why_shut(door))
        });
        format!("{subject} is locked away by\n{}", self.list(DOUBLE_INDENT, doors).trim_end())
    }

    fn why_shut(&self, door: &ShutDoor) -> String {
        let key = Tile::Key(door.lock());
        let need = self.level.level().need(door.lock());
        match door.cause() {
            Cause::NoKey => format!("there is no {}", self.level.tile_name(key)),
            Cause::TooFewKeys if need > 1 => {
                format!("no player gets here with the {need} keys that it needs")
            }
            Cause::TooFewKeys => format!(
                "no player gets here with {}; keys run out, or there is no way back",
                self.level.the(key)
            ),
            Cause::KeyBehindOwnDoor => {
                format!("its key is behind its own door ({})", self.cycle(door.cycle()))
            }
            _ => format!("{} is out of reach", self.level.the(key)),
        }
    }

    /// `key a behind door B, key b behind door A`.
    fn cycle(&self, locks: &[Lock]) -> String {
        let mut pairs = Vec::new();
        for (index, &lock) in locks.iter().enumerate() {
            let next = locks[(index + 1) % locks.len()];
            let key = self.level.tile_name(Tile::Key(lock));
            let door = self.level.tile_name(Tile::Door(next));
            pairs.push(format!("{key} behind {door}"));
        }
        pairs.join(", ")
    }

    fn needless(&self) -> String {
        let key_line = |key| format!("{} opens nothing", self.level.mention(key, Role::Key));
        let door_line = |door| {
            let door = self.level.mention(door, Role::Door);
            format!("{door} can be walked around, or leads nowhere")
        };
        let keys = self.list(INDENT, self.check.needless_keys().map(key_line));
        let doors = self.list(INDENT, self.check.needless_doors().map(door_line));
        keys + &doors
    }

    /// The first few of `lines`, each once: all cells of an editor's object give the same line.
    fn list(&self, indent: &str, lines: impl Iterator<Item = String>) -> String {
        let mut kept = Vec::new();
        for line in lines {
            if kept.contains(&line) {
                continue;
            }
            if kept.len() == MAX_LINES {
                kept.push(format!("and more; {}", self.advice.full_lists));
                break;
            }
            kept.push(line);
        }
        kept.iter().map(|line| format!("{indent}{line}\n")).collect()
    }
}
