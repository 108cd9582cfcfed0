//! What a check tells a designer, beyond its verdict.
//!
//! | File | Says |
//! |---|---|
//! | `rounds` | in which order one playthrough opens the level |
//! | `blame`, `causes` | which doors keep things out of reach, and why those stay shut |
//! | `needless` | which doors can be walked around |

mod blame;
mod causes;
mod needless;
mod rounds;

pub(super) use blame::Blame;
pub(super) use needless::needless_doors;
pub(super) use rounds::{NEVER, Rounds};
