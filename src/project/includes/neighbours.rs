//! Finds the files of the project that include a file, without parsing them all.
//!
//! A file is translated as a run on the whole project would translate it, so everything that shares a
//! translation unit with it is read, whether it was given or not.

use std::path::Path;

use bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::resolve::{Resolver, Spelling};
use crate::project::discover::found::{File, Found};
use crate::project::kind::Kind;
use crate::project::paths::name_of;
use crate::project::run::reading;
use crate::project::run::state::Run;
use crate::source::Source;

/// The longest path that is looked for.
const MAX_PATH: usize = 1024;

struct Mention<'a> {
    file: &'a File,
    path: Vec<u8>,
    is_angled: bool,
}

/// What looks like an include in the files that were not given, by the last part of its path.
#[derive(Default)]
pub struct Neighbours<'a>(FxHashMap<Vec<u8>, Vec<Mention<'a>>>);

impl<'a> Neighbours<'a> {
    pub fn new(run: &Run, found: &'a Found) -> Self {
        let mut neighbours = Self::default();
        let is_read = |file: &&File| !file.is_given && file.kind.language_read(run).is_some();
        let mut wave: Vec<_> = found.files.iter().filter(is_read).collect();
        let mut others: Vec<_> = found
            .files
            .iter()
            .filter(|file| !file.is_given && file.kind == Kind::Other)
            .collect();
        while !wave.is_empty() {
            for mention in wave
                .par_iter()
                .flat_map_iter(|file| mentions(run, file))
                .collect::<Vec<_>>()
            {
                let name = mention
                    .path
                    .rsplit(|byte| b"/\\".contains(byte))
                    .next()
                    .unwrap_or_default();
                neighbours.0.entry(name.to_vec()).or_default().push(mention);
            }
            // A file of any suffix may be included, and include others.
            wave = others
                .extract_if(.., |file| neighbours.0.contains_key(name_of(&file.path)))
                .collect();
        }
        neighbours
    }

    /// The files that may include any of these.
    pub fn includers(&self, resolver: &Resolver, files: &[&Path]) -> Vec<&'a File> {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        files
            .iter()
            .for_each(|&file| by_name.entry(name_of(file)).or_default().push(file));
        let candidates = by_name.iter().flat_map(|(&name, files)| {
            self.0
                .get(name)
                .into_iter()
                .flatten()
                .map(move |mention| (mention, files))
        });
        let includes = |(mention, files): (&Mention<'a>, &Vec<&Path>)| {
            let resolved = resolver.resolve(&mention.file.path, Spelling::new(&mention.path, mention.is_angled))?;
            files.contains(&resolved.path.as_path()).then_some(mention.file)
        };
        let mut includers: Vec<_> = candidates
            .collect::<Vec<_>>()
            .into_par_iter()
            .filter_map(includes)
            .collect();
        includers.sort_by_key(|file| file.path.as_os_str());
        includers
    }
}

/// The path after each `include` or `import`, comments and all: a file that is read needlessly changes nothing.
fn mentions<'a>(run: &Run, file: &'a File) -> Vec<Mention<'a>> {
    let source = reading::read_source(run, &file.path);
    let text = source.as_ref().map_or(&[][..], Source::text);
    let mention = |at: usize| {
        let near = &text[at..text.len().min(at + MAX_PATH)];
        let open = near.find_byteset(b"<\"#")?;
        let is_angled = near[open] == b'<';
        let rest = near.get(open + 1..).filter(|_| near[open] != b'#')?;
        let path = rest[..rest.find_byte(if is_angled { b'>' } else { b'"' })?].to_vec();
        Some(Mention { file, path, is_angled })
    };
    text.find_iter("include")
        .chain(text.find_iter("import"))
        .filter_map(mention)
        .collect()
}
