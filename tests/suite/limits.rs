//! Huge and hostile inputs end in a translation or in an error that names the limit.

use crate::sandbox::{FREE, FREED, Sandbox};

#[test]
fn nesting_and_size_beyond_the_limits_are_refused_by_name() {
    let sandbox = Sandbox::new(&[
        ("brackets.cu", &"(".repeat(100_000)),
        ("ifs.cu", &"#if A\n".repeat(20_000)),
        ("good.cpp", FREE),
    ]);
    std::fs::File::create(sandbox.path("huge.cu"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    let ran = sandbox
        .run("rewrite")
        .exits(2)
        .says("brackets.cu: its brackets nest deeper than the limit of 1024");
    ran.says("ifs.cu: its conditionals nest deeper")
        .says("huge.cu: it is larger than the limit of 64 MiB");
    assert_eq!(sandbox.read("good.cpp"), FREED);
    assert!(
        sandbox
            .run("rewrite")
            .stderr
            .ends_with("1 file read, 0 changed, 3 failed\n")
    );
}

#[test]
fn long_and_unfinished_code_is_translated_around() {
    let tails = [
        format!("int table[] = {{{}}};", "12345678, ".repeat(1_000_000)),
        "a<".repeat(100_000),
        "cudaFree".repeat(10_000),
        format!("/* {FREE}"),
        format!("\"{FREE}"),
        format!("R\"x({FREE}"),
        "#endif\n#else\n})]".to_owned(),
    ];
    for tail in tails {
        let sandbox = Sandbox::new(&[("a.cpp", &format!("{FREE}{tail}"))]);
        sandbox.rewrite("");
        assert!(sandbox.read("a.cpp") == format!("{FREED}{tail}"), "{}", &tail[..8]);
    }
}

#[test]
fn a_name_deep_in_a_long_statement_is_still_found() {
    let code = |name: &str| {
        format!(
            "int x = {}{name}{} + {}{name};",
            "(".repeat(1000),
            ")".repeat(1000),
            "a<".repeat(5000)
        )
    };
    assert_eq!(
        hipify_ts::translate("a.cpp", code("cudaSuccess").as_bytes()).unwrap(),
        code("hipSuccess").as_bytes()
    );
}

#[test]
fn code_after_a_long_run_of_directives_is_translated() {
    let code = |name: &str| format!("void f() {{\n{}{name}(p);\n}}\n", "#define A 1\n".repeat(1000));
    assert_eq!(
        hipify_ts::translate("a.cpp", code("cudaFree").as_bytes()).unwrap(),
        code("hipFree").as_bytes()
    );
}
