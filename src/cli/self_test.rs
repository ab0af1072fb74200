//! `self-test`: a table of how the self-checking programs do on the user's GPU, to paste into a bug report.

use std::io::{self, Write};

use anyhow::Result;

use super::outcome::{Outcome, outcome};
use super::stream::Stream;
use crate::project::self_test::{Bench, Verdict, programs};
use crate::report::{plural, printable};

/// How many of a program's lines its row has.
const LINES: usize = 3;

pub fn self_test(chosen: &[String]) -> Result<Outcome> {
    let bench = Bench::new()?;
    let mut out = Stream::new(io::stdout());
    writeln!(
        out,
        "hipify-ts {} on {}\n",
        env!("CARGO_PKG_VERSION"),
        printable(&bench.machine)
    )?;
    writeln!(out, "| Program | Result | Output |\n|---|---|---|")?;
    let programs = Vec::from_iter(programs().filter(|name| chosen.is_empty() || chosen.iter().any(|it| it == name)));
    let mut passed = 0;
    for program in &programs {
        let (verdict, output) = bench.run(program)?;
        passed += usize::from(verdict == Verdict::Passes);
        let result = match verdict {
            Verdict::Passes => "passes",
            Verdict::Fails => "**fails**",
            Verdict::Hangs => "**hangs**",
            Verdict::DoesNotBuild => "**doesn't build**",
        };
        let has_errors = verdict == Verdict::DoesNotBuild && output.contains("error");
        let lines = output
            .lines()
            .filter(|line| !line.is_empty() && (!has_errors || line.contains("error")));
        let cell = |line| format!("`{}`", printable(line).replace('`', "'").replace('|', "\\|"));
        writeln!(
            out,
            "| {program} | {result} | {} |",
            Vec::from_iter(lines.take(LINES).map(cell)).join(" ")
        )?;
    }
    writeln!(out, "\n{passed} of {} passed.", plural(programs.len(), "program"))?;
    Ok(outcome(false, passed < programs.len()))
}
