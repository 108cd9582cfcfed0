//! A level's links, in groups that share a letter, so that a drawing shows which goes where.

use std::collections::HashMap;

use gaemi::level::{Level, Link};

/// The Greek letters that do not look like a key's Latin one.
pub(crate) const LETTERS: [char; 16] =
    ['α', 'β', 'γ', 'δ', 'ε', 'ζ', 'η', 'θ', 'λ', 'μ', 'ξ', 'π', 'σ', 'φ', 'ψ', 'ω'];

/// Two ends that are joined both ways, or else all the links that lead to one cell.
pub(crate) struct Group {
    pub(crate) letter: char,
    pub(crate) first: Link,
    pub(crate) link_count: usize,
    pub(crate) is_two_way: bool,
}

/// The groups of a level, and the letters of their cells.
#[derive(Default)]
pub(crate) struct Links {
    pub(crate) groups: Vec<Group>,
    /// The cells that a link leads from.
    pub(crate) departures: HashMap<[usize; 3], char>,
    /// The cells that a link leads to, and none back.
    pub(crate) landings: HashMap<[usize; 3], char>,
}

impl Links {
    pub(crate) fn of(level: &Level) -> Self {
        let mut links = Self::default();
        let mut group_numbers = HashMap::new();
        for &link in level.links() {
            let is_two_way =
                link_from(level, link.to()).is_some_and(|back| back.to() == link.from());
            let anchor = if is_two_way { link.to().min(link.from()) } else { link.to() };
            let number = *group_numbers.entry((anchor, is_two_way)).or_insert(links.groups.len());
            let letter = LETTERS[number % LETTERS.len()];
            if number == links.groups.len() {
                links.groups.push(Group { letter, first: link, link_count: 0, is_two_way });
            }
            links.groups[number].link_count += 1;
            links.departures.insert(link.from(), letter);
            if !is_two_way {
                links.landings.insert(link.to(), letter);
            }
        }
        links
    }
}

/// The link that leads from `cell`.
pub(crate) fn link_from(level: &Level, cell: [usize; 3]) -> Option<Link> {
    let index = level.links().binary_search_by_key(&cell, |link| link.from()).ok()?;
    Some(level.links()[index])
}

/// Whether a step of a route takes a link to further than the cell beside it.
pub(crate) fn is_jump(level: &Level, from: [usize; 3], to: [usize; 3]) -> bool {
    let is_beside = from[0] == to[0] && from[1].abs_diff(to[1]) + from[2].abs_diff(to[2]) == 1;
    !is_beside && link_from(level, from).is_some_and(|link| link.to() == to)
}
