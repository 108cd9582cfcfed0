//! The check of a level: runs the searches and the explanations, and gives their results.

use std::fmt;

use super::explain::{Blame, NEVER, Rounds, needless_doors};
use super::play::{Findings, Game, Style, Survey};
use super::rooms::{self, Node, Rooms};
use super::rulebook::{Position, Rules, Thing, forced_position};
use super::{Level, Lock, Options, OutOfReach, Round, Route, Tile, Verdict, route};
use crate::{Error, memory, shape};

/// All that a designer should know about a level: see [`Level::check`].
pub struct Check<'a> {
    options: Options,
    rules: Rules<'a>,
    rooms: Rooms,
    findings: Findings,
    /// The single-use doors that the lost game opens.
    wasted_doors: Vec<[usize; 3]>,
    rounds: Rounds,
    blame: Blame,
    /// For each node.
    is_needless: Vec<bool>,
}

impl<'a> Check<'a> {
    pub(super) fn new(level: &'a Level, options: &Options) -> Result<Self, Error> {
        let rules = Rules::new(level, options)?;
        let rooms = rooms::build(&rules, options)?;
        let mut hook = options.hook.clone();
        let mut survey = None;
        let mut findings = Findings::default();
        if rules.single_use != 0 || rooms.has_leaps {
            let survey =
                survey.insert(Survey::new(&rules, &rooms, &mut rooms.meter(&hook, "exploring"))?);
            findings = Findings::new(&rules, &rooms, survey, options, &mut hook)?;
        }

        let meter = &mut rooms.meter(&hook, "playing");
        let mut game = Game::new(&rules, &rooms, Style::Greedy, meter)?;
        let rounds = Rounds::new(&mut game, &findings.plan, survey.as_ref(), options, meter)?;
        if survey.is_none() {
            // Nothing that a player does can hurt, so that one game decides all.
            findings.is_winnable = Some(game.has_won());
            findings.can_get_stuck = Some(false);
            findings.reached = memory::collect(rounds.of_node.iter().map(|&round| round != NEVER))?;
            findings.is_exact = true;
        }
        drop(game);

        let meter = &mut rooms.meter(&hook, "explaining");
        let blame = Blame::new(&rules, &rooms, &findings.reached, meter)?;
        let is_needless = needless_doors(&rooms, &rounds.of_node, meter)?;
        let paid = findings.lost.iter().filter(|step| step.uses_keys);
        let doors = paid.filter_map(|step| rooms.door(&rules, step.to));
        let wasted_doors = memory::collect(doors.map(|door| rules.cell(door.cell)))?;
        findings.left_behind.sort_unstable();
        let options = options.clone();
        Ok(Self { options, rules, rooms, findings, wasted_doors, rounds, blame, is_needless })
    }

    /// The result in one word.
    pub fn verdict(&self) -> Verdict {
        match self.findings {
            Findings { can_get_stuck: Some(true), .. } => Verdict::SoftLock,
            Findings { is_exact: false, .. } => Verdict::Stopped,
            Findings { is_winnable: Some(false), .. } => Verdict::Unwinnable,
            _ => Verdict::Safe,
        }
    }

    /// Whether every search ran to its end. If not, a [`soft_lock`](Self::soft_lock) may be longer
    /// than it need be, and more may be [`unreachable`](Self::unreachable).
    pub fn is_exact(&self) -> bool {
        self.findings.is_exact
    }

    /// Whether some way of playing wins. `None` if the search was stopped before it knew.
    pub fn is_winnable(&self) -> Option<bool> {
        self.findings.is_winnable
    }

    /// Whether the level can be won, and a player can make it unwinnable. `None` if the search was
    /// stopped before it knew.
    pub fn can_get_stuck(&self) -> Option<bool> {
        self.findings.can_get_stuck
    }

    /// If a player can get stuck, the single-use doors that are opened on the way, in their order.
    /// If every step can be undone, no way opens fewer, unless the search was stopped. Otherwise
    /// there may be none.
    pub fn soft_lock(&self) -> Option<&[[usize; 3]]> {
        (self.verdict() == Verdict::SoftLock).then_some(&self.wasted_doors)
    }

    /// If a player can get stuck, a walk from the start whose last step does it. There is none if
    /// play begins outside. The walk is found by this call, and need not be the shortest.
    ///
    /// # Errors
    /// If the [hook](Options::on_progress) cancels the call, or memory runs out.
    pub fn stuck_route(&self) -> Result<Option<Route>, Error> {
        if self.soft_lock().is_none() || self.rules.start.is_none() {
            return Ok(None);
        }
        route::stuck_route(&self.rules, &self.rooms, &self.findings.lost, &self.options)
    }

    /// The keys and treasures that the last step of the [`stuck_route`](Self::stuck_route) cuts the
    /// player off from, row by row. If any one of them would have been enough to win, only
    /// such ones are listed.
    pub fn left_behind(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        self.cells_of(
            self.findings.left_behind.iter().map(|&item| self.rules.things[item as usize]),
        )
    }

    /// The rounds of one playthrough. A round opens all doors of the reusable kinds in hand, or
    /// else one single-use door. The playthrough wins if any is known to.
    pub fn rounds(&self) -> impl ExactSizeIterator<Item = Round<'_>> + Clone {
        self.rounds.iter(self.rules.level.shape)
    }

    /// The round, from 0, in which that playthrough first reaches `cell`.
    #[doc(hidden)]
    pub fn round_of(&self, cell: [usize; 3]) -> Option<usize> {
        let level = self.rules.level;
        let own = shape::contains(level.shape, cell).then(|| shape::index_of(level.shape, cell))?;
        let positions = [own as Position].into_iter().chain(forced_position(level, cell));
        let nodes = positions.filter_map(|position| self.rooms.node_at(position));
        let round = nodes.map(|node| self.rounds.of_node[node as usize]).min()?;
        (round != NEVER).then_some(round as usize)
    }

    /// The keys, treasures and exits that no way of playing reaches, row by row. If the search was
    /// stopped, there may be more.
    pub fn unreachable(&self) -> impl Iterator<Item = OutOfReach<'_>> + Clone {
        let missed =
            self.things().filter(|&(thing, nodes)| !self.is_reachable(nodes) && thing.is_item());
        let mut last = None;
        missed.filter(move |(item, _)| last.replace(item.cell) != Some(item.cell)).map(
            |(item, nodes)| {
                let mut lists = nodes.iter().map(|&node| self.blame.doors_before(node));
                let doors = lists.find(|doors| !doors.is_empty()).unwrap_or_default();
                OutOfReach { cell: self.rules.cell(item.cell), doors }
            },
        )
    }

    /// Why a level cannot be won although each part of its goal can be reached: single-use keys run
    /// out, or a step cannot be undone, before one game has it all. These are the treasures or keys
    /// of the goal that the playthrough of [`rounds`](Self::rounds) misses, row by row.
    ///
    /// There are none unless the verdict is [`Verdict::Unwinnable`], and none if a part of the goal
    /// is [`unreachable`](Self::unreachable).
    ///
    /// ```
    /// # use gaemi_core as gaemi;
    /// use gaemi::level::{Goal, Level, Lock, Options, Tile};
    ///
    /// // One single-use key for two doors, with a treasure behind each.
    /// let a = Lock::from_letter('a').unwrap();
    /// let [key, door] = [Tile::Key(a), Tile::Door(a)];
    /// let row = [Tile::Treasure, door, Tile::Start, key, door, Tile::Treasure];
    /// let level = Level::from_fn([1, 1, 6], |[_, _, column]| row[column])?;
    /// let check = level.check(&Options::new().goal(Goal::Treasure).spent([a]))?;
    /// assert_eq!(check.unreachable().count(), 0);
    /// assert_eq!(check.shortfall().count(), 1);
    /// # Ok::<(), gaemi::Error>(())
    /// ```
    pub fn shortfall(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        let is_unwinnable = self.verdict() == Verdict::Unwinnable;
        let things = self.things().take_while(move |_| is_unwinnable);
        let goal = things.filter(|&(thing, _)| self.rules.is_of_goal(thing));
        let is_taken =
            |nodes: &[Node]| nodes.iter().any(|&node| self.rounds.of_node[node as usize] != NEVER);

        // Any one key of a kind will do, so the parts of a goal of keys are kinds, and not cells.
        let mut reachable_kinds = 0;
        let mut taken_kinds = 0;
        let mut are_targets_reachable = true;
        for (item, nodes) in goal.clone() {
            reachable_kinds |= Lock::set(item.key().filter(|_| self.is_reachable(nodes)));
            taken_kinds |= Lock::set(item.key().filter(|_| is_taken(nodes)));
            are_targets_reachable &= !item.is_target() || self.is_reachable(nodes);
        }
        let is_goal_reachable = are_targets_reachable && reachable_kinds == self.rules.goal_kinds;
        let missed = goal.filter(move |&(item, nodes)| {
            let is_met = is_taken(nodes) || Lock::set(item.key()) & taken_kinds != 0;
            is_goal_reachable && self.is_reachable(nodes) && !is_met
        });
        self.cells_of(missed.map(|(item, _)| item))
    }

    /// The keys of kinds that have no door, row by row.
    pub fn needless_keys(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        let Rules { level, key_kinds, door_kinds, .. } = self.rules;
        let things = if key_kinds & !door_kinds == 0 { &[][..] } else { &self.rules.things };
        let opens_doors =
            move |tile| matches!(tile, Tile::Key(lock) if door_kinds & lock.bit() != 0);
        let keys = self.cells_of(things.iter().copied().filter(|thing| thing.key().is_some()));
        keys.filter(move |&cell| !level.tiles(cell).any(opens_doors))
    }

    /// The doors that can be walked around, row by row: the [`rounds`](Self::rounds) reach
    /// every side of them without opening them. Doors of one kind that touch count as one. Where a
    /// step cannot be undone, only the doors count whose sides all lie in one room.
    pub fn needless_doors(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        let is_needless = |&node: &Node| self.is_needless[node as usize];
        let doors = self.things().filter(move |(_, nodes)| nodes.iter().any(is_needless));
        self.cells_of(doors.map(|(door, _)| door))
    }

    /// Each thing with its nodes, row by row.
    fn things(&self) -> impl Iterator<Item = (Thing, &[Node])> + Clone {
        let things = self.rules.things.iter().enumerate();
        things.map(|(number, &thing)| (thing, &self.rooms.nodes_of[number]))
    }

    fn is_reachable(&self, nodes: &[Node]) -> bool {
        nodes.iter().any(|&node| self.findings.reached[node as usize])
    }

    /// The cells of `things` that come row by row, each once.
    fn cells_of(
        &self,
        things: impl Iterator<Item = Thing> + Clone,
    ) -> impl Iterator<Item = [usize; 3]> + Clone {
        let mut last = None;
        let cells =
            things.map(|thing| thing.cell).filter(move |&cell| last.replace(cell) != Some(cell));
        cells.map(|cell| self.rules.cell(cell))
    }
}

impl fmt::Debug for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("verdict", &self.verdict()).finish_non_exhaustive()
    }
}
