//! Reads one of nvcc's options from a command's words, and says whether the words tell all that nvcc would get.

use super::{Audience, values};
use crate::buildfiles::editor::is_name_char;
use crate::names::flags::{Becomes, Flag, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    /// The words are those that nvcc gets.
    None,
    /// They have a build file's quotes and variables.
    BuildFile,
}

pub struct Spelled<'a> {
    pub name: &'a str,
    pub flag: Flag,
    /// Without the quotes around it.
    pub value: &'a str,
    /// A row of the table for each item of the value.
    pub items: Vec<(Flag, String)>,
    pub words: usize,
    /// Whether the items are surely those that nvcc gets, and can stand in the file as words of their own.
    pub is_clear: bool,
    has_sign: bool,
}

impl<'a> Spelled<'a> {
    pub fn read(word: &'a str, next: Option<&'a str>, quoting: Quoting) -> Option<Self> {
        word.strip_prefix('-')?;
        if let Some(flag) = Flag::find(word).filter(|flag| flag.value == Value::None) {
            return Some(Self {
                name: word,
                flag,
                value: "",
                items: vec![(flag, String::new())],
                words: 1,
                is_clear: true,
                has_sign: false,
            });
        }
        let after_sign = word.split_once('=').map(|(name, value)| (name, value, 1));
        // Intel's compilers have some of these names, with no value. Only options for another program start with a dash.
        let passes_on = word.starts_with("-X") || ["-options", "-args", "-mllvm"].iter().any(|it| word.ends_with(it));
        let apart = next
            .filter(|it| passes_on || !it.starts_with('-'))
            .map(|next| (word, next, 2));
        let is_joinable = |(name, value): &(&str, &str)| match *name {
            "-t" => value.parse::<u32>().is_ok(),
            _ => "-D-I-L-U-l-O".contains(name) && !value.is_empty(),
        };
        let joined = word.split_at_checked(2).filter(is_joinable);
        let mut forms = [after_sign, apart, joined.map(|(name, value)| (name, value, 1))]
            .into_iter()
            .flatten();
        forms.find_map(|(name, spelled, words)| {
            let flag = Flag::find(name).filter(|flag| flag.value != Value::None)?;
            let value = values::unquoted(spelled);
            // A value that is copied keeps its quotes.
            let is_copied = matches!(flag.value, Value::Any | Value::List) || quoting == Quoting::None;
            let items = values::items(if is_copied { spelled } else { value }, flag.value);
            let row = |item: String| {
                let general = (flag.value != Value::Known).then_some(flag);
                Some((flag.row_for(values::unquoted(&item)).or(general)?, item))
            };
            let items: Vec<_> = items.into_iter().map(row).collect::<Option<_>>()?;
            let is_keyword =
                words == 2 && spelled.len() > 4 && spelled.chars().all(|it| it.is_ascii_uppercase() || it == '_');
            Some(Self {
                name,
                flag,
                value,
                is_clear: quoting == Quoting::None || !is_keyword && is_clear(flag, spelled, &items),
                items,
                words,
                has_sign: word[name.len()..].starts_with('='),
            })
        })
    }

    /// Whether it is nvcc's, and no other program's flag of the same spelling.
    pub fn is_meant(&self, audience: Audience) -> bool {
        let names_nvidia = ["sm_", "compute_"].iter().any(|start| self.value.starts_with(start));
        let is_meant = |row: &Flag| match row.becomes {
            // A host compiler would refuse the prefix.
            Becomes::Words(words) if row.is_shared && words.contains("-Xarch_host") => audience == Audience::Nvcc,
            _ if audience > Audience::Hipcc || !row.is_shared => true,
            Becomes::Architecture => names_nvidia || audience == Audience::Hipcc,
            Becomes::Short(_) => false,
            _ => audience == Audience::Hipcc && row.pattern.is_none(),
        };
        self.items.iter().any(|(row, _)| is_meant(row)) || self.items.is_empty() && is_meant(&self.flag)
    }

    /// Whether clang takes it just as it is spelled.
    pub fn is_clangs(&self) -> bool {
        let [(row, item)] = &self.items[..] else { return false };
        let is_short = !self.name.starts_with("--");
        match (row.becomes, row.value) {
            (Becomes::Short(_), _) => {
                is_short && !self.has_sign && self.name != "-l" && !values::hides_commas(item, self.value)
            }
            (_, Value::NextWord) => self.words == 1,
            (_, Value::Joined) => is_short && self.words == 2 && !self.value.contains([',', ' ']),
            // One of clang's own.
            _ => !row.name.starts_with("--"),
        }
    }
}

/// Whether a word starts one of nvcc's own options, whose value comes from somewhere else.
pub fn is_unfinished(word: &str, audience: Audience) -> bool {
    let (name, value) = word.split_once('=').unwrap_or((word, ""));
    let is_nvccs = |flag: Flag| match audience {
        Audience::Nvcc | Audience::Several => !flag.is_shared || flag.becomes == Becomes::Architecture,
        _ => !flag.is_shared && ["--", "-X", "-gencode"].iter().any(|start| name.starts_with(start)),
    };
    // Alone, these are the host compiler's.
    let is_whole = matches!(word, "-Werror" | "-x");
    !is_whole && (value.is_empty() || value.contains('$')) && Flag::find(name).is_some_and(is_nvccs)
}

fn is_clear(flag: Flag, spelled: &str, items: &[(Flag, String)]) -> bool {
    let value = values::unquoted(spelled);
    // The rest of it may be joined on later.
    let is_open = value.is_empty() || value.ends_with(['=', ',']) || value.ends_with('_') && !value.ends_with("__");
    if is_open || !values::is_balanced(spelled) {
        return false;
    }
    let are_plain = || items.iter().all(|(_, item)| is_plain(item)) && !value.contains(['\\', '"', '\'']);
    let is_wrapped = value.len() < spelled.len();
    match flag.value {
        Value::List => matches!(items, [(_, only)] if !values::hides_commas(only, value)) || !is_wrapped && are_plain(),
        Value::Words => are_plain() && items.iter().all(|(_, item)| is_host_flag(item)),
        Value::Joined => are_plain() && (!value.contains('$') || value.starts_with('-') && !is_wrapped),
        Value::Settings => are_plain() && !value.contains('$'),
        _ => flag.own_rows().next().is_none() || !value.contains('$'),
    }
}

/// Whether a word needs no quotes, apart from the variables in it.
fn is_plain(word: &str) -> bool {
    let is_safe = |it: char| is_name_char(it) || "-+=.,/:@%".contains(it);
    let mut pieces = word.split('$');
    let after_variable = |piece: &str| {
        let rest = piece
            .strip_prefix(['(', '{'])
            .map(|it| it.trim_start_matches(is_name_char));
        rest.and_then(|it| it.strip_prefix([')', '}']))
            .is_some_and(|it| it.chars().all(is_safe))
    };
    pieces.next().is_some_and(|it| it.chars().all(is_safe)) && pieces.all(after_variable)
}

/// Whether a word for the host's compiler is one flag, whatever its variable holds. CMake knows OpenMP's.
fn is_host_flag(word: &str) -> bool {
    let fixed = word.split('$').next().unwrap_or(word);
    let takes_text = fixed.contains('=') || ["-D", "-I", "-L", "-O"].iter().any(|it| fixed.starts_with(it));
    word.starts_with("${OpenMP_") || word.starts_with(['-', '/']) && (fixed == word || takes_text)
}
