"""Calls hipify() with the arguments that torch.utils.cpp_extension passes."""

import json
import sys
from types import ModuleType, SimpleNamespace

import hipify_ts
import pytest
from hipify_ts._script import Script


@pytest.fixture
def extension(tmp_path):
    files = {
        "src/cuda/add_cuda.cu": '#include "add.h"\n#include <THC/THCAtomics.cuh>\nvoid f() { C10_CUDA_CHECK(MY_CUDA); }\n',
        "src/plain.cpp": 'const char* note = "cudaFree";\n',
        "src/unlisted.cu": "cudaStream_t unused;\n",
        "include/add.h": "cudaStream_t stream;\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def as_cuda_extension(root, hipify=hipify_ts.hipify, **more):
    return hipify(
        project_directory=str(root),
        output_directory=str(root),
        header_include_dirs=["include"],
        includes=[str(root / "*")],
        extra_files=[str(root / "src/cuda/add_cuda.cu"), str(root / "src/plain.cpp")],
        show_detailed=True,
        is_pytorch_extension=True,
        hipify_extra_files_only=True,
        **more,
    )


def test_results_name_each_sources_translation(extension):
    results = as_cuda_extension(extension)
    kernel, plain = results[str(extension / "src/cuda/add_cuda.cu")], results[str(extension / "src/plain.cpp")]
    assert (kernel.hipified_path, kernel.status) == (str(extension / "src/hip/add_hip.hip"), "[ok]")
    assert (plain["hipified_path"], plain.status) == (str(extension / "src/plain.cpp"), "[skipped, no changes]")
    assert '#include "add_hip.h"\n#include <ATen/hip/Atomic.cuh>' in (extension / "src/hip/add_hip.hip").read_text()
    assert (extension / "include/add_hip.h").read_text().endswith("\nhipStream_t stream;\n")
    assert not (extension / "src/unlisted.hip").exists()
    assert as_cuda_extension(extension)[str(extension / "src/cuda/add_cuda.cu")].status == "[skipped, already hipified]"


def test_load_translates_sources_outside_the_build_folder_and_cleans_up(extension):
    build, cleaner = extension / "build", SimpleNamespace(files_to_clean=set())
    build.mkdir()
    source = str(extension / "src/unlisted.cu")
    results = hipify_ts.hipify(
        project_directory=str(build),
        output_directory=str(build),
        extra_files=[source],
        ignores=["/opt/rocm/*"],
        is_pytorch_extension=True,
        clean_ctx=cleaner,
    )
    assert results[source].hipified_path == str(extension / "src/unlisted.hip")
    assert cleaner.files_to_clean == {results[source].hipified_path, str(build / "hipify-manifest.json")}


def test_a_custom_map_adds_pairs(extension):
    (extension / "map.json").write_text(json.dumps({"custom_map": {"MY_CUDA": "MY_HIP"}}))
    as_cuda_extension(extension, custom_map_list=str(extension / "map.json"))
    assert "C10_CUDA_CHECK(MY_HIP)" in (extension / "src/hip/add_hip.hip").read_text()


def test_one_line_replaces_torchs_function_at_torchs_version(extension, monkeypatch):
    theirs = ModuleType("hipify_python")
    theirs.__file__ = str(extension / "torch/utils/hipify/hipify_python.py")
    monkeypatch.setitem(sys.modules, "torch.utils.hipify.hipify_python", theirs)
    monkeypatch.setitem(sys.modules, "torch.utils.hipify.version", SimpleNamespace(__version__="1.0.0"))
    hipify_ts.use_in_torch()
    as_cuda_extension(extension, theirs.hipify)
    assert "C10_HIP_CHECK" in (extension / "src/hip/add_hip.hip").read_text()


def test_settings_come_as_keywords_and_a_wrong_one_is_an_error(extension):
    as_cuda_extension(extension, settings={"source_paths": "off"})
    assert "Generated" not in (extension / "include/add_hip.h").read_text()
    with pytest.raises(hipify_ts.HipifyError, match="unknown field `wrap`"):
        as_cuda_extension(extension, settings={"wrap": "native"})


def test_a_failure_names_the_file(extension):
    (extension / "src/plain.cpp").unlink()
    with pytest.raises(hipify_ts.HipifyError, match="plain.cpp: cannot read it"):
        as_cuda_extension(extension)


def test_a_setup_script_is_read_with_the_packages_that_it_imports(tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/__init__.py").write_text("from . import gpus\n")
    (tmp_path / "tools/gpus.py").write_text("import torch\nIS_AMD = torch.version.hip\n")
    path = tmp_path / "setup.py"
    path.write_text("import tools\nfrom torch.utils.cpp_extension import CUDAExtension\n")
    assert Script(path).knows_rocm and not Script(path).has_kernels
    path.write_text("from torch.utils.cpp_extension import CUDAExtension as Kind\nKind('k', [])\n")
    assert Script(path).has_kernels and not Script(path).knows_rocm
