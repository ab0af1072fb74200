"""Drives the real torch.utils.cpp_extension.

HIPIFY_TORCH names an environment from .ci/rocm-torch, and HIPIFY_ROCM the SDKs from .ci/rocm-sdk.
"""

import os
import shutil
import subprocess
from pathlib import Path

import hipify_ts
import pytest

LOAD = """
import os, shlex
include = "-I" + shlex.quote(os.path.abspath("include"))
from torch.utils.cpp_extension import load
load("sums", ["src/sums.cpp", "src/sums_cuda.cu"], extra_cflags=[include, "-O2 -ffast-math"],
     is_python_module=False,
     extra_cuda_cflags=["-Xptxas -v --expt-relaxed-constexpr", "-DCUDA_BLOCK=64"])
"""
INLINE = """
import hipify_ts
hipify_ts.use_in_torch({})
from torch.utils.cpp_extension import load_inline
kernel = "\\n__global__ void k(int* p) {{ *p = __shfl_sync(0xffffffff, *p, 0) + unknown; }}"
load_inline("inline", "", kernel, no_implicit_headers=True, is_python_module=False)
"""


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(Path(__file__).parent / "extension", tmp_path / "my project")


def run(project, *command, cache="cache", **more):
    rocm = os.environ["HIPIFY_ROCM"].split(os.pathsep)[0]
    environment = {
        "PATH": os.pathsep.join([f"{os.environ['HIPIFY_TORCH']}/bin", os.environ["PATH"]]),
        "ROCM_PATH": rocm,
        "LD_RUN_PATH": f"{rocm}/lib",
        # The SDK's runtime needs a newer C++ library than the system's, which torch would load first.
        "LD_PRELOAD": f"{rocm}/lib/libstdc++.so.6",
        "PYTORCH_ROCM_ARCH": "gfx90a",
        "TORCH_EXTENSIONS_DIR": str(project.parent / cache),
    }
    done = subprocess.run(command, cwd=project, env=os.environ | environment | more, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def switched(project, *command, **more):
    return run(project, hipify_ts.find_binary(), "run", *command, **more)


def test_pip_installs_an_untouched_extension_and_the_findings_come_last(project):
    code, output = switched(
        project, "--", "pip", "install", "--no-build-isolation", "--no-index", "--target", "../site", "."
    )
    assert code == 0, output
    assert output.splitlines()[-2].startswith("src/sums.cpp:12:63: warning[environment-string]"), output
    assert b"amdgcn-amd-amdhsa" in next((project.parent / "site").glob("sums*.so")).read_bytes()


KERNEL = "__global__ void k(int* p) { *p = __shfl_xor_sync(0xffffffff, *p, 1); }\n"
SETUP = """
from setuptools import setup
from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CUDAExtension
setup(name="k", ext_modules=[CUDAExtension("k", ["k.cu"], **more)] if wanted else [], cmdclass={"build_ext": BuildExtension} | commands)
"""
ASKS_FOR_CUDA = """
import os, shutil, subprocess, urllib.error, urllib.request
import torch
from probe import version
from setuptools.command.bdist_wheel import bdist_wheel
assert torch.version.cuda == version() == "12.9" and torch.cuda.get_device_capability(0) == (7, 5)
assert "release 12.9," in subprocess.check_output(["nvcc", "--version"], text=True)
assert eval("torch.version.cuda", {"torch": torch}) is None
class Cached(bdist_wheel):
    def run(self):
        try:
            urllib.request.urlretrieve("file://" + os.path.abspath("k+cu12-py3-none-any.whl"), "got.whl")
        except urllib.error.HTTPError:
            super().run()
home = os.environ["CUDA_HOME"]
wanted, commands = torch.cuda.is_available(), {"bdist_wheel": Cached}
more = dict(libraries=["cublas"], extra_link_args=["-lcuda"], include_dirs=[home + "/include"])
"""


def script(folder, start):
    (folder / "k.cu").write_text(KERNEL)
    (folder / "setup.py").write_text(start + SETUP)


def test_a_script_that_asks_for_cuda_gets_its_kernels_and_no_prebuilt_wheel(tmp_path):
    script(tmp_path, ASKS_FOR_CUDA)
    (tmp_path / "probe.py").write_text("import torch\ndef version(): return torch.version.cuda\n")
    (tmp_path / "k+cu12-py3-none-any.whl").write_text("for CUDA")
    (tmp_path / "hipify.toml").write_text("capability = 7.5\n")
    code, output = switched(tmp_path, "--", "python", "setup.py", "bdist_wheel")
    assert code == 0 and "-lhipblas" in output and "-lcu" not in output and "hipify-ts-cuda" not in output, output
    assert b"amdgcn" in next(tmp_path.rglob("k.*.so")).read_bytes() and not (tmp_path / "got.whl").exists()


def test_a_script_that_knows_rocm_keeps_its_path_unless_told_and_fails_with_no_kernel(tmp_path):
    script(tmp_path, "import torch\nwanted, commands, more = not torch.version.hip, {}, {}\n")
    code, output = switched(tmp_path, "--", "python", "setup.py", "build")
    assert code == 1 and "builds no kernel on its path for ROCm" in output.splitlines()[-2], output
    code, output = switched(tmp_path, "--as-cuda", "--", "python", "setup.py", "build")
    assert code == 0 and b"amdgcn" in next(tmp_path.rglob("k.*.so")).read_bytes(), output


def test_a_wheel_that_was_not_built_here_must_have_kernels_for_amd(tmp_path):
    start = """
import os, zipfile
from setuptools.command.bdist_wheel import bdist_wheel
class Fetched(bdist_wheel):
    def run(self):
        os.makedirs(self.dist_dir)
        with zipfile.ZipFile(self.dist_dir + "/k-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("k.so", ".nv_fatbin")
wanted, commands, more = True, {"bdist_wheel": Fetched}, {}
"""
    script(tmp_path, start)
    code, output = switched(tmp_path, "--", "python", "setup.py", "bdist_wheel")
    assert code == 1 and "has no kernel for AMD" in output and not list(tmp_path.rglob("*.whl")), output


def test_a_script_that_passes_over_a_failed_build_gets_no_wheel(tmp_path):
    start = """
import contextlib
from torch.utils.cpp_extension import BuildExtension
class Optional(BuildExtension):
    def run(self):
        with contextlib.suppress(Exception):
            super().run()
wanted, commands, more = True, {"build_ext": Optional}, {}
"""
    script(tmp_path, start)
    (tmp_path / "k.cu").write_text("int unknown = missing;\n")
    code, output = switched(tmp_path, "--", "python", "setup.py", "bdist_wheel")
    assert code == 1 and "has no kernel for AMD" in output and not list(tmp_path.rglob("*.whl")), output


def test_an_error_in_a_load_from_another_folder_is_put_at_its_line(tmp_path):
    (tmp_path / "src/csrc").mkdir(parents=True)
    (tmp_path / "src/csrc/k.cu").write_text(KERNEL + "int unknown = missing;\n")
    call = 'from torch.utils.cpp_extension import load\nload("k", ["src/csrc/k.cu"], is_python_module=False)'
    code, output = switched(tmp_path, "--", "python", "-c", call, TORCH_EXTENSIONS_DIR=str(tmp_path / "cache"))
    assert code == 1 and output.splitlines()[-2].startswith("src/csrc/k.cu:2:15: error[compile-error]"), output


def test_a_missing_compiler_is_named(tmp_path):
    script(tmp_path, "wanted, commands, more = True, {}, {}\n")
    code, output = switched(tmp_path, "--", "python", "setup.py", "build", ROCM_PATH=str(tmp_path))
    assert code == 1 and "no ROCm compiler was found" in output.splitlines()[-2], output


@pytest.mark.parametrize("include", ["include", "csrc/include"])
def test_load_writes_nothing_into_an_installed_package(tmp_path, include):
    package = tmp_path / "site-packages/k"
    (package / include).mkdir(parents=True)
    (package / "csrc").mkdir(exist_ok=True)
    (package / "__init__.py").touch()
    (package / include / "k.cuh").write_text("#include <cuda_fp16.h>\n" + KERNEL)
    (package / "csrc/k.cu").write_text('#include "k.cuh"\nconst char* library = "libcuda.so";\n')
    before = sorted(package.rglob("*"))
    call = f'load("k", ["csrc/k.cu"], extra_include_paths=["{include}"], extra_ldflags=["-lcublas"], is_python_module=False)'
    command = ["--", "python", "-c", f"from torch.utils.cpp_extension import load\n{call}"]
    code, output = switched(package, *command, TORCH_EXTENSIONS_DIR=str(tmp_path / "cache"))
    assert code == 0 and output.splitlines()[-2].startswith("csrc/k.cu:2:"), output
    assert sorted(package.rglob("*")) == before and "-lhipblas" in next(tmp_path.rglob("build.ninja")).read_text()


def test_load_follows_the_settings_and_the_headers_into_a_second_build_folder(project):
    (project / "hipify.toml").write_text('ignore = ["environment-string"]\n')
    code, output = switched(project, "--", "python", "-c", LOAD)
    assert code == 0 and output.endswith("nothing was found to do by hand\n"), output

    flags = dict(line.split(" = ", 1) for line in next(project.parent.rglob("build.ninja")).open() if " = " in line)
    assert "-O2 -ffast-math" in flags["cflags"] and "-ffast-math" not in flags["cuda_cflags"]

    header = project / "include/sums.h"
    header.write_text(header.read_text() + "#error changed\n")
    code, output = switched(project, "--", "python", "-c", LOAD, cache="second")
    assert code == 1 and f"{header}:5:2: error" in output, output


def test_load_inline_takes_keywords_and_errors_name_the_cuda_source(project):
    package = {"PYTHONPATH": str(Path(hipify_ts.__file__).parents[1]), "HIPIFY_TS_BINARY": hipify_ts.find_binary()}
    _, output = run(project, "python", "-c", INLINE.format(""), **package)
    assert "cuda.cu:2:" in output and "undeclared identifier 'unknown'" in output, output
    _, output = run(project, "python", "-c", INLINE.format("warp='native', strict=True"), **package)
    assert "HipifyError" in output and "error[warp-mask]" in output and "unknown'" not in output, output


def test_other_processes_are_left_as_they_were(project):
    (project / "mine").mkdir()
    (project / "mine/sitecustomize.py").write_text("MINE = True\n")
    probe = ["python", "-c", "import sys, sitecustomize; print(sitecustomize.MINE, sys.path, sorted(sys.modules))"]
    _, plain = run(project, *probe, PYTHONPATH="mine")
    assert plain.startswith("True") and switched(project, "--", *probe, PYTHONPATH="mine")[1].startswith(plain)


@pytest.mark.parametrize("ninja", [True, False])
def test_what_clang_refuses_is_repaired_and_no_source_changes(tmp_path, ninja):
    kernel = (
        "template <int N> struct Tile { template <int M> __device__ int at() { return N * M; } };\n"
        "template <int N> __global__ void read(int* p) { Tile<N> tile; *p = tile.at<2>(); }\n"
        "template __global__ void read<3>(int*);\n"
    )
    script = (
        "from setuptools import setup\nfrom torch.utils.cpp_extension import BuildExtension, CUDAExtension\n"
        "setup(name='tiles', ext_modules=[CUDAExtension('tiles', ['tiles.cu'])],\n"
        f"      cmdclass={{'build_ext': BuildExtension.with_options(use_ninja={ninja})}})\n"
    )
    (tmp_path / "setup.py").write_text(script)
    (tmp_path / "tiles.cu").write_text(kernel + "int unknown = missing;\n")
    code, output = switched(tmp_path, "--", "python", "setup.py", "build")
    assert code == 1 and "tiles.cu:4:15: error[compile-error]" in output.splitlines()[-2], output

    (tmp_path / "tiles.cu").write_text(kernel)
    code, output = switched(tmp_path, "--", "python", "setup.py", "build")
    assert code == 0 and b"_Z4readILi3E" in next(tmp_path.rglob("tiles*.so")).read_bytes(), output
    assert (tmp_path / "tiles.cu").read_text() == kernel
