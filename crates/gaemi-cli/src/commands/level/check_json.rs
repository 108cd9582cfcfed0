//! The report of `gaemi level check --json`. `docs/levels.md` explains its fields.
//!
//! No list is held in memory. Every item that is out of reach lists its doors, which together can
//! run to gigabytes.

use std::io::{self, Write};

use gaemi::level::{OutOfReach, Round, ShutDoor};
use gaemi_draw::level::{Findings, NamedLevel, cause_name, why_name};
use serde::Serialize;

use crate::lines::{LazyArray, write_json_line};

#[derive(Serialize)]
struct Json<'a, Rounds, Items, Keys, Doors> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[i64; 2]>,
    status: &'static str,
    winnable: Option<bool>,
    soft_lock: Option<&'a [[usize; 3]]>,
    stuck_route: Option<&'a [[usize; 3]]>,
    rounds: Rounds,
    unreachable: Items,
    needless_keys: Keys,
    needless_doors: Doors,
}

#[derive(Serialize)]
struct JsonRound<Doors, Keys, Treasure> {
    doors: Doors,
    keys: Keys,
    treasure: Treasure,
}

#[derive(Serialize)]
struct JsonItem<Doors> {
    at: [usize; 3],
    why: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    doors: Option<Doors>,
}

#[derive(Serialize)]
struct JsonDoor<'a> {
    at: [usize; 3],
    lock: &'a str,
    cause: &'static str,
}

/// Writes the report as one line.
pub(super) fn write(
    sink: &mut dyn Write,
    level: &NamedLevel,
    findings: &Findings,
) -> io::Result<()> {
    let check = &findings.check;
    let json = Json {
        file: &level.file,
        level: level.contents.name(),
        origin: level.contents.origin(),
        status: findings.status(),
        winnable: check.is_winnable(),
        soft_lock: findings.soft_lock(),
        stuck_route: findings.stuck_route(),
        rounds: LazyArray(|| check.rounds().map(json_round)),
        unreachable: LazyArray(|| check.unreachable().map(|item| json_item(level, item))),
        needless_keys: LazyArray(|| check.needless_keys()),
        needless_doors: LazyArray(|| check.needless_doors()),
    };
    write_json_line(sink, &json)
}

fn json_round(round: Round) -> impl Serialize {
    JsonRound {
        doors: LazyArray(move || round.doors()),
        keys: LazyArray(move || round.keys()),
        treasure: LazyArray(move || round.treasure()),
    }
}

fn json_item(level: &NamedLevel, item: OutOfReach) -> impl Serialize {
    let doors = LazyArray(move || item.doors().iter().map(move |door| json_door(level, door)));
    JsonItem {
        at: item.cell(),
        why: why_name(item),
        doors: if item.doors().is_empty() { None } else { Some(doors) },
    }
}

fn json_door<'a>(level: &'a NamedLevel, door: &ShutDoor) -> JsonDoor<'a> {
    JsonDoor {
        at: door.cell(),
        lock: level.lock_name(door.lock()),
        cause: cause_name(door.cause()),
    }
}
