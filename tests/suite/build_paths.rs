//! A word in a build file changes only where it is known to be a path to something that moves.

use crate::sandbox::Sandbox;

/// Each line is `before`, or `before => after`. Returns what the run said.
#[track_caller]
fn assert_follows(sandbox: &Sandbox, flags: &str, [name, output]: [&str; 2], lines: &[&str]) -> String {
    let (before, after): (Vec<_>, Vec<_>) = lines
        .iter()
        .map(|line| line.split_once(" => ").unwrap_or((line, line)))
        .unzip();
    sandbox.write(name, before.join("\n"));
    let said = sandbox.rewrite(flags).stderr;
    assert_eq!(sandbox.read(output).lines().collect::<Vec<_>>(), after, "{said}");
    said
}

fn with_files(names: &[&str]) -> Sandbox {
    Sandbox::new(&names.iter().map(|&name| (name, "")).collect::<Vec<_>>())
}

#[test]
fn a_makefiles_paths_follow_and_its_other_words_stay() {
    let sandbox = with_files(&[
        "cuda/a_cuda.cu",
        "cuda/k.cuh",
        "größe.cu",
        "a b.cu",
        "a@b.cu",
        "cudaMath/m.h",
    ]);
    let lines = [
        "DIR = cuda => DIR = hip",
        "TOP = $(shell pwd)",
        "BACKEND = cuda",
        "FLAGS = -Icuda -I $(TOP)/cudaMath -I/opt/x/cuda -DMODE=cuda => FLAGS = -Ihip -I $(TOP)/hipMath -I/opt/x/cuda -DMODE=cuda",
        "SRC = $(DIR)/a_cuda.cu größe.cu a\\ b.cu a@b.cu => SRC = $(DIR)/a_hip.hip größe.hip a\\ b.hip a@b.hip",
        "ALL = $(wildcard cuda/*.cu) => ALL = $(wildcard hip/*.hip)",
        "OBJ = $(SRC:.cu=.o) cuda/a_cuda.o => OBJ = $(SRC:.hip=.o) hip/a_hip.o",
        "ifeq ($(BACKEND),cuda)",
        "endif",
        "cuda: cuda/libk.a => cuda: hip/libk.a",
        "\t$(MAKE) -C cuda \"a b.cu\" => \t$(MAKE) -C hip \"a b.hip\"",
        "\tcurl https://example.com/cuda/a_cuda.cu",
        "\tcp x $(PREFIX)/cuda/k.cuh",
        "%.o: %.cu => %.o: %.hip",
        ".cu.o: => .hip.o:",
        "\tcc -x cu *.cu.o => \tcc -x cu *.hip.o",
    ];
    let said = assert_follows(&sandbox, "--rename", ["Makefile"; 2], &lines);
    for place in ["3:11", "10:1", "13:17"] {
        assert!(
            said.contains(&format!("Makefile:{place}: warning[moved-file]")),
            "{said}"
        );
    }
}

#[test]
fn a_cmake_files_paths_follow_and_its_other_words_stay() {
    let sandbox = with_files(&["cuda/a.cu", "cuda/deep/b.cu", "内核.cu", "my (old) k.cu"]);
    let lines = [
        "add_subdirectory(cuda) => add_subdirectory(hip)",
        "add_library(cuda 内核.cu \"my (old) k.cu\") => add_library(cuda 内核.hip \"my (old) k.hip\")",
        "target_include_directories(cuda PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cuda>) \
         => target_include_directories(cuda PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/hip>)",
        "set(S \"cuda/a.cu;${X}/deep/b.cu\") => set(S \"hip/a.hip;${X}/deep/b.hip\")",
        "file(GLOB_RECURSE G cuda/*.cu) => file(GLOB_RECURSE G hip/*.hip)",
        "set(MODE cuda)",
        "set(L \"my (old) k.cu;cuda/a.cu\") => set(L \"my (old) k.hip;hip/a.hip\")",
        "find_path(Y y.h PATH_SUFFIXES lib cuda/deep)",
        "configure_file(k.in ${CMAKE_CURRENT_BINARY_DIR}/made.cu)",
        "install(FILES x DESTINATION include/cuda)",
    ];
    let said = assert_follows(&sandbox, "--rename", ["CMakeLists.txt"; 2], &lines);
    assert_eq!(said.matches("moved-file").count(), 3, "{said}");
}

#[test]
fn names_stay_where_one_spelling_cannot_follow_them() {
    let builds = [
        (
            "Makefile",
            "%.o: %.cu\n",
            "hipify.toml",
            "exclude = ['b.cu']",
            "also names b.cu, which stays",
        ),
        ("Makefile", "all: a_cuda\n%: %.cu\n", "x", "", "puts its name together"),
        (
            "CMakeLists.txt",
            "foreach(n a_cuda b)\nadd_library(${n} ${n}.cu)\nendforeach()\n",
            "x",
            "",
            "puts its name together",
        ),
        (
            "Makefile",
            "all: liba_cuda.a b.o\nlib%.a: %.o\n%.o: %.cu\n",
            "x",
            "",
            "`liba_cuda.a` in Makefile",
        ),
        ("Makefile", "EXT = cu\nall: b.$(EXT)\n", "x", "", "`cu` in Makefile"),
        ("Makefile", "SRC = $(wildcard *.c*)\n", "x", "", "`*.c*` in Makefile"),
        (
            "Makefile",
            "all: sub/s.o\n%.o: %.cu\n",
            "sub/s.cu",
            "",
            "also names sub/s.cu",
        ),
        (
            "Makefile",
            "# hipify: off\na: a_cuda.cu b.cu\n",
            "x",
            "",
            "can't safely be changed",
        ),
    ];
    for (name, build, other, text, reason) in builds {
        let sandbox = Sandbox::new(&[
            ("a_cuda.cu", ""),
            ("b.cu", ""),
            (name, build),
            (other, text),
            ("sub/.git", ""),
        ]);
        let names = sandbox.names();
        sandbox.rewrite("--rename").says(reason);
        assert_eq!(
            (sandbox.names(), sandbox.read(name).ends_with(build)),
            (names, true),
            "{build}"
        );
    }
}

#[test]
fn a_folder_stays_if_a_word_for_it_is_something_else_too_or_may_be_anothers() {
    let builds = [
        ("Makefile", "B = cuda\nifeq ($(B),cuda)\nendif\na: $(B)/k.h\n"),
        ("Makefile", "F = -I$(EXTERNAL)/cuda\n"),
        ("Makefile", "a: build/cuda/a.o\n"),
        ("Makefile", "cuda:\n\t$(MAKE) -C $@\n"),
        (
            "CMakeLists.txt",
            "macro(go d)\nadd_subdirectory(${d})\nendmacro()\ngo(cuda)\n",
        ),
        (
            "CMakeLists.txt",
            "add_subdirectory(cuda)\nset(H ${CMAKE_BINARY_DIR}/cuda/made.h)\n",
        ),
    ];
    for build in builds {
        let sandbox = Sandbox::new(&[("cuda/a.cpp", ""), ("cuda/k.h", ""), build]);
        sandbox.rewrite("--rename --check").says("cuda: it keeps its name");
    }
}

#[test]
fn an_output_directory_rebases_only_what_the_build_reads() {
    let sandbox = with_files(&["p/sub/a.cpp", "common/x.cpp", "common/rules.mk", "bin/old"]);
    let lines = [
        "SRC = ../common/x.cpp sub/../sub/a.cpp => SRC = ../../common/x.cpp sub/../sub/a.cpp",
        "OUT = ../bin",
        "all: ../common/x.cpp => all: ../../common/x.cpp",
        "\tcc -I.. -I../common $(SRC) -o ../bin/old => \tcc -I../.. -I../../common $(SRC) -o ../bin/old",
        "\tmkdir -p b && cd b && cmake ..",
        "clean:",
        "\tcd sub; cd ..; rm -rf tools",
        "\trm -rf ../bin $(OUT)",
    ];
    let said = assert_follows(
        &sandbox,
        "--project-directory p -o out/hip",
        ["p/Makefile", "out/hip/Makefile"],
        &lines,
    );
    assert_eq!(said.matches("leaves the project").count(), 3, "{said}");
    let lines = [
        "string(REPLACE \"..\" \"_\" n \"${x}\")",
        "include_directories(${CMAKE_CURRENT_SOURCE_DIR}/../common) => include_directories(${CMAKE_CURRENT_SOURCE_DIR}/../../common)",
        "file(REMOVE_RECURSE ../bin)",
        "add_custom_target(t COMMAND cmake ..)",
    ];
    assert_follows(
        &sandbox,
        "--project-directory p -o out/hip",
        ["p/CMakeLists.txt", "out/hip/CMakeLists.txt"],
        &lines,
    );
}

#[test]
fn a_variable_is_rebased_only_if_every_use_is_in_sight_and_reads() {
    let builds: [(&str, &[&str]); 8] = [
        (
            "Makefile",
            &[
                "W = ../work",
                "include ../work/r.mk => include ../../work/r.mk",
                "a: $(W)/u.cpp",
            ],
        ),
        ("Makefile", &["export W = ../work", "a: $(W)/u.cpp"]),
        ("Makefile", &["W = ../work"]),
        ("Makefile", &["S = ../work/u.cpp", "a: $(S:.cpp=.o)"]),
        ("Makefile", &["a: ../work/u.o"]),
        ("Makefile", &["a:", "\tfind ../work -name a -o -name b -delete"]),
        ("CMakeLists.txt", &["file(GLOB OLD ../work/*.o)", "file(REMOVE ${OLD})"]),
        (
            "CMakeLists.txt",
            &["set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/../work)"],
        ),
    ];
    for (name, lines) in builds {
        let sandbox = with_files(&["work/u.cpp", "work/u.o", "work/r.mk"]);
        let names = [format!("p/{name}"), format!("out/hip/{name}")];
        let said = assert_follows(
            &sandbox,
            "--project-directory p -o out/hip",
            [&names[0], &names[1]],
            lines,
        );
        assert!(said.contains("leaves the project"), "{lines:?}");
    }
}
