//! Gives a build its `USE_HIP` switch, where CUDA is kept. The rest of the file stays, and says what `hip_compat/` needs.

use std::ops::Range;

use anyhow::Result;
use bstr::ByteSlice;

use super::editor::{self, Editor, is_name_char, runs};
use super::others::{self, Other, comment_start};
use super::usage::{Position, Usage};
use super::{BuildFile, bazel, cmake, is_hip_switch, make};
use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::names::build::Linked;
use crate::source::Source;

/// Lines that are spelled as those that this module adds.
pub struct Switch {
    /// The path of the file that they include, from the build file's folder.
    pub module: String,
    /// The whole lines, if they still stand together as they were written.
    pub(super) lines: Option<Range<usize>>,
}

/// A project may include a file of its own in just the same words, so the caller must look at what each leads to.
pub fn find_switches(kind: BuildFile, source: &Source) -> Vec<Switch> {
    let (start, ending, before, after) = match kind {
        BuildFile::CMake => (cmake::module::OWN_FOLDER, cmake::switch::MODULE, 2, 1),
        BuildFile::Make => (make::switch::OWN_FOLDER, make::switch::MODULE, 1, 1),
        BuildFile::Bazel => return Vec::new(),
    };
    if !source.text().contains_str(ending) {
        return Vec::new();
    }
    let text = editor::plain_text(source);
    let editor = Editor::alone(source, &text);
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let switch = |(index, line): (usize, &&str)| {
        let way = line[..comment_start(line)].split_once(start)?.1.split_once(ending)?.0;
        let is_ours = |around: &&[&str]| {
            around[..before].iter().all(|it| it.contains("USE_HIP"))
                && around[before + after].trim_start().starts_with("endif")
        };
        let around = index
            .checked_sub(before)
            .and_then(|first| lines.get(first..=index + after))
            .filter(is_ours);
        Some(Switch {
            module: format!("{way}{ending}"),
            lines: around.map(|it| editor.place(it[0]).start..editor.place(it[before + after]).end),
        })
    };
    lines.iter().enumerate().filter_map(switch).collect()
}

/// Whether a build file has a file's or folder's name as a whole, outside its comments.
pub fn has_word(source: &Source, name: &[u8]) -> bool {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    source.text().lines().any(|line| {
        let code = line.split_once_str("#").map_or(line, |(code, _)| code);
        let stands_alone = |at: usize| {
            !code[..at]
                .last()
                .into_iter()
                .chain(code.get(at + name.len()))
                .any(is_part)
        };
        code.find_iter(name).any(stands_alone)
    })
}

pub fn add_switch(kind: BuildFile, source: &Source, position: Position) -> Result<(Draft, OptOuts, Usage)> {
    let text = editor::plain_text(source);
    editor::check_encoding(source, &text)?;
    let (mut editor, mut usage) = (Editor::alone(source, &text), Usage::default());
    match kind {
        BuildFile::CMake => cmake::switch::add(&mut editor, position, &mut usage)?,
        BuildFile::Make => make::switch::add(&mut editor, position, &mut usage),
        BuildFile::Bazel => bazel::port(&mut editor, super::Mode::Port),
    }
    kind.verify(&editor)?;
    let (draft, opt_outs) = editor.finish();
    Ok((draft, opt_outs, usage))
}

/// Says that a build with its own way to HIP gets no switch.
pub fn report_own_switch(source: &Source) -> Draft {
    let text = editor::plain_text(source);
    let mut editor = Editor::alone(source, &text);
    let is_sign = |word: &&str| is_hip_switch(word) || word.eq_ignore_ascii_case("hip") || *word == "hipcc";
    let code = text.lines().map(|line| &line[..comment_start(line)]);
    if let Some(word) = code.flat_map(|line| runs(line, is_name_char)).find(is_sign) {
        let message = "this build has a way to HIP of its own, so it gets no USE_HIP switch and doesn't use hip_compat";
        editor.report(Concern::BuildSetting, word, message.to_owned());
    }
    editor.finish().0
}

/// Reports the first line that calls for nvcc, with the command to use. `folder` is the generated one, from the root.
pub fn advise(kind: Other, source: &Source, folder: &str) -> (Draft, OptOuts, Usage) {
    let text = editor::plain_text(source);
    let (mut editor, mut usage) = (Editor::alone(source, &text), Usage::default());
    let code = others::code_lines(&mut editor);
    let calls_nvcc = |word: &&str| word.eq_ignore_ascii_case("nvcc") || kind == Other::Meson && *word == "cuda";
    if let Some(word) = code.iter().flat_map(|line| runs(line, is_name_char)).find(calls_nvcc) {
        let run = format!("{folder}/bin/with-rocm");
        let command = match kind {
            Other::Meson => format!("`{run} meson setup build`, then `{run} ninja -C build`"),
            Other::Autotools => {
                let answers: String = code.iter().filter_map(|line| answer_to_check(line)).collect();
                format!("`{run} ./configure NVCC=\"$PWD\"/{folder}/bin/nvcc{answers}`, then `{run} make`")
            }
            Other::Script | Other::Python | Other::Package => format!("this script after `{run}`"),
            Other::Make => format!("its usual command after `{run}`"),
        };
        let message = format!(
            "this build has no USE_HIP switch; to build with {folder}/bin/nvcc, set GPU_ARCH and run {command}"
        );
        editor.report(Concern::BuildSetting, word, message);
        usage.libraries.insert("cudart");
        if kind == Other::Meson {
            usage.has_meson = true;
            usage.library_folders.insert("targets/x86_64-linux/lib");
            usage.libraries.insert("cudart_static");
        }
    }
    for line in code {
        usage.add_libraries(line);
        if matches!(kind, Other::Meson | Other::Autotools) {
            usage.add_probe(line);
        }
    }
    let (draft, opt_outs) = editor.finish();
    (draft, opt_outs, usage)
}

/// autoconf looks for a library by a function's name, which no alias gives to the linker.
fn answer_to_check(line: &str) -> Option<String> {
    let mut words = runs(line.split_once("AC_CHECK_LIB")?.1, is_name_char);
    let (library, function) = words.next().zip(words.next())?;
    let is_ported = |&(name, linked): &(&str, Linked)| name == library && !matches!(linked, Linked::Missing);
    (Linked::all().iter().any(is_ported)).then(|| format!(" ac_cv_lib_{library}_{function}=yes"))
}
