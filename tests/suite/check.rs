//! `check`, `explain` and the other commands that only print.

use serde_json::{Value, json};

use crate::sandbox::{FREE, PROGRAM, Ran, Sandbox, repository};

const PTX: &str = "__global__ void k() {\n  /* é */ asm(\"pmevent 3;\");\n}\n";
const RANDOM: &str = "#include <curand_kernel.h>\n__device__ void f(curandState* s) { curand_poisson(s, 4.0); }\n";

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => repository().join("snapshots/reports"), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn each_format_has_the_place() {
    let sandbox = Sandbox::new(&[("a b.cu", PTX), ("random.cu", RANDOM)]);
    for format in ["full", "concise", "json", "github"] {
        snapshot(
            format,
            &sandbox.run(&format!("check --output-format {format}")).exits(1).text(),
        );
    }
    snapshot("statistics", &sandbox.run("check --statistics").exits(1).text());
    let log: Value = serde_json::from_slice(&sandbox.run("check --output-format sarif").stdout).unwrap();
    let (run, place) = (
        &log["runs"][0],
        json!({ "artifactLocation": { "uri": "a%20b.cu" }, "region": { "startLine": 2, "startColumn": 11, "endColumn": 14 } }),
    );
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"], place);
    assert_eq!(
        run["tool"]["driver"]["rules"][run["results"][0]["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "inline-ptx"
    );
}

#[test]
fn the_formats_of_hosts_have_paths_from_the_repository() {
    let sandbox = Sandbox::new(&[(".git/HEAD", ""), ("gpu/src/a.cu", PTX)]);
    for (format, place) in [
        ("github", "file=gpu/src/a.cu,"),
        ("sarif", "\"gpu/src/a.cu\""),
        ("json", "\"src/a.cu\""),
    ] {
        let mut command = sandbox.command(PROGRAM, &format!("check --output-format {format}"));
        Ran::of(command.current_dir(sandbox.path("gpu")), b"").says(place);
    }
}

#[test]
fn the_page_has_the_totals_and_shows_source_as_text() {
    let code = "__global__ void k() { asm(\"</pre><script>alert(1)</script> &amp;\"); }\n";
    let sandbox = Sandbox::new(&[("<i>/a.cu", code), ("lib/random.cu", RANDOM), ("lib/free.cpp", FREE)]);
    let page = sandbox.run("check --output-format html").exits(1).text();
    assert!(
        !["<script", "<i>", "src=", "href=\"http"]
            .iter()
            .any(|it| page.contains(it))
    );
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt; &amp;amp;"));
    let body = page.split_once("</h1>").unwrap().1;
    let ends = regex::Regex::new("</(h[1-3]|p|tr|pre|summary|li)>").unwrap();
    snapshot(
        "html",
        &ends
            .replace_all(body, "$0\n")
            .replace(env!("CARGO_PKG_VERSION"), "VERSION"),
    );
}

#[test]
fn a_report_goes_to_a_file_but_never_over_a_source() {
    let sandbox = Sandbox::new(&[("a.cu", PTX)]);
    let printed = sandbox.run("check --output-format sarif").report();
    let ran = sandbox.run("check --output-format sarif --output-file out/report.sarif");
    assert_eq!(ran.exits(1).says("1 error").text(), "");
    assert_eq!(sandbox.read("out/report.sarif"), printed);
    assert_eq!(
        sandbox.run("check --output-format sarif --output-file -").report(),
        printed
    );
    sandbox.write("hipify.toml", "warp = 'cuda'");
    sandbox.run("check --write-baseline known.txt").exits(0);
    let before = sandbox.tree();
    for name in ["a.cu", "hipify.toml", "known.txt"] {
        sandbox.run(&format!("check --output-file {name}")).exits(2).says(name);
    }
    assert_eq!(sandbox.tree(), before);
}

#[test]
fn exit_zero_passes_findings_but_no_failure() {
    let sandbox = Sandbox::new(&[("a.cu", PTX)]);
    sandbox.run("check --exit-zero").exits(0).says("inline-ptx");
    sandbox.run("check --exit-zero missing.cu").exits(2);
}

#[test]
fn the_settings_give_a_rule_its_severity() {
    let sandbox = Sandbox::new(&[("a.cu", PTX)]);
    for (severity, code, github) in [
        ("error", 1, "::error"),
        ("warning", 1, "::warning"),
        ("note", 0, "::notice"),
    ] {
        sandbox.write("hipify.toml", format!("[severity]\ninline-ptx = '{severity}'"));
        let run = |format: &str| sandbox.run(&format!("check --output-format {format}")).exits(code);
        run("concise").says(&format!("{severity}[inline-ptx]"));
        run("github").says(github);
        assert_eq!(run("html").text().contains("A person has to look"), code == 1);
        let log: Value = serde_json::from_slice(&run("sarif").stdout).unwrap();
        assert_eq!(log["runs"][0]["results"][0]["level"], severity);
    }
    for (line, cause) in [("ptx = 'note'", "`ptx`"), ("inline-ptx = 'fatal'", "`fatal`")] {
        sandbox.write("hipify.toml", format!("[severity]\n{line}"));
        sandbox.run("check").exits(2).says("hipify.toml").says(cause);
    }
}

#[test]
fn what_rewrite_fixes_is_no_finding() {
    assert_eq!(Sandbox::new(&[("a.cpp", FREE)]).run("check").exits(0).text(), "");
}

#[cfg(unix)]
#[test]
fn text_and_names_cannot_steer_a_terminal_or_a_workflow() {
    let sandbox = Sandbox::new(&[(
        "::stop\n::error::\x1b[2J,.cu",
        "__global__ void k() { asm(\"\x1b[31m\u{9b}##[x]\"); }\n",
    )]);
    for format in ["full", "concise", "json", "sarif", "github", "html"] {
        let text = sandbox.run(&format!("check --output-format {format}")).exits(1).text();
        assert!(
            !text.contains(['\x1b', '\u{9b}']) && !text.contains("##["),
            "{format}: {text}"
        );
        assert_eq!(
            text.lines().filter(|line| line.trim_start().starts_with("::")).count(),
            usize::from(format == "github"),
            "{text}"
        );
    }
}

#[test]
fn rules_are_chosen_by_flag_settings_and_path() {
    let sandbox = Sandbox::new(&[("old/a.cu", PTX), ("random.cu", RANDOM)]);
    let rules = |flags: &str| {
        sandbox
            .run(&format!("check --output-format concise {flags}"))
            .report()
            .lines()
            .count()
    };
    assert_eq!(
        [
            rules(""),
            rules("--select inline-ptx"),
            rules("--ignore inline-ptx,random-sequence")
        ],
        [2, 1, 0]
    );
    sandbox.write(
        "hipify.toml",
        "ignore = ['random-sequence']\nper-path-ignores = { 'old/*' = ['inline-ptx'] }",
    );
    assert_eq!([rules(""), rules("--select random-sequence")], [0, 1]);
    sandbox
        .run("check --select ptx")
        .exits(2)
        .says("in `select`: no rule or kind of finding is called `ptx`");
}

#[test]
fn explain_knows_names_headers_and_every_rule() {
    let sandbox = Sandbox::new(&[]);
    let topics = [
        "cudaMallocHost",
        "CUBLAS_OP_T",
        "cublasSetWorkspace",
        "__dp4a",
        "cublas_v2.h",
        "wmma",
        "-Xcompiler=-fPIC",
        "--maxrregcount",
        "-lcublas",
        "shfl.sync.bfly.b32",
        "cp.async",
        "wgmma.mma_async",
        "%%laneid",
        "bar.sync 1, 64;",
        "-O0",
        "-gencode arch=compute_80,code=sm_80",
        "__CUDA_ARCH__",
        "grid.sync",
        "thrust::cuda::par",
        "cub::BlockReduce",
        "cg::reduce",
        "cooperative_groups::this_cluster",
        "thrust::sort",
        "at::cuda::CUDAGuard",
        "THC/THCAtomics.cuh",
        "C10_WARP_SIZE",
    ];
    snapshot(
        "explain",
        &topics
            .map(|topic| sandbox.run(&format!("explain {topic}")).exits(0).text())
            .join("\n"),
    );
    sandbox
        .run("explain cudaMalocHost")
        .exits(2)
        .says("the nearest are cudaMallocHost");
    for line in sandbox.run("explain").text().lines() {
        sandbox
            .run(&format!("explain {}", line.split(' ').next().unwrap()))
            .exits(0)
            .says(if line.contains("  rule  ") || line.contains("  repair  ") {
                "switches it off"
            } else {
                "Fix: "
            });
    }
}

#[test]
fn explain_agrees_with_check_about_the_groups_names() {
    let rows = &crate::tables::table("groups.tsv")[1..];
    let uses = rows.iter().map(|row| {
        format!(
            "__device__ void {0}_(cg::grid_group g) {{ g.{0}(); cg::{0}(g); }}\n",
            row[0]
        )
    });
    let code = format!(
        "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n{}",
        String::from_iter(uses)
    );
    let sandbox = Sandbox::new(&[("a.cu", &code)]);
    let report = sandbox
        .run("check --output-format concise --select unsupported-api")
        .report();
    for (index, row) in rows.iter().enumerate() {
        assert_eq!(
            report.contains(&format!("a.cu:{}:", index + 3)),
            row[1] == "-",
            "{row:?}"
        );
    }
}

#[test]
fn every_help_has_an_example_and_completions_have_the_flags() {
    let sandbox = Sandbox::new(&[]);
    for command in ["", "rewrite", "check", "explain", "emit", "completions"] {
        sandbox.run(&format!("{command} --help")).exits(0).says("Example");
    }
    sandbox.run("completions bash").exits(0).says("--dry-run");
}

#[test]
fn each_link_of_the_page_leads_to_one_place_and_a_folder_holds_its_own_findings() {
    let twice = "__global__ void k() { asm(\"a;\"); asm(\"b;\"); }\n";
    let files = [
        ("lib/a b/x#1.cu", twice),
        ("lib/c/y.cu", PTX),
        ("lib/z.cu", RANDOM),
        ("tools/t.cu", PTX),
    ];
    let page = Sandbox::new(&files).run("check --output-format html").exits(1).text();
    let all = |pattern: &str| {
        let pattern = regex::Regex::new(pattern).unwrap();
        Vec::from_iter(pattern.captures_iter(&page).map(|it| it[1].to_owned()))
    };
    let (places, links) = (all(" id=\"([^\"]*)\""), all(" href=\"#([^\"]*)\""));
    assert_eq!(all("<article id=\"([^\"]*)").len(), 5);
    for link in links {
        assert_eq!(places.iter().filter(|it| **it == link).count(), 1, "{link}");
    }
    let section = page
        .split_once("id=\"lib/c/\"")
        .unwrap()
        .1
        .split_once("</section>")
        .unwrap()
        .0;
    assert!(section.contains("y.cu") && section.matches("<article").count() == 1);
    assert!(page.contains("<code>lib/</code></a></td><td class=\"number\">3</td><td class=\"number\">1</td>"));
}

#[test]
fn the_page_names_the_folder_and_the_commit_and_no_path_of_the_machine() {
    let sandbox = Sandbox::new(&[("net/src/a.cu", PTX), ("net/hipify.toml", ""), ("elsewhere/x", "")]);
    let git = |arguments: &str| {
        let ran = sandbox
            .command("git", &format!("-C net -c user.name=a -c user.email=a@b {arguments}"))
            .output();
        String::from_utf8(ran.unwrap().stdout).unwrap()
    };
    for step in ["init", "add .", "commit -m first"] {
        git(step);
    }
    let top = git("rev-parse --show-toplevel");
    let mut check = sandbox.command(PROGRAM, "check --output-format html");
    let top = std::path::Path::new(top.trim());
    check
        .args([top.join("src"), top.join("src/missing.cu")])
        .current_dir(top.join("../elsewhere"));
    let page = String::from_utf8(check.output().unwrap().stdout).unwrap();
    let title = format!(
        r"<title>Porting net/src to HIP \(20\d\d-\d\d-\d\d, at commit {}\)",
        &git("rev-parse HEAD")[..12]
    );
    assert!(regex::Regex::new(&title).unwrap().is_match(&page), "{page}");
    assert!(page.contains("src/missing.cu") && !page.contains(top.parent().unwrap().to_str().unwrap()));
}

#[test]
fn a_clean_page_has_no_red_card() {
    let page = Sandbox::new(&[("a.cpp", FREE)])
        .run("check --output-format html")
        .exits(0)
        .text();
    assert!(page.contains("class=\"card \"><strong>0 errors") && page.contains("--keep-cuda"));
}

#[test]
fn source_is_shown_in_its_encoding_and_cut_between_characters() {
    let french = "/* déjà vérifié, à la fenêtre près */";
    let japanese = "/* 表示する前に、行列の大きさを確認してください */";
    for (encoding, comment, flag) in [
        (encoding_rs::WINDOWS_1252, french.to_owned(), ""),
        (encoding_rs::SHIFT_JIS, japanese.to_owned(), ""),
        (encoding_rs::KOI8_R, "/* да */".to_owned(), "--encoding koi8-r"),
        (encoding_rs::UTF_8, japanese.repeat(30), ""),
    ] {
        let kernel = "__global__ void k() { asm(\"pmevent 3;\"); }";
        let code = format!("{comment}\n{comment}{kernel} {comment}\n");
        let sandbox = Sandbox::new(&[]);
        sandbox.write("a.cu", encoding.encode(&code).0);
        let run = |format: &str| {
            sandbox
                .run(&format!("check --output-format {format} {flag}"))
                .exits(1)
                .text()
        };
        for text in [run("html"), run("full")] {
            let end = String::from_iter(comment.chars().skip(comment.chars().count() - 6));
            assert!(text.contains(&end) && !text.contains('\u{fffd}'), "{text}");
        }
        let column = comment.chars().count() + kernel.find("asm").unwrap() + 1;
        assert!(run("concise").starts_with(&format!("a.cu:2:{column}:")));
    }
}

#[test]
fn rewrite_prints_its_findings_in_any_format() {
    let sandbox = Sandbox::new(&[("a.cu", PTX), ("b.cpp", FREE)]);
    let before = sandbox.tree();
    sandbox
        .run("rewrite --dry-run --output-format json")
        .exits(2)
        .says("--output-file");
    let diff = sandbox.rewrite("--dry-run --output-format github");
    assert!(diff.stderr.contains("::error") && !diff.text().contains("::error"));
    assert_eq!(sandbox.tree(), before);
    let report: Value = serde_json::from_slice(&sandbox.rewrite("--output-format json").stdout).unwrap();
    assert_eq!(report["findings"][0]["path"], "a.cu");
    assert!(sandbox.read("b.cpp").contains("hipFree"));
    sandbox.rewrite("--output-format sarif --output-file left.sarif");
    assert!(sandbox.read("left.sarif").contains("inline-ptx"));
    sandbox.run("rewrite --output-file b.cpp").exits(2).says("no report");
}

#[test]
fn a_diff_starts_with_the_users_files() {
    let sandbox = Sandbox::new(&[("sum.cu", "__device__ int f(int v) { return __shfl_sync(~0u, v, 0); }\n")]);
    assert!(
        sandbox
            .rewrite("--dry-run")
            .says("hipify_compat.h")
            .text()
            .starts_with("--- a/sum.cu")
    );
}

#[test]
fn rewrite_names_the_places_of_the_tree_that_it_wrote() {
    let code =
        "__global__ void k(int* p) { *p = warpSize; }\nvoid f() { cudaFree(0); cudaGraphSetConditional(0, 0); }\n";
    for flags in ["--rename", "--keep-cuda"] {
        let sandbox = Sandbox::new(&[("cuda/a.cu", code)]);
        let ported = sandbox
            .run(&format!("rewrite {flags} --output-format concise"))
            .exits(0)
            .text();
        assert!(ported.contains("cudaGraphSetConditional"), "{ported}");
        assert_eq!(ported, sandbox.run("check --output-format concise").exits(1).text());
    }
}

#[test]
fn rewrite_refuses_a_bad_report_file_before_it_edits() {
    let sandbox = Sandbox::new(&[("src/a.cpp", FREE), ("notes.txt", "mine")]);
    for name in ["notes.txt", "src"] {
        sandbox
            .run(&format!("rewrite --output-format json --output-file {name}"))
            .exits(2);
    }
    assert_eq!(sandbox.read("src/a.cpp"), FREE);
}

#[test]
fn the_page_advises_the_commands_that_fit_the_project() {
    let commands = |files: &[(&str, &str)], runs: &[&str]| {
        let sandbox = Sandbox::new(files);
        let pages = runs
            .iter()
            .map(|it| sandbox.run(&format!("{it} --output-format html")).text());
        let page = Vec::from_iter(pages).pop().unwrap();
        let rest = page.split_once("<pre class=\"commands\">").unwrap().1;
        rest.split_once("</pre>").unwrap().0.to_owned()
    };
    let make = [("a.cu", PTX), ("Makefile", "a: a.cu\n\tnvcc a.cu\n")];
    assert_eq!(commands(&make, &["rewrite"]), "hipify-ts fix -- make GPU_ARCH=gfx942");
    assert_eq!(
        commands(&make, &["rewrite --keep-cuda", "check"]),
        "hipify-ts fix -- make USE_HIP=1 GPU_ARCH=gfx942"
    );
    assert!(commands(&make, &["check --profile torch-extension"]).starts_with("hipify-ts run -- pip"));
    assert!(commands(&[("a.cu", PTX), ("meson.build", "")], &["check"]).contains("with-rocm"));
    let cmake = [("src/a.cu", PTX), ("src/CMakeLists.txt", "project(a CUDA)\n")];
    assert!(commands(&cmake, &["check"]).contains("cmake -B build -DUSE_HIP=ON"));
}

#[test]
fn a_folder_with_findings_only_below_it_has_an_address() {
    let page = Sandbox::new(&[("c++ lib/src/kernels/a.cu", PTX)])
        .run("check --output-format html")
        .exits(1)
        .text();
    assert!(
        page.contains("id=\"c++%20lib/\"") && page.contains("id=\"c++%20lib/src/\""),
        "{page}"
    );
}
