//! MagicaVoxel's `.vox` files.
//!
//! After an 8-byte head, a file is chunks: four letters, the size of the chunk's own bytes, the
//! size of its children, and then those. Inside `MAIN`, each model is a `SIZE` and an `XYZI` chunk.
//! A cell's value is its colour's number, or 0 if it is empty.

use std::io::{self, ErrorKind, Read};

use super::{Contents, Open, Options};
use crate::format::Error;
use crate::format::message::{Message, counted};
use crate::volume::Sketch;

pub(super) fn read(mut input: impl Read, options: &Options) -> Result<Contents, Error> {
    let [_, _, id, own, children] = words(&mut input)?;
    if id.to_le_bytes() != *b"MAIN" {
        return Err(broken("the first chunk is not `MAIN`"));
    }
    skip(&mut input, own.into())?;
    let (mut left, mut size, mut models, mut sketch) = (u64::from(children), None, 0, None);
    while left > 0 {
        let [id, own, children] = words(&mut input)?;
        let length = u64::from(own) + u64::from(children);
        left = left.checked_sub(12 + length).ok_or_else(|| broken("a chunk runs past the end"))?;
        let mut chunk = input.by_ref().take(length);
        match (&id.to_le_bytes(), size) {
            (b"SIZE", None) => size = Some(words::<3>(&mut chunk)?.map(|side| side as usize)),
            (b"XYZI", Some(shape)) => {
                let [count] = words(&mut chunk)?;
                if 4 + 4 * u64::from(count) != u64::from(own) {
                    return Err(broken("a model's count of voxels does not fit its chunk"));
                } else if models == options.model.unwrap_or(0) {
                    sketch = Some(model(&mut chunk, shape, count, options)?);
                }
                (size, models) = (None, models + 1);
            }
            (b"SIZE" | b"XYZI", _) => return Err(broken("a model lacks its size or its voxels")),
            _ => {}
        }
        let rest = chunk.limit();
        skip(&mut chunk, rest)?;
    }
    match sketch {
        _ if models == 0 || size.is_some() => Err(broken("a model's voxels are missing")),
        Some(sketch) if models == 1 || options.model.is_some() => {
            Ok(Contents::new(sketch.finish(), 3))
        }
        _ => Err(Error::bad_option(
            Message::from(format!("the file has {}; expected ", counted(models, "model")))
                .option("model")
                .text(format!(" with a number from 0 to {}", models - 1)),
        )),
    }
}

fn model(
    input: &mut impl Read,
    shape: [usize; 3],
    count: u32,
    options: &Options,
) -> Result<Sketch, Error> {
    let is_open = Open::bytes(options.open.as_ref());
    let mut sketch = Sketch::new(shape, is_open[0])?;
    for _ in 0..count {
        let [x, y, z, colour] = words::<1>(input)?[0].to_le_bytes().map(usize::from);
        // Some exporters count colours from 0, but a listed voxel is never empty.
        sketch.set([x, y, z], is_open[colour.max(1)])?;
    }
    Ok(sketch)
}

fn words<const N: usize>(input: &mut impl Read) -> Result<[u32; N], Error> {
    let mut bytes = [[0; 4]; N];
    match input.read_exact(bytes.as_flattened_mut()) {
        Ok(()) => Ok(bytes.map(u32::from_le_bytes)),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(cut_off()),
        Err(error) => Err(error.into()),
    }
}

fn skip(input: &mut impl Read, bytes: u64) -> Result<(), Error> {
    if io::copy(&mut input.take(bytes), &mut io::sink())? == bytes {
        Ok(())
    } else {
        Err(cut_off())
    }
}

fn cut_off() -> Error {
    broken("the file is cut off inside a chunk")
}

fn broken(fault: &str) -> Error {
    Error::new(format!("{fault}; expected a whole MagicaVoxel file"))
}
