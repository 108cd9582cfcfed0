//! Answers by exhaustive search, with no shortcut that could be wrong. They suit only small levels.

use std::collections::{HashMap, HashSet, VecDeque};

use super::rules::{Cell, Dungeon, START, Used};

/// What trying every order of doors shows.
#[derive(Debug)]
pub struct Survey {
    /// Whether some order wins.
    pub is_winnable: bool,
    /// The fewest doors after which none does.
    pub soft_lock_doors: Option<usize>,
    /// The cells that some order reaches.
    pub reached: HashSet<Cell>,
}

impl Dungeon {
    /// The length of the shortest winning walk, by breadth-first search. A state is a cell with all
    /// that has been used on the way there.
    pub fn shortest(&self) -> Option<usize> {
        let start = (self.cells(|symbol| symbol == START)[0], Used::new());
        let mut seen = HashSet::from([start.clone()]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some(((cell, used), steps)) = queue.pop_front() {
            // A game is won by a step onto something that it uses.
            if used.contains(&cell) && self.has_won(&used) {
                return Some(steps);
            }
            for next in self.beside(cell).into_iter().filter(|&next| self.can_enter(next, &used)) {
                let mut used_next = used.clone();
                self.step_on(next, &mut used_next);
                let state = (next, used_next);
                if seen.insert(state.clone()) {
                    queue.push_back((state, steps + 1));
                }
            }
        }
        None
    }

    /// With just these single-use doors open: the cells in reach, the doors that could be opened next,
    /// and whether the level is won.
    ///
    /// It floods from the start again and again, until a flood picks up nothing new.
    pub fn flood(&self, opened: &[Cell]) -> (HashSet<Cell>, Vec<Cell>, bool) {
        let mut used: Used = opened.iter().copied().collect();
        loop {
            let used_before = used.len();
            let mut reached = HashSet::new();
            let mut next_doors = Vec::new();
            let mut stack = self.cells(|symbol| symbol == START);
            while let Some(cell) = stack.pop() {
                if !self.can_enter(cell, &used) {
                    continue;
                }
                if self.is_unopened_door(cell, &used) && self.is_single_use(cell) {
                    next_doors.push(cell);
                } else if reached.insert(cell) {
                    self.step_on(cell, &mut used);
                    stack.extend(self.beside(cell));
                }
            }
            if used.len() == used_before {
                return (reached, next_doors, self.has_won(&used));
            }
        }
    }

    /// Tries every order of single-use doors that begins with `opened`.
    pub fn survey(&self, opened: &[Cell]) -> Survey {
        let mut outcomes = HashMap::new();
        let mut reached = HashSet::new();
        let is_winnable = self.can_win_after(opened.to_vec(), &mut outcomes, &mut reached);
        let lost = outcomes.iter().filter(|&(_, &can_win)| !can_win);
        let fewest_doors = lost.map(|(doors, _)| doors.len()).min();
        // A level that cannot be won has no soft-lock.
        let soft_lock_doors = if is_winnable { fewest_doors } else { None };
        Survey { is_winnable, soft_lock_doors, reached }
    }

    /// A depth-first search over sets of opened doors, memoised in `outcomes`. It goes on after a win,
    /// since every set is wanted, and adds what each reaches to `all_reached`.
    fn can_win_after(
        &self,
        mut opened: Vec<Cell>,
        outcomes: &mut HashMap<Vec<Cell>, bool>,
        all_reached: &mut HashSet<Cell>,
    ) -> bool {
        opened.sort_unstable();
        if let Some(&can_win) = outcomes.get(&opened) {
            return can_win;
        }
        let (reached, next_doors, mut can_win) = self.flood(&opened);
        all_reached.extend(reached);
        for door in next_doors {
            let mut more = opened.clone();
            more.push(door);
            can_win |= self.can_win_after(more, outcomes, all_reached);
        }
        outcomes.insert(opened, can_win);
        can_win
    }
}
