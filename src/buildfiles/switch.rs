//! Gives a build its `USE_HIP` switch, where CUDA is kept. The rest of the file stays, and says what `hip_compat/` needs.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::Result;
use bstr::ByteSlice;

use super::flags::{self, Audience, Quoting};
use super::others::{self, Other, comment_start};
use super::sheet::{self, Sheet, is_name_char, runs};
use super::{BuildFile, bazel, cmake, is_hip_switch, make};
use crate::diagnostic::Concern;
use crate::engine::{Draft, OptOuts};
use crate::names::build::Linked;
use crate::names::{Header, Name, Port};
use crate::source::Source;

/// What a project's builds use of the toolkit.
#[derive(Debug, Default)]
pub struct Usage {
    pub has_cmake: bool,
    pub has_make: bool,
    pub has_meson: bool,
    /// A Makefile's recipe does.
    pub runs_cmake: bool,
    /// A Makefile has the host's compiler link what nvcc compiled with OpenMP.
    pub links_openmp: bool,
    /// A Makefile, or a CMake file, may enter a folder that it doesn't name.
    pub makes_every_folder: bool,
    pub adds_every_folder: bool,
    /// The toolkit's folders besides `lib` in which a build looks for a library's file.
    pub library_folders: BTreeSet<&'static str>,
    /// The toolkit's names in the programs by which a build tests for features.
    pub probed: BTreeSet<&'static str>,
    /// NVIDIA's libraries that a linker may be asked for by name.
    pub libraries: BTreeSet<&'static str>,
    /// The toolkit's headers that a build looks for, each with ROCm's.
    pub headers: BTreeMap<String, String>,
    /// The Make variables that hold the toolkit's folder.
    pub toolkit_variables: BTreeSet<String>,
}

/// Where a build file stands in its project.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    /// The way from its folder to the generated one.
    pub way: &'a str,
    /// The generated file that it includes already.
    pub old_module: Option<&'a str>,
    /// A person may start a build from it.
    pub is_entry: bool,
    /// Whether there is CUDA code in or below its folder.
    pub has_cuda: bool,
}

impl Usage {
    pub fn add(&mut self, other: Self) {
        self.has_cmake |= other.has_cmake;
        self.has_make |= other.has_make;
        self.has_meson |= other.has_meson;
        self.runs_cmake |= other.runs_cmake;
        self.links_openmp |= other.links_openmp;
        self.makes_every_folder |= other.makes_every_folder;
        self.adds_every_folder |= other.adds_every_folder;
        self.library_folders.extend(other.library_folders);
        self.probed.extend(other.probed);
        self.libraries.extend(other.libraries);
        self.headers.extend(other.headers);
        self.toolkit_variables.extend(other.toolkit_variables);
    }

    /// Notes the headers and names that a test of the toolkit asks for.
    pub(super) fn add_probe(&mut self, code: &str) {
        let names = runs(code, is_name_char)
            .filter_map(Name::find)
            .filter(|name| !name.is_kept());
        self.probed
            .extend(names.map(|name| name.cuda).filter(|name| name.starts_with("cu")));
        for name in runs(code, |it| is_name_char(it) || it == '.').filter(|name| name.ends_with(".h")) {
            if let Some(Port::Becomes(hip)) = Header::find(name).map(|header| header.port) {
                self.headers.insert(name.to_owned(), hip.to_owned());
            }
        }
    }

    /// A library's name may get its `-l` from a variable, so any word counts.
    pub(super) fn add_libraries(&mut self, code: &str) {
        for word in runs(code, is_name_char) {
            let names = [
                Some(word).filter(|&it| it != "cuda"),
                word.strip_prefix('l'),
                word.strip_prefix("lib"),
            ];
            let named = Linked::all().iter().filter(|(name, _)| names.contains(&Some(name)));
            self.libraries.extend(named.map(|(name, _)| name));
        }
    }
}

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
        BuildFile::CMake => (cmake::switch::OWN_FOLDER, cmake::switch::MODULE, 2, 1),
        BuildFile::Make => (make::switch::OWN_FOLDER, make::switch::MODULE, 1, 1),
        BuildFile::Bazel => return Vec::new(),
    };
    if !source.text().contains_str(ending) {
        return Vec::new();
    }
    let text = sheet::plain_text(source);
    let sheet = Sheet::alone(source, &text);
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
            lines: around.map(|it| sheet.place(it[0]).start..sheet.place(it[before + after]).end),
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
    let text = sheet::plain_text(source);
    sheet::check_encoding(source, &text)?;
    let (mut sheet, mut usage) = (Sheet::alone(source, &text), Usage::default());
    match kind {
        BuildFile::CMake => cmake::switch::add(&mut sheet, position, &mut usage)?,
        BuildFile::Make => make::switch::add(&mut sheet, position, &mut usage),
        BuildFile::Bazel => bazel::port(&mut sheet, super::Mode::Port),
    }
    kind.verify(&sheet)?;
    let (draft, opt_outs) = sheet.finish();
    Ok((draft, opt_outs, usage))
}

/// Says that a build with its own way to HIP gets no switch.
pub fn report_own_switch(source: &Source) -> Draft {
    let text = sheet::plain_text(source);
    let mut sheet = Sheet::alone(source, &text);
    let is_sign = |word: &&str| is_hip_switch(word) || word.eq_ignore_ascii_case("hip") || *word == "hipcc";
    let code = text.lines().map(|line| &line[..comment_start(line)]);
    if let Some(word) = code.flat_map(|line| runs(line, is_name_char)).find(is_sign) {
        let message = "this build has a way to HIP of its own, so it gets no USE_HIP switch and doesn't use hip_compat";
        sheet.report(Concern::BuildSetting, word, message.to_owned());
    }
    sheet.finish().0
}

/// Reports the first line that calls for nvcc, with the command to use. `folder` is the generated one, from the root.
pub fn advise(kind: Other, source: &Source, folder: &str) -> (Draft, OptOuts, Usage) {
    let text = sheet::plain_text(source);
    let (mut sheet, mut usage) = (Sheet::alone(source, &text), Usage::default());
    let code = others::code_lines(&mut sheet);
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
        sheet.report(Concern::BuildSetting, word, message);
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
    let (draft, opt_outs) = sheet.finish();
    (draft, opt_outs, usage)
}

/// autoconf looks for a library by a function's name, which no alias gives to the linker.
fn answer_to_check(line: &str) -> Option<String> {
    let mut words = runs(line.split_once("AC_CHECK_LIB")?.1, is_name_char);
    let (library, function) = words.next().zip(words.next())?;
    let is_ported = |&(name, linked): &(&str, Linked)| name == library && !matches!(linked, Linked::Missing);
    (Linked::all().iter().any(is_ported)).then(|| format!(" ac_cv_lib_{library}_{function}=yes"))
}

/// Reports the flags and libraries in some words that the generated nvcc can't serve.
pub(super) fn report_missing(sheet: &mut Sheet, words: &[&str], is_for_nvcc: bool) {
    let audience = if is_for_nvcc { Audience::Nvcc } else { Audience::Unknown };
    flags::translate(sheet, words, audience, Quoting::BuildFile);
}
