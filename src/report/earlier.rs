//! Knows a report that `check` has written, in any of its formats.

use bstr::ByteSlice;
use serde_json::Value;

use crate::diagnostic::Concern;

pub fn is_report(bytes: &[u8]) -> bool {
    if let Ok(json) = serde_json::from_slice::<Value>(bytes) {
        let is_known = |key: &String| ["failures", "findings", "read_cuda", "version"].contains(&key.as_str());
        let is_ours = json["findings"].is_array()
            && json["version"].is_u64()
            && json.as_object().is_some_and(|it| it.keys().all(is_known));
        return is_ours || json["runs"][0]["tool"]["driver"]["name"] == "hipify-ts";
    }
    let text = bytes.to_str_lossy();
    let first = text.lines().next().unwrap_or_default();
    let is_page = first.starts_with("<!DOCTYPE html>") && text.contains("<footer>hipify-ts ");
    let is_statistics = first.starts_with(|c: char| c.is_ascii_digit()) && first.contains(" read; rewrite makes ");
    let is_annotation = |line: &str| line.starts_with("::") && line.contains(",title=hipify-ts (");
    let is_concise = |line: &str| line.split(": ").skip(1).any(starts_with_kind);
    let is_list = !first.is_empty() && text.lines().all(|line| is_annotation(line) || is_concise(line));
    is_page || is_statistics || starts_with_kind(first) || is_list
}

/// `error[inline-ptx]`
fn starts_with_kind(text: &str) -> bool {
    let rest = ["error[", "warning[", "note["]
        .iter()
        .find_map(|severity| text.strip_prefix(severity));
    rest.and_then(|rest| rest.split_once(']'))
        .is_some_and(|(name, _)| Concern::named(name).is_some())
}
