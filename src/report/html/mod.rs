//! A plan as one page, for the person who decides on a port. It has no script, and loads nothing.

mod findings;
mod next_step;
mod overview;
mod pieces;

use std::time::SystemTime;

use maud::{DOCTYPE, PreEscaped, html};

use super::View;
use crate::project::{self, Plan};
use pieces::Places;

pub fn page(view: &View, plan: &Plan) -> String {
    let places = Places::new(view, plan);
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let name = places.title();
    let commit = project::commit(&places.checked);
    let date = now.split('T').next().unwrap_or_default();
    let stamp = commit.map_or(date.to_owned(), |commit| format!("{date}, at commit {commit}"));
    let gaps = overview::gaps(&places, plan);
    let has_gaps = !gaps.0.is_empty();
    let folders = (!plan.findings.is_empty()).then(|| findings::Folder::holding(plan.findings.iter().collect()));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Porting " (name) " to HIP (" (stamp) ")" }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(findings::filters(plan))) }
            }
            body {
                h1 { "Porting " (name) " to HIP" small { "Checked on " (stamp) } }
                (overview::verdict(plan, has_gaps))
                @if !plan.is_without_cuda() { (next_step::next_step(&places, plan)) }
                @if let Some(top) = &folders { (findings::tables(&places, plan, top)) }
                (overview::automatic(plan))
                @if has_gaps { h2 #gaps { "What this report leaves out" } ul { (gaps) } }
                @if let Some(top) = &folders { (findings::list(&places, plan, top)) }
                footer { "hipify-ts " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string() + "\n"
}
