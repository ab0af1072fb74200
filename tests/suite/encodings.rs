//! A file gives the same translation however it was saved, and keeps its form.

use crate::sandbox::{FREE, FREED, Sandbox};

const FILES: [(&str, &str); 4] = [
    (
        "A.CU",
        "// WORD\nconst char* s = \"WORD\"; cudaEvent_t e;\n#define W \\\n  warpSize\n__global__ void k(int* v) {\n  asm(\"membar.gl;\");\n}\n",
    ),
    (
        "CMakeLists.txt",
        "# WORD\nproject(a CUDA)\nmessage(\"WORD\")\nset(CMAKE_CUDA_ARCHITECTURES 80)\nadd_executable(a A.CU)\n",
    ),
    (
        "Makefile",
        "# WORD\nF = -G \\\n  --extended-lambda \\\n  -I/usr/local/cuda/include\na:\n\tnvcc $(F) A.CU\n",
    ),
    ("hipify.toml", "# WORD\nlaunch = 'ggl'\n"),
];

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(to_bytes)
        .collect()
}

#[test]
fn every_form_gives_the_clean_files_translation() {
    let clean = Sandbox::new(&FILES);
    clean.rewrite("");
    let with_word = |text: &str, word: &[u8]| text.split("WORD").map(str::as_bytes).collect::<Vec<_>>().join(word);
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [(&str, Save); 11] = [
        ("byte order mark", &|text| format!("\u{feff}{text}").into()),
        ("UTF-16 LE", &|text| {
            utf16(&text.replace("WORD", "表😀"), u16::to_le_bytes)
        }),
        ("UTF-16 BE", &|text| utf16(text, u16::to_be_bytes)),
        ("Latin-1", &|text| with_word(text, b"Gr\xf6\xdfe \xe9")),
        ("Shift-JIS", &|text| {
            with_word(text, &encoding_rs::SHIFT_JIS.encode("計算の結果の一覧表").0)
        }),
        ("GBK", &|text| {
            with_word(text, &encoding_rs::GBK.encode("计算结果的中文说明誠").0)
        }),
        ("Big5", &|text| {
            with_word(text, &encoding_rs::BIG5.encode("記憶體的資料複製成功").0)
        }),
        ("CRLF", &|text| text.replace('\n', "\r\n").into()),
        ("lone CR", &|text| text.replace('\n', "\r").into()),
        ("mixed", &|text| text.replacen('\n', "\r\n", 1).into()),
        ("no final newline", &|text| text.trim_end().into()),
    ];
    for (form, save) in forms {
        let sandbox = Sandbox::new(&[]);
        FILES.iter().for_each(|(name, text)| sandbox.write(name, save(text)));
        sandbox.rewrite("");
        for (name, _) in FILES {
            let (written, wanted) = (&sandbox.tree()[name], save(&clean.read(name)));
            assert_eq!(
                written.escape_ascii().to_string(),
                wanted.escape_ascii().to_string(),
                "{name} as {form}"
            );
        }
    }
}

#[test]
fn an_ambiguous_or_broken_file_is_left_alone_with_the_reason() {
    let sandbox = Sandbox::new(&[("good.cpp", FREE)]);
    sandbox.write("either.cpp", b"// caf\xe9\\\ncudaEvent_t e;\n");
    sandbox.write("cut.cpp", b"\xff\xfea\0b");
    sandbox
        .run("rewrite")
        .exits(2)
        .says("either.cpp: the backslash on line 1")
        .says("cut.cpp: it starts as UTF-16");
    assert_eq!(sandbox.read("good.cpp"), FREED);
}

#[test]
fn an_escape_after_a_windows_1252_letter_is_an_escape() {
    let text = |free: &str| {
        let string = b"// l\x92appel\nvoid f() { printf(\"\\\"caf\xe9\\\" : cudaMalloc rend \\\"%s\\\"\", s); ";
        [&string[..], free.as_bytes(), b"(s); }\n"].concat()
    };
    let sandbox = Sandbox::new(&[]);
    sandbox.write("a.cpp", text("cudaFree"));
    sandbox.rewrite("");
    assert_eq!(sandbox.tree()["a.cpp"], text("hipFree"));
}

#[test]
fn the_setting_decides_where_one_character_is_too_little_for_a_guess() {
    let files: [(&str, &[u8]); 3] = [
        ("comment.cpp", b"// \x95\x5c\ncudaEvent_t e;\n"),
        (
            "string.cpp",
            b"auto s = f(\"\x95\x5c\", \"cudaFree\"); cudaEvent_t e;\n",
        ),
        ("Makefile", b"# \x95\x5c\nCC = nvcc\n"),
    ];
    let original: crate::sandbox::Tree = files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect();
    let sandbox = Sandbox::with_tree(&original);
    sandbox.run("rewrite").exits(2).says("set `encoding`").says("3 failed");
    assert_eq!(sandbox.tree(), original);

    sandbox.rewrite("--encoding windows-1252 --check comment.cpp");
    sandbox.write("hipify.toml", "encoding = 'shift_jis'");
    sandbox.rewrite("");
    let tree = sandbox.tree();
    assert_eq!(tree["comment.cpp"], b"// \x95\x5c\nhipEvent_t e;\n");
    assert_eq!(
        tree["string.cpp"],
        b"auto s = f(\"\x95\x5c\", \"cudaFree\"); hipEvent_t e;\n"
    );
    let makefile = &tree["Makefile"];
    assert!(makefile.starts_with(b"# \x95\x5c\ninclude ") && makefile.ends_with(b"\nCC = $(HIPCC)\n"));
    sandbox
        .run("rewrite --encoding klingon")
        .exits(2)
        .says("`klingon` is no encoding");
}

#[test]
fn a_wrong_guess_changes_no_string() {
    let lines: [&[u8]; 3] = [
        b"puts(\"Fertig \xdf\\\"cudaFree\\\" ok\");",
        b"puts(\"\\\"\x89\xc2\x94\x5c\\\" cudaFree \\\"x\\\"\");",
        b"f(\"C:\\\\\xb5\\\\\"); f(\"cudaFree\");",
    ];
    for line in lines {
        let sandbox = Sandbox::new(&[]);
        sandbox.write("a.cpp", [b"void f() { ", line, b" }\n"].concat());
        let before = sandbox.tree();
        sandbox.run("rewrite");
        assert_eq!(sandbox.tree(), before);
    }
}
