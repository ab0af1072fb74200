//! `fix`, as a command. `repairs.rs` has each repair.

use crate::compilers::{Layout, nvcc};
use crate::sandbox::{Ran, Sandbox, patched};

const MAKE: &str = "make -j2 USE_HIP=1 GPU_ARCH=gfx90a";
const CMAKE: &str = "cmake -B build -DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a";
const MAKEFILE: (&str, &str) = (
    "Makefile",
    "all: $(patsubst %.cu,%.o,$(wildcard *.cu))\n%.o: %.cu\n\tnvcc -c $<\n",
);
const TILE: &str = "template <int N> struct Tile { template <int M> __device__ int at() { return N * M; } };\n\
    template <int N> __global__ void read(int* p) { Tile<N> tile; *p = tile.at<2>(); }\n";
const USER: &str = "#include \"tile.cuh\"\nvoid start(int* p) { cudaMemset(p, 0, 4); read<3><<<1, 1>>>(p); }\n";
const MENDED: &str = "tile.template at<2>()";
/// Only a flag of its own makes clang take it.
const UNUSED: &str =
    "#ifdef __CUDA_ARCH__\ntemplate <class T> __device__ T unused(T a) { return a + never; }\n#endif\n";

fn ported(files: &[(&str, &str)], mode: &str) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.rewrite(mode);
    sandbox
}

fn run(sandbox: &Sandbox, line: &str) -> Ran {
    Layout::Opt.run(sandbox, line)
}

#[test]
fn the_exit_code_is_the_commands_verdict() {
    let sandbox = Sandbox::new(&[
        ("a.cu", "__global__ void k() {}\n"),
        ("fail.sh", "echo the cause; exit 7\n"),
    ]);
    sandbox
        .run("fix -- true")
        .exits(0)
        .says("the build passes")
        .says("ran no HIP compiler");
    sandbox
        .run("fix -- sh fail.sh")
        .exits(1)
        .says("the cause")
        .says("ran no HIP compiler");
    sandbox
        .run("fix -- no-such-build")
        .exits(2)
        .says("cannot run no-such-build");
    assert_eq!(sandbox.names(), ["a.cu", "fail.sh"]);
}

#[test]
#[ignore = "needs ROCm"]
fn a_build_is_mended_and_then_passes_by_itself() {
    let lists = "cmake_minimum_required(VERSION 3.21)\nproject(a CUDA)\nadd_library(a a.cu b.cu good.cu)\n";
    let files = [
        MAKEFILE,
        ("CMakeLists.txt", lists),
        ("tile.cuh", TILE),
        ("a.cu", USER),
        ("b.cu", UNUSED),
        ("good.cu", ""),
    ];
    for (mode, setup, build, clean) in [
        ("--keep-cuda", "true", MAKE, "rm a.o b.o"),
        (
            "--keep-cuda",
            CMAKE,
            "cmake --build build",
            "find build -name '[ab].cu.o' -delete",
        ),
        (
            "",
            &format!("{CMAKE} -G Ninja"),
            "ninja -C build",
            "find build -name '[ab].cu.o' -delete",
        ),
    ] {
        let sandbox = ported(&files, mode);
        run(
            &sandbox,
            &format!("{setup}; hipify-ts fix -- {build}; {clean}; {build}"),
        )
        .exits(0)
        .says("2 repairs, 2 files changed");
        assert!(sandbox.read("tile.cuh").contains(MENDED));
        assert_eq!(sandbox.read("b.hipflags"), "-fdelayed-template-parsing\n");
        sandbox.rewrite(&format!("{mode} --check"));
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_dry_run_prints_what_a_real_one_writes() {
    let sandbox = ported(&[MAKEFILE, ("tile.cuh", TILE), ("a.cu", USER)], "--keep-cuda");
    let before = sandbox.tree();
    let diff = run(&sandbox, &format!("hipify-ts fix --dry-run -- {MAKE}"))
        .exits(1)
        .says("1 file would change");
    assert!(sandbox.tree() == before);
    run(&sandbox, &format!("hipify-ts fix -- {MAKE}; rm a.o")).exits(0);
    assert!(sandbox.tree() != before && sandbox.tree() == patched(&before, &diff.stdout));
}

#[test]
#[ignore = "needs ROCm"]
fn an_edit_that_breaks_another_file_is_taken_back() {
    // The macro serves a template in one file, and a comparison in the other.
    let header = "#define AT(it) ((it).at<2>(0))\n";
    let template = "#include \"at.h\"\ntemplate <int N> struct Tile { template <int M> __device__ int at(int) { return M; } };\n\
        template <int N> __global__ void read(int* p) { Tile<N> tile; *p = AT(tile); }\ntemplate __global__ void read<1>(int*);\n";
    let plain = "#include \"at.h\"\nstruct Spot { int at; };\n__global__ void test(Spot* p) { p->at = AT(*p); }\n";
    let sandbox = ported(
        &[MAKEFILE, ("at.h", header), ("a.cu", template), ("b.cu", plain)],
        "--keep-cuda",
    );
    let ran = run(&sandbox, &format!("hipify-ts fix --output-format concise -- {MAKE}"));
    ran.exits(1).says("a.cu:3:").says("0 files changed");
    assert_eq!(sandbox.read("at.h"), header);
}

#[test]
#[ignore = "needs ROCm"]
fn nothing_is_edited_outside_the_project_or_where_it_is_switched_off() {
    let off = format!("// hipify: off\n{TILE}// hipify: on\n");
    for (folder, text, flags) in [
        ("library", TILE, ""),
        ("own", &off, ""),
        ("own", TILE, "--disable dependent-template"),
    ] {
        let header = format!("{folder}/tile.cuh");
        let sandbox = Sandbox::new(&[(&header, text), ("own/a.cu", USER), ("own/hipify.toml", "")]);
        let line = format!(
            "cd own; hipify-ts rewrite --keep-cuda; hipify-ts fix {flags} -- hip_compat/bin/nvcc -I../library -c a.cu"
        );
        run(&sandbox, &line).exits(1).says("'template' keyword");
        assert_eq!(sandbox.read(&header), text);
    }
}

#[test]
#[ignore = "needs ROCm and nvcc"]
fn a_generated_copy_is_mended_in_its_source() {
    let windows = format!("\u{feff}// Größe\n{TILE}").replace('\n', "\r\n");
    let sandbox = ported(&[MAKEFILE, ("tile.cuh", &windows), ("a.cu", USER)], "-o out");
    run(
        &sandbox,
        &format!("hipify-ts fix -- {MAKE} -C out; hipify-ts rewrite -o out; {MAKE} -B -C out"),
    )
    .exits(0);
    assert_eq!(sandbox.read("tile.cuh"), windows.replace("tile.at<2>()", MENDED));
    assert_eq!(sandbox.read("a.cu"), USER);
    nvcc(&sandbox.tree(), "-c a.cu");
}

#[test]
#[ignore = "needs ROCm"]
fn what_is_left_is_one_finding_for_each_cause() {
    let large = "\n__global__ void multiply(float* p) {\n  __shared__ float tile[32768];\n  tile[threadIdx.x] = *p;\n  __syncthreads();\n  *p = tile[int(*p)];\n}\n";
    let sandbox = ported(
        &[
            ("Makefile", "app: a.o b.o\n\tnvcc $^ -o $@\n%.o: %.cu\n\tnvcc -c $<\n"),
            (
                "a.cu",
                "void absent(int);\nint main() { absent(first); absent(first); }\nint second =\n  first;\n",
            ),
            ("b.cu", large),
        ],
        "--keep-cuda",
    );
    let left = || {
        let report = run(&sandbox, &format!("hipify-ts fix --output-format json -- {MAKE}"))
            .exits(1)
            .text();
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        let shown =
            |it: &serde_json::Value| format!("{}:{}: {}", it["path"], it["line"], it["message"]).replace('"', "");
        Vec::from_iter(report["findings"].as_array().unwrap().iter().map(shown))
    };
    let [name, memory] = &left()[..] else {
        panic!("{:?}", left())
    };
    assert!(
        name.starts_with("a.cu:2: use of undeclared identifier 'first'") && name.ends_with("(also at a.cu:4)"),
        "{name}"
    );
    assert!(
        memory.starts_with("b.cu:2: local memory") && memory.contains("64 KiB"),
        "{memory}"
    );
    sandbox.write("a.cu", "\nvoid absent(int);\nint main() { absent(1); }\n");
    sandbox.write("b.cu", "");
    let [link] = &left()[..] else { panic!("{:?}", left()) };
    assert!(
        link.starts_with("a.cu:2: undefined") && link.contains("absent"),
        "{link}"
    );
}

#[test]
#[ignore = "needs ROCm"]
fn a_signal_stops_the_build_and_leaves_no_unconfirmed_edit() {
    let build = "hip_compat/bin/nvcc -fsyntax-only a.cu || exit\ngrep -q 'template at' tile.cuh && kill -INT $PPID && exec sleep 600\n";
    let sandbox = ported(
        &[("build.sh", build), ("tile.cuh", TILE), ("a.cu", USER)],
        "--keep-cuda",
    );
    let before = sandbox.tree();
    run(&sandbox, "hipify-ts fix -- sh build.sh").exits(130).says("stopped");
    assert!(sandbox.tree() == before);
}

#[test]
#[ignore = "needs ROCm"]
fn a_host_file_that_make_would_not_compile_again_keeps_its_build() {
    let files = [
        (
            "Makefile",
            "all: host.o a.o\na.o: a.cu\n\tnvcc -c a.cu\nhost.o: host.cpp\n\tg++ -c host.cpp\n",
        ),
        ("bin.h", "template <class T> struct Bin { int room(int spare); };\n"),
        ("host.cpp", "#include \"bin.h\"\n"),
        (
            "a.cu",
            "const int usual = 2;\n#include \"bin.h\"\ntemplate <class T> int Bin<T>::room(int spare = usual) { return spare; }\n",
        ),
    ];
    let sandbox = ported(&files, "--keep-cuda");
    run(&sandbox, &format!("hipify-ts fix -- {MAKE}"))
        .exits(1)
        .says("0 files changed");
    run(&sandbox, "g++ -c host.cpp").exits(0);
}

#[test]
#[ignore = "needs ROCm"]
fn errors_that_the_build_ignores_are_mended_or_listed() {
    let sandbox = ported(
        &[
            MAKEFILE,
            ("tile.cuh", TILE),
            ("a.cu", USER),
            ("b.cu", "int b = never;\n"),
        ],
        "--keep-cuda",
    );
    run(&sandbox, &format!("hipify-ts fix -- {MAKE} -i"))
        .exits(0)
        .says("b.cu:1:")
        .says("ignores errors");
    assert!(sandbox.read("tile.cuh").contains(MENDED));
}

#[test]
#[ignore = "needs ROCm"]
fn cmakes_folder_leads_to_its_project() {
    let lists = "cmake_minimum_required(VERSION 3.21)\nproject(a CUDA)\nadd_library(a a.cu)\n";
    let sandbox = Sandbox::new(&[
        ("own/CMakeLists.txt", lists),
        ("own/tile.cuh", TILE),
        ("own/a.cu", USER),
    ]);
    run(
        &sandbox,
        &format!("hipify-ts rewrite --keep-cuda own; {CMAKE} -S own; cd build; hipify-ts fix -- make"),
    )
    .exits(0);
    assert!(sandbox.read("own/tile.cuh").contains(MENDED));
}

#[test]
#[ignore = "needs ROCm"]
fn a_flag_that_the_build_does_not_read_is_named_and_not_kept() {
    let sandbox = ported(&[("b.cu", UNUSED)], "");
    run(
        &sandbox,
        "hipify-ts fix -- amdclang++ -x hip --offload-arch=gfx90a -c b.cu",
    )
    .exits(1)
    .says("doesn't read b.hipflags");
    assert!(!sandbox.path("b.hipflags").exists());
}

#[test]
fn another_tools_error_is_put_at_its_own_file_and_in_code() {
    let build = "cd two; cc -c util.c; echo \"ld: undefined reference to \\`absent'\"; exit 1\n";
    let files = [
        ("one/util.c", "// absent\nint fine;\n"),
        ("two/util.c", "void absent();\nint b = never;\n"),
        ("build.sh", build),
    ];
    let ran = Sandbox::new(&files)
        .run("fix --output-format concise -- sh build.sh")
        .exits(1);
    assert_eq!(
        Vec::from_iter(ran.text().lines().map(|it| &it[..12])),
        ["two/util.c:1", "two/util.c:2"]
    );
}

#[test]
fn a_report_that_would_replace_a_source_is_refused_before_the_build() {
    let sandbox = Sandbox::new(&[("main.c", "int main;\n")]);
    sandbox
        .run("fix --output-file main.c -- touch built")
        .exits(2)
        .says("main.c");
    assert!(!sandbox.path("built").exists());
}

#[test]
fn a_missing_function_is_listed_once_and_in_the_file_that_calls_it() {
    let calls = format!("void absent(void);\nint main(void) {{ {} }}\n", "absent(); ".repeat(8));
    let files = [("attic/old.c", "void absent(void);\n"), ("src/main.c", &*calls)];
    let ran = Sandbox::new(&files)
        .run("fix --output-format concise -- cc src/main.c")
        .exits(1);
    assert_eq!(Vec::from_iter(ran.text().lines().map(|it| &it[..12])), ["src/main.c:1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_reaches_what_a_script_has_started() {
    let build = "(trap 'echo >stopped; exit' TERM; kill -TERM $PPID; sleep 20 & wait) &\nwait\n";
    let sandbox = Sandbox::new(&[("build.sh", build), ("a.cu", "")]);
    sandbox.run("fix -- sh build.sh").exits(130);
    let pauses = std::iter::repeat_with(|| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(pauses.take(200).any(|()| sandbox.path("stopped").exists()));
}

#[test]
#[ignore = "needs ROCm"]
fn a_link_that_came_before_its_library_gets_another_round() {
    let makefile = "all: app libown.a\napp: a.cu\n\tnvcc a.cu -L. -lown -o app\nlibown.a:\n\tar rc $@\n";
    let sandbox = ported(&[("Makefile", makefile), ("a.cu", "int main() {}\n")], "--keep-cuda");
    run(&sandbox, &format!("hipify-ts fix -- {MAKE} -j1"))
        .exits(0)
        .says("round 2");
    run(&sandbox, &format!("rm app libown.a; hipify-ts fix -- {MAKE} app"))
        .exits(1)
        .says("Makefile:");
}
