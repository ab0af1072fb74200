//! The promises, on programs that are put together at random from a fixed seed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::sandbox::{PROGRAM, Ran, Sandbox, Tree, patched, prose};

/// Blanks stand between all tokens, so that comments and line breaks can take their place.
const STATEMENTS: &[&str] = &[
    "cudaMemcpy ( a , b , n * sizeof ( float ) , cudaMemcpyHostToDevice ) ;",
    "printf ( \"cudaFree/*%d<<<\\\"\" , '\"' , cudaGetLastError ( ) ) ;",
    "auto s = R\"(cudaMalloc\"//)\" ;",
    "k < float , 8 > <<< g , dim3 { n , 2 } >>> ( pool . cudaFree , 1'000 ) ;",
    "{ int cudaSuccess = 1 ; return cudaSuccess ; }",
    "float4 v { 1 } ;",
    "register int lane = __shfl_sync ( ~ 0u , min ( a , b ) , warpSize ) ;",
    "cudaFuncSetAttribute ( k < int , 2 > , cudaFuncAttributeMaxDynamicSharedMemorySize , 1 ) ;",
    "cub :: WarpReduce < int > r ( thrust :: cuda :: par ) ;",
    "struct cudaDeviceProp p ; n = p . warpSize ;",
];
const DIRECTIVES: &[(&str, &str)] = &[
    ("", ""),
    ("\n#ifdef __CUDA_ARCH__\n", "\n#endif\n"),
    ("\n#if CUDART_VERSION < 11000 || defined(X)\n", "\n#else\n#endif\n"),
    ("\n#ifndef __HIP_PLATFORM_AMD__\n", "\n#endif\n"),
    ("\n#define M(x) cudaFree(x) // cudaFree\n", "/* cudaFree */"),
];
const GAPS: &[&str] = &[" ", "\n", "\t", "/* cudaFree( */", " // \"<<<\n", " \\\n "];

fn program(gaps: &'static [&'static str]) -> impl Strategy<Value = (String, String)> {
    let statement = (
        prop::sample::select(STATEMENTS),
        prop::sample::select(DIRECTIVES),
        prop::collection::vec(prop::sample::select(gaps), 32),
    );
    prop::collection::vec(statement, 1..8).prop_map(|statements| {
        let (mut plain, mut spread) = (String::new(), String::new());
        for (code, (before, after), gaps) in statements {
            plain.extend([before, code, after, "\n"]);
            spread.extend(
                [before]
                    .into_iter()
                    .chain(code.split(' ').zip(gaps).flat_map(|(token, gap)| [token, gap]))
                    .chain([after, "\n"]),
            );
        }
        [plain, spread].map(|body| format!("void f() {{\n{body}}}\n")).into()
    })
}

fn translate(code: &[u8]) -> Vec<u8> {
    hipify_ts::translate("property.cu", code).unwrap()
}

fn without_layout(code: &[u8]) -> String {
    let text = GAPS[3..]
        .iter()
        .fold(String::from_utf8_lossy(code).into_owned(), |text, gap| {
            text.replace(gap.trim_matches(' '), "")
        });
    text.split_whitespace().collect()
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn prose_survives_and_a_second_run_changes_nothing((_, code) in program(GAPS)) {
        let once = translate(code.as_bytes());
        prop_assert_eq!(prose(code.as_bytes()), prose(&once));
        prop_assert_eq!(translate(&once), once);
    }

    #[test]
    fn comments_and_line_breaks_change_no_decision((plain, spread) in program(GAPS)) {
        prop_assert_eq!(without_layout(&translate(plain.as_bytes())), without_layout(&translate(spread.as_bytes())));
    }

    #[test]
    fn bytes_around_an_edit_survive(noise in prop::collection::vec(0x80..=0xffu8, 0..40), blanks in "[ \t\r\n\x0c]{0,9}") {
        let code = |name: &str| [b"/*", &noise[..], b" */", blanks.as_bytes(), name.as_bytes(), blanks.as_bytes(), b";"].concat();
        prop_assert_eq!(hipify_ts::translate("a.cpp", &code("cudaFree(p)")).unwrap(), code("hipFree(p)"));
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn the_diff_applies_and_threads_change_nothing(programs in prop::collection::vec(program(GAPS), 12)) {
        let tree: Tree = programs.into_iter().enumerate().map(|(n, (_, code))| (format!("d{}/{n}.cu", n % 3), code.into())).collect();
        let sandbox = Sandbox::with_tree(&tree);
        let [one, many] = ["1", "7"].map(|threads| Ran::of(sandbox.command(PROGRAM, "rewrite --dry-run").env("RAYON_NUM_THREADS", threads), b"").exits(0));
        prop_assert_eq!((&one.stdout, &one.stderr), (&many.stdout, &many.stderr));
        sandbox.rewrite("");
        prop_assert!(patched(&tree, &one.stdout) == sandbox.tree());
    }
}
