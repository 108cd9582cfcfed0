//! A map's coordinate reference system (CRS), as the keys of a GeoTIFF file.
//!
//! gaemi has no database of systems. It reads what decides lengths, and copies the rest to its answers.

use glam::DVec3;

use gaemi_core::unit;
use gaemi_core::volume::Projection;

// The numbers of keys.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CRS: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_CRS: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

// Their values.
const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;
const DEGREES: [u16; 2] = [9102, 9122];
const WEB_MERCATOR: [u16; 2] = [3857, 3785];

// The tags that hold the values which do not fit a key.
pub(crate) const DOUBLES_TAG: u16 = 34736;
pub(crate) const TEXT_TAG: u16 = 34737;

/// What GDAL, ESRI and PROJ call Web Mercator, in lower case.
const WEB_MERCATOR_NAMES: [&str; 5] =
    ["pseudo-mercator", "pseudo_mercator", "web_mercator", "google", "+nadgrids=@null"];
/// GDAL and ArcGIS take what follows this in a citation for the well-known text (WKT) of the CRS.
const WKT_MARK: &str = "ESRI PE String = ";

/// The EPSG numbers of projected systems that are not in metres, and whose names do not say so.
#[rustfmt::skip]
const NOT_IN_METRES: [[u16; 2]; 38] = [
    [2066, 2066], [2136, 2136], [2155, 2155], [2159, 2160], [2194, 2194], [2204, 2204],
    [2964, 2964], [3080, 3080], [3102, 3102], [3139, 3140], [3167, 3167], [3407, 3407],
    [3561, 3565], [3991, 3992], [4455, 4456], [5472, 5472], [5588, 5589], [5623, 5625],
    [6128, 6202], [6391, 6391], [6966, 6966], [7057, 7070], [8518, 8540], [10481, 10481],
    [22300, 22300], [24100, 24100], [24370, 24374], [24382, 24382], [24571, 24571], [26729, 26813],
    [27291, 27292], [29371, 29385], [29871, 29871], [30200, 30200], [32001, 32058], [32074, 32077],
    [32099, 32099], NEWER_CODES,
];
/// The numbers that version 12.029 of the EPSG registry has not given out.
const NEWER_CODES: [u16; 2] = [11158, 19999];

/// What an answer copies from a map, besides its frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Map {
    /// The outer corner of the first cell. The frame has its centre, which is rounded.
    pub(crate) corner: DVec3,
    pub(crate) crs: Crs,
}

/// The contents of GeoTIFF's three tags for a CRS. The default is that of a map which names none.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crs {
    /// After a header, each key is its number, the tag of its value or 0, a count, and the value or
    /// its offset.
    pub keys: Vec<[u16; 4]>,
    /// The values that are real numbers.
    pub doubles: Vec<f64>,
    /// The values that are text, each ending in `|`.
    pub text: String,
}

impl Crs {
    /// Returns the CRS with this well-known text, in either version.
    pub fn of_wkt(wkt: &str) -> Self {
        let wkt = horizontal_part(wkt.trim());
        let is_geographic = is_geographic(wkt);
        let mut keys = vec![[RASTER_TYPE, 0, 1, PIXEL_IS_AREA]];
        let mut text = String::new();
        match epsg_of(wkt) {
            Some(code) if is_geographic => {
                keys.extend([[MODEL_TYPE, 0, 1, GEOGRAPHIC_MODEL], [GEOGRAPHIC_CRS, 0, 1, code]]);
            }
            Some(code) => {
                keys.extend([[MODEL_TYPE, 0, 1, PROJECTED_MODEL], [PROJECTED_CRS, 0, 1, code]]);
            }
            None => keys.push([MODEL_TYPE, 0, 1, USER_DEFINED]),
        }
        if let Ok(length) = u16::try_from(WKT_MARK.len() + wkt.len() + 1) {
            text = format!("{WKT_MARK}{wkt}|");
            keys.push([PROJECTED_CITATION, TEXT_TAG, length, 0]);
        }
        keys.sort_unstable();
        keys.insert(0, [1, 1, 0, keys.len() as u16]);
        Self { keys, doubles: Vec::new(), text }
    }

    fn entry(&self, number: u16, tag: u16) -> Option<u16> {
        self.keys.iter().skip(1).find(|key| key[..2] == [number, tag]).map(|key| key[3])
    }

    fn key(&self, number: u16) -> Option<u16> {
        self.entry(number, 0)
    }

    /// Returns true if the map says nothing of its CRS.
    pub(super) fn is_missing(&self) -> bool {
        [MODEL_TYPE, GEOGRAPHIC_CRS, PROJECTED_CRS].iter().all(|&key| self.key(key).is_none())
    }

    /// Makes the keys say that a tie point is a cell's corner. Returns true if it was its centre.
    #[cfg(feature = "tiff")]
    pub(super) fn tie_to_corners(&mut self) -> bool {
        let is_point = |key: &&mut [u16; 4]| **key == [RASTER_TYPE, 0, 1, PIXEL_IS_POINT];
        self.keys.iter_mut().find(is_point).map(|key| key[3] = PIXEL_IS_AREA).is_some()
    }

    /// Returns its well-known text, if that is among its citations.
    pub(crate) fn wkt(&self) -> Option<&str> {
        self.text.split_once(WKT_MARK)?.1.split('|').next()
    }

    fn is_geographic(&self) -> bool {
        match self.key(MODEL_TYPE) {
            Some(GEOGRAPHIC_MODEL) => true,
            Some(PROJECTED_MODEL) => false,
            _ => self.wkt().map_or(
                self.key(GEOGRAPHIC_CRS).is_some() && self.key(PROJECTED_CRS).is_none(),
                is_geographic,
            ),
        }
    }

    /// Returns its number in the EPSG registry.
    pub fn epsg(&self) -> Option<u16> {
        let code = self.key(if self.is_geographic() { GEOGRAPHIC_CRS } else { PROJECTED_CRS });
        code.filter(|code| (1..USER_DEFINED).contains(code))
    }

    pub(super) fn projection(&self) -> Projection {
        let text = self.text.to_ascii_lowercase();
        if self.is_geographic() {
            Projection::Degrees
        } else if self.epsg().is_some_and(|code| WEB_MERCATOR.contains(&code))
            || WEB_MERCATOR_NAMES.iter().any(|name| text.contains(name))
        {
            Projection::WebMercator
        } else {
            Projection::Planar
        }
    }

    /// Returns true if it has angles that are not degrees on the Earth, as on a map of Mars.
    pub(super) fn has_other_angles(&self) -> bool {
        let radius_in_keys =
            || self.doubles.get(usize::from(self.entry(SEMI_MAJOR_AXIS, DOUBLES_TAG)?));
        let radius_in_wkt =
            || last_item(self.wkt()?, &["SPHEROID[", "ELLIPSOID["], 1)?.parse().ok();
        let radius = radius_in_keys().copied().or_else(radius_in_wkt);
        let unit_name = self.wkt().and_then(|wkt| last_item(wkt, &["UNIT["], 0));
        self.is_geographic()
            && (radius.is_some_and(|radius| !(6.35e6..6.4e6).contains(&radius))
                || self
                    .key(ANGULAR_UNIT)
                    .is_some_and(|code| code < USER_DEFINED && !DEGREES.contains(&code))
                || unit_name
                    .is_some_and(|name| ["grad", "radian"].contains(&&*name.to_lowercase())))
    }

    /// Returns the symbol of the unit of its coordinates, if they are lengths and it is known.
    pub(super) fn unit(&self) -> Option<&'static str> {
        // Since GeoTIFF 1.1, a file with an EPSG number has its unit at most in its name.
        let by_name = || {
            // A vertical CRS, with a unit of its own, follows the plus.
            let name = self.text.split(['+', '|']).next()?;
            let code = self.epsg()?;
            let is_listed = NOT_IN_METRES.iter().any(|&[from, to]| (from..=to).contains(&code));
            // The registry's own names have a slash after the datum.
            let is_in_metres = name.contains(" / ") && !name.contains("(ft") && !is_listed;
            let feet = [("(ftUS)", "ftUS"), ("(ft)", "ft")];
            let feet = feet.into_iter().find(|(part, _)| name.contains(part));
            feet.map(|(_, unit)| unit).or(is_in_metres.then_some("m"))
        };
        let is_utm = self.epsg().is_some_and(|code| matches!(code, 32601..=32660 | 32701..=32760));
        (self.key(LINEAR_UNIT).and_then(unit_of_code))
            .or_else(|| unit::symbol(last_item(self.wkt()?, &["UNIT["], 0)?))
            .or_else(by_name)
            .or(is_utm.then_some("m"))
            .filter(|_| !self.is_geographic())
    }

    /// Returns the symbol of the unit of its heights, if it has a known one.
    pub(super) fn height_unit(&self) -> Option<&'static str> {
        self.key(VERTICAL_UNIT).and_then(unit_of_code).or_else(|| match self.key(VERTICAL_CRS)? {
            5702 | 6358..=6360 | 8052 | 8053 | 10919 => Some("ftUS"),
            5614 | 5754 | 6130..=6132 | 8050 | 8051 | 8228 | 8897 => Some("ft"),
            code if (1..NEWER_CODES[0]).contains(&code) => Some("m"),
            _ => None,
        })
    }
}

fn unit_of_code(code: u16) -> Option<&'static str> {
    let units = [(9001, "m"), (9002, "ft"), (9003, "ftUS"), (9036, "km")];
    units.into_iter().find(|&(known, _)| known == code).map(|(_, unit)| unit)
}

fn is_geographic(wkt: &str) -> bool {
    wkt.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("geo"))
}

/// Returns the first CRS within a compound or a bound one, and else all of `wkt`.
fn horizontal_part(wkt: &str) -> &str {
    let starts = ["PROJCS[", "PROJCRS[", "GEOGCS[", "GEOGCRS["].map(|keyword| wkt.find(keyword));
    let part = &wkt[starts.into_iter().flatten().min().unwrap_or(0)..];
    let mut depth = 0_i64;
    let closes = |c: char| {
        depth += i64::from(c == '[') - i64::from(c == ']');
        c == ']' && depth == 0
    };
    part.find(closes).map_or(part, |end| &part[..=end])
}

/// Returns the number of a text that ends in `AUTHORITY["EPSG","32612"]]` or `ID["EPSG",32612]]`.
fn epsg_of(wkt: &str) -> Option<u16> {
    let (_, code) = wkt.strip_suffix("]]")?.rsplit_once("[\"EPSG\",")?;
    code.trim_matches([' ', '"']).parse().ok().filter(|&code| code < USER_DEFINED)
}

/// Returns the item at `index` of the last element that starts with one of the `keywords`.
fn last_item<'a>(wkt: &'a str, keywords: &[&str], index: usize) -> Option<&'a str> {
    let (_, items) = keywords.iter().find_map(|keyword| wkt.rsplit_once(keyword))?;
    Some(items.split([',', ']']).nth(index)?.trim_matches([' ', '"']))
}
