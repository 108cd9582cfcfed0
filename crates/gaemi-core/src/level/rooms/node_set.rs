//! Breadth-first search over nodes. Its buffers are kept, so a run costs only what it touches.

use std::mem::replace;

use super::graph::Node;
use crate::{Error, memory};

/// The nodes that the last search came to.
pub(in crate::level) struct NodeSet {
    is_member: Vec<bool>,
    /// The nearest first.
    pub(in crate::level) members: Vec<Node>,
}

impl NodeSet {
    pub(in crate::level) fn new(nodes: usize) -> Result<Self, Error> {
        Ok(Self {
            is_member: memory::filled(nodes, false)?,
            members: memory::with_capacity(nodes)?,
        })
    }

    /// Goes from `roots` to the `next` nodes, up to the nearest that `is_wanted`. Returns that, and
    /// the work done.
    pub(in crate::level) fn search<Next: Iterator<Item = Node>>(
        &mut self,
        roots: impl IntoIterator<Item = Node>,
        next: impl Fn(Node) -> Next,
        is_wanted: impl Fn(Node) -> bool,
    ) -> (Option<Node>, usize) {
        for node in self.members.drain(..) {
            self.is_member[node as usize] = false;
        }
        let mut work = 0;
        let mut finds = |set: &mut Self, node: Node| {
            work += 1;
            let is_new = !replace(&mut set.is_member[node as usize], true);
            set.members.extend(is_new.then_some(node));
            is_new && is_wanted(node)
        };
        let mut found = roots.into_iter().find(|&root| finds(self, root));
        let mut done = 0;
        while let (None, Some(&node)) = (found, self.members.get(done)) {
            found = next(node).find(|&to| finds(self, to));
            done += 1;
        }
        (found, work)
    }

    /// As [`search`](Self::search), to the end. Returns the work done.
    pub(in crate::level) fn flood<Next: Iterator<Item = Node>>(
        &mut self,
        roots: impl IntoIterator<Item = Node>,
        next: impl Fn(Node) -> Next,
    ) -> usize {
        self.search(roots, next, |_| false).1
    }
}
