//! Levels in the default alphabet, and brute-force answers about them.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use crate::{Grid, Rng};

type Cell = [usize; 3];
/// The keys, doors and treasures that have been stepped on.
type Used = BTreeSet<Cell>;

/// A level with its rules.
#[derive(Clone, Debug)]
pub struct Dungeon {
    /// The number of floors, rows and columns.
    pub shape: [usize; 3],
    /// The symbol of each cell, in C order.
    pub symbols: Vec<u8>,
    /// `>` for an exit, `$` for all treasure, or `a` for all kinds of key.
    pub goal: u8,
    /// The single-use letters.
    pub spent: Vec<u8>,
    /// The keys held at the start.
    pub holding: Vec<u8>,
    /// Whether there are eight moves.
    pub diagonals: bool,
}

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
    /// The grid with `things` on random open cells, as far as there is room. The goal is all keys.
    pub fn furnish(rng: &mut Rng, grid: &Grid, things: &[u8]) -> Self {
        let mut symbols: Vec<_> =
            grid.open.iter().map(|&open| if open { b'.' } else { b'#' }).collect();
        let mut free: Vec<_> = (0..symbols.len()).filter(|&at| grid.open[at]).collect();
        rng.shuffle(&mut free);
        free.into_iter().zip(things).for_each(|(at, &thing)| symbols[at] = thing);
        Self {
            shape: grid.shape,
            symbols,
            goal: b'a',
            spent: vec![],
            holding: vec![],
            diagonals: false,
        }
    }

    /// A level with any rules, one start, and up to `things` more things.
    pub fn any(rng: &mut Rng, side: usize, things: usize) -> Self {
        let shape = [rng.usize(..4).max(1), rng.usize(1..=side), rng.usize(3..=side)];
        let mut grid = Grid::maze(rng, [1, shape[0] * shape[1], shape[2]]);
        let (holes, walls) = ([0.0, 0.0, 0.1, 0.3, 0.9][rng.usize(..5)], rng.f64() * 0.05);
        grid.open
            .iter_mut()
            .for_each(|open| *open = rng.f64() < if *open { 1.0 - walls } else { holes });
        (grid.shape, grid.open[0]) = (shape, true);
        let letters = rng.u8(1..6);
        let mut thing = || match rng.u8(..10) {
            0..4 => b'a' + rng.u8(..letters),
            4..9 => b'A' + rng.u8(..letters),
            _ => b'$',
        };
        let things: Vec<_> = b"@>$".iter().copied().chain((0..things).map(|_| thing())).collect();
        let mut level = Self::furnish(rng, &grid, &things);
        let floor = shape[1] * shape[2];
        for at in floor..level.symbols.len() {
            if rng.usize(..floor) < 3
                && [at, at - floor].iter().all(|&at| b".#%".contains(&level.symbols[at]))
            {
                (level.symbols[at], level.symbols[at - floor]) = (b'%', b'%');
            }
        }
        let share = [0.0, 0.5, 1.0][rng.usize(..3)];
        level.spent = (b'a'..b'a' + letters).filter(|_| rng.f64() < share).collect();
        level.holding =
            (0..rng.u8(..6).saturating_sub(3)).map(|_| b'a' + rng.u8(..letters)).collect();
        (level.goal, level.diagonals) = (b">$a"[rng.usize(..3)], rng.u8(..4) == 0);
        level
    }

    /// An 81 x 81 maze that can be won, with 26 keys in dead ends and their doors, and then with walls
    /// knocked out.
    pub fn key_maze(rng: &mut Rng, loops: usize) -> Self {
        let grid = Grid::maze(rng, [1, 79, 79]);
        let is_dead_end = |cell| {
            grid.is_open(cell)
                && grid.around(cell, 1).filter(|&next| grid.is_open(next)).count() == 1
        };
        let mut ends: Vec<_> =
            grid.cells().filter(|&cell| cell != [0, 40, 40] && is_dead_end(cell)).collect();
        rng.shuffle(&mut ends);
        let mut maze = Self::furnish(rng, &grid, b"");
        (b'a'..=b'z').zip(ends).for_each(|(key, cell)| maze.symbols[grid.index(cell)] = key);
        maze.symbols[grid.index([0, 40, 40])] = b'@';
        for door in b'A'..=b'Z' {
            loop {
                let at = rng.usize(..maze.symbols.len());
                if maze.symbols[at] == b'.' {
                    maze.symbols[at] = door;
                    if maze.flood(&[]).2 {
                        break;
                    }
                    maze.symbols[at] = b'.';
                }
            }
        }
        let mut walls: Vec<_> =
            grid.cells().filter(|&at| (at[1] + at[2]) % 2 == 1 && !grid.is_open(at)).collect();
        rng.shuffle(&mut walls);
        for &wall in &walls[..loops] {
            maze.symbols[grid.index(wall)] = b'.';
        }
        let rows = maze.symbols.chunks(79).flat_map(|row| [b"#", row, b"#"].concat());
        Self {
            shape: [1, 81, 81],
            symbols: [b'#'; 81].into_iter().chain(rows).chain([b'#'; 81]).collect(),
            ..maze
        }
    }

    /// The level as a file has it.
    pub fn text(&self) -> String {
        let floor = |floor: &[u8]| floor.chunks(self.shape[2]).collect::<Vec<_>>().join(&b'\n');
        let floors: Vec<_> =
            self.symbols.chunks(self.shape[1] * self.shape[2]).map(floor).collect();
        String::from_utf8(floors.join(&b"\n\n"[..])).expect("symbols are ASCII") + "\n"
    }

    /// The symbol at a cell; wall outside.
    pub fn at(&self, [floor, row, column]: Cell) -> u8 {
        let is_inside = floor < self.shape[0] && row < self.shape[1] && column < self.shape[2];
        if is_inside {
            self.symbols[(floor * self.shape[1] + row) * self.shape[2] + column]
        } else {
            b'#'
        }
    }

    /// The cells whose symbol is wanted, row by row.
    pub fn cells(&self, wanted: impl Fn(u8) -> bool) -> Vec<Cell> {
        let grid = Grid { shape: self.shape, open: vec![true; self.symbols.len()] };
        grid.cells().filter(|&cell| wanted(self.at(cell))).collect()
    }

    /// The cells one step away that are not wall.
    pub fn beside(&self, cell: Cell) -> Vec<Cell> {
        let steps = (0..27).map(|nth| [nth / 9 - 1, nth / 3 % 3 - 1, nth % 3 - 1]);
        let to = |step: [isize; 3]| {
            let next = [0, 1, 2].map(|axis| cell[axis].wrapping_add_signed(step[axis]));
            let is_step = match step {
                [0, 0, 0] => false,
                [_, 0, 0] => [cell, next].map(|at| self.at(at)) == *b"%%",
                [0, down, right] => self.diagonals || down == 0 || right == 0,
                _ => false,
            };
            (is_step && self.at(next) != b'#').then_some(next)
        };
        steps.filter_map(to).collect()
    }

    fn is_spent(&self, cell: Cell) -> bool {
        self.spent.contains(&self.at(cell).to_ascii_lowercase())
    }

    fn can_enter(&self, cell: Cell, used: &Used) -> bool {
        let (door, count) =
            (self.at(cell), |symbol| used.iter().filter(|&&at| self.at(at) == symbol).count());
        let key = door.to_ascii_lowercase();
        let keys = || count(key) + self.holding.iter().filter(|&&held| held == key).count();
        !door.is_ascii_uppercase()
            || used.contains(&cell)
            || keys() > if self.is_spent(cell) { count(door) } else { 0 }
    }

    fn step_on(&self, cell: Cell, used: &mut Used) {
        let symbol = self.at(cell);
        if symbol.is_ascii_lowercase() || symbol == self.goal || self.is_spent(cell) {
            used.insert(cell);
        }
    }

    fn has_won(&self, used: &Used) -> bool {
        let met: Vec<_> = used.iter().map(|&cell| self.at(cell)).collect();
        let count = |symbols: &[u8]| symbols.iter().filter(|&&symbol| symbol == b'$').count();
        match self.goal {
            b'>' => met.contains(&b'>'),
            b'$' => count(&met) == count(&self.symbols),
            _ => self
                .symbols
                .iter()
                .all(|symbol| !symbol.is_ascii_lowercase() || met.contains(symbol)),
        }
    }

    /// The length of the shortest winning walk, by BFS over cells and all that has been stepped on.
    pub fn shortest(&self) -> Option<usize> {
        let start = (self.cells(|symbol| symbol == b'@')[0], Used::new());
        let (mut seen, mut queue) = (HashSet::from([start.clone()]), VecDeque::from([(start, 0)]));
        while let Some(((cell, used), steps)) = queue.pop_front() {
            if used.contains(&cell) && self.has_won(&used) {
                return Some(steps);
            }
            for next in self.beside(cell).into_iter().filter(|&next| self.can_enter(next, &used)) {
                let mut state = (next, used.clone());
                self.step_on(next, &mut state.1);
                if seen.insert(state.clone()) {
                    queue.push_back((state, steps + 1));
                }
            }
        }
        None
    }

    /// Whether `walk` keeps the rules, and wins with its last step.
    pub fn is_won_by(&self, walk: &[Cell]) -> bool {
        let mut used = Used::new();
        let is_fair = walk.array_windows().all(|&[from, to]| {
            let is_fair = self.beside(from).contains(&to)
                && self.can_enter(to, &used)
                && !self.has_won(&used);
            self.step_on(to, &mut used);
            is_fair
        });
        self.at(walk[0]) == b'@' && is_fair && self.has_won(&used)
    }

    /// With just these single-use doors open: the cells in reach, the doors that could be opened next,
    /// and whether the level is won.
    pub fn flood(&self, opened: &[Cell]) -> (HashSet<Cell>, Vec<Cell>, bool) {
        let mut used: Used = opened.iter().copied().collect();
        loop {
            let (before, mut stack) = (used.len(), self.cells(|symbol| symbol == b'@'));
            let (mut reached, mut choices) = (HashSet::new(), Vec::new());
            while let Some(cell) = stack.pop() {
                if !self.can_enter(cell, &used) {
                } else if self.at(cell).is_ascii_uppercase()
                    && self.is_spent(cell)
                    && !used.contains(&cell)
                {
                    choices.push(cell);
                } else if reached.insert(cell) {
                    self.step_on(cell, &mut used);
                    stack.extend(self.beside(cell));
                }
            }
            if used.len() == before {
                return (reached, choices, self.has_won(&used));
            }
        }
    }

    /// Tries every order of single-use doors that begins with `opened`.
    pub fn survey(&self, opened: &[Cell]) -> Survey {
        let (mut wins, mut reached) = (HashMap::new(), HashSet::new());
        let is_winnable = self.try_all(opened.to_vec(), &mut wins, &mut reached);
        let lost = wins.iter().filter(|&(_, &wins)| is_winnable && !wins);
        Survey { is_winnable, soft_lock_doors: lost.map(|(doors, _)| doors.len()).min(), reached }
    }

    fn try_all(
        &self,
        mut opened: Vec<Cell>,
        wins: &mut HashMap<Vec<Cell>, bool>,
        all: &mut HashSet<Cell>,
    ) -> bool {
        opened.sort_unstable();
        if let Some(&known) = wins.get(&opened) {
            return known;
        }
        let (reached, choices, mut can_win) = self.flood(&opened);
        all.extend(reached);
        for door in choices {
            can_win |= self.try_all([&opened[..], &[door]].concat(), wins, all);
        }
        wins.insert(opened, can_win);
        can_win
    }
}
