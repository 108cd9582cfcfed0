//! The report of `gaemi level check --json`. `docs/levels.md` explains its fields.
//!
//! No list is held in memory. Every item that is out of reach lists its doors, which together can
//! run to gigabytes.

use std::io::{self, Write};

use gaemi::level::{Check, OutOfReach, Round, ShutDoor, Verdict};
use gaemi_draw::level::{cause_name, status_name};
use serde::Serialize;

use super::space::Space;
use crate::lines::{LazyArray, write_json_line};

#[derive(Serialize)]
struct Json<'a, Rounds, Items, Keys, Doors> {
    file: &'a str,
    status: &'static str,
    winnable: Option<bool>,
    soft_lock: Option<&'a [[usize; 3]]>,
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
pub(super) fn write(sink: &mut dyn Write, space: &Space, check: &Check) -> io::Result<()> {
    // The field promises a shortest list of doors, which that of a stopped search may not be.
    let soft_lock = if check.verdict() == Verdict::SoftLock { check.soft_lock() } else { None };
    let json = Json {
        file: &space.name,
        status: status_name(check.verdict()),
        winnable: check.is_winnable(),
        soft_lock,
        rounds: LazyArray(|| check.rounds().map(json_round)),
        unreachable: LazyArray(|| check.unreachable().map(|item| json_item(space, item))),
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

fn json_item(space: &Space, item: OutOfReach) -> impl Serialize {
    let doors = LazyArray(move || item.doors().iter().map(move |door| json_door(space, door)));
    JsonItem {
        at: item.cell(),
        why: if item.is_walled_off() { "walled-off" } else { "locked" },
        doors: if item.doors().is_empty() { None } else { Some(doors) },
    }
}

fn json_door<'a>(space: &'a Space, door: &ShutDoor) -> JsonDoor<'a> {
    JsonDoor {
        at: door.cell(),
        lock: space.lock_name(door.lock()),
        cause: cause_name(door.cause()),
    }
}
