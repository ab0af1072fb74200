//! Output that a reader may stop reading, as `head` does, without that changing the exit code.

use std::io::{self, ErrorKind, Write};

/// Drops what is written after the reader has gone.
pub struct Stream<W> {
    inner: W,
    pub is_closed: bool,
}

impl<W: Write> Stream<W> {
    pub fn new(inner: W) -> Self {
        Self {
            inner,
            is_closed: false,
        }
    }

    fn unless_closed(&mut self, write: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        write(&mut self.inner).or_else(|error| {
            self.is_closed = error.kind() == ErrorKind::BrokenPipe;
            if self.is_closed { Ok(()) } else { Err(error) }
        })
    }
}

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|inner| inner.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(W::flush)
    }
}
