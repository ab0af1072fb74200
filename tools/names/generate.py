#!/usr/bin/env python3
"""Builds data/names.tsv from NVIDIA's and ROCm's headers, the naming rules and exceptions.tsv.

    generate.py --cuda CUDA-12.9/include --cuda CUDA-13.2/include --rocm ROCM-7.2 --old-rocm ROCM-6.4 >data/names.tsv

Where several toolkits have a name, the first one's declaration counts.
With --members FILE, it also writes data/members.tsv: the structs whose members HIP has in other places.
With --cross-check PATH/hipify-perl, it also lists on standard error each of that script's pairs
that the table lacks or has otherwise. Needs the Python package `clang`, and clang itself.
"""

import argparse
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import naming
import vendors
from declarations import Declaration, Declarations, use_library_of

NONE = "-"
COLUMNS = "cuda\thip\tlibrary\tkind\trocm\tdiffers"
MEMBERS_HEAD = """\
# The structs whose members HIP has in other places, sorted. tools/names/generate.py writes this from the headers.
# {} marks an array or a plain struct.
cuda\tmembers\thip_members"""
# A user defines these, so no header does.
SWITCHES = {"HIP_API_PER_THREAD_DEFAULT_STREAM": Declaration("macro", "hip/hip_runtime_api.h")}


@dataclass
class Pair:
    hip: str
    library: str
    kind: str


def same_kind(cuda: Declaration, hip: Declaration) -> bool:
    groups = [{"function"}, {"type", "tag"}, {"constant"}]
    return any({cuda.kind, hip.kind} <= group | {"macro"} for group in groups)


def pair_by_rules(cuda: Declarations, hip: Declarations) -> dict[str, Pair]:
    by_skeleton = defaultdict(list)
    for name in sorted(hip, key=lambda name: (hip[name].kind == "tag", name)):
        if name.lower().startswith("hip"):
            by_skeleton[naming.skeleton(name)].append(name)

    pairs = {}
    for name, declaration in cuda.items():
        library = vendors.library_of(name, declaration.header)
        if library is None:
            continue
        candidates = [*naming.spellings(name), name]
        if library in ("driver", "runtime") and declaration.kind != "function":
            candidates += by_skeleton[naming.skeleton(name)]
        fitting = (c for c in candidates if c in hip and same_kind(declaration, hip[c]))
        if re.search(r"_v\d$", name):
            fitting = (c for c in fitting if not differences(declaration, hip[c]).startswith("arguments"))
        pairs[name] = Pair(next(fitting, NONE), library, declaration.kind)
    return pairs


def read_exceptions() -> dict[str, Pair]:
    lines = Path(__file__).with_name("exceptions.tsv").read_text().splitlines()
    rows = (line.split("\t") for line in lines if line and not line.startswith("#"))
    return {row[0]: Pair(*row[1:]) for row in rows}


def follow_aliases(pairs: dict[str, Pair], cuda: Declarations, hip: Declarations, fixed: set[str]) -> None:
    """A struct tag goes where its typedef goes, and a `_v2` name where its plain one does."""
    for name, pair in sorted(pairs.items()):
        alias = cuda[name].alias if name in cuda else None
        other = pairs.get(alias or "")
        if not other or alias in fixed or pair.hip not in hip:
            continue
        if other.kind == "tag":
            if not cuda[name].is_pointer:
                other.hip = hip[pair.hip].alias or pair.hip
            elif other.hip in (NONE, pair.hip) or hip[other.hip].is_pointer:
                other.hip = hip[pair.hip].alias or NONE
        elif other.kind == "function" or other.hip == NONE:
            other.hip = pair.hip


def differences(cuda: Declaration | None, hip: Declaration | None) -> str:
    """What a plain rename does not preserve: an enumerator's value, `struct` before it, or the arguments."""
    if cuda is None or hip is None:
        return NONE
    if cuda.value is not None and hip.value is not None and cuda.value != hip.value:
        return "value"
    if cuda.is_tag and not hip.is_tag:
        return "untagged"
    if cuda.arities and hip.arities and not cuda.arities <= hip.arities:
        return "arguments:" + ",".join(map(str, sorted(hip.arities)))
    return NONE


def member_table(pairs: dict[str, Pair], cuda: Declarations, hip: Declarations) -> str:
    """The structs in which a member that both vendors have is not at the same place."""
    lines = [MEMBERS_HEAD]
    for name, pair in sorted(pairs.items()):
        if name in cuda and pair.hip in hip and pair.hip != name:
            theirs, ours = cuda[name].members, [member.name for member in hip[pair.hip].members]
            if any(member.name in ours and ours.index(member.name) != place for place, member in enumerate(theirs)):
                listed = " ".join(member.name + "{}" * member.is_aggregate for member in theirs)
                lines.append(f"{name}\t{listed}\t{' '.join(ours)}")
    return "\n".join(lines) + "\n"


def cross_check(script: Path, pairs: dict[str, Pair], hip: Declarations) -> None:
    text = script.read_text()
    sections = re.findall(r"^sub (?:experimental|simple)Substitutions.*?^}", text, re.MULTILINE | re.DOTALL)
    listed = re.findall(r'subst\("(\w+)", "(\w+)"', "".join(sections))
    theirs = {name: target for name, target in listed if name != target}
    absent = agreed = 0
    for name, target in sorted(theirs.items()):
        ours = pairs[name].hip if name in pairs else "missing"
        if ours == target:
            agreed += 1
        elif target not in hip:
            absent += 1
        else:
            print(f"{name}\t{target}\t{ours}", file=sys.stderr)
    print(f"{len(theirs)} pairs: {agreed} agree, {absent} name nothing in ROCm's headers", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cuda", type=Path, action="append", required=True)
    parser.add_argument("--rocm", type=Path, required=True)
    parser.add_argument("--old-rocm", type=Path, required=True)
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--members", type=Path)
    parser.add_argument("--cross-check", type=Path)
    args = parser.parse_args()

    flags = use_library_of(args.clang)
    cuda: Declarations = {}
    for folder in args.cuda:
        cuda = vendors.cuda_declarations(folder.resolve(), flags) | cuda
    hip = vendors.hip_declarations(args.rocm.resolve(), flags) | SWITCHES
    old_hip = vendors.hip_declarations(args.old_rocm.resolve(), flags) | SWITCHES

    exceptions = read_exceptions()
    if unknown := [pair.hip for pair in exceptions.values() if pair.hip not in hip and pair.hip != NONE]:
        sys.exit(f"exceptions.tsv: ROCm does not declare {', '.join(unknown)}")
    pairs = pair_by_rules(cuda, hip) | exceptions
    follow_aliases(pairs, cuda, hip, set(exceptions))

    print(COLUMNS)
    for name, pair in sorted(pairs.items()):
        rocm = NONE if pair.hip == NONE else "6.4" if pair.hip in old_hip else "7"
        print(name, pair.hip, pair.library, pair.kind, rocm, differences(cuda.get(name), hip.get(pair.hip)), sep="\t")
    if args.members:
        args.members.write_text(member_table(pairs, cuda, hip))
    if args.cross_check:
        cross_check(args.cross_check, pairs, hip)


if __name__ == "__main__":
    main()
