"""Lists the numeric functions and operators that NVIDIA's headers declare, as libclang reads them."""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from clang import cindex
from clang.cindex import Cursor, CursorKind

LIBRARIES = ("cuda_fp16", "cuda_bf16", "cuda_fp8", "cuda_fp6", "cuda_fp4", "cuComplex")
# These need no include. Of the maths library, only the integer functions and their overloads are taken.
INTRINSICS = re.compile(r"device_(double_)?functions|sm_\d+_(intrinsics|rt)")
INTEGER_MATHS = re.compile(r"(u|ll|ull)?(min|max)|l{0,2}abs")
# A conversion to e8m0 takes only the first two modes, and one to fp4 or fp6 only the last two.
MODES = ("cudaRoundPosInf", "cudaRoundZero", "cudaRoundNearest")


class Form(Enum):
    CALL = "call"
    OPERATOR = "operator"
    CONSTRUCTOR = "constructor"
    CAST = "cast"
    IMPLICIT = "implicit"
    BRACES = "braces"
    READ = "read"
    WRITE = "write"


@dataclass(frozen=True)
class Parameter:
    type: str
    is_output: bool = False
    is_pointer: bool = False
    is_volatile: bool = False
    enumerators: tuple[str, ...] = ()


@dataclass(frozen=True)
class Function:
    """A member's object is its first parameter."""

    name: str
    form: Form
    parameters: tuple[Parameter, ...]
    result: str
    header: str | None
    has_host_form: bool

    def __str__(self) -> str:
        types = ("volatile " * it.is_volatile + it.type + "*" * it.is_pointer for it in self.parameters)
        return f"{self.name}({', '.join(types)})"


def read(include: Path) -> list[Function]:
    resources = Path(subprocess.check_output(["clang-19", "-print-resource-dir"], text=True).strip())
    cindex.Config.set_library_file(str(next(resources.parents[1].glob("libclang-[0-9]*.so*"))))
    source = "".join(f"#include <{name}.h>\n" for name in ("cuda_runtime", *LIBRARIES))
    flags = ["-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-D__CUDACC__"]
    flags += ["-std=c++17", "-w", "-ferror-limit=0"]
    unit = cindex.Index.create().parse(
        "all.cu",
        [*flags, "-resource-dir", str(resources), f"-I{include}"],
        [("all.cu", source)],
        cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    found: dict[str, Function] = {}
    for cursor in declarations(unit.cursor):
        stem = Path(cursor.location.file.name).stem if cursor.location.file else ""
        is_integer_maths = stem == "math_functions" and INTEGER_MATHS.fullmatch(cursor.spelling)
        if stem in LIBRARIES or INTRINSICS.fullmatch(stem) or is_integer_maths:
            for function in uses_of(cursor, f"{stem}.h" if stem in LIBRARIES else None):
                found.setdefault(str(function), function)
    if missing := {f"{name}.h" for name in LIBRARIES} - {function.header for function in found.values()}:
        raise SystemExit(f"error: found no function of {', '.join(sorted(missing))} in {include}")
    return list(found.values())


def declarations(parent: Cursor) -> Iterator[Cursor]:
    for cursor in parent.get_children():
        yield cursor
        if cursor.kind in (CursorKind.LINKAGE_SPEC, CursorKind.UNEXPOSED_DECL, CursorKind.STRUCT_DECL):
            yield from declarations(cursor)


def uses_of(cursor: Cursor, header: str | None) -> Iterator[Function]:
    """The ways in which a program can use a declaration."""
    if cursor.access_specifier in (cindex.AccessSpecifier.PRIVATE, cindex.AccessSpecifier.PROTECTED):
        return
    if cursor.kind == CursorKind.STRUCT_DECL and cursor.spelling.endswith("_raw"):
        yield from uses_of_aggregate(cursor, header)
    kinds = (CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.CONSTRUCTOR, CursorKind.CONVERSION_FUNCTION)
    if cursor.kind not in (*kinds, CursorKind.FUNCTION_TEMPLATE):
        return
    spaces = {child.kind for child in cursor.get_children()}
    is_host = CursorKind.CUDAHOST_ATTR in spaces or CursorKind.CUDADEVICE_ATTR not in spaces
    name, result = cursor.spelling, plain(cursor.result_type)
    parameters = tuple(parameter(argument.type, name) for argument in cursor.get_arguments())
    is_volatile = bool(re.search(r"\)[ \w]*volatile", cursor.type.spelling))
    if cursor.kind == CursorKind.CONSTRUCTOR:
        yield Function(name, Form.CONSTRUCTOR, parameters, name, header, is_host)
    elif cursor.kind == CursorKind.CONVERSION_FUNCTION:
        owner = (Parameter(cursor.semantic_parent.spelling, is_volatile=is_volatile),)
        yield Function(f"cast to {result}", Form.CAST, owner, result, header, is_host)
        if not cursor.is_explicit_method():
            yield Function(f"implicit {result}", Form.IMPLICIT, owner, result, header, is_host)
    else:
        if cursor.kind == CursorKind.CXX_METHOD:
            parameters = (Parameter(cursor.semantic_parent.spelling, True, False, is_volatile), *parameters)
        form = Form.OPERATOR if name.startswith("operator") else Form.CALL
        yield Function(name, form, parameters, result, header, is_host)


def uses_of_aggregate(record: Cursor, header: str | None) -> Iterator[Function]:
    name, fields = record.spelling, {field.spelling: plain(field.type) for field in record.type.get_fields()}
    yield Function(f"braced {name}", Form.BRACES, tuple(map(Parameter, fields.values())), name, header, True)
    for field, kind in fields.items():
        yield Function(f"read {field}", Form.READ, (Parameter(name),), kind, header, True)
        yield Function(f"write {field}", Form.WRITE, (Parameter(name, True), Parameter(kind)), kind, header, True)


def plain(written: cindex.Type) -> str:
    return re.sub(r"\b(const|volatile|struct|enum)\b|&", "", written.get_canonical().spelling).strip()


def parameter(written: cindex.Type, function: str) -> Parameter:
    kind = written.get_canonical()
    is_pointer = kind.kind == cindex.TypeKind.POINTER
    if is_pointer or kind.kind == cindex.TypeKind.LVALUEREFERENCE:
        target = kind.get_pointee()
        return Parameter(plain(target), not target.is_const_qualified(), is_pointer, target.is_volatile_qualified())
    if plain(kind) == "cudaRoundMode":
        return Parameter(plain(kind), enumerators=MODES[:2] if "e8m0" in function else MODES[1:])
    members = kind.get_declaration().get_children() if kind.kind == cindex.TypeKind.ENUM else ()
    return Parameter(plain(kind), enumerators=tuple(member.spelling for member in members))
