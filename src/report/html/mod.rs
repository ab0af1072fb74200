//! A plan as one page, for the person who decides on a port. It has no script, and loads nothing.

mod findings;
mod next_step;
mod overview;
mod pieces;

use std::path::Path;
use std::time::SystemTime;

use maud::{DOCTYPE, PreEscaped, html};

use super::View;
use crate::project::{self, Plan};
use pieces::Places;

pub fn page(view: &View, plan: &Plan) -> String {
    let places = Places::new(view, plan);
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let name = places.title();
    let commit = project::commit(
        places
            .checked
            .ancestors()
            .find(|it| Path::is_dir(it))
            .unwrap_or(&plan.root),
    );
    let date = now.split('T').next().unwrap_or_default();
    let stamp = commit.map_or(date.to_owned(), |commit| format!("{date}, at commit {commit}"));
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
                (overview::first_screen(&places, plan))
                @if !plan.findings.is_empty() { (findings::tables(&places, plan)) }
                (overview::automatic(plan))
                (overview::gaps(&places, plan))
                @if !plan.findings.is_empty() { (findings::list(&places, plan)) }
                footer { "hipify-ts " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string() + "\n"
}
