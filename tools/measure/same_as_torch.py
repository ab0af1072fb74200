#!/usr/bin/env python3
"""Compares what PyTorch's hipify and hipify-ts made of two copies of one tree.

    same_as_torch.py ORIGINAL THEIRS OURS

For each C++ file that theirs wrote, ours must have the same path and the same tokens, setting aside
strings, comments and the runtime's include. Prints the first difference in each file that differs.
"""

import filecmp
import re
import sys
from pathlib import Path

from raw_tokens import SUFFIXES, Token, lex

RUNTIME = re.compile(rb'# include (?:"hip/hip_runtime.h"|< hip / hip_runtime \. h >) ')


def code(tokens: list[Token]) -> list[bytes]:
    before = [b"", *(token.text for token in tokens)]
    texts = (
        b'""' if "string" in token.kind and previous != b"include" else token.text
        for token, previous in zip(tokens, before)
        if token.kind != "comment"
    )
    return RUNTIME.sub(b"", b" ".join(texts) + b" ").split()


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    original, theirs, ours = map(Path, sys.argv[1:])
    names = [path.relative_to(theirs) for path in sorted(theirs.rglob("*")) if path.is_file()]
    sources = [name for name in names if Path(name.name.removesuffix(".in")).suffix in SUFFIXES]
    written = [n for n in sources if not (original / n).exists() or not filecmp.cmp(original / n, theirs / n, False)]
    present = [name for name in written if (ours / name).exists()]
    print(*(f"missing: {name}\n" for name in written if name not in present), sep="", end="")
    same = 0
    for name, one, other in zip(present, lex([theirs / n for n in present]), lex([ours / n for n in present])):
        left, right = code(one), code(other)
        same += left == right
        if left != right:
            at = next((i for i, pair in enumerate(zip(left, right)) if pair[0] != pair[1]), 0)
            print(name, *(b" ".join(side[max(at - 4, 0) : at + 4]).decode() for side in (left, right)), sep="\n    ")
    print(f"theirs wrote {len(written)}; we have {len(present)} at the same path, {same} with the same tokens")


if __name__ == "__main__":
    main()
