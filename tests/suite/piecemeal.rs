//! Runs on a few files each, in any order, end in the tree that one run on the whole project gives.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::sandbox::{PROGRAM, Ran, Sandbox, Tree};

/// What a file may hold. Most of it reads differently with what other files hold, or once they are ported.
const PIECES: &[&str] = &[
    "#include <cuda_runtime.h>",
    "#include <cublas_v2.h>",
    "#include <cudnn.h>",
    "#ifndef USE_BLAS\n#define cublasHandle_t int\n#endif",
    "__device__ inline int sum@(int v) { return v + __shfl_down_sync(0xffffffff, v, 1); }",
    "__device__ inline int lane@() { return threadIdx.x % warpSize; }",
    "__device__ inline unsigned low@(int n) { return min(threadIdx.x, n); }",
    "__device__ inline float4 one@() { float4 v{1}; return v; }",
    "inline int cudaMallocHost(int n) { return n; }",
    "inline int own@() { return cudaMallocHost(3); }",
    "inline void drop@(void* p) { cudaFree(p); cudnnDestroy(0); }",
    "inline int length@(char* s) { register int n = strlen(s); return n; }",
    "inline void keep@(half* h, cublasHandle_t b) { dim3 d{1}; }",
];
/// A file includes only those before it.
const NAMES: [&str; 7] = [
    "include/a.h",
    "include/b.cuh",
    "src/c.h",
    "src/d.inc",
    "src/e.cu",
    "src/f.cpp",
    "test/g.cu",
];
const HEADERS: usize = 4;

fn project() -> impl Strategy<Value = Tree> {
    let file = (prop::sample::subsequence(PIECES, 0..4), any::<[bool; HEADERS]>());
    prop::collection::vec(file, NAMES.len()).prop_map(|files| {
        let mut tree = Tree::from([("Makefile".to_owned(), b"a:\n\tnvcc src/e.cu\n".to_vec())]);
        for (index, (pieces, includes)) in files.into_iter().enumerate() {
            // A piece of a file is ported only if something includes it.
            let included = (0..index.min(HEADERS)).filter(|&other| includes[other] || [other, index] == [3, 4]);
            let lines = included.map(|other| format!("#include \"../{}\"\n", NAMES[other]));
            let text: String = lines
                .chain(pieces.iter().map(|piece| piece.replace('@', &index.to_string()) + "\n"))
                .collect();
            tree.insert(NAMES[index].to_owned(), text.into());
        }
        tree
    })
}

/// Every file once, and some a second time.
fn order() -> impl Strategy<Value = Vec<&'static str>> {
    prop::sample::subsequence(&NAMES[..], 0..3)
        .prop_flat_map(|again| Just([&NAMES[..], &again, &["Makefile"]].concat()).prop_shuffle())
}

/// Without their lines and columns, which edits move.
fn findings(sandbox: &Sandbox) -> Vec<String> {
    let listed = sandbox.run("check --output-format concise").report();
    listed
        .lines()
        .map(|line| [line.split(':').next().unwrap(), line.split_once(' ').unwrap().1].join(" "))
        .collect()
}

fn readable(sandbox: &Sandbox) -> Vec<(String, String)> {
    sandbox
        .tree()
        .into_iter()
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(10, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_order_ends_in_the_whole_runs_tree(tree in project(), order in order(), size in 1..4usize) {
        let (whole, pieces) = (Sandbox::with_tree(&tree), Sandbox::with_tree(&tree));
        let before = findings(&whole);
        whole.rewrite("");
        prop_assert_eq!(findings(&whole), before);
        order.chunks(size).for_each(|files| drop(pieces.rewrite(&files.join(" "))));
        prop_assert_eq!(readable(&pieces), readable(&whole));
    }
}

const LAST_SIGN: [(&str, &str); 2] = [
    (
        "main.cu",
        "#include <cuda_runtime.h>\n#include \"low.h\"\n__global__ void k(int* v) { *v = low(*v); }\n",
    ),
    (
        "low.h",
        "__device__ inline unsigned low(int n) { return min(threadIdx.x, n); }\n",
    ),
];

#[test]
fn a_header_is_still_cuda_after_its_includer_is_ported_and_after_an_edit() {
    for edit in ["", "// A later thought.\n"] {
        let sandbox = Sandbox::new(&LAST_SIGN);
        sandbox.rewrite("main.cu").says("note: .hipify-ts-pending.json");
        sandbox.write("low.h", sandbox.read("low.h") + edit);
        sandbox.run("rewrite --check").exits(1).says("would update low.h");
        sandbox.rewrite("low.h");
        assert!(sandbox.read("low.h").contains("HIPIFY_USE_MIN_MAX"));
        assert_eq!(sandbox.names(), ["hipify_compat.h", "low.h", "main.cu"]);
    }
}

#[test]
fn two_branches_records_are_both_taken_from_a_conflict() {
    const RECORD: &str = ".hipify-ts-pending.json";
    let files = ["a", "b"].map(|folder| LAST_SIGN.map(|(name, text)| (format!("{folder}/{name}"), text)));
    let files: Vec<_> = files
        .iter()
        .flatten()
        .map(|(name, text)| (name.as_str(), *text))
        .chain([("hipify.toml", "")])
        .collect();
    let [ours, theirs] = ["a", "b"].map(|folder| {
        let branch = Sandbox::new(&files);
        branch.rewrite(&format!("{folder}/main.cu"));
        branch
    });
    ours.write("b/main.cu", theirs.read("b/main.cu"));
    let merged = diffy::merge("", &ours.read(RECORD), &theirs.read(RECORD));
    ours.write(RECORD, merged.unwrap_err().replace('\n', "\r\n"));
    ours.rewrite("a/low.h");
    assert!(!ours.read(RECORD).contains("<<<<<<<"));
    ours.rewrite("b/low.h");
    assert!(
        ["a/low.h", "b/low.h"]
            .iter()
            .all(|name| ours.read(name).contains("HIPIFY_USE_MIN_MAX"))
    );
    assert!(!ours.path(RECORD).exists());
}

#[test]
fn a_damaged_record_is_an_error_by_name() {
    let sandbox = Sandbox::new(&LAST_SIGN);
    sandbox.write(".hipify-ts-pending.json", "{\"version\": 1, \"files\": 3}");
    sandbox
        .run("rewrite")
        .exits(2)
        .says(".hipify-ts-pending.json, which holds edits")
        .says("restore the file");
}

#[test]
fn a_projects_own_name_stays_in_a_file_that_is_given_alone() {
    let files = [
        ("own.h", "inline int cudaMalloc(int n) { return n; }\n"),
        ("lib/use.h", "inline int g() { return cudaMalloc(3); }\n"),
        ("all.inc", "#include <use.h>\n"),
        ("m.cpp", "#include \"own.h\"\n#include \"all.inc\"\n"),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox.rewrite("--check -I lib lib/use.h");
    sandbox.rewrite("-I lib -o out lib/use.h");
    assert_eq!(sandbox.read_copy("out/lib/use.h"), files[1].1);
}

#[test]
fn what_a_header_is_owed_survives_a_move_a_rename_and_an_output_directory() {
    for (place, flags, result) in [
        ("include/low.h", "", "include/low.h"),
        ("low.h", "--rename", "low.h"),
        ("low.h", "-o out", "out/low.h"),
    ] {
        let sandbox = Sandbox::new(&LAST_SIGN);
        sandbox.rewrite("main.cu");
        std::fs::create_dir(sandbox.path("include")).unwrap();
        std::fs::rename(sandbox.path("low.h"), sandbox.path(place)).unwrap();
        sandbox.rewrite(flags);
        assert!(sandbox.read(result).contains("HIPIFY_USE_MIN_MAX"), "{flags}");
    }
}

#[test]
fn the_project_is_the_one_that_holds_the_paths_wherever_the_run_starts() {
    let warp = "__global__ void k(int* v) { *v = warpSize; }\n";
    let sandbox = Sandbox::new(&[
        ("a/.git/HEAD", ""),
        ("a/k.cu", warp),
        ("b/.git/HEAD", ""),
        ("b/k.cu", warp),
    ]);
    sandbox.rewrite("--rename a");
    sandbox.rewrite("b/k.cu");
    assert!(
        ["a/k.hip", "b/k.cu"]
            .iter()
            .all(|name| sandbox.read(name).contains("#include \"hipify_compat.h\""))
    );

    let build = ("p/CMakeLists.txt", "include_directories(inc)\nadd_subdirectory(src)\n");
    let sandbox = Sandbox::new(&[
        build,
        ("p/src/main.cu", &LAST_SIGN[0].1.replace("low.h", "../inc/low.h")),
        ("p/inc/low.h", LAST_SIGN[1].1),
    ]);
    for folder in ["p/src", "p/inc"] {
        Ran::of(
            sandbox.command(PROGRAM, "rewrite").current_dir(sandbox.path(folder)),
            b"",
        )
        .exits(0);
    }
    assert!(sandbox.read("p/inc/low.h").contains("HIPIFY_USE_MIN_MAX"));
}
