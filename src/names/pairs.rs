//! Pairs of names or include paths that are applied as listed: the settings' own, and PyTorch's.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHashMap;

type Text = Cow<'static, str>;

#[derive(Debug, Default)]
pub struct Pairs {
    targets: FxHashMap<Text, Text>,
    phrases: Vec<[Vec<String>; 2]>,
    /// The length of the longest key.
    longest: usize,
    finder: OnceLock<Option<AhoCorasick>>,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Pairs {
    pub fn insert(&mut self, from: impl Into<Text>, to: impl Into<Text>) {
        let (from, to) = (from.into(), to.into());
        if from.trim().contains(' ') {
            return self
                .phrases
                .push([from, to].map(|text| text.split(' ').map(str::to_owned).collect()));
        }
        self.longest = self.longest.max(from.len());
        self.targets.insert(from, to);
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    /// The pairs whose keys are several words, such as `namespace cuda`, split at their blanks.
    pub fn phrases(&self) -> &[[Vec<String>; 2]] {
        &self.phrases
    }

    /// The identifier that each pair of names starts with, and each phrase's second word.
    pub fn first_words(&self) -> impl Iterator<Item = Text> {
        let names = self.targets.keys().filter(|key| !key.contains(['/', '.']));
        names
            .map(|key| match key {
                Cow::Borrowed(key) => Cow::Borrowed(key.split(':').next().unwrap_or(key)),
                Cow::Owned(key) => Cow::Owned(key.split(':').next().unwrap_or(key).to_owned()),
            })
            .chain(self.phrases.iter().map(|[from, _]| Cow::Owned(from[1].clone())))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.targets.get(key).map(Cow::as_ref)
    }

    /// What a part of a text becomes. A key that is the end of its own target stays where it is that end,
    /// as `device_functions.h` does in `hip/device_functions.h`.
    fn target_at<'a>(&'a self, text: &'a str, part: Range<usize>) -> Option<&'a str> {
        let key = text.get(part.clone())?;
        self.get(key).map(|target| {
            if target.len() > key.len() && text[..part.end].ends_with(target) {
                key
            } else {
                target
            }
        })
    }

    /// Replaces the longest keys that have no letter, digit or `_` beside them, in a name or a path.
    pub fn replace_words(&self, text: &str) -> String {
        let bytes = text.as_bytes();
        let is_word = |at: usize| bytes.get(at).is_some_and(|&byte| is_word_byte(byte));
        let ends: Vec<_> = (1..=bytes.len()).filter(|&end| !is_word(end)).collect();
        let (mut result, mut done) = (String::new(), 0);
        for start in (0..bytes.len()).filter(|&start| start == 0 || !is_word(start - 1)) {
            let index_of = |offset: usize| ends.partition_point(|&end| end <= offset);
            let near = ends[index_of(start)..index_of(start + self.longest)]
                .iter()
                .filter(|_| start >= done);
            if let Some((end, target)) = near
                .rev()
                .find_map(|&end| Some((end, self.target_at(text, start..end)?)))
            {
                result.extend([&text[done..start], target]);
                done = end;
            }
        }
        result + &text[done..]
    }

    /// Replaces the longest keys wherever they stand, as Caffe2's names need: `CUDAContext`, `my_cuda_op`.
    pub fn replace_anywhere(&self, text: &str) -> String {
        let keys = self.targets.keys().map(|key| key.as_bytes());
        let finder = self.finder.get_or_init(|| {
            AhoCorasick::builder()
                .match_kind(MatchKind::LeftmostLongest)
                .build(keys)
                .ok()
        });
        let Some(finder) = finder else { return text.to_owned() };
        let mut result = String::new();
        finder.replace_all_with(text, &mut result, |found, key, result| {
            result.push_str(self.target_at(text, found.range()).unwrap_or(key));
            true
        });
        result
    }
}
