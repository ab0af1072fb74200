//! What `hipify_compat.h` compiles to, with the real compilers.

use std::collections::BTreeMap;

use crate::compilers::{cuda, nvcc, sdks, shell};
use crate::sandbox::{Sandbox, repository, tree};
use crate::tables::table;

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

#[test]
#[ignore = "needs ROCm"]
fn the_header_compiles_without_warnings_and_has_every_helper() {
    let sandbox = with_whole_header();
    let pairs = table("names.tsv").into_iter().filter(|row| row[1] != "-");
    let in_hip: BTreeMap<_, _> = pairs.map(|row| (row[0].clone(), row[1].clone())).collect();
    let needs_7: Vec<_> = table("names.tsv")
        .into_iter()
        .filter(|row| row[4] == "7")
        .map(|row| row[0].clone())
        .collect();
    let is_new = |row: &[String]| needs_7.contains(&row[0]) || row[1] == "early_launch";
    let helpers = table("helpers.tsv").into_iter().skip(1).map(|row| {
        let name = match (&*row[1], &*row[2]) {
            ("groups", _) => format!("cooperative_groups::{}", row[0]),
            (_, "-") => in_hip.get(&row[0]).unwrap_or(&row[0]).clone(),
            (_, new_name) => new_name.to_owned(),
        };
        (
            name,
            if is_new(&row) && !row[0].starts_with("__") {
                7
            } else {
                6
            },
        )
    });
    let instructions = table("ptx.tsv").into_iter().skip(1).map(|row| row[5].clone());
    let supplied = table("libcudacxx.tsv").into_iter().skip(1).filter(|row| row[1] != "-");
    let others = instructions
        .filter(|name| name.starts_with("hipify_"))
        .chain(supplied.map(|row| format!("cuda::{}", row[0])));
    let checks = helpers.chain(others.map(|name| (name, 6))).map(|(name, rocm)| {
        format!(
            "#if !defined({0}) && HIP_VERSION_MAJOR >= {rocm}\nnamespace has_{0} {{ using ::{name}; }}\n#endif\n",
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
        for compiler in ["hipcc", "hipcc-22"]
            .iter()
            .filter(|name| sdk.join("bin").join(name).exists())
        {
            // The compilers differ in their warnings, which one target shows.
            for target in &["gfx90a", "gfx942", "gfx1100"][..if *compiler == "hipcc" { 3 } else { 1 }] {
                let flags = "-std=c++17 -O1 -Wall -Wextra -Werror -DHIPIFY_SHOW_WARNINGS -iquote $TESTS/compat";
                shell(
                    &sandbox,
                    &sdk,
                    &format!("GPU_ARCH={target} {compiler} {flags} {all} -c all.cu"),
                )
                .exits(0);
            }
        }
        // ROCm's own bf16 header needs a type that GCC 12 lacks.
        let parts = format!("{all} -DHIPIFY_SHOW_WARNINGS -UHIPIFY_USE_BF16 -UHIPIFY_USE_SMALL_FLOATS");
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
#[ignore = "needs ROCm"]
fn a_strict_build_gets_no_warning_from_the_header_or_its_macros() {
    let sandbox = with_whole_header();
    let source = "#include \"hipify_compat.h\"
        #ifdef __HIP__
        __device__ float HIPIFY_OVERRIDE atomicMax(float* value, float) { return *value; }
        #endif
        char* skip(hipDeviceptr_t at) { return HIPIFY_ADDRESS_IN(at) = HIPIFY_ADDRESS(at) + HIPIFY_WARP_SIZE; }\n";
    sandbox.write("strict.cpp", source);
    let all = requests().join(" ");
    let line = format!(
        "flags=\"-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef -Werror -fsyntax-only -D__HIP_PLATFORM_AMD__ {all}\"
         hipcc -std=c++17 $flags -Wold-style-cast strict.cpp
         amdclang++ -std=c++17 $flags -Qunused-arguments -Wold-style-cast -I$SDK/include -UHIPIFY_USE_BF16 strict.cpp
         c++ $flags -Wold-style-cast -I$SDK/include -UHIPIFY_USE_BF16 strict.cpp
         cc $flags -I$SDK/include -UHIPIFY_USE_BF16 -xc strict.cpp"
    );
    for sdk in sdks() {
        shell(&sandbox, &sdk, &line).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm, nvcc and Python's clang"]
fn no_stand_in_grows_or_gains_memory() {
    let line = format!(
        "$TOOLS/emitted/emitted.py --hipify $(command -v hipify-ts) --cuda {} --sdk $SDK",
        cuda().display()
    );
    shell(&Sandbox::new(&[]), &sdks()[0], &line).exits(0);
}

#[test]
#[ignore = "needs ROCm"]
fn each_part_compiles_by_itself_as_cpp_14() {
    let sandbox = with_whole_header();
    sandbox.write("part.cu", "#include \"hipify_compat.h\"\n");
    let check = "hipcc -std=c++14 -Wall -Werror -DHIPIFY_SHOW_WARNINGS --cuda-device-only -fsyntax-only part.cu";
    let line = format!("echo {} | xargs -t -n 1 -P 2 {check}", requests().join(" "));
    shell(&sandbox, &sdks()[0], &line).exits(0);
}

#[test]
#[ignore = "needs ROCm"]
fn the_header_steps_aside_for_libhipcxx() {
    let source = "#include <cuda/std/limits>\n#include <cuda/std/chrono>\n#include <cuda_fp16.h>\n\
                  static_assert(cuda::std::numeric_limits<int>::digits == DIGITS, \"\");\n\
                  static_assert(cuda::std::numeric_limits<__half>::digits == 11, \"\");\n";
    let sandbox = Sandbox::new(&[("main.cu", source)]);
    sandbox.rewrite("");
    let mock = "#pragma once\n#define _LIBCUDACXX_CUDA_API_VERSION 2002000\n\
                namespace cuda::std { template <class> struct numeric_limits { enum { digits = 7 }; };\n\
                template <class...> struct common_type; }\n";
    sandbox.write("installed/cuda/std/limits", mock);
    for other in [
        "array",
        "cstddef",
        "cstdint",
        "functional",
        "tuple",
        "type_traits",
        "utility",
    ] {
        sandbox.write(format!("installed/cuda/std/{other}"), "");
    }
    sandbox.write("installed/hip/std/limits", mock);
    let line = "hipcc -std=c++17 -fsyntax-only -DDIGITS=31 main.cu; hipcc -std=c++17 -fsyntax-only -DDIGITS=7 -Iinstalled main.cu";
    shell(&sandbox, &sdks()[0], line).exits(0);
}

#[test]
#[ignore = "needs ROCm and nvcc"]
fn the_table_of_macros_is_that_of_the_headers() {
    let roots: String = sdks().iter().map(|sdk| format!(" --rocm {}", sdk.display())).collect();
    let line = format!("$TOOLS/names/macros.py --cuda {}{roots}", cuda().display());
    let derived = shell(&Sandbox::new(&[]), &sdks()[0], &line).exits(0).text();
    let listed = std::fs::read_to_string(repository().join("data/hip_macros.tsv")).unwrap();
    // The table is for both versions of ROCm, and one may be missing here.
    assert!(derived.contains("MASK1\truntime"));
    assert_eq!(derived.lines().find(|row| !listed.lines().any(|it| it == *row)), None);
}

#[test]
#[ignore = "needs ROCm"]
fn the_parts_that_come_first_leave_rocms_libraries_whole() {
    let sandbox = with_whole_header();
    let source = "#include \"hipify_compat.h\"
        #include <hip/hip_cooperative_groups.h>
        #include <hip/hip_fp8.h>
        #include <hipcub/hipcub.hpp>
        #include <hiprand/hiprand_kernel.h>
        static_assert(MASK2 == 3 && alignof(float4) == 16 && sizeof(int3) == 12 && std::is_trivially_copyable<float2>::value);
        #ifdef MASK1
        #error
        #endif
        __global__ void use(float4* v, hipTextureObject_t texture, hiprandStatePhilox4_32_10_t* state) {
          __shared__ float4 tile[2];
          tile[0] = tex2D<float4>(texture, 0, 0) + hiprand_normal4(state) * 2;
          *v -= -tile[0] / v[1];
          v[2].x = (make_int2(1, 2) << 1) == make_int2(2, 4);
        }";
    sandbox.write("main.cu", source);
    let parts = ["VECTOR_OPERATORS", "OWN_MACROS", "HALF_CASTS", "BF16_CASTS"].map(|it| format!("-DHIPIFY_USE_{it}"));
    for sdk in sdks() {
        let line = format!(
            "hipcc -std=c++17 -DMASK2=3 {} --cuda-device-only -fsyntax-only main.cu",
            parts.join(" ")
        );
        shell(&sandbox, &sdk, &line).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_projects_operator_wins_under_the_host_compiler_too() {
    let operators =
        "#include <cuComplex.h>\ninline cuComplex operator+(cuComplex a, float b) { return {a.x + b, a.y}; }\n";
    let main =
        "#include <cuda_runtime.h>\n#include \"sum.h\"\nint main() { return (make_cuComplex(5, 2) + 1).y != 2; }\n";
    for (flags, compiler) in [
        ("", "c++ -D__HIP_PLATFORM_AMD__ -I$SDK/include"),
        ("--keep-cuda", "hip_compat/bin/with-rocm c++"),
    ] {
        let sandbox = Sandbox::new(&[("sum.h", operators), ("main.cpp", main)]);
        sandbox.rewrite(flags);
        shell(&sandbox, &sdks()[0], &format!("{compiler} -Werror main.cpp; ./a.out")).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn an_error_of_the_first_blas_api_stays_until_it_is_read() {
    let main = "#include <cublas.h>\nint main() {\n  cublasSnrm2(-1, 0, 1), cublasSscal(0, 1, 0, 1);
        return cublasGetError() == CUBLAS_STATUS_SUCCESS || cublasGetError() != CUBLAS_STATUS_SUCCESS;\n}\n";
    let mock = "int hipblasCreate(void** it) { *it = it; return 0; } int hipblasSnrm2() { return 3; } int hipblasSscal() { return 0; }";
    let sandbox = Sandbox::new(&[("main.cu", main), ("mock.c", mock)]);
    sandbox.rewrite("main.cu");
    shell(&sandbox, &sdks()[0], "cc -c mock.c; hipcc -w main.cu mock.o; ./a.out").exits(0);
}

#[test]
#[ignore = "needs nvcc"]
fn the_header_steps_aside_for_nvidia() {
    let sandbox = with_whole_header();
    sandbox.write("k.cu", "#include \"hipify_compat.h\"\n__global__ void k(int* v) { *v = hipify_shfl_sync(~0u, __dp4a(*v, *v, 0), HIPIFY_WARP_SIZE / 2); }\n");
    // cuDNN is no part of the toolkit.
    sandbox.write("cudnn.h", "");
    nvcc(
        &sandbox.tree(),
        &format!("-arch=sm_80 -I. -c k.cu {}", requests().join(" ")),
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
        "cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block()).shfl_xor(x, 1)",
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
