//! "Nothing was found" is said only where it is true, and a report overwrites nothing but a report.

use crate::fixtures::messages;
use crate::sandbox::{FREE, Sandbox};
use crate::tables::table;

const PTX: &str = "__global__ void k() { asm(\"pmevent 1;\"); }\n";
const ALL_CLEAR: &str = "othing was found";

#[test]
fn cuda_in_other_languages_is_reported_at_its_line() {
    let files = [
        (
            "kernels.py",
            "# cupy's RawKernel\nSOURCE = (\n'__global__ void k() {}'\n)\n",
            3,
        ),
        ("jit.py", "import numpy\nfrom numba import cuda\n", 2),
        (
            "book.ipynb",
            "{\"cells\": [{\"source\": [\n\"import pycuda.autoinit\\n\"]}]}\n",
            2,
        ),
        (
            "build.rs",
            "// No nvcc here.\nfn main() { cc::Build::new().cuda(true); }\n",
            2,
        ),
        ("gpu.go", "package gpu\n\n// #cgo LDFLAGS: -lcudart\nimport \"C\"\n", 3),
        ("dnn.go", "package dnn\n// #include <cudnn.h>\nimport \"C\"\n", 2),
        (
            "link.rs",
            "fn main() {\nprintln!(\"cargo:rustc-link-lib=dylib=cublas\"); }\n",
            2,
        ),
        ("list.py", "cuInitials = 1\nfrom numba import njit, cuda\n", 2),
        ("both.py", "import numpy as np, cupy as cp\n", 1),
        ("floor.py", "half = size // 2; source = '__global__ void k() {}'\n", 1),
        ("line.ipynb", "{\"source\": \"x = 1 # one\\nimport pycuda\"}\n", 1),
        ("train", "#!/usr/bin/env python3\nk = RawKernel(source)\n", 2),
        ("solve.F90", "module m\n  USE CUDAFOR\n", 2),
    ];
    for (name, text, line) in files {
        for flags in ["", "--keep-cuda"] {
            let ran = Sandbox::new(&[(name, &text.replace('\n', "\r\n"))])
                .run(&format!("check --output-format concise {flags}"));
            assert!(ran.exits(1).text().starts_with(&format!("{name}:{line}:")), "{name}");
        }
    }
    let quiet =
        "import torch  # not cupy's RawKernel\nx = torch.ones(1).cuda()\nimport cupy  # hipify: ignore[foreign-cuda]\n";
    Sandbox::new(&[("train.py", quiet)]).run("check").exits(0);
}

#[test]
fn a_run_that_read_no_cuda_says_so() {
    for files in [&[][..], &[("main.c", "int main(void) {}\n"), ("Makefile", "all:\n")]] {
        for flags in ["", "--statistics", "--output-format html", "--keep-cuda"] {
            let ran = Sandbox::new(files)
                .run(&format!("check {flags}"))
                .exits(0)
                .says("CUDA was read");
            assert!(!(ran.text() + &ran.stderr).contains(ALL_CLEAR));
        }
    }
    let sandbox = Sandbox::new(&[("a.cpp", FREE)]);
    sandbox.rewrite("");
    sandbox.run("check").says(ALL_CLEAR);
}

#[test]
fn the_page_says_what_failed_and_what_was_hidden() {
    let sandbox = Sandbox::new(&[
        ("a.cu", PTX),
        ("b.cu", "#include <npp.h>\n"),
        ("old/c.cu", PTX),
        ("d.cu", PTX),
        (".gitignore", "d.cu\n"),
    ]);
    let page = sandbox
        .run("check --output-format html srcc")
        .exits(2)
        .says("This report is incomplete")
        .says("srcc")
        .text();
    assert!(!page.contains(ALL_CLEAR));
    sandbox
        .run("check --output-format json srcc")
        .says("\"path\": \"srcc\"");
    sandbox.run("check --write-baseline known.txt b.cu").exits(0);
    let flags = "--baseline known.txt --ignore inline-ptx --exclude old";
    sandbox
        .run(&format!("check {flags}"))
        .exits(0)
        .says("besides 1 in the baseline and 1 that the filters hide");
    sandbox
        .run(&format!("check --output-format html {flags}"))
        .says("The baseline hides 1 finding")
        .says("The filters hide 1 finding of <code>inline-ptx")
        .says("<code>old</code>")
        .says("<code>d.cu</code>");
    let to_file = "check --output-format html --output-file port.html b.cu";
    sandbox
        .run(&format!("{to_file} --disable foreign-library,toolkit-include"))
        .exits(0);
    assert!(
        sandbox
            .read("port.html")
            .contains("<code>foreign-library</code> is switched off")
    );
    sandbox.run(&format!("{to_file} --baseline missing.txt")).exits(2);
    let page = sandbox.read("port.html");
    assert!(page.contains("missing.txt") && !page.contains(ALL_CLEAR));
}

#[test]
fn a_report_takes_the_place_of_a_report_and_of_nothing_else() {
    let others = [
        ("notes.txt", "a.cu:1:1: mine\n"),
        ("data.json", "{\"version\": 1}"),
        ("__init__.py", ""),
        ("index.html", "<!DOCTYPE html>"),
    ];
    let sandbox = Sandbox::new(&others);
    sandbox.write("a.cu", PTX);
    for (name, text) in others {
        sandbox.run(&format!("check --output-file {name}")).exits(2).says(name);
        assert_eq!(sandbox.read(name), text);
    }
    sandbox.write("report", "");
    let formats = ["full", "concise", "json", "sarif", "github", "html"].map(|it| format!("--output-format {it}"));
    for flags in formats.iter().map(String::as_str).chain(["--statistics", ""]) {
        sandbox.run(&format!("check {flags} --output-file report")).exits(1);
        assert!(sandbox.read("report").contains("inline-ptx"));
    }
}

#[test]
fn no_finding_on_a_call_goes_with_the_rewrite() {
    let adapted = table("helpers.tsv")
        .into_iter()
        .chain(table("signatures.tsv"))
        .map(|row| row[0].clone());
    let call = |name: String| format!("void use_{name}(void) {{ {name}(a, b, c); }}\n");
    let calls: std::collections::BTreeSet<_> = adapted
        .filter(|name| name.starts_with("cu") && name != "cuda")
        .map(call)
        .collect();
    let headers = "#include <cuda.h>\n#include <cuda_runtime.h>\n#include <cublas_v2.h>\n#include <cusparse.h>\n";
    for name in ["calls.c", "calls.cu"] {
        let sandbox = Sandbox::new(&[(name, &(headers.to_owned() + &String::from_iter(calls.clone())))]);
        let before = messages(&sandbox, "");
        sandbox.rewrite("");
        let after = messages(&sandbox, "");
        assert!(!before.is_empty());
        assert_eq!(
            Vec::from_iter(before.iter().filter(|it| !after.contains(it))),
            [""; 0],
            "{name}"
        );
    }
}

#[test]
fn a_rule_that_meets_a_limit_says_so() {
    let (terms, names) = (
        "1 + ".repeat(520),
        String::from_iter((0..260).map(|n| format!("v{n} = 0, "))),
    );
    let sum = format!("__global__ void k(float4* out, int n) {{ *out = n > {terms}1 ? *out : float4{{1}}; }}\n");
    Sandbox::new(&[("a.cu", &sum)])
        .run("check")
        .exits(1)
        .says("too long to parse");
    let sandbox = Sandbox::new(&[(
        "a.cu",
        &format!("__global__ void k(int* out) {{ int {names}warpSize = 4; *out = warpSize; }}\n"),
    )]);
    sandbox.rewrite("").says("warning[unsure]");
    assert!(!sandbox.read("a.cu").contains("HIPIFY_WARP_SIZE"));
    let open = format!(
        "__device__ int f(int n) {{ if (n) return 1; if (n) {{ {} }} }}\n",
        "n = n * 3 + 1; ".repeat(1000)
    );
    Sandbox::new(&[("a.cu", &open)])
        .run("check")
        .exits(1)
        .says("limits of the rule `missing-return`");
}

#[cfg(unix)]
#[test]
fn the_compiler_gets_the_sources_that_the_database_lacks() {
    use std::os::unix::fs::PermissionsExt;
    let compiler =
        "#!/bin/sh\ncase \"$*\" in *-DSIZE=4*k.cu*) echo 'k.cu:1:1: error: no such thing' >&2; exit 1 ;; esac\n";
    let database = r#"[{"directory": ".", "file": "main.cpp", "command": "c++ -DSIZE=4 -c main.cpp"}]"#;
    let files = [
        ("main.cpp", FREE),
        ("k.cu", "__global__ void k() {}\n"),
        ("lone.cuh", FREE),
        ("compile_commands.json", database),
        ("hipcc", compiler),
    ];
    let sandbox = Sandbox::new(&files);
    std::fs::set_permissions(sandbox.path("hipcc"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut check = sandbox.command(crate::sandbox::PROGRAM, "check --compile");
    crate::sandbox::Ran::of(check.env("HIPCC", sandbox.path("hipcc")), b"")
        .exits(1)
        .says("no such thing")
        .says("lone.cuh: it was not compiled");
}
