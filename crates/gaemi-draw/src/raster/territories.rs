//! The territories of a field's sources, coloured so that neighbours differ.
//!
//! The graph of neighbours is coloured greedily in smallest-last order (Matula and Beck), which
//! needs at most six colours for a planar graph. A territory in several pieces may call for more.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::annotations::ColourBar;
use super::bands::Bands;
use super::image::Image;
use super::pixel::{Pixel, letter};
use crate::palette::{self, Colour, TERRITORY_HUES};

/// The white that a territory gains from its first band to the field's last.
const FADE: f64 = 0.75;
/// The ink in the border between two territories.
const BORDER_INK: f64 = 0.75;

/// What the letters of an image of territories mean.
const KEY: &str = "a letter for each nearest source";

pub(crate) struct Territories {
    /// In rising order.
    labels: Vec<i64>,
    /// The number of each one's hue.
    hues: Vec<usize>,
}

impl Territories {
    /// Colours the territories whose labels are in `pairs`. The two of a pair are neighbours, or
    /// the same.
    pub(crate) fn new(pairs: impl Iterator<Item = [i64; 2]>) -> Self {
        let mut distinct = BTreeSet::new();
        let mut previous = None;
        for pair in pairs.filter(|&pair| previous.replace(pair) != Some(pair)) {
            distinct.insert([pair[0].min(pair[1]), pair[0].max(pair[1])]);
        }
        let labels = Vec::from_iter(distinct.iter().flatten().copied().collect::<BTreeSet<_>>());
        let mut neighbours = vec![Vec::new(); labels.len()];
        for pair in distinct.into_iter().filter(|[first, second]| first != second) {
            let [first, second] = pair.map(|label| labels.partition_point(|&other| other < label));
            neighbours[first].push(second);
            neighbours[second].push(first);
        }
        let hues = if labels.len() <= TERRITORY_HUES {
            (0..labels.len()).collect()
        } else {
            colour_graph(&neighbours)
        };
        Self { labels, hues }
    }

    /// Colours the territories that touch in an image, at a side or a corner. `owners` has the
    /// label of each pixel.
    pub(crate) fn of_pixels(owners: &[Option<i64>], width: usize) -> Self {
        let pairs = [0, 1, width - 1, width, width + 1].into_iter().flat_map(|offset| {
            let pixels = owners.iter().zip(owners.iter().skip(offset));
            pixels.filter_map(|(&first, &second)| Some([first?, second?]))
        });
        Self::new(pairs)
    }

    /// Returns the pixel of the territory with this `label`, where the field has this `value`. The
    /// further its band, the paler it is.
    pub(crate) fn pixel(&self, label: i64, bands: &Bands, value: f64) -> Pixel {
        let rank = self.labels.partition_point(|&other| other < label);
        // A vertex that no triangle lists may have a label of its own.
        let hue = self.hues.get(rank).copied().unwrap_or_default();
        let letters = letter::TERRITORIES;
        // The letters follow the labels if there are enough of them, and else the hues.
        let number = match self.labels[..] {
            [first, .., last] if last.abs_diff(first) < letters.len() as u64 => {
                label.abs_diff(first) as usize
            }
            _ => hue,
        };
        Pixel::new(faded(hue, bands.band_of(value), bands), letters[number % letters.len()])
    }

    /// Draws the borders between the `owners` of the image's pixels, and gives it a colour bar
    /// with a column for each hue.
    pub(crate) fn finish(
        &self,
        image: &mut Image,
        owners: &[Option<i64>],
        bands: &Bands,
        title: String,
    ) {
        image.draw_borders(owners, BORDER_INK);
        let column = |hue| (0..bands.count()).map(|band| faded(hue, band, bands)).collect();
        let columns = (0..self.labels.len().clamp(1, TERRITORY_HUES)).map(column).collect();
        image.annotations.colour_bar = Some(ColourBar { title, columns, ticks: bands.ticks() });
        image.key = Some(KEY);
    }
}

fn faded(hue: usize, band: usize, bands: &Bands) -> Colour {
    palette::territory(hue).mixed(palette::WHITE, FADE * band as f64 / bands.count() as f64)
}

/// Returns a hue for each node that none of its `neighbours` has. Of the free hues it takes
/// the rarest among their neighbours, so that territories that nearly touch mostly differ too.
fn colour_graph(neighbours: &[Vec<usize>]) -> Vec<usize> {
    const NO_HUE: usize = usize::MAX;
    let mut hues = vec![NO_HUE; neighbours.len()];
    let mut uses = [0_usize; TERRITORY_HUES];
    // For each node, how many of its neighbours have each hue.
    let mut uses_around = vec![uses; neighbours.len()];
    for node in smallest_last(neighbours) {
        let taken: BTreeSet<usize> = neighbours[node].iter().map(|&other| hues[other]).collect();
        let is_free = |hue: &usize| !taken.contains(hue);
        let uses_nearby = |hue: usize| {
            neighbours[node].iter().map(|&other| uses_around[other][hue]).sum::<usize>()
        };
        let free_hues = (0..TERRITORY_HUES).filter(is_free);
        if let Some(hue) = free_hues.min_by_key(|&hue| (uses_nearby(hue), uses[hue])) {
            uses[hue] += 1;
            neighbours[node].iter().for_each(|&other| uses_around[other][hue] += 1);
            hues[node] = hue;
        } else {
            hues[node] = (TERRITORY_HUES..NO_HUE).find(is_free).expect("the hues have no end");
        }
    }
    hues
}

/// Removes a node of least degree until none is left. Returns them, the last removed first.
fn smallest_last(neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut degrees: Vec<_> = neighbours.iter().map(|others| Some(others.len())).collect();
    let mut heap: BinaryHeap<_> = neighbours.iter().map(Vec::len).zip(0..).map(Reverse).collect();
    let mut order = Vec::new();
    while let Some(Reverse((_, node))) = heap.pop() {
        let degree: &mut Option<usize> = &mut degrees[node];
        if degree.take().is_none() {
            continue;
        }
        order.push(node);
        for &other in &neighbours[node] {
            if let Some(degree) = &mut degrees[other] {
                *degree -= 1;
                heap.push(Reverse((*degree, other)));
            }
        }
    }
    order.reverse();
    order
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::for_seeds;

    use super::{Bands, Territories};

    #[test]
    fn neighbours_differ_in_colour_in_any_graph() {
        for_seeds(50, |rng| {
            let count = rng.i64(1..40);
            let pairs: Vec<_> = (0..rng.usize(1..900))
                .map(|_| [(); 2].map(|()| 7 * rng.i64(-count..count)))
                .collect();
            let territories = Territories::new(pairs.iter().copied());
            let bands = Bands::even(0.0, 1.0);
            for pair in pairs {
                let [first, second] =
                    pair.map(|label| territories.pixel(label, &bands, 0.0).colour);
                assert_eq!(first == second, pair[0] == pair[1]);
            }
        });
    }
}
