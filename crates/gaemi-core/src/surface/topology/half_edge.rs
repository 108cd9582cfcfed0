//! The numbers of half-edges, and the links between them.

/// One side of one triangle, directed from its corner `i` to the next.
///
/// Its number is `4 * triangle + i`, so that both parts come out by a shift or a mask. A half-edge
/// also stands for the corner of its triangle at which it starts, and is then called a `corner`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HalfEdge(pub(crate) u32);

impl HalfEdge {
    /// How many numbers each triangle takes up. The fourth is not used.
    pub(crate) const PER_TRIANGLE: usize = 4;

    /// The half-edges of a triangle, in order.
    #[inline(always)]
    pub(crate) fn of_triangle(triangle: usize) -> [Self; 3] {
        let first = (Self::PER_TRIANGLE * triangle) as u32;
        [Self(first), Self(first + 1), Self(first + 2)]
    }

    /// Returns its index in a table of all half-edges.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) fn triangle(self) -> usize {
        self.index() / Self::PER_TRIANGLE
    }

    /// Which side of its triangle it is: 0, 1 or 2.
    #[inline(always)]
    pub(crate) fn side(self) -> usize {
        self.index() % Self::PER_TRIANGLE
    }

    /// The half-edge of the same triangle that runs from this one's end to the apex.
    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        self.turned(1)
    }

    /// The half-edge of the same triangle that runs from the apex to this one's start.
    #[inline(always)]
    pub(crate) fn previous(self) -> Self {
        self.turned(2)
    }

    /// The right or the left side of the triangle, as seen on entering it by this half-edge.
    #[inline(always)]
    pub(crate) fn exit(self, is_right: bool) -> Self {
        self.turned(2 - u32::from(is_right))
    }

    /// The corner at the right or the left end of this half-edge.
    #[inline(always)]
    pub(crate) fn corner(self, is_right: bool) -> Self {
        self.turned(u32::from(is_right))
    }

    /// The half-edge that is 0, 1 or 2 sides further round the triangle.
    #[inline(always)]
    fn turned(self, sides: u32) -> Self {
        /// The remainders of 4, 3, 2, 1 and 0 modulo 3, in two bits each. It saves a division.
        const REMAINDERS: u32 = 0b01_00_10_01_00;
        let sum = (self.0 & 3) + sides;
        let side = (REMAINDERS >> (2 * sum)) & 3;
        Self((self.0 & !3) | side)
    }
}

/// The step to the next half-edge of a ring: that half-edge's number, followed by two flags.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link(pub(crate) u32);

impl Link {
    const REVERSES: u32 = 0b01;
    const NON_MANIFOLD: u32 = 0b10;
    const FLAG_BITS: u32 = 2;

    pub(super) fn to(edge: HalfEdge, reverses: bool, is_non_manifold: bool) -> Self {
        let flags = (u32::from(reverses) * Self::REVERSES)
            | (u32::from(is_non_manifold) * Self::NON_MANIFOLD);
        Self((edge.0 << Self::FLAG_BITS) | flags)
    }

    /// The half-edge that it leads to.
    #[inline(always)]
    pub(crate) fn edge(self) -> HalfEdge {
        HalfEdge(self.0 >> Self::FLAG_BITS)
    }

    /// Returns true if the ring has more than two half-edges.
    #[inline(always)]
    pub(crate) fn is_non_manifold(self) -> bool {
        self.0 & Self::NON_MANIFOLD != 0
    }

    /// Returns true if the half-edge that it leads to runs the other way. The flag answers this
    /// without a load from that half-edge's triangle.
    #[inline(always)]
    pub(crate) fn reverses(self) -> bool {
        self.0 & Self::REVERSES != 0
    }
}
