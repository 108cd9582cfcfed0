//! A line chart of values at the whole numbers from 1.

use crate::round::{self, whole_steps};

/// The scale of values has at most about so many steps.
const VALUE_STEPS: f64 = 5.0;
/// The scale of values spans at least this, so that a flat line shows no rounding errors.
const LEAST_SPAN: f64 = 0.04;

pub(crate) struct Chart {
    /// What the whole numbers count.
    pub(crate) caption: &'static str,
    /// The last whole number that could have a value.
    pub(crate) length: usize,
    /// The foot of the scale of values. No value is less, but for rounding.
    pub(crate) floor: f64,
    pub(crate) series: Vec<Series>,
}

pub(crate) struct Series {
    /// From 0 to 2. It picks the colour and the dashes, and marks the line in a terminal.
    pub(crate) number: usize,
    /// What the legend says of it.
    pub(crate) label: String,
    /// The values at 1, 2, 3 and so on.
    pub(crate) values: Vec<f64>,
}

/// Round numbers at even steps.
pub(crate) struct Scale {
    low: f64,
    step: f64,
    pub(crate) step_count: usize,
}

impl Chart {
    /// The whole number at the right edge. It is at least 2, so that the chart has a width.
    pub(crate) fn last_place(&self) -> usize {
        self.length.max(2)
    }

    /// A scale that takes in every value.
    pub(crate) fn value_scale(&self) -> Scale {
        let values = self.series.iter().flat_map(|series| &series.values);
        let high = values.copied().fold(self.floor + LEAST_SPAN, f64::max);
        let step = round::step((high - self.floor) / VALUE_STEPS);
        let low = whole_steps(self.floor, step).floor() * step;
        Scale { low, step, step_count: whole_steps(high - low, step).ceil() as usize }
    }

    /// The whole numbers to label: 1, and round ones after it, at most about `count`.
    pub(crate) fn labelled_places(&self, count: usize) -> Vec<usize> {
        let last = self.last_place();
        let step = round::step(last as f64 / count as f64).max(1.0) as usize;
        let round_places = (step..=last).step_by(step).filter(|&place| place > 1);
        [1].into_iter().chain(round_places).collect()
    }
}

impl Series {
    /// The value at a `place` from 1, on the straight line between its neighbours. There is none
    /// beyond the last value.
    pub(crate) fn value_at(&self, place: f64) -> Option<f64> {
        let before = *self.values.get(place.floor() as usize - 1)?;
        let after = *self.values.get(place.ceil() as usize - 1)?;
        Some(before + (after - before) * place.fract())
    }
}

impl Scale {
    /// How far up the scale `value` lies, from 0 to 1.
    pub(crate) fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.step * self.step_count as f64)).clamp(0.0, 1.0)
    }

    /// The number that lies so many `steps` up, with the decimals that a step needs.
    pub(crate) fn label(&self, steps: usize) -> String {
        let decimals = (-self.step.log10().floor()).max(0.0) as usize;
        format!("{:.decimals$}", self.low + self.step * steps as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::{Chart, Series};

    fn labels(values: &[f64]) -> Vec<String> {
        let series = vec![Series { number: 0, label: String::new(), values: values.into() }];
        let scale = Chart { caption: "", length: 2, floor: 1.0, series }.value_scale();
        (0..=scale.step_count).map(|steps| scale.label(steps)).collect()
    }

    #[test]
    fn a_scale_has_round_numbers_and_takes_in_every_value() {
        assert_eq!(labels(&[1.0, 1.37]), ["1.0", "1.1", "1.2", "1.3", "1.4"]);
        assert_eq!(labels(&[1.6]), ["1.0", "1.2", "1.4", "1.6"]);
        assert_eq!(labels(&[]), ["1.00", "1.01", "1.02", "1.03", "1.04"]);
        assert_eq!(labels(&[130.0]), ["0", "50", "100", "150"]);
    }
}
