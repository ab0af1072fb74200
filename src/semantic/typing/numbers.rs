//! The arithmetic types of simple expressions, as far as declarations spell them.

use crate::semantic::{Binding, Declared, Model, Type};
use crate::syntax::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub is_real: bool,
    pub bits: u8,
    pub is_signed: bool,
    /// A name for it that every compiler knows.
    pub name: &'static str,
}

/// Each with its spellings, the first of which is its name, the stem of its vectors' names, and its bits.
const NUMBERS: &[(&str, &str, u8)] = &[
    ("signed char,char,int8_t", "char", 8),
    ("unsigned char,uchar,uint8_t", "uchar", 8),
    ("short,short int,int16_t", "short", 16),
    ("unsigned short,ushort,uint16_t", "ushort", 16),
    ("int,signed,signed int,int32_t", "int", 32),
    ("unsigned,unsigned int,uint,uint32_t", "uint", 32),
    (
        "long long,long,long int,long long int,int64_t,ptrdiff_t,ssize_t,intptr_t",
        "longlong",
        64,
    ),
    (
        "unsigned long long,unsigned long,unsigned long long int,ulong,uint64_t,size_t,uintptr_t",
        "ulonglong",
        64,
    ),
    ("float", "float", 32),
    ("double", "double", 64),
];

impl Number {
    fn find(is_sought: impl Fn(&str, &str) -> bool) -> Option<Self> {
        let &(names, stem, bits) = NUMBERS.iter().find(|row| is_sought(row.0, row.1))?;
        Some(Self {
            is_real: matches!(stem, "float" | "double"),
            bits,
            is_signed: !stem.starts_with('u'),
            name: names.split(',').next()?,
        })
    }

    /// `text` has no blanks, as a node's has none.
    pub fn spelled(text: &str) -> Option<Self> {
        let text = text.trim_start_matches("std::");
        let is_it = |name: &str| name.bytes().filter(|&byte| byte != b' ').eq(text.bytes());
        Self::find(|names, _| names.split(',').any(is_it))
    }

    /// Of the elements of `float4` and its kin.
    pub fn of_vector(text: &str) -> Option<Self> {
        let stem = text.strip_suffix(['1', '2', '3', '4'])?;
        Self::find(|_, known| known == stem)
    }

    /// Of the result of arithmetic with another.
    fn with(self, other: Self) -> Option<Self> {
        let widest = [self, other, Self::spelled("int")?].into_iter();
        widest.max_by_key(|it| (it.is_real, it.bits, !it.is_signed))
    }
}

impl<'a> Model<'a> {
    /// The type as it is written for what an expression names or points to, through aliases.
    pub fn spelled_type(&self, expression: Node<'a>) -> Option<String> {
        let expression = expression.bare();
        let inner = |role: &str| self.step(|| self.spelled_type(expression.field(role)?));
        match expression.kind() {
            "identifier" => self.spelled_type_of(self.only_binding(expression)?),
            "subscript_expression" | "pointer_expression" => inner("argument"),
            "binary_expression"
                if matches!(
                    self.type_of(expression.field("left")?),
                    Type::Pointer(_) | Type::Array(_)
                ) =>
            {
                inner("left")
            }
            "cast_expression" | "call_expression" => Some(expression.cast_type()?.field("type")?.text().into_owned()),
            "field_expression" => match self.type_of_owner(expression) {
                Type::Record(record) => {
                    self.spelled_type_of(*self.members_named(record, &expression.field("field")?.text()).first()?)
                }
                Type::Vector(_) => Some(Number::of_vector(&inner("argument")?)?.name.replace(' ', "")),
                Type::Index | Type::Dim3 => Some("unsigned".to_owned()),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn spelled_type_of(&self, binding: Binding<'a>) -> Option<String> {
        let written = binding.written_type()?;
        let alias = written
            .is_name()
            .then(|| self.only_binding(written))
            .flatten()
            .filter(|it| it.kind == Declared::Alias);
        alias.map_or(Some(written.text().into_owned()), |alias| {
            self.step(|| self.spelled_type_of(alias))
        })
    }

    /// The type of a value, and whether it surely is no constant.
    pub fn number_of(&self, expression: Node<'a>) -> Option<(Number, bool)> {
        let expression = expression.bare();
        let operand = |role: &str| self.step(|| self.number_of(expression.field(role)?));
        match (expression.kind(), expression.operator()) {
            ("number_literal", _) => {
                let text = expression.text().to_lowercase();
                let is_real = expression.integer().is_none();
                let name = match text.chars().last()? {
                    'f' if is_real => "float",
                    'u' => "unsigned",
                    'l' => return None,
                    _ if is_real => "double",
                    _ => "int",
                };
                Some((Number::spelled(name)?, false))
            }
            ("binary_expression", "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^") => {
                let (left, right) = (operand("left")?, operand("right")?);
                Some((left.0.with(right.0)?, left.1 || right.1))
            }
            ("unary_expression", "-") => {
                operand("argument").and_then(|(number, varies)| Some((number.with(number)?, varies)))
            }
            _ if self.type_of(expression) != Type::Scalar => None,
            ("identifier", _) => {
                let binding = self.only_binding(expression)?;
                let may_be_constant = binding.is_qualified(&["const", "constexpr"]) && binding.first_value().is_some();
                Some((
                    Number::spelled(&self.spelled_type_of(binding)?)?,
                    !may_be_constant && !binding.is_template_parameter(),
                ))
            }
            (kind, _) => Some((
                Number::spelled(&self.spelled_type(expression)?)?,
                matches!(kind, "field_expression" | "subscript_expression" | "pointer_expression"),
            )),
        }
    }
}
