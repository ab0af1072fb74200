//! Tests that need real compilers. They are ignored by default, and fail if a tool is missing.
//!
//! `HIPIFY_ROCM` lists SDKs as `.ci/rocm-sdk` lays them out, the newest first, and `HIPIFY_CUDA` names
//! one from `.ci/cuda-sdk`.

use std::env;
use std::path::{Path, PathBuf};

use crate::fixtures::{self, Fixture};
use crate::sandbox::{PROGRAM, Ran, Sandbox, Tree, repository, tree};
use crate::tables::table;

fn sdks() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("HIPIFY_ROCM").expect("set HIPIFY_ROCM; see .ci/run")).collect()
}

/// Checks that nvcc takes some files.
fn nvcc(files: &Tree, arguments: &str) {
    let program = PathBuf::from(env::var_os("HIPIFY_CUDA").expect("set HIPIFY_CUDA; see .ci/run")).join("bin/nvcc");
    Ran::of(
        Sandbox::with_tree(files)
            .command(program, arguments)
            .arg("-Wno-deprecated-gpu-targets"),
        b"",
    )
    .exits(0);
}

/// Runs a shell line with an SDK's compiler and this program on the path.
fn shell(sandbox: &Sandbox, sdk: &Path, line: &str) -> Ran {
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
            .env("TESTS", repository().join("tests")),
        b"",
    )
}

fn with_whole_header() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("emit compat --install .").exits(0);
    sandbox
}

fn requests() -> Vec<String> {
    tree(&repository().join("compat"))
        .keys()
        .map(|name| format!("-DHIPIFY_USE_{}", name.trim_end_matches(".h").to_uppercase()))
        .collect()
}

#[track_caller]
fn assert_has_kernel(sandbox: &Sandbox, binary: &str, kernel: &str) {
    let bytes = std::fs::read(sandbox.path(binary)).unwrap();
    let descriptor = regex::bytes::Regex::new(&format!(r"(?-u){kernel}\w*\.kd")).unwrap();
    assert!(descriptor.is_match(&bytes), "{binary} has no GPU code for {kernel}");
}

#[test]
#[ignore = "needs ROCm"]
fn every_translated_fixture_compiles() {
    for Fixture { name, files, .. } in fixtures::all(&["core", "meaning", "ggl"])
        .into_iter()
        .filter(|fixture| fixture.files.contains_key("main.cu"))
    {
        let sandbox = Sandbox::with_tree(&files);
        sandbox.rewrite("");
        for sdk in sdks() {
            let line = "hipcc -std=c++17 -w -c main.cu; if [ -f host.c ]; then cc -c host.c; fi
                if [ -f noise.c ]; then cc -D__HIP_PLATFORM_AMD__ -I$SDK/include -Werror=implicit -c noise.c; fi";
            shell(&sandbox, &sdk, &format!("echo {name} with $SDK; {line}")).exits(0);
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn what_a_rule_changes_compiles_unless_it_reports_an_error() {
    let (sdk, mut compiled) = (sdks().remove(0), 0);
    for Fixture { name, files, .. } in fixtures::all(&["rules"]) {
        let sandbox = Sandbox::with_tree(&files);
        let findings = sandbox.run("check --output-format concise").text();
        sandbox.rewrite("");
        let is_for_torch = sandbox.names().iter().any(|name| name.ends_with(".hip"));
        let is_for_rocm_7 = findings.contains("needs-rocm-7") && sdk.join(".complete-6.4").exists();
        if !findings.contains("error[") && !findings.contains("unsure") && !is_for_torch && !is_for_rocm_7 {
            shell(
                &sandbox,
                &sdk,
                &format!("echo {name}; hipcc -std=c++17 -w -fsyntax-only changes.cu"),
            )
            .exits(0);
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
            .filter(|header| !is_old || !["fp4", "fp6", "fftw"].iter().any(|new| header.contains(new)))
            .collect();
        assert_eq!(
            headers.iter().find(|header| !sdk.join("include").join(header).exists()),
            None
        );

        // HIPCUB_STDERR is a switch that users define.
        let mut source =
            String::from("#define HIPCUB_STDERR\n#include <hip/hip_runtime.h>\n#include <hipcub/hipcub.hpp>\n");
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
#[ignore = "needs ROCm"]
fn the_header_compiles_without_warnings_and_has_every_helper() {
    let sandbox = with_whole_header();
    let helpers = table("helpers.tsv")
        .into_iter()
        .skip(1)
        .map(|row| match (&*row[1], &*row[2]) {
            ("groups", _) => format!("cooperative_groups::{}", row[0]),
            ("sparse", "-") => row[0].replace("cusparse", "hipsparse"),
            (_, "-") => row[0].clone(),
            (_, new_name) => new_name.to_owned(),
        });
    let names = helpers.chain(
        table("ptx.tsv")
            .into_iter()
            .skip(1)
            .map(|row| row[1].clone())
            .filter(|name| !name.starts_with("__builtin")),
    );
    let checks = names.map(|name| {
        format!(
            "#ifndef {}\nnamespace check {{ using ::{name}; }}\n#endif\n",
            name.replace(':', "_")
        )
    });
    sandbox.write(
        "all.cu",
        format!(
            "#include \"hipify_compat.h\"\n{}#include \"uses.cuh\"\n",
            checks.collect::<String>()
        ),
    );
    sandbox.write("host.cpp", "#include \"hipify_compat.h\"\n");
    let all = requests().join(" ");
    for sdk in sdks() {
        for target in ["gfx90a", "gfx942", "gfx1100"] {
            shell(
                &sandbox,
                &sdk,
                &format!(
                    "GPU_ARCH={target} hipcc -std=c++17 -O1 -Wall -Wextra -Werror -iquote $TESTS/compat {all} -c all.cu"
                ),
            )
            .exits(0);
        }
        // ROCm's own bf16 header needs a type that GCC 12 lacks.
        let parts = format!("{all} -UHIPIFY_USE_BF16 -UHIPIFY_USE_SMALL_FLOATS");
        shell(
            &sandbox,
            &sdk,
            &format!("c++ -Wall -Werror -fsyntax-only -isystem $SDK/include -D__HIP_PLATFORM_AMD__ {parts} host.cpp"),
        )
        .exits(0);
    }
    shell(
        &sandbox,
        &sdks()[0],
        &format!("cc -Wall -Werror -fsyntax-only -xc {all} host.cpp"),
    )
    .exits(0);
}

#[test]
#[ignore = "needs nvcc"]
fn the_header_steps_aside_for_nvidia() {
    let sandbox = with_whole_header();
    sandbox.write("k.cu", "#include \"hipify_compat.h\"\n__global__ void k(int* v) { *v = hipify_shfl_sync(~0u, __dp4a(*v, *v, 0), HIPIFY_WARP_SIZE / 2); }\n");
    nvcc(
        &sandbox.tree(),
        &format!("-arch=sm_80 -c k.cu {}", requests().join(" ")),
    );
}

#[test]
#[ignore = "needs ROCm"]
fn stated_rounding_is_not_fused() {
    let sandbox = Sandbox::new(&[(
        "k.cu",
        "__global__ void k(float* v) { v[0] = __fadd_rn(__fmul_rn(v[1], v[2]), v[3]); }\n",
    )]);
    let is_fused = || {
        shell(&sandbox, &sdks()[0], "hipcc -O3 --cuda-device-only -S -o - k.cu")
            .exits(0)
            .text()
            .contains("v_fma")
    };
    assert!(is_fused());
    sandbox.rewrite("");
    assert!(!is_fused());
}

const ON_THE_MODEL: &str = "clang++-19 -std=c++17 -w -D__HIP__ -I. -I$TESTS/compat -o test";

#[test]
#[ignore = "needs clang"]
fn warp_functions_match_cuda_on_a_model_of_a_wave_and_a_widened_mask_does_not() {
    let (sandbox, sdk) = (with_whole_header(), &sdks()[0]);
    shell(
        &sandbox,
        sdk,
        &format!("{ON_THE_MODEL} $TESTS/compat/warp_test.cpp; ./test 32; ./test 64"),
    )
    .exits(0);
    shell(
        &sandbox,
        sdk,
        &format!("{ON_THE_MODEL} -DWIDENED $TESTS/compat/warp_test.cpp; ./test 32"),
    )
    .exits(0);
    shell(&sandbox, sdk, "./test 64").exits(1).says("hipify_ballot_sync");
}

#[test]
#[ignore = "needs ROCm"]
fn arithmetic_matches_independent_references() {
    let (sandbox, sdk) = (with_whole_header(), &sdks()[0]);
    shell(
        &sandbox,
        sdk,
        &format!("{ON_THE_MODEL} -msse4.1 -frounding-math $TESTS/compat/arithmetic_test.cpp; ./test"),
    )
    .exits(0);
    shell(
        &sandbox,
        sdk,
        "hipcc -std=c++17 -w -I. -o test $TESTS/compat/small_floats_test.cu; ./test",
    )
    .exits(0);
}

#[test]
#[ignore = "needs ROCm, nvcc, CMake and Make"]
fn ported_builds_link_their_kernels() {
    for Fixture { name, files, .. } in fixtures::all(&["builds"]) {
        nvcc(&files, "-dc src/fill_cuda.cu src/main.cpp");
        for flags in ["", "--rename"] {
            let sandbox = Sandbox::with_tree(&files);
            sandbox.rewrite(flags);
            // LLVM 19's linker crashes on relocatable GPU code that is not optimised.
            let build = if name == "make" {
                "make GPU_ARCH=gfx90a"
            } else {
                "if grep -rq fgpu-rdc .; then type=Release; else type=Debug; fi
                cmake -S . -B . --toolchain $SDK/toolchain.cmake -DCMAKE_BUILD_TYPE=$type; make"
            };
            shell(&sandbox, &sdks()[0], &format!("echo {name} {flags}; {build}")).exits(0);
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
    let (example, sdk) = (tree(&repository().join("examples/two-platforms")), &sdks()[0]);
    nvcc(&example, "-c -Iinclude src/scale.cu src/sum.cu");
    for generator in ["Unix Makefiles", "Ninja"] {
        let sandbox = Sandbox::with_tree(&example);
        let build = || shell(&sandbox, sdk, "cmake --build build -j4").exits(0).text();
        shell(
            &sandbox,
            sdk,
            &format!("cmake -S . -B build -G '{generator}' -DUSE_HIP=ON --toolchain $SDK/toolchain.cmake"),
        )
        .exits(0);
        build();
        ["scale", "sum"]
            .iter()
            .for_each(|kernel| assert_has_kernel(&sandbox, "build/libvectors.so", kernel));
        shell(
            &sandbox,
            sdk,
            "LD_LIBRARY_PATH=$SDK/lib ctest --test-dir build --output-on-failure",
        )
        .exits(0)
        .says("0 tests failed out of 2");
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

#[test]
#[ignore = "needs ROCm"]
fn a_value_that_one_lane_sets_for_all_is_set_by_that_lane_alone() {
    let calls = [
        "__shfl_sync(~0u, x, 0)",
        "__shfl_up_sync(~0u, x, 1)",
        "__shfl_down_sync(~0u, x, 1)",
        "__shfl_xor_sync(~0u, x, 1)",
        "__shfl(x, 0)",
        "__ballot_sync(~0u, x)",
        "__match_any_sync(~0u, x)",
        "__reduce_max_sync(~0u, x)",
        "cooperative_groups::coalesced_threads().shfl(x, 0)",
        "cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block()).shfl(x, 0)",
    ];
    let kernel = |(index, call)| {
        format!(
            "extern \"C\" __global__ void k{index}(int* v) {{ int x; if (threadIdx.x == 77) x = atomicAdd(v, 1); v[1] = {call}; }}\n"
        )
    };
    let source =
        "#include <cooperative_groups.h>\n".to_owned() + &calls.iter().enumerate().map(kernel).collect::<String>();
    let tests_lane = regex::Regex::new(r"icmp (eq|ne) i32 %\w+, 77").unwrap();
    let sandbox = Sandbox::new(&[("main.cu", &source)]);
    sandbox.rewrite("");
    for sdk in sdks() {
        let code = shell(
            &sandbox,
            &sdk,
            "hipcc -std=c++17 -O2 -w --cuda-device-only -S -emit-llvm main.cu -o -",
        )
        .exits(0)
        .text();
        let kernels: Vec<_> = code
            .split("\ndefine ")
            .filter(|function| function.contains("atomicrmw"))
            .collect();
        assert_eq!(kernels.len(), calls.len());
        for (kernel, call) in kernels.iter().zip(calls) {
            assert!(
                tests_lane.is_match(kernel) && !kernel.contains("llvm.assume"),
                "every lane adds before {call}"
            );
        }
    }
}
