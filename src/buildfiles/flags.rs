//! Turns nvcc's flags into clang's, in any build file.

use std::ops::Range;

use super::sheet::{Sheet, is_name_char, runs};
use super::toolkit;
use crate::diagnostic::Concern;
use crate::names::build::Linked;
use crate::names::flags::{Becomes, Flag, NO_ERRORS, NO_HOST_ERRORS, Value, exact_kernels, is_host_only};

/// Stands where `-dlcm=cg` stood, so that the build goes on and the finding stays.
const UNCACHED_LOADS: &str = "-DHIPIFY_WAS_DLCM";

#[derive(Debug, PartialEq, Eq)]
pub enum NewFlags {
    /// No words at all drop the flag.
    Words(Vec<String>),
    /// A choice of GPU, with the old value. Each kind of build has its own way to make it.
    Architecture(String),
}

/// What is known of the compiler that some words go to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Unknown,
    /// It is hipcc already, so a flag that both have means what clang says.
    Hipcc,
    /// nvcc gets them, and a host compiler may too.
    Several,
    Nvcc,
}

/// One of nvcc's options as a command spells it.
struct Spelled<'a> {
    name: &'a str,
    /// A row of the table and a value for each item.
    items: Vec<(Flag, &'a str)>,
    words: usize,
}

/// The words to replace, by their indexes.
pub fn translate(sheet: &mut Sheet, words: &[&str], audience: Audience) -> Vec<(Range<usize>, NewFlags)> {
    let mut changes = Vec::new();
    let mut index = 0;
    while let Some(&word) = words.get(index) {
        let spelled = Spelled::read(word, words.get(index + 1).copied()).filter(|it| it.is_meant(audience));
        // What follows one of clang's own prefixes has been ported.
        let count = spelled
            .as_ref()
            .map_or(1 + usize::from(word.starts_with("-Xarch_")), |it| it.words);
        let old = &words[index..words.len().min(index + count)];
        // nvcc puts an output that has its own path there.
        let is_idle = |it: &Spelled| matches!(it.name, "-odir" | "--output-directory") && words.contains(&"-o");
        let port = |it: Spelled| {
            is_idle(&it)
                .then(|| NewFlags::Words(Vec::new()))
                .or_else(|| it.port(sheet, old))
        };
        let new = match spelled.map(port) {
            Some(Some(NewFlags::Words(new))) => Some(NewFlags::Words(adjust(
                sheet,
                new,
                if audience == Audience::Several {
                    audience
                } else {
                    Audience::Nvcc
                },
            ))),
            Some(other) => other,
            None if count == 1 => Some(NewFlags::Words(adjust(sheet, vec![word.to_owned()], audience))),
            None => None,
        };
        let differs = |new: &NewFlags| !matches!(new, NewFlags::Words(new) if new == old);
        changes.extend(new.filter(differs).map(|new| (index..index + count, new)));
        if let Some(library) = word.strip_prefix("-l") {
            toolkit::linked(sheet, library);
        }
        // Alone, it is in a variable that goes to ptxas.
        if word == UNCACHED_LOADS || count == 1 && !word.contains("ptxas") && skips_cache(word) {
            report_uncached_loads(sheet, word);
        }
        index += count;
    }
    changes
}

impl<'a> Spelled<'a> {
    fn read(word: &'a str, next: Option<&'a str>) -> Option<Self> {
        word.strip_prefix('-')?;
        if let Some(flag) = Flag::find(word).filter(|flag| flag.value == Value::None) {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            return Some(Self {
                name,
                items: vec![(flag, value)],
                words: 1,
            });
        }
        let after_sign = word.split_once('=').map(|(name, value)| (name, value, 1));
        // Intel's compilers have some of these names, with no value. Only options for another program start with a dash.
        let takes = |next: &&str| {
            !next.starts_with('-') || word.starts_with("-X") || word.ends_with("-options") || word.ends_with("-args")
        };
        let apart = next.filter(takes).map(|next| (word, next, 2));
        let is_joinable = |(name, value): &(&str, &str)| "-D-I-L-U-l-O-t".contains(name) && !value.is_empty();
        let joined = word
            .split_at_checked(2)
            .filter(is_joinable)
            .map(|(name, value)| (name, value, 1));
        let joined = joined.filter(|(name, value, _)| *name != "-t" || value.parse::<u32>().is_ok());
        [after_sign, apart, joined]
            .into_iter()
            .flatten()
            .find_map(|(name, value, words)| {
                let general = Flag::find(name).filter(|flag| flag.value != Value::None);
                let is_list = general.is_none_or(|flag| flag.value == Value::List);
                let row = |item: &'a str| Some((Flag::find(&format!("{name}={}", unquoted(item))).or(general)?, item));
                let items = if is_list { split(value) } else { vec![value] };
                Some(Self {
                    name,
                    items: items.into_iter().map(row).collect::<Option<_>>()?,
                    words,
                })
            })
    }

    /// Whether it is nvcc's, and no other program's flag of the same spelling.
    fn is_meant(&self, audience: Audience) -> bool {
        let names_nvidia = |value: &str| {
            ["sm_", "compute_"]
                .iter()
                .any(|start| unquoted(value).starts_with(start))
        };
        self.items.iter().any(|&(flag, value)| match flag.becomes {
            _ if audience > Audience::Hipcc || !flag.is_shared => true,
            Becomes::Architecture => names_nvidia(value) || audience == Audience::Hipcc,
            Becomes::Short(_) => false,
            _ => audience == Audience::Hipcc,
        })
    }

    /// None if it stays as it is.
    fn port(&self, sheet: &mut Sheet, old: &[&str]) -> Option<NewFlags> {
        let mut new = Vec::new();
        let blanks = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
        for &(flag, spelled_value) in &self.items {
            let value = unquoted(spelled_value);
            let is_clangs = self.items.len() == 1 && !self.name.starts_with("--");
            match flag.becomes {
                Becomes::Architecture => return Some(NewFlags::Architecture(value.to_owned())),
                Becomes::Reported => {
                    let message = format!("hipcc has nothing like nvcc's `{}`. {}", self.name, flag.reason);
                    sheet.report(Concern::BuildFile, old[0], message.trim_end_matches('.').to_owned());
                    return None;
                }
                Becomes::Short(_)
                    if is_clangs && !old[0].starts_with(&format!("{}=", self.name)) && self.name != "-l" =>
                {
                    new.extend(old.iter().map(|&word| word.to_owned()));
                }
                Becomes::Short(short) if flag.value == Value::None => new.push(short.to_owned()),
                Becomes::Short(short) if short.len() == 2 && short != "-o" => {
                    new.push(format!("{short}{spelled_value}"))
                }
                Becomes::Short(short) => new.extend([short, spelled_value].map(str::to_owned)),
                Becomes::Words(_) if flag.value == Value::NextWord && self.words == 1 => new.push(old[0].to_owned()),
                // The second word wins against fast maths in either order, but would against `--ftz=true` too.
                Becomes::Words(words)
                    if self.name.ends_with("-ftz")
                        && value == "false"
                        && ["-ftz=true", "-ftz true"].iter().any(|it| sheet.text.contains(it)) =>
                {
                    new.extend(blanks(words).into_iter().take(1));
                }
                Becomes::Words(template) => new.extend(blanks(&template.replace("{}", value))),
                Becomes::AssemblerOptions => new.extend(assembler_options(sheet, old[0], value).map(str::to_owned)),
                Becomes::HostOptions => {
                    new.extend(host_options(value).split_whitespace().flat_map(for_host));
                    // What a variable holds gets no prefix, and so reaches the kernels.
                    let for_kernels = value.contains('$').then(|| exact_kernels(sheet.text));
                    new.extend(for_kernels.into_iter().flatten().map(str::to_owned));
                }
                Becomes::LinkerOptions if self.name == "-Xlinker" && self.words == 2 && !value.contains([',', ' ']) => {
                    return None;
                }
                Becomes::LinkerOptions => new.push(format!("-Wl,{}", value.replace(' ', ","))),
            }
        }
        Some(NewFlags::Words(new))
    }
}

/// Most of ptxas's options only tune NVIDIA's code. These are the others.
fn assembler_options(sheet: &mut Sheet, place: &str, value: &str) -> impl Iterator<Item = &'static str> {
    let is_uncached = skips_cache(value);
    if is_uncached {
        report_uncached_loads(sheet, place);
    }
    let is_unfused = values_of(&["fmad"], value).contains(&"false");
    [
        is_uncached.then_some(UNCACHED_LOADS),
        is_unfused.then_some("-ffp-contract=off"),
    ]
    .into_iter()
    .flatten()
}

/// A variable may hold any mode.
fn skips_cache(options: &str) -> bool {
    let modes = values_of(&["dlcm", "def-load-cache", "flcm", "force-load-cache"], options);
    modes.iter().any(|mode| !["ca", "cs", "lu"].contains(mode))
}

/// The word after each of some of ptxas's options.
fn values_of<'a>(names: &[&str], options: &'a str) -> Vec<&'a str> {
    let words = Vec::from_iter(runs(options, |c| is_name_char(c) || c == '-'));
    let is_named = |word: &str| word.starts_with('-') && names.contains(&word.trim_start_matches('-'));
    words
        .windows(2)
        .filter(|pair| is_named(pair[0]))
        .map(|pair| pair[1])
        .collect()
}

fn report_uncached_loads(sheet: &mut Sheet, place: &str) {
    let message = "with `-dlcm`, every load saw other blocks' writes, and hipcc has no such flag; \
                   make the loads that rely on that `volatile`, and then remove this";
    sheet.report(Concern::BuildSetting, place, message.to_owned());
}

fn unquoted(value: &str) -> &str {
    value.trim_matches(['"', '\'', '\\'])
}

/// The items of a list. Commas in quotes, in brackets or after a backslash part nothing.
fn split(value: &str) -> Vec<&str> {
    let is_plain = !value.contains(['"', '\'', '\\', '<']) && !value.replace("$(", "").contains('(');
    let is_whole = |item: &&str| !item.is_empty() && item.matches('(').count() == item.matches(')').count();
    let items: Vec<_> = value.split(',').collect();
    if is_plain && items.iter().all(is_whole) {
        items
    } else {
        vec![value]
    }
}

/// nvcc splits these at commas, and `-Wl,` has commas of its own.
fn host_options(value: &str) -> String {
    match value.starts_with("-Wl") || value.contains('$') && !value.starts_with('-') {
        true => value.replace("\\,", ","),
        false => value
            .replace(",-", " -")
            .replace(",\"-", " -")
            .replace(['"', '\''], "")
            .replace("\\ ", " "),
    }
}

fn for_host(word: &str) -> Vec<String> {
    let words: &[&str] = if is_host_only(word) {
        &["-Xarch_host", word]
    } else {
        &[word]
    };
    words.iter().map(|&word| word.to_owned()).collect()
}

/// What words that both compilers take need in order to mean the same.
fn adjust(sheet: &Sheet, words: Vec<String>, audience: Audience) -> Vec<String> {
    let lacks = |text: &str| !sheet.text.contains(text);
    let is_for_nvcc = audience == Audience::Nvcc;
    let is_for_host = || audience == Audience::Several || sheet.tree.has_cuda() && sheet.names_toolkit();
    let mut adjusted: Vec<String> = Vec::new();
    for word in words {
        let library = word.strip_prefix("-l").and_then(Linked::find);
        let standard = word
            .trim_start_matches('-')
            .strip_prefix("std=")
            .filter(|_| audience > Audience::Hipcc);
        let is_devices = adjusted.last().is_some_and(|last| last == "-Xarch_device");
        let has_prefix = adjusted.last().is_some_and(|last| last.starts_with("-Xarch_"));
        let new: Vec<&str> = match (word.as_str(), library, standard) {
            (_, Some(Linked::Ported { library, .. }), _) => {
                adjusted.extend(library.map(|name| format!("-l{name}")));
                continue;
            }
            (_, _, Some(old)) if is_too_old(old, sheet.tree.needs_cxx17()) => {
                let year = if sheet.tree.needs_cxx17() { "17" } else { "11" };
                adjusted.push(format!("{}{year}", &word[..word.len() - 2]));
                continue;
            }
            ("-Werror", ..) if is_for_nvcc && lacks(NO_ERRORS[1]) => [&["-Werror"], NO_ERRORS].concat(),
            ("-Werror", ..) if is_for_host() && lacks(NO_ERRORS[0]) => [&["-Werror"], NO_HOST_ERRORS].concat(),
            // nvcc optimises kernels whatever the host's level is.
            ("-O0", ..) if is_for_nvcc && !is_devices && lacks("-Xarch_device") && !sheet.debugs_kernels() => {
                vec!["-O0", "-Xarch_device", "-O3"]
            }
            (word, ..) if word.get(2..).is_some_and(|name| name.starts_with("__CUDA_NO_HALF_")) => {
                adjusted.push(word.replacen("CUDA", "HIP", 1));
                continue;
            }
            ("-Ofast", ..) if is_for_nvcc => vec!["-O3", "-Xarch_host", "-ffast-math"],
            // nvcc hands on a flag that it doesn't know to the host's compiler alone.
            (word, ..)
                if is_for_nvcc
                    && !has_prefix
                    && word.starts_with("-f")
                    && is_host_only(word)
                    && !word.starts_with("-ffp-contract") =>
            {
                vec!["-Xarch_host", word]
            }
            (word, ..) => vec![word],
        };
        adjusted.extend(new.into_iter().map(str::to_owned));
    }
    adjusted
}

/// ROCm's runtime header needs C++11, and its Thrust and CUB C++17.
fn is_too_old(standard: &str, needs_17: bool) -> bool {
    let year = standard.split_once("++").map_or("", |(_, year)| year);
    matches!(year, "98" | "03") || needs_17 && matches!(year, "0x" | "11" | "1y" | "14")
}
