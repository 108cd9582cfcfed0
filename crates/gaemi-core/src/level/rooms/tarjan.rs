//! Strongly connected components, by Tarjan's algorithm with a stack of its own.
//!
//! A depth-first search numbers the vertices. A vertex's *low link* is the least number that its
//! subtree has an edge to, among the vertices that have no component yet. A vertex whose low link is
//! its own number is the root of a component: all that was found since, and is still pending.

use crate::level::metered;
use crate::progress::Meter;
use crate::{Error, memory};

/// The component of a vertex that the search never came to.
pub(in crate::level) const NO_COMPONENT: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX;

/// The units of work in coming to a vertex and following its few edges.
const VERTEX_WORK: usize = 4;

/// A vertex on the path of the search.
struct Frame {
    vertex: u32,
    low_link: u32,
    /// Its place among its edges, in the caller's terms.
    tried: u32,
}

/// Returns the component of each of `count` vertices that `roots` lead to, and the number of those.
/// An edge never leads to a component with a higher number.
///
/// `next` gives the end of a vertex's next edge, and keeps its place in the second argument, which
/// starts as 0.
pub(in crate::level) fn components(
    count: usize,
    roots: impl Iterator<Item = u32>,
    meter: &mut Meter,
    next: impl Fn(u32, &mut u32) -> Option<u32>,
) -> Result<(Vec<u32>, usize), Error> {
    let mut component_of = metered::filled(count, NO_COMPONENT, meter)?;
    let mut number_of = metered::filled(count, UNSEEN, meter)?;
    let mut component_count = 0;
    let mut seen_count = 0;
    let mut path: Vec<Frame> = Vec::new();
    let mut pending = Vec::new();

    for root in roots {
        meter.advance(1)?;
        let mut new_vertex = Some(root).filter(|&root| number_of[root as usize] == UNSEEN);
        loop {
            if let Some(vertex) = new_vertex.take() {
                meter.advance(VERTEX_WORK)?;
                number_of[vertex as usize] = seen_count;
                memory::push(&mut path, Frame { vertex, low_link: seen_count, tried: 0 })?;
                memory::push(&mut pending, vertex)?;
                seen_count += 1;
            }
            let Some(frame) = path.last_mut() else { break };
            if let Some(to) = next(frame.vertex, &mut frame.tried) {
                if number_of[to as usize] == UNSEEN {
                    new_vertex = Some(to);
                } else if component_of[to as usize] == NO_COMPONENT {
                    frame.low_link = frame.low_link.min(number_of[to as usize]);
                }
                continue;
            }

            let Frame { vertex, low_link, .. } = *frame;
            path.pop();
            meter.advance(1)?;
            if low_link == number_of[vertex as usize] {
                while let Some(member) =
                    pending.pop_if(|&mut member| number_of[member as usize] >= low_link)
                {
                    component_of[member as usize] = component_count;
                }
                component_count += 1;
            } else if let Some(parent) = path.last_mut() {
                parent.low_link = parent.low_link.min(low_link);
            }
        }
    }
    Ok((component_of, component_count as usize))
}
