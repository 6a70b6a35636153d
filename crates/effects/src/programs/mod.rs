//! What the program tables say about a command. docs/programs.md has their format.

mod arg;
mod built_in;
mod case;
mod chain;
mod credentials;
mod forms;
mod jq;
mod own;
mod read;
mod role;
mod scan;
mod section;
mod sed;
mod target;
mod task;

pub use arg::{Arg, ArgKind, Spellings};
pub use built_in::{TABLES_VERSION, names};
use chain::Chain;
pub use credentials::{credentials, has_credentials, programs_with_credentials};
pub use forms::{Form, forms, running_anything};
pub use own::Programs;
pub use read::EntryFault;
pub use role::{Role, Secret};
pub(super) use scan::{GivenOption, InnerCommand, RoleUse, Scan, scan, scan_all};
use section::GrantExtent;
pub(super) use section::{ArgumentSource, Finds, Kind, Remote, Style, Walks};
pub(super) use target::{Client, Setting, Source, Switched};
pub(super) use task::{add_script_arguments, add_task};

/// The JSON Schema of a mapping from programs' names to their entries.
pub const SCHEMA: &str = include_str!("../../data/programs.schema.json");

/// The style of the entry of `name`, if there is one.
pub(super) fn style_of(name: &str, own: &[Programs]) -> Option<Style> {
    own::first_entry(name, own).map(|entry| entry.style)
}

/// Whether the program `name` runs a command on another machine, as ssh does.
pub fn sends_command(name: &str) -> bool {
    built_in::entry(name).is_some_and(|entry| entry.remote == Some(Remote::Machine))
}

/// How much of a command a grant should name.
pub enum Prefix {
    /// This many arguments.
    Words(usize),
    /// The arguments up to the first operand at or after this one.
    ThroughOperand(usize),
    /// Every word.
    Whole,
    /// The program is not in the table.
    Unknown,
}

/// How many of `words` say what the program `name` is asked to do.
pub fn prefix_length<'w>(name: &str, words: impl Iterator<Item = &'w str>) -> Prefix {
    let Some(entry) = built_in::entry(name) else { return Prefix::Unknown };
    let (mut chain, mut words) = (Chain::new(entry), words.peekable());
    while chain.last.has_subcommands && !matches!(chain.last.grant, GrantExtent::Whole) {
        let word = words.next().filter(|word| !word.starts_with('-'));
        match word.and_then(|word| chain.below(word, words.peek().copied())) {
            Some(section) => chain.push(section),
            None => return Prefix::ThroughOperand(chain.parents.len()),
        }
    }
    match chain.last.grant {
        GrantExtent::Program => Prefix::Words(chain.parents.len()),
        GrantExtent::Operand => Prefix::ThroughOperand(chain.parents.len()),
        GrantExtent::Whole => Prefix::Whole,
    }
}
