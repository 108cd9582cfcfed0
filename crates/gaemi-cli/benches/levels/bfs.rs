//! The peer: breadth-first search over a cell and the keys held.

use std::time::Instant;

use hashbrown::HashSet;

const PATIENCE_SECONDS: u64 = 30;

/// The steps to all 26 keys of a walled map, unless that takes too long.
pub(crate) fn all_keys(symbols: &[u8], width: usize) -> Option<usize> {
    let (clock, start) = (Instant::now(), symbols.iter().position(|&symbol| symbol == b'@')?);
    let (mut layer, mut seen) = (vec![(start as u32, 0_u32)], HashSet::new());
    for steps in (1..).take_while(|_| clock.elapsed().as_secs() < PATIENCE_SECONDS) {
        for (cell, held) in std::mem::take(&mut layer) {
            for next in [cell - 1, cell + 1, cell - width as u32, cell + width as u32] {
                let held = match symbols[next as usize] {
                    b'#' => continue,
                    door @ b'A'..=b'Z' if held >> (door - b'A') & 1 == 0 => continue,
                    key @ b'a'..=b'z' => held | 1 << (key - b'a'),
                    _ => held,
                };
                if held.count_ones() == 26 {
                    return Some(steps);
                } else if seen.insert((next, held)) {
                    layer.push((next, held));
                }
            }
        }
    }
    None
}
