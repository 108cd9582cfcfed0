//! The tags that the reader looks at.

use std::fmt;

/// The number of a tag, and its name for messages.
#[derive(Clone, Copy)]
pub(super) struct Tag(pub(super) u16, &'static str);

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.1)
    }
}

// TIFF 6.
pub(super) const NEW_SUBFILE_TYPE: Tag = Tag(254, "NewSubfileType");
pub(super) const IMAGE_WIDTH: Tag = Tag(256, "ImageWidth");
pub(super) const IMAGE_LENGTH: Tag = Tag(257, "ImageLength");
pub(super) const BITS_PER_SAMPLE: Tag = Tag(258, "BitsPerSample");
pub(super) const COMPRESSION: Tag = Tag(259, "Compression");
pub(super) const PHOTOMETRIC: Tag = Tag(262, "PhotometricInterpretation");
pub(super) const FILL_ORDER: Tag = Tag(266, "FillOrder");
pub(super) const IMAGE_DESCRIPTION: Tag = Tag(270, "ImageDescription");
pub(super) const STRIP_OFFSETS: Tag = Tag(273, "StripOffsets");
pub(super) const ORIENTATION: Tag = Tag(274, "Orientation");
pub(super) const SAMPLES_PER_PIXEL: Tag = Tag(277, "SamplesPerPixel");
pub(super) const ROWS_PER_STRIP: Tag = Tag(278, "RowsPerStrip");
pub(super) const STRIP_BYTE_COUNTS: Tag = Tag(279, "StripByteCounts");
pub(super) const X_RESOLUTION: Tag = Tag(282, "XResolution");
pub(super) const Y_RESOLUTION: Tag = Tag(283, "YResolution");
pub(super) const PLANAR_CONFIGURATION: Tag = Tag(284, "PlanarConfiguration");
pub(super) const RESOLUTION_UNIT: Tag = Tag(296, "ResolutionUnit");
pub(super) const PREDICTOR: Tag = Tag(317, "Predictor");
pub(super) const COLOR_MAP: Tag = Tag(320, "ColorMap");
pub(super) const TILE_WIDTH: Tag = Tag(322, "TileWidth");
pub(super) const TILE_LENGTH: Tag = Tag(323, "TileLength");
pub(super) const TILE_OFFSETS: Tag = Tag(324, "TileOffsets");
pub(super) const TILE_BYTE_COUNTS: Tag = Tag(325, "TileByteCounts");
pub(super) const EXTRA_SAMPLES: Tag = Tag(338, "ExtraSamples");
pub(super) const SAMPLE_FORMAT: Tag = Tag(339, "SampleFormat");

// SGI's extension for volumes.
pub(super) const IMAGE_DEPTH: Tag = Tag(32997, "ImageDepth");

// GeoTIFF.
pub(super) const MODEL_PIXEL_SCALE: Tag = Tag(33550, "ModelPixelScale");
pub(super) const MODEL_TIEPOINT: Tag = Tag(33922, "ModelTiepoint");
pub(super) const MODEL_TRANSFORMATION: Tag = Tag(34264, "ModelTransformation");
pub(super) const GEO_KEY_DIRECTORY: Tag = Tag(34735, "GeoKeyDirectory");
pub(super) const GEO_DOUBLE_PARAMS: Tag = Tag(34736, "GeoDoubleParams");
pub(super) const GEO_ASCII_PARAMS: Tag = Tag(34737, "GeoAsciiParams");

// GDAL.
pub(super) const GDAL_METADATA: Tag = Tag(42112, "GDAL_METADATA");
pub(super) const GDAL_NODATA: Tag = Tag(42113, "GDAL_NODATA");
