//! NIfTI-1 and NIfTI-2 files: a header, perhaps extensions, and samples with the first index changing
//! fastest. A `.nii.gz` file is the same in gzip.

mod header;
pub(crate) mod layout;

use std::io::{BufReader, Read, Seek};

use self::header::Header;
use crate::message::Message;
use crate::peeked::Peeked;
use crate::volume::affine::Affines;
use crate::volume::contents::Contents;
use crate::volume::geometry::{Geometry, cell_size, shown};
use crate::volume::gzip;
use crate::volume::layout::Layout;
use crate::volume::options::Options;
use crate::volume::samples::{Encoding, Samples, Scale};
use crate::volume::scan;
use crate::{Error, Warning};

/// The length of the file, if it is known, and whether the file is compressed.
#[derive(Clone, Copy)]
enum Size {
    Plain(Option<u64>),
    Packed(Option<u64>),
}

pub(super) fn read(
    mut input: Peeked<impl Read + Seek>,
    options: &Options,
) -> Result<Contents, Error> {
    let size = input.size();
    if input.head().starts_with(&gzip::MAGIC) {
        let input = BufReader::with_capacity(scan::BUFFER_BYTES, input);
        gzip::unpack(input, |input| read_unpacked(input, Size::Packed(size), options))
    } else {
        read_unpacked(&mut input, Size::Plain(size), options)
    }
}

fn read_unpacked(input: &mut dyn Read, size: Size, options: &Options) -> Result<Contents, Error> {
    let Some(header) = Header::read(input)? else {
        return Err(Error::new(match size {
            Size::Plain(_) => "the NIfTI header is damaged; expected it to start with its length",
            Size::Packed(_) => {
                "this is a gzip file, which gaemi reads only if it holds NIfTI; unpack it, and if \
                 need be convert it to .npy or TIFF"
            }
        }));
    };
    let sides = header.sides()?;
    let scale = header.scale()?.and_then(|[slope, intercept]| Scale::new(slope, intercept));
    let encoding = Encoding { scale, ..Encoding::plain(header.dtype()?) };
    let layout = Layout::new(&sides)?.fortran_order(true);
    let mut affines = header.affines();
    let (geometry, warning) = geometry(&mut affines, &sides);
    let samples = Samples::new(layout, geometry, encoding, options)?;

    let rest = match size {
        Size::Plain(size) => size.map(|size| size.saturating_sub(header.byte_count())),
        Size::Packed(size) => {
            gzip::check_can_hold(size, samples.byte_count())?;
            None
        }
    };
    let mut contents = scan::read_samples(samples, input, rest, header.gap()?)?;
    contents.placement.affines = Some(affines);
    if options.spacing.is_none() && options.purpose.volume().is_none() {
        contents.warnings.extend(warning);
    }
    Ok(contents)
}

/// The relative tolerance for equal sizes. Converters round to about four digits.
const AGREEMENT: f64 = 1e-3;

/// Returns the geometry of a scan with these `sides`, and a warning if its header contradicts itself.
/// Replaces the sizes in `affines` that are not valid.
///
/// A header gives a cell's size twice: as the length of the affine's steps, and as `pixdim`. The
/// affine decides. Where they agree, `pixdim` is taken, since no rotation has rounded it.
fn geometry(affines: &mut Affines, sides: &[usize]) -> (Geometry, Option<Warning>) {
    let pixdim = affines.sizes.map(cell_size);
    affines.sizes = pixdim.map(|size| size.unwrap_or(1.0));
    let sform = affines.steps_and_origin().filter(|_| affines.sform_code > 0);

    let mut sizes = pixdim;
    let mut is_contradicted = false;
    for (axis, &side) in sides.iter().enumerate() {
        let Some(length) = sform.and_then(|(steps, _)| cell_size(steps[axis].length())) else {
            continue;
        };
        if pixdim[axis].is_none_or(|size| (length / size - 1.0).abs() >= AGREEMENT) {
            is_contradicted |= pixdim[axis].is_some() && side > 1;
            sizes[axis] = Some(length);
            affines.sizes[axis] = pixdim[axis].unwrap_or(length);
        }
    }

    let warning = is_contradicted.then(|| {
        let [taken, other] =
            [sizes, pixdim].map(|sizes| shown(sizes.into_iter().take(sides.len())));
        let message = format!(
            "took the cell size {taken} from the affine, though pixdim has another; for that one, \
             give "
        );
        Warning::new(Message::from(message).option_set_to("spacing", other))
    });
    (affines.geometry(&sizes[..sides.len()]), warning)
}
