//! Compiles ports against the newest ROCm at hand, with and without headers that imitate what later releases change.

use crate::compilers::{sdks, shell};
use crate::sandbox::{Sandbox, repository, tree};

const OVERLAY: &str = "-I$TESTS/newer/overlay";

fn ported(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with_tree(&tree(&repository().join("tests/newer/programs")));
    sandbox.rewrite(flags);
    sandbox
}

#[test]
#[ignore = "needs ROCm"]
fn advice_reaches_the_same_place_with_either_signature() {
    let all = "1:0 2:host 3:3 4:4 5:4 6:6 7:7 8:host 9:9 ";
    let versions = [
        (String::new(), all),
        (OVERLAY.to_owned(), all),
        (format!("{OVERLAY} -DRAISE_VERSION"), all),
        (format!("{OVERLAY} -DADVISE_IS_MACRO"), all),
        (format!("{OVERLAY} -DHIP_TARGET_API_VERSION=700"), all),
        (
            format!("{OVERLAY} -DHIP_TARGET_API_VERSION=600 -DONLY_DEVICES"),
            "1:0 2:host 3:3 6:6 7:7 8:host ",
        ),
    ];
    for (mode, includes) in [("", ""), ("--keep-cuda", "-Ihip_compat/include")] {
        let sandbox = ported(mode);
        for (version, places) in &versions {
            let line = format!(
                "flags=\"{includes} {version} -isystem $SDK/include -D__HIP_PLATFORM_AMD__\"
                 cc $flags -std=c99 -Wall -Wpedantic -Werror -c advice_in_c.c $TESTS/newer/advised.c
                 c++ $flags -w advice.cpp advice_in_c.o advised.o; ./a.out"
            );
            let printed = shell(&sandbox, &sdks()[0], &line).exits(0).text();
            assert_eq!(printed, *places, "{mode} {version}");
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn atomics_and_collectives_compile_beside_hips_own() {
    for (mode, compiler) in [("", "$HIPCC"), ("--keep-cuda", "hip_compat/bin/nvcc")] {
        let sandbox = ported(mode);
        for version in ["", OVERLAY] {
            let line = format!(
                "export GPU_ARCH=gfx90a HIPCC='hipcc --cuda-device-only -fsyntax-only'
                 for file in *.cu; do {compiler} {version} -std=c++17 -DUSE_ROCM -w -c $file; done"
            );
            shell(&sandbox, &sdks()[0], &line).exits(0);
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn without_its_rule_a_program_fails_only_with_the_overlay() {
    for (rule, file, error) in [
        ("helper", "advice.cpp -DONLY_DEVICES", "hipMemAdvise"),
        ("own-overload", "own_atomics.cu", "call to 'atomicAdd' is ambiguous"),
    ] {
        let sandbox = ported(&format!("--disable {rule}"));
        let line = format!("hipcc -std=c++17 -DUSE_ROCM -w --cuda-host-only -fsyntax-only {file}");
        shell(&sandbox, &sdks()[0], &line).exits(0);
        shell(&sandbox, &sdks()[0], &format!("{line} {OVERLAY}"))
            .exits(1)
            .says(error);
    }
}
