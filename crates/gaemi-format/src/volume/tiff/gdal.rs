//! What GDAL adds to a raster: the value that stands for "no data", and XML that may scale the values
//! or place the cells.

use half::f16;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::description::attribute;
use crate::Error;
use crate::message::{counted, quoted};
use crate::volume::crs::Crs;
use crate::volume::dtype::Kind;
use crate::volume::image::Pixels;
use crate::volume::map::Grid;
use crate::volume::open::Number;
use crate::volume::samples::Scale;
use gaemi_core::unit;

#[derive(Clone, Copy, Default)]
pub(in crate::volume) enum NoData {
    #[default]
    Undeclared,
    /// This only matters for omitted chunks, since NaN is never open.
    Nan,
    Value(Number),
}

impl NoData {
    /// Parses the text of GDAL_NODATA.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        // Old builds for Windows print the special values in their own way.
        let spelled = match text {
            "" | "None" => return Ok(Self::Undeclared),
            "1.#INF" => "inf",
            "-1.#INF" => "-inf",
            "1.#QNAN" | "-1.#QNAN" | "1.#IND" | "-1.#IND" | "-nan(ind)" => "nan",
            _ => text,
        };
        if let Some(number) = Number::parse(spelled) {
            return Ok(Self::Value(number));
        }
        if spelled.parse().is_ok_and(f64::is_nan) {
            return Ok(Self::Nan);
        }
        Err(Error::new(format!("the no-data value is {}; expected a number", quoted(text))))
    }

    /// Returns the value, unless it is NaN or there is none.
    pub(in crate::volume) fn value(self) -> Option<Number> {
        if let Self::Value(number) = self { Some(number) } else { None }
    }

    /// Returns the decoded bytes that an omitted chunk repeats: this value if the type has it, or
    /// else 0.
    pub(super) fn blank(self, pixels: &Pixels) -> Vec<u8> {
        let size = pixels.dtype.bytes;
        if pixels.dtype.kind == Kind::Float {
            let real = match self {
                Self::Undeclared => 0.0,
                Self::Nan => f64::NAN,
                Self::Value(number) => number.real,
            };
            return match size {
                2 => f16::from_f64(real).to_ne_bytes().into(),
                4 => (real as f32).to_ne_bytes().into(),
                _ => real.to_ne_bytes().into(),
            };
        }

        let values = 1_i128 << pixels.bits;
        let is_signed = pixels.dtype.kind == Kind::Signed && pixels.bits >= 8;
        let min = if is_signed { -values / 2 } else { 0 };
        let whole = match self {
            Self::Value(number) => {
                number.whole().filter(|whole| (min..min + values).contains(whole))
            }
            _ => None,
        };
        let whole = whole.unwrap_or(0);
        if pixels.bits < 8 {
            // Multiplying by 0xff, 0x55 or 0x11 repeats a sample of 1, 2 or 4 bits through a byte.
            return vec![(whole * (0xff / (values - 1))) as u8];
        }
        let mut bytes = whole.to_le_bytes()[..size].to_vec();
        if cfg!(target_endian = "big") {
            bytes.reverse();
        }
        bytes
    }
}

/// What GDAL's XML says of a raster.
#[derive(Default)]
pub(in crate::volume) struct Raster {
    pub(in crate::volume) scale: Option<Scale>,
    pub(in crate::volume) no_data: NoData,
    /// The symbol of the values' unit, if they are lengths.
    pub(in crate::volume) unit: Option<&'static str>,
    pub(in crate::volume) grid: Option<Grid>,
    pub(in crate::volume) crs: Crs,
}

/// Reads the XML of GDAL_METADATA, with items such as `<Item role="scale">0.1</Item>`, or that of an
/// `.aux.xml` file, with elements such as `<Scale>0.1</Scale>`. Of several bands, it reads that with
/// the index `band`.
pub(in crate::volume) fn raster(xml: &str, band: usize) -> Result<Raster, Error> {
    let broken =
        |_| Error::new("GDAL's metadata is not valid XML, so the values' scale is unknown");
    let mut raster = Raster::default();
    let (mut slope, mut intercept) = (1.0, 0.0);
    let mut reader = Reader::from_str(xml);
    // What the element that has just started holds.
    let mut name = String::new();
    let mut is_other_band = false;
    loop {
        match reader.read_event().map_err(broken)? {
            Event::Start(element) => {
                let role = ["role", "name", "key"].iter().find_map(|key| attribute(&element, key));
                let number = |key| attribute(&element, key)?.parse::<usize>().ok();
                match element.local_name().as_ref() {
                    "Item" => is_other_band = number("sample").is_some_and(|index| index != band),
                    "PAMRasterBand" => {
                        is_other_band = number("band").is_some_and(|n| n != band + 1)
                    }
                    _ => {}
                }
                name = role.as_deref().unwrap_or(element.local_name().as_ref()).into();
            }
            Event::Text(text) => match name.as_str() {
                "SRS" if raster.crs.is_missing() => raster.crs = Crs::of_wkt(&text),
                "GeoTransform" => {
                    raster.grid = Some(Grid::of_transform(numbers(&text, "GDAL's GeoTransform")?));
                }
                _ if is_other_band => {}
                "unittype" | "UnitType" => raster.unit = unit::symbol(&text),
                "scale" | "Scale" => [slope] = numbers(&text, "GDAL's scale")?,
                "offset" | "Offset" => [intercept] = numbers(&text, "GDAL's offset")?,
                "NoDataValue" => raster.no_data = NoData::parse(&text)?,
                // There is one for each of red, green and blue. Any but a grey is refused as a colour.
                "NODATA_VALUES" => {
                    let mut values = text.split_whitespace();
                    let grey = values.next().filter(|&first| values.all(|other| other == first));
                    raster.no_data = NoData::parse(grey.unwrap_or(""))?;
                }
                _ => {}
            },
            Event::Eof => return Ok(Raster { scale: Scale::new(slope, intercept), ..raster }),
            _ => name.clear(),
        }
    }
}

/// Returns the numbers of `text`, which commas or white space separate. `what` names them.
pub(in crate::volume) fn numbers<const N: usize>(
    text: &str,
    what: &str,
) -> Result<[f64; N], Error> {
    let words = text.split([',', ' ', '\t', '\r', '\n']).filter(|word| !word.is_empty());
    let finite = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<f64>> = words.take(N + 1).map(finite).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        Error::new(format!("{what} is {}; expected {}", quoted(text), counted(N, "number")))
    })
}
