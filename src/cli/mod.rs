//! Arguments in, output and an exit code out.

mod args;
mod check;
mod fix;
mod hook;
mod outcome;
mod progress;
mod request;
mod rewrite;
mod run;
mod self_test;
mod stream;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};

use crate::names::compat::{self, Part};
use crate::names::compat_text;
use crate::project;
use crate::report::{self, View};
use crate::stand_in::with_flags;
use args::{Cli, Command, Emitted};
use check::check;
use outcome::Outcome;
use rewrite::rewrite;
use stream::Stream;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let code = dispatch(Cli::parse().command).unwrap_or_else(|error| {
        let message: Vec<_> = format!("{error:#}").lines().map(report::printable).collect();
        writeln!(io::stderr(), "error: {}", message.join("\n")).ok();
        Outcome::Failed as u8
    });
    ExitCode::from(code)
}

fn dispatch(command: Command) -> Result<u8> {
    let view = View {
        folder: std::env::current_dir()
            .and_then(dunce::canonicalize)
            .context("cannot find the working directory")?,
    };
    let text = match command {
        Command::Rewrite(args) => return Ok(rewrite(&args, &view)? as u8),
        Command::Check(args) => return Ok(check(&args, &view)? as u8),
        Command::Fix(args) => return fix::fix(&args, &view),
        Command::Run(args) => return run::run(&args, &view),
        Command::SelfTest { programs } => return Ok(self_test::self_test(&programs)? as u8),
        Command::Flags { whole, flags } => {
            let (flags, findings) = crate::buildfiles::port_flags(&flags)?;
            let flags = if whole {
                crate::buildfiles::as_whole_command(flags)
            } else {
                flags
            };
            for finding in findings {
                let (concern, message) = (finding.concern, report::printable(&finding.message));
                writeln!(io::stderr(), "{}[{}] {message}", concern.severity(), concern.name())?;
            }
            (serde_json::to_string(&flags)? + "\n").into_bytes()
        }
        Command::Toolkit(args) => {
            let capability = request::request(&args, args.settings(), &view)?
                .settings
                .capability
                .unwrap_or_default()
                .0;
            let version = crate::names::presented_version("CUDA_VERSION");
            let shown =
                serde_json::json!({ "version": version, "capability": [capability / 100, capability % 100 / 10] });
            shown.to_string().into_bytes()
        }
        Command::Explain { topic } => report::explain(&topic.join(" "))?.into_bytes(),
        Command::Emit { file, install } => {
            let (name, bytes) = match file {
                Emitted::Cmake => (
                    "HipifyTs.cmake",
                    with_flags(include_str!("../../integrations/HipifyTs.cmake")).into_bytes(),
                ),
                Emitted::CompatCmake => {
                    let name = crate::buildfiles::BuildFile::CMake.module();
                    (name, crate::stand_in::one_way_file(name))
                }
                Emitted::Bazel => (
                    "hipify.bzl",
                    with_flags(include_str!("../../integrations/hipify.bzl")).into_bytes(),
                ),
                Emitted::Compat => (
                    compat::FILE_NAME,
                    compat_text::assemble(None, &Part::ALL.iter().copied().collect(), None)?,
                ),
            };
            match install {
                Some(folder) => project::install(&view.folder.join(folder), name, &bytes).map(|()| Vec::new())?,
                None => bytes,
            }
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hipify-ts", &mut script);
            script
        }
    };
    Stream::new(io::stdout()).write_all(&text)?;
    Ok(Outcome::Done as u8)
}
