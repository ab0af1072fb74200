//! Casts the numbers that a braced list narrows.

use crate::config::Job;
use crate::engine::{Change, Outcome, Pick, Rule, Topic, Triggers};
use crate::semantic::{Fact, Model, Number, Type};
use crate::syntax::{Match, Node};

pub const RULE: Rule = Rule::new(
    query!("number-narrowing"),
    Triggers::Picked(Pick::ListsOfVariables),
    check,
)
.job(Job::Repair)
.when(|model| model.is_cuda() && !model.program.has(&Fact::IsC));

fn check<'a>(found: &Match<'a>, model: &Model<'a>) -> Option<Outcome> {
    let list = found.at;
    let items = std::cell::LazyCell::new(|| list.children());
    let targets: Vec<Option<Number>> = match model.type_initialized(list)? {
        Type::Record(record) => {
            let number = |&field| {
                Number::spelled(&model.spelled_type_of(field)?).filter(|_| model.type_bound(field) == Type::Scalar)
            };
            // A field that is no number may take several items.
            model
                .fields(record)?
                .iter()
                .map(number)
                .take_while(Option::is_some)
                .collect()
        }
        Type::Array(element) if *element == Type::Scalar => {
            vec![declared(list, model).and_then(|it| Number::spelled(&it)); items.len()]
        }
        Type::Vector(_) if items.len() > 1 => {
            vec![declared(list, model).and_then(|it| Number::of_vector(&it)); items.len()]
        }
        _ => return None,
    };
    let cast = |(item, target): (Node<'a>, Option<Number>)| {
        let (number, varies) = model.number_of(item)?;
        let target = target.filter(|&target| varies && number.narrows_to(target))?;
        Some(Change::wrap(item, format!("static_cast<{}>(", target.name), ")"))
    };
    targets.first()?.as_ref()?;
    let in_order = items
        .iter()
        .copied()
        .take_while(|item| item.kind() != "initializer_pair" && !model.may_be_several(*item));
    let fix = Outcome::fix(Topic::Language, in_order.zip(targets).filter_map(cast).flatten());
    fix.has_fix().then(|| fix.or_supplement("narrowing"))
}

/// The spelled type of the variable that a list initializes.
fn declared<'a>(list: Node<'a>, model: &Model<'a>) -> Option<String> {
    let declarator = list.near_parent().filter(|it| it.kind() == "init_declarator")?;
    model.spelled_type_of(declarator.descendants().find_map(crate::semantic::Binding::at)?)
}
