//! Decides a file's guards together, so that what one defines the others see.
//!
//! Guards agree if one uses what the other declares. So do those that test for the same architecture or version
//! and have a branch for older ones, since two such branches may store data in different ways, and those that are
//! two halves of one choice or of one block. The others are free: agreeing with PTX elsewhere would only drop their
//! code, or put the GPU on the host's path.

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::{Guard, choose};
use super::macros::{Build, Macro, Target, Truth};
use crate::syntax::{Holder, Tokens};

/// One guard uses a name that an earlier one declares.
struct Link {
    definer: usize,
    user: usize,
    /// Whether some builds lack the name altogether.
    is_partial: bool,
}

/// A target for each guard. They are in the file's order.
pub fn decide(guards: &[&Guard]) -> Vec<Target> {
    let conditions: Vec<_> = guards.iter().map(|guard| fingerprint(guard)).collect();
    let links = links(guards);
    let mut groups = Groups((0..guards.len()).collect());
    let mut first_with = FxHashMap::default();
    let is_gradual =
        |&(index, condition): &(usize, &(Vec<i64>, _))| !condition.0.is_empty() && guards[index].has_fallback();
    for (index, condition) in conditions.iter().enumerate().filter(is_gradual) {
        groups.join(*first_with.entry(condition).or_insert(index), index);
    }
    let mut last_with = FxHashMap::default();
    let mut last_unbalanced = FxHashMap::default();
    for (index, (guard, condition)) in guards.iter().zip(&conditions).enumerate() {
        let (syntax, tokens) = (guard.test.syntax, guard.test.tokens);
        let holder = syntax.holder(tokens.first);
        let earlier = last_with
            .insert((condition, holder), index)
            .filter(|_| !condition.0.is_empty());
        if let Some(earlier) = earlier.filter(|&it| guards[it].is_for_older() != guard.is_for_older()) {
            groups.join(earlier, index);
        }
        if !guard.test.is_balanced() {
            groups.join(last_unbalanced.insert(condition, index).unwrap_or(index), index);
        }
    }
    for link in links
        .iter()
        .filter(|link| link.is_partial || conditions[link.definer] == conditions[link.user])
    {
        groups.join(link.definer, link.user);
    }
    let mut order: Vec<_> = (0..guards.len()).map(|index| (groups.leader(index), index)).collect();
    order.sort_unstable();
    let mut targets = vec![Target::UNTOUCHED; guards.len()];
    for group in order.chunk_by(|a, b| a.0 == b.0) {
        let chosen = choose(&group.iter().map(|&(_, index)| guards[index]).collect::<Vec<_>>());
        group
            .iter()
            .zip(chosen)
            .for_each(|(&(_, index), target)| targets[index] = target);
    }
    // What the host pass compiles needs its names in that pass too. The later users come first.
    for link in links
        .iter()
        .rev()
        .filter(|link| groups.leader(link.definer) == groups.leader(link.user))
    {
        let in_both = Target {
            arch_in_both_passes: true,
            ..targets[link.definer]
        };
        let is_used_by_host =
            targets[link.user].arch_in_both_passes || !guards[link.user].test.mentions(|it| it == Macro::Arch);
        if link.is_partial && is_used_by_host && !guards[link.definer].misleads_host(in_both) {
            targets[link.definer] = in_both;
        }
    }
    targets
}

/// The numbers at which a guard's choice changes, and the macros that it tests. `>= 530`, `> 529` and
/// `defined(__CUDA_ARCH__) && !(__CUDA_ARCH__ < 530)` have the same.
fn fingerprint(guard: &Guard) -> (Vec<i64>, [bool; 3]) {
    let test = guard.test;
    let taken_at = |value| -> Vec<Truth> {
        test.taken(Build::Device(Target {
            arch: Some(value),
            version: Some(value),
            ..Target::emulating(test.premises.capability)
        }))
    };
    let near = test
        .numbers()
        .take(16)
        .flat_map(|number| [number, number.saturating_add(1)]);
    let mut borders: Vec<_> = near
        .filter(|&value| value > 1 && taken_at(value) != taken_at(value - 1))
        .collect();
    borders.sort_unstable();
    borders.dedup();
    let kinds: [fn(Macro) -> bool; 3] = [
        |it| it == Macro::Arch,
        |it| matches!(it, Macro::Version(_)),
        |it| matches!(it, Macro::Compiler | Macro::Nvcc),
    ];
    let [arch, version, compiler] = kinds.map(|kind| test.mentions(kind));
    let is_plain = borders.is_empty();
    (borders, [arch, version, compiler && is_plain])
}

/// In the order of the users.
fn links(guards: &[&Guard]) -> Vec<Link> {
    let mut definers: FxHashMap<&[u8], (usize, bool, Option<Holder>)> = FxHashMap::default();
    let mut links = Vec::new();
    for (user, guard) in guards.iter().enumerate().filter(|_| guards.len() > 1) {
        let (test, syntax) = (guard.test, guard.test.syntax);
        let declared: Vec<_> = (0..test.branches.len()).map(|index| test.declared(index)).collect();
        let holders: Vec<_> = syntax.holders(test.tokens.first).collect();
        let bodies = test.branches.iter().filter_map(|&branch| syntax.outline.body(branch));
        let used: FxHashSet<_> = bodies
            .flat_map(Tokens::iter)
            .filter(|&at| syntax.is_name(at))
            .map(|at| syntax.bytes(at))
            .collect();
        for name in used
            .into_iter()
            .filter(|name| !declared.iter().any(|names| names.contains(name)))
        {
            let Some(&(definer, is_partial, block)) = definers.get(name) else {
                continue;
            };
            let is_seen = block.is_none_or(|block| holders.contains(&block));
            links.extend(
                (is_seen && !guards[definer].test.tokens.contains(test.tokens.first)).then_some(Link {
                    definer,
                    user,
                    is_partial,
                }),
            );
        }
        let block = holders
            .first()
            .copied()
            .filter(|holder| matches!(holder, Holder::Block(_)));
        let has_macros = guard.contents.iter().any(|branch| branch.has_macros);
        for &name in declared.iter().flatten() {
            let is_everywhere = test.has_else() && declared.iter().all(|names| names.contains(name));
            definers.insert(name, (user, !is_everywhere, block.filter(|_| !has_macros)));
        }
    }
    links
}

/// For each guard, an earlier one of its group, or itself.
struct Groups(Vec<usize>);

impl Groups {
    fn leader(&self, mut index: usize) -> usize {
        while self.0[index] != index {
            index = self.0[index];
        }
        index
    }

    fn join(&mut self, one: usize, other: usize) {
        let leaders = [self.leader(one), self.leader(other)];
        for index in leaders.into_iter().chain([one, other]) {
            self.0[index] = leaders[0].min(leaders[1]);
        }
    }
}
