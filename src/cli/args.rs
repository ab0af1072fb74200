//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::config::{Capability, Gpu, LaunchStyle, Profile, Settings, SourcePaths, Version, WarpModel};
use crate::report::Format;
use crate::source::Encoding;

const FORMATS: &[(&str, Format)] = &[
    ("full", Format::Full),
    ("concise", Format::Concise),
    ("json", Format::Json),
    ("sarif", Format::Sarif),
    ("github", Format::Github),
    ("html", Format::Html),
];

#[derive(Parser)]
#[command(
    name = "hipify-ts",
    version,
    about,
    after_help = "Example:\n  hipify-ts rewrite --dry-run src/"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Port sources and build files to HIP, in place or into another folder
    #[command(
        after_help = "Examples:\n  hipify-ts rewrite --dry-run src/\n  hipify-ts rewrite --keep-cuda .\n  hipify-ts rewrite --rename -o build/hip ."
    )]
    Rewrite(Rewrite),
    /// List what a port leaves to a person, and write nothing
    #[command(
        after_help = "Examples:\n  hipify-ts check --statistics .\n  hipify-ts check --output-format html --output-file port.html .\n  hipify-ts check --write-baseline hipify-baseline.txt ."
    )]
    Check(Check),
    /// Run your build, and repair what the HIP compiler refuses
    #[command(
        after_help = "Examples:\n  hipify-ts fix -- make USE_HIP=1 GPU_ARCH=gfx942\n  hipify-ts fix --dry-run -- cmake --build build\n  hipify-ts fix"
    )]
    Fix(Fix),
    /// Run a command in which PyTorch builds its extensions with hipify-ts, and print the findings at the end
    #[command(
        after_help = "Examples:\n  hipify-ts run -- pip install --no-build-isolation .\n  hipify-ts run --strict -- python train.py"
    )]
    Run(Run),
    /// Build hipify-ts's self-checking programs with your ROCm, run them on your AMD GPU, and print a table
    #[command(after_help = "Examples:\n  hipify-ts self-test\n  hipify-ts self-test warp wmma")]
    SelfTest {
        /// The programs to run [default: all]
        #[arg(value_name = "PROGRAM", value_parser = PossibleValuesParser::new(crate::project::self_test::programs()))]
        programs: Vec<String>,
    },
    /// Print hipcc's flags for some of nvcc's, as a JSON list
    #[command(after_help = "Example:\n  hipify-ts flags -- --use_fast_math -Xcompiler -fPIC")]
    Flags {
        /// They are all of a command's, so add those that every build gets
        #[arg(long)]
        whole: bool,
        #[arg(value_name = "FLAG", last = true)]
        flags: Vec<String>,
    },
    /// Print what `run` shows a setup.py of CUDA, as JSON
    #[command(hide = true)]
    Toolkit(Common),
    /// Describe a rule, a name, a header, a flag of nvcc's or a PTX instruction, or list the rules
    #[command(
        after_help = "Examples:\n  hipify-ts explain inline-ptx\n  hipify-ts explain cudaMallocHost\n  hipify-ts explain cub::BlockReduce\n  hipify-ts explain --use_fast_math\n  hipify-ts explain shfl.sync"
    )]
    Explain {
        #[arg(value_name = "TOPIC", allow_hyphen_values = true)]
        topic: Vec<String>,
    },
    /// Print or install the CMake module, the Bazel rules or the whole compatibility header
    #[command(after_help = "Example:\n  hipify-ts emit cmake --install cmake/")]
    Emit {
        file: Emitted,
        /// Write it into this folder instead of printing it
        #[arg(long, value_name = "DIR")]
        install: Option<PathBuf>,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  hipify-ts completions bash > ~/.local/share/bash-completion/completions/hipify-ts"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Emitted {
    Cmake,
    Bazel,
    Compat,
    /// The module that a ported CMake file includes
    CompatCmake,
}

#[derive(Args)]
pub struct Rewrite {
    /// Print a diff that `git apply` takes, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Write nothing, and exit with 1 if anything would change
    #[arg(long)]
    pub check: bool,
    /// Write a complete HIP tree there, and leave the sources alone
    #[arg(short, long, value_name = "DIR")]
    output_directory: Option<PathBuf>,
    /// How a generated copy names its source, for compilers and debuggers [default: relative]
    #[arg(long, value_parser = choice(&[("relative", SourcePaths::Relative), ("absolute", SourcePaths::Absolute), ("off", SourcePaths::Off)]))]
    source_paths: Option<SourcePaths>,
    /// Give files and folders their HIP names: x_cuda.cu becomes x_hip.hip
    #[arg(long, overrides_with = "no_rename")]
    rename: bool,
    /// Keep every name, whatever the settings say
    #[arg(long)]
    no_rename: bool,
    /// With --rename, keep the folders' names
    #[arg(long)]
    no_rename_folders: bool,
    /// Rewrite in place, whatever output directory the settings name
    #[arg(long, conflicts_with = "output_directory")]
    pub in_place: bool,
    /// Run as a pre-commit hook: rename nothing, and with keep-cuda, go by the files that git tracks
    #[arg(long)]
    pub hook: bool,
    /// Overwrite outputs that were edited, or that hipify-ts did not generate
    #[arg(long)]
    pub force: bool,
    /// Keep each original that is edited in place as NAME.prehip
    #[arg(long)]
    backup: bool,
    /// Say of each file whether it was updated or skipped
    #[arg(short, long)]
    pub verbose: bool,
    /// How findings are printed, on standard output [default: concise, on standard error]
    #[arg(long, value_name = "FORMAT", value_parser = choice(FORMATS))]
    pub output_format: Option<Format>,
    /// Write the findings to this file
    #[arg(long, value_name = "FILE")]
    pub output_file: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Run {
    /// Stop a build that has an error finding
    #[arg(long)]
    pub strict: bool,
    /// Show CUDA to a setup.py even if it knows ROCm, so that it builds all of its kernels
    #[arg(long)]
    pub as_cuda: bool,
    /// The program and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct Fix {
    /// Print the repairs as a diff, and change no source. The command still runs.
    #[arg(long)]
    pub dry_run: bool,
    /// Give the repairs to the compiler alone, as `run` does for an extension's copies
    #[arg(long, hide = true)]
    pub for_compiler: bool,
    #[command(flatten)]
    pub report: Report,
    #[command(flatten)]
    pub common: Common,
    /// The command that builds for AMD [default: compile as `check --compile` does]
    #[arg(value_name = "COMMAND", last = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct Report {
    /// How findings are printed
    #[arg(long, value_name = "FORMAT", default_value = "full", value_parser = choice(FORMATS))]
    pub output_format: Format,
    /// Write the findings to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    pub output_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub report: Report,
    /// Exit with 0 even if there are findings
    #[arg(long)]
    pub exit_zero: bool,
    /// Record today's findings in this file, so that --baseline shows only new ones
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output_format", "output_file", "statistics", "stdin_filename"])]
    pub write_baseline: Option<PathBuf>,
    /// Size the port: edits by library, and what is left by rule and by file
    #[arg(long, conflicts_with = "output_format")]
    pub statistics: bool,
    /// Also give the planned port to your HIP compiler, and report its errors
    #[arg(long)]
    pub compile: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Files and folders, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The root for globs, includes and output paths
    #[arg(long, value_name = "DIR")]
    project_directory: Option<PathBuf>,
    /// Keep the NVIDIA build: generate hip_compat/, and build for AMD with USE_HIP
    #[arg(long, overrides_with = "no_keep_cuda")]
    keep_cuda: bool,
    /// Port one way, whatever the settings say or hip_compat/ shows
    #[arg(long)]
    no_keep_cuda: bool,
    /// With --keep-cuda, the generated folder [default: hip_compat]
    #[arg(long, value_name = "DIR")]
    compat_directory: Option<PathBuf>,
    /// Whose name tables and path rules to use [default: cuda]
    #[arg(long, value_parser = choice(&[("cuda", Profile::Cuda), ("pytorch", Profile::Pytorch), ("torch-extension", Profile::TorchExtension)]))]
    profile: Option<Profile>,
    /// Keep <<<>>>, or write hipLaunchKernelGGL [default: chevrons]
    #[arg(long, value_parser = choice(&[("chevrons", LaunchStyle::Chevrons), ("ggl", LaunchStyle::Ggl)]))]
    launch: Option<LaunchStyle>,
    /// With --launch ggl, cast scalar arguments to the kernel's parameter types
    #[arg(long)]
    add_static_casts: bool,
    /// Keep CUDA's 32 lanes, or use the hardware's width and report what assumes 32 [default: cuda]
    #[arg(long, value_parser = choice(&[("cuda", WarpModel::Cuda), ("native", WarpModel::Native)]))]
    warp: Option<WarpModel>,
    /// The compute capability that guards, kernels and the host see [default: 8.0]
    #[arg(long, value_name = "MAJOR.MINOR", value_parser = |text: &str| text.parse::<Version>().and_then(Capability::try_from))]
    capability: Option<Capability>,
    /// The AMD GPUs that you build for, such as gfx942,gfx1100 [default: any]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = |name: &str| Gpu::try_from(name.to_owned()))]
    gpus: Option<Vec<Gpu>>,
    /// The least ROCm that you build with, such as 7.0 [default: any]
    #[arg(long, value_name = "VERSION")]
    rocm_version: Option<Version>,
    /// Never use hipify_compat.h, and report what needs it
    #[arg(long, overrides_with = "compat")]
    no_compat: bool,
    /// Where hipify_compat.h goes
    #[arg(long, value_name = "PATH")]
    compat_header: Option<PathBuf>,
    /// Leave preprocessor conditions alone
    #[arg(long, overrides_with = "guards")]
    no_guards: bool,
    /// Leave CMake files and Makefiles alone
    #[arg(long)]
    no_build_files: bool,
    /// Look for includes here too
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Take include folders from this compilation database
    #[arg(long, value_name = "FILE")]
    compile_commands: Option<PathBuf>,
    /// The encoding of files that are not UTF-8, such as shift_jis [default: a guess for each file]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Leave these paths untranslated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Apply the excludes to paths given by name too
    #[arg(long)]
    force_exclude: bool,
    /// Report only these kinds of finding, or the findings of these rules
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    select: Option<Vec<String>>,
    /// Don't report these kinds of finding; a rule or a repair is switched off
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Don't report the findings that this file records
    #[arg(long, value_name = "FILE", overrides_with = "no_baseline")]
    baseline: Option<PathBuf>,
    /// Report every finding, whatever baseline the settings name
    #[arg(long)]
    pub no_baseline: bool,
    /// Switch these rules or repairs off, so that they neither edit nor report; a kind of finding is ignored
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    disable: Vec<String>,
    /// Read settings from this file, or look for them from this folder, and not from the paths given
    #[arg(long, value_name = "PATH")]
    pub config: Option<PathBuf>,
    /// More settings, as a JSON object with the file's keys. They win over the file's, and flags over them
    #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Settings>(text))]
    settings: Option<Settings>,
    /// The name of the file on standard input
    #[arg(long, value_name = "NAME")]
    pub stdin_filename: Option<PathBuf>,
    /// The version of PyTorch's hipify to match [default: the tree's, or 2 for an extension]
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2), help_heading = "PyTorch profiles")]
    hipify_version: Option<u8>,
    /// Skip the files that would change in place
    #[arg(long, help_heading = "PyTorch profiles")]
    out_of_place_only: bool,
    /// Take the GPU files in these folders of the tree too, or the headers in these folders outside an extension
    #[arg(long = "extra-include-dir", value_name = "DIR", num_args = 1.., help_heading = "PyTorch profiles")]
    extra_include_dirs: Vec<PathBuf>,
    /// Add HIP alternatives to conditions in PyTorch's own tree too
    #[arg(long, help_heading = "PyTorch profiles")]
    guards: bool,
    /// Use hipify_compat.h and the rules that keep CUDA's meaning there too
    #[arg(long, help_heading = "PyTorch profiles")]
    compat: bool,
}

/// A flag's values, for a type that knows nothing of clap.
fn choice<T: Copy + Send + Sync + 'static>(values: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let find = |chosen: String| {
        values
            .iter()
            .find(|(name, _)| *name == chosen)
            .map(|&(_, value)| value)
            .ok_or("unknown value")
    };
    PossibleValuesParser::new(values.iter().map(|(name, _)| name)).try_map(find)
}

/// What a pair of flags says, if either is given.
fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

impl Common {
    pub fn settings(&self) -> Settings {
        Settings {
            add_static_casts: switch(self.add_static_casts, false),
            baseline: self.baseline.clone(),
            build_files: switch(false, self.no_build_files),
            compat: switch(self.compat, self.no_compat),
            compat_directory: self.compat_directory.clone(),
            compat_header: self.compat_header.clone(),
            compile_commands: self.compile_commands.clone(),
            encoding: self.encoding,
            exclude: self.exclude.clone(),
            extra_include_dirs: self.extra_include_dirs.clone(),
            force_exclude: switch(self.force_exclude, false),
            guards: switch(self.guards, self.no_guards),
            hipify_version: self.hipify_version,
            disable: self.disable.clone(),
            ignore: self.ignore.clone(),
            include_dirs: self.include_dirs.clone(),
            keep_cuda: switch(self.keep_cuda, self.no_keep_cuda),
            launch: self.launch,
            out_of_place_only: switch(self.out_of_place_only, false),
            profile: self.profile,
            project_directory: self.project_directory.clone(),
            select: self.select.clone(),
            warp: self.warp,
            capability: self.capability,
            gpus: self.gpus.clone(),
            rocm_version: self.rocm_version,
            ..Settings::default()
        }
        .over(self.settings.clone().unwrap_or_default())
    }
}

impl Rewrite {
    pub fn settings(&self) -> Settings {
        Settings {
            source_paths: self.source_paths,
            backup: switch(self.backup, false),
            output_directory: self.output_directory.clone(),
            rename: switch(self.rename, self.no_rename),
            rename_folders: switch(false, self.no_rename_folders),
            ..Settings::default()
        }
        .over(self.common.settings())
    }
}
