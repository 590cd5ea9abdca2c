//! Turns UTF-8 or UTF-16 with a byte-order mark into UTF-8 without one, as the bytes arrive.

use std::io::{self, Read};
use std::mem;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xEF\xBB\xBF", Encoding::Utf8),
    (b"\xFF\xFE", Encoding::Utf16(u16::from_le_bytes)),
    (b"\xFE\xFF", Encoding::Utf16(u16::from_be_bytes)),
];

pub(super) struct Decoder<R> {
    input: R,
    /// Unknown until the first bytes tell.
    encoding: Option<Encoding>,
    /// Bytes that were read but not yet handed on.
    held: Vec<u8>,
    ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self { input, encoding: None, held: Vec::new(), ended: false }
    }

    /// Hands the bytes on as they are, so that a byte-order mark shows.
    pub fn raw(input: R) -> Self {
        Self { encoding: Some(Encoding::Utf8), ..Self::new(input) }
    }

    /// Puts some text into `text`, a buffer of much the same size on every call, and returns its
    /// length: 0 only at the end of the input.
    pub fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        loop {
            let written = match self.encoding {
                None => self.detect(),
                Some(Encoding::Utf8) if self.held.is_empty() => return self.read_raw(text),
                Some(Encoding::Utf8) => return mem::take(&mut self.held).as_slice().read(text),
                Some(Encoding::Utf16(unit)) => self.transcode(unit, text),
            };
            match written {
                Some(0) => {}
                Some(length) => return Ok(length),
                None if self.ended => return Ok(0),
                None => {
                    // Two bytes of UTF-16 become at most three of UTF-8.
                    let room = text.len() / 2;
                    let length = self.read_raw(&mut text[..room])?;
                    self.held.extend_from_slice(&text[..length]);
                }
            }
        }
    }

    /// A terminal gives more input after its end-of-file key, so the end is remembered.
    fn read_raw(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            match self.input.read(bytes) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }

    /// Settles the encoding, writing nothing, or returns `None` to ask for more bytes.
    fn detect(&mut self) -> Option<usize> {
        let marked = MARKS.into_iter().find(|(mark, _)| self.held.starts_with(mark));
        let may_be_marked = MARKS.iter().any(|(mark, _)| mark.starts_with(&self.held));
        if marked.is_none() && may_be_marked && !self.ended {
            return None;
        }
        let (mark, encoding) = marked.unwrap_or((&[], Encoding::Utf8));
        self.held.drain(..mark.len());
        self.encoding = Some(encoding);
        Some(0)
    }

    /// Converts the whole characters that are held, or returns `None` to ask for more bytes.
    fn transcode(&mut self, unit: fn([u8; 2]) -> u16, text: &mut [u8]) -> Option<usize> {
        let (mut pairs, odd_byte) = self.held.as_chunks::<2>();
        if let Some((&last, before)) = pairs.split_last()
            && (0xD800..0xDC00).contains(&unit(last))
            && !self.ended
        {
            pairs = before;
        }
        let cut_short = self.ended && !odd_byte.is_empty();
        let length = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
            .map(Result::ok)
            .chain(cut_short.then_some(None))
            .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
            .fold(0, |length, decoded| length + decoded.encode_utf8(&mut text[length..]).len());
        self.held.drain(..2 * pairs.len() + usize::from(cut_short));
        (length > 0).then_some(length)
    }
}
