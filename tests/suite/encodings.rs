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
    ("Makefile", "# WORD\nF = -G \\\n  --extended-lambda \\\n  -I/usr/local/cuda/include\na:\n\tnvcc $(F) A.CU\n"),
    ("hipify.toml", "# WORD\nlaunch = 'ggl'\n"),
];

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_form_gives_the_clean_files_translation() {
    let clean = Sandbox::new(&FILES);
    clean.rewrite("");
    let with_word = |text: &str, word: &[u8]| text.split("WORD").map(str::as_bytes).collect::<Vec<_>>().join(word);
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let forms: [(&str, Save); 10] = [
        ("byte order mark", &|text| format!("\u{feff}{text}").into()),
        ("UTF-16 LE", &|text| utf16(&text.replace("WORD", "表😀"), u16::to_le_bytes)),
        ("UTF-16 BE", &|text| utf16(text, u16::to_be_bytes)),
        ("Latin-1", &|text| with_word(text, b"Gr\xf6\xdfe \xe9")),
        ("Shift-JIS", &|text| with_word(text, b"\x95\x5c")),
        ("GBK", &|text| with_word(text, b"\xd6\xd0\xd5\x5c")),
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
            assert_eq!(written.escape_ascii().to_string(), wanted.escape_ascii().to_string(), "{name} as {form}");
        }
    }
}

#[test]
fn an_ambiguous_or_broken_file_is_left_alone_with_the_reason() {
    let sandbox = Sandbox::new(&[("good.cpp", FREE)]);
    sandbox.write("either.cpp", b"// caf\xe9\\\ncudaEvent_t e;\n");
    sandbox.write("cut.cpp", b"\xff\xfea\0b");
    sandbox.run("rewrite").exits(2).says("either.cpp: the backslash on line 1").says("cut.cpp: it starts as UTF-16");
    assert_eq!(sandbox.read("good.cpp"), FREED);
}
