//! Every identifier that means something to a run, so that each token is looked up once.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::compat::{Helper, Part};
use super::{Library, Members, Name, Pairs, Sieve};

/// The words that the grammars treat specially. All other identifiers parse alike.
const KEYWORDS: &str = "\
    __asm __asm__ __attribute __attribute__ __declspec __extension__ __inline __inline__ __restrict \
    __restrict__ __volatile__ alignas alignof asm auto bool break case catch char class const \
    consteval constexpr constinit continue decltype default defined delete do double else enum explicit \
    extern false final float for friend goto if inline int long mutable namespace new noexcept nullptr \
    operator override private protected public register requires return short signed sizeof static \
    static_assert struct switch template this thread_local throw true try typedef typename union \
    unsigned using virtual void volatile while \
    __constant__ __device__ __forceinline__ __global__ __grid_constant__ __host__ \
    __managed__ __noinline__ __shared__";

/// An index into a [`Vocabulary`]. The default stands for every identifier that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u16);

impl Word {
    #[inline]
    pub fn from_index(index: u16) -> Self {
        Self(index)
    }

    pub fn index(self) -> u16 {
        self.0
    }
}

#[derive(Debug, Default)]
pub struct Entry {
    pub text: Cow<'static, str>,
    pub is_keyword: bool,
    /// The row that has this as its CUDA name.
    pub cuda: Option<&'static Name>,
    /// A row that has this as its HIP name.
    pub hip: Option<&'static Name>,
    /// What the compatibility header does for it.
    pub helpers: Vec<&'static Helper>,
    /// The helper that has this as its own name.
    pub helper: Option<&'static Helper>,
    /// For either spelling of a struct whose members HIP has in other places.
    pub members: Option<&'static Members>,
    /// Whether it alone makes a file worth translating, unlike `min` or `operator`.
    pub signals_cuda: bool,
    /// Whether a listed pair starts with it.
    pub starts_pair: bool,
}

impl Entry {
    /// Whether it is a name of CUDA's that HIP doesn't have under the same spelling.
    pub fn is_renamed(&self) -> bool {
        self.cuda.is_some_and(|name| !name.is_kept())
    }

    /// The row for either spelling, so that a finding is the same before and after a rewrite.
    pub fn name(&self) -> Option<&'static Name> {
        self.cuda.or(self.hip)
    }

    /// What one part of the compatibility header does for it.
    pub fn helper_in(&self, part: Part) -> Option<&'static Helper> {
        self.helpers.iter().copied().find(|helper| helper.part == part)
    }

    /// The HIP spelling of either spelling.
    pub fn hip_text(&self) -> &str {
        self.cuda.and_then(|name| name.hip).unwrap_or(&self.text)
    }
}

pub struct Vocabulary {
    words: FxHashMap<Cow<'static, [u8]>, Word>,
    entries: Vec<Entry>,
    /// Whether some rule wants to see each word's tokens. It is apart from the entries, for the lexer's speed.
    watched: Vec<bool>,
    cudnn: Word,
    sieve: Box<Sieve<2048>>,
}

impl Vocabulary {
    /// The word of every name of cuDNN's, which no table lists.
    pub const CUDNN: &str = "cudnn*";

    /// The keywords, and the words that rules ask for by name.
    pub fn new(watched: impl IntoIterator<Item = &'static str>) -> Self {
        let mut vocabulary = Self {
            words: FxHashMap::default(),
            entries: vec![Entry::default()],
            watched: vec![false],
            cudnn: Word(0),
            sieve: Box::default(),
        };
        for keyword in KEYWORDS.split_whitespace() {
            let index = vocabulary.add(keyword.into());
            vocabulary.entries[index].is_keyword = true;
        }
        for word in watched {
            vocabulary.watch(word);
        }
        vocabulary.cudnn = vocabulary.word(Self::CUDNN.as_bytes());
        vocabulary
    }

    /// Adds CUDA's and HIP's names, and the compatibility header's.
    pub fn add_toolkit(&mut self) {
        self.words.reserve(Name::all().len() * 2);
        self.entries.reserve(Name::all().len() * 2);
        for name in Name::all() {
            let entry = self.watch(name.cuda);
            entry.cuda = Some(name);
            entry.signals_cuda = !name.is_kept() && name.library != Library::Property || name.cuda.starts_with("__");
            if let Some(hip) = name.hip.filter(|_| !name.is_kept()) {
                // The runtime's lower-case names sort last, and describe a merged name best.
                let entry = self.watch(hip);
                entry.hip = Some(name);
                entry.signals_cuda |= hip != "half" && hip != "half2";
            }
        }
        for members in Members::all() {
            let entry = self.watch(members.cuda);
            entry.members = Some(members);
            if let Some(hip) = entry.cuda.and_then(|name| name.hip) {
                self.watch(hip).members = Some(members);
            }
        }
        for helper in Helper::all() {
            self.watch(helper.cuda).helpers.push(helper);
            // What one file makes, another reads, so the code that an earlier run has renamed needs these too.
            let is_shared = matches!(helper.part, Part::Arrays | Part::Seeds | Part::TextureReferences);
            let hip = self.watch(helper.cuda).cuda.and_then(|name| name.hip);
            if let Some(hip) = hip.filter(|&hip| is_shared && self.watch(hip).helper_in(helper.part).is_none()) {
                self.watch(hip).helpers.push(helper);
            }
            if let Some(new_name) = helper.new_name {
                self.watch(new_name).helper = Some(helper);
            }
        }
    }

    /// Adds words of the toolkit's that are in no table, such as its namespaces.
    pub fn add_signals(&mut self, words: &[&'static str]) {
        for &word in words {
            self.watch(word).signals_cuda = true;
        }
    }

    pub fn add_pairs(&mut self, pairs: &Pairs) {
        for word in pairs.first_words() {
            let entry = self.watch(word);
            (entry.signals_cuda, entry.starts_pair) = (true, true);
        }
    }

    fn watch(&mut self, text: impl Into<Cow<'static, str>>) -> &mut Entry {
        let index = self.add(text.into());
        self.watched[index] = true;
        &mut self.entries[index]
    }

    fn add(&mut self, text: Cow<'static, str>) -> usize {
        let key = match &text {
            Cow::Borrowed(text) => Cow::Borrowed(text.as_bytes()),
            Cow::Owned(text) => Cow::Owned(text.clone().into_bytes()),
        };
        self.sieve.add(&key);
        let word = *self.words.entry(key).or_insert_with(|| {
            self.entries.push(Entry {
                text,
                ..Entry::default()
            });
            self.watched.push(false);
            Word(self.entries.len() as u16 - 1)
        });
        usize::from(word.0)
    }

    #[inline]
    pub fn is_watched(&self, word: Word) -> bool {
        self.watched[usize::from(word.0)]
    }

    #[inline(always)]
    pub fn word(&self, text: &[u8]) -> Word {
        let listed = self.sieve.may_have(text).then(|| self.words.get(text)).flatten();
        match (listed, text.first_chunk()) {
            (Some(&word), _) => word,
            (_, Some(b"CUDNN_" | [b'c', b'u', b'd', b'n', b'n', b'A'..=b'Z'])) => self.cudnn,
            _ => Word::default(),
        }
    }

    #[inline]
    pub fn get(&self, word: Word) -> &Entry {
        &self.entries[usize::from(word.0)]
    }
}
