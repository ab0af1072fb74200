//! Builds projects that keep CUDA for both vendors, from one tree. These tests are ignored by default.

use crate::compilers::{LAYOUTS, Layout, bash, cuda, sdks, shell};
use crate::fixtures::{self, Fixture};
use crate::sandbox::{Ran, Sandbox, Tree, repository, tree};
use crate::toolchain::assert_has_kernel;

const FOR_AMD: &str = "-DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a";

fn project(name: &str) -> Tree {
    tree(&repository().join("tests/fixtures/both-vendors").join(name))
}

fn ported(files: &Tree) -> Sandbox {
    let sandbox = Sandbox::with_tree(files);
    sandbox.rewrite("--keep-cuda");
    sandbox
}

/// Runs a line on a machine that has ROCm, and NVIDIA's toolkit too.
fn with_both(sandbox: &Sandbox, layout: Layout, line: &str) -> Ran {
    layout.run(sandbox, &with_toolkit(line))
}

fn for_nvidia(sandbox: &Sandbox, line: &str) -> Ran {
    bash(sandbox, &with_toolkit(line))
}

fn with_toolkit(line: &str) -> String {
    let toolkit = r#"export CUDA_HOME=$(mktemp -d) target=$NVIDIA/targets/x86_64-linux; trap 'rm -r $CUDA_HOME' EXIT
        mkdir $CUDA_HOME/bin; ln -s $target/include $CUDA_HOME/include; ln -s $target/lib $CUDA_HOME/lib64
        printf '#!/bin/sh\nexec %s -L%s "$@"\n' $NVIDIA/bin/nvcc $target/lib >$CUDA_HOME/bin/nvcc
        chmod +x $CUDA_HOME/bin/nvcc; export PATH=$CUDA_HOME/bin:$PATH"#;
    format!("NVIDIA='{}'; {toolkit}\n{line}", cuda().display())
}

#[track_caller]
fn assert_is_nvidias(sandbox: &Sandbox, binary: &str) {
    let bytes = std::fs::read(sandbox.path(binary)).unwrap();
    let has = |text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
    assert!(has(b".nv_fatbin") && !has(b"amdhip64"), "{binary} is not NVIDIA's");
}

#[test]
#[ignore = "needs ROCm, nvcc, CMake, Ninja and Make"]
fn each_build_style_builds_for_both_vendors() {
    for (Fixture { name, files, .. }, &layout) in fixtures::all(&["builds"]).into_iter().zip(LAYOUTS.iter().cycle()) {
        let sandbox = ported(&files);
        let edited: Vec<_> = files
            .keys()
            .filter(|path| sandbox.read(path).as_bytes() != files[*path])
            .collect();
        assert!(
            edited == ["Makefile"] || edited == ["CMakeLists.txt"],
            "{name}: {edited:?}"
        );
        let generator = if name == "cmake-language" { "-G Ninja" } else { "" };
        let build = |folder: &str, switch: &str, options: &str| match name.as_str() {
            "make" => format!("make -B {switch}; mkdir {folder}; mv app {folder}"),
            _ => format!("cmake -S . -B {folder} {generator} {options}; cmake --build {folder}"),
        };
        let app = if name == "cmake-globs" { "src/app" } else { "app" };
        with_both(&sandbox, layout, &build("amd", "USE_HIP=1 GPU_ARCH=gfx90a", FOR_AMD)).exits(0);
        assert_has_kernel(&sandbox, &format!("amd/{app}"), "fill");
        for_nvidia(&sandbox, &build("nvidia", "", "-DCUDA_TOOLKIT_ROOT_DIR=$CUDA_HOME")).exits(0);
        assert_is_nvidias(&sandbox, &format!("nvidia/{app}"));
    }
}

#[test]
#[ignore = "needs ROCm, nvcc and Make"]
fn flags_reach_the_script_through_sub_makes_and_device_links() {
    let (amd, nvidia) = (ported(&project("recursive")), ported(&project("recursive")));
    with_both(&amd, Layout::Usr, "make USE_HIP=1 GPU_ARCH=gfx90a").exits(0);
    assert_has_kernel(&amd, "app", "fill");
    for_nvidia(&nvidia, "make CUDA_DIR=$CUDA_HOME").exits(0);
    assert_is_nvidias(&nvidia, "app");
}

#[test]
#[ignore = "needs ROCm, nvcc, CMake and Make"]
fn builds_keep_their_habits() {
    for name in ["conda", "every-folder", "own-shell", "probes"] {
        let (amd, nvidia) = (
            ported(&project(&format!("habits/{name}"))),
            ported(&project(&format!("habits/{name}"))),
        );
        let line = "export GPU_ARCH=gfx90a; make USE_HIP=1; hipify-ts rewrite --keep-cuda --check";
        with_both(&amd, Layout::Opt, line).exits(0);
        assert_has_kernel(&amd, "app", "fill");
        for_nvidia(&nvidia, "CONDA_PREFIX=$CUDA_HOME CUDAARCHS=80 make").exits(0);
        assert_is_nvidias(&nvidia, "app");
    }
}

#[test]
#[ignore = "needs ROCm, LLVM and Make"]
fn no_alias_reaches_rocms_own_kernels() {
    let line = r#"make USE_HIP=1 HIPCC="$TOOLS/wave-run/wave_run.py --sdk $SDK --lanes 64"; timeout 300 ./app"#;
    shell(&ported(&project("sort")), &sdks()[0], line).exits(0);
}

#[test]
#[ignore = "needs ROCm, CMake and Make"]
fn a_folder_may_have_spaces_in_its_name() {
    for Fixture { name, files, .. } in fixtures::all(&["builds"]) {
        let build = match name.as_str() {
            "make" => "make USE_HIP=1 GPU_ARCH=gfx90a".to_owned(),
            "cmake-language" => format!("cmake . {FOR_AMD}; make"),
            _ => continue,
        };
        let sandbox = Sandbox::with_tree(
            &files
                .into_iter()
                .map(|(path, text)| (format!("my code/{path}"), text))
                .collect(),
        );
        Layout::Opt
            .run(&sandbox, &format!("cd my*; hipify-ts rewrite --keep-cuda .; {build}"))
            .exits(0);
        assert_has_kernel(&sandbox, "my code/app", "fill");
    }
}

#[test]
#[ignore = "needs ROCm, nvcc and CMake"]
fn an_installed_package_serves_its_users_on_both_vendors() {
    let sandbox = Sandbox::with_tree(&project("package"));
    let run = |vendor: &str, line: &str| match vendor {
        "amd" => with_both(&sandbox, Layout::Opt, line).exits(0),
        _ => for_nvidia(&sandbox, line).exits(0),
    };
    sandbox.rewrite("--keep-cuda library");
    let install = |vendor: &str, options: &str| {
        let line = format!(
            "cmake -S library -B build {options}; cmake --build build; cmake --install build --prefix $PWD/here"
        );
        run(vendor, &format!("{line}; mv here {vendor}; rm -r build"));
    };
    install("amd", FOR_AMD);
    install("nvidia", "");
    assert!(sandbox.names().iter().all(|name| !name.starts_with("nvidia/share")));

    sandbox.rewrite("--keep-cuda ported-user");
    for user in ["parent", "ported-user"] {
        let line =
            format!("cmake -S {user} -B {user}/build -DCMAKE_PREFIX_PATH=$PWD/amd {FOR_AMD}; make -C {user}/build");
        run("amd", &line);
    }

    // Neither user was ported, or sees the library's sources.
    let user = |vendor: &str, options: &str, compiler: &str| {
        let line = format!(
            "rm -rf library; cmake -S user -B {vendor}-user -DCMAKE_PREFIX_PATH=$PWD/{vendor} {options}
             cmake --build {vendor}-user; {compiler} -I{vendor}/include -c user/kernel.cu -o {vendor}.o"
        );
        run(vendor, &line);
    };
    user("amd", "", "hipcc --offload-arch=gfx90a");
    user("nvidia", "", "nvcc");
    assert_has_kernel(&sandbox, "amd.o", "mean");
    assert_is_nvidias(&sandbox, "nvidia.o");
}

#[test]
#[ignore = "needs ROCm, Meson, Ninja and autoconf"]
fn the_commands_in_the_findings_build() {
    let sandbox = ported(&project("others"));
    let findings = sandbox.run("check --keep-cuda --output-format concise").report();
    assert_eq!(findings.lines().count(), 4, "{findings}");
    // The finding in configure.ac has the whole command for its Makefile.in.
    for finding in findings.lines().filter(|line| !line.starts_with("Makefile.in")) {
        let commands: Vec<_> = finding.split('`').skip(1).step_by(2).collect();
        let (before, after, app) = match finding.split(':').next() {
            Some("build.sh") => ("", " sh build.sh", "app"),
            Some("configure.ac") => ("autoconf; rm -f app;", "", "app"),
            _ => ("", "", "build/app"),
        };
        let line = format!("export GPU_ARCH=gfx90a; {before} {}{after}", commands.join("; "));
        Layout::Opt.run(&sandbox, &line).exits(0);
        assert_has_kernel(&sandbox, app, "fill");
    }
}

#[test]
#[ignore = "needs ROCm, nvcc, git and pre-commit"]
fn pre_commit_keeps_both_builds_true() {
    let make = fixtures::all(&["builds"])
        .into_iter()
        .find(|it| it.name == "make")
        .unwrap();
    let sandbox = Sandbox::with_tree(&make.files);
    // The hooks as they are published, but for the program, which is the one under test.
    let hooks = std::fs::read_to_string(repository().join(".pre-commit-hooks.yaml")).unwrap();
    sandbox.write(
        "hooks/.pre-commit-hooks.yaml",
        hooks.replace("language: rust", "language: system"),
    );
    sandbox.write(".gitignore", "hooks\n*.o\napp\nbin\nlib\n");
    sandbox.write("hipify.toml", "keep-cuda = true\n");
    let run = |line: &str| {
        let commit = "commit() { git -c user.name=test -c user.email=test@localhost commit -qm change; }";
        for_nvidia(
            &sandbox,
            &format!("export PRE_COMMIT_HOME=$PWD/hooks/.git/cache; {commit}; {line}"),
        )
    };
    run(r#"(cd hooks; git init -q; git add .; commit); git init -q; pre-commit install
        echo "repos: [{repo: hooks, rev: '$(git -C hooks rev-parse HEAD)', hooks: [id: hipify-ts, id: hipify-ts-up-to-date]}]" >.pre-commit-config.yaml
        hipify-ts rewrite; git add .; commit"#)
    .exits(0);

    let call = "#include <cuda_fp16.h>\nvoid wait() { cudaDeviceSynchronize(); }\n";
    let source = sandbox.read("src/fill_cuda.cu") + call;
    sandbox.write("src/fill_cuda.cu", &source);
    run("git add src; commit")
        .exits(1)
        .says("files were modified by this hook");
    run("git add -u; commit")
        .exits(1)
        .says("hip_compat/include/cuda_fp16.h")
        .says("git add -f hip_compat");
    run("git add hip_compat; commit").exits(0);
    assert_eq!(sandbox.read("src/fill_cuda.cu"), source);

    run("git clone -q . amd; git clone -q . nvidia; make -C nvidia").exits(0);
    with_both(&sandbox, Layout::Opt, "make -C amd USE_HIP=1 GPU_ARCH=gfx90a").exits(0);
    assert_has_kernel(&sandbox, "amd/app", "fill");
    assert_is_nvidias(&sandbox, "nvidia/app");
}
