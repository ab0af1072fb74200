//! PTX's instructions and special registers.

use super::entry::{entry, from_part, reported};
use crate::ptx::{self, Family};

pub fn explain(topic: &str) -> Option<String> {
    let opcode = topic.split_whitespace().next()?.trim_end_matches(';');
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
    if let Some(form) = ptx::forms(opcode).max_by_key(|form| form.part.is_some()) {
        let facts = [
            Some(("HIP", form.function)),
            form.part.map(|part| ("From", from_part(part))),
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
    facts.extend(family.advice.map(|advice| ("Advice", advice.to_owned())));
    Some(entry(&title, facts))
}
