"""Lists what a set of vendor headers declares, as libclang reads them."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from clang import cindex
from clang.cindex import Cursor, CursorKind

KINDS = {
    CursorKind.FUNCTION_DECL: "function",
    CursorKind.FUNCTION_TEMPLATE: "function",
    CursorKind.TYPEDEF_DECL: "type",
    CursorKind.TYPE_ALIAS_DECL: "type",
    CursorKind.STRUCT_DECL: "tag",
    CursorKind.CLASS_DECL: "tag",
    CursorKind.UNION_DECL: "tag",
    CursorKind.ENUM_DECL: "tag",
    CursorKind.ENUM_CONSTANT_DECL: "constant",
    CursorKind.MACRO_DEFINITION: "macro",
}
CONTAINERS = (CursorKind.LINKAGE_SPEC, CursorKind.UNEXPOSED_DECL, CursorKind.ENUM_DECL)


@dataclass(frozen=True)
class Member:
    name: str
    # A list may leave out the braces around its items.
    is_aggregate: bool


@dataclass
class Declaration:
    """One name. A macro that stands for another name has that name as its alias."""

    kind: str
    header: str
    value: int | None = None
    alias: str | None = None
    is_tag: bool = False
    is_pointer: bool = False
    arities: set[int] = field(default_factory=set)
    members: list[Member] = field(default_factory=list)


Declarations = dict[str, Declaration]


def use_library_of(clang: str) -> list[str]:
    """Loads the libclang that belongs to a clang driver, and returns the flags that it needs."""
    resources = Path(subprocess.check_output([clang, "-print-resource-dir"], text=True).strip())
    cindex.Config.set_library_file(str(next(resources.parents[1].glob("libclang-[0-9]*.so*"))))
    return ["-resource-dir", str(resources), "-std=c++17", "-w", "-ferror-limit=0"]


def parse(headers: list[str], root: Path, flags: list[str]) -> cindex.TranslationUnit:
    """Those of the headers that root has, without the bodies of functions."""
    source = "".join(f"#include <{name}>\n" for name in headers if (root / name).exists())
    return cindex.Index.create().parse(
        "all.cpp",
        [*flags, f"-I{root}"],
        [("all.cpp", source)],
        cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD | cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )


def read(headers: list[str], root: Path, flags: list[str]) -> Declarations:
    """The global names that these headers declare in files under root, or in clang's HIP headers."""
    found: Declarations = {}
    for cursor in global_cursors(parse(headers, root, flags).cursor):
        path = cursor.location.file.name if cursor.location.file else ""
        if re.fullmatch(r"\w+", cursor.spelling) and (str(root) in path or "__clang_" in path):
            record(found, cursor, path.removeprefix(f"{root}/"))
    for declaration in found.values():
        if target := found.get(declaration.alias or ""):
            declaration.value, declaration.arities = target.value, target.arities
            declaration.members = declaration.members or target.members
            if declaration.kind == "macro":
                declaration.kind, declaration.is_tag = target.kind, target.is_tag
    return found


def global_cursors(parent: Cursor) -> Iterator[Cursor]:
    for cursor in parent.get_children():
        if cursor.kind in KINDS:
            yield cursor
        if cursor.kind in CONTAINERS or (cursor.kind == CursorKind.NAMESPACE and not cursor.spelling):
            yield from global_cursors(cursor)


def in_namespace(parent: Cursor, namespace: str, is_inside: bool = False) -> Iterator[Cursor]:
    """What is declared in a namespace. CUB and Thrust have an inline one in it for each version."""
    for cursor in parent.get_children():
        is_namespace = cursor.kind == CursorKind.NAMESPACE
        if is_namespace and re.fullmatch(r"[A-Z]+_\d\w*" if is_inside else namespace, cursor.spelling):
            yield from in_namespace(cursor, namespace, True)
        elif is_inside:
            enumerators = cursor.get_children() if cursor.kind == CursorKind.ENUM_DECL else []
            is_member = cursor.semantic_parent and cursor.semantic_parent.kind == CursorKind.NAMESPACE
            named = (it for it in (cursor, *enumerators) if it.spelling.isidentifier() and it.kind.is_declaration())
            yield from named if is_member else ()


def record(found: Declarations, cursor: Cursor, header: str) -> None:
    declaration = found.setdefault(cursor.spelling, Declaration(KINDS[cursor.kind], header))
    if KINDS[cursor.kind] == "tag" and spelling_at(cursor) not in (["struct"], ["enum"], ["union"]):
        declaration.is_tag = True
    if cursor.kind in (CursorKind.STRUCT_DECL, CursorKind.TYPEDEF_DECL):
        declaration.members = members_of(cursor.type)
    if cursor.kind == CursorKind.ENUM_CONSTANT_DECL:
        declaration.value = cursor.enum_value
    elif cursor.kind == CursorKind.MACRO_DEFINITION:
        body = [token.spelling for token in cursor.get_tokens()][1:]
        if len(body) == 4 and body[0].startswith("__CUDA_API_PT"):
            body = body[2:3]
        if len(body) == 1 and body[0].isidentifier():
            declaration.alias = body[0]
    elif cursor.kind == CursorKind.TYPEDEF_DECL:
        declaration.kind = "type"
        declaration.is_pointer = cursor.underlying_typedef_type.spelling.endswith("*")
        tag = re.fullmatch(r"(?:struct|union|enum) (\w+)( \*)?", cursor.underlying_typedef_type.spelling)
        if tag and tag[1] != cursor.spelling:
            declaration.alias = tag[1]
    elif KINDS[cursor.kind] == "function":
        parameters = [child for child in cursor.get_children() if child.kind == CursorKind.PARM_DECL]
        optional = sum(map(has_default, parameters))
        declaration.arities.update(range(len(parameters) - optional, len(parameters) + 1))


def members_of(written: cindex.Type) -> list[Member]:
    """What a braced list fills. An anonymous union stands as its first member."""

    def member(cursor: Cursor) -> Member:
        kind = cursor.type.get_canonical()
        if not cursor.spelling.isidentifier():
            return member(next(kind.get_fields()))
        named = kind.get_declaration()
        is_record = named.kind in (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL)
        is_plain = all(part.kind != CursorKind.CONSTRUCTOR for part in named.get_children())
        return Member(cursor.spelling, is_record and is_plain or kind.get_array_size() >= 0)

    kind = written.get_canonical()
    is_struct = kind.get_declaration().kind == CursorKind.STRUCT_DECL
    return [member(it) for it in kind.get_fields() if it.spelling] if is_struct else []


def has_default(parameter: Cursor) -> bool:
    is_array = "[" in parameter.type.spelling
    return not is_array and any(child.kind.is_expression() for child in parameter.get_children())


def spelling_at(cursor: Cursor) -> list[str]:
    """A declaration's tokens before its body. libclang names an unnamed struct after its typedef."""
    return list(takewhile(lambda text: text != "{", (token.spelling for token in cursor.get_tokens())))


def macros_in(root: Path, files: str, prefix: str) -> Declarations:
    """The macros with a prefix in a template library, which is too large to parse whole."""
    pattern = re.compile(rf"^\s*#\s*define\s+({prefix}\w*)", re.MULTILINE)
    return {
        name: Declaration("macro", str(path.relative_to(root)))
        for path in sorted(root.glob(files))
        for name in pattern.findall(path.read_text(errors="replace"))
    }
