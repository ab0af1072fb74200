//! The real compilers, for the tests that are ignored by default.
//!
//! `HIPIFY_REAL_ROCM` names a folder from `.ci/real-rocm`, and `HIPIFY_CUDA` one from `.ci/cuda-sdk`. `HIPIFY_ROCM` lists
//! the imitations from `.ci/rocm-sdk`, the newest first, which have ROCm 6.4 and the simulator's compiler.

use std::env;
use std::path::{Path, PathBuf};

use crate::sandbox::{PROGRAM, Ran, Sandbox, Tree, repository};

pub fn sdks() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("HIPIFY_ROCM").expect("set HIPIFY_ROCM; see .ci/run")).collect()
}

pub fn cuda() -> PathBuf {
    env::var_os("HIPIFY_CUDA").expect("set HIPIFY_CUDA; see .ci/run").into()
}

/// Checks that nvcc takes some files.
pub fn nvcc(files: &Tree, arguments: &str) {
    Ran::of(
        Sandbox::with_tree(files)
            .command(cuda().join("bin/nvcc"), arguments)
            .arg("-Wno-deprecated-gpu-targets"),
        b"",
    )
    .exits(0);
}

/// Runs a shell line with an SDK's compiler and this program on the path.
pub fn shell(sandbox: &Sandbox, sdk: &Path, line: &str) -> Ran {
    let folders = [sdk.join("bin"), Path::new(PROGRAM).parent().unwrap().to_owned()];
    let path = env::join_paths(
        folders
            .into_iter()
            .chain(env::split_paths(&env::var_os("PATH").unwrap())),
    )
    .unwrap();
    Ran::of(
        sandbox
            .command("bash", "-ec")
            .arg(line)
            .env("PATH", path)
            .env("SDK", sdk)
            .env("TESTS", repository().join("tests"))
            .env("TOOLS", repository().join("tools")),
        b"",
    )
}

/// Where a real ROCm lies.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// Debian's `/usr`.
    Usr,
    /// AMD's `/opt/rocm`.
    Opt,
}

pub const LAYOUTS: [Layout; 2] = [Layout::Usr, Layout::Opt];

impl Layout {
    /// Runs a shell line on a machine that has this ROCm and this program, and on which nothing is set.
    /// It may change that machine, which lasts as long as the line.
    pub fn run(self, sandbox: &Sandbox, line: &str) -> Ran {
        let (machine, tools) = (env::var_os("HIPIFY_REAL_ROCM"), Path::new(PROGRAM).parent().unwrap());
        let mut command = sandbox.command("bash", "");
        command
            .arg(repository().join(".ci/real-rocm"))
            .arg(machine.expect("set HIPIFY_REAL_ROCM; see .ci/run"))
            .arg(format!("{self:?}").to_lowercase())
            .args(["bash", "-ec", &format!("PATH=$PATH:'{}'\n{line}", tools.display())])
            .env("SHARED_FOLDERS", env::join_paths([tools, &cuda()]).unwrap());
        Ran::of(&mut command, b"")
    }
}

/// Runs a shell line on this machine, which has no ROCm.
pub fn bash(sandbox: &Sandbox, line: &str) -> Ran {
    shell(sandbox, Path::new("/nonexistent"), line)
}

/// Clang reads the same headers of its own before every HIP source, which is half of a small file's time.
pub struct Precompiled {
    headers: Sandbox,
    pub sdk: PathBuf,
}

impl Precompiled {
    /// `flags` are those of the later lines that change the language.
    pub fn new(sdk: PathBuf, flags: &str) -> Self {
        let headers = Sandbox::new(&[("host.h", ""), ("device.h", "")]);
        let line = format!(
            "for side in host device; do
            hipcc -std=c++17 {flags} -x hip -fPIC --cuda-$side-only -fsyntax-only -fpch-instantiate-templates \\
                -Xclang -emit-pch -Xclang -o -Xclang $side.h.pch $PWD/$side.h
        done"
        );
        shell(&headers, &sdk, &line).exits(0);
        Self { headers, sdk }
    }

    /// As [`shell`], for a line that compiles HIP as C++17. It is not optimised.
    pub fn shell(&self, sandbox: &Sandbox, line: &str) -> Ran {
        let first = |side| format!("^-include{}.h ^-Xarch_{side}", self.headers.path(side).display());
        let flags = format!(
            "CCC_OVERRIDE_OPTIONS='# {} {} +-O0 +-fPIC'",
            first("host"),
            first("device")
        );
        shell(sandbox, &self.sdk, &format!("export {flags}; {line}"))
    }
}

/// None if nvcc refuses the file. A C file gives its assembly.
pub fn nvidia_code(sandbox: &Sandbox, source: &str) -> Option<String> {
    let step = if source.ends_with(".cu") {
        "-ptx -std=c++17"
    } else {
        "-Xcompiler -S -c"
    };
    let line =
        format!("-arch=sm_80 -w -I. --extended-lambda --expt-relaxed-constexpr -rdc=true {step} {source} -o code.txt");
    let ran = Ran::of(&mut sandbox.command(cuda().join("bin/nvcc"), &line), b"");
    // These hold a hash of the source's text and place.
    let hashes = regex::Regex::new(r"(_INTERNAL_|_GLOBAL__N__|__nv_static_)\w*?_cu_[0-9a-f]{8}(_\d+)?").unwrap();
    (ran.code == 0).then(|| hashes.replace_all(&sandbox.read("code.txt"), "$1").into_owned())
}
