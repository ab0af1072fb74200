//! Both kinds of port find a real ROCm wherever it lies, and build with its compilers. These tests are ignored by default.

use crate::compilers::{LAYOUTS, Layout};
use crate::sandbox::{Sandbox, repository, tree};
use crate::toolchain::assert_has_kernel;

const MODES: [&str; 2] = ["", "--keep-cuda"];
const MAKE: &str = "make -j2 USE_HIP=1 GPU_ARCH=gfx90a";
const CMAKE: &str = "cmake -B build -DUSE_HIP=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a";
const KERNEL: &str = "__global__ void fill(int* p) { *p = 1; }\nvoid start() { fill<<<1, 1>>>(nullptr); }\n";
const SMALL: &[(&str, &str)] = &[
    ("fill.cu", KERNEL),
    (
        "main.cpp",
        "#include <cuda_runtime.h>\nvoid start();\nint main() { cudaFree(nullptr); start(); }\n",
    ),
    (
        "Makefile",
        "app: main.o\n\tnvcc -c fill.cu\n\t$(CXX) $^ fill.o -L/usr/local/cuda/lib64 -lcudart -o $@\n",
    ),
    (
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.21)\nproject(a CXX CUDA)\nadd_executable(app main.cpp fill.cu)\n\
         set_target_properties(app PROPERTIES LINKER_LANGUAGE CXX)\n",
    ),
];

/// Leaves AMD's folder on no path, and unknown to the loader.
const HIDE: &str = "rm /usr/bin/{hip,amdclang,rocm}* /etc/ld.so.cache";
/// Moves it into a Python environment, whose programs are launchers.
const AS_PIP: &str = r#"rm /usr/bin/{hip,amdclang,rocm}* /etc/ld.so.cache
    root=/venv/lib/site-packages/_rocm_sdk_devel; mount --mkdir --bind /opt/rocm $root; mount -t tmpfs tmpfs /opt
    sed -i 's/--rocm-path=[^ ]*//' $root/lib/llvm/bin/*.cfg; mkdir /venv/bin; PATH=/venv/bin:$PATH
    launcher() { printf '#!/bin/sh\n%s\n' "$2" >/venv/bin/$1; chmod +x /venv/bin/$1; }
    launcher rocm-sdk "echo $root"; for name in hipcc hipconfig amdclang++; do launcher $name "exec $root/bin/$name \"\$@\""; done"#;

fn ported(files: &[(&str, &str)], mode: &str) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.rewrite(mode);
    sandbox
}

#[test]
#[ignore = "needs ROCm"]
fn each_kind_of_build_passes_in_both_modes_and_both_layouts() {
    let files = tree(&repository().join("tests/fixtures/real-rocm"));
    for (mode, layout) in MODES.into_iter().flat_map(|mode| LAYOUTS.map(|layout| (mode, layout))) {
        let sandbox = Sandbox::with_tree(&files);
        sandbox.rewrite(mode);
        sandbox.run(&format!("check {mode}")).exits(0);
        for build in ["make", "language", "find-cuda"] {
            let line = if build == "make" {
                MAKE.to_owned()
            } else {
                format!("{CMAKE}; make -j2 -C build; mv build/app .")
            };
            layout
                .run(&sandbox, &format!("echo {mode} {layout:?}; cd {build}; {line}; ./app"))
                .exits(0);
            assert_has_kernel(&sandbox, &format!("{build}/app"), "scale");
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn rocm_is_found_on_no_path_with_no_hipcc_and_in_a_python_environment() {
    let has_path = "for program in app build/app; do readelf -d $program | grep 'RUNPATH.*rocm'; done";
    for machine in [&format!("{HIDE} /opt/rocm/bin/hip{{cc,config}}"), AS_PIP] {
        for mode in MODES {
            let line =
                format!("{machine}\n{MAKE}; {CMAKE}; make -C build; {has_path}; hipify-ts check --compile {mode}");
            Layout::Opt
                .run(&ported(SMALL, mode), &line)
                .exits(0)
                .says("nor the compiler found anything");
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn hipcc_serves_if_it_is_named() {
    let makefile = "app: fill.cu main.c\n\tnvcc -include first.cuh -c fill.cu\n\tnvcc -std=c++17 -include first.cuh main.c fill.o -o $@\n";
    let main = "#include <stdlib.h>\nint main(void) { char* class = malloc(1); free(class); return FIRST; }\n";
    let files = [
        ("Makefile", makefile),
        ("fill.cu", KERNEL),
        ("main.c", main),
        ("first.cuh", "#define FIRST 0\n"),
    ];
    for (mode, layout) in MODES.into_iter().zip(LAYOUTS) {
        layout
            .run(
                &ported(&files, mode),
                &format!("ROCM_PATH=$(hipconfig -R) {MAKE} HIPCC=hipcc; ./app"),
            )
            .exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn with_no_rocm_each_says_where_it_looked() {
    let none = format!("{HIDE}; mount -t tmpfs tmpfs /opt");
    for mode in MODES {
        let sandbox = ported(SMALL, mode);
        for (command, code) in [(MAKE, 2), (CMAKE, 1), ("hipify-ts check --compile", 2)] {
            let ran = Layout::Opt.run(&sandbox, &format!("{none}; {command}"));
            ran.exits(code).says("ROCm was not found").says("/opt/rocm");
        }
        Layout::Opt
            .run(&sandbox, &format!("ROCM_PATH=/mistyped {MAKE}"))
            .exits(2)
            .says("ROCM_PATH is /mistyped");
    }
    let optional = [
        ("Makefile", "GPU := nvcc -I/usr/local/cuda/include\nplain:\n\ttrue\n"),
        (
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.21)\nproject(a NONE)\nfind_package(CUDA)\n",
        ),
    ];
    Layout::Opt
        .run(&ported(&optional, ""), &format!("{none}; make; cmake -B build"))
        .exits(0);
}

#[test]
#[ignore = "needs ROCm"]
fn a_compiler_that_fails_cmakes_first_test_says_why() {
    let run = |line: &str| Layout::Opt.run(&ported(SMALL, "--keep-cuda"), line).exits(1);
    run(&CMAKE.replace("gfx90a", "gfx9999")).says("architecture: gfx9999");
    for generator in ["", "-G Ninja"] {
        let linker = "printf '#!/bin/sh\\necho the real cause; exit 1\\n' >/usr/bin/linker; chmod +x /usr/bin/linker";
        let ran = run(&format!("{linker}; CUDAHOSTCXX=/usr/bin/linker {CMAKE} {generator}"));
        assert!(!ran.says("the real cause").stderr.contains("invalid CUDA compiler"));
    }
}

#[test]
#[ignore = "needs ROCm"]
fn no_gpu_is_chosen_in_silence() {
    let own_gpu = "printf '#!/bin/sh\\necho gfx000; echo gfx1100\\n' >/opt/rocm/bin/rocm_agent_enumerator";
    for (mode, code) in MODES.into_iter().zip([0, 1]) {
        let sandbox = ported(SMALL, mode);
        let run = |line: &str| Layout::Opt.run(&sandbox, line);
        run("cmake -B build -DUSE_HIP=ON")
            .exits(code)
            .says("-DCMAKE_HIP_ARCHITECTURES=");
        run("make -B USE_HIP=1").exits(0).says("GPU_ARCH is not set");
        run(&format!("{own_gpu}; make -B USE_HIP=1; grep -q gfx1100 app"))
            .exits(0)
            .says("the machine's own gfx1100");
        run("make -B USE_HIP=1 GPU_ARCH=MI300").says("GPU_ARCH is MI300");
        let named = run("make -B USE_HIP=1 GPU_ARCH='gfx942 gfx1030'; grep -q gfx942 app; grep -q gfx1030 app");
        assert!(!named.exits(0).stderr.contains("GPU_ARCH"));
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_host_file_gets_a_pass_for_the_gpu_only_if_it_needs_one() {
    let plain = "#include <cuda_runtime.h>\n#include <cublas_v2.h>\n#if defined(__HIP__) || !defined(_OPENMP)\n#error\n#endif\n";
    let files = [
        (
            "Makefile",
            "all:\n\tnvcc -Xcompiler -fopenmp -c plain.cpp\n\tnvcc -c vectors.cpp\n",
        ),
        ("plain.cpp", plain),
        (
            "vectors.cpp",
            "#include \"vectors.h\"\nvoid grow(Vector& it) { it.resize(9); }\n",
        ),
        (
            "vectors.h",
            "#include <thrust/device_vector.h>\nusing Vector = thrust::device_vector<int>;\n",
        ),
    ];
    for (mode, layout) in MODES.into_iter().zip(LAYOUTS) {
        let line = format!("{MAKE}; grep -q gfx90a vectors.o; ! grep -q gfx90a plain.o");
        layout.run(&ported(&files, mode), &line).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn only_the_host_compilers_own_warnings_stop_a_strict_build() {
    let strict = "-Wall -Wextra -Wpedantic -Werror -Werror=sign-compare -Werror=unused-result";
    let makefile = format!(
        "STRICT = {strict}\nall:\n\tnvcc -Werror all-warnings -Xcompiler \"$(STRICT)\" -c a.cu\n\t\
         g++ -isystem /usr/local/cuda/include $(STRICT) -c b.cpp\n"
    );
    let lists = format!(
        "cmake_minimum_required(VERSION 3.21)\nproject(a CXX CUDA)\nadd_library(strict INTERFACE)\n\
         target_compile_options(strict INTERFACE {strict})\nadd_library(a SHARED a.cu b.cpp)\ntarget_link_libraries(a strict)\n"
    );
    let kernel = "class Cell { int unread; };\n__global__ void k(int* p, int n) { if (threadIdx.x < n) *p = 0; }\n";
    let host = "#include <cuda.h>\n#include <cuda_runtime.h>\n#include <cstdlib>\n\
        void drop(void* p, CUcontext context) { cudaFree(p); cuCtxDestroy(context); }\n";
    for (mode, layout) in MODES.into_iter().zip(LAYOUTS) {
        let sandbox = ported(
            &[
                ("Makefile", &makefile),
                ("CMakeLists.txt", &lists),
                ("a.cu", kernel),
                ("b.cpp", host),
            ],
            mode,
        );
        layout
            .run(&sandbox, &format!("{MAKE}; {CMAKE}; make -C build"))
            .exits(0);
        sandbox.write("b.cpp", sandbox.read("b.cpp") + "void idle() { int unused; }\n");
        for build in [MAKE, "make -C build"] {
            layout.run(&sandbox, build).exits(2).says("-Werror=unused-variable");
        }
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_device_link_registers_each_kernel_once_with_either_offload_driver() {
    let makefile = "all: a.o b.o\n\tnvcc -dlink $^ -o gpu.o\n\tar rc libboth.a gpu.o $^\n\tg++ -L. -lboth -lcudart -o by_host\n\t\
        nvcc gpu.o $^ -o linked\n\tnvcc $^ -o unlinked\n%.o: %.cu\n\tnvcc -dc $<\n";
    let user = "#include <nvtx3/nvToolsExt.h>\n__device__ int read();\n__global__ void fill(int* p) { *p = read(); }\nint main() {}\n";
    let spy =
        "int puts(const char*);\nvoid __hipRegisterFunction(void* code, void* stub, char* name) { puts(name); }\n";
    let files = [
        ("Makefile", makefile),
        ("a.cu", user),
        ("b.cu", "__device__ int read() { return 1; }\n"),
        ("spy.c", spy),
    ];
    for (mode, driver) in MODES
        .into_iter()
        .zip(["--no-offload-new-driver", "--offload-new-driver"])
    {
        let sandbox = ported(&files, mode);
        let line = format!(
            "{MAKE} -s HIPFLAGS={driver}; cc -shared spy.c -o spy.so
             for program in by_host linked unlinked; do LD_PRELOAD=./spy.so ./$program; done"
        );
        assert_eq!(
            Layout::Opt.run(&sandbox, &line).exits(0).text(),
            "_Z4fillPi\n".repeat(3)
        );
        assert_has_kernel(&sandbox, "by_host", "fill");
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_subfolders_makefile_builds_by_itself_and_under_the_top() {
    let files = [
        ("Makefile", "all:\n\t$(MAKE) -B -C samples/first\n"),
        ("rules.mk", "GPU = nvcc\n%.o: %.cu\n\t$(GPU) -c $<\n"),
        ("samples/first/Makefile", "all: fill.o\ninclude ../../rules.mk\n"),
        ("samples/first/fill.cu", KERNEL),
    ];
    for mode in MODES {
        Layout::Opt
            .run(&ported(&files, mode), &format!("(cd samples/first; {MAKE}); {MAKE}"))
            .exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn run_shows_pytorch_the_rocm_that_a_build_would_find() {
    let builder = "import os\nIS_HIP_EXTENSION = False\nprint(os.environ.get('ROCM_HOME'), os.environ.get('ROCM_PATH'))\n\
        os.system(os.environ.get('PYTORCH_NVCC', '$ROCM_HOME/bin/hipcc') + ' --offload-arch=gfx90a -c fill.hip')\n";
    let sandbox = Sandbox::new(&[
        ("torch/__init__.py", "from . import version\n"),
        ("torch/version.py", "hip = '7.2.0'\n"),
        ("torch/utils/cpp_extension.py", builder),
        ("torch/utils/hipify/hipify_python.py", ""),
        ("torch/utils/hipify/version.py", "__version__ = '2.0.0'\n"),
        ("fill.hip", &format!("#include <hip/hip_runtime.h>\n{KERNEL}")),
    ]);
    let run = "hipify-ts run -- python3 -c 'import torch.utils.cpp_extension'; rm fill.o";
    for (layout, machine, folders) in [
        (Layout::Usr, "export ROCM_PATH=/usr", "/usr None"),
        (
            Layout::Opt,
            &format!("{HIDE} /opt/rocm/bin/hipcc"),
            "/opt/rocm /opt/rocm",
        ),
        (Layout::Opt, AS_PIP, "/venv/lib/site-packages/_rocm_sdk_devel /venv"),
    ] {
        layout
            .run(&sandbox, &format!("{machine}\n{run}"))
            .exits(0)
            .says(folders);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_makefile_may_probe_nvcc_and_keep_a_gpu_arch_of_its_own() {
    let makefile = "GPU_ARCH ?= 70\nNVCC := $(shell which nvcc)\nTOP := $(shell dirname $(shell dirname $(NVCC)))\n\
        all: aligned\n\ttest -x /usr/local/cuda/bin/nvcc && test -d /usr/local/cuda && test -d $(TOP)/include\n\t\
        $(NVCC) --help\n\techo 'int main() {}' | $(NVCC) -x cu -c - -o /dev/null\n\t$(NVCC) -c empty.s\n\t\
        $(NVCC) -arch=sm_$(GPU_ARCH) -DSM=$(GPU_ARCH) -MMD -o app app.cu empty.o\n\t$(MAKE) -C below\n\
        aligned: LDLIBS = -L/usr/local/cuda/lib64 -lcudart\nexport GPU_ARCH\n";
    let aligned = "#include <cuda_runtime.h>\nstruct __align__(16) Row { float first; };\n\
        __host__ __device__ inline float first(Row row) { return row.first; }\nint main() {}\n";
    let files = [
        ("Makefile", makefile),
        ("below/Makefile", "all:\n\ttest $(GPU_ARCH) = 70\n"),
        (
            "app.cu",
            &format!("static_assert(SM == 70, \"\");\n{KERNEL}int main() {{}}\n"),
        ),
        ("aligned.cpp", aligned),
        ("empty.s", ".text\n"),
    ];
    for (mode, layout) in MODES.into_iter().zip([Layout::Opt, Layout::Usr]) {
        let line = format!("{MAKE}; grep -q gfx90a app; grep '^app: app.cu' app.d");
        layout.run(&ported(&files, mode), &line).exits(0);
    }
}

#[test]
#[ignore = "needs ROCm"]
fn a_makefile_may_be_copied_or_linked_to_another_depth() {
    let sandbox = Sandbox::new(&[
        (
            "Makefile",
            "include site.mk\nall:\n\t$(NVCC) -c fill.cu\n\t$(MAKE) -C a/b\n",
        ),
        ("sites/linux.mk", "NVCC = nvcc\n"),
        ("common/Makefile", "all:\n\tnvcc -c ../../fill.cu\n"),
        ("fill.cu", KERNEL),
    ]);
    let line = "mkdir -p a/b; ln -s ../../common/Makefile a/b; hipify-ts rewrite; hipify-ts rewrite --check; cp sites/linux.mk site.mk";
    Layout::Opt
        .run(&sandbox, &format!("{line}; {MAKE}; ls fill.o a/b/fill.o"))
        .exits(0);
}

#[test]
#[ignore = "needs ROCm"]
fn a_custom_command_gets_flags_that_were_left_as_nvccs() {
    let lists = "cmake_minimum_required(VERSION 3.21)\nproject(a CXX)\nfind_package(CUDA REQUIRED)\nset(HOST -fPIC)\n\
        set(FLAGS -Xcompiler ${HOST} --use_fast_math)\n\
        add_custom_target(fill ALL COMMAND ${CUDA_NVCC_EXECUTABLE} ${FLAGS} -c ${CMAKE_SOURCE_DIR}/fill.cu)\n";
    let sandbox = ported(&[("CMakeLists.txt", lists), ("fill.cu", KERNEL)], "");
    Layout::Opt
        .run(&sandbox, &format!("{CMAKE}; make -C build; ls build/fill.o"))
        .exits(0);
}
