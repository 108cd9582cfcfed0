//! How a map's grid is drawn. Tiled turns and flips things on the screen, and not in the grid.

use glam::{DMat2, DVec2};

use super::model;
use crate::Error;
use crate::level::editor::limits::checked_cell_size;
use crate::message::quoted;

#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// In the pixels that objects count in. On an isometric map, both are a diamond's height.
    pub(super) cell_size: [u32; 2],
    /// The size of the box around a cell on the screen.
    pub(super) drawn_size: DVec2,
    pub(super) is_isometric: bool,
    to_screen: DMat2,
    /// Where the grid's origin is drawn.
    origin: DVec2,
}

impl Projection {
    pub(super) const FLAT: Self = Self {
        cell_size: [1; 2],
        drawn_size: DVec2::ONE,
        is_isometric: false,
        to_screen: DMat2::IDENTITY,
        origin: DVec2::ZERO,
    };

    pub(super) fn of(map: &model::Map) -> Result<Self, Error> {
        let cell_size = checked_cell_size([map.tilewidth, map.tileheight])?;
        let size = DVec2::from(cell_size.map(f64::from));
        let flat = Self { cell_size, drawn_size: size, ..Self::FLAT };
        match map.orientation.as_deref().unwrap_or("orthogonal") {
            "orthogonal" => Ok(flat),
            "oblique" => {
                let skew = DVec2::new(map.skewx.into(), map.skewy.into());
                if skew.element_product() == size.element_product() {
                    return Err(Error::new("the skew leaves the cells no area; expected less"));
                }
                let to_screen =
                    DMat2::from_cols_array(&[1.0, skew.y / size.x, skew.x / size.y, 1.0]);
                Ok(Self { to_screen, drawn_size: size + skew.abs(), ..flat })
            }
            "isometric" => {
                let across = size.x / size.y / 2.0;
                Ok(Self {
                    cell_size: [map.tileheight; 2],
                    is_isometric: true,
                    to_screen: DMat2::from_cols_array(&[across, 0.5, -across, 0.5]),
                    origin: DVec2::X * f64::from(map.height) * size.x / 2.0,
                    ..flat
                })
            }
            other => Err(Error::new(format!(
                "the map is {}, so its rows and columns do not say which cells are neighbours; \
                 expected `orthogonal`, `oblique` or `isometric`",
                quoted(other)
            ))),
        }
    }

    pub(super) fn cell(&self) -> DVec2 {
        self.cell_size.map(f64::from).into()
    }

    /// Returns what a linear map on the screen does to the grid.
    pub(super) fn in_grid(&self, on_screen: DMat2) -> DMat2 {
        if on_screen == DMat2::IDENTITY {
            return on_screen;
        }
        self.to_screen.inverse() * on_screen * self.to_screen
    }

    /// Returns how far the offset of a layer moves it in the grid. On an isometric map it only draws
    /// the layer as higher.
    pub(super) fn layer_offset(&self, on_screen: DVec2) -> DVec2 {
        if self.is_isometric { DVec2::ZERO } else { self.to_screen.inverse() * on_screen }
    }

    /// Returns where the grid's origin is, if a world draws the map at `on_screen`.
    pub(super) fn position(&self, on_screen: DVec2) -> DVec2 {
        self.to_screen.inverse() * (on_screen + self.origin)
    }

    /// Returns how the flags of a global tile id turn what its picture shows.
    pub(super) fn flips(&self, gid: u32) -> DMat2 {
        let [across, down, diagonal] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let mut flips = DMat2::from_diagonal(DVec2::new(sign(across), sign(down)));
        if diagonal {
            flips *= DMat2::from_cols(DVec2::Y, DVec2::X);
        }
        if self.is_isometric { self.in_grid(flips) } else { flips }
    }
}
