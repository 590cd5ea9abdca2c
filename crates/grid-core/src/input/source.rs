//! A window on the input that knows its line and column and can quote the line for a message.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::fuse::Fuse;
use super::{Cause, ReadError, SyntaxError};

/// The buffer starts small, for small inputs, and grows while reads fill it. A larger one costs more
/// in page faults than it saves in reads.
const CAPACITY: RangeInclusive<usize> = 1 << 12..=1 << 16;
/// Zeros after the input, so that the fast path can load a whole case with one bounds check.
pub(super) const PADDING: usize = 256;
/// Bytes of a line that a message quotes on each side of its mark.
const QUOTED: usize = 60;
/// Bytes kept behind the cursor: enough to quote around the start of the current word.
const HISTORY: usize = 512;

/// A place in the input.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    offset: u64,
    pub line: u64,
    column: u64,
    /// A line feed here would only complete a CRLF.
    after_cr: bool,
}

/// Why parsing stopped short.
pub(super) enum Stop {
    /// More input is needed, and waiting for it is not allowed.
    Starved,
    Failed(ReadError),
}

pub(super) type Parsed<T> = Result<T, Stop>;

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.into())
    }
}

pub(super) type Decoded<R> = DecodeReaderBytes<Fuse<R>, Vec<u8>>;

/// `input` as UTF-8, which passes unchecked: that is quicker, and the parser places a bad byte.
pub(super) fn decoded<R: Read>(input: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(Fuse::new(input))
}

pub(super) struct Source<R> {
    input: R,
    /// `end` bytes of input from offset `base` on, then at least [`PADDING`] zeros.
    buffer: Vec<u8>,
    base: u64,
    end: usize,
    ended: bool,
    cursor: Mark,
    /// The one distant place that a message may still point to, and its quotation once the
    /// buffer has moved past it.
    pin: (Mark, Option<[String; 2]>),
    /// The number of the case being read.
    pub case: u64,
    /// While false, the buffer stays as it is, so that [`Self::rewind`] can go back.
    pub may_wait: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let cursor = Mark { offset: 0, line: 1, column: 1, after_cr: false };
        Self {
            input,
            buffer: vec![0; CAPACITY.start() + PADDING],
            base: 0,
            end: 0,
            ended: false,
            cursor,
            pin: (cursor, None),
            case: 1,
            may_wait: true,
        }
    }

    pub fn mark(&self) -> Mark {
        self.cursor
    }

    /// Like [`Self::mark`], for a place that is left far behind before it is blamed.
    pub fn pin(&mut self) -> Mark {
        self.pin = (self.cursor, None);
        self.cursor
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.cursor = mark;
    }

    /// The unread bytes that have arrived, followed by [`PADDING`] zeros.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.buffer[self.index(self.cursor)..self.end + PADDING]
    }

    /// Moves past `bytes` that make up whole lines, ending in a line feed.
    #[inline]
    pub fn skip_lines(&mut self, bytes: usize, lines: usize) {
        let (offset, line) = (self.cursor.offset + bytes as u64, self.cursor.line + lines as u64);
        self.cursor = Mark { offset, line, column: 1, after_cr: false };
    }

    /// Moves past `count` ASCII characters within a line.
    pub fn skip_ascii(&mut self, count: usize) {
        self.cursor.offset += count as u64;
        self.cursor.column += count as u64;
        self.cursor.after_cr &= count == 0;
    }

    /// The next character. A byte that is not UTF-8 reads as the replacement character.
    #[inline]
    pub fn peek(&mut self) -> Parsed<Option<char>> {
        match self.buffer[self.index(self.cursor)] {
            byte @ 1..0x80 => Ok(Some(char::from(byte))),
            _ => self.peek_slowly(),
        }
    }

    /// Moves past `found`, which [`Self::peek`] has just returned.
    #[inline]
    pub fn bump(&mut self, found: char) {
        let undecoded = found == char::REPLACEMENT_CHARACTER;
        self.cursor.offset += if undecoded { 1 } else { found.len_utf8() as u64 };
        if is_line_end(found) {
            self.cursor.line += u64::from(found == '\r' || !self.cursor.after_cr);
            self.cursor.column = 1;
        } else {
            self.cursor.column += 1;
        }
        self.cursor.after_cr = found == '\r';
    }

    /// Moves past the characters that `wanted` accepts, and peeks at the first other one.
    #[inline]
    pub fn skip_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> Parsed<Option<char>> {
        loop {
            match self.peek()? {
                Some(found) if wanted(found) => self.bump(found),
                other => return Ok(other),
            }
        }
    }

    /// The error `cause` at `mark`, which is the pin or lies in the current word.
    #[cold]
    pub fn fail(&mut self, mark: Mark, cause: Cause) -> Stop {
        // The quotation must not depend on where a read happened to end.
        while mark.offset >= self.base && !self.ended {
            let rest = &self.buffer[self.index(mark)..self.end];
            if rest.len() > QUOTED || rest.iter().any(|&byte| is_line_end(byte.into())) {
                break;
            }
            if let Err(stop) = self.refill() {
                return stop;
            }
        }
        let quotation = match &self.pin {
            (pin, Some(saved)) if pin.offset == mark.offset => saved.clone(),
            _ => self.quote(mark),
        };
        let error = SyntaxError::new(mark.line, mark.column, self.case, cause, quotation);
        Stop::Failed(ReadError::Syntax(Box::new(error)))
    }

    #[inline]
    fn index(&self, mark: Mark) -> usize {
        mark.offset.saturating_sub(self.base) as usize
    }

    fn peek_slowly(&mut self) -> Parsed<Option<char>> {
        loop {
            let rest = &self.buffer[self.index(self.cursor)..self.end];
            let head = &rest[..rest.len().min(4)];
            let first = head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            let invalid = str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
            if first.is_some() {
                return Ok(first);
            } else if invalid || self.ended {
                return Ok((!head.is_empty()).then_some(char::REPLACEMENT_CHARACTER));
            }
            self.refill()?;
        }
    }

    fn refill(&mut self) -> Parsed<()> {
        if !self.may_wait {
            return Err(Stop::Starved);
        }
        let dropped = self.index(self.cursor).saturating_sub(HISTORY);
        if self.pin.1.is_none() && dropped > 0 && self.index(self.pin.0) <= dropped + QUOTED {
            self.pin.1 = Some(self.quote(self.pin.0));
        }
        let mut capacity = self.buffer.len() - PADDING;
        if self.end == capacity && capacity < *CAPACITY.end() {
            capacity *= 4;
            self.buffer.resize(capacity + PADDING, 0);
        }
        self.buffer.copy_within(dropped..self.end, 0);
        self.base += dropped as u64;
        self.end -= dropped;
        let read = self.input.read(&mut self.buffer[self.end..capacity]);
        self.end += *read.as_ref().unwrap_or(&0);
        self.buffer[self.end..][..PADDING].fill(0);
        self.ended = read? == 0;
        Ok(())
    }

    /// The line before `mark` and from it on, cut to a readable length.
    fn quote(&self, mark: Mark) -> [String; 2] {
        let (before, after) = self.buffer[..self.end].split_at(self.index(mark));
        let in_line = |byte: &&u8| !is_line_end((**byte).into());
        let back = before.iter().rev().take(QUOTED + 1).take_while(in_line).count();
        let forth = after.iter().take(QUOTED + 1).take_while(in_line).count();
        let text = |bytes| String::from_utf8_lossy(bytes).replace('\t', " ");
        let cut = |length| if length > QUOTED { "…" } else { "" };
        [
            cut(back).to_owned() + &text(&before[before.len() - back.min(QUOTED)..]),
            text(&after[..forth.min(QUOTED)]) + cut(forth),
        ]
        .map(|text| text.replace(char::is_control, "\u{fffd}"))
    }
}

#[inline]
pub(super) fn is_line_end(found: char) -> bool {
    matches!(found, '\n' | '\r')
}

#[inline]
pub(super) fn is_blank(found: char) -> bool {
    found.is_whitespace() && !is_line_end(found)
}
