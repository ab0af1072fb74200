//! What a one-way port does to build files, and that the results build.

use crate::compilers::{Layout, cuda};
use crate::sandbox::{Ran, Sandbox};
use crate::tables::table;

const KERNEL: (&str, &str) = (
    "a.cu",
    "__global__ void fill(int* p) { p[threadIdx.x] = 1; }\nint main() {}\n",
);
const THRUST: &str =
    "#include <thrust/device_vector.h>\nint count(const thrust::device_vector<int>& v) { return v.size(); }\n";
const CMAKE: &str = "cmake -S . -B out -DCMAKE_HIP_ARCHITECTURES=gfx90a";
const INCLUDE: &str = "include $(dir $(lastword $(MAKEFILE_LIST)))HipCompat.mk\n\n";

fn ported(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.rewrite("");
    sandbox.rewrite("--check");
    sandbox
}

#[test]
fn flags_are_ported_in_every_spelling() {
    for (old, new) in [
        (
            "-DA=1,B=2 -Ix,y --define-macro C -D'F(a,b)'",
            "-DA=1 -DB=2 -Ix -Iy -DC -D'F(a,b)'",
        ),
        (
            "--library cublas,cufft -lcuda -lcudart --output-file=app",
            "-lhipblas -lhipfft -lamdhip64 -o app",
        ),
        (
            "--machine 64 --default-stream null --diag-error 1 --compile",
            "-m64 -fgpu-default-stream=legacy -c",
        ),
        (
            "-Werror reorder,cross-execution-space-call -t4 -x c++",
            "-Werror=reorder -x c++",
        ),
        ("-Xcompiler -ffast-math,-fPIC -O0", "-Xarch_host -ffast-math -fPIC -O0"),
        (
            "\"-arch=sm_70\" '-DNAME=\"a\"' -odir build -o app",
            "$(addprefix --offload-arch=,$(GPU_ARCH)) '-DNAME=\"a\"' -odir build -o app",
        ),
        (
            "$(addprefix -I,$(DIRS)) -Xcompiler -fPIC $(shell wc -G) $(if $(DEBUG),-lineinfo)",
            "$(addprefix -I,$(DIRS)) -fPIC $(shell wc -G) $(if $(DEBUG),-gline-tables-only)",
        ),
        ("-std=c++03 -Werror all-warnings", "-std=c++11 -Werror"),
    ] {
        let sandbox = ported(&[KERNEL, ("Makefile", &format!("app:\n\tnvcc a.cu {old}\n"))]);
        assert_eq!(
            sandbox.read("Makefile"),
            format!("{INCLUDE}app:\n\t$(HIPCC) a.cu {new}\n")
        );
    }
}

#[test]
fn flags_that_others_get_too_stay_valid_for_them() {
    let shared = "FLAGS = -Ofast -ffinite-math-only -Werror\napp:\n\tnvcc $(FLAGS) a.cu\n\tg++ $(FLAGS) b.cpp\n";
    let text = ported(&[KERNEL, ("Makefile", shared)]).read("Makefile");
    assert_eq!(text, INCLUDE.to_owned() + &shared.replace("nvcc", "$(HIPCC)"));

    let native = "app:\n\thipcc -O0 -Werror -DPAIR=1,2 a.cu\n";
    assert_eq!(ported(&[KERNEL, ("Makefile", native)]).read("Makefile"), native);
}

#[test]
fn a_dropped_or_reported_flag_has_its_reason() {
    for row in table("nvcc_flags.tsv").iter().skip(1) {
        assert_eq!(row[5] != "-", matches!(&*row[2], "-" | "!" | "<step>"), "{row:?}");
    }
}

#[test]
#[ignore = "needs nvcc"]
fn the_table_has_every_option_of_nvccs() {
    let help = Ran::of(&mut Sandbox::new(&[]).command(cuda().join("bin/nvcc"), "--help"), b"").text();
    let rows = table("nvcc_flags.tsv");
    let known: Vec<_> = rows
        .iter()
        .flat_map(|row| &row[..2])
        .filter_map(|name| name.split('=').next())
        .collect();
    let words = help
        .lines()
        .filter(|line| line.starts_with("--"))
        .flat_map(str::split_whitespace);
    let spellings: Vec<_> = words
        .map(|word| word.trim_matches(['(', ')']))
        .filter(|word| word.starts_with('-'))
        .collect();
    assert!(spellings.len() > 250);
    assert_eq!(spellings.iter().find(|word| !known.contains(word)), None);
}

#[test]
fn makefiles_that_share_variables_are_ported_together() {
    let sandbox = ported(&[
        (
            "Makefile",
            "HEADERS = /usr/local/cuda/include\nRUNTIME = cudart\nexport\nall:\n\t$(MAKE) -C src\n",
        ),
        ("src/flags.mk", "STANDARD = -std=c++14\nGPU = nvcc\n"),
        (
            "src/Makefile",
            "include flags.mk\napp:\n\tcc -I$(HEADERS) -c host.c\n\t$(GPU) $(STANDARD) -G a.cu -l$(RUNTIME)\n",
        ),
        ("src/a.cu", THRUST),
    ]);
    assert!(sandbox.read("Makefile").contains("RUNTIME = amdhip64\n"));
    assert!(
        sandbox
            .read("src/flags.mk")
            .ends_with(")../HipCompat.mk\n\nSTANDARD = -std=c++17\nGPU = $(HIPCC)\n")
    );
    assert!(sandbox.read("src/Makefile").ends_with(
        "\tcc -I$(HEADERS) $(ROCM_FLAGS) -c host.c\n\t$(GPU) $(STANDARD) -g -D__CUDACC_DEBUG__ -Xarch_device -O0 a.cu -l$(RUNTIME)\n"
    ));
}

#[test]
fn a_host_compiler_is_shown_rocm_if_no_flag_showed_it_the_toolkit() {
    let makefile = "CPP = g++-12\napp:\n\tnvcc -c a.cu\n\tgcc-ar rc a.a a.o\n\t$(CPP) -I$(HEADERS) host.cpp a.o\n";
    let host = ("host.cpp", "#include <cuda_runtime.h>\n");
    let text = ported(&[KERNEL, host, ("Makefile", makefile)]).read("Makefile");
    assert!(
        text.ends_with("\t$(CPP) $(ROCM_FLAGS) -I$(HEADERS) host.cpp a.o\n"),
        "{text}"
    );
    assert!(text.contains("\tgcc-ar rc a.a"));

    let text = ported(&[KERNEL, ("host.cpp", "int plain;\n"), ("Makefile", makefile)]).read("Makefile");
    assert_eq!(text, INCLUDE.to_owned() + &makefile.replace("nvcc", "$(HIPCC)"));
}

#[test]
fn a_value_that_names_cuda_does_not_make_a_variable_nvccs() {
    let cmake = "project(a CXX CUDA)\nset(CMAKE_CXX_FLAGS \"-Ofast -DCUDA_ARCH=61\")\nfind_path(HEADERS nccl.h)\n";
    let text = ported(&[KERNEL, ("CMakeLists.txt", cmake)]).read("CMakeLists.txt");
    assert!(
        text.ends_with("\"-Ofast -DCUDA_ARCH=61\")\nfind_path(HEADERS rccl/rccl.h)\n"),
        "{text}"
    );
}

#[test]
fn a_test_for_the_toolkits_folder_asks_for_rocms() {
    let makefile = "ifneq (,$(wildcard /usr/local/cuda))\nGPU = nvcc\nendif\n";
    let text = ported(&[KERNEL, ("Makefile", makefile)]).read("Makefile");
    assert!(text.contains("ifneq (,$(wildcard $(ROCM_PATH)))"), "{text}");
}

#[test]
fn a_search_for_nvcc_finds_the_compiler_or_rocms_folder() {
    for (old, new) in [
        (
            "ifeq ($(shell which nvcc),)\nendif",
            "ifeq ($(shell which $(HIPCC)),)\nendif",
        ),
        (
            "ifeq (, $(shell command -v nvcc 2>/dev/null))\nendif",
            "ifeq (, $(shell command -v $(HIPCC) 2>/dev/null))\nendif",
        ),
        (
            "ifneq (\"$(wildcard $(CUDA_HOME)/bin/nvcc)\",\"\")\nendif",
            "ifneq (\"$(wildcard $(HIPCC))\",\"\")\nendif",
        ),
        (
            "CC = nvcc\nifeq ($(CC),nvcc)\nendif",
            "CC = $(HIPCC)\nifeq ($(CC),$(HIPCC))\nendif",
        ),
        (
            "TOP := $(dir $(shell which nvcc))..",
            "TOP := $(dir $(shell which $(ROCM_PATH)/bin/hipcc))..",
        ),
        (
            "GPU = nvcc\nTOP := $(patsubst %/bin/nvcc,%,$(GPU))\nV := $(shell $(GPU) -V | sed 1d)",
            "GPU = $(HIPCC)\nTOP := $(patsubst %/bin/hipcc,%,$(ROCM_PATH)/bin/hipcc)\nV := $(shell $(GPU) --version | sed 1d)",
        ),
        (
            "CC = nvcc\nifeq ($(notdir $(CC)),nvcc)\nendif\napp_$(CC):\n\t@-$(CC) a.cu\n\t$(CUDA_HOME)/bin/$(CC) a.cu",
            "CC = $(HIPCC)\nifeq ($(notdir $(CC:$(HIPCC)=nvcc)),nvcc)\nendif\napp_$(CC:$(HIPCC)=nvcc):\n\t@-$(CC) a.cu\n\t$(CC) a.cu",
        ),
        ("GPU = $(BIN)nvcc", "GPU = $(HIPCC)"),
    ] {
        let text = ported(&[KERNEL, ("Makefile", &format!("{old}\n"))]).read("Makefile");
        assert_eq!(text, format!("{INCLUDE}{new}\n"));
    }
}

#[test]
fn a_library_folder_that_a_variable_names_becomes_rocms() {
    for folder in ["lib${BITS}", "$(libdir)", "$(LIB_ARCH)"] {
        let makefile = format!("app:\n\tnvcc -c a.cu\n\tgcc a.o -L$(CUDA_HOME)/{folder} -I$(CUDA_HOME)/$(EXTRAS)\n");
        let text = ported(&[KERNEL, ("Makefile", &makefile)]).read("Makefile");
        assert!(
            text.contains(" -L$(ROCM_PATH)/lib -I$(CUDA_HOME)/$(EXTRAS)\n"),
            "{text}"
        );
    }
}

#[test]
fn another_compilers_flag_of_the_same_name_stays() {
    let makefile = "EXACT_INTEL = -prec-div -prec-sqrt\napp:\n\tnvcc -prec-div true a.cu\n";
    let text = ported(&[KERNEL, ("Makefile", makefile)]).read("Makefile");
    assert_eq!(
        text,
        format!("{INCLUDE}EXACT_INTEL = -prec-div -prec-sqrt\napp:\n\t$(HIPCC) a.cu\n")
    );
}

#[test]
fn what_loses_its_last_flag_or_command_stays_valid() {
    let cmake = "project(a CUDA)\nif(WIN32)\n  set(CUDA_GPU \"-arch=sm_86\")\nelse()\n  set(CMAKE_CUDA_ARCHITECTURES 70)\nendif()\n\
        set_source_files_properties(a.cu PROPERTIES COMPILE_FLAGS ${CUDA_GPU})\n";
    let text = ported(&[KERNEL, ("CMakeLists.txt", cmake)]).read("CMakeLists.txt");
    let end = "if(WIN32)\n  set(CUDA_GPU \"\")\nendif()\nset_source_files_properties(a.cu PROPERTIES COMPILE_FLAGS \"${CUDA_GPU}\")\n";
    assert!(text.ends_with(end), "{text}");
}

#[test]
fn a_projects_own_variable_stays_and_a_dropped_ones_choices_go() {
    let own = "set(CUDA_COMPILER nvcc CACHE STRING \"\")\n";
    let dropped = "set(CMAKE_CUDA_ARCHITECTURES 70 CACHE STRING \"\")\nset_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY STRINGS 70 80)\n";
    let sandbox = ported(&[KERNEL, ("CMakeLists.txt", &format!("project(a CUDA)\n{own}{dropped}"))]);
    assert!(
        sandbox
            .read("CMakeLists.txt")
            .ends_with(&format!("project(a HIP)\n{own}"))
    );
}

#[test]
fn a_variable_that_any_file_of_the_build_sets_is_the_projects() {
    let own = "set(CUDA_LIBRARY one two)\nset(CUDA_VERSION 11.8)\nset(CUDA_STANDARD 17)\nlist(APPEND CUDA_NVCC_FLAGS -DONE)\n\
        set(CUDA_SEPARABLE_COMPILATION ON)\nset(CUDA_FOUND ON)\nset(CMAKE_CUDA_PATH here)\nset(CUDA_INCLUDE_DIRS here)\n";
    let uses = "if(CUDA_FOUND)\n  use(${CUDA_LIBRARY} ${CUDA_VERSION} ${CUDA_NVCC_FLAGS} ${CMAKE_CUDA_PATH} ${CUDA_INCLUDE_DIRS})\nendif()\n\
        set_property(TARGET a PROPERTY CUDA_STANDARD ${CUDA_STANDARD})\n";
    let top = (
        "CMakeLists.txt",
        "project(a CUDA)\ninclude(FindCUDAOwn.cmake)\nadd_subdirectory(app)\n",
    );
    let sandbox = ported(&[KERNEL, top, ("FindCUDAOwn.cmake", own), ("app/CMakeLists.txt", uses)]);
    assert_eq!(sandbox.read("FindCUDAOwn.cmake"), own);
    assert_eq!(
        sandbox.read("app/CMakeLists.txt"),
        uses.replace("PROPERTY CUDA", "PROPERTY HIP")
    );

    let added =
        "project(a)\nfind_package(CUDA REQUIRED)\nlist(APPEND CUDA_CUFFT_LIBRARIES m)\nuse(${CUDA_CUFFT_LIBRARIES})\n";
    let text = ported(&[KERNEL, ("CMakeLists.txt", added)]).read("CMakeLists.txt");
    let end =
        "set(CUDA_CUFFT_LIBRARIES hip::hipfft)\nlist(APPEND CUDA_CUFFT_LIBRARIES m)\nuse(${CUDA_CUFFT_LIBRARIES})\n";
    assert!(text.ends_with(end), "{text}");

    let makefile =
        "SOURCES = src\nCUDA_DIR = $(SOURCES)/cuda\napp:\n\tnvcc -I$(CUDA_DIR)/include -L$(CUDA_DIR)/lib a.cu\n";
    let text = ported(&[KERNEL, ("Makefile", makefile)]).read("Makefile");
    assert_eq!(text, INCLUDE.to_owned() + &makefile.replace("nvcc", "$(HIPCC)"));
}

#[test]
fn a_cmake_command_that_is_not_understood_keeps_all_its_flags_and_is_reported() {
    for command in [
        r#"add_compile_options(-lineinfo -Xcompiler="\"/W3 /utf-8\"")"#,
        r#"list(TRANSFORM muted PREPEND "-Xcudafe --diag_suppress=")"#,
        r#"string(REPLACE ";" " -gencode " flags "${codes}")"#,
        "add_compile_options($<IF:$<CONFIG:Debug>,-G,-lineinfo> --use_fast_math)",
        "set(flags --use_fast_math -Xcompiler=${joined})",
        "set(prefix -Xptxas PARENT_SCOPE)",
    ] {
        let sandbox = ported(&[KERNEL, ("CMakeLists.txt", &format!("project(a CUDA)\n{command}\n"))]);
        assert!(
            sandbox.read("CMakeLists.txt").ends_with(&format!("{command}\n")),
            "{command}"
        );
        sandbox.run("check").exits(1).says("CMakeLists.txt:3");
        assert!(sandbox.path("hipcc-compat").exists());
    }
    for text in [
        "target_compile_definitions(a PRIVATE BUILT=\"-O3 -lineinfo\")\n",
        "add_compile_options(\"-DBUILT=with -lineinfo\")\n",
    ] {
        let sandbox = ported(&[KERNEL, ("CMakeLists.txt", &format!("project(a CUDA)\n{text}"))]);
        assert!(sandbox.read("CMakeLists.txt").ends_with(text) && !sandbox.path("hipcc-compat").exists());
    }
}

#[test]
fn makefiles_of_other_tools_are_left_alone() {
    let others = [
        ("Makefile.win", "a.exe: a.cu\n\tnvcc -lineinfo $** -o $@\n"),
        ("Makefile.bsd", ".include <bsd.prog.mk>\nCC = nvcc\n"),
        ("Makefile.PL", "system('nvcc -c a.cu');\n"),
        ("Makefile.toml", "[tasks.gpu]\ncommand = \"nvcc\"\n"),
        ("Makefile.am", "NVCC = nvcc\n"),
    ];
    let sandbox = ported(&others);
    assert_eq!(sandbox.tree(), Sandbox::new(&others).tree());
}

#[test]
fn hipcub_takes_the_place_of_a_copy_of_cub() {
    let ptx = "namespace cub { __device__ inline void quit() { asm(\"exit;\"); cudaError_t none; } }\n";
    let sandbox = ported(&[
        (
            "a.cu",
            "#include \"extern/cub/cub.cuh\"\nusing Sum = cub::BlockReduce<int, 64>;\n",
        ),
        ("extern/cub/cub.cuh", "#include \"util_ptx.cuh\"\n"),
        ("extern/cub/util_ptx.cuh", ptx),
        ("extern/cub/util_type.cuh", ""),
    ]);
    assert!(
        sandbox
            .read("a.cu")
            .ends_with("#include \"hipcub/hipcub.hpp\"\nusing Sum = hipcub::BlockReduce<int, 64>;\n")
    );
    assert_eq!(sandbox.read("extern/cub/util_ptx.cuh"), ptx);
    sandbox.run("check").exits(0);
}

#[test]
fn a_cmake_file_is_left_clean() {
    let old = "project(a CXX CUDA)\nif(CUDA_VERSION LESS 11)\n  set(CMAKE_CUDA_ARCHITECTURES 35)\nelse()\n  \
        list(APPEND CUDA_NVCC_FLAGS -Xptxas -v)\nendif()\nadd_subdirectory(src)\n";
    let below = "find_package(CUDAToolkit REQUIRED)\nadd_library(a ../a.cu)\ntarget_link_libraries(a CUDA::cudart CUDA::cuda_driver)\n\
        set_target_properties(a PROPERTIES CUDA_ARCHITECTURES 70 80 VERSION 1)\n";
    let sandbox = ported(&[KERNEL, ("CMakeLists.txt", old), ("src/CMakeLists.txt", below)]);
    assert_eq!(
        sandbox.read("CMakeLists.txt"),
        "include(\"${CMAKE_CURRENT_LIST_DIR}/HipCompat.cmake\")\nproject(a CXX HIP)\nadd_subdirectory(src)\n"
    );
    assert_eq!(
        sandbox.read("src/CMakeLists.txt"),
        "find_package(hip REQUIRED)\nadd_library(a ../a.cu)\ntarget_link_libraries(a hip::host)\nset_target_properties(a PROPERTIES VERSION 1)\n"
    );
    assert_eq!(sandbox.read("HipCompat.cmake"), sandbox.run("emit compat-cmake").text());
}

#[test]
fn an_output_folder_gets_the_module_and_keeps_it_current() {
    let sandbox = Sandbox::new(&[KERNEL, ("CMakeLists.txt", "project(a CUDA)\n")]);
    sandbox.rewrite("-o out");
    sandbox.rewrite("-o out --check");
    assert!(sandbox.path("out/HipCompat.cmake").exists() && !sandbox.path("HipCompat.cmake").exists());
    std::fs::remove_file(sandbox.path("out/HipCompat.cmake")).unwrap();
    sandbox.run("rewrite -o out --check").exits(1);
}

#[test]
fn what_is_left_of_cuda_in_any_build_file_is_reported() {
    let cmake = "project(a CUDA)\ncuda_detect_installed_gpus(found)\nset_property(TARGET a PROPERTY CUDA_PTX_COMPILATION ON)\n\
        add_custom_target(dump COMMAND cuobjdump a)\nfind_path(HEADERS npp.h)\nset(TOOLS ${CUDAToolkit_BIN_DIR})\n";
    let sandbox = Sandbox::new(&[
        ("CMakeLists.txt", cmake),
        ("Makefile.am", "# nvcc\nLIBS = -lcudart\n"),
        ("meson.build", "project('a', 'cuda')\n"),
        ("run.sh", "echo nvcc\nnvprof ./a\n"),
        ("setup.py", "home = environ['CUDA_HOME']\n"),
    ]);
    let report = sandbox.run("check --output-format concise").exits(1).text();
    let places: Vec<_> = report
        .lines()
        .map(|line| Vec::from_iter(line.split(':').take(2)).join(":"))
        .collect();
    let in_cmake = (2..=6).map(|line| format!("CMakeLists.txt:{line}"));
    let others = ["Makefile.am:2", "meson.build:1", "run.sh:2", "setup.py:1"].map(str::to_owned);
    assert_eq!(places, Vec::from_iter(in_cmake.chain(others)), "{report}");
}

#[test]
fn a_line_that_asks_nothing_of_the_reader_is_not_reported() {
    let tests = "if(CUDA_VERSION_MAJOR GREATER 9)\nendif()\n".repeat(3);
    let sandbox = Sandbox::new(&[
        ("a.cu", ""),
        ("CMakeLists.txt", &format!("project(a)\nfind_package(CUDA)\n{tests}")),
        ("Makefile.bkp", "a:\n\tcuobjdump a\n"),
        ("configure.ac", "AC_ARG_VAR([COMPILER], [the path of nvcc])\n"),
        ("run.sh", "mkdir -p ncu && cd ncu\nncu ./a\n"),
    ]);
    let report = sandbox.run("check --output-format concise").report();
    let places = report
        .lines()
        .map(|line| Vec::from_iter(line.split(':').take(2)).join(":"));
    assert_eq!(Vec::from_iter(places), ["CMakeLists.txt:3", "run.sh:2"], "{report}");
}

#[test]
#[ignore = "needs ROCm and CMake"]
fn the_module_does_what_nvcc_did() {
    let cmake = "cmake_minimum_required(VERSION 3.18)\nproject(a CXX CUDA)\nset(CMAKE_CXX_STANDARD 11)\nconfigure_file(made.cu.in made.cu)\n\
        add_library(plugin MODULE a.cu host.cpp entry.cpp ${PROJECT_BINARY_DIR}/made.cu)\n\
        set_property(TARGET plugin PROPERTY INTERPROCEDURAL_OPTIMIZATION TRUE)\ninstall(DIRECTORY include/ DESTINATION include)\n";
    let files = [
        KERNEL,
        ("CMakeLists.txt", cmake),
        ("host.cpp", THRUST),
        ("entry.cpp", "extern \"C\" int entry() { return 0; }\n"),
        (
            "made.cu.in",
            "int wait_for_@PROJECT_NAME@() { return cudaDeviceSynchronize(); }\n",
        ),
        (
            "include/lanes/first.h",
            "inline __device__ int first(int v) { return __shfl_sync(~0u, v, 0); }\n",
        ),
    ];
    let checks = "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_INSTALL_PREFIX=$PWD/out/usr; make -C out install
        nm -D out/libplugin.so | grep entry; rm -r include; hipcc -fsyntax-only -x hip out/usr/include/lanes/first.h";
    let optimises = "grep -e '-Xarch_device -O3' out/compile_commands.json";
    Layout::Opt
        .run(&ported(&files), &format!("{CMAKE} {checks}; {optimises}"))
        .exits(0);

    let kept = Sandbox::new(&files);
    kept.rewrite("--keep-cuda");
    Layout::Opt
        .run(&kept, &format!("{CMAKE} -DUSE_HIP=ON {checks}"))
        .exits(0);
}

#[test]
#[ignore = "needs ROCm, CMake and Make"]
fn host_sources_with_thrust_get_the_hip_compiler_where_cuda_is_kept() {
    let cmake = "cmake_minimum_required(VERSION 3.10)\nproject(a CXX)\nfind_package(CUDA REQUIRED)\n\
        find_package(CUDA REQUIRED)\ncuda_add_executable(a a.cu host.cpp)\n";
    let make = "a: a.cu host.o\n\tnvcc $^ -o $@\n";
    let sandbox = Sandbox::new(&[
        KERNEL,
        ("host.cpp", THRUST),
        ("CMakeLists.txt", cmake),
        ("Makefile", make),
    ]);
    sandbox.rewrite("--keep-cuda");
    Layout::Opt
        .run(
            &sandbox,
            &format!("make USE_HIP=1 GPU_ARCH=gfx90a; {CMAKE} -DUSE_HIP=ON; make -C out"),
        )
        .exits(0);
}

#[test]
#[ignore = "needs ROCm and CMake"]
fn quoted_flags_and_strict_hosts_build() {
    let cmake = "cmake_minimum_required(VERSION 3.10)\nproject(a CXX)\nfind_package(CUDA REQUIRED)\n\
        set(CMAKE_CXX_FLAGS \"-std=c++17 -Wall -Werror\")\nset(MORE \"-DONE=1 -DTWO=2\")\n\
        set(CUDA_NVCC_FLAGS \"${CUDA_NVCC_FLAGS} --compiler-options='-DTHREE=3  -Wall'\")\n\
        cuda_add_executable(a a.cu host.cpp OPTIONS ${MORE} -Xcompiler=\"-DFOUR=4\" -lineinfo)\n";
    let sandbox = ported(&[
        ("CMakeLists.txt", cmake),
        ("a.cu", "__device__ int row[] = {ONE, TWO, THREE, FOUR};\n"),
        (
            "host.cpp",
            "#include <cuda_runtime.h>\nint main() { cudaDeviceSynchronize(); }\n",
        ),
    ]);
    Layout::Opt.run(&sandbox, &format!("{CMAKE}; make -C out")).exits(0);
}

#[test]
#[ignore = "needs ROCm and CMake"]
fn the_hosts_flags_reach_what_they_did_under_find_cuda() {
    let cmake = "cmake_minimum_required(VERSION 3.10)\nproject(a CXX)\nfind_package(CUDA REQUIRED)\n\
        set(CMAKE_CXX_FLAGS [[-UWIDTH -D WIDTH=4 -DPAIR=1,2 '-DNAME=\"a>\"' -fopenmp]])\ncuda_add_executable(a a.cu host.cpp)\n";
    let host = "int main() {\n#pragma omp parallel\n  asm(\"\");\n}\n";
    let sandbox = ported(&[
        ("CMakeLists.txt", cmake),
        ("a.cu", "__device__ int row[WIDTH] = {PAIR, sizeof NAME};\n"),
        ("host.cpp", host),
    ]);
    Layout::Opt.run(&sandbox, &format!("{CMAKE}; make -C out")).exits(0);
}

#[test]
#[ignore = "needs ROCm and CMake"]
fn both_compilers_openmp_code_gets_one_runtime() {
    let cmake = "cmake_minimum_required(VERSION 3.18)\nproject(a CXX CUDA)\nfind_package(OpenMP)\nadd_executable(a a.cu host.cpp)\n\
        set(CMAKE_CUDA_FLAGS \"-Xcompiler -fopenmp\")\ntarget_link_libraries(a OpenMP::OpenMP_CXX)\n";
    let sum = |name| {
        format!(
            "#include <omp.h>\nint {name}() {{\n  int sum = 0;\n#pragma omp parallel num_threads(3) reduction(+ : sum)\n  \
            sum += omp_get_thread_num();\n  return sum;\n}}\n"
        )
    };
    let host = sum("by_gcc") + "int by_clang();\nint main() { return by_gcc() != 3 || by_clang() != 3; }\n";
    for (flags, switch) in [("", ""), ("--keep-cuda", "-DUSE_HIP=ON")] {
        let sandbox = Sandbox::new(&[
            ("CMakeLists.txt", cmake),
            ("a.cu", &sum("by_clang")),
            ("host.cpp", &host),
        ]);
        sandbox.rewrite(flags);
        Layout::Opt
            .run(&sandbox, &format!("{CMAKE} {switch}; make -C out; out/a"))
            .exits(0);
    }
    for (flags, linker) in [("", "nvcc"), ("--keep-cuda", "nvcc"), ("--keep-cuda", "g++")] {
        let makefile = format!(
            "a: a.cu host.cpp\n\tnvcc -Xcompiler -fopenmp -c a.cu\n\tg++ -fopenmp -c host.cpp\n\t{linker} a.o host.o -lgomp -lcudart -o a\n"
        );
        let sandbox = Sandbox::new(&[("Makefile", &makefile), ("a.cu", &sum("by_clang")), ("host.cpp", &host)]);
        sandbox.rewrite(flags);
        Layout::Opt
            .run(&sandbox, "make USE_HIP=1 GPU_ARCH=gfx90a; ./a")
            .exits(0);
    }
}

#[test]
#[ignore = "needs ROCm and CMake"]
fn find_cudas_probes_pass_with_only_the_compiler_named() {
    let cmake = "cmake_minimum_required(VERSION 3.10)\nproject(a CXX)\nfind_package(CUDA REQUIRED)\n\
        cuda_find_library_local_first(RUNTIME cudadevrt \"\")\n\
        try_compile(WORKS ${CMAKE_BINARY_DIR} ${CMAKE_SOURCE_DIR}/probe.cpp LINK_LIBRARIES ${CUDA_CUDART_LIBRARY}\n\
        CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${CUDA_INCLUDE_DIRS})\nif(NOT WORKS OR NOT RUNTIME)\n  message(FATAL_ERROR none)\nendif()\n";
    let probe = "#include <cuda_runtime.h>\nint main() { int count; return cudaGetDeviceCount(&count); }\n";
    let sandbox = ported(&[("CMakeLists.txt", cmake), ("probe.cpp", probe)]);
    let line = "GPU_ARCH=gfx90a cmake -B out -DCMAKE_HIP_COMPILER=/opt/rocm/bin/amdclang++";
    Layout::Opt.run(&sandbox, line).exits(0);
}
