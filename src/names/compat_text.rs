//! Puts `hipify_compat.h` together from its parts, and knows one that was written before.

use anyhow::{Result, bail};
use bstr::ByteSlice;

use super::compat::{PART_MARK, Part, Parts};
use super::rtc;

const FIRST_LINE: &str = "// hipify_compat.h, format 1";
const CAPABILITY: &str = "#define HIPIFY_CAPABILITY ";

/// Whether a text starts as every version of the header does.
pub fn is_generated(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.lines().next() == Some(FIRST_LINE.as_bytes())
}

/// Whether a text is what this version writes for the parts that it has.
pub fn is_current(bytes: &[u8]) -> bool {
    assemble(Some(bytes), &Parts::new(), None).is_ok_and(|current| current == bytes)
}

/// The header with these parts, and with all that an existing one has: other files may need those. With no
/// capability, it keeps its own.
pub fn assemble(existing: Option<&[u8]>, wanted: &Parts, capability: Option<i64>) -> Result<Vec<u8>> {
    let original = String::from_utf8_lossy(existing.unwrap_or(FIRST_LINE.as_bytes()));
    let old = original.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if !is_generated(old.as_bytes()) {
        bail!("this version of hipify-ts did not write it; move it, or set `compat-header` to another place");
    }
    let mut parts = wanted.clone();
    let mut unknown = String::new();
    for section in old.split(PART_MARK).skip(1) {
        match section.lines().next().and_then(Part::from_name) {
            Some(part) => {
                parts.insert(part);
            }
            None => unknown.extend(["\n", PART_MARK, section.trim_end(), "\n"]),
        }
    }
    let sections = |is_early: bool| -> String {
        let brought = Part::ALL
            .iter()
            .filter(|&&part| parts.iter().any(|user| user.brings(part)));
        brought
            .filter(|part| part.precedes_runtime() == is_early)
            .map(|&part| section(part))
            .collect()
    };
    let (base, common) = (
        include_str!("../../compat/base.h"),
        include_str!("../../compat/common.h"),
    );
    let (early, late) = (sections(true), sections(false));
    let text = format!("{FIRST_LINE}\n{base}{early}\n{common}{late}{unknown}").replace("\r\n", "\n");
    let text = with_capability(&text, capability.or(capability_in(&old)));
    Ok(if original.contains("\r\n") {
        text.replace('\n', "\r\n")
    } else {
        text
    }
    .into_bytes())
}

/// The capability that a header gives.
fn capability_in(text: &str) -> Option<i64> {
    text.split_once(CAPABILITY)?.1.split_whitespace().next()?.parse().ok()
}

fn with_capability(text: &str, capability: Option<i64>) -> String {
    match capability_in(text).zip(capability) {
        Some((old, new)) => text.replacen(&format!("{CAPABILITY}{old}"), &format!("{CAPABILITY}{new}"), 1),
        None => text.to_owned(),
    }
}

/// A part's text, under the condition that a file has asked for it.
fn section(part: Part) -> String {
    let requests = Part::ALL.iter().filter(|user| user.brings(part));
    let requests: Vec<_> = requests.map(|user| format!("defined({})", user.request())).collect();
    let is_wanted = match &requests[..] {
        [request] => request.clone(),
        _ => format!("({})", requests.join(" || ")),
    };
    let name = part.name();
    let body = match part {
        Part::Rtc => rtc::filled(part.text(), &assemble(None, &rtc::parts(), None).unwrap_or_default()),
        _ => part.text().to_owned(),
    };
    let guard = format!("HIPIFY_HAS_{}", name.to_uppercase());
    let builds = if part == Part::LaneNames {
        ""
    } else {
        " && HIPIFY_HAS_GPU_API"
    };
    format!("\n{PART_MARK}{name}\n#if {is_wanted} && !defined({guard}){builds}\n#define {guard}\n{body}#endif\n")
}
