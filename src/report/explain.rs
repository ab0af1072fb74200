//! What `hipify-ts explain` prints about a rule, a name or a header.

use std::fmt::Write;

use anyhow::{Result, bail};

use crate::diagnostic::{Concern, Page, nearest};
use crate::engine::Rule;
use crate::names::compat::Helper;
use crate::names::{Difference, Header, Name, Port};
use crate::rules;

/// With no topic, lists the kinds of finding and the rules.
pub fn explain(topic: Option<&str>) -> Result<String> {
    let Some(topic) = topic else {
        return Ok(overview());
    };
    let helper = Helper::all().iter().find(|helper| helper.cuda == topic);
    let pages = [
        topic.parse().ok().map(concern_page),
        rules::named(topic).ok().map(rule_page),
    ];
    if pages.iter().any(Option::is_some) {
        Ok(pages.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    } else if let Some(name) = Name::find(topic).or_else(|| Name::all().iter().rfind(|name| name.hip == Some(topic))) {
        Ok(describe(name, helper)?)
    } else if let Some(helper) = helper {
        Ok(format!("{topic}\n  {}\n", supplied(helper)))
    } else if let Some(header) = Header::find(topic) {
        Ok(match header.port {
            Port::Becomes(hip) => format!("{topic}\n  HIP header: {hip}\n"),
            Port::Supplied(hip, part) => {
                format!(
                    "{topic}\n  HIP header: {hip}, with the `{}` part of hipify_compat.h\n",
                    part.name()
                )
            }
            Port::Reported(rule) => {
                format!(
                    "{topic}\n  ROCm has no such header; see `hipify-ts explain {}`\n",
                    rule.name()
                )
            }
        })
    } else {
        let known = Name::all()
            .iter()
            .map(|name| name.cuda)
            .chain(Concern::ALL.iter().map(|concern| concern.name()))
            .chain(
                rules::all()
                    .map(Rule::name)
                    .filter(|name| name.parse::<Concern>().is_err()),
            )
            .chain(Header::all().map(|header| header.cuda));
        match &nearest(topic, known)[..] {
            [] => bail!("`{topic}` is no rule and no CUDA name; `hipify-ts explain` lists the rules"),
            near => bail!(
                "`{topic}` is no rule and no CUDA name; the nearest are {}",
                near.join(", ")
            ),
        }
    }
}

fn overview() -> String {
    let concerns = Concern::ALL
        .iter()
        .map(|it| (it.name(), it.severity().to_string(), it.page().summary.clone()));
    let rules = rules::all().map(|rule| (rule.name(), "rule".to_owned(), summary(rule)));
    concerns
        .chain(rules)
        .map(|(name, kind, summary)| format!("{name:<23} {kind:<8} {summary}\n"))
        .collect()
}

/// The first paragraph of a rule's page.
fn summary(rule: &Rule) -> String {
    rule.query
        .about()
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .replace('\n', " ")
}

fn concern_page(concern: Concern) -> String {
    let Page {
        summary,
        why,
        example,
        fix,
    } = concern.page();
    let example: String = example.lines().map(|line| format!("    {line}\n")).collect();
    let (severity, name) = (concern.severity(), concern.name());
    format!("{severity}[{name}]: {summary}\n\nWhy it matters: {why}\n\nExample:\n{example}\nFix: {fix}\n")
}

fn rule_page(rule: &Rule) -> String {
    let name = rule.name();
    format!(
        "rule[{name}]: {}\n\n`disable = [\"{name}\"]` in the settings switches it off.\n",
        rule.query.about()
    )
}

fn supplied(helper: &Helper) -> String {
    let verb = if helper.is_silent {
        "differs from CUDA's in HIP, and is corrected"
    } else {
        "is supplied"
    };
    let name = helper.new_name.map(|name| format!(", as {name}")).unwrap_or_default();
    format!(
        "Caveat:   it {verb} by the `{}` part of hipify_compat.h{name}",
        helper.part.name()
    )
}

fn describe(name: &Name, helper: Option<&Helper>) -> Result<String, std::fmt::Error> {
    let mut text = format!("{} ({})\n", name.cuda, name.library.title());
    match name.hip {
        Some(hip) => {
            writeln!(text, "  HIP name: {hip}\n  Header:   {}", name.library.header())?;
            writeln!(
                text,
                "  ROCm:     {} or later",
                if name.needs_rocm_7 { "7" } else { "6.4" }
            )?;
        }
        None => writeln!(text, "  HIP name: none")?,
    }
    let merged: Vec<_> = Name::all()
        .iter()
        .filter(|other| other.hip.is_some() && other.hip == name.hip && other.library != name.library)
        .map(|other| other.cuda)
        .collect();
    let caveats = [
        name.caveat().map(str::to_owned),
        name.difference.map(|difference| match difference {
            Difference::Value => "it has another numeric value than in CUDA".to_owned(),
            Difference::Untagged => "it is a typedef, so `struct` or `enum` before it is dropped".to_owned(),
            Difference::Arguments(counts) => {
                format!(
                    "it takes {} arguments, which not every CUDA call has",
                    counts.replace(',', " or ")
                )
            }
        }),
        (!merged.is_empty()).then(|| {
            format!(
                "{} gets the same name, so overloads and case labels can collide",
                merged.join(", ")
            )
        }),
        (name.hip.is_none() && helper.is_none())
            .then(|| "uses are left alone and reported as unsupported-api".to_owned()),
    ];
    caveats
        .iter()
        .flatten()
        .try_for_each(|caveat| writeln!(text, "  Caveat:   {caveat}"))?;
    helper
        .iter()
        .try_for_each(|helper| writeln!(text, "  {}", supplied(helper)))?;
    Ok(text)
}
