//! The report of `gaemi level check --json`. `docs/levels.md` explains its fields.

use std::io::{self, Write};

use gaemi::level::{Cause, Check, OutOfReach, Round, ShutDoor, Verdict};
use serde::{Serialize, Serializer};

use super::space::Space;

#[derive(Serialize)]
struct Json<'a, Rounds, Items> {
    file: &'a str,
    status: &'static str,
    winnable: Option<bool>,
    soft_lock: Option<&'a [[usize; 3]]>,
    rounds: Rounds,
    unreachable: Items,
    needless_keys: Vec<[usize; 3]>,
    needless_doors: Vec<[usize; 3]>,
}

#[derive(Serialize)]
struct JsonRound {
    doors: Vec<[usize; 3]>,
    keys: Vec<[usize; 3]>,
    treasure: Vec<[usize; 3]>,
}

#[derive(Serialize)]
struct JsonItem<'a> {
    at: [usize; 3],
    why: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<JsonDoor<'a>>,
}

#[derive(Serialize)]
struct JsonDoor<'a> {
    at: [usize; 3],
    lock: &'a str,
    cause: &'static str,
}

/// An array whose elements are made as they are written. Every item that is out of reach lists its
/// doors, which together can run to gigabytes.
struct LazyArray<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for LazyArray<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Writes the report as one line.
pub(super) fn write(sink: &mut dyn Write, space: &Space, check: &Check) -> io::Result<()> {
    let status = match check.verdict() {
        Verdict::Safe => "safe",
        Verdict::SoftLock => "soft-lock",
        Verdict::Unwinnable => "unwinnable",
        Verdict::Stopped => "budget",
    };
    // The field promises a shortest list of doors, which that of a stopped search may not be.
    let soft_lock = if check.verdict() == Verdict::SoftLock { check.soft_lock() } else { None };
    let json = Json {
        file: &space.name,
        status,
        winnable: check.is_winnable(),
        soft_lock,
        rounds: LazyArray(check.rounds().map(json_round)),
        unreachable: LazyArray(check.unreachable().map(|item| json_item(space, item))),
        needless_keys: check.needless_keys().collect(),
        needless_doors: check.needless_doors().collect(),
    };
    serde_json::to_writer(&mut *sink, &json)?;
    sink.write_all(b"\n")
}

fn json_round(round: Round) -> JsonRound {
    JsonRound {
        doors: round.doors().collect(),
        keys: round.keys().collect(),
        treasure: round.treasure().collect(),
    }
}

fn json_item<'a>(space: &'a Space, item: OutOfReach) -> JsonItem<'a> {
    JsonItem {
        at: item.cell(),
        why: if item.is_walled_off() { "walled-off" } else { "locked" },
        doors: item.doors().iter().map(|door| json_door(space, door)).collect(),
    }
}

fn json_door<'a>(space: &'a Space, door: &ShutDoor) -> JsonDoor<'a> {
    let cause = match door.cause() {
        Cause::NoKey => "no-key",
        Cause::KeyBehindOwnDoor => "key-behind-own-door",
        Cause::TooFewKeys => "too-few-keys",
        _ => "key-out-of-reach",
    };
    JsonDoor { at: door.cell(), lock: space.lock_name(door.lock()), cause }
}
