"""Writes one line of CUDA for each public function overload, macro, type and member in NVIDIA's headers."""

import re
from collections.abc import Iterator
from pathlib import Path

import vendors
from clang import cindex
from clang.cindex import Cursor, CursorKind
from declarations import KINDS, global_cursors, has_default, in_namespace, parse

RECORDS = (CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.UNION_DECL, CursorKind.CLASS_TEMPLATE)
NUMBERS = [
    getattr(cindex.TypeKind, name)
    for name in [
        "BOOL",
        "CHAR_S",
        "SCHAR",
        "UCHAR",
        "SHORT",
        "USHORT",
        "INT",
        "UINT",
        "LONG",
        "ULONG",
        "LONGLONG",
        "ULONGLONG",
        "FLOAT",
        "DOUBLE",
    ]
]
TYPE_PARAMETERS = (CursorKind.TEMPLATE_TYPE_PARAMETER, CursorKind.TEMPLATE_TEMPLATE_PARAMETER)


def place_of(cursor: Cursor, root: Path) -> str | None:
    path = cursor.location.file.name if cursor.location.file else ""
    return path.removeprefix(f"{root}/") if path.startswith(f"{root}/") else None


def runs_on_gpu(function: Cursor) -> bool:
    """NVIDIA's headers say so by a macro that stands for nothing here, so it is read from the text."""
    lines = Path(function.location.file.name).read_text(errors="replace").splitlines()
    head = " ".join(lines[function.extent.start.line - 1 : function.location.line])
    return (
        "__host__" not in head and "HOSTDEVICE" not in head and bool(re.search(r"__device__|_DECL__|QUALIFIERS", head))
    )


def declared(written: str, name: str) -> str:
    """A parameter of a type, which may be an array or a pointer to a function."""
    return re.sub(r"(\(\*)|(?=\[)|$", rf"\1 {name}", written, count=1)


def calls(function: Cursor, is_for_gpu: bool) -> Iterator[str]:
    """A call with all of the arguments, and one with the fewest."""
    children = list(function.get_children())
    parameters = [child for child in children if child.kind == CursorKind.PARM_DECL]
    generic = [child.spelling for child in children if child.kind in TYPE_PARAMETERS and child.spelling]
    types = [parameter.type.spelling for parameter in parameters]
    for name in generic:
        types = [re.sub(rf"\b{name}\b", "float", written) for written in types]
    names = [f"a{index}" for index in range(len(types))]
    is_deduced = all(any(re.search(rf"\b{name}\b", it.type.spelling) for it in parameters) for name in generic)
    callee = function.spelling + ("" if is_deduced else "<float>")
    head = "__device__ void" if is_for_gpu else "void"
    for count in sorted({len(types), len(types) - sum(map(has_default, parameters))}):
        arguments = names[:count]
        for at, parameter in enumerate(parameters[:count] if generic else []):
            if re.search("[kK]ernel|^func$|^entry", parameter.spelling):
                arguments[at] = "kernel"
            elif "Function" in parameter.type.spelling:
                arguments[at] = "[](int size) { return size_t(size); }"
        listed = ", ".join(map(declared, types[:count], names))
        call = f"{callee}({', '.join(arguments)})"
        yield f"{head} use({listed}) {{ {call}; }}"
        # An overload that HIP lacks may compile all the same, as a call of the one for another type.
        if (result := function.result_type.get_canonical()).kind in NUMBERS:
            # A bool serves for an int, since it is promoted to one.
            value = "+" * (result.spelling == "int") + call
            check = f"std::is_same<decltype({value}), {result.spelling}>::value"
            yield f'{head} use({listed}) {{ static_assert({check}, "the result has another type"); }}'


def paths_in(written: cindex.Type) -> Iterator[str]:
    """A struct's members, with those of the unnamed structs and unions in it."""
    for member in written.get_canonical().get_fields():
        is_named = member.spelling.isidentifier()
        if is_named and not re.search("(?i)reserved|^pad|^__", member.spelling):
            yield member.spelling
        if not is_named or member.type.get_declaration().is_anonymous():
            yield from (f"{member.spelling}." * is_named + inner for inner in paths_in(member.type))


def of_toolkit(root: Path, flags: list[str]) -> Iterator[tuple[str, str]]:
    """Each use, after its library."""
    cursors = list(global_cursors(parse(vendors.CUDA_HEADERS, root, [*flags, *vendors.AS_NVCC]).cursor))
    functions = {re.sub(r"_v\d$", "", it.spelling) for it in cursors if KINDS[it.kind] == "function"}
    for cursor in cursors:
        name, header = cursor.spelling, place_of(cursor, root)
        library = header and name.isidentifier() and vendors.library_of(name, header)
        # The maths functions keep their names, so no table of names has them.
        if header == "crt/math_functions.h" and re.fullmatch(r"[a-z]\w+", name) and KINDS[cursor.kind] == "function":
            library = "device"
        if not library or name in functions and cursor.kind == CursorKind.MACRO_DEFINITION:
            continue
        kind = KINDS[cursor.kind]
        if kind == "function":
            yield from ((library, call) for call in calls(cursor, library == "device" or runs_on_gpu(cursor)))
        elif kind in ("type", "tag"):
            yield library, f"void use({name}* value);"
            members = paths_in(cursor.type)
            yield from ((library, f"void use({name}& value) {{ (void)value.{path}; }}") for path in members)
        else:
            head = "__device__ void" if library in ("half", "bf16", "constants", "device") else "void"
            yield library, f"{head} use() {{ (void)({name}); }}"
            yield library, f"void use({name}* value);"


def with_arguments(record: Cursor) -> str:
    """A class with a value for each of its template's parameters that needs one."""
    arguments = []
    for parameter in record.get_children():
        if "=" in (token.spelling for token in parameter.get_tokens()):
            break
        if parameter.kind in TYPE_PARAMETERS:
            arguments.append("int")
        elif parameter.kind == CursorKind.TEMPLATE_NON_TYPE_PARAMETER:
            arguments.append(
                {"bool": "false"}.get(parameter.type.spelling, "128" if "DIM" in parameter.spelling else "4")
            )
    return f"cub::{record.spelling}" + (f"<{', '.join(arguments)}>" if arguments else "")


def of_cub(root: Path, flags: list[str]) -> Iterator[tuple[str, str]]:
    for cursor in in_namespace(parse(["cub/cub.cuh"], root, [*flags, *vendors.AS_NVCC]).cursor, "cub"):
        if cursor.kind == CursorKind.NAMESPACE:
            continue
        yield "cub", f"using cub::{cursor.spelling};"
        if cursor.kind in RECORDS and re.match("Block|Device|Warp", cursor.spelling):
            for member in cursor.get_children():
                is_public = member.access_specifier == cindex.AccessSpecifier.PUBLIC and member.raw_comment
                is_function = member.kind in (CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE)
                if is_public and is_function and member.spelling.isidentifier():
                    alias = f"using Base = {with_arguments(cursor)};"
                    yield "cub", f"{alias} struct use : Base {{ using Base::{member.spelling}; }};"
    for path in sorted((root / "cub").glob("util_*.cuh")):
        for name, parameters in re.findall(r"(?m)^\s*#\s*define\s+(C(?:UB_|ub)\w+)(\(.*?\))?", path.read_text()):
            arguments = f"({', '.join('1' * len(parameters.split(',')))})" if parameters else ""
            yield "cub", f"void use() {{ (void)({name}{arguments}); }}"
            yield "cub", f"{name} void use();"
