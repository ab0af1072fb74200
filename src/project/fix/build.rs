//! Runs the user's build, and learns from clang's own logs how it compiled each file and which ones it refused.
//!
//! clang writes these logs where two variables say, so no wrapper is needed and any kind of build serves.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use crate::project::compile::job::{Job, Start};
use crate::project::paths;
use crate::project::run::state::Progress;

const POLL: Duration = Duration::from_millis(50);
/// The front end's flags that make an output or decide how errors look: those with a value, and how the others start.
const DROPPED_PAIRS: &[&str] = &[
    "-MT",
    "-dependency-file",
    "-diagnostic-log-file",
    "-fcuda-include-gpubinary",
    "-fdiagnostics-format",
    "-ivfsoverlay",
    "-o",
    "-serialize-diagnostic-file",
    "-split-dwarf-file",
    "-split-dwarf-output",
];
const DROPPED: &[&str] = &[
    "-MP",
    "-S",
    "-cuid=",
    "-emit-",
    "-fcolor-diag",
    "-fembed-offload",
    "-fmessage-length",
    "-fsyntax-only",
    "-sys-header-deps",
];

pub struct Build {
    pub has_passed: bool,
    /// All that it printed.
    pub output: String,
    /// Each pass of clang's, with whether its source had an error.
    pub jobs: Vec<(Job, bool)>,
}

/// `flags` go to every call of clang.
pub fn run(words: &[OsString], flags: &[String], progress: &Progress) -> Result<Build> {
    let scratch = tempfile::Builder::new().prefix("hipify-ts").tempdir()?;
    let [printed, commands, errors] = ["printed", "commands", "errors"].map(|name| scratch.path().join(name));
    let (program, arguments) = words.split_first().context("name a command")?;
    let (log, mut command) = (File::create(&printed)?, Command::new(program));
    command
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log);
    keep_going(&mut command, words);
    command
        .env("CC_PRINT_OPTIONS", "1")
        .env("CC_PRINT_OPTIONS_FILE", &commands);
    command
        .env("CC_LOG_DIAGNOSTICS", "1")
        .env("CC_LOG_DIAGNOSTICS_FILE", &errors);
    if !flags.is_empty() {
        let earlier = env::var("CCC_OVERRIDE_OPTIONS").unwrap_or_else(|_| "#".to_owned());
        command.env(
            "CCC_OVERRIDE_OPTIONS",
            flags.iter().fold(earlier, |all, flag| format!("{all} +{flag}")),
        );
    }
    let child = command
        .spawn()
        .with_context(|| format!("cannot run {}", program.display()))?;
    let has_passed = wait(child, &printed, progress)?;
    let read = |path: &Path| fs::read(path).unwrap_or_default().to_str_lossy().into_owned();
    let (commands, errors) = (read(&commands), read(&errors));
    let refused = refused_sources(&errors);
    let jobs = commands.lines().filter_map(|line| job(&shlex::split(line)?));
    let judged = |job: Job| {
        let is_refused = job
            .flags
            .last()
            .is_some_and(|name| refused.contains(&*name.to_string_lossy()));
        (job, is_refused)
    };
    Ok(Build {
        has_passed,
        output: read(&printed),
        jobs: jobs.map(judged).collect(),
    })
}

/// Has Make and Ninja go on past an error, so that one round shows every file's.
fn keep_going(command: &mut Command, words: &[OsString]) {
    let earlier = env::var("MAKEFLAGS").unwrap_or_default();
    let starts_with_letters = earlier
        .split(' ')
        .next()
        .is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphabetic));
    command.env(
        "MAKEFLAGS",
        if starts_with_letters {
            format!("k{earlier}")
        } else {
            format!("-k {earlier}")
        },
    );
    let is_program = |name: &str| words.first().is_some_and(|it| Path::new(it).ends_with(name));
    let folder = words.iter().skip_while(|it| *it != "--build").nth(1);
    if is_program("cmake") && folder.is_some_and(|it| Path::new(it).join("build.ninja").exists()) {
        command
            .args(words.iter().all(|it| it != "--").then_some("--"))
            .args(["-k", "0"]);
    } else if is_program("ninja") {
        command.args(["-k", "0"]);
    }
}

fn wait(mut child: Child, printed: &Path, progress: &Progress) -> Result<bool> {
    let show = |line: String| progress.building.lock().map(|mut it| *it = line).ok();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        } else if progress.go_on().is_err() {
            stop(&mut child);
            break child.wait()?;
        }
        show(last_line(printed).unwrap_or_default());
        std::thread::sleep(POLL);
    };
    show(String::new());
    progress.go_on().map(|()| status.success())
}

/// On this signal, Make removes the files that are half written. A shell doesn't pass it on, so each process gets its own.
#[cfg(unix)]
fn stop(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process};
    let mut waiting = vec![Pid::from_child(child)];
    while let Some(id) = waiting.pop() {
        let threads = fs::read_dir(format!("/proc/{}/task", id.as_raw_nonzero()))
            .into_iter()
            .flatten()
            .flatten();
        let children = String::from_iter(threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()));
        waiting.extend(
            children
                .split_whitespace()
                .filter_map(|it| Pid::from_raw(it.parse().ok()?)),
        );
        kill_process(id, Signal::TERM).ok();
    }
}

#[cfg(not(unix))]
fn stop(child: &mut Child) {
    child.kill().ok();
}

fn last_line(path: &Path) -> Option<String> {
    let (mut file, mut tail) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(4096)))
        .ok()?;
    file.read_to_end(&mut tail).ok()?;
    Some(tail.trim().lines().next_back()?.to_str_lossy().into_owned())
}

/// The sources with an error, as their commands spell them. The log is a property list for each.
fn refused_sources(log: &str) -> FxHashSet<String> {
    let lists = log.split("<key>main-file</key>").skip(1);
    let failed = lists.filter(|it| {
        ["<string>error</string>", "<string>fatal error</string>"]
            .iter()
            .any(|level| it.contains(level))
    });
    let unescaped = |name: &str| {
        let signs = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&apos;", "'"),
            ("&quot;", "\""),
            ("&amp;", "&"),
        ];
        signs
            .iter()
            .fold(name.to_owned(), |name, (old, new)| name.replace(old, new))
    };
    failed
        .filter_map(|it| Some(unescaped(it.split_once("<string>")?.1.split_once("</string>")?.0)))
        .collect()
}

/// None for any other step than one that compiles a source.
fn job(words: &[String]) -> Option<Job> {
    let [program, first, .., _, language, name] = words else {
        return None;
    };
    let only_preprocesses = words.iter().any(|it| it == "-E" || it == "-Eonly");
    if first != "-cc1" || !matches!(&**language, "hip" | "c++" | "c") || only_preprocesses {
        return None;
    }
    let folder = |word: &String| {
        word.split_once("-compilation-dir=")
            .map(|it| PathBuf::from(it.1))
            .filter(|it| it.is_absolute())
    };
    let directory = words
        .iter()
        .filter_map(folder)
        .find(|it| it.join(name).is_file())
        .or_else(|| env::current_dir().ok())?;
    let (mut flags, mut rest) = (Vec::new(), words[1..].iter());
    while let Some(word) = rest.next() {
        if DROPPED_PAIRS.contains(&&**word) {
            rest.next();
        } else if !DROPPED.iter().any(|start| word.starts_with(start)) {
            flags.push(OsString::from(word));
        }
    }
    // A build system's probe is gone by now.
    let source = Some(paths::real(&directory.join(name))).filter(|it| it.is_file())?;
    Some(Job {
        source,
        directory,
        start: Start::FrontEnd(program.into()),
        flags,
    })
}
