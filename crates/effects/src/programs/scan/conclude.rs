//! What can be told only once all of a command's arguments are read.

use super::{RoleUse, Scan, Scanner};
use crate::{
    Class, Truth, lists,
    pattern::symbolic,
    programs::{Arg, ArgKind, jq, role::Role, sed},
    table,
};

const REACHES_OUT: &str = "a script that may open files or run commands";
const READS_MORE: &str = "a filter that may read the environment or other files";

impl Scanner<'_> {
    pub(super) fn conclude(&mut self) {
        self.read_as_bsd_sed();
        self.skip_yq_command();
        self.assign_roles();
        self.read_inside_arguments();
        self.read_scripts();
        let Scan { args, uses, implied, .. } = &mut self.scan;
        for used in uses {
            args[used.index].role.get_or_insert(used.role);
        }
        for (pattern, flag, sure) in &self.chain.last.means {
            let truth = sure.and(Truth::any(args.iter().map(|arg| fits(pattern, arg))));
            if truth != Truth::No {
                implied.push((flag.clone(), truth));
                self.meant.push((flag, truth));
            }
        }
        self.classify();
        self.find_directions();
        if let Some((first, own_flags)) = self.passed_on {
            self.scan.implied.truncate(own_flags);
            self.set_kind(first..self.scan.args.len(), ArgKind::Literal);
        }
    }

    /// BSD's `sed -i` takes the next word as its suffix, where GNU's takes it as an operand. And
    /// BSD's first operand is the script even if an `-e` follows.
    fn read_as_bsd_sed(&mut self) {
        let Scan { args, uses, .. } = &mut self.scan;
        if !self.chain.last.operands.starts_with(Role::Sed) {
            return;
        }
        let suffix = self.bare_backup.map(|at| at + 1).filter(|at| self.operands.contains(at));
        // Any other word is no likely suffix, and would show backups that nobody makes.
        let likely_suffix = suffix.filter(|&at| {
            let text = &args[at].text;
            text.is_empty() || (text.starts_with('.') && !text.contains('/'))
        });
        uses.extend(likely_suffix.map(|index| RoleUse { role: Role::Backup, index, offset: 0 }));

        let Some(index) = self.operands.iter().copied().find(|&at| Some(at) != suffix) else {
            return;
        };
        let needs_script = self.roles.starts_with(Role::Sed);
        let is_script = if needs_script {
            suffix == Some(self.operands[0]) && self.operands.len() > 2
        } else {
            !uses.iter().any(|used| used.role != Role::Backup && used.index < index)
        };
        if is_script && needs_script && likely_suffix.is_some() {
            // To GNU, a script that starts with a dot is an error, and an empty one changes
            // nothing unless `-n` drops every line.
            self.operands.remove(0);
            if args.iter().any(|arg| arg.option.contains("-n") || is_bundle_with(arg, "n")) {
                uses.push(RoleUse { role: Role::Write, index, offset: 0 });
            }
        } else if is_script {
            let opened = sed::opened_file(&args[index].text);
            uses.extend(opened.map(|(role, offset)| RoleUse { role, index, offset }));
        }
    }

    /// yq's `eval`, which may be left out, is no operand.
    fn skip_yq_command(&mut self) {
        let first = self.operands.first().map(|&index| self.scan.args[index].text.as_str());
        if self.roles.starts_with(Role::Yq)
            && matches!(first, Some("e" | "eval" | "ea" | "eval-all"))
        {
            self.operands.remove(0);
        }
    }

    fn assign_roles(&mut self) {
        let Scan { args, uses, .. } = &mut self.scan;
        for (nth, &index) in self.operands.iter().enumerate() {
            let (role, text) = (self.roles.role(nth, self.operands.len()), &args[index].text);
            // The later words of a glob or a split word fill the places after this one.
            let is_many = symbolic::splits(text) || symbolic::has_globs(text);
            let role = match role {
                Role::Text | Role::Name if is_many && !self.roles.is_all_text() => Role::Any,
                Role::Read | Role::List | Role::Any if self.edits => Role::Write,
                role => role,
            };
            uses.push(RoleUse { role, index, offset: 0 });
            if is_many && (role.is_code() || role == Role::Jq) {
                uses.push(RoleUse { role: Role::Any, index, offset: 0 });
            }
        }
        for used in uses.iter_mut().filter(|used| used.role == Role::Name) {
            if is_excluded(args, used.index) {
                used.role = Role::Text;
            } else if self.edits {
                used.role = Role::DeletedName;
            }
        }
    }

    /// Applies the `altered-by` and `after` lines to operands, and to values that are `any` or `marked`.
    fn read_inside_arguments(&mut self) {
        let Scan { args, uses, altered_by, .. } = &mut self.scan;
        let sections = self.shared.iter().chain([&self.chain.last]).chain(&self.passed_to);
        for section in sections.filter(|it| !it.altering.is_empty() || !it.markers.is_empty()) {
            for at in 0..uses.len() {
                let used = uses[at];
                let has_markers = matches!(used.role, Role::Any | Role::Marked);
                if !has_markers && !used.is_operand(args) {
                    continue;
                }
                let text = used.text(args).to_ascii_lowercase();
                if section.altering.iter().any(|pattern| table::name_matches(pattern, &text)) {
                    altered_by.get_or_insert_with(|| used.text(args).to_owned());
                }
                for (marker, role) in section.markers.iter().filter(|_| has_markers) {
                    let end = match marker.strip_prefix('*') {
                        Some(marker) => text.find(marker).map(|start| start + marker.len()),
                        None => text.starts_with(&**marker).then_some(marker.len()),
                    };
                    let (role, index) = (*role, used.index);
                    uses.extend(end.map(|end| RoleUse { role, index, offset: used.offset + end }));
                }
            }
        }
    }

    /// Looks into the scripts of sed, jq and yq, and git's settings.
    fn read_scripts(&mut self) {
        let Scan { args, uses, altered_by, classes, .. } = &mut self.scan;
        let scripts = uses.iter().map(|used| (used.role, used.text(args)));
        // To jq, a word such as `-1,env` is no option.
        let dashed = args.iter().map(|arg| (Role::Jq, arg.text.as_str())).filter(|(_, text)| {
            self.chain.last.operands.starts_with(Role::Jq)
                && text.strip_prefix('-').is_some_and(|rest| {
                    !rest.starts_with(|c: char| c == '-' || c.is_ascii_alphabetic())
                })
        });
        let cause = scripts.chain(dashed).find_map(|(role, script)| match role {
            Role::Sed if !sed::only_edits_text(script) => Some(REACHES_OUT),
            Role::GitConfig if !is_harmless_git_setting(script) => Some("-c"),
            Role::Jq | Role::Yq if !jq::only_reads_input(script, role) => Some(READS_MORE),
            _ => None,
        });
        if cause == Some(READS_MORE) {
            classes.add_maybe(Class::Reveals, || format!("it has {READS_MORE}"));
        }
        if let Some(cause) = cause {
            altered_by.get_or_insert_with(|| cause.to_owned());
        }
    }
}

fn is_harmless_git_setting(setting: &str) -> bool {
    let name = setting.split('=').next().unwrap_or(setting);
    !symbolic::has_wild(name)
        && !symbolic::splits(setting)
        && lists::HARMLESS_GIT_SETTINGS.has(&setting.to_ascii_lowercase())
}

/// Whether `arg` is what the pattern of a `means` line describes.
fn fits(pattern: &str, arg: &Arg) -> Truth {
    let text = arg.text.as_str();
    match (arg.kind, pattern.strip_prefix('-')) {
        (ArgKind::Value, _) | (ArgKind::Literal, Some(_)) => Truth::No,
        _ if table::name_matches(pattern, text) => Truth::Yes,
        (ArgKind::Flag { bundle: 0 }, Some(_)) if text.len() > 2 && pattern.starts_with(text) => {
            Truth::Maybe
        }
        (_, Some(letter)) if letter.len() == 1 => is_bundle_with(arg, letter).into(),
        _ => Truth::No,
    }
}

fn is_bundle_with(arg: &Arg, letter: &str) -> bool {
    matches!(arg.kind, ArgKind::Flag { bundle } if arg.text[..bundle].contains(letter))
}

/// Whether `find` leaves out what the pattern at `index` matches.
fn is_excluded(args: &[Arg], index: usize) -> bool {
    let is = |at: Option<usize>, words: &[&str]| {
        at.and_then(|at| args.get(at)).is_some_and(|arg| words.contains(&arg.text.as_str()))
    };
    args[index].kind == ArgKind::Value
        && (is(index.checked_sub(2), &["!", "-not"]) || is(Some(index + 1), &["-prune"]))
}
