//! What a check says of particular levels, and that it needs few states for them.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::level::{Builder, Cause, Direction, Goal, Level, Link, Lock, Options, Tile, Verdict};
use crate::{Error, Outcome};

const A: Lock = Lock::from_letter('a').unwrap();

/// One floor in the usual symbols, with `{`, `}`, `^` and `v` for one-way cells.
fn drawn(text: &str) -> Builder {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let shape = [1, rows.len(), rows.iter().map(|row| row.len()).max().unwrap()];
    let symbol_at =
        |[_, row, column]: [usize; 3]| char::from(*rows[row].get(column).unwrap_or(&b'#'));
    let level = Level::from_fn(shape, |cell| match symbol_at(cell) {
        '#' => Tile::Wall,
        '@' => Tile::Start,
        '>' => Tile::Exit,
        '$' => Tile::Treasure,
        key @ 'a'..='u' => Tile::Key(Lock::from_letter(key).unwrap()),
        door @ 'A'..='U' => Tile::Door(Lock::from_letter(door).unwrap()),
        _ => Tile::Floor,
    });
    let mut builder = Builder::new(level.unwrap()).unwrap();
    for cell in (0..shape[1]).flat_map(|row| (0..shape[2]).map(move |column| [0, row, column])) {
        let direction = match symbol_at(cell) {
            '{' => Direction::Left,
            '}' => Direction::Right,
            '^' => Direction::Up,
            'v' => Direction::Down,
            _ => continue,
        };
        builder.one_way(cell, direction).unwrap();
    }
    builder
}

fn level(text: &str) -> Level {
    drawn(text).finish().unwrap()
}

#[test]
fn a_ledge_before_a_door_names_the_key_that_was_left_behind() {
    let level = level("ba@.}.A>\n######B");
    let check = level.check(&Options::new()).unwrap();
    assert_eq!((check.verdict(), check.soft_lock()), (Verdict::SoftLock, Some(&[][..])));
    assert_eq!(check.stuck_route().unwrap().unwrap().points(), [[0, 0, 2], [0, 0, 3], [0, 0, 4]]);
    assert!(check.left_behind().eq([[0, 0, 1]]));
}

#[test]
fn a_key_that_cannot_be_missed_makes_the_ledge_safe() {
    assert_eq!(level("@a.}.A>").check(&Options::new()).unwrap().verdict(), Verdict::Safe);
}

#[test]
fn a_wide_door_takes_one_key() {
    let options = Options::new().spent([A]);
    let verdict = |builder: Builder| builder.finish().unwrap().check(&options).unwrap().verdict();
    assert_eq!(verdict(drawn("@aA#\n..A>")), Verdict::SoftLock);
    let mut wide = drawn("@aA#\n..A>");
    wide.wide(A);
    assert_eq!(verdict(wide), Verdict::Safe);
}

#[test]
fn a_locked_exit_is_blamed_on_its_own_door_and_is_not_needless() {
    let mut builder = drawn("a@.A");
    builder.place([0, 0, 3], Tile::Exit).unwrap();
    builder.need(A, 2).unwrap();
    let level = builder.finish().unwrap();
    let check = level.check(&Options::new()).unwrap();
    let doors: Vec<_> = check.unreachable().flat_map(|item| item.doors()).collect();
    assert_eq!((doors.len(), doors[0].cell(), doors[0].cause()), (1, [0, 0, 3], Cause::TooFewKeys));
    assert_eq!(check.needless_doors().count(), 0);
}

#[test]
fn the_way_back_from_a_ledge_is_not_needless() {
    let level = level("@a}.>\n.#.#\n.A.");
    assert_eq!(level.check(&Options::new().goal(Goal::Keys)).unwrap().needless_doors().count(), 0);
}

#[test]
fn treasure_behind_two_ledges_is_a_shortfall() {
    let level = level("$.{@}.$");
    let check = level.check(&Options::new().goal(Goal::Treasure)).unwrap();
    assert_eq!((check.verdict(), check.unreachable().count()), (Verdict::Unwinnable, 0));
    assert_eq!(check.shortfall().count(), 1);
}

#[test]
fn a_trap_beyond_a_treasure_that_could_be_passed_by_is_found() {
    let level = level("#^#\n@$.\nA#.\n.a$");
    let check = level.check(&Options::new().goal(Goal::Treasure)).unwrap();
    assert_eq!(check.verdict(), Verdict::SoftLock);
}

/// Forty things in alcoves would be 2^40 states, if each were a choice.
#[test]
fn many_gems_need_few_states() {
    let hall = |thing: &str, end: &str| {
        format!("{}\n@{}{end}", format!("#{thing}").repeat(40), ".".repeat(80))
    };
    let verdict = |text: String, goal| {
        let mut builder = drawn(&text);
        builder.need(A, 40).unwrap();
        let options = Options::new().goal(goal).max_states(20_000);
        builder.finish().unwrap().check(&options).unwrap().verdict()
    };
    // The ledge comes after the door that needs them all.
    assert_eq!(verdict(hall("a", "A}>"), Goal::Exit), Verdict::Safe);
    assert_eq!(verdict(hall("a", "}A>"), Goal::Exit), Verdict::SoftLock);
    // Whoever falls finds the key to the way back.
    let pit = format!("{}\n{}B..", hall("$", "}b."), "#".repeat(80));
    assert_eq!(verdict(pit, Goal::Treasure), Verdict::Safe);
}

#[test]
fn a_second_door_link_or_direction_on_a_cell_is_refused() {
    let mut builder = drawn("@A}>");
    builder.link(Link::new([0, 0, 0], [0, 0, 3])).unwrap();
    assert!(builder.place([0, 0, 1], Tile::Door(Lock::new(1).unwrap())).is_err());
    assert!(builder.one_way([0, 0, 2], Direction::Up).is_err());
    assert!(builder.link(Link::new([0, 0, 0], [0, 0, 2])).is_err());
    assert!(matches!(builder.place([0, 1, 0], Tile::Exit), Err(Error::Outside { .. })));
    assert!(builder.finish().unwrap().reach(&Options::new()).is_err());
}

#[test]
fn a_builder_keeps_all_that_its_level_has() {
    let mut builder = drawn("@AA}>");
    builder.wide(A);
    builder.beside(A);
    builder.place([0, 0, 0], Tile::Key(A)).unwrap();
    builder.link(Link::new([0, 0, 4], [0, 0, 0]).forced(true)).unwrap();
    let level = builder.finish().unwrap();
    assert_eq!(Builder::new(level.clone()).unwrap().finish().unwrap(), level);
}

#[test]
fn every_report_of_progress_can_cancel() {
    let wide_floor = format!("{}\n", ".".repeat(250)).repeat(150);
    let level = level(&format!("a@\n{wide_floor}v\n.A>"));
    let cancelling_at = |last: usize| {
        let count = AtomicUsize::new(0);
        Options::new().on_progress(move |_| {
            let number = count.fetch_add(1, Ordering::Relaxed);
            assert!(number <= last, "the call went on after it was cancelled");
            if number == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    let is_check_cancelled =
        |&last: &usize| level.check(&cancelling_at(last)).err() == Some(crate::Error::Cancelled);
    assert!((0..).take_while(is_check_cancelled).count() > 5);
    let is_route_stopped =
        |&last: &usize| matches!(level.route(&cancelling_at(last)), Ok(Outcome::Stopped(_)));
    assert!((0..).take_while(is_route_stopped).count() > 5);
}

/// A hall of side rooms, each with a key behind a door, and keys to spare on its floor.
fn hall_of_side_rooms(rooms: usize, below: &str) -> String {
    let [keys, doors, floor] = ["a#", "A#", ".a"].map(|pair| pair.repeat(rooms));
    format!("{keys}\n{doors}\n@{floor}aA>\n{below}")
}

#[test]
fn a_harmless_ledge_costs_no_states() {
    let beside_the_hall = hall_of_side_rooms(40, ".}.");
    // The way back from this one is through a single-use door.
    let out_of_a_room = hall_of_side_rooms(40, "A#.\na}.");
    for text in [beside_the_hall, out_of_a_room] {
        let options = Options::new().spent([A]).max_states(1000);
        assert_eq!(level(&text).check(&options).unwrap().verdict(), Verdict::Safe, "{text}");
    }
}

#[test]
fn a_level_full_of_one_way_cells_takes_linear_work() {
    const SIDE: usize = 300;
    let rng = &mut gaemi_testkit::Rng::with_seed(1);
    let mut symbols = Vec::new();
    for _ in 0..SIDE {
        symbols.extend((0..SIDE).map(|_| *b"{}^v".get(rng.usize(..20)).unwrap_or(&b'.')));
        symbols.push(b'\n');
    }
    symbols[SIDE * (SIDE + 1) / 3 + SIDE / 3] = b'@';
    symbols[SIDE * (SIDE + 1) / 2 + SIDE / 2] = b'>';
    let level = level(str::from_utf8(&symbols).unwrap());
    let check = level.check(&Options::new().max_states(SIDE * SIDE)).unwrap();
    // Two arrows that face each other are a trap.
    assert_eq!((check.verdict(), check.is_exact()), (Verdict::SoftLock, true));
}

#[test]
fn each_gem_that_a_door_needs_bounds_the_route() {
    let mut builder = drawn(
        "a...a....a\n.###.##.#.\n.a..@..a..\n.#.####.#a\na..a...a..\n.##.##.##.\na...a..a.a\n####A\n####>",
    );
    builder.need(A, 13).unwrap();
    let level = builder.finish().unwrap();
    let route = level.route(&Options::new().max_states(20_000)).unwrap().found().unwrap();
    assert_eq!(route.events().len(), 13 + 2);
}

#[test]
fn a_proven_soft_lock_is_reported_when_the_budget_ends() {
    let hall = format!("{}\n{}\n@{:.<80}A>", "#$".repeat(40), "#A".repeat(40), "a".repeat(20));
    let level = level(&hall);
    let check = level.check(&Options::new().spent([A]).max_states(1000)).unwrap();
    assert_eq!((check.verdict(), check.is_exact()), (Verdict::SoftLock, false));
    assert_eq!(check.soft_lock().unwrap().len(), 20);
}

#[test]
fn rounds_go_on_while_keys_last() {
    let level = level("..A@a>");
    let check = level.check(&Options::new().spent([A])).unwrap();
    assert!(check.rounds().flat_map(|round| round.doors()).eq([[0, 0, 2]]));
}

#[test]
fn a_player_can_leave_a_dead_end_that_holds_nothing() {
    let level = level(">@a.A..\n###.}.^");
    assert_eq!(level.check(&Options::new().spent([A])).unwrap().verdict(), Verdict::Safe);
}

#[test]
fn a_walk_gets_stuck_where_the_way_back_from_one_ledge_is_over_another() {
    let mut builder = drawn("...a.\n.###^\n@AA#.\n.#...\n..^#.");
    builder.wide(A);
    builder.place([0, 1, 4], Tile::Key(A)).unwrap();
    builder.place([0, 2, 1], Tile::Exit).unwrap();
    builder.one_way([0, 2, 1], Direction::Left).unwrap();
    builder.one_way([0, 2, 2], Direction::Right).unwrap();
    let level = builder.finish().unwrap();
    let check = level.check(&Options::new().spent([A])).unwrap();
    assert_eq!(check.verdict(), Verdict::SoftLock);
    assert!(check.stuck_route().unwrap().is_some());
}
