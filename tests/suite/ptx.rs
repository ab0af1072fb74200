//! Every instruction in `data/ptx.tsv`: its translation compiles, and on integers gives what NVIDIA's assembler does.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::compilers::{cuda, sdks, shell};
use crate::sandbox::{Ran, Sandbox};
use crate::tables::table;

/// The words that a cell of `ptx.tsv` allows in one place.
fn choices(cell: &str, rows: &[Vec<String>]) -> Vec<String> {
    let expand = |word: &str| match rows.iter().find(|row| word.starts_with('$') && row[0] == word) {
        Some(list) => choices(&list[1], rows),
        None => Vec::from_iter((word != "-").then(|| word.to_owned())),
    };
    cell.split('|').flat_map(expand).collect()
}

/// A row's opcodes: with each list of types, and with each word that is passed on.
fn opcodes(row: &[String], rows: &[Vec<String>]) -> Vec<String> {
    let mut plain = vec![row[0].clone()];
    for types in row[1]
        .split(' ')
        .map(|cell| choices(cell, rows))
        .filter(|it| !it.is_empty())
    {
        let longer = |start: &String| types.iter().map(|it| format!("{start}.{it}")).collect::<Vec<_>>();
        plain = plain.iter().flat_map(longer).collect();
    }
    let with_word = |word: String| plain[0].replacen(&row[0], &format!("{}.{word}", row[0]), 1);
    let with_words: Vec<_> = choices(&row[2], rows).into_iter().map(with_word).collect();
    [plain, with_words].concat()
}

#[test]
#[ignore = "needs ROCm"]
fn every_instruction_in_the_table_is_translated_and_compiles() {
    let rows = table("ptx.tsv");
    // The sizes of a matrix's operands vary with its shape. tests/simulated/ptx_matrix.cu runs those.
    let instructions = rows[1..]
        .iter()
        .filter(|row| !row[0].starts_with('$') && row[6] != "ptx_matrix");
    let operand = |letter| match letter {
        'd' | 'D' | 'e' => "%0",
        '2' => "{%0, %1}",
        '4' => "{%0, %1, %2, %3}",
        'V' => "{%4, %4}",
        'm' => "[%4]",
        'p' => "p",
        'x' | 'y' => "0",
        _ => "%4",
    };
    let statements = instructions.flat_map(|row| {
        let operands: Vec<_> = row[4].trim_matches('-').chars().map(operand).collect();
        let bound = r#": "+l"(v[0]), "+l"(v[1]), "+l"(v[2]), "+l"(v[3]) : "l"(v[4])"#;
        let statement = move |opcode| {
            format!(
                "asm(\"{{ .reg .pred p; setp.eq.u64 p, %4, 0; {opcode} {}; }}\" {bound});\n",
                operands.join(", ")
            )
        };
        opcodes(row, &rows).into_iter().map(statement)
    });
    let source = format!(
        "__global__ void all(unsigned long long* v) {{\n{}}}\n",
        statements.collect::<String>()
    );
    let sandbox = Sandbox::new(&[("main.cu", &source)]);
    sandbox.run("check --output-format concise").exits(0);
    sandbox.rewrite("");
    for sdk in sdks() {
        shell(
            &sandbox,
            &sdk,
            "hipcc -std=c++17 -O1 -Wall -Werror --cuda-device-only -c main.cu",
        )
        .exits(0);
    }
}

/// Constants at the edges of each width, in each spelling that PTX has.
const CONSTANTS: &[&str] = &[
    "0",
    "1",
    "-1",
    "7",
    "31",
    "32",
    "33",
    "0x7fff",
    "0x8000",
    "0x7fffffff",
    "0x80000000",
    "-0x80000000",
    "0xffffffff",
    "-1U",
    "0x9e3779b9",
    "-017",
    "0b101",
    "0x8000000000000000",
    "0x123456789abcdef1",
    "(~0>>60)",
    "(-16>>2)",
    "(-7/2)",
    "(1<<40)-(3&6^1)",
];
const SAMPLES: usize = 8;

/// One instruction on constants, which leaves its result in the 64-bit register `%0`.
fn with_constants(opcode: &str, letters: &str, sample: usize) -> String {
    let types: Vec<u32> = opcode
        .split('.')
        .filter_map(|word| word.strip_prefix(['b', 's', 'u'])?.parse().ok())
        .collect();
    let width = match opcode.split('.').next() {
        Some("bfind" | "clz" | "popc") => 32,
        _ => types
            .first()
            .map_or(32, |&first| first.max(16) << u32::from(opcode.contains(".wide"))),
    };
    let pick = |place: usize| CONSTANTS[(opcode.len() * 5 + sample * (2 * place + 3) + 7 * place) % CONSTANTS.len()];
    let is_small = |place: usize| match opcode.split('.').next() {
        Some("bfe") => place > 0,
        Some("bfi") => place > 1,
        Some("fns") => place > 0,
        Some("lop3") => place == 3,
        // Where these constants don't fit, ptxas's folding departs from the PTX ISA.
        Some("shl" | "shr") => place == 1 && width == 16,
        Some("slct") => place == 2 && sample.is_multiple_of(2),
        _ => false,
    };
    let sources = (0..letters.matches('a').count()).map(|place| match pick(place) {
        _ if is_small(place) => ["0", "1", "7", "24", "31"][(sample + 2 * place) % 5],
        _ if place == 2 && opcode.starts_with("slct") => "-1",
        // PTX leaves a division by zero open.
        "0" | "0x8000000000000000" | "0x80000000" | "-0x80000000"
            if place == 1 && ["div", "rem"].contains(&&opcode[..3]) =>
        {
            "3"
        }
        constant => constant,
    });
    let widening = if width == 64 {
        "mov.b64".to_owned()
    } else {
        format!("cvt.u64.u{width}")
    };
    format!(
        "{{ .reg .b{width} r; {opcode} r, {}; {widening} %0, r; }}",
        Vec::from_iter(sources).join(", ")
    )
}

/// Assembles kernels, one on each line. Gives the numbers of those that ptxas refuses, or else their code.
fn assemble(kernels: &[String]) -> Result<Vec<u8>, BTreeSet<usize>> {
    let entry = |(number, body): (usize, &String)| {
        format!(
            ".entry k{number}(.param .u64 p) {{ .reg .u64 v, at; .reg .u32 m; .reg .pred q; ld.param.u64 at, [p]; {body} }}\n"
        )
    };
    let text: String = kernels.iter().enumerate().map(entry).collect();
    let sandbox = Sandbox::new(&[(
        "all.ptx",
        &format!(".version 8.0 .target sm_90 .address_size 64\n{text}"),
    )]);
    let ran = Ran::of(
        &mut sandbox.command(cuda().join("bin/ptxas"), "-arch=sm_90 all.ptx -o all.cubin"),
        b"",
    );
    let lines = regex::Regex::new(r"line (\d+); (error|fatal)").unwrap();
    let refused = lines
        .captures_iter(&ran.stderr)
        .map(|found| found[1].parse::<usize>().unwrap() - 2);
    std::fs::read(sandbox.path("all.cubin")).map_err(|_| refused.collect())
}

/// ptxas works out an instruction whose operands are constants. So where it is asked to store one mark if the result
/// is ours and another if it is not, its code holds only the one that is true.
#[test]
#[ignore = "needs ROCm, LLVM and nvcc"]
fn integer_instructions_give_what_ptxas_folds_them_to() {
    let rows = table("ptx.tsv");
    let instructions = rows[1..]
        .iter()
        .filter(|row| row[6] == "ptx_integer" && row[4].starts_with('d'));
    let mut statements = Vec::new();
    for row in instructions.filter(|row| !row[0].starts_with('v') && !["addc", "madc", "subc"].contains(&&*row[0])) {
        for opcode in opcodes(row, &rows)
            .iter()
            .filter(|it| !it.contains(".f") && !it.contains("pred"))
        {
            // These need a word, which the table leaves open.
            let word = match &*row[0] {
                "mad" | "mad24" | "mul" | "mul24" | "dp2a" => ["lo", "hi"],
                "set" => ["lt", "ge"],
                "bmsk" | "shf.l" | "shf.r" | "szext" => ["clamp", "wrap"],
                _ => ["", ""],
            };
            let worded = |sample: usize| {
                opcode.replacen(
                    &row[0],
                    format!("{}.{}", row[0], word[sample % 2]).trim_end_matches('.'),
                    1,
                )
            };
            statements.extend((0..SAMPLES).map(|sample| with_constants(&worded(sample), &row[4], sample)));
        }
    }
    while let Err(refused) = assemble(&Vec::from_iter(statements.iter().map(|it| it.replace("%0", "v")))) {
        assert!(!refused.is_empty());
        statements = statements
            .into_iter()
            .enumerate()
            .filter(|(at, _)| !refused.contains(at))
            .map(|it| it.1)
            .collect();
    }

    let mut source = String::from("#include <cstdio>\n__global__ void all(unsigned long long* v) {\n");
    for (index, statement) in statements.iter().enumerate() {
        writeln!(source, "asm(\"{statement}\" : \"=l\"(v[{index}]));").unwrap();
    }
    let count = statements.len();
    write!(
        source,
        "}}\nint main() {{ unsigned long long* v; cudaMallocManaged(&v, 8 * {count}); all<<<1, 1>>>(v); cudaDeviceSynchronize();
         for (int at = 0; at < {count}; ++at) printf(\"%#llx\\n\", v[at]); }}\n"
    )
    .unwrap();
    let sandbox = Sandbox::new(&[("main.cu", &source)]);
    sandbox.run("check --output-format concise").exits(0);
    sandbox.rewrite("");
    let line = "$TOOLS/wave-run/wave_run.py --sdk $SDK -std=c++17 -w main.cu -o program; ./program";
    let results = shell(&sandbox, &sdks()[0], line).exits(0).text();

    let marks = |index: usize| [0x5a5a_0000, 0x6b6b_0000].map(|start| start + u32::try_from(index).unwrap());
    let kernel = |(index, (statement, ours)): (usize, (&String, &str))| {
        let ([same, other], statement) = (marks(index), statement.replace("%0", "v"));
        format!("{statement} setp.eq.u64 q, v, {ours}; selp.u32 m, {same}, {other}, q; st.global.u32 [at], m;")
    };
    let code = assemble(&Vec::from_iter(
        statements.iter().zip(results.lines()).enumerate().map(kernel),
    ))
    .unwrap();
    let words: BTreeSet<_> = code
        .chunks_exact(4)
        .map(|it| u32::from_le_bytes(it.try_into().unwrap()))
        .collect();
    let (mut confirmed, mut wrong) = (0, Vec::new());
    for (index, (statement, ours)) in statements.iter().zip(results.lines()).enumerate() {
        match marks(index).map(|mark| words.contains(&mark)) {
            [true, false] => confirmed += 1,
            [false, true] => wrong.push(format!("{statement} gives {ours}\n")),
            _ => {}
        }
    }
    println!("ptxas confirms {confirmed} of {count}");
    assert!(wrong.is_empty(), "{}", wrong.concat());
    assert!(confirmed > 1000, "only {confirmed} of {count} were folded");
}
