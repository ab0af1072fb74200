"""Why a CUDA name is still in a translated file, judged from clang's tokens alone."""

import re
from collections.abc import Iterator

from raw_tokens import Token

VENDOR = re.compile(rb"ROCM|HIP|AMD")
CONDITIONS = (b"if", b"ifdef", b"ifndef", b"elif")


def declared(tokens: list[Token]) -> set[bytes]:
    """The names that a file seems to declare: after a type or `define`, or as an enumerator with a value."""
    return {
        token.text
        for before, token, after in zip(tokens, tokens[1:], tokens[2:])
        if before.text == b"define"
        or after.text in (b";", b"=", b",", b")")
        and (before.text in (b"*", b"}") or before.kind == "raw_identifier" and before.text != b"return")
        or after.text == b"="
        and before.text in (b"{", b",")
    }


def left_names(tokens: list[Token], names: set[bytes], own: set[bytes]) -> Iterator[tuple[Token, str | None]]:
    """Each token that is one of the names, with the reason, if it has one."""
    chooses_vendor: list[bool] = []
    condition_line = 0
    for before, token in zip(tokens, tokens[1:]):
        if before.text == b"#" and token.text in CONDITIONS:
            condition_line = token.line
            chooses_vendor += [False] * (token.text != b"elif")
        elif before.text == b"#" and token.text == b"endif":
            chooses_vendor = chooses_vendor[:-1]
        elif token.line == condition_line + 1 and {before.text, token.text} & {b"&&", b"||"}:
            condition_line += before.line == condition_line
        if token.line == condition_line and chooses_vendor and VENDOR.search(token.text):
            chooses_vendor[-1] = True
        if token.text in names:
            reasons = {
                "tested by a condition": token.line == condition_line,
                "a member": before.text in (b".", b"->"),
                "in a choice between the vendors": any(chooses_vendor),
                "declared by the project": token.text in own,
            }
            yield token, next((reason for reason, holds in reasons.items() if holds), None)
