//! Follows `if`, loops and functions through a file's commands.

use super::commands::Command;
use crate::buildfiles::editor::Editor;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Opens,
    /// `else` and `elseif`.
    Turns,
    Closes,
}

pub fn step(command: &Command) -> Option<Step> {
    let is_block = |name: &str| matches!(name, "if" | "foreach" | "while" | "function" | "macro");
    match command.name.as_str() {
        "else" | "elseif" => Some(Step::Turns),
        name if is_block(name) => Some(Step::Opens),
        name => name.strip_prefix("end").is_some_and(is_block).then_some(Step::Closes),
    }
}

/// Removes each `if`, `else` and loop whose commands have all been removed.
pub fn remove_emptied(editor: &mut Editor, commands: &[Command]) {
    #[derive(Default)]
    struct Block<'c, 'a> {
        own: Vec<&'c Command<'a>>,
        has_lost: bool,
        has_kept: bool,
        /// Whether the current branch has lost all of its commands. None while it has had none.
        is_branch_gone: Option<bool>,
    }
    let mut open = vec![Block::default()];
    for command in commands {
        let step = step(command);
        open.extend((step == Some(Step::Opens)).then(Block::default));
        let is_nested = open.len() > 1;
        let Some(block) = open.last_mut() else { return };
        let is_gone = match step {
            None => command.is_removed.get(),
            Some(Step::Closes) if is_nested => {
                let is_gone = block.has_lost && !block.has_kept && matches!(&*command.name, "endif" | "endforeach");
                let is_idle = |it: &Command| it.name == "else" && block.is_branch_gone == Some(true);
                let own = block.own.iter().chain([&command]).filter(|it| is_gone || is_idle(it));
                own.for_each(|command| command.replace_with(editor, ""));
                open.pop();
                is_gone
            }
            Some(_) => {
                // A match sets variables for the commands after it.
                block.has_kept |= command.position("MATCHES").is_some() && editor.text.contains("CMAKE_MATCH_");
                block.own.push(command);
                block.is_branch_gone = None;
                continue;
            }
        };
        if let Some(block) = open.last_mut() {
            block.has_lost |= is_gone;
            block.has_kept |= !is_gone;
            block.is_branch_gone = Some(is_gone && block.is_branch_gone != Some(false));
        }
    }
}
