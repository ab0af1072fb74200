//! What one scope holds changes nothing in another, on programs that are put together at random.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use regex::Regex;

use crate::fixtures;
use crate::properties::config;

/// Functions that share nothing with the code before them but the names `A` and `B`.
const UNRELATED: &[&str] = &[
    "void unrelated(CUdeviceptr A, cudaDeviceProp B) { cuMemFree(A + B.major); }",
    "__device__ float4 unrelated(float4 first) { using A = float4; typedef int3 B; return A{1}; }",
    "namespace apart { constexpr int warpSize = 8, cudaSuccess = 1, A = 2; } int unrelated(int B) { using namespace apart; return B; }",
    "template <class A> int unrelated(A B) { struct Local { int warpSize; int num_threads(); CUdeviceptr data; }; return 0; }",
    "int unrelated(int cudaFree, float* A) { using namespace cub; int warpSize(4), min = 1, B[] = {1}; return min; }",
];

/// Each declares `NAME` as a local, a parameter or a member, and uses it.
const DECLARATIONS: &[&str] = &[
    "__global__ void f(int* p) { int NAME = p[0]; p[1] = NAME * 2; }",
    "__global__ void f(int* p) { int first = 1, NAME(16); dim3 block(first * NAME); *p = block.x; }",
    "__device__ int f(const int& NAME, int other = 1) { return other + NAME; }",
    "void f(int n) { for (int NAME = 0; NAME < n; ++NAME) { if (n) g(NAME); else h(n, NAME + 1); } }",
    "void f(Pool* NAME) { auto g = [&](int n) { return NAME->take(n); }; g(1); }",
    "void f() { auto g = [](float NAME) { return NAME / 2; }; }",
    "struct S { int count, NAME; S(int NAME) : count{1}, NAME(NAME) {} int get() const; }; int S::get() const { return NAME; }",
    "struct B { int NAME; }; struct D : B { __device__ int get(B b, D* d) { return NAME + this->NAME + b.NAME + d->NAME; } };",
    "class C { public: __device__ int use() { return NAME(1, 2); } private: __device__ int NAME(int a, int b); };",
    "template <int NAME> struct Tile { static constexpr int size = NAME; }; EXPORT int f(int* RESTRICT NAME) { return *NAME; }",
    "template <class T, int NAME = 16, int other = 2> __device__ T f(T v) { return v * NAME; }",
    "template <int NAME, int other> struct Tile { static constexpr int size = NAME; };",
    "__device__ int f(int n) { if (int NAME = n / 2; n) return 0; else if (n > 7) { return NAME; } else return NAME + 3; }",
    "__device__ void f(int n, int* p) { for (int NAME = 0; n; ) if (n) p[0] = NAME; else p[1] = NAME; }",
    "__device__ void f(int n, int* p) { for (int NAME = 0; n; ) do { *p += NAME; } while (*p < NAME); }",
    "__device__ int f(Real* p) { Real (*NAME)[2] = rows(p); return NAME[0][1]; }",
    "__device__ int f(int NAME UNUSED) { return NAME; }",
    "#define TWICE(NAME) ((NAME) * 2)",
];
const TOOLKIT_NAMES: &[&str] = &[
    "cudaMalloc",
    "cudaSuccess",
    "cudaStream_t",
    "CUdeviceptr",
    "warpSize",
    "__shfl_sync",
    "min",
    "float4",
    "half",
    "cub",
    "major",
    "num_threads",
    "atomicCAS",
    "cudaFuncSetAttribute",
    "CUBLAS_OP_T",
    "threadIdx",
];
/// Uses of the toolkit's own, which must go on being translated.
const NEIGHBOUR: &str = "#include <cublas_v2.h>
__global__ void sum(int* p) { *p = __shfl_sync(~0u, min(*p, warpSize), threadIdx.x); float4 v{1}; }
bool start(void** p, cudaStream_t s) { return cudaMalloc(p, 4) == cudaSuccess; }
";

fn translate(code: &str) -> String {
    String::from_utf8(hipify_ts::translate("scopes.cu", code.as_bytes()).unwrap()).unwrap()
}

/// Without the lines that ask for headers, which serve the whole file.
fn body(code: &str) -> Vec<&str> {
    code.lines()
        .filter(|line| !line.starts_with("#include") && !line.starts_with("#define HIPIFY_USE_"))
        .collect()
}

fn programs() -> Vec<String> {
    let files = fixtures::all(&["rules", "meaning"])
        .into_iter()
        .flat_map(|fixture| fixture.files);
    // Code that is HIP already would stop being so.
    let texts = files
        .filter(|(path, _)| path.ends_with(".cu"))
        .filter_map(|(_, text)| String::from_utf8(text).ok());
    texts.filter(|text| !text.contains("hip/")).collect()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn appending_an_unrelated_function_changes_no_other_edit(
        program in select(programs()),
        function in select(UNRELATED),
        picks: [Index; 2],
    ) {
        let declared = Regex::new(r"[\w*&>] (\w+)[,;)]").unwrap();
        let names: Vec<_> = declared.captures_iter(&program).map(|found| found[1].to_owned()).filter(|name| name.parse::<u8>().is_err()).chain(["T".to_owned()]).collect();
        let name = |found: &regex::Captures| picks[usize::from(&found[0] == "B")].get(&names).clone();
        let function = Regex::new(r"\b[AB]\b").unwrap().replace_all(function, name);
        let (alone, with) = (translate(&program), translate(&format!("{program}{function}\n")));
        prop_assert_eq!(&body(&with)[..body(&alone).len()], body(&alone));
    }

    #[test]
    fn a_toolkit_name_for_a_local_or_a_member_changes_only_its_spelling(
        declaration in select(DECLARATIONS),
        name in select(TOOLKIT_NAMES),
        is_first: bool,
    ) {
        let program = if is_first { format!("{declaration}\n{NEIGHBOUR}") } else { format!("{NEIGHBOUR}{declaration}\n") };
        prop_assert_eq!(translate(&program.replace("NAME", name)), translate(&program).replace("NAME", name));
    }
}

#[test]
fn a_local_is_never_taken_for_the_toolkits_however_far_its_declaration_is() {
    for products in [1, 100, 1000] {
        let uses = "  use(n * cudaFree);\n".repeat(products);
        let program = format!(
            "void f(int n) {{\n  int cudaFree = 2;\n{}{uses}}}\n",
            "  n * cudaFree, n;\n".repeat(products)
        );
        assert!(!translate(&program).contains("hipFree"), "after {products} products");
    }
}

#[test]
fn a_statements_variable_ends_with_the_statement() {
    for statement in [
        "for (int warpSize = 0; n; ) do { g(); } while (n);",
        "if (int warpSize = n) g(); else if (n) { g(); } else g();",
        "if (n) for (int warpSize = 0; n; ) g(); else",
        "if (n) if (int warpSize = n) g(); else g(); else",
    ] {
        let ported = translate(&format!("__device__ int f(int n) {{ {statement} return warpSize; }}\n"));
        assert!(
            ported.contains(&format!("{statement} return HIPIFY_WARP_SIZE;")),
            "{ported}"
        );
    }
}

#[test]
fn a_member_is_never_taken_for_the_toolkits_however_far_its_base_is() {
    let derived = |n: usize| format!("struct B{n} : B{} {{ int get() {{ return cudaFree; }} }};\n", n - 1);
    let program = "struct B0 { int cudaFree; };\n".to_owned() + &(1..150).map(derived).collect::<String>();
    assert!(!translate(&program).contains("hipFree"));
}
