//! What is known of each node before a search begins.

use crate::Error;
use crate::level::cuts::Cuts;
use crate::level::rooms::{Node, NodeSet, Rooms};
use crate::level::rulebook::Rules;
use crate::level::{Lock, metered};
use crate::progress::Meter;

#[derive(Clone, Copy)]
pub(super) struct NodeInfo {
    /// Its place in a breadth-first search back from the goal. It only orders the moves.
    pub(super) rank: u32,
    /// Whether it lies outside the dead ends that hold no item.
    pub(super) is_useful: bool,
    /// Whether it is a door that is the one way to a room right behind it with a key that pays for it.
    pub(super) refunds: bool,
    /// Whether it is a door that wins at once.
    pub(super) wins: bool,
}

pub(in crate::level) struct Survey {
    nodes: Vec<NodeInfo>,
}

impl Survey {
    pub(in crate::level) fn new(
        rules: &Rules,
        rooms: &Rooms,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let unknown = NodeInfo { rank: u32::MAX, is_useful: false, refunds: false, wins: false };
        let mut nodes = metered::filled(rooms.len(), unknown, meter)?;
        let cuts = Cuts::new(rooms.len(), rooms.start as usize, meter, |node, tried| {
            *tried += 1;
            rooms.edges[node].get(*tried as usize - 1).map(|edge| edge.to as usize)
        })?;
        let useful = cuts.useful(meter, |node| rooms.has_items(node as Node))?;
        // Opening a door tells what happens next only if there is one door, on one node.
        let lock_of = |node| rooms.lock(node).filter(|lock| rooms.spread_kinds & lock.bit() == 0);
        for (visit, is_useful) in useful.into_iter().enumerate() {
            let [node, parent] = [visit, cuts.parent(visit)].map(|at| cuts.node(at) as Node);
            meter.advance(1 + rooms.items[node as usize].len())?;
            nodes[node as usize].is_useful = is_useful;
            if rooms.lock(node).is_some() || rooms.is_optional[node as usize] {
                continue;
            }
            let items = || rooms.items_in(rules, node);
            let refunds = |lock: Lock| {
                rules.kinds[lock.index()].need == 1 && items().any(|item| item.key() == Some(lock))
            };
            if cuts.is_behind_parent(visit) && rooms.is_free(parent, node) {
                nodes[parent as usize].refunds |= lock_of(parent).is_some_and(refunds);
            }
            let targets = items().filter(|item| item.is_target()).count();
            if rules.goal_kinds == 0 && targets >= rules.goal_bits.len() {
                for door in rooms.sources(node).filter(|&door| lock_of(door).is_some()) {
                    nodes[door as usize].wins |= rooms.is_free(door, node);
                }
            }
        }

        let has_goal =
            |&node: &Node| rooms.items_in(rules, node).any(|item| rules.is_of_goal(item));
        let mut before_goal = NodeSet::new(rooms.len())?;
        let goals = (0..rooms.len() as Node).filter(has_goal);
        meter.advance(before_goal.flood(goals, |node| rooms.sources(node)))?;
        for (rank, &node) in (0..).zip(&before_goal.members) {
            nodes[node as usize].rank = rank;
        }
        Ok(Self { nodes })
    }

    pub(super) fn of(&self, node: Node) -> NodeInfo {
        self.nodes[node as usize]
    }

    /// Whether `node` lies outside the dead ends that hold no item.
    pub(in crate::level) fn is_useful(&self, node: Node) -> bool {
        self.of(node).is_useful
    }
}
