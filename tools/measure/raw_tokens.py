"""A file's tokens as clang's raw lexer sees them: an opinion that owes nothing to hipify-ts."""

import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

SUFFIXES = (".cu", ".cuh", ".hip", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl")
RECORD = re.compile(rb"(\w+) '(.*?)'\t[^\t]*?(?: \[UnClean='.*?'\])?\tLoc=<(.*?):(\d+):\d+>\n", re.DOTALL)


class Token(NamedTuple):
    kind: str
    text: bytes
    line: int


def lex(paths: list[Path], clang: str = "clang-19") -> list[list[Token]]:
    """The tokens of each file, with comments and without white space."""
    found: dict[bytes, list[Token]] = {bytes(path): [] for path in paths}
    for start in range(0, len(paths), 50):
        command = [clang, "-cc1", "-x", "c++", "-std=c++17", "-dump-raw-tokens", *map(str, paths[start : start + 50])]
        # clang writes each token in many small pieces, which a file takes far faster than a pipe.
        with tempfile.TemporaryFile() as dump:
            subprocess.run(command, stderr=dump, check=True)
            dump.seek(0)
            records = RECORD.findall(dump.read())
        for kind, text, path, line in records:
            if text.strip(b" \t\r\n\f\\"):
                found[path].append(Token(kind.decode(), text, int(line)))
    return [found[bytes(path)] for path in paths]


def prose(tokens: list[Token]) -> list[bytes]:
    """The strings, characters and comments. An include's path is not a string."""
    texts = [b"", b"", *(token.text for token in tokens)]
    return [
        token.text
        for token, earlier, before in zip(tokens, texts, texts[1:])
        if token.kind == "comment" or ("string" in token.kind or "char" in token.kind)
        if before != b"include" and earlier != b"__has_include"
    ]
