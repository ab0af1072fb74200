//! PTX's instructions and special registers.

use super::entry::{entry, from_part, reported};
use crate::ptx::{self, Family};

pub fn explain(topic: &str) -> Option<String> {
    let opcode = topic.split_whitespace().next()?.trim_end_matches(';');
    // In the text of an `asm` statement, a register has two signs.
    let opcode = opcode
        .strip_prefix('%')
        .filter(|it| it.starts_with('%'))
        .unwrap_or(opcode);
    if opcode.starts_with('%') {
        let facts = match ptx::special(opcode) {
            Some((expression, part)) => [("HIP", expression.to_owned())]
                .into_iter()
                .chain(part.map(|it| ("From", from_part(it))))
                .collect(),
            None => vec![("HIP", "none is known".to_owned()), reported("inline-ptx")],
        };
        return Some(entry(&format!("{opcode} (PTX register)"), facts));
    }
    let (title, family) = (format!("{opcode} (PTX)"), Family::of(opcode)?);
    let advice = family.advice.map(|advice| ("Advice", advice.to_owned()));
    let forms = Vec::from_iter(ptx::forms(opcode));
    if !forms.is_empty() {
        let mut functions = Vec::from_iter(forms.iter().map(|form| &*form.function));
        functions.dedup();
        let part = forms.iter().find_map(|form| form.part);
        let facts = [
            Some(("HIP", functions.join(", or with other operands "))),
            part.map(|part| ("From", from_part(part))),
            advice,
        ];
        return Some(entry(&title, facts.into_iter().flatten()));
    }
    let mut facts = Vec::from_iter(
        family
            .ported
            .iter()
            .map(|(form, function)| ("Ported", format!("{form} becomes {function}"))),
    );
    let others = if facts.is_empty() {
        "it has no equivalent"
    } else {
        "no other form has an equivalent"
    };
    facts.extend([(
        "Caveat",
        format!("{others}, so a statement with one is reported; see `hipify-ts explain inline-ptx`"),
    )]);
    facts.extend(advice);
    Some(entry(&title, facts))
}
