//! The branch that git is on, and the subcommands that change or move one.

use super::{Finder, Found, Setting, Shell, Slot, Spot, World, facts::ELSEWHERE, open};
use crate::{
    Checkout, ClassSet, Depth, Lookup, TargetKey, Want,
    pattern::symbolic,
    place::below,
    programs::ArgKind,
    worktree::{Unknown, Worktree},
};

const BRANCH: Slot = Slot::Setting(Setting::GitBranch);
const GIT_FILES: [&str; 4] = ["/.git", "/.git/HEAD", "/.git/config", "/.gitconfig"];
const REDIRECTING: [&str; 3] = ["GIT_DIR", "GIT_COMMON_DIR", "GIT_NAMESPACE"];

impl<'a> Shell<'a> {
    /// The top folder of the worktree that the line has added around `folder`, and its repository's.
    fn new_worktree<'s>(&'s self, folder: &str, world: &'s World) -> Option<(&'s str, &'s str)> {
        let added = self.switches(world).filter(|it| it.slot == Slot::NewWorktree);
        let around = added.filter(|it| below(folder, &it.scope, false).is_some());
        around.max_by_key(|it| it.scope.len()).and_then(|it| Some((&*it.scope, it.to.text()?)))
    }

    /// The facts of the repository around `folder`, or what stands for them.
    pub(super) fn worktree(&self, folder: &str) -> Result<Worktree<'a>, Spot> {
        if self.context.is_remote() {
            return Err(open(ELSEWHERE));
        } else if symbolic::has_wild(folder) {
            return Err(open("the folder that it runs in is computed"));
        } else if self.has_rewritten(|path| GIT_FILES.iter().any(|end| path.ends_with(end))) {
            return Err(open("the line writes git's own files"));
        }
        self.resolver.worktree(folder).map_err(|unknown| match unknown {
            Unknown::Failed(why) => open(why),
            Unknown::Unstated if self.resolver.machine.is_some_and(|it| it.branch.is_some()) => {
                open("the call does not say which branch is checked out there")
            }
            Unknown::Unstated => self.unstated(),
        })
    }

    /// The top folder of the worktree around `folder`, if that is known.
    fn top(&self, folder: &str, world: &World) -> Option<String> {
        let added = self.new_worktree(folder, world).map(|(top, _)| top.to_owned());
        added.or_else(|| self.worktree(folder).ok().map(|worktree| worktree.top))
    }

    fn branches_in(&self, folder: &str, world: &World) -> Found {
        let top = self.top(folder, world);
        let scope = top.as_deref().unwrap_or(folder);
        let mut found = Found::default();
        for switch in self.switches(world).filter(|switch| switch.slot == BRANCH) {
            let is_nested = |a: &str, b: &str| below(a, b, false).is_some();
            if switch.scope == scope {
                found.spots.push(switch.to.clone());
                found.is_final |= switch.replaces;
            } else if symbolic::has_wild(&switch.scope)
                || (top.is_none()
                    && (is_nested(scope, &switch.scope) || is_nested(&switch.scope, scope)))
            {
                found.spots.push(open("the line may have switched it from another folder"));
            }
        }
        found.or(|| {
            Found::surely(match self.worktree(folder) {
                _ if self.new_worktree(folder, world).is_some() => Spot::Nowhere,
                Ok(Worktree { checkout, .. }) => match (&checkout.branch, self.resolver.machine) {
                    (Some(name), _) => Spot::named(symbolic::clean(name)),
                    (None, Some(machine)) if machine.repositories.is_empty() => Spot::Unstated,
                    (None, _) => Spot::Nowhere,
                },
                Err(spot) => spot,
            })
        })
    }

    /// What `words` print, if they ask git for the branch and the facts tell it.
    pub(in crate::shell) fn printed_branch(
        &self,
        words: &[String],
        world: &World,
    ) -> Option<String> {
        self.resolver.machine.filter(|_| asks_for_branch(words.iter().map(String::as_str)))?;
        let found = self.branches_in(self.resolver.place(&world.cwd, ".").real(), world);
        let [only] = found.spots.as_slice() else { return None };
        only.known_name().map(str::to_owned)
    }
}

fn asks_for_branch<'w>(words: impl Iterator<Item = &'w str> + Clone) -> bool {
    let forms =
        ["branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD"];
    forms.iter().any(|form| form.split(' ').eq(words.clone()))
}

/// The branch that the name of a ref stands for; none for a tag or another kind.
pub(super) fn branch_of(name: &str) -> Option<&str> {
    let short = name.strip_prefix("refs/heads/").or_else(|| name.strip_prefix("heads/"));
    short.or((!name.starts_with("refs/")).then_some(name)).filter(|name| !name.is_empty())
}

/// A setting's name as git lists it, with only its middle part in its own letter case.
pub(super) fn setting_name(name: &str) -> String {
    match name.split_once('.').and_then(|(section, rest)| Some((section, rest.rsplit_once('.')?))) {
        Some((section, (middle, last))) => {
            format!("{}.{middle}.{}", section.to_lowercase(), last.to_lowercase())
        }
        None => name.to_lowercase(),
    }
}

impl Finder<'_, '_, '_> {
    /// A folder in the worktree that it acts on, or what stands for a branch there.
    fn git_folder(&mut self) -> Result<String, Spot> {
        if REDIRECTING.iter().any(|name| self.world.variable(name).is_some()) {
            return Err(open("a variable sends git to another repository"));
        }
        let Some(given) = self.scan.value_of("--git-dir") else {
            return Ok(self.folder.to_owned());
        };
        let place = self.shell.resolver.place(self.folder, given);
        let folder = place.real().strip_suffix("/.git").map(str::to_owned);
        folder.ok_or_else(|| open("`--git-dir` sends git to another repository"))
    }

    /// The folder of the repository's facts, which the hook is asked for.
    pub(super) fn repository(&mut self, depth: Depth) -> Result<String, Spot> {
        let own = self.git_folder()?;
        let added = self.shell.new_worktree(&own, self.world);
        let folder = added.map_or(own.as_str(), |(_, repository)| repository).to_owned();
        if !self.shell.context.is_remote() && !symbolic::has_marks(&folder) {
            self.shell.want(Want::Repository { folder: folder.clone(), depth });
        }
        Ok(folder)
    }

    pub(super) fn current_branch(&mut self) -> Found {
        match self.repository(Depth::Branch).and_then(|_| self.git_folder()) {
            Ok(folder) => self.shell.branches_in(&folder, self.world),
            Err(spot) => Found::surely(spot),
        }
    }

    /// Where a switch of the branch or of a setting holds.
    pub(super) fn git_scope(&mut self) -> String {
        let folder = self.repository(Depth::Branch).and_then(|_| self.git_folder());
        let folder = folder.unwrap_or_else(|_| symbolic::HOLE.to_string());
        self.shell.top(&folder, self.world).unwrap_or(folder)
    }

    pub(super) fn switch_branch(&mut self, to: Spot, replaces: bool) {
        let scope = self.git_scope();
        self.switch(BRANCH, scope, to, replaces);
    }

    fn configure(&mut self, name: String, to: Spot, replaces: bool) {
        let scope = self.git_scope();
        self.switch(Slot::GitConfig(name), scope, to, replaces);
    }

    /// An alias may push, or check out.
    pub(super) fn git_alias(&mut self) {
        self.landed.landing.own.push((TargetKey::Branch, Spot::Unnamed));
        self.switch_branch(open("no table describes an earlier subcommand of git"), false);
    }

    /// The branches that the subcommand changes. It also notes what that switches.
    pub(super) fn git(&mut self) -> Found {
        let (scan, subcommands) = (self.scan, self.scan.subcommands());
        if asks_for_branch(scan.args.iter().map(|arg| arg.text.as_str())) {
            if self.shell.context.is_captured {
                self.current_branch();
            }
            return Found::default();
        }
        let words = scan.operands().into_iter().map(|arg| arg.text.as_str());
        let words: Vec<_> = words.collect();
        let spots = match (subcommands.as_slice(), words.as_slice()) {
            (["push"], _) => self.push(),
            (["subtree", "push"], [.., last]) | (["update-ref"], [last, ..]) => {
                self.moved(last.rsplit(':').next().unwrap_or(last).trim_start_matches('+'))
            }
            (["update-ref"], []) => vec![open("its input names it")],
            (["fetch" | "pull"], _) => {
                let pairs = words.iter().skip(1).filter_map(|refspec| refspec.split_once(':'));
                let mut spots: Vec<_> = pairs.flat_map(|(_, local)| self.moved(local)).collect();
                spots.extend(
                    (subcommands == ["pull"])
                        .then(|| self.current_branch().spots)
                        .into_iter()
                        .flatten(),
                );
                spots
            }
            (["checkout" | "switch"], _) => self.checkout(subcommands == ["checkout"]),
            (["branch"], _) => self.branch(&words),
            (["rebase"], [_, name]) | (["rebase"], [name])
                if words.len() == 2 || scan.is_on("--root") =>
            {
                let spots = self.moved(name);
                self.switch_branch(spots.first().cloned().unwrap_or(Spot::Nowhere), true);
                spots
            }
            (["rebase"], _) => self.current_branch().spots,
            (["symbolic-ref"], ["HEAD", name]) | (["stash", "branch"], [name, ..]) => {
                let to = self.moved(name).pop().unwrap_or(Spot::Nowhere);
                self.switch_branch(to, true);
                Vec::new()
            }
            (["worktree", "add"], [path, rest @ ..]) => {
                self.add_worktree(path, rest.first().copied())
            }
            (["config"], _) => self.git_config(&words),
            (["remote", "add"], [name, ..]) if scan.is_on("--mirror") => {
                self.configure(format!("remote.{name}.mirror"), Spot::named("true"), true);
                Vec::new()
            }
            (["remote", "rename"], _) => {
                self.configure(
                    symbolic::HOLE.to_string(),
                    open("the line renames a remote"),
                    false,
                );
                Vec::new()
            }
            _ => Vec::new(),
        };
        Found { spots, is_final: true }
    }

    /// The branch that a write to the ref `name` moves.
    fn moved(&mut self, name: &str) -> Vec<Spot> {
        if matches!(name, "HEAD" | "@") {
            return self.current_branch().spots;
        }
        let name = self.resolve(name).replace('*', symbolic::DOT_STAR.encode_utf8(&mut [0; 4]));
        Vec::from_iter(branch_of(&name).map(Spot::named))
    }

    /// A branch that starts from `start` may get it as its upstream.
    fn track(&mut self, branch: &str, start: Option<&str>) {
        let start = start.filter(|_| !self.scan.is_on("--no-track"));
        let Some(start) = start.map(|it| it.strip_prefix("refs/").unwrap_or(it)) else { return };
        let start = start.strip_prefix("remotes/").unwrap_or(start);
        let is_asked_for = self.scan.is_on("--track|--set-upstream-to");
        let (remote, name) = start.split_once('/').unzip();
        let merged =
            name.into_iter().chain((is_asked_for || symbolic::has_wild(start)).then_some(start));
        for name in merged {
            self.configure(format!("branch.{branch}.merge"), Spot::named(name), false);
        }
        if let Some(remote) = remote {
            self.configure(format!("branch.{branch}.remote"), Spot::named(remote), false);
        }
    }

    fn checkout(&mut self, takes_paths: bool) -> Vec<Spot> {
        let (scan, operands) = (self.scan, self.scan.operands());
        let first = operands.first().map(|arg| arg.text.as_str());
        let reset = scan.value_of("-B|--force-create").map(|name| self.resolve(name));
        let created = scan.value_of("-b|--create|--orphan").map(|name| self.resolve(name));
        let tracked = first.filter(|_| scan.is_on("--track|--no-track"));
        let tracked =
            tracked.map(|it| it.trim_start_matches("refs/").trim_start_matches("remotes/"));
        let tracked = tracked.and_then(|it| it.split_once('/')).map(|(_, name)| name.to_owned());
        let restores = operands.len() > 1
            || operands.iter().any(|arg| arg.kind == ArgKind::Literal)
            || scan.is_on("--patch|--pathspec-from-file");
        let before = self.current_branch().spots;
        let mut has_left = true;
        if let Some(name) = reset.clone().or(created).or(tracked) {
            self.switch_branch(Spot::named(&name), true);
            self.track(&name, first);
        } else if scan.is_on("--detach") {
            self.switch_branch(Spot::Nowhere, true);
        } else if let Some(name) =
            first.filter(|it| !(matches!(*it, "HEAD" | "@") || (takes_paths && restores)))
        {
            let name = self.resolve(name);
            has_left = self.go_to(&name, takes_paths);
        } else {
            has_left = false;
        }
        if let (true, [only]) = (has_left, before.as_slice()) {
            let scope = self.git_scope();
            self.switch(Slot::PreviousBranch, scope, only.clone(), true);
        }
        Vec::from_iter(reset.map(Spot::named))
    }

    /// Follows `git checkout NAME`, where only the repository knows what that is the name of.
    /// True if it is sure to be no path.
    fn go_to(&mut self, name: &str, may_be_path: bool) -> bool {
        let is_relative = name == "-" || name.contains("@{");
        let has_switched = self.switches().any(|switch| switch.slot == BRANCH);
        if symbolic::has_wild(name) || (is_relative && has_switched) {
            let (scope, goes_back) = (self.git_scope(), matches!(name, "-" | "@{-1}"));
            let previous = self.switches().filter(|it| it.slot == Slot::PreviousBranch);
            let to = match previous.filter(|it| it.scope == scope).collect::<Vec<_>>()[..] {
                [only] if goes_back && only.replaces => only.to.clone(),
                _ => open("the line switches to one that it does not name"),
            };
            self.switch_branch(to, goes_back || !may_be_path);
            return goes_back || !may_be_path;
        }
        let answer = match may_be_path || is_relative {
            true => self.repository(Depth::Branch).and_then(|folder| {
                self.look_up(Lookup::Checkout { folder, name: name.to_owned() })
            }),
            false => Ok(vec![name.to_owned()]),
        };
        match answer.as_deref() {
            Ok([]) => {}
            Ok([name, ..]) if name == "HEAD" => self.switch_branch(Spot::Nowhere, true),
            Ok([name, ..]) => self.switch_branch(Spot::named(name), true),
            Err(_) if is_relative => self.switch_branch(open("the line switches back"), true),
            Err(unknown) => {
                let looks_like_path =
                    self.classes.sure().has_any(ClassSet::DISCARDS) && !self.scan.is_on("--force");
                if name.starts_with('.') || name.ends_with('/') {
                    return false;
                }
                self.switch_branch(Spot::named(name), !looks_like_path);
                if *unknown != Spot::Unstated {
                    self.switch_branch(unknown.clone(), false);
                }
            }
        }
        answer.is_ok_and(|names| !names.is_empty())
    }

    fn branch(&mut self, words: &[&str]) -> Vec<Spot> {
        let scan = self.scan;
        if let Some(upstream) = scan.value_of("--set-upstream-to") {
            let own = words.first().map(|name| vec![Spot::named(*name)]);
            for spot in own.unwrap_or_else(|| self.current_branch().spots) {
                self.track(spot.text().unwrap_or(symbolic::UNKNOWN_WORD), Some(upstream));
            }
            return Vec::new();
        }
        if scan.is_on("-m|-M") {
            let current = self.current_branch().spots;
            let [old @ .., new] = words else { return Vec::new() };
            let old = old.first().map_or_else(|| current.clone(), |old| self.moved(old));
            let new = self.moved(new).pop().unwrap_or(Spot::Nowhere);
            if current.iter().any(|it| it.known_name().is_none() || old.contains(it)) {
                self.switch_branch(new.clone(), current == old);
            }
            let name = new.text().unwrap_or(symbolic::UNKNOWN_WORD);
            let why = open("the line renames a branch, which keeps its upstream");
            self.configure(format!("branch.{name}.merge"), why, false);
            return old.into_iter().chain([new]).collect();
        }
        let changed = match words {
            _ if scan.is_on("--remotes") => &[],
            _ if scan.is_on("-d|-D") => words,
            [.., new] if scan.is_on("-c|-C") => std::slice::from_ref(new),
            [new, start @ ..]
                if scan.is_on("--force") || !self.classes.sure().is_within(crate::Class::Reads) =>
            {
                self.track(new, start.first().copied());
                std::slice::from_ref(new)
            }
            _ => &[],
        };
        changed.iter().flat_map(|name| self.moved(name)).collect()
    }

    fn add_worktree(&mut self, path: &str, start: Option<&str>) -> Vec<Spot> {
        let top = self.shell.resolver.place(self.folder, path).real().to_owned();
        let created = self.scan.value_of("-b|-B");
        let name = created.or(start).or(top.rsplit('/').next()).unwrap_or_default();
        let name = self.resolve(name);
        if created.is_some() {
            self.track(&name, start);
        }
        if let Ok(repository) = self.repository(Depth::Branch) {
            let to = if self.scan.is_on("--detach") { Spot::Nowhere } else { Spot::named(&name) };
            self.switch(Slot::NewWorktree, top.clone(), Spot::named(repository), true);
            self.switch(BRANCH, top, to, true);
        }
        Vec::from_iter(self.scan.value_of("-B").map(|_| Spot::named(name)))
    }

    fn git_config(&mut self, words: &[&str]) -> Vec<Spot> {
        let scan = self.scan;
        let (removes, words) = match words {
            ["get" | "list", ..] => return Vec::new(),
            [verb @ ("set" | "unset"), rest @ ..] => (*verb == "unset", rest),
            _ => (scan.is_on("--unset|--unset-all"), words),
        };
        let name = words.first().map(|name| setting_name(name)).unwrap_or_default();
        let is_wide = scan.is_on("--edit|--rename-section|--remove-section")
            || matches!(name.as_str(), "edit" | "rename-section" | "remove-section")
            || (words.len() > 1 && (name.starts_with("include") || symbolic::has_wild(&name)));
        if is_wide {
            self.configure(
                symbolic::HOLE.to_string(),
                open("the line changes git's settings"),
                false,
            );
        } else if Checkout::is_push_setting(&name) && removes {
            self.configure(name, open("the line removes one of git's settings"), false);
        } else if let (true, [_, value, ..]) = (Checkout::is_push_setting(&name), words) {
            let is_local = !scan.is_on("--global|--system|--file|--add|--append");
            let replaces = is_local && !name.ends_with(".push");
            self.configure(name, Spot::named(*value), replaces);
        }
        Vec::new()
    }
}
