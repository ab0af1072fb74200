//! Asks for the parts of the compatibility header that supply or correct the names in use.

use super::GROUPS;
use super::advice_location::is_location;
use crate::diagnostic::Concern;
use crate::engine::{List, Outcome, Role, Rule, Topic};
use crate::names::compat::{Helper, Part};
use crate::names::{Entry, Library, Name};
use crate::semantic::{Binding, Fact, Meaning, Model, Space, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(query!("helper"), check)
    .list(List::Table(|entry, model| helpers(entry, model).next().is_some()))
    .supersedes(&["api-name", "call-signature"])
    .asks_once();

/// Those that a program of this kind may need. Code that is HIP already means what HIP says.
fn helpers(entry: &Entry, model: &Model) -> impl Iterator<Item = &'static Helper> {
    let is_corrected = || model.is_cuda() || !model.options.compat && model.program.is_gpu;
    // cuBLAS's header brings the half types along, so only their use shows that a program has them.
    let has = |library| {
        if library == Library::Groups {
            model.uses(library)
        } else {
            model.names_type_of(library)
        }
    };
    // A value may come from one function and go to another, with its type never named.
    let may_have = move |library: Library| has(library) || model.program.has(&Fact::Includes(library.header()));
    let is_wanted = move |helper: &&Helper| {
        let is_in_program = |library| {
            if helper.is_silent {
                may_have(library)
            } else {
                has(library)
            }
        };
        let is_spared = match helper.part {
            Part::Warp => true,
            Part::ThreadStreams => !model.program.build.has_thread_streams,
            // Only later versions of ROCm need it, so going without is no finding.
            Part::Advice => !model.options.compat,
            _ => false,
        };
        !is_spared && (entry.is_renamed() || is_corrected()) && helper.with.is_none_or(is_in_program)
    };
    entry.helpers.iter().copied().filter(is_wanted)
}

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let name = Some(found.at).filter(|&name| !name.is_member() && Binding::at(name).is_none())?;
    let needed = helpers(name.entry(), model).filter(|helper| is_needed(name, helper, model));
    needed.map(|helper| supply(name, helper, model)).reduce(Outcome::and)
}

fn is_needed<'a>(name: Node<'a>, helper: &Helper, model: &Model<'a>) -> bool {
    let is_called = name.call().is_some() || name.template_arguments().is_some() || name.is_in_unread_code();
    let arguments = || name.call().map(Node::arguments).unwrap_or_default();
    let is_plain_int = |argument: &Node| argument.text().bytes().all(|byte| byte.is_ascii_digit());
    let is_wanted = match helper.part {
        Part::Errors => return name.near_parent().is_none_or(|it| it.kind() != "case_statement"),
        Part::Groups => {
            let takes_group = || {
                name.qualifier().is_empty()
                    && model.is_toolkit(name)
                    && arguments().first().is_some_and(|&it| model.type_of(it) == Type::Group)
            };
            return is_called && (model.is_from(name, GROUPS) || model.has_two_scopes(name) || takes_group());
        }
        Part::MinMax if helper.is_silent => is_called && !arguments().iter().all(is_plain_int),
        Part::Arrays | Part::Attributes | Part::TextureReferences => true,
        Part::Seeds => model.uses(Library::Rand) && (is_called || name.is_in_macro()),
        Part::Textures => is_called || name.is_in_macro(),
        Part::Complex | Part::Nvtx | Part::RoundMode | Part::Sobol | Part::Vectors => true,
        Part::EarlyLaunch => helper.new_name.is_none() || model.program.has(&Fact::HasEarlyLaunch),
        Part::BlasLt => {
            let is_variables_type = || {
                name.role() == "type"
                    && !name.is_followed_by("*")
                    && name
                        .parent()
                        .is_some_and(|it| matches!(it.kind(), "declaration" | "field_declaration"))
            };
            let is_used = match helper.new_name {
                Some(_) => is_variables_type(),
                // The part makes a descriptor in its `…Opaque_t`, which a handle doesn't lead to.
                None if helper.cuda.ends_with("Init") => {
                    arguments().first().is_some_and(|it| it.bare().text().starts_with('&'))
                }
                None => is_called || name.callee().is_some_and(|it| it.text().ends_with("SetAttribute")),
            };
            is_used && !model.program.has(&Fact::IsC)
        }
        Part::Advice => {
            let may_be_edited = helper.cuda == "cudaMemAdvise" && !model.options.keeps_cuda;
            let calls_other = may_be_edited && arguments().last().is_some_and(|&last| is_location(last, model));
            // A macro may be another name for it. Any other use needs its address, which overloads would take away.
            (is_called || name.is_in_macro()) && !calls_other
        }
        // An overload takes it, which C can't have.
        Part::Runtime if helper.cuda == "cudaLimitPersistingL2CacheSize" => {
            name.callee().is_some_and(|it| it.text().ends_with("etLimit")) && !model.program.has(&Fact::IsC)
        }
        Part::BlasLegacy => is_called && model.program.has(&Fact::HasLegacyBlas),
        Part::FloatMath => is_called && model.program.is_gpu && !arguments().iter().all(is_plain_int),
        Part::HostMath => is_called && model.space(name) != Space::Device,
        _ => is_called || helper.cuda.starts_with("__") || helper.new_name.is_some(),
    };
    // A project's own `min` or `__dp4a` overloads the toolkit's, and leaves it in force.
    let is_overloadable = helper.is_silent && helper.part == Part::MinMax && name.qualifier().is_empty()
        || name.entry().is_renamed() && helper.cuda.starts_with("__");
    is_wanted
        && match model.resolve(name) {
            Meaning::Toolkit | Meaning::Unknown => true,
            Meaning::Own(found) => is_overloadable && found.iter().all(|&binding| model.is_free_function(binding)),
            Meaning::Other => false,
        }
}

fn supply(name: Node, helper: &Helper, model: &Model) -> Outcome {
    let entry = name.entry();
    // Under HIP's name the call would look ported, so it keeps CUDA's until a person has seen to it.
    if helper.part == Part::Sparse && model.program.has(&Fact::IsC) {
        return Concern::ChangedSignature
            .at(
                name,
                format!("`{}` takes other arguments than its CUDA form", entry.hip_text()),
            )
            .settles(name);
    }
    if helper.part == Part::Driver
        && model.program.has(&Fact::IsC)
        && !["cuMemcpy", "cuStream"].iter().any(|it| helper.cuda.starts_with(it))
    {
        return Concern::UnsupportedApi
            .at(name, format!("`{}` has a HIP form only in C++", helper.cuda))
            .settles(name);
    }
    // `atomicAdd` beside a half header may well be on floats.
    let may_compile = helper.is_silent || helper.with.is_some() && entry.cuda.is_some_and(Name::is_kept);
    let renamed = helper
        .new_name
        .map(|new| Outcome::rename(Topic::Language, name, new).or_alias(Role::Api))
        .unwrap_or_default();
    let outcome = renamed.needs_or(
        helper.part,
        if may_compile {
            Concern::SilentChange
        } else {
            Concern::NeedsCompat
        },
    );
    if entry
        .cuda
        .is_some_and(|name| name.hip.is_none() || name.is_kept() && name.needs_rocm_7)
    {
        outcome.settles(name)
    } else {
        outcome
    }
}
