//! `check` and `route` agree with brute force.

use std::collections::HashSet;
use std::ops::ControlFlow;

use gaemi::level::{Cause, Check, Goal, Level, Lock, Moves, Options, Start, Tile, Verdict};
use gaemi::{Error, Outcome};
use gaemi_testkit::dungeon::Dungeon;
use gaemi_testkit::{Grid, Rng, for_seeds};

type Cell = [usize; 3];

fn lock(letter: u8) -> Lock {
    Lock::from_letter(letter.into()).unwrap()
}

fn build(dungeon: &Dungeon) -> (Level, Options) {
    let level = Level::from_fn(dungeon.shape, |cell| match dungeon.at(cell) {
        b'#' => Tile::Wall,
        b'.' => Tile::Floor,
        b'@' => Tile::Start,
        b'>' => Tile::Exit,
        b'$' => Tile::Treasure,
        b'%' => Tile::Stairs,
        key @ b'a'..=b'z' => Tile::Key(lock(key)),
        door => Tile::Door(lock(door)),
    });
    let options = Options::new()
        .goal(
            [Goal::Treasure, Goal::Exit, Goal::Keys][b"$>".partition_point(|&c| c < dungeon.goal)],
        )
        .moves(if dungeon.diagonals { Moves::Eight } else { Moves::Four })
        .spent(dungeon.spent.iter().copied().map(lock))
        .holding(dungeon.holding.iter().copied().map(lock));
    (level.unwrap(), options)
}

/// One floor whose goal is the exit.
fn drawn(text: &str, spent: &str) -> Dungeon {
    let width = text.lines().map(str::len).max().unwrap();
    let symbols = text.lines().flat_map(|row| format!("{row:#<width$}").into_bytes()).collect();
    let (shape, spent) = ([1, text.lines().count(), width], spent.into());
    Dungeon { shape, symbols, goal: b'>', spent, holding: vec![], diagonals: false }
}

fn is_of_goal(dungeon: &Dungeon, symbol: u8) -> bool {
    if dungeon.goal == b'a' { symbol.is_ascii_lowercase() } else { symbol == dungeon.goal }
}

fn has_goal(dungeon: &Dungeon) -> bool {
    dungeon.symbols.iter().any(|&symbol| is_of_goal(dungeon, symbol))
}

fn is_item(symbol: u8) -> bool {
    matches!(symbol, b'a'..=b'z' | b'$' | b'>')
}

fn compare_routes(dungeon: &Dungeon, max_states: usize) {
    let ((level, options), expected) = (build(dungeon), dungeon.shortest());
    let context = format!("{dungeon:?}\n{}", dungeon.text());
    for is_limited in [false, true] {
        let options =
            if is_limited { options.clone().max_states(max_states) } else { options.clone() };
        match level.route(&options).unwrap() {
            Outcome::Found(route) => {
                assert_eq!(Some(route.length()), expected, "{context}");
                assert!(dungeon.is_won_by(&route.into_points()), "{context}");
            }
            Outcome::Unreachable => assert_eq!(None, expected, "{context}"),
            Outcome::Stopped(partial) => {
                assert!(
                    is_limited
                        && expected.is_none_or(|steps| partial.lower_bound() <= steps as f64),
                    "{context}"
                );
                assert!(
                    partial.best().is_none_or(|best| dungeon.is_won_by(best.points())),
                    "{context}"
                );
            }
        }
    }
}

#[test]
fn routes_match_a_search_over_cells() {
    for_seeds(2500, |rng| {
        let things = rng.usize(..14);
        let dungeon = Dungeon::any(rng, 9, things);
        if has_goal(&dungeon) {
            compare_routes(&dungeon, rng.usize(..30));
        }
    });
}

#[test]
fn routes_through_mazes_with_loops_match_a_search_over_cells() {
    for_seeds(400, |rng| {
        let mut grid = Grid::maze(rng, [1, 15, 15]);
        (0..rng.u8(..8)).for_each(|_| grid.open[rng.usize(..225)] = true);
        let mut dungeon = Dungeon::furnish(rng, &grid, b"@>>$$$abcdefabABCDEF");
        (dungeon.goal, dungeon.diagonals) = (b">$a"[rng.usize(..3)], rng.bool());
        compare_routes(&dungeon, rng.usize(..400));
    });
}

/// The rounds are a game that can be played, and that wins if any does.
fn check_rounds(dungeon: &Dungeon, check: &Check) {
    let (mut opened, mut items) = (Vec::new(), HashSet::new());
    for (number, round) in check.rounds().enumerate() {
        for door in round.doors().filter(|&door| dungeon.spent.contains(&(dungeon.at(door) | 0x20)))
        {
            assert!(dungeon.flood(&opened).1.contains(&door));
            opened.push(door);
        }
        assert_eq!(round.doors().len() == 0, number == 0);
        for cell in round.keys().chain(round.treasure()).chain(round.exits()) {
            assert!(items.insert(cell) && check.round_of(cell) == Some(number));
        }
    }
    let (reached, _, has_won) = dungeon.flood(&opened);
    assert_eq!(Some(has_won), check.is_winnable());
    assert!(
        dungeon
            .cells(|_| true)
            .iter()
            .all(|&at| check.round_of(at).is_some() == reached.contains(&at))
    );
    assert_eq!(items, reached.into_iter().filter(|&cell| is_item(dungeon.at(cell))).collect());
}

/// What [`Check::shortfall`] must be, given the cells that some game reaches.
fn plain_shortfall(dungeon: &Dungeon, check: &Check, reached: &HashSet<Cell>) -> Vec<Cell> {
    let goal = dungeon.cells(|symbol| is_of_goal(dungeon, symbol));
    // The cells that would do as well as `cell`: any exit, any key of its kind, no other treasure.
    let alternatives = |cell: Cell| match dungeon.at(cell) {
        b'$' => vec![cell],
        symbol => dungeon.cells(|other| other == symbol),
    };
    let is_possible = |cell: Cell| alternatives(cell).iter().any(|at| reached.contains(at));
    let is_met = |cell: Cell| alternatives(cell).iter().any(|&at| check.round_of(at).is_some());
    if !goal.iter().all(|&cell| is_possible(cell)) {
        return Vec::new();
    }
    goal.into_iter().filter(|&cell| reached.contains(&cell) && !is_met(cell)).collect()
}

#[test]
fn a_shortfall_is_what_one_game_misses_of_a_goal_that_is_all_in_reach() {
    for (text, goal, missed) in [
        ("$A@aA$", b'$', 1),
        ("$$A@aA$$", b'$', 2),
        ("bA@aAc", b'a', 1),
        // Winnable.
        ("$Aa@aA$", b'$', 0),
        ("bA@aAb", b'a', 0),
        // Part of the goal is out of every game's reach.
        ("$A@aA$#$", b'$', 0),
        ("bA@aAc#d", b'a', 0),
        ("@aAA>", b'>', 0),
    ] {
        let (level, options) = build(&Dungeon { goal, ..drawn(text, "a") });
        assert_eq!(level.check(&options).unwrap().shortfall().count(), missed, "{text}");
    }
}

#[test]
fn checks_match_trying_every_order() {
    for_seeds(2500, |rng| {
        let things = rng.usize(..22);
        let dungeon = Dungeon::any(rng, 8, things);
        let (level, options) = build(&dungeon);
        if !has_goal(&dungeon) {
            return assert!(matches!(level.check(&options), Err(Error::NoGoal { .. })));
        }
        let (check, survey, text) =
            (level.check(&options).unwrap(), dungeon.survey(&[]), dungeon.text());
        assert_ne!(check.verdict(), Verdict::Stopped);
        assert_eq!(check.is_winnable(), Some(survey.is_winnable), "{text}");
        assert_eq!(check.soft_lock().map(<[_]>::len), survey.soft_lock_doors, "{text}");
        if let Some(doors) = check.soft_lock() {
            assert!(
                (0..doors.len()).all(|nth| dungeon.flood(&doors[..nth]).1.contains(&doors[nth]))
            );
            assert!(!dungeon.survey(doors).is_winnable);
        }
        let missed =
            dungeon.cells(is_item).into_iter().filter(|cell| !survey.reached.contains(cell));
        assert!(check.unreachable().map(|item| item.cell()).eq(missed), "{text}");
        let all_open =
            Dungeon { spent: vec![], holding: b"abcde".into(), ..dungeon.clone() }.flood(&[]).0;
        for item in check.unreachable() {
            assert_eq!(item.is_walled_off(), !all_open.contains(&item.cell()), "{text}");
            for door in item.doors().iter().map(|door| door.cell()) {
                let is_edge = dungeon.beside(door).iter().any(|side| survey.reached.contains(side));
                assert!(is_edge && !survey.reached.contains(&door), "{text}");
            }
        }
        check_rounds(&dungeon, &check);
        assert!(check.shortfall().eq(plain_shortfall(&dungeon, &check, &survey.reached)), "{text}");

        let hasty = level.check(&options.max_states(rng.usize(..4))).unwrap();
        assert!([Verdict::Stopped, check.verdict()].contains(&hasty.verdict()));
        assert!([None, check.is_winnable()].contains(&hasty.is_winnable()));
        assert!([None, check.can_get_stuck()].contains(&hasty.can_get_stuck()));
        assert!(hasty.unreachable().all(|item| !survey.reached.contains(&item.cell())));
    });
}

#[test]
fn wide_levels_are_checked_as_they_are_flooded() {
    for_seeds(150, |rng| {
        let floors = rng.usize(1..3);
        let grid = Grid::any(rng, [floors, 20, 200]);
        let more = (0..grid.open.len() / 6).map(|_| b"abcABCD%%%"[rng.usize(..10)]);
        let things: Vec<_> = b"@a".iter().copied().chain(more).collect();
        let dungeon = Dungeon { diagonals: rng.bool(), ..Dungeon::furnish(rng, &grid, &things) };
        let (level, options) = build(&dungeon);
        for start in [Start::Tile, Start::Outside].into_iter().filter(|_| has_goal(&dungeon)) {
            let options = options.clone().start(start);
            let (check, reach) = (level.check(&options).unwrap(), level.reach(&options).unwrap());
            assert!(
                grid.cells().all(|cell| check.round_of(cell).is_some() == reach.contains(cell))
            );
        }
    });
}

#[test]
fn shut_doors_have_their_causes() {
    for (text, cause, cycle) in [
        ("@.A>", Cause::NoKey, ""),
        ("@.A>#a", Cause::KeyOutOfReach, ""),
        ("aB@A>", Cause::KeyOutOfReach, ""),
        ("@aAA>", Cause::TooFewKeys, ""),
        ("@A>a", Cause::KeyBehindOwnDoor, "a"),
        ("aAB@A>", Cause::KeyBehindOwnDoor, "a"),
        ("aB@A>b", Cause::KeyBehindOwnDoor, "ab"),
    ] {
        let (level, options) = build(&drawn(text, "a"));
        let check = level.check(&options).unwrap();
        let exit = check.unreachable().find(|item| level.tile(item.cell()) == Tile::Exit).unwrap();
        let [door] = exit.doors() else { panic!("{text}") };
        assert_eq!(
            (door.cause(), door.cycle()),
            (cause, &cycle.bytes().map(lock).collect::<Vec<_>>()[..]),
            "{text}"
        );
    }
}

#[test]
fn needless_keys_and_doors_are_listed() {
    for (text, keys, doors) in [
        ("a@AA>z", 1, 0),
        ("a@A>\n..A.", 0, 0),
        ("a@A>\n..A.\n....", 0, 2),
        ("a@B>\n#A#.\n#...", 0, 1),
    ] {
        let (level, options) = build(&drawn(text, ""));
        let check = level.check(&options).unwrap();
        assert_eq!(
            (check.needless_keys().count(), check.needless_doors().count()),
            (keys, doors),
            "{text}"
        );
    }
}

#[test]
fn halls_of_single_use_doors_are_exact_within_the_default_budget() {
    let hall = |doors: usize, rooms: &str, floor: &str| {
        format!(
            "{}\n{}\n@{floor:.<width$}A>",
            rooms.repeat(doors),
            "#A".repeat(doors),
            width = 2 * doors
        )
    };
    for (text, doors) in [
        (hall(200, "#a", "a"), None),
        (hall(16, "#.", &"a".repeat(17)), None),
        (hall(16, "#$", &"a".repeat(16)), Some(16)),
        (hall(16, "#$", &"a".repeat(9)), Some(9)),
    ] {
        let (level, options) = build(&drawn(&text, "a"));
        let check = level.check(&options).unwrap();
        assert_ne!(check.verdict(), Verdict::Stopped);
        assert_eq!(check.soft_lock().map(<[_]>::len), doors);
    }
}

#[test]
fn a_long_chain_of_single_use_doors_is_exact() {
    let (level, options) = build(&drawn(&format!("@{}>", "aA".repeat(20_000)), "a"));
    assert_eq!(level.check(&options).unwrap().verdict(), Verdict::Safe);
    assert_eq!(level.route(&options).unwrap().found().unwrap().length(), 40_001);
}

#[test]
fn hundreds_of_treasures_get_a_route_and_a_bound() {
    let rng = &mut Rng::with_seed(1);
    let grid = Grid::random(rng, [1, 60, 60], 0.0);
    let things = [&b"@"[..], &[b'$'; 300]].concat();
    let dungeon = Dungeon { goal: b'$', ..Dungeon::furnish(rng, &grid, &things) };
    let (level, options) = build(&dungeon);
    for options in
        [options.clone().max_states(10_000), options.on_progress(|_| ControlFlow::Break(()))]
    {
        let Outcome::Stopped(partial) = level.route(&options).unwrap() else { panic!() };
        let best = partial.best().unwrap();
        assert!(dungeon.is_won_by(best.points()) && best.events().len() == 300);
        assert!((0.6..1.0).contains(&(partial.lower_bound() / best.length() as f64)));
    }
}

#[test]
fn a_level_of_nine_million_cells_with_few_things_is_exact() {
    let level = Level::from_fn([1, 3000, 3000], |[_, row, column]| match (row, column) {
        (0, 10) => Tile::Start,
        (0, 0 | 19 | 100) => Tile::Treasure,
        (0, _) | (2.., _) => Tile::Floor,
        _ => Tile::Wall,
    });
    let route = level.unwrap().route(&Options::new().goal(Goal::Treasure)).unwrap();
    assert_eq!(route.found().unwrap().length(), 110);
}

#[test]
fn mazes_with_loops_and_26_keys_in_dead_ends_are_exact_within_the_default_budget() {
    for seed in [8, 14] {
        let maze = Dungeon::key_maze(&mut Rng::with_seed(seed), 10);
        let (level, options) = build(&maze);
        assert!(maze.is_won_by(level.route(&options).unwrap().found().unwrap().points()));
    }
}
