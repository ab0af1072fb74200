//! Ports the self-checking programs of `tests/simulated`, builds them with the user's ROCm, and runs them.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use bstr::ByteSlice;
use tempfile::TempDir;

use super::plan::steps::plan;
use super::rocm::Rocm;
use super::run::state::{Progress, Request};
use super::write::apply::write;
use crate::config::Settings;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../tests/simulated/", $name))),)*] };
}

const FILES: &[(&str, &str)] = files!(
    "barriers.cu" "braces.cu" "capability.cu" "capability.cuh" "conversions.cu" "cub.cu" "expect.cuh"
    "groups.cu" "libcudacxx.cu" "library.cu" "operators.cu" "ptx_float.cu" "ptx_integer.cu" "ptx_matrix.cu"
    "ptx_memory.cu" "ptx_warp.cu" "textures.cu" "warp.cu" "wmma.cu" "wmma_layout.cu"
);
const PROBE: &str = include_str!("../../integrations/probe.hip");
/// A program that runs for longer is taken to hang.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn programs() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(|file| file.0.strip_suffix(".cu"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passes,
    Fails,
    Hangs,
    DoesNotBuild,
}

/// The ported programs, in a folder that goes when this does.
pub struct Bench {
    folder: TempDir,
    /// Such as `gfx942`.
    architecture: Option<String>,
    /// The GPU and the ROCm, in words.
    pub machine: String,
}

impl Bench {
    pub fn new() -> Result<Self> {
        Rocm::find()?;
        let folder = tempfile::Builder::new()
            .prefix("hipify-ts")
            .tempdir()
            .context("cannot make a temporary folder")?;
        let home = dunce::canonicalize(folder.path())?;
        FILES
            .iter()
            .try_for_each(|(name, text)| fs::write(home.join(name), text))?;
        let settings = Settings {
            keep_cuda: Some(true),
            project_directory: Some(home.clone()),
            ..Settings::default()
        };
        let mut plan = plan(
            &Request {
                settings,
                home: home.clone(),
                ..Request::default()
            },
            &Progress::default(),
        )?;
        write(&mut plan);
        if let Some(problem) = plan.errors.first() {
            bail!("cannot port {}: {}", problem.path.display(), problem.message);
        }
        fs::write(home.join("probe.cu"), PROBE)?;
        let mut bench = Self {
            folder,
            architecture: None,
            machine: String::new(),
        };
        let (verdict, output) = bench.run("probe")?;
        ensure!(
            verdict != Verdict::DoesNotBuild,
            "this ROCm doesn't build a program that only asks for the GPU:\n{output}"
        );
        let found = output
            .lines()
            .find_map(|line| line.strip_prefix("found ")?.split_once(' '));
        let Some((architecture, machine)) = found else {
            bail!("no AMD GPU was found, so nothing was tested: {}", output.trim());
        };
        (bench.architecture, bench.machine) = (architecture.split(':').next().map(str::to_owned), machine.to_owned());
        Ok(bench)
    }

    /// Builds and runs a program, and gives what the last of those steps printed.
    pub fn run(&self, program: &str) -> Result<(Verdict, String)> {
        let folder = self.folder.path();
        let mut build = Command::new("/bin/sh");
        build.args([
            "hip_compat/bin/nvcc",
            "-std=c++17",
            "-w",
            &format!("{program}.cu"),
            "-o",
            program,
        ]);
        build.envs(self.architecture.iter().map(|it| ("GPU_ARCH", it)));
        let built = build
            .current_dir(folder)
            .stdin(Stdio::null())
            .output()
            .context("cannot run a shell")?;
        if !built.status.success() {
            return Ok((Verdict::DoesNotBuild, built.stderr.to_str_lossy().into_owned()));
        }
        let log = folder.join("output.txt");
        let file = File::create(&log)?;
        let mut run = Command::new(folder.join(program));
        run.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
        let mut child = run
            .spawn()
            .with_context(|| format!("cannot start `{program}` in {}", folder.display()))?;
        let start = Instant::now();
        let verdict = loop {
            match child.try_wait()? {
                Some(status) if status.success() => break Verdict::Passes,
                Some(_) => break Verdict::Fails,
                None if start.elapsed() < PATIENCE => std::thread::sleep(Duration::from_millis(20)),
                None => {
                    child.kill()?;
                    break Verdict::Hangs;
                }
            }
        };
        Ok((verdict, fs::read(log)?.to_str_lossy().into_owned()))
    }
}
