//! A line on the terminal that shows how far a long run has come.

use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::project::Progress;
use crate::report::printable;

const QUIET_AT_FIRST: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
const MAX_WIDTH: usize = 78;

/// Prints a line that stays, in the place of the one that shows the progress.
pub fn say(line: &str) {
    let wiped = if stderr().is_terminal() {
        format!("\r{:MAX_WIDTH$}\r", "")
    } else {
        String::new()
    };
    writeln!(stderr(), "{wiped}{line}").ok();
}

pub fn showing<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !stderr().is_terminal() {
        return work(progress);
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut width = 0;
            while ended.recv_timeout(if width == 0 { QUIET_AT_FIRST } else { REFRESH })
                == Err(RecvTimeoutError::Timeout)
            {
                let building = progress.building.lock().map(|it| printable(&it)).unwrap_or_default();
                let line = match progress.to_compile.load(Relaxed) {
                    _ if !building.is_empty() => building.chars().take(MAX_WIDTH).collect(),
                    0 => format!(
                        "{} files read, {} translated",
                        progress.read.load(Relaxed),
                        progress.translated.load(Relaxed)
                    ),
                    all => format!("{} of {all} compilations done", progress.compiled.load(Relaxed)),
                };
                width = width.max(line.len());
                write!(stderr(), "\r{line:width$}").ok();
            }
            if width > 0 {
                write!(stderr(), "\r{:width$}\r", "").ok();
            }
        });
        let _running = running;
        work(progress)
    })
}
