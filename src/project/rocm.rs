//! Where the user's ROCm is. The shell functions that the builds use say so, so that all find the same one.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;

use crate::stand_in::FIND_ROCM;

pub struct Rocm {
    /// None for the system's own, and for a compiler that is named and lies in no ROCm.
    folder: Option<PathBuf>,
    is_own_clang: bool,
    program: PathBuf,
    arguments: Vec<PathBuf>,
}

impl Rocm {
    pub fn find() -> Result<Self> {
        let script = format!("{}\nprint_rocm", FIND_ROCM.replace('\r', ""));
        let search = Command::new("/bin/sh")
            .args(["-c", &script])
            .stdin(Stdio::null())
            .output();
        let search = search.context("cannot run a shell, to look for ROCm")?;
        let lines: Vec<_> = search
            .stdout
            .lines()
            .map(|line| line.to_path_lossy().into_owned())
            .collect();
        let [folder, _, clang, program, arguments @ ..] = &lines[..] else {
            bail!("{}", search.stderr.trim().to_str_lossy());
        };
        // The compiler runs in other folders.
        let is_path = program.components().count() > 1;
        let rocm = Self {
            folder: std::path::absolute(folder).ok().filter(|it| it != Path::new("/usr")),
            is_own_clang: program == clang,
            program: std::path::absolute(program)
                .ok()
                .filter(|_| is_path)
                .unwrap_or(program.clone()),
            arguments: arguments.to_vec(),
        };
        let started = rocm.compiler("none").arg("--version").output();
        started.with_context(|| format!("the HIP compiler `{}` doesn't start", program.display()))?;
        Ok(rocm)
    }

    /// The compiler, started as `hipcc-compat` starts it.
    pub fn compiler(&self, language: &str) -> Command {
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .args(["-x", language])
            .stdin(Stdio::null());
        command.env("HIP_PLATFORM", "amd").env_remove("ROCM_PATH");
        command.envs(
            self.folder
                .iter()
                .filter(|_| !self.is_own_clang)
                .map(|it| ("ROCM_PATH", it)),
        );
        command
    }

    pub fn header_flags(&self) -> impl Iterator<Item = PathBuf> {
        let folder = self
            .folder
            .iter()
            .flat_map(|it| ["-isystem".into(), it.join("include")]);
        folder.chain(["-D__HIP_PLATFORM_AMD__".into()])
    }
}
