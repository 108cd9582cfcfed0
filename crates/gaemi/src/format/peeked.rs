//! A stream whose first bytes have been looked at, to tell its format.

use std::io::{self, BufReader, Chain, Cursor, Read, Seek, SeekFrom};

const HEAD: u64 = 512;

/// Reads as the whole stream, its head included.
pub(super) struct Peeked<R> {
    stream: Chain<Cursor<Vec<u8>>, BufReader<R>>,
    size: Option<u64>,
}

#[cfg(any(feature = "npy", feature = "tiff"))]
pub(super) trait Seekable: Read + Seek {}
#[cfg(any(feature = "npy", feature = "tiff"))]
impl<T: Read + Seek> Seekable for T {}

impl<R: Read + Seek> Peeked<R> {
    pub(super) fn new(mut input: R) -> io::Result<Self> {
        let mut size = None;
        if input.stream_position().is_ok_and(|position| position == 0)
            && let Ok(end) = input.seek(SeekFrom::End(0))
        {
            input.rewind()?;
            // A device claims to have no bytes.
            size = Some(end).filter(|&end| end > 0);
        }
        let (mut head, mut input) = (Vec::new(), BufReader::new(input));
        input.by_ref().take(HEAD).read_to_end(&mut head)?;
        Ok(Self { stream: Cursor::new(head).chain(input), size })
    }

    pub(super) fn head(&self) -> &[u8] {
        self.stream.get_ref().0.get_ref()
    }

    /// The length of the stream, unless it is something like a pipe.
    pub(super) fn size(&self) -> Option<u64> {
        self.size
    }

    /// The stream from its start, in memory if it cannot seek.
    #[cfg(any(feature = "npy", feature = "tiff"))]
    pub(super) fn seekable<'a>(mut self) -> io::Result<Box<dyn Seekable + 'a>>
    where
        R: 'a,
    {
        if self.size.is_none() {
            let mut bytes = Vec::new();
            self.read_to_end(&mut bytes)?;
            return Ok(Box::new(Cursor::new(bytes)));
        }
        let mut input = self.stream.into_inner().1;
        input.rewind()?;
        Ok(Box::new(input))
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}
