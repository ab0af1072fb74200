//! Runs ported programs on the simulated wave of `tools/wave-run`.

use std::path::Path;

use crate::compilers::{cuda, nvcc, sdks, shell};
use crate::sandbox::{Ran, Sandbox, repository, tree};

const WIDTHS: [u32; 2] = [64, 32];

/// Builds a program, and then runs it.
fn simulate(sandbox: &Sandbox, sdk: &Path, lanes: u32, arguments: &str) -> Ran {
    let build = format!("$TOOLS/wave-run/wave_run.py --sdk $SDK --lanes {lanes} -std=c++17 -w {arguments} -o program");
    shell(sandbox, sdk, &build).exits(0);
    shell(
        sandbox,
        sdk,
        &format!("echo {arguments} on {lanes} lanes with $SDK; timeout 300 ./program"),
    )
}

#[test]
#[ignore = "needs ROCm and LLVM"]
fn the_simulator_runs_hip_and_shows_its_faults() {
    let (sandbox, sdk) = (
        Sandbox::with_tree(&tree(&repository().join("tools/wave-run/tests"))),
        &sdks()[0],
    );
    for lanes in WIDTHS {
        simulate(&sandbox, sdk, lanes, &format!("-DLANES={lanes} native.hip")).exits(0);
    }
    simulate(&sandbox, sdk, 64, "--lockstep -DLANES=64 native.hip").exits(0);
    simulate(&sandbox, sdk, 32, "-DMASK=~0ull widened.hip").exits(0);
    simulate(&sandbox, sdk, 64, "-DMASK=~0ull widened.hip").exits(1);
    simulate(&sandbox, sdk, 64, "-DMASK=0xffffffffull widened.hip").exits(87);
    simulate(&sandbox, sdk, 64, "-DLANES=64 divergent_mfma.hip").exits(0);
    simulate(&sandbox, sdk, 64, "-DLANES=32 divergent_mfma.hip")
        .exits(87)
        .says("MFMA wrote");
    simulate(&sandbox, sdk, 64, "assembly.hip").exits(86);
}

#[test]
#[ignore = "needs ROCm, LLVM and nvcc"]
fn ported_programs_meet_their_expectations() {
    let files = tree(&repository().join("tests/simulated"));
    let programs: Vec<_> = files.keys().filter(|name| name.ends_with(".cu")).collect();
    assert!(programs.len() >= 10);
    let sandbox = Sandbox::with_tree(&files);
    sandbox.rewrite("");
    for program in programs {
        nvcc(&files, &format!("-w -std=c++17 -arch=sm_90 -cubin {program}"));
        for (sdk, lanes) in sdks().iter().cycle().zip(WIDTHS) {
            simulate(&sandbox, sdk, lanes, program).exits(0);
        }
    }
}

#[test]
#[ignore = "needs ROCm and LLVM"]
fn programs_that_keep_cuda_meet_the_same_expectations() {
    let files = tree(&repository().join("tests/simulated"));
    let sandbox = Sandbox::with_tree(&files);
    sandbox.rewrite("--keep-cuda");
    for program in files.keys().filter(|name| name.ends_with(".cu")) {
        let line = format!(
            "echo {program}; export HIPCC=\"$TOOLS/wave-run/wave_run.py --sdk $SDK --lanes 64\"
             hip_compat/bin/nvcc -std=c++17 -w {program} -o program; timeout 300 ./program"
        );
        // The one-way port has 64 lanes with the newest ROCm, so this has them with the oldest.
        shell(&sandbox, sdks().last().unwrap(), &line).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm and LLVM"]
fn guards_kernels_and_the_host_follow_the_setting_capability() {
    let files = tree(&repository().join("tests/simulated"));
    for (flags, seen) in [("", "800"), ("--capability 6.1", "610"), ("--capability 9.0", "900")] {
        let sandbox = Sandbox::with_tree(&files);
        sandbox.rewrite(&format!("{flags} capability.cu capability.cuh expect.cuh"));
        simulate(&sandbox, &sdks()[0], 64, "capability.cu")
            .exits(0)
            .says(&format!("capability {seen}"));
    }
}

#[test]
#[ignore = "needs ROCm and LLVM"]
fn without_its_rule_a_program_fails_on_64_lanes() {
    let files = tree(&repository().join("tests/simulated"));
    for (rule, program) in [
        ("coalesced-group", "groups.cu"),
        ("fragment-layout", "wmma_layout.cu"),
        ("group-mask", "groups.cu"),
        ("cub-warp-striped", "cub.cu"),
        ("unset-argument", "conversions.cu"),
    ] {
        let sandbox = Sandbox::with_tree(&files);
        sandbox.rewrite(&format!("--disable {rule}"));
        simulate(&sandbox, &sdks()[0], 64, program).says("fails line");
    }
}

fn differential(arguments: &str) -> Ran {
    let line = format!(
        "$TOOLS/differential/differential.py --hipify $(command -v hipify-ts) --cuda {} {arguments}",
        cuda().display()
    );
    shell(&Sandbox::new(&[]), &sdks()[0], &line)
}

#[test]
#[ignore = "needs ROCm, LLVM, nvcc and Python's clang"]
fn numeric_functions_give_cudas_results() {
    let sdks: Vec<_> = sdks().iter().map(|sdk| format!("--sdk {}", sdk.display())).collect();
    differential(&sdks.join(" ")).exits(0).says(" 0 failures");
}

#[test]
#[ignore = "needs ROCm, LLVM, nvcc and Python's clang"]
fn the_differential_test_fails_without_an_override() {
    let only = "--sdk $SDK --only '^(__half2int_rn|__hgt2|__float2int_rz)\\('";
    differential(only).exits(0);
    differential(&format!(
        "{only} --remove __half2int_rn --remove __hgt2 --remove __float2int_rz"
    ))
    .exits(1)
    .says("FAILED __half2int_rn(")
    .says("FAILED __hgt2(")
    .says("FAILED __float2int_rz(");
}

#[test]
#[ignore = "needs ROCm, LLVM and nvcc"]
fn a_seed_gives_the_numbers_of_nvidias_header() {
    let sandbox = Sandbox::new(&[("seeds.cu", include_str!("../compat/seeds.cu"))]);
    let draws = |ran: Ran| -> Vec<(String, f64)> {
        let text = ran.exits(0).text();
        let rows = text.lines().filter_map(|line| line.strip_prefix("= ")?.split_once(' '));
        rows.map(|(exact, near)| (exact.to_owned(), near.parse().unwrap()))
            .collect()
    };
    let line = format!(
        "{}/bin/nvcc -w -DON_HOST seeds.cu -o reference && ./reference",
        cuda().display()
    );
    let wanted = draws(shell(&sandbox, &sdks()[0], &line));
    sandbox.rewrite("");
    for sdk in sdks() {
        let got = draws(simulate(&sandbox, &sdk, 64, "seeds.cu"));
        assert!(got.len() == wanted.len() && got.len() > 200);
        for (index, (got, wanted)) in got.iter().zip(&wanted).enumerate() {
            assert!(
                got.0 == wanted.0 && (got.1 - wanted.1).abs() < 1e-5,
                "{index}: {got:?}, {wanted:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn the_programs_compile_without_optimisation_and_with_no_texture_unit() {
    let sandbox = Sandbox::with_tree(&tree(&repository().join("tests/simulated")));
    sandbox.rewrite("");
    let line = "for it in ptx_matrix wmma_layout textures barriers; do GPU_ARCH=gfx942 hipcc-22 -O0 -w -c --offload-device-only $it.cu; done";
    shell(&sandbox, &sdks()[0], line).exits(0);
}

#[test]
#[ignore = "needs ROCm and LLVM"]
fn texture_references_are_read_in_software() {
    let sandbox = Sandbox::new(&[("main.cu", include_str!("../compat/texture_references.cu"))]);
    sandbox.rewrite("");
    for sdk in sdks() {
        simulate(&sandbox, &sdk, 64, "main.cu").exits(0);
        shell(&sandbox, &sdk, "GPU_ARCH=gfx942 hipcc -w -c main.cu").exits(0);
    }
}
