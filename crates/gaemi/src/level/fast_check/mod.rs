//! Can a level be won, and can a player get stuck?

mod blame;
mod game;
mod map;
mod play;
mod rooms;
mod rounds;
mod search;
mod shortfall;

use blame::Blame;
use game::Game;
pub(super) use map::Map;
use play::Play;
use rounds::{NEVER, Rounds};
use search::Search;

use super::budget::{Budget, Stop, unless_spent};
use super::metered::{self, BATCH, batches};
use super::{Level, Options, OutOfReach, Round, Tile, Verdict};
use crate::progress::{Hook, Meter};
use crate::{Error, memory, shape};

/// The most passes over the map that one phase takes, for the total of its progress.
const PASSES: u64 = 16;

/// The answers of [`Check`](super::Check), whose methods have the same names.
pub(super) struct FastCheck<'a> {
    /// `None` if the check was cancelled before it knew anything. The other fields are then empty.
    map: Option<Map<'a>>,
    findings: Findings,
    rounds: Rounds,
    blame: Blame,
    needless_doors: Vec<u32>,
}

/// What depends on the order of single-use doors.
#[derive(Default)]
struct Findings {
    is_winnable: Option<bool>,
    can_get_stuck: Option<bool>,
    soft_lock: Option<Vec<[usize; 3]>>,
    is_exact: bool,
    /// For each node, whether some game may reach it.
    reached: Vec<bool>,
}

impl<'a> FastCheck<'a> {
    pub(super) fn new(level: &'a Level, options: &Options) -> Result<Self, Error> {
        match Self::work_out(level, options) {
            Err(Error::Cancelled) => Ok(Self::knowing_nothing()),
            result => result,
        }
    }

    pub(super) fn knowing_nothing() -> Self {
        Self {
            map: None,
            findings: Findings::default(),
            rounds: Rounds::none(),
            blame: Blame::default(),
            needless_doors: Vec::new(),
        }
    }

    fn work_out(level: &'a Level, options: &Options) -> Result<Self, Error> {
        let map = Map::new(level, options)?;
        let mut hook = options.hook.clone();
        let (findings, rounds) = if options.spent & map.door_kinds == 0 {
            play_once(&map, options)?
        } else {
            search_orders(&map, options, &mut hook)?
        };

        let meter = &mut map_meter(&map, &hook, "explaining");
        let mut kinds_had = options.held();
        for batch in batches(0..map.nodes.len()) {
            meter.advance(batch.len())?;
            for node in batch.filter(|&node| findings.reached[node]) {
                kinds_had |= map.nodes[node].kinds;
            }
        }
        let blame = Blame::new(&map, &findings.reached, kinds_had, meter)?;
        let needless_doors = rounds.needless_doors(&map, meter)?;
        Ok(Self { map: Some(map), findings, rounds, blame, needless_doors })
    }

    pub(super) fn verdict(&self) -> Verdict {
        let findings = &self.findings;
        Verdict::of(findings.is_winnable, findings.can_get_stuck, findings.is_exact)
    }

    pub(super) fn is_winnable(&self) -> Option<bool> {
        self.findings.is_winnable
    }

    pub(super) fn can_get_stuck(&self) -> Option<bool> {
        self.findings.can_get_stuck
    }

    pub(super) fn soft_lock(&self) -> Option<&[[usize; 3]]> {
        self.findings.soft_lock.as_deref()
    }

    pub(super) fn rounds(&self) -> impl ExactSizeIterator<Item = Round<'_>> + Clone {
        let shape = self.map.as_ref().map_or([0; 3], |map| map.level.shape);
        self.rounds.iter(shape)
    }

    pub(super) fn round_of(&self, cell: [usize; 3]) -> Option<usize> {
        let map = self.map.as_ref()?;
        let rooms = shape::contains(map.level.shape, cell).then_some(&map.rooms)?;
        let round = self.rounds.of_node[rooms.node_at(rooms.spot(cell)) as usize];
        (round != NEVER).then_some(round as usize)
    }

    pub(super) fn unreachable(&self) -> impl Iterator<Item = OutOfReach<'_>> + Clone {
        self.map.iter().flat_map(move |map| {
            let missed = map.items.iter().filter(|item| !self.findings.reached[item.node as usize]);
            missed.map(move |item| {
                let part = self.blame.part_of_node[item.node as usize];
                OutOfReach {
                    cell: map.cell(item.index),
                    doors: &self.blame.doors_of_part[part as usize],
                }
            })
        })
    }

    pub(super) fn shortfall(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        let lost_map = self.map.iter().filter(|_| self.verdict() == Verdict::Unwinnable);
        lost_map.flat_map(|map| shortfall::missed_cells(map, &self.findings.reached, &self.rounds))
    }

    pub(super) fn needless_keys(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        self.map.iter().flat_map(|map| {
            let kinds = map.key_kinds & !map.door_kinds;
            let items = if kinds == 0 { &[][..] } else { &map.items };
            let is_needless =
                move |tile| matches!(tile, Tile::Key(lock) if kinds & lock.bit() != 0);
            let needless = items.iter().filter(move |&&item| is_needless(map.tile(item)));
            needless.map(|item| map.cell(item.index))
        })
    }

    pub(super) fn needless_doors(&self) -> impl Iterator<Item = [usize; 3]> + Clone {
        self.map.iter().flat_map(|map| self.needless_doors.iter().map(|&index| map.cell(index)))
    }
}

/// A meter for a phase that takes a few passes over the map.
fn map_meter(map: &Map, hook: &Hook, phase: &'static str) -> Meter {
    hook.meter(phase, PASSES * map.size() as u64)
}

/// The kinds of key in reach if all were reusable, unless even that game cannot be won.
pub(super) fn kinds_in_reach(map: &Map, options: &Options) -> Result<Option<u64>, Error> {
    let meter = &mut map_meter(map, &options.hook, "exploring");
    let mut ideal = Play::new(map, options, 0, meter)?;
    ideal.explore(meter)?;
    Ok(ideal.has_won().then(|| ideal.kinds_had()))
}

/// A winning order of single-use doors, if there is one.
pub(super) fn winning_order(
    map: &Map,
    options: &Options,
    budget: &mut Budget,
) -> Result<Option<Vec<[usize; 3]>>, Stop> {
    let game = Game::new(map, options, &mut map_meter(map, &options.hook, "exploring"))?;
    let Some(doors) = Search::new(game).winning_order(budget)? else { return Ok(None) };
    Ok(Some(door_cells(map, &doors, &mut budget.meter)?))
}

fn door_cells(map: &Map, doors: &[u32], meter: &mut Meter) -> Result<Vec<[usize; 3]>, Error> {
    let mut cells = memory::with_capacity(doors.len())?;
    for batch in doors.chunks(BATCH) {
        meter.advance(batch.len())?;
        cells.extend(batch.iter().map(|&door| map.door_cell(door)));
    }
    Ok(cells)
}

/// Where all keys are reusable no move can hurt, so one game tells everything.
fn play_once(map: &Map, options: &Options) -> Result<(Findings, Rounds), Error> {
    let meter = &mut map_meter(map, &options.hook, "playing");
    let mut play = Play::new(map, options, 0, meter)?;
    let rounds = Rounds::new(&mut play, &[], None, meter)?;
    let findings = Findings {
        is_winnable: Some(play.has_won()),
        can_get_stuck: Some(false),
        soft_lock: None,
        is_exact: true,
        reached: memory::collect(rounds.of_node.iter().map(|&round| round != NEVER))?,
    };
    Ok((findings, rounds))
}

/// What a game reaches if every key is reusable. No real game reaches more.
struct IdealGame {
    has_won: bool,
    nodes: Vec<u32>,
    /// The number of rooms with items that are not walled off, whether or not it reaches them.
    rooms_with_items: usize,
}

impl IdealGame {
    fn new(map: &Map, options: &Options, meter: &mut Meter) -> Result<Self, Error> {
        let mut play = Play::new(map, options, 0, meter)?;
        play.explore(meter)?;
        let has_won = play.has_won();
        let reached = play.trail.len();
        play.open_kinds(u64::MAX, meter)?;
        let mut nodes = play.trail;
        let mut rooms_with_items = 0;
        for batch in nodes.chunks(BATCH) {
            meter.advance(batch.len())?;
            rooms_with_items +=
                batch.iter().filter(|&&node| map.nodes[node as usize].has_items).count();
        }
        nodes.truncate(reached);
        Ok(Self { has_won, nodes, rooms_with_items })
    }
}

/// Checks a level with single-use doors. If `hook` cancels the search, the findings so far are kept,
/// and `hook` becomes the one for the rest of the check.
fn search_orders(
    map: &Map,
    options: &Options,
    hook: &mut Hook,
) -> Result<(Findings, Rounds), Error> {
    let meter = &mut map_meter(map, hook, "exploring");
    let mut search = Search::new(Game::new(map, options, meter)?);
    let ideal = IdealGame::new(map, options, meter)?;
    let reached = metered::filled(map.nodes.len(), false, meter)?;
    let mut findings = Findings { reached, ..Findings::default() };

    let mut order = Vec::new();
    let budget = &mut Budget::for_search(options);
    let has_marked_all = match run_searches(&mut search, &ideal, &mut findings, &mut order, budget)
    {
        Err(Error::Cancelled) => {
            *hook = metered::hook_after_cancelling(map.nodes.len() + map.items.len())?;
            false
        }
        result => result?,
    };

    let meter = &mut map_meter(map, hook, "playing");
    if !has_marked_all {
        // Only what even the ideal game misses is known to be out of reach.
        for batch in ideal.nodes.chunks(BATCH) {
            meter.advance(batch.len())?;
            batch.iter().for_each(|&node| findings.reached[node as usize] = true);
        }
    }
    if let Some(doors) = &search.soft_lock {
        findings.soft_lock = Some(door_cells(map, doors, meter)?);
    }
    let mut play = Play::new(map, options, search.game.play.spent, meter)?;
    let rounds = Rounds::new(&mut play, &order, Some(&search.game), meter)?;
    Ok((findings, rounds))
}

/// Runs each search in turn, and notes its answer as soon as it is known: in `findings`, and a winning
/// order of doors in `order`. Tells whether all that some game reaches has been marked.
///
/// A spent budget ends only the search that spent it, since a later one may need none.
fn run_searches(
    search: &mut Search,
    ideal: &IdealGame,
    findings: &mut Findings,
    order: &mut Vec<u32>,
    budget: &mut Budget,
) -> Result<bool, Error> {
    if !ideal.has_won {
        findings.is_winnable = Some(false);
    } else if let Some(winning) = unless_spent(search.winning_order(budget))? {
        findings.is_winnable = Some(winning.is_some());
        *order = winning.unwrap_or_default();
    }

    if findings.is_winnable == Some(false) {
        findings.can_get_stuck = Some(false);
    } else if findings.is_winnable == Some(true)
        && unless_spent(search.find_soft_lock(budget))?.is_some()
    {
        findings.can_get_stuck = Some(search.soft_lock.is_some());
    }
    let is_shortest = unless_spent(search.shorten_soft_lock(budget))?.is_some();

    let marking =
        search.mark_reachable(&ideal.nodes, ideal.rooms_with_items, &mut findings.reached, budget);
    let has_marked_all = unless_spent(marking)?.is_some();
    findings.is_exact = findings.can_get_stuck.is_some() && is_shortest && has_marked_all;
    Ok(has_marked_all)
}
