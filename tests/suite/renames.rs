//! `--rename` moves only what it can follow, and says why the rest stays.

use crate::sandbox::{FREE, FREED, Sandbox};

#[test]
fn a_folder_stays_whole_while_anything_is_tied_to_it() {
    let ties: [(&[(&str, &str)], &str); 12] = [
        (&[("cuda/.git", "gitdir: elsewhere")], "is a repository of its own"),
        (&[("cuda/__init__.py", "")], "is a Python package"),
        (
            &[("cuda/ops.py", ""), ("main.py", "from cuda.ops import add\n")],
            "main.py:1 names `cuda.ops`",
        ),
        (&[("cuda/BUILD", "")], "makes a Bazel package"),
        (
            &[("cuda/in.dat", ""), (".gitignore", "*.dat")],
            "cuda/in.dat is ignored",
        ),
        (
            &[("cuda/v/x.h", ""), ("hipify.toml", "exclude = ['v']")],
            "cuda/v/x.h is excluded",
        ),
        (
            &[("cuda/t.txt", ""), ("m.c", "FILE* f = fopen(\"cuda/t.txt\", \"r\");\n")],
            "m.c:1 names `cuda/t.txt`",
        ),
        (
            &[("cuda/t.txt", ""), ("m.cpp", "auto p = find(\"t.txt\");\n")],
            "m.cpp:1 names `t.txt`",
        ),
        (
            &[("m.cpp", "auto p = fs::path(\"cuda\") / name;\n")],
            "m.cpp:1 names `cuda`",
        ),
        (
            &[("m.c", "if (c == '\"') load(\"cuda/a.cpp\");\n")],
            "m.c:1 names `cuda/a.cpp`",
        ),
        (&[("job.sbatch", "#!/bin/bash\ncc cuda/a.cpp\n")], "job.sbatch:2 names"),
        (&[("run.sh", "cd cuda && make\n")], "run.sh:1 names `cuda`"),
    ];
    for (files, reason) in ties {
        let sandbox = Sandbox::new(files);
        sandbox.write("cuda/a.cpp", FREE);
        let names = sandbox.names();
        sandbox
            .rewrite("--rename")
            .says("note: cuda: it keeps its name")
            .says(reason);
        assert_eq!((sandbox.names(), sandbox.read("cuda/a.cpp")), (names, FREED.to_owned()));
    }
}

#[test]
fn the_sources_of_a_repository_or_a_package_keep_their_names_too() {
    let sandbox = Sandbox::new(&[
        ("ext/lib/.git", ""),
        ("ext/lib/a.cu", ""),
        ("pkg/__init__.py", ""),
        ("pkg/k/b.cu", ""),
        ("c.cu", ""),
    ]);
    sandbox.rewrite("--rename");
    assert_eq!(
        sandbox.names(),
        ["c.hip", "ext/lib/.git", "ext/lib/a.cu", "pkg/__init__.py", "pkg/k/b.cu"]
    );
}

#[test]
fn a_string_that_is_no_path_holds_nothing() {
    let code = "// \"cuda/a.cu\"\nauto d = device(\"cuda\"), p = \"/usr/local/cuda/lib64\";\n";
    let sandbox = Sandbox::new(&[
        ("cuda/a.cu", ""),
        ("main.cpp", code),
        ("t.py", "x.to('cuda')  \n# cuda/a.cu\n"),
    ]);
    sandbox.rewrite("--rename");
    assert_eq!(sandbox.names(), ["hip/a.hip", "main.cpp", "t.py"]);
}

#[test]
fn a_source_that_a_program_or_a_script_loads_by_name_keeps_it() {
    let files = [
        ("a.cu", ""),
        ("b.cu", ""),
        ("c.cu", ""),
        ("m.cpp", "auto k = load(\"a.cu\");\n"),
        ("setup.py", "ext(['b.cu'])\n"),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox
        .rewrite("--rename")
        .says("a.cu: it keeps its name")
        .says("setup.py:1 names `b.cu`");
    assert_eq!(sandbox.names(), ["a.cu", "b.cu", "c.hip", "m.cpp", "setup.py"]);
}

#[test]
fn what_is_outside_the_paths_given_holds_its_includes_and_has_its_lists_reported() {
    let build = "add_executable(a src/a.cu)\n";
    let sandbox = Sandbox::new(&[
        ("CMakeLists.txt", build),
        ("ci.yml", "run: nvcc src/a.cu\n"),
        ("sources.list", "src/a.cu\n"),
        ("Makefile", "VPATH = src\n%.o: %.cu\n"),
        ("src/a.cu", ""),
        ("src/b_cuda.h", ""),
        ("test/t.cpp", "#include \"../src/b_cuda.h\"\n"),
    ]);
    sandbox
        .rewrite("--rename src")
        .says("CMakeLists.txt:1:18: warning[moved-file] `src/a.cu` names src/a.cu, which becomes src/a.hip")
        .says("sources.list:1:1: warning[moved-file]")
        .says("Makefile:2:6: warning[moved-file]")
        .says("ci.yml:1:11: warning[moved-file]")
        .says("src/b_cuda.h: it keeps its name: test/t.cpp includes it");
    assert_eq!(sandbox.read("CMakeLists.txt"), build);
}
