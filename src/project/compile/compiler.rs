//! Finds the user's HIP compiler, and runs it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, bail};

use super::jobs::Job;
use super::overlay::Overlay;

/// Errors hardly depend on the GPU.
const USUAL_GPU: &str = "gfx90a";
const PLAIN_ERRORS: &[&str] = &[
    "-fsyntax-only",
    "-w",
    "-ferror-limit=0",
    "-fno-caret-diagnostics",
    "-fno-color-diagnostics",
];

pub struct Compiler {
    program: PathBuf,
    arguments: Vec<String>,
}

impl Compiler {
    pub fn find() -> Result<Self> {
        let named = ["HIPCC", "HIPCXX"]
            .iter()
            .find_map(|name| Some((name, env::var(name).ok().filter(|it| !it.is_empty())?)));
        if let Some((name, text)) = named {
            let words = if Path::new(&text).is_file() {
                vec![text.clone()]
            } else {
                shlex::split(&text).unwrap_or_default()
            };
            let compiler = words
                .split_first()
                .map(|(program, rest)| Self::new(program.into(), rest));
            return compiler
                .filter(Self::starts)
                .with_context(|| format!("the HIP compiler in {name}, `{text}`, doesn't start"));
        }
        let folders = env::var_os("ROCM_PATH")
            .into_iter()
            .chain([OsString::from("/opt/rocm")]);
        let programs = [PathBuf::from("hipcc")]
            .into_iter()
            .chain(folders.map(|it| Path::new(&it).join("bin/hipcc")));
        match programs.map(|program| Self::new(program, &[])).find(Self::starts) {
            Some(compiler) => Ok(compiler),
            None => bail!(
                "--compile needs a HIP compiler, and none was found; put hipcc on the path, or set HIPCC or ROCM_PATH"
            ),
        }
    }

    fn new(program: PathBuf, arguments: &[String]) -> Self {
        // It runs in other folders.
        let is_path = program.components().count() > 1;
        let program = std::path::absolute(&program)
            .ok()
            .filter(|_| is_path)
            .unwrap_or(program);
        Self {
            program,
            arguments: arguments.to_vec(),
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(Stdio::null());
        command
    }

    fn starts(&self) -> bool {
        self.command().arg("--version").output().is_ok()
    }

    pub fn run(&self, job: &Job, overlay: &Overlay) -> Result<Output> {
        let chosen = env::var("GPU_ARCH").unwrap_or_default();
        let gpu = chosen
            .split([' ', ',', ';'])
            .find(|it| it.starts_with("gfx"))
            .unwrap_or(USUAL_GPU);
        let mut command = self.command();
        command
            .current_dir(&job.directory)
            .env("GPU_ARCH", gpu)
            .args(PLAIN_ERRORS);
        command
            .arg(format!("--offload-arch={gpu}"))
            .arg("-D__HIP_PLATFORM_AMD__");
        command
            .arg("-ivfsoverlay")
            .arg(overlay.path())
            .args(&job.flags)
            .arg(job.file);
        command
            .output()
            .with_context(|| format!("cannot run {}", self.program.display()))
    }
}
