//! What a file's surroundings say about it: the files that it includes, and those that include it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::names::torch::Files;
use crate::names::{Libraries, Library, Word};
use crate::semantic::{Fact, FactTable, Units};
use crate::syntax::{NameHash, TokenId};

/// The spelled-out arguments of one call of a macro. An argument that is itself a parameter is `None`.
pub type Invocation = Vec<Option<String>>;
/// By the macro's name.
pub type Invocations = FxHashMap<String, Vec<Invocation>>;

#[derive(Clone, Debug, Default)]
pub struct IncludeTarget {
    pub token: TokenId,
    /// Whether it is a file of the project, and so not the toolkit's.
    pub is_own: bool,
    /// The path to write instead, with its quotes or angle brackets.
    pub new_path: Option<Vec<u8>>,
    pub runtime: RuntimeUse,
}

/// How a header stands to `hip/hip_runtime.h`, through its own includes too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuntimeUse {
    pub provides: bool,
    /// It uses the runtime before it includes it.
    pub expects: bool,
}

/// What the build files at and above a source's folder ask for.
#[derive(Clone, Copy, Default)]
pub struct BuildFlags {
    pub is_linked_separately: bool,
    /// Each thread has its own default stream.
    pub has_thread_streams: bool,
}

#[derive(Default)]
pub struct Program {
    pub table: Arc<FactTable>,
    /// The translation units that the file is in. The facts of every file in them hold in this one.
    pub units: Units,
    /// Whether nvcc compiles the file: it has kernels, or a file that has them includes it.
    pub is_gpu: bool,
    /// Whether it is in a C++ source without kernels, which g++ may compile.
    pub is_on_host: bool,
    /// Whether it is in any C++ source. nvcc gives those to g++ too, unless a flag says otherwise.
    pub is_in_cpp_source: bool,
    /// Whether `<string.h>` is in the file, or comes before it in each of its translation units.
    pub has_string_header: bool,
    /// It is read only for a file that has a `static` symbol or copies one.
    pub build: BuildFlags,
    /// The rules that the settings switch off for the file's path.
    pub rules_off: Vec<String>,
    /// One for each of the file's includes.
    pub includes: Vec<IncludeTarget>,
    /// Calls of this file's pasting macros in the files that include it.
    pub invocations: Invocations,
    /// Which of a PyTorch profile's tables the file takes.
    pub torch_files: Option<Files>,
    /// Whether a PyTorch profile drops `std::` from the file's maths calls.
    pub takes_torch_maths: bool,
    /// The headers that the target torch has in `THH/`.
    pub thh_headers: Arc<[String]>,
}

impl Program {
    pub fn has(&self, fact: &Fact) -> bool {
        self.table.holds(fact, &self.units)
    }

    /// The libraries of which `Uses` or `OwnsLibrary` holds.
    pub fn libraries(&self, kind: fn(Library) -> Fact) -> Libraries {
        let named = |fact: &Fact| match *fact {
            Fact::Uses(library) | Fact::OwnsLibrary(library) => (*fact == kind(library)).then_some(library),
            _ => None,
        };
        self.table.run(kind(Library::ALL[0]), &self.units, named).collect()
    }

    pub fn include_at(&self, token: TokenId) -> Option<&IncludeTarget> {
        self.includes
            .get(self.includes.binary_search_by_key(&token, |target| target.token).ok()?)
    }

    /// The names of which a kind of fact holds.
    pub fn names_of(&self, kind: fn(String) -> Fact) -> impl Iterator<Item = &str> {
        let first = kind(String::new());
        let wanted = std::mem::discriminant(&first);
        self.table.run(first, &self.units, move |fact| match fact {
            _ if std::mem::discriminant(fact) != wanted => None,
            Fact::NeedsSwitch(name)
            | Fact::MayBeHandle(name)
            | Fact::MayBeVolatile(name)
            | Fact::MayBeDeviceTable(name)
            | Fact::Hides(name)
            | Fact::IsOnePassMacro(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Each macro that gives a function two definitions, with that function.
    pub fn merges(&self) -> impl Iterator<Item = (&str, &str)> {
        let first = Fact::Merges {
            switch: String::new(),
            function: String::new(),
        };
        self.table.run(first, &self.units, |fact| match fact {
            Fact::Merges { switch, function } => Some((switch.as_str(), function.as_str())),
            _ => None,
        })
    }

    /// Whether a local or a member somewhere in the program hides a word.
    pub fn hides(&self, word: Word) -> bool {
        let of_word = |fact: &Fact| matches!(fact, Fact::UsedWhereHidden(other, _) if *other == word).then_some(());
        let first = Fact::UsedWhereHidden(word, NameHash::default());
        self.table.run(first, &self.units, of_word).next().is_some()
    }

    /// The macros that declare a word for the code around their uses.
    pub fn macros_declaring(&self, word: Word) -> impl Iterator<Item = &str> {
        self.table.run(
            Fact::DeclaredByMacro(word, String::new()),
            &self.units,
            move |fact| match fact {
                Fact::DeclaredByMacro(other, name) if *other == word => Some(name.as_str()),
                _ => None,
            },
        )
    }

    /// The program's spellings of the structs whose members HIP has in other places.
    pub fn struct_spellings(&self) -> impl Iterator<Item = Word> {
        self.table
            .run(Fact::SpellsStruct(Word::default()), &self.units, |fact| match fact {
                Fact::SpellsStruct(word) => Some(*word),
                _ => None,
            })
    }

    /// The program's structs that lack members in HIP.
    pub fn lacking_structs(&self) -> impl Iterator<Item = &'static str> {
        self.table
            .run(Fact::HasLackingStruct(""), &self.units, |fact| match fact {
                Fact::HasLackingStruct(name) => Some(*name),
                _ => None,
            })
    }

    /// Whether NVIDIA's header for a library is included, so that its names are taken.
    pub fn sees_toolkit(&self, library: Library) -> bool {
        self.has(&Fact::Sees(library))
    }

    /// Code that is already HIP means what HIP says, so nothing in it is corrected towards CUDA.
    pub fn is_native(&self) -> bool {
        let is_cuda = self.has(&Fact::IsCuda) || self.has(&Fact::HasPlainCuFile) && !self.has(&Fact::ChoosesVendor);
        self.has(&Fact::HasShims) || self.has(&Fact::IsHip) && !is_cuda
    }
}
