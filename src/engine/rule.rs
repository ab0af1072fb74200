//! What a rule is made of.

use super::Outcome;
use crate::config::Job;
use crate::names::Entry;
use crate::semantic::{Fact, IncludeTarget, Model};
use crate::syntax::{Lexical, Match, Query, TokenId};

pub type TreeCheck = for<'a> fn(&Match<'a>, &Model<'a>) -> Option<Outcome>;
pub type NameTest = fn(&[u8]) -> bool;
pub type MemberTest = fn(&[u8], &Model) -> bool;
pub type LexicalCheck = fn(TokenId, &Model, Lexical) -> Option<Outcome>;

pub struct Rule {
    /// Its name is the rule's.
    pub query: Query,
    pub(super) triggers: Triggers,
    pub(super) check: Check,
    pub job: Job,
    pub(super) when: fn(&Model) -> bool,
    pub(super) reach: Reach,
    /// Where this rule has settled a token, these have no say about it.
    pub supersedes: &'static [&'static str],
    /// What it is about, if a trigger in code that did not parse is to be reported.
    pub(super) subject: Option<&'static str>,
    pub(super) reports_once: bool,
    /// Once a word has asked for a header or a part, and for nothing else, its other tokens are not parsed.
    pub(super) asks_once: bool,
    /// Whether one of its query's words is enough to make a file worth translating.
    pub is_telling: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Check {
    Tree(TreeCheck),
    Lexical(LexicalCheck),
}

/// The tokens whose statements are parsed for a rule. It sees the matches whose `@at` starts or ends with one.
#[derive(Clone, Copy)]
pub enum Triggers {
    /// The words that its query asks of `@at`.
    Quoted,
    /// The words that pass a test, but not as a member or after `std::` or `>::`.
    Names(fn(&Entry, &Model) -> bool),
    /// As `Names`, after `struct`, `union` or `enum`.
    Tagged(fn(&Entry, &Model) -> bool),
    /// As `Names`, where they may be declared.
    Declared(fn(&Entry) -> bool),
    Picked(Pick),
    Lexical(fn(&Model, Lexical) -> Vec<TokenId>),
}

#[derive(Clone, Copy)]
pub enum Pick {
    Launches,
    /// With spaces in their brackets, or braces between them.
    OddLaunches,
    /// The query's words after `.` or `->`.
    Members,
    /// Launches and the query's words, after a qualifier for the GPU.
    LaunchesOnGpu,
    /// The includes that pass a test on what was found, and on the path as it is spelled.
    Includes(fn(&IncludeTarget, &str) -> bool),
    /// The `#` of each condition that has a target.
    Guards,
    /// The `#` of each branch that an AMD build loses, or may lose.
    LostBranches,
    /// The `__device__` of each macro that has it in the device pass alone.
    OnePassMacros,
    /// The name in each `#define` that makes two functions one.
    MergingSwitches,
    InitializerLists,
    /// These operators, beside a name that may be a handle's.
    HandleOperators(&'static [&'static str]),
    Integers(&'static [u64]),
    /// These words before `(`. They are too common to watch everywhere.
    Calls(&'static [&'static str]),
    /// These words after `::`. They are too common to watch everywhere.
    Qualified(&'static [&'static str]),
    /// The names that pass a test, after one of these namespaces.
    MembersOf(&'static [&'static str], MemberTest),
    /// As `MembersOf`, and the first use of each other name that passes the second test.
    InNamespace(&'static [&'static str], MemberTest, NameTest),
    /// The members that the program's structs lack in HIP.
    AbsentMembers,
    /// The names in code of which this kind of fact holds.
    NamesOf(fn(String) -> Fact),
    /// These words after `.` or `->`. They are too common to watch everywhere.
    Fields(&'static [&'static str]),
    /// These words, where they may end a type that a value is converted to.
    ConversionTargets(&'static [&'static str]),
    FreeOperators(&'static [&'static str]),
    /// The query's words, where no member is taken of them.
    WholeValues,
    /// The query's words, where a `*` follows within the type.
    WordsBeforePointers,
    /// The name of what may be a `static` variable on the GPU.
    StaticSymbols,
    /// The first use in code of each name that passes a test, and that nothing watches or may declare.
    UnlistedNames(NameTest),
    UnsetVariables,
    BodiesWithOpenEnd,
    LoopsThatMayWait,
    BranchesWithCalls,
    /// The names that may be of the GPU's constants, in what may be host code.
    DeviceTablesOnHost,
}

/// The code that a rule may edit. Only what an AMD build may compile is reported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Live,
    /// All but NVIDIA's side of a choice between the vendors.
    Inactive,
    BothVendors,
}

impl Rule {
    pub const fn new(query: Query, triggers: Triggers, check: TreeCheck) -> Self {
        Self::with(query, triggers, Check::Tree(check))
    }

    /// A rule that looks at the tokens beside its match.
    pub const fn lexical(query: Query, triggers: fn(&Model, Lexical) -> Vec<TokenId>, check: LexicalCheck) -> Self {
        Self::with(query, Triggers::Lexical(triggers), Check::Lexical(check))
    }

    const fn with(query: Query, triggers: Triggers, check: Check) -> Self {
        let (job, reach, subject) = (Job::Meaning, Reach::Live, None);
        Self {
            query,
            triggers,
            check,
            job,
            when: |_| true,
            reach,
            supersedes: &[],
            subject,
            reports_once: false,
            asks_once: false,
            is_telling: false,
        }
    }

    pub fn name(&self) -> &'static str {
        self.query.name
    }

    /// The words that the lexer must watch for it.
    pub fn words(&self) -> Vec<&'static str> {
        if matches!(self.triggers, Triggers::Picked(Pick::Qualified(_))) {
            Vec::new()
        } else {
            self.query.words()
        }
    }

    pub fn is_lexical(&self) -> bool {
        matches!(self.check, Check::Lexical(_))
    }

    /// Which profiles run it. Most rules keep the code's meaning.
    pub const fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// It has no triggers in a file that fails this test.
    pub const fn when(self, when: fn(&Model) -> bool) -> Self {
        Self { when, ..self }
    }

    pub const fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub const fn supersedes(self, supersedes: &'static [&'static str]) -> Self {
        Self { supersedes, ..self }
    }

    pub const fn reports_unread(self, subject: &'static str) -> Self {
        Self {
            subject: Some(subject),
            ..self
        }
    }

    pub const fn reports_once(self) -> Self {
        Self {
            reports_once: true,
            ..self
        }
    }

    pub const fn asks_once(self) -> Self {
        Self {
            asks_once: true,
            ..self
        }
    }

    pub const fn telling(self) -> Self {
        Self {
            is_telling: true,
            ..self
        }
    }
}
