//! Data flow, as in a compiler's *must* analysis: the bits that hold on every way to a node.
//!
//! A node's row is the intersection over the edges into it. A row only shrinks, and a node is
//! expanded again only when its row does, so this comes to a fixed point.

use std::collections::VecDeque;
use std::mem::replace;

use super::graph::Node;
use crate::level::bits;
use crate::{Error, memory};

/// The units of work in following an edge, besides one for each word of a row.
const EDGE_WORK: usize = 2;

pub(in crate::level) struct Flow {
    width: usize,
    rows: Vec<u64>,
    is_reached: Vec<bool>,
    changed: VecDeque<Node>,
}

impl Flow {
    /// Each of the `nodes` gets a row of `width` words.
    pub(in crate::level) fn new(nodes: usize, width: usize) -> Result<Self, Error> {
        let rows = memory::filled(nodes * width, u64::MAX)?;
        Ok(Self {
            width,
            rows,
            is_reached: memory::filled(nodes, false)?,
            changed: VecDeque::new(),
        })
    }

    /// Returns `None` if nothing has flowed there.
    pub(in crate::level) fn at(&self, node: Node) -> Option<&[u64]> {
        self.is_reached[node as usize]
            .then(|| &self.rows[node as usize * self.width..][..self.width])
    }

    /// Intersects the row of `node` with `incoming`.
    pub(in crate::level) fn meet(&mut self, node: Node, incoming: &[u64]) -> Result<(), Error> {
        let row = &mut self.rows[node as usize * self.width..][..self.width];
        if replace(&mut self.is_reached[node as usize], true) && bits::is_subset(row, incoming) {
            return Ok(());
        }
        row.iter_mut().zip(incoming).for_each(|(word, incoming)| *word &= incoming);
        memory::push_back(&mut self.changed, node)
    }

    /// Carries each row to the `next` nodes, through the `transfer` function of the node that it
    /// enters. `pay` gets the work.
    pub(in crate::level) fn spread<Next: Iterator<Item = Node>, Failure: From<Error>>(
        &mut self,
        next: impl Fn(Node) -> Next,
        transfer: impl Fn(&mut [u64], Node),
        mut pay: impl FnMut(usize) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut incoming = memory::filled(self.width, 0)?;
        while let Some(from) = self.changed.pop_front() {
            for to in next(from) {
                pay(EDGE_WORK + self.width)?;
                incoming.copy_from_slice(&self.rows[from as usize * self.width..][..self.width]);
                transfer(&mut incoming, to);
                self.meet(to, &incoming)?;
            }
        }
        Ok(())
    }
}
