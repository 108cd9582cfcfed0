//! The *bearing* of a direction at a saddle is its share of the way round, in 16 bits. So sums of
//! bearings wrap as directions do.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use crate::progress::Meter;
use crate::surface::tolerance::SHADOW_MARGIN;
use crate::surface::topology::{FanCursor, HalfEdge, Topology, VertexKind};
use crate::{Error, memory};

const WAY_ROUND: f64 = (1 << u16::BITS) as f64;

/// What the rounding of two bearings can add up to.
const ROUNDING: f64 = 3.0;

/// The scale of bearings at each corner of each triangle.
pub(super) struct Bearings(Vec<Scale>);

#[derive(Clone, Copy, Default)]
struct Scale {
    /// The bearing of the corner's own half-edge.
    zero: f32,
    /// It is negative where the triangle is wound against the way round, and 0 but at a saddle.
    per_radian: f32,
}

impl Bearings {
    pub(super) fn new(topology: &Topology, meter: &mut Meter) -> Result<Self, Error> {
        let corner_count = HalfEdge::PER_TRIANGLE * topology.triangles.len();
        let mut scales = memory::filled(corner_count, Scale::default())?;
        for (vertex, &kind) in topology.vertex_kinds.iter().enumerate() {
            meter.advance(1)?;
            let VertexKind::Saddle { excess } = kind else { continue };
            let per_radian = WAY_ROUND / (TAU + excess);
            let fan = &topology.fans[vertex];
            let mut cursor = FanCursor { corner: fan[0], exit: fan[0].previous() };
            let mut entry = 0.0;
            for _ in fan {
                let exit = entry + per_radian * topology.angle(cursor.corner);
                scales[cursor.corner.index()] = if cursor.exit == cursor.corner {
                    Scale { zero: exit as f32, per_radian: -per_radian as f32 }
                } else {
                    Scale { zero: entry as f32, per_radian: per_radian as f32 }
                };
                entry = exit;
                cursor = topology.swing(cursor);
            }
        }
        Ok(Self(scales))
    }

    /// Returns the bearing of a `direction` in the frame of `corner`, or 0 if that is no saddle's.
    pub(super) fn of(&self, corner: HalfEdge, direction: DVec2) -> u16 {
        let Scale { zero, per_radian } = self.0[corner.index()];
        if per_radian == 0.0 {
            return 0;
        }
        let angle = (direction.y as f32).atan2(direction.x as f32);
        (zero + per_radian * angle) as i32 as u16
    }
}

/// The bearings from `first` to `last`, which may wrap.
pub(super) struct Shadow {
    pub(super) first: u16,
    pub(super) last: u16,
}

impl Shadow {
    /// Returns the bearings that are about π or more from `arrival`, on both sides. Returns `None`
    /// if a route may leave `vertex` in any direction.
    #[inline(always)]
    pub(super) fn behind(topology: &Topology, vertex: u32, arrival: u16) -> Option<Self> {
        let VertexKind::Saddle { excess } = topology.vertex_kinds[vertex as usize] else {
            return None;
        };
        let to_shadow = ((PI - SHADOW_MARGIN) * WAY_ROUND / (TAU + excess) - ROUNDING) as u16;
        (to_shadow > 0).then_some(Self {
            first: arrival.wrapping_add(to_shadow),
            last: arrival.wrapping_sub(to_shadow),
        })
    }
}
