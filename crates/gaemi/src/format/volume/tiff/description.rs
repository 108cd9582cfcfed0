//! What ImageJ, `tifffile` and OME note about a stack in its first page's description.

use crate::format::Error;

/// The number of pages, if the description says that they are a stack. Pages may also run along
/// channels or time, which must not be taken for depth. `listed` is the number of pages in the file.
pub(super) fn announced_pages(description: &str, listed: usize) -> Result<Option<usize>, Error> {
    let after = |key: &str| description.split_once(key).map(|(_, rest)| rest);
    let number = |text: &str| text.trim().parse::<usize>().ok();
    let value = |key| number(after(key)?.split(['\n', '"']).next()?);
    let (sides, pages): (Vec<_>, _) = if description.starts_with("ImageJ=") {
        let sides = ["\nchannels=", "\nslices=", "\nframes="].into_iter().filter_map(value);
        (sides.collect(), value("\nimages=").filter(|&pages| pages > 1))
    } else if let Some((list, _)) = after("\"shape\": [").and_then(|rest| rest.split_once(']')) {
        let mut sides: Vec<_> = list.split(',').filter_map(number).collect();
        if sides.len() > 3 {
            sides.retain(|&side| side > 1);
        }
        // A last side of 1 may be a channel.
        let is_stack = sides.len() > 2 && sides.last() != Some(&1);
        sides.truncate(sides.len().saturating_sub(2));
        let pages = sides.first().copied().filter(|_| is_stack);
        (sides, pages)
    } else if description.contains("<OME") {
        let mut sides: Vec<_> =
            ["SizeC=\"", "SizeZ=\"", "SizeT=\""].into_iter().filter_map(value).collect();
        sides.push(description.matches("SizeZ=\"").count());
        // An OME file may hold just one stack of the many that it describes.
        (if value("SizeZ=\"") == Some(listed) { Vec::new() } else { sides }, None)
    } else {
        return Ok(None);
    };
    match sides.iter().filter(|&&side| side > 1).count() {
        0 | 1 => Ok(pages),
        _ => Err(Error::new(format!(
            "the pages run along several axes, of sizes {sides:?}; expected one channel at one time"
        ))),
    }
}
