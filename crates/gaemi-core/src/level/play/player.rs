//! A game under search, and the moves that are worth trying in it.
//!
//! Three pruning rules keep those few. Each is exact, since the one harm that opening a door can do is
//! to use up keys.
//!
//! - The searches for a win and for reach skip **useless** moves: those to nothing new, and those into
//!   dead ends without items. Leaving one out saves keys and loses nothing.
//! - The same searches open **free** doors at once. A door is free if it refunds its key, or if the
//!   keys in hand are enough for every useful door of its lock. Either way, no door that matters goes
//!   without keys for it.
//! - The search for a lost game opens **forced** doors at once: those of a lock whose keys cannot run
//!   out. They are as good as reusable.

use std::cmp::Reverse;
use std::mem::take;

use super::game::{Checkpoint, Game, Move, OPTIONAL, Style};
use super::survey::{NodeInfo, Survey};
use crate::level::budget::{Budget, Stop};
use crate::level::rooms::{Node, Rooms};
use crate::level::rulebook::Rules;
use crate::level::tile::LOCKS;
use crate::level::{Lock, bits};
use crate::progress::Meter;
use crate::{Error, memory};

/// The units of work in a move, apart from entering nodes and looking through the locks.
const MOVE_WORK: usize = 4;
/// The locks that can be looked through in one unit of work.
const LOCKS_PER_UNIT: usize = 4;

/// How many single-use doors of one lock are shut. One that is on several nodes may count for each.
#[derive(Clone, Copy, Default)]
struct ShutCounts {
    all: usize,
    useful: usize,
    /// Those that neither refund nor win. Only they leave a game that goes on with fewer keys.
    costly: usize,
}

/// Between moves, its game is settled.
pub(super) struct Player<'a> {
    pub(super) game: Game<'a>,
    pub(super) survey: &'a Survey,
    shut: [ShutCounts; LOCKS],
    /// The work of choosing moves that is not yet paid for. It has not been reported as progress.
    pub(super) work: usize,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        rules: &'a Rules<'a>,
        rooms: &'a Rooms,
        survey: &'a Survey,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut game = Game::new(rules, rooms, Style::Careless, meter)?;
        game.settle(None, meter)?;
        // The work so far is linear in the level, and is not charged to a search.
        game.work = 0;
        let mut player = Self { game, survey, shut: [ShutCounts::default(); LOCKS], work: 0 };
        for node in 0..rooms.len() as Node {
            if rooms.is_shut(rules, &player.game.inventory, node) {
                player.count_shut(node, 1);
            }
        }
        for lock in Lock::all(rules.single_use) {
            let doors = &rules.kinds[lock.index()].doors;
            let shut = &mut player.shut[lock.index()];
            shut.all = doors.len() - bits::count(&player.game.inventory, doors);
        }
        Ok(player)
    }

    fn count_shut(&mut self, door: Node, change: isize) {
        let Some(lock) = self.game.rooms.lock(door) else { return };
        let info = self.survey.of(door);
        let ShutCounts { all, useful, costly } = &mut self.shut[lock.index()];
        for (count, applies) in
            [(all, true), (useful, info.is_useful), (costly, !info.refunds && !info.wins)]
        {
            *count = count.wrapping_add_signed(change * isize::from(applies));
        }
    }

    /// Pays for all the work since the last payment.
    #[inline]
    pub(super) fn pay(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        budget.charge(take(&mut self.game.work))?;
        budget.spend(take(&mut self.work))
    }

    pub(super) fn play(&mut self, step: Move, meter: &mut Meter) -> Result<(), Error> {
        self.game.play(step, meter)?;
        self.game.settle(None, meter)?;
        self.work += MOVE_WORK + self.game.rules.door_kinds.count_ones() as usize / LOCKS_PER_UNIT;
        if step.uses_keys {
            self.count_shut(step.to, -1);
        }
        Ok(())
    }

    /// Takes back all since `checkpoint`.
    pub(super) fn undo(&mut self, checkpoint: Checkpoint) {
        for place in checkpoint.move_count()..self.game.moves.len() {
            let step = self.game.moves[place];
            if step.uses_keys {
                self.count_shut(step.to, 1);
            }
        }
        self.game.undo(checkpoint);
    }

    /// Returns what `look` sees once the game has settled in another style, and takes that back.
    pub(super) fn imagine<T>(
        &mut self,
        style: Style,
        meter: &mut Meter,
        look: impl FnOnce(&Game) -> T,
    ) -> Result<T, Error> {
        let checkpoint = self.game.checkpoint();
        self.game.settle(Some(style), meter)?;
        let seen = look(&self.game);
        self.game.undo(checkpoint);
        self.game.gains = 0;
        Ok(seen)
    }

    /// Writes a row that tells the state after `step` from all others, with `place` as its position.
    pub(super) fn state_after(&self, step: Move, place: Node, row: &mut Vec<u64>) {
        let Game { rules, rooms, ref inventory, .. } = self.game;
        row.clear();
        if rooms.has_leaps {
            row.extend(inventory.iter().chain(&[place.into()]));
            rooms.enter(rules, row, step.to);
            rules.fill_sated(row);
        } else {
            // The doors that have been opened decide all else.
            row.extend(&inventory[..rules.door_words.end]);
            rooms.door(rules, step.to).into_iter().for_each(|door| rules.take(row, door));
            row.remove(0);
        }
    }

    /// The number of words in such a row.
    pub(super) fn state_width(&self) -> usize {
        let Game { rules, rooms, .. } = self.game;
        if rooms.has_leaps { rules.width() + 1 } else { rules.door_words.len() }
    }

    /// Opens the free doors: see the rules at the top.
    pub(super) fn open_free_doors(&mut self, meter: &mut Meter) -> Result<(), Error> {
        self.open_while(meter, |_, door, shut, affordable| {
            door.refunds || (door.is_useful && affordable >= shut.useful.min(shut.all))
        })
    }

    /// Opens the forced doors: there are keys for each door, or some are left after all costly ones.
    pub(super) fn open_forced_doors(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let is_optional = &self.game.rooms.is_optional;
        self.open_while(meter, |node, _, shut, affordable| {
            !is_optional[node as usize] && (affordable >= shut.all || affordable > shut.costly)
        })
    }

    /// Opens the waiting doors that `should_open` picks, also among those that turn up on the way.
    /// It is given a door, and for its lock the doors that are shut and that could be paid for.
    fn open_while(
        &mut self,
        meter: &mut Meter,
        should_open: impl Fn(Node, NodeInfo, ShutCounts, usize) -> bool,
    ) -> Result<(), Error> {
        // For each lock, how many of the doors that wait have been passed over. Those are not looked
        // at again: a door that is missed only stays a move.
        let mut passed = [0; LOCKS];
        loop {
            let moves_before = self.game.moves.len();
            for lock in Lock::all(self.game.rules.single_use) {
                let list = lock.index();
                while let Some(&door) = self.game.waiting[list].get(passed[list])
                    && let affordable @ 1.. = self.game.affordable(lock)
                {
                    self.work += 1;
                    if should_open(door, self.survey.of(door), self.shut[list], affordable) {
                        self.play(self.game.move_to(door, false), meter)?;
                    } else {
                        passed[list] += 1;
                    }
                }
            }
            if self.game.moves.len() == moves_before {
                return Ok(());
            }
        }
    }

    /// Lists all moves, with the likeliest to lose last: a leap, or the door farthest from the goal.
    pub(super) fn all_moves(&mut self, moves: &mut Vec<Move>) -> Result<(), Error> {
        let game = &self.game;
        let lists = game.affordable_locks().map(Lock::index).chain([OPTIONAL]);
        let waiting = lists.flat_map(|list| &game.waiting[list]);
        memory::extend(moves, waiting.map(|&node| game.move_to(node, false)))?;
        let leaps = game.leaps().filter(|&node| game.can_enter(node));
        memory::extend(moves, leaps.map(|node| game.move_to(node, true)))?;
        moves.sort_unstable_by_key(|step| {
            (step.is_leap, step.uses_keys, self.survey.of(step.to).rank)
        });
        self.work += moves.len();
        Ok(())
    }

    /// Drops the useless `moves`, and puts the nearest to the goal last.
    pub(super) fn keep_useful(&self, moves: &mut Vec<Move>) {
        // A player who has leapt into a dead end needs it to get out.
        let is_in_dead_end = !self.survey.is_useful(self.game.status.entry);
        let is_useful = |node| is_in_dead_end || self.survey.is_useful(node);
        moves.retain(|step| is_useful(step.to) && self.game.leads_on(step.to));
        moves.sort_unstable_by_key(|step| Reverse(self.survey.of(step.to).rank));
    }
}
