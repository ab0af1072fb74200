//! One pass of the HIP compiler over one file, which only checks it.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::overlay::Overlay;
use crate::config::Targets;
use crate::names::flags::lenient_flags;
use crate::project::paths;
use crate::project::rocm::Rocm;
use crate::refusal::{self, Refusal};

/// Errors hardly depend on the GPU.
const USUAL_GPU: &str = "gfx90a";
/// The suffix of the file that holds more flags for the source of the same name.
const OWN_FLAGS: &str = "hipflags";
/// `-H` lists the headers.
const FOR_FRONT_END: &[&str] = &[
    "-H",
    "-ferror-limit",
    "0",
    "-fmacro-backtrace-limit=0",
    "-fno-caret-diagnostics",
    "-fno-diagnostics-use-presumed-location",
    "-fsyntax-only",
    "-ftemplate-backtrace-limit=0",
];

#[derive(Clone)]
pub struct Job {
    pub source: PathBuf,
    pub directory: PathBuf,
    pub start: Start,
    pub flags: Vec<OsString>,
}

#[derive(Clone)]
pub enum Start {
    /// The compiler as a build calls it, with the language and the GPU.
    Driver(Arc<Rocm>, &'static str, String),
    /// clang's front end, as a build's compiler has called it. The flags name the source.
    FrontEnd(PathBuf),
}

/// What the compiler said.
#[derive(Clone, Default)]
pub struct Verdict {
    pub refusals: Vec<Refusal>,
    /// The source, and then all that it includes.
    pub included: Vec<PathBuf>,
    /// The paths by which it knows those files, where they lead through a link.
    pub aliases: Vec<(PathBuf, PathBuf)>,
}

/// The first that `GPU_ARCH` or the settings name.
pub fn gpu(targets: &Targets) -> String {
    let chosen = env::var("GPU_ARCH").unwrap_or_default();
    let mut all = chosen
        .split([' ', ',', ';'])
        .chain(targets.gpus.iter().map(|it| &*it.name));
    all.find(|it| it.starts_with("gfx")).unwrap_or(USUAL_GPU).to_owned()
}

pub fn flags_file(source: &Path) -> PathBuf {
    source.with_extension(OWN_FLAGS)
}

impl Job {
    pub fn run(&self, overlay: &Overlay, more: &[&str]) -> Result<Verdict> {
        let mut command = self.command(more);
        command.arg("-ivfsoverlay").arg(overlay.path());
        let output = command.current_dir(&self.directory).stdin(Stdio::null()).output();
        let output = output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let text = output.stderr.to_str_lossy();
        let mut known = FxHashMap::default();
        let mut resolve = |name: &str| {
            let spelled = self.directory.join(name);
            known.entry(spelled).or_insert_with_key(|it| paths::real(it)).clone()
        };
        let refusals = refusal::read(&text, &mut resolve);
        if refusals.is_empty() && !output.status.success() {
            let mut lines = text.lines().filter(|line| !line.starts_with('.'));
            let reason = lines.clone().find(|line| line.contains("error")).or(lines.next());
            bail!(
                "the HIP compiler failed on it: {}",
                reason.map_or(output.status.to_string(), str::to_owned)
            );
        }
        let headers = text
            .lines()
            .filter_map(|line| line.strip_prefix('.')?.trim_start_matches('.').strip_prefix(' '));
        let mut seen = rustc_hash::FxHashSet::default();
        let included = std::iter::once(self.source.clone()).chain(headers.map(resolve));
        let included = included.filter(|it| seen.insert(it.clone())).collect();
        let aliases = known
            .into_iter()
            .map(|(spelled, real)| (path_clean::clean(spelled), real));
        Ok(Verdict {
            refusals,
            included,
            aliases: aliases.filter(|(spelled, real)| spelled != real).collect(),
        })
    }

    fn command(&self, more: &[&str]) -> Command {
        let (rocm, language, gpu) = match &self.start {
            Start::Driver(rocm, language, gpu) => (rocm, language, gpu),
            Start::FrontEnd(program) => {
                let mut command = Command::new(program);
                command.args(&self.flags).args(FOR_FRONT_END).args(more);
                return command;
            }
        };
        let own = fs::read_to_string(flags_file(&self.source)).unwrap_or_default();
        let mut command = rocm.compiler(language);
        command.env("GPU_ARCH", gpu).arg(format!("--offload-arch={gpu}"));
        command
            .args(["-fsyntax-only", "-w", "-fno-color-diagnostics"])
            .args(lenient_flags());
        command.args(FOR_FRONT_END.iter().flat_map(|flag| ["-Xclang", flag]));
        command
            .args(&self.flags)
            .args(own.split_whitespace())
            .args(more)
            .args(rocm.header_flags())
            .arg(&self.source);
        command
    }
}
