//! The libraries that the header supplies on ROCm's: cuDNN on MIOpen, NVRTC on hiprtc, and what hipBLASLt lacks.

use std::collections::BTreeSet;

use crate::compilers::{LAYOUTS, sdks, shell};
use crate::sandbox::{Sandbox, repository, tree};

#[test]
#[ignore = "needs ROCm"]
fn cudnns_calls_give_the_results_of_plain_loops_on_a_strict_mock_of_miopen() {
    let sandbox = Sandbox::new(&[("main.cpp", include_str!("../compat/cudnn.cpp"))]);
    sandbox.run("check").exits(0);
    sandbox.rewrite("");
    let line = "echo main.cpp $TESTS/compat/miopen_mock.cpp |
            xargs -n 1 -P 2 amdclang++ -std=c++17 -O1 -w -D__HIP_PLATFORM_AMD__ -I$SDK/include -c
        amdclang++ main.o miopen_mock.o -o main && ./main";
    shell(&sandbox, &sdks()[0], line).exits(0).says("all agree");
}

#[test]
#[ignore = "needs ROCm"]
fn each_name_of_cudnns_that_goes_unreported_exists_in_c() {
    let parts = tree(&repository().join("compat"));
    let texts = parts.iter().filter(|it| it.0.starts_with("cudnn"));
    let text = String::from_iter(texts.map(|it| String::from_utf8_lossy(it.1).replace("##", "_PASTE_")));
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let is_whole =
        |it: &&str| it.len() > 5 && !it.contains("_PASTE_") && !it.ends_with("Struct") && *it != "cudnnContext";
    let names = BTreeSet::from_iter(words.filter(|it| it.starts_with("cudnn")).filter(is_whole));
    assert!(names.len() > 120);
    let uses = String::from_iter(names.iter().map(|name| format!("__typeof__({name})* has_{name};\n")));
    let sandbox = Sandbox::new(&[("main.c", &format!("#include <cudnn.h>\n{uses}int main(void) {{}}\n"))]);
    sandbox.rewrite("");
    for sdk in sdks() {
        let line = "cc -std=c99 -fkeep-inline-functions -D__HIP_PLATFORM_AMD__ -I$SDK/include main.c -L$SDK/lib -lMIOpen -lamdhip64";
        shell(&sandbox, &sdk, line).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_kernel_in_a_string_compiles_through_hiprtc_with_nvccs_options() {
    let makefile = "main: main.cpp\n\tnvcc main.cpp -o main -lnvrtc -lcuda\n";
    for (layout, mode) in LAYOUTS.into_iter().zip(["", "--keep-cuda"]) {
        let sandbox = Sandbox::new(&[("main.cpp", include_str!("../compat/rtc.cpp")), ("Makefile", makefile)]);
        sandbox.rewrite(mode);
        let line = "export GPU_ARCH=gfx90a; make -s USE_HIP=1; ./main; grep -ac 'sum.kd' kernels.co; grep -ao gfx90a kernels.co";
        layout.run(&sandbox, line).exits(0).says("gfx90a");
    }
}

#[test]
#[ignore = "needs ROCm"]
fn cublaslts_descriptors_may_lie_in_the_callers_memory() {
    let source = "#include <cublasLt.h>
        #include <memory>
        std::unique_ptr<cublasLtMatmulDescOpaque_t, void (*)(cublasLtMatmulDesc_t)> own(cublasLtMatmulDesc_t it) { return {it, nullptr}; }
        struct Plan { cublasLtMatmulPreferenceOpaque_t wishes; };
        int choose(cublasLtHandle_t handle, Plan& plan, cublasLtMatmulHeuristicResult_t* best, int count) {
          cublasLtMatmulDescOpaque_t product = {};
          cublasLtMatrixLayoutOpaque_t a = {}, b = {};
          cublasLtMatmulDescInit(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
          cublasLtMatrixLayoutInit(&a, CUDA_R_32F, 4, 4, 4), cublasLtMatrixLayoutInit(&b, CUDA_R_32F, 4, 4, 4);
          cublasLtMatmulPreferenceInit(&plan.wishes);
          return cublasLtMatmulAlgoGetHeuristic(handle, &product, &a, &a, &b, &b, &plan.wishes, 1, best, &count);
        }\n";
    for (mode, folder) in [("", "."), ("--keep-cuda", "hip_compat/include")] {
        let sandbox = Sandbox::new(&[("main.cu", source)]);
        sandbox.run(&format!("check {mode}")).exits(0);
        sandbox.rewrite(mode);
        let line = format!("hipcc -std=c++20 -w -fsyntax-only --cuda-host-only -I{folder} main.cu");
        shell(&sandbox, &sdks()[0], &line).exits(0);
    }
}
