//! Tests that compile and build what the program writes. They are ignored by default, and fail if a tool is missing.

use crate::compilers::{LAYOUTS, Layout, Precompiled, cuda, nvcc, sdks, shell};
use crate::fixtures::{self, Fixture};
use crate::sandbox::{Ran, Sandbox, repository, tree};
use crate::tables::table;

#[track_caller]
pub fn assert_has_kernel(sandbox: &Sandbox, binary: &str, kernel: &str) {
    let bytes = std::fs::read(sandbox.path(binary)).unwrap();
    let descriptor = regex::bytes::Regex::new(&format!(r"(?-u){kernel}\w*\.kd")).unwrap();
    assert!(descriptor.is_match(&bytes), "{binary} has no GPU code for {kernel}");
}

#[test]
#[ignore = "needs ROCm"]
fn every_translated_fixture_compiles() {
    let compilers = Vec::from_iter(sdks().into_iter().map(|sdk| Precompiled::new(sdk, "")));
    for Fixture { name, files, .. } in fixtures::all(&["core", "meaning", "ggl"])
        .into_iter()
        .filter(|fixture| fixture.files.contains_key("main.cu"))
    {
        let sandbox = Sandbox::with_tree(&files);
        sandbox.rewrite("");
        for compiler in &compilers {
            let line = "hipcc -std=c++17 -w -c main.cu; if [ -f host.c ]; then cc -c host.c; fi
                if [ -f noise.c ]; then cc -D__HIP_PLATFORM_AMD__ -I$SDK/include -Werror=implicit -c noise.c; fi";
            compiler
                .shell(&sandbox, &format!("echo {name} with $SDK; {line}"))
                .exits(0);
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn what_a_rule_changes_compiles_unless_it_reports_an_error() {
    let (sdk, mut compiled) = (sdks().remove(0), 0);
    let compiler = Precompiled::new(sdk.clone(), "");
    for Fixture { name, files, .. } in fixtures::all(&["rules"]) {
        let sandbox = Sandbox::with_tree(&files);
        let findings = sandbox.run("check --output-format concise").report();
        sandbox.rewrite("");
        let is_for_torch = sandbox.names().iter().any(|name| name.ends_with(".hip"));
        let is_for_rocm_7 = findings.contains("needs-rocm-7") && sdk.join(".complete-6.4").exists();
        if !findings.contains("error[") && !findings.contains("unsure") && !is_for_torch && !is_for_rocm_7 {
            let line = format!("echo {name}; hipcc -std=c++17 -w -fsyntax-only changes.cu");
            compiler.shell(&sandbox, &line).exits(0);
            compiled += 1;
        }
    }
    assert!(compiled > 40);
}

#[test]
#[ignore = "needs ROCm"]
fn every_name_and_header_in_the_tables_exists() {
    for sdk in sdks() {
        let is_old = sdk.join(".complete-6.4").exists();
        let headers = table("headers.tsv")
            .into_iter()
            .map(|row| row[1].clone())
            .filter(|header| header.contains('/'));
        let headers: std::collections::BTreeSet<_> = headers
            .filter(|header| {
                !is_old
                    || !["fp4", "fp6", "fftw", "sparselt"]
                        .iter()
                        .any(|new| header.contains(new))
            })
            .collect();
        assert_eq!(
            headers.iter().find(|header| !sdk.join("include").join(header).exists()),
            None
        );

        // Users define these two switches.
        let mut source = String::from("#define HIPCUB_STDERR\n#define HIP_API_PER_THREAD_DEFAULT_STREAM\n");
        source.push_str("#include <hip/hip_runtime.h>\n#include <hipcub/hipcub.hpp>\n");
        // ROCm's fp4 and fp6 headers define the same private functions, so one gets other names for them.
        let clashes = ["half_to_f16", "half2_to_f16x2", "hipbf16_to_bf16", "hipbf162_to_bf16x2"];
        if !is_old {
            source.extend(clashes.map(|name| format!("#define {name} fp4_{name}\n")));
            source.push_str("#include <hip/hip_fp4.h>\n");
            source.extend(clashes.map(|name| format!("#undef {name}\n")));
        }
        source.extend(
            headers
                .iter()
                .filter(|header| header.ends_with(".h") && !header.contains("thrust") && !header.contains("11213"))
                .map(|header| format!("#include <{header}>\n")),
        );
        let names = table("names.tsv")
            .into_iter()
            .skip(1)
            .filter(|row| row[4] == "6.4" || row[4] == "7" && !is_old);
        source.extend(names.map(|row| format!("#ifndef {0}\nnamespace check {{ using ::{0}; }}\n#endif\n", row[1])));
        let sandbox = Sandbox::new(&[("names.cu", &source)]);
        shell(
            &sandbox,
            &sdk,
            "hipcc -std=c++17 -w -fsyntax-only -DHIPBLAS_V2 -DHIP_ENABLE_WARP_SYNC_BUILTINS names.cu",
        )
        .exits(0);
    }
}

#[test]
#[ignore = "needs ROCm, nvcc and Python's clang"]
fn each_use_of_nvidias_headers_compiles_or_is_reported() {
    let line = format!(
        "$TOOLS/names/silence.py $(command -v hipify-ts) --cuda {} --rocm $SDK",
        cuda().display()
    );
    // The tables say what ROCm 7 lacks. What only 6.4 lacks is a warning.
    for sdk in sdks().iter().filter(|sdk| !sdk.join(".complete-6.4").exists()) {
        shell(&Sandbox::new(&[]), sdk, &line)
            .exits(0)
            .says(" 0 fail in silence");
    }
}

#[test]
#[ignore = "needs ROCm, nvcc, CMake and Make"]
fn ported_builds_link_their_kernels() {
    for Fixture { name, files, .. } in fixtures::all(&["builds"]) {
        nvcc(&files, "-dc src/fill_cuda.cu src/main.cpp");
        for (flags, layout) in ["", "--rename"].into_iter().zip(LAYOUTS) {
            let sandbox = Sandbox::with_tree(&files);
            sandbox.rewrite(flags);
            let build = match name.as_str() {
                "make" => "make GPU_ARCH=gfx90a",
                _ => "cmake -S . -B . -DCMAKE_HIP_ARCHITECTURES=gfx90a -DCMAKE_BUILD_TYPE=Debug; make",
            };
            layout.run(&sandbox, &format!("echo {name} {flags}; {build}")).exits(0);
            let binaries: &[_] = if name == "cmake-globs" {
                &["src/app", "src/libplugin.so"]
            } else {
                &["app"]
            };
            binaries
                .iter()
                .for_each(|binary| assert_has_kernel(&sandbox, binary, "fill"));
        }
    }
}

#[test]
#[ignore = "needs ROCm, nvcc, CMake, Ninja and Python's headers"]
fn the_cmake_module_builds_the_example_and_redoes_only_what_changed() {
    let example = tree(&repository().join("examples/two-platforms"));
    nvcc(&example, "-c -Iinclude src/scale.cu src/sum.cu");
    for generator in ["Unix Makefiles", "Ninja"] {
        let sandbox = Sandbox::with_tree(&example);
        let run = |line: &str| Layout::Usr.run(&sandbox, line).exits(0);
        let build = || run("cmake --build build -j4").text();
        run(&format!(
            "cmake -S . -B build -G '{generator}' -DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a"
        ));
        build();
        ["scale", "sum"]
            .iter()
            .for_each(|kernel| assert_has_kernel(&sandbox, "build/libvectors.so", kernel));
        run("ctest --test-dir build --output-on-failure").says("0 tests failed out of 2");
        assert!(!build().contains("Building"));
        sandbox.write("src/lanes.cuh", sandbox.read("src/lanes.cuh") + "// edited\n");
        let log = build();
        assert!(log.contains("sum.cu.o") && !log.contains("scale.cu.o"), "{log}");
    }
}

#[test]
#[ignore = "needs ROCm, Bazel and Python's headers"]
fn the_bazel_rules_build_the_example() {
    let sandbox = Sandbox::with_tree(&tree(&repository().join("examples/two-platforms")));
    let line = "hipify-ts emit bazel --install .; mkdir scratch
        bazel --batch --output_user_root=$PWD/scratch build --action_env=PATH //:all; bazel-bin/vectors_test
        cp bazel-bin/vectors_python.so .; python3 -c 'import vectors_python; print(vectors_python.blocks_for(300))'";
    shell(&sandbox, &sdks()[0], line).exits(0).says("3");
    ["bazel-bin/vectors_test", "vectors_python.so"]
        .iter()
        .for_each(|binary| assert_has_kernel(&sandbox, binary, "sum"));
}

#[test]
#[ignore = "needs git"]
fn git_applies_every_kind_of_diff() {
    let mut files = fixtures::all(&["builds"])
        .into_iter()
        .find(|fixture| fixture.name == "make")
        .unwrap()
        .files;
    let warp = "__global__ void k(int* v) { *v = warpSize; }\r\n";
    files.insert("cuda/\"odd\" é.cu".to_owned(), warp.into());
    files.insert(
        "wide.cu".to_owned(),
        format!("\u{feff}{warp}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    );
    for flags in ["", "--rename", "--rename -o out"] {
        let (written, patched) = (Sandbox::with_tree(&files), Sandbox::with_tree(&files));
        written.rewrite(flags);
        Ran::of(
            &mut patched.command("git", "apply --whitespace=nowarn"),
            &patched.rewrite(&format!("--dry-run {flags}")).stdout,
        )
        .exits(0);
        assert!(patched.tree() == written.tree(), "{flags}");
    }
}
