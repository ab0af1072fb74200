import os

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

FLAGS = ["-std=c++17", "--use_fast_math", "-gencode", "arch=compute_80,code=sm_80", "-DCUDA_BLOCK=64"]

setup(
    name="sums",
    version="1",
    ext_modules=[
        CUDAExtension(
            "sums",
            ["src/sums.cpp", "src/sums_cuda.cu"],
            include_dirs=[os.path.abspath("include")],
            extra_compile_args={"nvcc": FLAGS},
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
