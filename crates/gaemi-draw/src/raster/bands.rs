//! Bands of values between round numbers, and their colour bar.

use super::annotations::ColourBar;
use super::pixel::{Pixel, letter};
use crate::palette::{self, Colour};
use crate::round;

/// There are at most about so many bands of equal width, and at least two fifths as many.
const EVEN_BANDS: f64 = 14.0;
/// There are at most so many bands by rank.
const RANKED_BANDS: usize = 10;
/// Values are banded by rank if half of them lie in this first share of their range.
const CROWDED: f64 = 0.2;
/// The white in a band's colour.
const PALENESS: f64 = 0.05;

pub(crate) struct Bands {
    /// At least two, in rising order.
    edges: Vec<f64>,
    /// The greatest value that is drawn.
    greatest: f64,
    pub(crate) is_by_rank: bool,
}

impl Bands {
    /// Makes bands of equal width that take in the values from `least` to `greatest`.
    pub(crate) fn even(least: f64, greatest: f64) -> Self {
        let step = round::step((greatest - least) / EVEN_BANDS);
        if !step.is_normal() {
            return Self { edges: vec![least, least + 1.0], greatest, is_by_rank: false };
        }
        let first = round::whole_steps(least, step).floor();
        let count = (round::whole_steps(greatest, step).ceil() - first).max(1.0) as usize;
        let edges = (0..=count).map(|band| ((first + band as f64) * step).min(f64::MAX));
        Self { edges: edges.collect(), greatest, is_by_rank: false }
    }

    /// Makes bands for a sorted `sample` that has the least and the greatest value.
    ///
    /// They are of equal width, unless a few large values would push most others into the first.
    /// Then each band holds about equally many.
    pub(crate) fn fitting(sample: &[f64]) -> Self {
        let &[least, .., greatest] = sample else { return Self::even(0.0, 0.0) };
        let quantile = |share: f64| sample[(share * (sample.len() - 1) as f64) as usize];
        if quantile(0.5) - least >= CROWDED * (greatest - least) {
            return Self::even(least, greatest);
        }
        let mut edges = vec![round::between(0.8 * least, least)];
        for band in 1..RANKED_BANDS {
            let [low, high] = [-0.4, 0.4].map(|slack| (band as f64 + slack) / RANKED_BANDS as f64);
            edges.push(round::between(quantile(low), quantile(high)));
        }
        edges.push(round::between(greatest, 1.2 * greatest));
        edges.dedup();
        Self { edges, greatest, is_by_rank: true }
    }

    pub(crate) fn count(&self) -> usize {
        self.edges.len() - 1
    }

    /// Returns the band of `value`, from 0. An edge belongs to the band above it, if there is one.
    pub(crate) fn band_of(&self, value: f64) -> usize {
        self.edges[1..self.count()].partition_point(|&edge| edge <= value)
    }

    /// Returns how far up the colour bar `value` lies, from 0 to 1.
    pub(crate) fn share_of(&self, value: f64) -> f64 {
        let band = self.band_of(value);
        let within = (value - self.edges[band]) / (self.edges[band + 1] - self.edges[band]);
        (band as f64 + within.clamp(0.0, 1.0)) / self.count() as f64
    }

    /// Returns the pixel of a field where it has this `value`. Its digit runs from 0 to 9, however
    /// many bands there are.
    pub(crate) fn pixel(&self, value: f64) -> Pixel {
        if !value.is_finite() {
            return Pixel::UNREACHED;
        }
        let digit = (10.0 * self.share_of(value) / self.share_of(self.greatest)) as u8;
        Pixel::new(self.colour(self.band_of(value)), letter::NEAREST_BAND + digit.min(9))
    }

    fn colour(&self, band: usize) -> Colour {
        palette::ramp(band as f64, (self.count() - 1) as f64).mixed(palette::WHITE, PALENESS)
    }

    /// Returns the colour bar of [`Self::pixel`].
    pub(crate) fn colour_bar(&self, title: String) -> ColourBar {
        let colours = (0..self.count()).map(|band| self.colour(band)).collect();
        ColourBar { title, columns: vec![colours], ticks: self.ticks() }
    }

    /// Returns a tick for each edge.
    pub(crate) fn ticks(&self) -> Vec<(f64, String)> {
        let edges = self.edges.iter().enumerate();
        edges.map(|(band, &edge)| (band as f64 / self.count() as f64, round::label(edge))).collect()
    }
}

#[cfg(test)]
mod tests {
    use gaemi_testkit::for_seeds;

    use super::Bands;

    fn labels(bands: &Bands) -> String {
        bands.ticks().into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn even_bands_have_round_edges() {
        assert_eq!(labels(&Bands::even(0.0, 0.73)), "0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8");
        assert_eq!(labels(&Bands::even(120.0, 410.0)), "100 150 200 250 300 350 400 450");
        assert_eq!(labels(&Bands::even(0.0, 3e-9)), "0 5e-10 1e-9 1.5e-9 2e-9 2.5e-9 3e-9");
        assert_eq!(labels(&Bands::even(0.0, 0.0)), "0 1");
    }

    #[test]
    fn a_few_large_values_do_not_crowd_the_others_into_one_band() {
        let sample: Vec<f64> = (0..100).map(f64::from).chain([1e9]).collect();
        assert_eq!(labels(&Bands::fitting(&sample)), "0 10 20 30 40 50 60 70 80 90 1e9");
    }

    #[test]
    fn a_value_lies_between_the_labels_of_its_band() {
        for_seeds(200, |rng| {
            let scale = 10_f64.powi(rng.i32(-30..30));
            let skew = rng.i32(1..12);
            let mut sample: Vec<f64> = (0..50).map(|_| scale * rng.f64().powi(skew)).collect();
            sample.sort_by(f64::total_cmp);
            let bands = Bands::fitting(&sample);
            let edges: Vec<f64> = labels(&bands).split(' ').map(|at| at.parse().unwrap()).collect();
            assert!(edges.is_sorted_by(|low, high| low < high) && edges.len() <= 17);
            for value in sample {
                let band = bands.band_of(value);
                assert!(edges[band] <= value * 1.00001 && value <= edges[band + 1] * 1.00001);
            }
        });
    }

    #[test]
    fn the_greatest_value_has_the_last_digit_and_infinity_none() {
        let bands = Bands::even(0.0, 21.0);
        let letters = [0.0, 2.0, 2.2, 21.0, f64::INFINITY].map(|value| bands.pixel(value).letter);
        assert_eq!(&letters, b"0019,");
        assert_eq!(Bands::even(0.0, 0.0).pixel(0.0).letter, b'0');
    }
}
