//! What a rule is made of.

use super::Outcome;
use crate::config::Job;
use crate::names::Entry;
use crate::semantic::{IncludeTarget, Model};
use crate::syntax::{Function, Lexical, Match, Query, TokenId, Trigger};

pub type TreeCheck = for<'a> fn(&Match<'a>, &Model<'a>) -> Option<Outcome>;
pub type Words = for<'a> fn(&Model<'a>) -> Vec<&'a str>;
pub type Choice = fn(&Model, Lexical) -> Vec<TokenId>;
pub type LexicalCheck = fn(TokenId, &Model, Lexical) -> Option<Outcome>;

pub struct Rule {
    /// Its name is the rule's.
    pub query: Query,
    pub(super) list: Option<List>,
    pub(super) gate: Option<Gate>,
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
    pub signals_cuda: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Check {
    Tree(TreeCheck),
    Lexical(Choice, LexicalCheck),
}

/// What `#listed?` asks in a rule's query, where the words are too many to quote, or depend on the program.
#[derive(Clone, Copy)]
pub enum List {
    /// The names in the tables of `data/` that pass a test.
    Table(fn(&Entry, &Model) -> bool),
    /// The tokens in no table that pass a test.
    Unknown(fn(&[u8]) -> bool),
    Words(Words),
    /// The headers that pass a test on what was found, and on the path as it is spelled.
    Paths(fn(&IncludeTarget, &str) -> bool),
}

/// Where a rule whose query has only common words is tried. A gate only saves time: the rule would find nothing elsewhere.
#[derive(Clone, Copy)]
pub enum Gate {
    /// In the functions that pass a test.
    InFunction(fn(Function) -> bool),
    /// In the statements that hold one of some words.
    Beside(Words),
    /// In the GPU's branches and loops that hold one of some words, or a call that may lead to one.
    Reaching(Words),
    /// At the tokens that an earlier step has chosen, as that for the guards does.
    Chosen(Choice),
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
    pub const fn new(query: Query, check: TreeCheck) -> Self {
        Self::with(query, Check::Tree(check))
    }

    /// A rule about some tokens, which looks at those beside them.
    pub const fn lexical(query: Query, tokens: Choice, check: LexicalCheck) -> Self {
        Self::with(query, Check::Lexical(tokens, check))
    }

    const fn with(query: Query, check: Check) -> Self {
        Self {
            query,
            check,
            list: None,
            gate: None,
            job: Job::Meaning,
            when: |_| true,
            reach: Reach::Live,
            supersedes: &[],
            subject: None,
            reports_once: false,
            asks_once: false,
            signals_cuda: false,
        }
    }

    pub fn name(&self) -> &'static str {
        self.query.name
    }

    /// The words of one of its triggers that the lexer is to watch.
    pub fn watched<'a>(&self, trigger: &'a Trigger) -> &'a [&'static str] {
        if self.gate.is_some() || trigger.needs_neighbour() {
            &[]
        } else {
            &trigger.words
        }
    }

    pub const fn list(mut self, list: List) -> Self {
        self.list = Some(list);
        self
    }

    pub const fn gate(mut self, gate: Gate) -> Self {
        self.gate = Some(gate);
        self
    }

    pub fn is_lexical(&self) -> bool {
        matches!(self.check, Check::Lexical(..))
    }

    /// Which profiles run it. Most rules keep the code's meaning.
    pub const fn job(self, job: Job) -> Self {
        Self { job, ..self }
    }

    /// It is not run on a file that fails this test.
    pub const fn when(self, when: fn(&Model) -> bool) -> Self {
        Self { when, ..self }
    }

    pub const fn reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    pub const fn supersedes(self, supersedes: &'static [&'static str]) -> Self {
        Self { supersedes, ..self }
    }

    pub const fn reports_unread(mut self, subject: &'static str) -> Self {
        self.subject = Some(subject);
        self
    }

    pub const fn reports_once(mut self) -> Self {
        self.reports_once = true;
        self
    }

    pub const fn asks_once(mut self) -> Self {
        self.asks_once = true;
        self
    }

    pub const fn signals_cuda(mut self) -> Self {
        self.signals_cuda = true;
        self
    }
}
