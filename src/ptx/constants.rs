//! PTX's constants, as C++ writes them.

/// A constant as C++ writes it, for an instruction whose sources have some type.
pub fn constant(text: &str, source_type: Option<&str>) -> Option<String> {
    let bits = |prefixes: [&str; 2], digits| {
        let hex = prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))?;
        (hex.len() == digits && hex.chars().all(|c| c.is_ascii_hexdigit())).then(|| format!("0x{hex}"))
    };
    let is_decimal = text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok();
    match source_type {
        Some("f32") if is_decimal => Some(format!("{text}f")),
        Some("f64") if is_decimal => Some(text.to_owned()),
        Some("f32" | "f64") if text == "0" => Some(text.to_owned()),
        Some("f32") => bits(["0f", "0F"], 8),
        Some("f64") => bits(["0d", "0D"], 16),
        Some("b32") => bits(["0f", "0F"], 8).or_else(|| integer_expression(text)),
        Some("b64") => bits(["0d", "0D"], 16).or_else(|| integer_expression(text)),
        _ => integer_expression(text),
    }
}

/// The binary operators, from the loosest to the tightest.
const LEVELS: &[&[&str]] = &[&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];
/// A longer one is reported, which also bounds how deep its brackets go.
const MAX_LENGTH: usize = 400;

/// PTX works out an expression in 64 bits, with other rules for signs than C++ has. So only a number keeps its spelling.
fn integer_expression(text: &str) -> Option<String> {
    if let Some(value) = integer(text) {
        let needs_suffix = i64::try_from(value).is_err() && !text.ends_with('U');
        return Some(format!("{text}{}", if needs_suffix { "U" } else { "" }));
    }
    let mut rest = Some(text).filter(|text| text.len() <= MAX_LENGTH)?;
    let bits = binary(&mut rest, 0).filter(|_| rest.trim().is_empty())?.bits;
    Some(match bits.cast_signed() {
        small @ -0x7fff_ffff..=0xffff => small.to_string(),
        _ => format!("{bits:#x}ULL"),
    })
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    is_signed: bool,
}

fn binary(rest: &mut &str, level: usize) -> Option<Value> {
    let Some(operators) = LEVELS.get(level) else {
        return unary(rest);
    };
    let mut left = binary(rest, level + 1)?;
    while let Some(operator) = operators.iter().find(|operator| take(rest, operator)) {
        left = apply(operator, left, binary(rest, level + 1)?)?;
    }
    Some(left)
}

fn apply(operator: &str, left: Value, right: Value) -> Option<Value> {
    let (one, two, are_signed) = (left.bits, right.bits, left.is_signed && right.is_signed);
    let distance = || u32::try_from(two).ok();
    let (bits, is_signed) = match operator {
        "|" => (one | two, are_signed),
        "^" => (one ^ two, are_signed),
        "&" => (one & two, are_signed),
        "<<" => (one.checked_shl(distance()?)?, left.is_signed),
        ">>" if left.is_signed => (one.cast_signed().checked_shr(distance()?)?.cast_unsigned(), true),
        ">>" => (one.checked_shr(distance()?)?, false),
        "+" => (one.wrapping_add(two), are_signed),
        "-" => (one.wrapping_sub(two), are_signed),
        "*" => (one.wrapping_mul(two), are_signed),
        _ if are_signed => (one.cast_signed().checked_div(two.cast_signed())?.cast_unsigned(), true),
        _ => (one.checked_div(two)?, false),
    };
    Some(Value { bits, is_signed })
}

fn unary(rest: &mut &str) -> Option<Value> {
    if take(rest, "(") {
        binary(rest, 0).filter(|_| take(rest, ")"))
    } else if take(rest, "+") {
        unary(rest)
    } else if take(rest, "-") {
        unary(rest).map(|value| Value {
            bits: value.bits.wrapping_neg(),
            ..value
        })
    } else if take(rest, "~") {
        unary(rest).map(|value| Value {
            bits: !value.bits,
            is_signed: false,
        })
    } else {
        let text = rest.trim_start();
        let number;
        (number, *rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len()));
        let bits = integer(number)?;
        Some(Value {
            bits,
            is_signed: !number.ends_with('U') && i64::try_from(bits).is_ok(),
        })
    }
}

/// Steps over a symbol, if it comes next.
fn take(rest: &mut &str, symbol: &str) -> bool {
    rest.trim_start()
        .strip_prefix(symbol)
        .map(|after| *rest = after)
        .is_some()
}

fn integer(text: &str) -> Option<u64> {
    let digits = text.strip_suffix('U').unwrap_or(text);
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x" | "0X", rest)) => (16, rest),
        Some(("0b" | "0B", rest)) => (2, rest),
        _ => (if digits.starts_with('0') { 8 } else { 10 }, digits),
    };
    u64::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with('+'))
}
