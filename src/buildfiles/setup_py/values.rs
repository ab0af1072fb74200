//! What is known of a Python value in a `setup.py`, under PyTorch's build for each vendor.

use std::ops::Range;

use crate::semantic::guards::Truth;

/// One thing for PyTorch's CUDA build, and one for its ROCm build.
pub type Both<T> = [T; 2];
pub const NVIDIA: usize = 0;
pub const AMD: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// A variable that nothing has been assigned to.
    Unset,
    Nothing,
    Truth(bool),
    Text(&'a str),
    /// A folder or a version.
    Something,
    Unknown,
}

impl Value<'_> {
    pub fn holds(self) -> Truth {
        match self {
            Self::Nothing | Self::Truth(false) | Self::Text("") => Truth::No,
            Self::Truth(true) | Self::Text(_) | Self::Something => Truth::Yes,
            Self::Unset | Self::Unknown => Truth::Maybe,
        }
    }

    pub fn equals(self, other: Self) -> Truth {
        match (self, other) {
            (Self::Unknown | Self::Unset, _) | (_, Self::Unknown | Self::Unset) => Truth::Maybe,
            (Self::Something, Self::Something | Self::Text(_)) | (Self::Text(_), Self::Something) => Truth::Maybe,
            _ if self == other => Truth::Yes,
            _ => Truth::No,
        }
    }
}

impl From<Truth> for Value<'_> {
    fn from(holds: Truth) -> Self {
        match holds {
            Truth::Maybe => Self::Unknown,
            _ => Self::Truth(holds == Truth::Yes),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Values<'a> {
    pub each: Both<Value<'a>>,
    /// The test that first told the vendors apart.
    pub test: Option<Range<usize>>,
}

impl<'a> Values<'a> {
    pub const UNKNOWN: Self = Self::of([Value::Unknown; 2]);

    pub const fn of(each: Both<Value<'a>>) -> Self {
        Self { each, test: None }
    }

    /// Of the names by which PyTorch tells its build.
    pub fn named(name: &str) -> Option<Self> {
        let is_last = |word: &str| name.rsplit('.').next() == Some(word);
        let each = match name {
            _ if is_last("CUDA_HOME") || name.ends_with("version.cuda") => [Value::Something, Value::Nothing],
            _ if is_last("ROCM_HOME") || name.ends_with("version.hip") => [Value::Nothing, Value::Something],
            _ if is_last("IS_HIP_EXTENSION") => [Value::Truth(false), Value::Truth(true)],
            _ => return None,
        };
        Some(Self::of(each))
    }

    pub fn hold(&self) -> Both<Truth> {
        self.each.map(Value::holds)
    }

    /// Adds one more value that a function may return, for the builds that get to it.
    pub fn add(&mut self, other: Self, reach: Both<Truth>) {
        for build in [NVIDIA, AMD].into_iter().filter(|&build| reach[build] != Truth::No) {
            let is_only = [Value::Unset, other.each[build]].contains(&self.each[build]);
            self.each[build] = if is_only { other.each[build] } else { Value::Unknown };
        }
        self.test = self.test.take().or(other.test);
    }

    /// Notes a place as the test, unless the vendors agree or an earlier one parted them.
    pub fn tested_at(mut self, place: Range<usize>) -> Self {
        let [nvidia, amd] = self.hold();
        self.test = self.test.or(Some(place)).filter(|_| nvidia != amd);
        self
    }
}

pub fn each<T, U, R>(one: Both<T>, other: Both<U>, join: impl Fn(T, U) -> R) -> Both<R> {
    let ([a, b], [c, d]) = (one, other);
    [join(a, c), join(b, d)]
}

/// Where both things hold.
pub fn and(one: Both<Truth>, other: Both<Truth>) -> Both<Truth> {
    each(one, other, Truth::min)
}

pub fn not(holds: Both<Truth>) -> Both<Truth> {
    holds.map(|it| !it)
}
