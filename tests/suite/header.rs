//! What `hipify_compat.h` compiles to, with the real compilers.

use std::collections::BTreeMap;

use crate::compilers::{nvcc, sdks, shell};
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
                let flags = "-std=c++17 -O1 -Wall -Wextra -Werror -iquote $TESTS/compat";
                shell(
                    &sandbox,
                    &sdk,
                    &format!("GPU_ARCH={target} {compiler} {flags} {all} -c all.cu"),
                )
                .exits(0);
            }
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
#[ignore = "needs ROCm"]
fn each_part_compiles_by_itself_as_cpp_14() {
    let sandbox = with_whole_header();
    sandbox.write("part.cu", "#include \"hipify_compat.h\"\n");
    let check = "hipcc -std=c++14 -Wall -Werror --cuda-device-only -fsyntax-only part.cu";
    let line = format!("echo {} | xargs -t -n 1 -P 2 {check}", requests().join(" "));
    shell(&sandbox, &sdks()[0], &line).exits(0);
}

#[test]
#[ignore = "needs ROCm"]
fn the_header_steps_aside_for_libhipcxx() {
    let source = "#include <cuda/std/limits>\nstatic_assert(cuda::std::numeric_limits<int>::digits == DIGITS, \"\");\n";
    let sandbox = Sandbox::new(&[("main.cu", source)]);
    sandbox.rewrite("");
    let mock = "namespace cuda::std { template <class> struct numeric_limits { enum { digits = 7 }; };\n\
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

/// The words that a cell of `ptx.tsv` allows in one place.
fn choices(cell: &str, rows: &[Vec<String>]) -> Vec<String> {
    let expand = |word: &str| match rows.iter().find(|row| word.starts_with('$') && row[0] == word) {
        Some(list) => choices(&list[1], rows),
        None => Vec::from_iter((word != "-").then(|| word.to_owned())),
    };
    cell.split('|').flat_map(expand).collect()
}

/// A row's opcodes: with each list of types, and with each word that is passed on.
fn opcodes(row: &[String], rows: &[Vec<String>]) -> Vec<String> {
    let mut plain = vec![row[0].clone()];
    for types in row[1]
        .split(' ')
        .map(|cell| choices(cell, rows))
        .filter(|it| !it.is_empty())
    {
        let longer = |start: &String| types.iter().map(|it| format!("{start}.{it}")).collect::<Vec<_>>();
        plain = plain.iter().flat_map(longer).collect();
    }
    let with_word = |word: String| plain[0].replacen(&row[0], &format!("{}.{word}", row[0]), 1);
    let with_words: Vec<_> = choices(&row[2], rows).into_iter().map(with_word).collect();
    [plain, with_words].concat()
}

#[test]
#[ignore = "needs ROCm"]
fn every_instruction_in_the_table_is_translated_and_compiles() {
    let rows = table("ptx.tsv");
    // The sizes of a matrix's operands vary with its shape. tests/simulated/ptx_matrix.cu runs those.
    let instructions = rows[1..]
        .iter()
        .filter(|row| !row[0].starts_with('$') && row[6] != "ptx_matrix");
    let operand = |letter| match letter {
        'd' | 'D' | 'e' => "%0",
        '2' => "{%0, %1}",
        '4' => "{%0, %1, %2, %3}",
        'V' => "{%4, %4}",
        'm' => "[%4]",
        'p' => "p",
        'x' | 'y' => "0",
        _ => "%4",
    };
    let statements = instructions.flat_map(|row| {
        let operands: Vec<_> = row[4].trim_matches('-').chars().map(operand).collect();
        let bound = r#": "+l"(v[0]), "+l"(v[1]), "+l"(v[2]), "+l"(v[3]) : "l"(v[4])"#;
        let statement = move |opcode| {
            format!(
                "asm(\"{{ .reg .pred p; setp.eq.u64 p, %4, 0; {opcode} {}; }}\" {bound});\n",
                operands.join(", ")
            )
        };
        opcodes(row, &rows).into_iter().map(statement)
    });
    let source = format!(
        "__global__ void all(unsigned long long* v) {{\n{}}}\n",
        statements.collect::<String>()
    );
    let sandbox = Sandbox::new(&[("main.cu", &source)]);
    sandbox.run("check --output-format concise").exits(0);
    sandbox.rewrite("");
    for sdk in sdks() {
        shell(
            &sandbox,
            &sdk,
            "hipcc -std=c++17 -O1 -Wall -Werror --cuda-device-only -c main.cu",
        )
        .exits(0);
    }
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
