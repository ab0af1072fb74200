//! What `hipify-ts explain` prints about a rule, a name or a header.

use std::fmt::Write;

use anyhow::{Result, bail};

use crate::diagnostic::{Rule, nearest};
use crate::names::compat::Helper;
use crate::names::{Difference, Header, Name, Port};

/// With no topic, lists the rules.
pub fn explain(topic: Option<&str>) -> Result<String> {
    let Some(topic) = topic else {
        return Ok(Rule::ALL
            .iter()
            .map(|rule| {
                format!(
                    "{:<20} {:<8} {}\n",
                    rule.name(),
                    rule.severity().to_string(),
                    rule.page().summary
                )
            })
            .collect());
    };
    let helper = Helper::all().iter().find(|helper| helper.cuda == topic);
    if let Ok(rule) = topic.parse::<Rule>() {
        let page = rule.page();
        let example: String = page.example.lines().map(|line| format!("    {line}\n")).collect();
        Ok(format!(
            "{}[{}]: {}\n\nWhy it matters: {}\n\nExample:\n{example}\nFix: {}\n",
            rule.severity(),
            rule.name(),
            page.summary,
            page.why,
            page.fix
        ))
    } else if let Some(name) = Name::find(topic).or_else(|| Name::all().iter().rfind(|name| name.hip == Some(topic))) {
        Ok(describe(name, helper)?)
    } else if let Some(helper) = helper {
        Ok(format!("{topic}\n  {}\n", supplied(helper)))
    } else if let Some(header) = Header::find(topic) {
        Ok(match header.port {
            Port::Becomes(hip) => format!("{topic}\n  HIP header: {hip}\n"),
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
            .chain(Rule::ALL.iter().map(|rule| rule.name()))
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
