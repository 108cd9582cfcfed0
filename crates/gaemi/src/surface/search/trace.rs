//! Turns the trails of a finished search into a polyline.

use glam::DVec3;

use super::Search;
use super::trail::{START, Trail};
use super::window::{LEAST_DEPTH, Window};
use crate::surface::mesh::topology::turned;
use crate::surface::tolerance::TIE;

impl Search<'_> {
    /// The points of the last route, and for each the face of the segment that leaves it.
    pub(in crate::surface) fn trace(&self, start: DVec3) -> Vec<(DVec3, u32)> {
        let topology = self.topology;
        let (mut steps, mut trail) = (vec![(self.target, 0)], self.arrival);
        loop {
            let (vertex, edges) = self.trails.follow(topology, trail);
            let source = if vertex == START { start } else { topology.points[vertex as usize] };
            self.trace_leg(source, &edges, true, &mut steps);
            steps.push((source, topology.triangle(edges[0]).face));
            if vertex == START {
                steps.dedup_by_key(|&mut (point, _)| point);
                steps.reverse();
                return steps;
            }
            trail = self.labels.trails[vertex as usize];
        }
    }

    /// Appends the crossings of `edges`, last first. Each lies on the straight line from the source to the
    /// point after it. If that line misses an edge by a hair, the way bends at the edge's end, and
    /// with `may_redo` the part after it is drawn again from there.
    fn trace_leg(
        &self,
        source: DVec3,
        edges: &[u32],
        may_redo: bool,
        steps: &mut Vec<(DVec3, u32)>,
    ) {
        let (topology, mut since_bend) = (self.topology, (steps.len(), edges.len()));
        for (nth, window) in self.unfold(source, edges).iter().enumerate().rev() {
            let (side, ends) = (topology.side(window.edge), topology.ends(window.edge));
            let [from, to] = ends.map(|end| topology.points[end as usize]);
            let share = window.crossing(topology.project(window.edge, steps[steps.len() - 1].0))
                * side.per_length;
            let point = match share {
                ..TIE => from,
                share if share > 1.0 - TIE => to,
                share => from + (to - from) * share,
            };
            if may_redo && !(-TIE..=1.0 + TIE).contains(&share) {
                steps.truncate(since_bend.0);
                self.trace_leg(point, &edges[nth + 1..since_bend.1], false, steps);
                since_bend = (steps.len() + 1, nth + 1);
            }
            let is_known =
                |known: &DVec3| known.distance(point) <= TIE * side.length.min(self.limit);
            let point =
                [steps[steps.len() - 1].0, source].into_iter().find(is_known).unwrap_or(point);
            steps.push((point, topology.triangle(window.edge).face));
        }
    }

    /// A window with the source in its frame for each of `edges` but the first, whose triangle holds it.
    fn unfold(&self, source: DVec3, edges: &[u32]) -> Vec<Window> {
        let (topology, mut windows) = (self.topology, Vec::<Window>::new());
        for &edge in &edges[1..] {
            let mut window = Window {
                source: [0.0; 2],
                base: 0.0,
                span: [0.0; 2],
                edge,
                trail: Trail::default(),
                due: 0,
            };
            if let Some(last) = windows.last() {
                let (base, ends) = (topology.side(last.edge), topology.ends(edge));
                let (is_right, apex) =
                    (!ends.contains(&base.corner), topology.side(turned(last.edge, 2)).corner);
                let angle = topology.side(turned(last.edge, is_right.into())).angle;
                window.source = last.reversed_if(is_right, base.length).source_beyond(angle);
                window = window.reversed_if(ends[0] == apex, topology.side(edge).length);
            } else {
                let [x, depth] = topology.project(edge, source);
                window.source = [x, depth.max(LEAST_DEPTH)];
            }
            windows.push(window);
        }
        windows
    }
}
