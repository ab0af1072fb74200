//! The edits and `hipcc-compat` give nvcc's flags the meaning that `data/nvcc_flags.tsv` has, however they are quoted.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::compilers::{Layout, bash};
use crate::sandbox::{PROGRAM, Ran, Sandbox};
use crate::tables::table;

/// Values that fit a row's pattern, or that its kind of value splits in each way.
fn values(flag: &str, kind: &str) -> Vec<String> {
    let fitting = |pattern: &str| {
        let pattern = pattern.replace("[df]", "d").replace("[gv]", "g").replace("[$]", "$");
        pattern
            .replace("*-", "--")
            .replace("_*", "_=1")
            .replace('*', "x")
            .replace("---", "--")
    };
    let all: &[&str] = match (flag.split_once('='), kind) {
        (Some((_, pattern)), _) => return vec![fitting(pattern)],
        (_, "no") => &[""],
        (_, "list") => &["a", "a,b", "A=\"b,c\",D=e\\,f", "cudart,cublas,cudadevrt"],
        (_, "words" | "joined") => &[
            "-a",
            "-a,-b -mc",
            ",\"-a\",\"-mb\"",
            "-Wl,-a,b -c",
            "-Wl\\,-a,-b",
            "'-a b'",
        ],
        (_, "settings") => &["-v", "-v,--fmad false", "-O1 -dlcm=cg"],
        _ => &["3", "20"],
    };
    all.iter().map(|&it| it.to_owned()).collect()
}

#[test]
fn the_edits_and_the_script_agree_on_every_row() {
    let sandbox = Sandbox::new(&[("Makefile", "a:\n\tnvcc a.cu\n")]);
    sandbox.rewrite("");
    let mut compared = 0;
    for row in table("nvcc_flags.tsv")
        .iter()
        .skip(1)
        .filter(|it| !it[2].starts_with("--ask-mpi"))
    {
        let name = row[0].split('=').next().unwrap();
        for value in values(&row[0], &row[3]) {
            let words = Vec::from_iter([name, &value].into_iter().filter(|it| !it.is_empty()));
            let edit = Ran::of(sandbox.command(PROGRAM, "flags --").args(&words), b"").exits(0);
            let mut script = sandbox.command(sandbox.path("hipcc-compat"), "--through printf printf %s\\n");
            let script = Ran::of(script.args(&words), b"");
            if row[2] == "!" {
                script.exits(1).says("has no step like");
                edit.says("error[build-file]");
            } else if row[2] == "<step>" || row[2] == "<file>" {
                edit.says("error[build-file]");
            } else {
                let edited: Vec<String> = serde_json::from_slice(&edit.stdout).unwrap();
                assert_eq!(edited.join("\n"), script.exits(0).text().trim(), "{words:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 200);
}

#[test]
fn an_mpi_compiler_as_nvccs_host_compiler_still_gives_its_flags() {
    let makefile = "a:\n\tnvcc -ccbin mpicxx a.cu\nb:\n\tnvcc -ccbin=$(HOST) b.cu\nc:\n\tnvcc -ccbin g++ c.cu\n";
    let wrapper = "#!/bin/sh\necho g++ -I/mpi/include -pthread -L/mpi/lib -lmpi\n";
    let sandbox = Sandbox::new(&[("Makefile", makefile), ("mpicxx", wrapper)]);
    sandbox.rewrite("");
    let edited = sandbox.read("Makefile");
    assert!(edited.contains(" -ccbin mpicxx ") && edited.contains(" -ccbin=$(HOST) ") && !edited.contains("g++"));
    Ran::of(&mut sandbox.command("chmod", "+x mpicxx"), b"").exits(0);
    let script = |host: &str| {
        let words = format!("--through echo echo -ccbin {host}");
        Ran::of(&mut sandbox.command(sandbox.path("hipcc-compat"), &words), b"")
    };
    assert_eq!(
        script("./mpicxx").exits(0).text(),
        "-I/mpi/include -pthread -L/mpi/lib -lmpi\n"
    );
    assert_eq!(script("mpich/g++").exits(0).text().trim(), "");
    script("./mpic++").exits(1).says("./mpic++ -show gave no flags");
}

/// A flag's name, its value as nvcc gets it, and what the compiler must then get. No two have a word in common.
const FLAGS: &[(&str, &str, &[&str])] = &[
    (
        "--use_fast_math",
        "",
        &["-fgpu-approx-transcendentals", "-fgpu-flush-denormals-to-zero"],
    ),
    ("-lineinfo", "", &["-gline-tables-only"]),
    ("--expt-relaxed-constexpr", "", &[]),
    ("--fmad", "false", &["-ffp-contract=off"]),
    ("--default-stream", "per-thread", &["-fgpu-default-stream=per-thread"]),
    ("-gencode", "arch=compute_70,code=sm_70", &[]),
    ("-gencode", "arch=compute_80,code=\"sm_80,compute_80\"", &[]),
    ("-maxrregcount", "32", &[]),
    ("-Xcudafe", "--diag_suppress=177", &[]),
    ("-Xptxas", "-v,-O1", &[]),
    ("-Xcompiler", "-Wall", &["-Wall"]),
    ("-Xcompiler", "-Wextra,-mavx2", &["-Wextra", "-Xarch_host -mavx2"]),
    ("-Xcompiler", "-Wshadow -mbmi2", &["-Wshadow", "-Xarch_host -mbmi2"]),
    ("--compiler-options", "\"-Wundef\",\"-Wvla\"", &["-Wundef", "-Wvla"]),
    ("-Xcompiler", "-DPAIR=1\\,2", &["-DPAIR=1,2"]),
    ("--define-macro", "ONE=1,TWO=2", &["-DONE=1", "-DTWO=2"]),
    (
        "--define-macro",
        "TEXT=\"with -lineinfo, and more\"",
        &["-DTEXT=\"with -lineinfo, and more\""],
    ),
    ("-DTYPE=unsigned int", "", &["-DTYPE=unsigned int"]),
    ("-DNAME=\"a b\"", "", &["-DNAME=\"a b\""]),
    ("-D__CUDA_NO_HALF_OPERATORS__", "", &["-D__HIP_NO_HALF_OPERATORS__"]),
];

/// A word as a shell reads it, in one of three ways.
fn for_shell(word: &str, style: usize) -> String {
    let escaped = |signs: &str| {
        String::from_iter(
            word.chars()
                .flat_map(|it| signs.contains(it).then_some('\\').into_iter().chain([it])),
        )
    };
    match style % 3 {
        0 => escaped(" \"\\"),
        1 => format!("\"{}\"", escaped("\"\\")),
        // CMake's reading of a shell's words differs here.
        _ if word.contains('\\') => for_shell(word, 0),
        _ => format!("'{word}'"),
    }
}

/// The same for CMake.
fn for_cmake(word: &str, style: usize) -> String {
    match style % 3 {
        2 => format!("[[{word}]]"),
        style => for_shell(word, style),
    }
}

/// Some of the flags, each with a number that decides how it is spelled.
#[derive(Debug)]
struct Sample(Vec<(usize, usize)>);

impl Sample {
    fn words(&self) -> impl Iterator<Item = (String, usize)> {
        self.0.iter().flat_map(|&(index, style)| {
            let words = match FLAGS[index] {
                (name, "", _) => vec![name.to_owned()],
                (name, value, _) if style % 2 == 0 => vec![format!("{name}={value}")],
                (name, value, _) => vec![name.to_owned(), value.to_owned()],
            };
            words.into_iter().map(move |word| (word, style / 2))
        })
    }

    /// Quotes go around a whole word, or around its value alone.
    fn line(&self) -> String {
        let quoted = |(word, style): (String, usize)| match word.split_once('=') {
            Some((name, value)) if style >= 3 => format!("{name}={}", for_shell(value, style)),
            _ => for_shell(&word, style),
        };
        Vec::from_iter(self.words().map(quoted)).join(" ")
    }

    fn makefile(&self, number: usize) -> String {
        let (line, rule) = (self.line(), format!("all: {number}.o\n{number}.o:\n\t"));
        match number % 4 {
            0 => format!("{rule}nvcc {line} -c a.cu -o $@\n"),
            1 => format!("NVCC_{number} = {line}\n{rule}nvcc $(NVCC_{number}) -c a.cu -o $@\n"),
            2 => format!(
                "FLAGS_{number} := $(strip {line})\n{rule}$(CUDA_HOME)/bin/nvcc -c a.cu -o $@ $(FLAGS_{number})\n"
            ),
            _ => format!(
                "define build_{number}\nnvcc \\\n  {line} -c a.cu -o $1\nendef\n{rule}$(call build_{number},$@)\n"
            ),
        }
    }

    fn lists(&self, number: usize) -> String {
        let (target, style) = (format!("t{number}"), self.0[0].1);
        let add = format!("add_library({target} OBJECT ../a.cu)\n");
        // CMake drops an option that has come before, so a list has each name joined to its value.
        let joined = Self(self.0.iter().map(|&(index, style)| (index, style & !1)).collect());
        let list = |start: &str, end: &str| {
            let items = joined
                .words()
                .map(|(word, style)| for_cmake(&format!("{start}{word}{end}"), style));
            Vec::from_iter(items).join(" ")
        };
        let options = |arguments: &str| format!("{add}target_compile_options({target} PRIVATE {arguments})\n");
        // FindCUDA loses a backslash before nvcc gets it.
        let has_backslash = self.words().any(|(word, _)| word.contains('\\'));
        match number % if has_backslash { 5 } else { 6 } {
            0 => format!(
                "string(APPEND CMAKE_CUDA_FLAGS {})\n{add}",
                for_cmake(&format!(" {}", self.line()), style + 1)
            ),
            1 => options(&list("$<$<COMPILE_LANGUAGE:CUDA>:", ">")),
            2 => format!(
                "set(NVCC_FLAGS {})\n{}",
                list("", ""),
                options("$<$<COMPILE_LANGUAGE:CUDA>:${NVCC_FLAGS}>")
            ),
            3 => options(&for_cmake(
                &format!("$<$<COMPILE_LANGUAGE:CUDA>:SHELL:{}>", self.line()),
                style + 1,
            )),
            4 => format!(
                "{add}set_source_files_properties(../a.cu PROPERTIES COMPILE_FLAGS {})\n",
                for_cmake(&self.line(), 1)
            ),
            // FindCUDA reads its flags a second time as CMake's arguments.
            _ => {
                let twice = |(word, style): (String, usize)| {
                    let is_whole = style % 2 == 0 && word.starts_with("-DNAME");
                    for_cmake(&if is_whole { word } else { for_cmake(&word, 0) }, 1)
                };
                let items = self.words().map(twice);
                format!(
                    "find_package(CUDA REQUIRED)\nlist(APPEND CUDA_NVCC_FLAGS {})\ncuda_add_library({target} ../a.cu)\n",
                    Vec::from_iter(items).join(" ")
                )
            }
        }
    }

    /// `got` has a word on each line.
    fn fault(&self, got: &str) -> Option<String> {
        let got = got.replace("-Xarch_host\n", "-Xarch_host ");
        let is_always_there = |word: &&str| {
            let starts = "--offload-arch= -D__HIP_PLATFORM_AMD__ -D__HIP_ROCclr -DUSE_PROF -DNVCC -I/ -M -O -Wno- -Xarch_device -fPIC -fgpu-defer-diag -fgnu-keywords -std=";
            matches!(
                *word,
                "-c" | "-g" | "-o" | "-x" | "-m64" | "-isystem" | "-include" | "hip"
            ) || starts.split(' ').any(|start| word.starts_with(start))
                || word.contains("/include")
                || word.ends_with("a.cu")
                || word.contains(".o")
        };
        let mut got = Vec::from_iter(got.lines().filter(|word| !is_always_there(word)));
        let mut promised = Vec::from_iter(self.0.iter().flat_map(|&(index, _)| FLAGS[index].2.iter().copied()));
        got.sort_unstable();
        promised.sort_unstable();
        (got != promised).then(|| format!("gave {got:?} for {promised:?}"))
    }
}

/// Writes the words of each compilation to a file that is named for its target, and makes the files that the build expects.
const RECORDER: &str = r#"#!/bin/sh
number=$(echo " $* " | sed -nE 's/.* -c .*/&/; T; s/.*(\/t| )([0-9]+)(\.dir\/|\.o ).*/\2/p')
[ -n "$number" ] || exec /opt/rocm/bin/amdclang++ "$@"
printf '%s\n' "$@" >"${0%/*}/$number.got"
while [ $# -gt 0 ]; do
  case $1 in -o | -MF) : >"$2" ;; esac
  shift
done
"#;

#[test]
#[ignore = "needs ROCm"]
fn make_and_cmake_hand_the_compiler_the_promised_words_in_every_kind_of_quoting() {
    let chosen = proptest::sample::subsequence(Vec::from_iter(0..FLAGS.len()), 1..4).prop_shuffle();
    let strategy = (chosen, [0..12usize, 0..12usize, 0..12usize])
        .prop_map(|(flags, styles)| Sample(flags.into_iter().zip(styles).collect()));
    // PROPTEST_CASES asks for more.
    let mut runner = TestRunner::deterministic();
    let samples = Vec::from_iter((0..runner.config().cases).map(|_| strategy.new_tree(&mut runner).unwrap().current()));
    let numbered = || samples.iter().enumerate();
    for mode in ["", "--keep-cuda"] {
        let top = "cmake_minimum_required(VERSION 3.21)\nproject(a CXX CUDA)\n".to_owned();
        let sandbox = Sandbox::new(&[("a.cu", "__global__ void k() {}\n"), ("recorder", RECORDER)]);
        sandbox.write(
            "Makefile",
            String::from_iter(numbered().map(|(number, it)| it.makefile(number))),
        );
        sandbox.write(
            "CMakeLists.txt",
            top + &String::from_iter(numbered().map(|(it, _)| format!("add_subdirectory({it})\n"))),
        );
        numbered().for_each(|(number, it)| sandbox.write(format!("{number}/CMakeLists.txt"), it.lists(number)));
        sandbox.rewrite(mode);
        sandbox.rewrite(&format!("{mode} --check"));
        let check = |line: &str, source: &dyn Fn(usize, &Sample) -> String| {
            Layout::Opt
                .run(
                    &sandbox,
                    &format!("chmod +x recorder; rm -f *.got; export GPU_ARCH=gfx90a; {line}"),
                )
                .exits(0);
            let fault = |(number, sample): (usize, &Sample)| {
                let fault = sample.fault(&sandbox.read(&format!("{number}.got")))?;
                Some(format!("{}{fault}\n\n", source(number, sample)))
            };
            let faults = String::from_iter(numbered().filter_map(fault));
            assert!(faults.is_empty(), "{mode}\n{faults}");
        };
        check("make -sj2 USE_HIP=1 HIPCC=$PWD/recorder", &|number, it| {
            it.makefile(number)
        });
        let cmake = "cmake -B build -G Ninja -DUSE_HIP=ON -DCMAKE_HIP_COMPILER=$PWD/recorder; ninja -C build";
        check(cmake, &|number, it| {
            it.lists(number) + &sandbox.read(&format!("{number}/CMakeLists.txt"))
        });
    }
}

#[test]
#[ignore = "needs shellcheck"]
fn the_generated_scripts_pass_shellcheck() {
    let sandbox = Sandbox::new(&[
        ("CMakeLists.txt", "project(a CUDA)\n"),
        ("Makefile", "all: a.cpp\n\tcmake .\n"),
        ("a.cpp", "#include <thrust/sort.h>\n"),
        ("b.cu", "__global__ void k() {}\n"),
    ]);
    sandbox.rewrite("--keep-cuda");
    bash(
        &sandbox,
        "cd hip_compat; shellcheck bin/c++ bin/cmake bin/* cmake/nvcc.in",
    )
    .exits(0);
}
