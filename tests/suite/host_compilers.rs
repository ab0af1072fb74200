//! What a port must do where GCC compiles the host's files and links the program.

use std::fs;

use crate::compilers::{cuda, sdks, shell};
use crate::sandbox::{Sandbox, repository};

const ROUTINES: &str = "__(trunc[sd]f[bh]f|extendhfsf)2";
const STRICT: &str = "-O2 -Wall -Wextra -Wpedantic -Werror";

fn program(name: &str) -> String {
    fs::read_to_string(repository().join("tests/compat").join(name)).unwrap()
}

#[test]
#[ignore = "needs ROCm"]
fn small_floats_round_correctly_with_no_routine_of_libgcc() {
    for (mode, compiler) in [("", "hipcc -O0"), ("--keep-cuda", "hip_compat/bin/nvcc -O2")] {
        let sandbox = Sandbox::new(&[("main.cu", &program("host_floats.cu"))]);
        sandbox.rewrite(mode);
        let line = format!(
            "GPU_ARCH=gfx90a {compiler} -std=c++17 -w -c main.cu
             test $(nm main.o | grep -cE ' W {ROUTINES}') = 5
             c++ main.o -L$SDK/lib -Wl,-rpath,$SDK/lib,--allow-shlib-undefined -lamdhip64; ./a.out"
        );
        shell(&sandbox, &sdks()[0], &line).exits(0).says("0 of 852419 fail");
    }
}

#[test]
#[ignore = "needs ROCm and clang's compiler-rt"]
fn the_routines_clash_with_no_other_copy_and_stay_in_their_library() {
    let source = "#include <cuda_bf16.h>\nfloat NAME(float x) { return __bfloat162float(__float2bfloat16(x)); }\n";
    let main = "float one(float), two(float);\nint main() { return one(257) != 256 || two(259) != 260; }\n";
    let sandbox = Sandbox::new(&[("round.cu", source), ("main.cpp", main)]);
    sandbox.rewrite("");
    let line = format!(
        "hipcc -O0 -fPIC -DNAME=one -c round.cu -o one.o; hipcc -O2 -fPIC -DNAME=two -c round.cu -o two.o
         hip=\"-L$SDK/lib -Wl,-rpath,$SDK/lib,-rpath,.,--allow-shlib-undefined -lamdhip64\"
         ar rc libone.a one.o; c++ -shared -Wl,--no-undefined two.o $hip -o libtwo.so
         c++ main.cpp libone.a libtwo.so $hip; ./a.out
         test $(nm -D libtwo.so | grep -cE '{ROUTINES}') = 0
         builtins=$(amdclang++ --rtlib=compiler-rt -print-libgcc-file-name)
         c++ main.cpp one.o two.o -Wl,--whole-archive $builtins -Wl,--no-whole-archive $hip; ./a.out
         hipcc -O2 -fgpu-rdc -DNAME=one -c round.cu -o one.o; hipcc -O2 -fgpu-rdc main.cpp one.o two.o; ./a.out"
    );
    shell(&sandbox, &sdks()[0], &line).exits(0);
}

#[test]
#[ignore = "needs ROCm and nvcc"]
fn a_host_file_with_no_warning_for_nvidia_has_none_for_amd() {
    let source = program("strict_host.c");
    let sandbox = Sandbox::new(&[("host.c", &source), ("host.cpp", &source)]);
    sandbox.rewrite("--keep-cuda");
    let compilers = [
        "cc host.c",
        "c++ -std=c++14 host.cpp",
        "c++ -std=c++20 host.cpp",
        "c++ -std=c++17 -DRESTORES_WARNINGS host.cpp",
    ];
    for compiler in compilers {
        let line = format!("{compiler} {STRICT} -isystem {}/targets/*/include -c", cuda().display());
        shell(&sandbox, &sdks()[0], &line).exits(0);
        let line = format!("{compiler} {STRICT} -Ihip_compat/include -I$SDK/include -c");
        for sdk in sdks() {
            shell(&sandbox, &sdk, &line).exits(0);
        }
        shell(&sandbox, &sdks()[0], &format!("{line} -DCALLS_OWN_DEPRECATED"))
            .exits(1)
            .says("is deprecated: by the project");
    }
}
