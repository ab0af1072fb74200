//! Reads back what a generated header supplies, for a run that can't see all of the project.

use super::Demand;
use super::headers::SUPPLEMENTS;
use crate::engine::{Alias, Role, Usage};
use crate::names::compat::{self, Part};
use crate::names::{Name, marks};

impl Demand {
    /// `name` is the header's path in `include/`.
    pub fn add_supplied(&mut self, name: &str, text: &str) {
        if name == compat::FILE_NAME {
            return;
        }
        let lines: Vec<_> = text.lines().collect();
        let definitions = lines.iter().filter_map(|line| line.strip_prefix("#define "));
        self.parts.extend(definitions.filter_map(Part::from_request));
        match name {
            "hipify_aliases.h" => self.add_aliases(text),
            "hipify_begin.h" => {
                let undefined = lines.iter().filter_map(|line| line.strip_prefix("#undef "));
                let is_mark = |word: &&str| marks::is_mark(word) && !word.starts_with("HIPIFY_HAS_");
                self.marks.extend(undefined.filter(is_mark).map(str::to_owned));
            }
            _ if name.starts_with("hipify_") => {}
            // Its own header is the last that it includes before it notes the libraries.
            _ => {
                let own = lines.iter().take_while(|line| !line.ends_with("hipify_aliases.h\""));
                let hip = own
                    .filter_map(|line| line.strip_prefix("#include")?.split(['<', '>']).nth(1))
                    .last();
                self.headers.extend(hip.map(|hip| (name.to_owned(), hip.to_owned())));
            }
        }
    }

    fn add_aliases(&mut self, text: &str) {
        let mut rest = text.to_owned();
        // An earlier release's text may differ, so a supplement is known by its title.
        let is_there = |supplement: &str| supplement.lines().next().is_some_and(|title| text.contains(title));
        for (name, supplement) in SUPPLEMENTS.iter().filter(|(_, supplement)| is_there(supplement)) {
            self.supplements.insert(name);
            rest = rest.replace(supplement, "");
        }
        let lines: Vec<_> = rest.lines().collect();
        for (&above, &line) in lines.iter().zip(&lines[1.min(lines.len())..]) {
            let declared = line
                .strip_prefix("HIPIFY_DECLARE_")
                .and_then(|it| it.split(['(', ')']).nth(1)?.split_once(", "));
            let defined = || line.strip_prefix("#define ")?.split_once(' ');
            let Some((cuda, hip)) = declared.or_else(defined).filter(|(cuda, _)| !marks::is_mark(cuda)) else {
                continue;
            };
            let (role, usage) = match hip {
                _ if declared.is_some() || above.starts_with("#if defined(") => (Role::Api, Usage::Tested),
                _ if above.starts_with("#undef ") => (Role::Lanes, Usage::Plain),
                "hipify_get_device_properties" | "hipify_device_get_attribute" => (Role::Correction, Usage::Plain),
                _ => (Role::Api, Usage::Plain),
            };
            self.aliases.insert(Alias::new(cuda, hip, role, usage));
            let usual = Name::find(cuda)
                .and_then(|name| name.hip)
                .filter(|_| role == Role::Correction);
            self.aliases
                .extend(usual.map(|hip| Alias::new(cuda, hip, Role::Api, usage)));
        }
    }
}
