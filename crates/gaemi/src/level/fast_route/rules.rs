//! What the stages of a route search need to know about the game.

/// Sets of kinds are bits.
#[derive(Clone)]
pub(super) struct Rules {
    /// The single-use kinds.
    pub(super) spent: u64,
    /// The keys held at the start.
    pub(super) held: [isize; 64],
    /// The kinds of key to step on.
    pub(super) goal_kinds: u64,
    /// The number of treasures to step on, or 1 for an exit.
    pub(super) goal_prizes: usize,
}
