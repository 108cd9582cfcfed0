//! Checks and routes agree with a search of every state, and the two builders of rooms with each other.

use crate::Outcome;
use crate::level::{Builder, Check, Level, Options, OutOfReach, Verdict};
use gaemi_testkit::quest::{Cell, Goal, Kind, Quest, Solution, State};
use gaemi_testkit::{Rng, for_seeds};

use super::build::{level_of, lock, options_of};

fn verdict_of(solution: &Solution) -> Verdict {
    if solution.shortest.is_none() {
        Verdict::Unwinnable
    } else if solution.lost.is_empty() {
        Verdict::Safe
    } else {
        Verdict::SoftLock
    }
}

fn unreachable(check: &Check) -> Vec<Cell> {
    check.unreachable().map(OutOfReach::cell).collect()
}

fn compare_checks(quest: &Quest, solution: &Solution, level: &Level, options: &Options) {
    let check = level.check(options).unwrap();
    assert_eq!(check.verdict(), verdict_of(solution), "{quest:?}");
    assert!(unreachable(&check).iter().eq(&solution.unreachable), "{quest:?}");
    assert_eq!(check.soft_lock().is_some(), check.verdict() == Verdict::SoftLock);
    if quest.one_ways.is_empty() && quest.links.is_empty() && check.soft_lock().is_some() {
        assert_eq!(check.soft_lock().map(<[_]>::len), solution.fewest_doors(), "{quest:?}");
    }

    let stuck = check.stuck_route().unwrap();
    assert_eq!(stuck.is_some(), check.soft_lock().is_some() && quest.start.is_some());
    if let Some(route) = stuck {
        let (_, before_last) = route.points().split_last().unwrap();
        let is_lost = |state: &State| solution.lost.contains(state);
        assert!(quest.replay(route.points()).iter().any(is_lost), "{route:?} in {quest:?}");
        assert!(!quest.replay(before_last).iter().all(is_lost), "{route:?} in {quest:?}");
        assert!(check.soft_lock().unwrap().iter().all(|door| route.points().contains(door)));
    }

    // The game of the rounds takes only what can be reached, and wins if any does.
    let taken: Vec<Cell> = check
        .rounds()
        .flat_map(|round| round.keys().chain(round.treasure()).chain(round.exits()))
        .collect();
    if quest.goal == Goal::Treasure {
        let has_all = quest.treasures.iter().all(|&cell| check.round_of(cell).is_some());
        assert_eq!(has_all, solution.shortest.is_some(), "{quest:?}");
    }
    for exit in &quest.exits {
        assert!(check.round_of(*exit).is_none() || taken.contains(exit), "{quest:?}");
    }
}

fn compare_routes(quest: &Quest, solution: &Solution, level: &Level, options: &Options) {
    let route = match level.route(options).unwrap() {
        Outcome::Found(route) => Some(route),
        Outcome::Unreachable => None,
        Outcome::Stopped(_) => panic!("the budget ran out on {quest:?}"),
    };
    assert_eq!(route.as_ref().map(|route| route.length()), solution.shortest, "{quest:?}");
    assert!(route.is_none_or(|route| wins(quest, route.points())), "{quest:?}");
}

fn wins(quest: &Quest, walk: &[Cell]) -> bool {
    quest.replay(walk).into_iter().any(|state| quest.has_won(state))
}

fn compare(quest: &Quest, level: &Level) {
    let options = options_of(quest);
    let solution = quest.solve();
    compare_checks(quest, &solution, level, &options);
    if quest.start.is_some() {
        compare_routes(quest, &solution, level, &options);
    }
}

#[test]
fn checks_and_routes_match_a_search_of_every_state() {
    for_seeds(2500, |rng| {
        let quest = Quest::any(rng);
        compare(&quest, &level_of(&quest));
    });
}

#[test]
fn so_they_do_in_dungeons() {
    for_seeds(60, |rng| {
        let kind =
            |rng: &mut Rng| Kind { need: 1, held: 0, is_spent: rng.bool(), is_beside: false };
        let kinds: Vec<_> = (0..4).map(|_| kind(rng)).collect();
        let ledges = rng.usize(..2);
        let quest = Quest::dungeon(rng, 15, &kinds, 3, ledges, 1);
        compare(&quest, &level_of(&quest));
    });
}

#[test]
fn a_small_budget_gives_the_truth_or_nothing() {
    for_seeds(600, |rng| {
        let quest = Quest::any(rng);
        let level = level_of(&quest);
        let options = options_of(&quest).max_states(rng.usize(..12));
        let solution = quest.solve();

        let check = level.check(&options).unwrap();
        let verdict = verdict_of(&solution);
        assert!([Verdict::Stopped, verdict].contains(&check.verdict()), "{quest:?}");
        assert_ne!(check.is_winnable(), Some(verdict == Verdict::Unwinnable), "{quest:?}");
        assert_ne!(check.can_get_stuck(), Some(verdict != Verdict::SoftLock), "{quest:?}");
        assert!(unreachable(&check).iter().all(|cell| solution.unreachable.contains(cell)));

        match quest.start.map(|_| level.route(&options).unwrap()) {
            Some(Outcome::Found(route)) => assert_eq!(Some(route.length()), solution.shortest),
            Some(Outcome::Unreachable) => assert_eq!(None, solution.shortest),
            Some(Outcome::Stopped(partial)) => {
                assert!(
                    solution.shortest.is_none_or(|steps| partial.lower_bound() <= steps as f64)
                );
                assert!(partial.best().is_none_or(|best| wins(&quest, best.points())), "{quest:?}");
            }
            None => {}
        }
    });
}

/// Takes out what only the general builder handles.
fn make_plain(quest: &mut Quest) {
    quest.one_ways.clear();
    quest.links.clear();
    for kind in &mut quest.kinds {
        kind.is_beside = false;
    }
    let ground = quest.ground.clone();
    let mut taken = Vec::from_iter(quest.start);
    let mut claim = |cell: &Cell| {
        let is_free = ground.is_open(*cell) && !taken.contains(cell);
        taken.push(*cell);
        is_free
    };
    quest.exits.retain(&mut claim);
    quest.treasures.retain(&mut claim);
    quest.keys.retain(|(cell, _)| claim(cell));
    for (cells, _) in &mut quest.doors {
        cells.retain(&mut claim);
    }
    quest.stairs.retain(&mut claim);
}

#[test]
fn the_fast_builder_agrees_with_the_general_one() {
    for_seeds(1000, |rng| {
        let mut quest = Quest::any(rng);
        make_plain(&mut quest);
        if quest.exits.is_empty() || quest.treasures.is_empty() || quest.keys.is_empty() {
            return;
        }
        let plain = level_of(&quest);
        // A rule for a lock that the level lacks changes nothing but the builder.
        let mut builder = Builder::new(plain.clone()).unwrap();
        builder.beside(lock(63));
        let general = builder.finish().unwrap();
        compare(&quest, &plain);
        compare(&quest, &general);

        let options = options_of(&quest);
        let [fast, general] = [&plain, &general].map(|level| level.check(&options).unwrap());
        assert!(fast.needless_keys().eq(general.needless_keys()), "{quest:?}");
        let walled_off =
            |check: &Check| Vec::from_iter(check.unreachable().map(OutOfReach::is_walled_off));
        assert_eq!(walled_off(&fast), walled_off(&general), "{quest:?}");
        if quest.kinds.iter().all(|kind| !kind.is_spent) {
            assert!(
                quest.ground.cells().all(|cell| fast.round_of(cell) == general.round_of(cell)),
                "{quest:?}"
            );
            assert!(fast.needless_doors().eq(general.needless_doors()), "{quest:?}");
        }
    });
}
