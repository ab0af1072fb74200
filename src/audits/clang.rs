//! `resolve` finds the declarations that clang does, for every name in the translated fixtures.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use regex::Regex;

use super::{fixtures, plan};
use crate::config::{Language, Settings};
use crate::names::torch::Generation;
use crate::semantic::FactTable;
use crate::semantic::{Declared, File, Meaning, Model, Neighbours, Program, Units};
use crate::source::{Lines, Source};
use crate::syntax::{NameHash, Node};
use crate::translate::{self, Analysis};

/// Uses of variables, functions and enumerators, of members, and of types.
const MATCHERS: [&str; 4] = [
    "declRefExpr(isExpansionInMainFile(), unless(isInTemplateInstantiation()), \
     unless(hasAncestor(userDefinedLiteral())), \
     to(namedDecl(unless(cxxMethodDecl(hasOverloadedOperatorName(\"()\")))).bind(\"decl\")))",
    "memberExpr(isExpansionInMainFile(), has(implicitCastExpr(has(cxxThisExpr()))), \
     member(namedDecl().bind(\"decl\")))",
    "memberExpr(isExpansionInMainFile(), has(cxxThisExpr()), member(namedDecl().bind(\"decl\")))",
    "typeLoc(isExpansionInMainFile(), loc(qualType(anyOf(typedefType(), recordType(), enumType(), templateTypeParmType()), \
     hasDeclaration(namedDecl().bind(\"decl\")))))",
];

struct Alone;

impl Neighbours for Alone {
    fn any_other_has(&self, _: &str, _: &Program) -> bool {
        false
    }

    fn any_other_declares(&self, _: NameHash, _: &Program) -> bool {
        false
    }

    fn declaring(&self, _: NameHash, _: &Units) -> anyhow::Result<Vec<&File>> {
        Ok(Vec::new())
    }
}

/// A line and a column, from 1.
type Place = (usize, usize);

/// Where each use starts, with where its declaration does if that is in the same file.
fn clangs_view(path: &Path) -> Option<Vec<(Place, Option<Place>)>> {
    let sdk = env::split_paths(&env::var_os("HIPIFY_ROCM").expect("set HIPIFY_ROCM; see .ci/run"))
        .next()
        .unwrap();
    let mut command = Command::new("clang-query-19");
    command.args(MATCHERS.map(|matcher| format!("-c=match {matcher}")));
    command.arg(path).args([
        "--",
        "-x",
        "hip",
        "--cuda-host-only",
        "-nogpulib",
        "-std=c++17",
        "-w",
        "-D__HIP_PLATFORM_AMD__",
    ]);
    let output = command
        .arg(format!("--rocm-path={}", sdk.display()))
        .arg("-isystem")
        .arg(sdk.join("include"))
        .output()
        .unwrap();
    let binding = Regex::new(r#"(?m)^(.*):(\d+):(\d+): note: "(root|decl)" binds here"#).unwrap();
    let read = |text: &str| {
        let place = |name: &str| {
            let found = binding.captures_iter(text).find(|found| &found[4] == name)?;
            (Path::new(&found[1]) == path).then(|| (found[2].parse().unwrap(), found[3].parse().unwrap()))
        };
        let is_spelled_here = !text.contains("expanded from");
        place("root")
            .filter(|_| is_spelled_here)
            .map(|root| (root, place("decl")))
    };
    let compiles = !String::from_utf8_lossy(&output.stderr).contains("error:");
    if !compiles {
        println!("{}", String::from_utf8_lossy(&output.stderr));
    }
    compiles.then(|| {
        String::from_utf8_lossy(&output.stdout)
            .split("\nMatch #")
            .filter_map(read)
            .collect()
    })
}

/// Says of each name whether the two agree.
fn compare(path: &Path, uses: &[(Place, Option<Place>)]) -> Vec<Result<(), String>> {
    let options = Settings::default().options(Generation::Version2).unwrap();
    let source = Source::decode(fs::read(path).unwrap(), None).unwrap();
    let (analysis, names) = Analysis::new(
        source,
        Language::Cuda,
        &translate::vocabulary(&options),
        &Default::default(),
    )
    .unwrap();
    let summary = analysis.summary(names, &options);
    let units = Units::from([0]);
    let program = |facts: Vec<_>| {
        let table = FactTable::new(
            std::collections::BTreeSet::from_iter(facts)
                .into_iter()
                .map(|fact| (fact, units.clone()))
                .collect(),
        );
        Program {
            table: table.into(),
            units: units.clone(),
            is_gpu: true,
            ..Program::default()
        }
    };
    let shared = summary.shared(|_| false);
    let program = program(summary.owned(&program(shared.clone())).chain(shared).collect());
    let (syntax, model) = (
        &analysis.file.syntax,
        Model::new(&analysis.file, &program, &Alone, &options),
    );
    let lines = Lines::new(analysis.source().text(), 0);
    let token_at = |(line, column): Place| {
        (0..syntax.count()).find(|&at| syntax.span(at).start() == lines.start(line - 1) + column - 1)
    };
    let judge = |&(place, declared): &(Place, Option<Place>)| {
        // clang gives the start of a qualified name, and places of its own for what is implicit.
        let first = syntax.node_at(token_at(place)?)?;
        let name = first
            .near_ancestors()
            .take_while(|it| it.kind() == "qualified_identifier")
            .last()
            .map_or(first, Node::last_name);
        let is_implicit = crate::semantic::Binding::at(name).is_some() || name.qualified().role() == "declarator";
        let name = Some(name)
            .filter(|name| name.is_name() && !name.entry().is_keyword && !name.is_member() && !is_implicit)?;
        let declared = declared.and_then(token_at);
        let agrees = match (model.resolve(name), declared) {
            (Meaning::Own(found), Some(token)) => found.iter().any(|binding| {
                let declaration = std::iter::once(binding.name)
                    .chain(binding.name.near_ancestors())
                    .last();
                declaration.is_some_and(|it| it.tokens().contains(token))
                    || binding.is_function()
                    || binding.kind == Declared::Macro
            }),
            // An overload of the project's may lose to the toolkit's, or be renamed with it.
            (Meaning::Own(found), None) => found
                .iter()
                .all(|binding| binding.is_function() || binding.kind == Declared::Macro),
            (Meaning::Toolkit, Some(_)) => {
                name.call().is_some() && model.is_declared_anywhere(name) && name.entry().name().is_some()
            }
            (Meaning::Toolkit | Meaning::Other, None) => true,
            (Meaning::Other | Meaning::Unknown, _) => false,
        };
        Some(
            agrees
                .then_some(())
                .ok_or_else(|| format!("{}:{place:?} `{}`", path.display(), name.text())),
        )
    };
    uses.iter().filter_map(judge).collect()
}

/// The translated sources of a fixture, in a folder of their own.
fn translated(fixture: &Path, scratch: &Path) -> Vec<PathBuf> {
    let folder = scratch.join(fixture.file_name().unwrap());
    fs::create_dir(&folder).unwrap();
    for file in ignore::Walk::new(fixture)
        .flatten()
        .filter(|entry| entry.path().is_file())
    {
        let copy = folder.join(
            file.path()
                .strip_prefix(fixture)
                .ok()
                .filter(|rest| rest.file_name().is_some())
                .unwrap_or("main.cu".as_ref()),
        );
        fs::create_dir_all(copy.parent().unwrap())
            .and_then(|()| fs::copy(file.path(), copy))
            .unwrap();
    }
    crate::project::write(&mut plan(&folder));
    ["main.cu", "stays.cu"]
        .map(|name| folder.join(name))
        .into_iter()
        .filter(|path| path.exists())
        .collect()
}

#[test]
#[ignore = "needs ROCm and clang-query"]
fn resolve_agrees_with_clang() {
    use rayon::prelude::*;

    let scratch = tempfile::tempdir().unwrap();
    let fixtures = ["core", "meaning", "rules"].into_iter().flat_map(fixtures);
    let paths: Vec<_> = fixtures
        .flat_map(|fixture| translated(&fixture, &dunce::canonicalize(&scratch).unwrap()))
        .collect();
    let verdicts: Vec<_> = paths
        .par_iter()
        .filter_map(|path| Some(compare(path, &clangs_view(path)?)))
        .collect();
    let (names, faults) = (
        verdicts.iter().flatten().count(),
        verdicts.iter().flatten().filter_map(|it| it.as_ref().err()),
    );
    println!("{names} names in {} of {} files", verdicts.len(), paths.len());
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
    assert!(
        verdicts.len() * 10 >= paths.len() * 9 && names > 300,
        "clang read too little"
    );
}
