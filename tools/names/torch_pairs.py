#!/usr/bin/env python3
"""Builds data/torch.tsv from the name pairs in three releases of PyTorch's hipify.

torch_pairs.py TORCH-1.13/torch TORCH-2.6/torch TORCH-2.16/torch >data/torch.tsv
"""

import importlib
import sys
from collections import defaultdict

HEAD = """\
# Name pairs that PyTorch's hipify uses (BSD licence), sorted. A release's column says for which files:
# p for PyTorch's and extensions', s for sparse and linalg ones, c for Caffe2's, m for maths calls in kernels.
cuda\thip\t1.13\t2.6\t2.16"""
TABLES = {
    "CAFFE2_MAP": "c",
    "MATH_TRANSPILATIONS": "m",
    "PYTORCH_MAP": "p",
    "CAFFE2_PATH_MAPPINGS": "p",
    "PYTORCH_SPARSE_MAP": "s",
    "PYTORCH_SPECIAL_MAP": "s",
}


def tables_of(torch: str) -> dict[str, dict[str, str]]:
    sys.path.insert(0, f"{torch}/utils")
    module = importlib.import_module("hipify.hipify_python")
    sys.path.pop(0)
    for name in [name for name in sys.modules if name.split(".")[0] == "hipify"]:
        del sys.modules[name]
    return {table: getattr(module, table, {}) for table in TABLES}


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    uses: dict[tuple[str, str], list[set[str]]] = defaultdict(lambda: [set(), set(), set()])
    for release, torch in enumerate(sys.argv[1:]):
        for table, pairs in tables_of(torch).items():
            for cuda, hip in pairs.items():
                # A few keys start with the directive, so as to match only a whole path.
                uses[cuda.removeprefix("include "), hip.removeprefix("include ")][release].add(TABLES[table])
    print(HEAD)
    for pair, releases in sorted(uses.items()):
        print(*pair, *("".join(sorted(letters)) or "-" for letters in releases), sep="\t")


if __name__ == "__main__":
    main()
