//! The branches that `git push` changes on the remote.

use super::{
    Finder, Slot, Spot,
    facts::NOT_GATHERED,
    git::{branch_of, setting_name},
    open,
};
use crate::{
    Depth,
    pattern::symbolic::{self, DOT_STAR},
    programs::Role,
    target::add_new,
};

/// Stands for a setting that is not set.
const UNSET: &str = "";

impl Finder<'_, '_, '_> {
    pub(super) fn push(&mut self) -> Vec<Spot> {
        let scan = self.scan;
        let words = Vec::from_iter(scan.operands().iter().map(|arg| self.resolve(&arg.text)));
        let mut push = Push { finder: self, spots: Vec::new(), unsaid: vec![Spot::named("HEAD")] };
        let remotes = match words.first().map(String::as_str).or(scan.value_of("--repo")) {
            Some(remote) => vec![remote.to_owned()],
            None => push.default_remotes(),
        };
        for remote in &remotes {
            push.to(remote, words.get(1..).unwrap_or_default());
        }
        let follows_tags = push.setting("push.followtags") != [UNSET];
        let Push { mut spots, mut unsaid, .. } = push;
        if self.has_computed_option() && words.iter().any(|word| symbolic::splits(word)) {
            spots.push(open("a computed word may be a branch or an option"));
        }
        if follows_tags
            || scan.is_on("--tags|--follow-tags")
            || self.shell.resolver.machine.is_none()
        {
            unsaid.push(Spot::Unstated);
        }
        unsaid.extend(remotes.into_iter().map(Spot::named).chain(spots.iter().cloned()));
        add_new(&mut self.landed.landing.unsaid, unsaid);
        if spots.is_empty() { vec![Spot::Nowhere] } else { spots }
    }
}

struct Push<'p, 'f, 'a, 't> {
    finder: &'p mut Finder<'f, 'a, 't>,
    spots: Vec<Spot>,
    /// The further words that would spell the same push.
    unsaid: Vec<Spot>,
}

impl Push<'_, '_, '_, '_> {
    fn add(&mut self, spot: Spot) {
        add_new(&mut self.spots, [spot]);
    }

    /// The values that a setting may have. Without facts, it is taken to be as git is installed.
    fn setting(&mut self, name: &str) -> Vec<String> {
        let (scan, world) = (self.finder.scan, self.finder.world);
        let mut values = Vec::new();
        let is_list = name.ends_with(".push");
        let given =
            scan.with_role(Role::GitConfig).map(|it| it.split_once('=').unwrap_or((it, "true")));
        for (own, value) in given.map(|(own, value)| (setting_name(own), value)) {
            if symbolic::has_wild(&own) || own.starts_with("include") {
                self.add(open("`-c` may change where it pushes"));
            } else if own == name {
                values.retain(|_| is_list);
                values.push(value.to_owned());
            }
        }
        let mut variables = world.scope().variables.iter().map(|(name, _)| &**name);
        let is_config = |it: &str| it.starts_with("GIT_CONFIG") && it != "GIT_CONFIG_NOSYSTEM";
        if scan.is_on("--config-env") || variables.any(|it| is_config(it) || it == "HOME") {
            self.add(open("a variable changes git's settings"));
        }
        if !values.is_empty() && !is_list {
            return values;
        }
        let mut is_replaced = false;
        for switch in self.finder.switches().cloned().collect::<Vec<_>>() {
            let Slot::GitConfig(own) = &switch.slot else { continue };
            if own == name || symbolic::has_wild(own) && crate::pattern::may_be(own, name) {
                is_replaced |=
                    switch.replaces && own == name && switch.scope == self.finder.git_scope();
                match switch.to.text() {
                    Some(value) => values.push(value.to_owned()),
                    None => self.add(switch.to),
                }
            }
        }
        if !is_replaced {
            values.extend(self.stored(name, is_list));
        }
        if is_list
            && scan
                .with_role(Role::GitConfig)
                .any(|it| setting_name(it.split('=').next().unwrap_or(it)) == name)
        {
            values.retain(|value| value != UNSET);
        }
        values
    }

    fn stored(&mut self, name: &str, is_list: bool) -> Vec<String> {
        let folder = self.finder.repository(Depth::Settings);
        match folder.and_then(|folder| self.finder.shell.worktree(&folder)) {
            Ok(worktree) if worktree.checkout.partial => self.add(open(NOT_GATHERED)),
            Ok(worktree) => {
                let all = worktree.checkout.push.iter();
                let mut others = all.clone().map(|(own, _)| own);
                if symbolic::has_wild(name) && others.any(|own| crate::pattern::may_be(name, own)) {
                    self.add(open("part of the line is computed"));
                }
                if let Some((_, values)) =
                    all.clone().find(|(own, it)| setting_name(own) == name && !it.is_empty())
                {
                    let first = if is_list { 0 } else { values.len() - 1 };
                    return values[first..].iter().map(|it| symbolic::clean(it).into()).collect();
                }
            }
            // Only a hook that tried and failed makes a name that the line spells out uncertain.
            Err(spot)
                if self.finder.shell.unstated() != Spot::Unstated
                    && !self.finder.shell.context.is_remote() =>
            {
                self.add(spot)
            }
            Err(spot) => self.unsaid.push(spot),
        }
        vec![UNSET.to_owned()]
    }

    /// The values of the first of these settings that is set, or else `last`.
    fn first_set(&mut self, names: &[String], last: &str) -> Vec<String> {
        let mut found = Vec::new();
        for name in names {
            let values = self.setting(name);
            let may_be_unset = values.iter().any(|value| value == UNSET);
            found.extend(values.into_iter().filter(|value| value != UNSET));
            if !may_be_unset {
                return found;
            }
        }
        found.push(last.to_owned());
        found
    }

    fn default_remotes(&mut self) -> Vec<String> {
        let mut remotes = Vec::new();
        for spot in self.finder.current_branch().spots {
            let own = |last: &str| spot.text().map(|branch| format!("branch.{branch}.{last}"));
            let names = [own("pushremote"), Some("remote.pushdefault".to_owned()), own("remote")];
            let names = Vec::from_iter(names.into_iter().flatten());
            add_new(&mut remotes, self.first_set(&names, "origin"));
        }
        remotes
    }

    fn to(&mut self, remote: &str, refspecs: &[String]) {
        let scan = self.finder.scan;
        let is_true = |it: &String| !["", "false", "no", "off", "0"].contains(&&*it.to_lowercase());
        // A mirror also deletes the branches that only the remote has.
        if scan.is_on("--mirror")
            || self.setting(&format!("remote.{remote}.mirror")).iter().any(is_true)
        {
            return self.add(Spot::Every);
        }
        let configured = self.setting(&format!("remote.{remote}.push"));
        if configured != [UNSET] {
            self.unsaid.push(Spot::Unstated);
        }
        if scan.is_on("--all") {
            return self.refspec("refs/heads/*:refs/heads/*");
        }
        let mut words = refspecs.iter();
        while let Some(word) = words.next() {
            if word == "tag" && words.next().is_some() {
                continue;
            }
            let source = word.trim_start_matches('+');
            let is_own_name = source.contains([':', '*']) || matches!(source, "HEAD" | "@");
            match is_own_name || scan.is_on("--delete") {
                true => self.refspec(word),
                false => self.mapped(source, &configured),
            }
            // Whether a forced name is mapped is not documented, so it counts both ways.
            if !is_own_name && word.starts_with('+') {
                self.refspec(word);
            }
        }
        if refspecs.is_empty() && (!scan.is_on("--tags") || scan.is_on("--no-tags")) {
            for refspec in &configured {
                if refspec == UNSET { self.by_default() } else { self.refspec(refspec) }
            }
        }
    }

    fn by_default(&mut self) {
        for mode in self.setting("push.default") {
            match mode.as_str() {
                "nothing" => {}
                "matching" => self.refspec(":"),
                "upstream" | "tracking" => {
                    for spot in self.finder.current_branch().spots {
                        match spot.text() {
                            Some(branch) => self.upstream(branch),
                            None => self.add(spot),
                        }
                    }
                }
                _ if symbolic::has_wild(&mode) => self.add(open("`push.default` is computed")),
                _ => self.refspec("HEAD"),
            }
        }
    }

    fn upstream(&mut self, branch: &str) {
        self.unsaid.push(Spot::named(branch));
        for name in self.first_set(&[format!("branch.{branch}.merge")], branch) {
            self.destination(&name);
        }
    }

    /// A name alone goes where the remote's refspecs or its upstream send it.
    fn mapped(&mut self, source: &str, configured: &[String]) {
        let Some(branch) = branch_of(source) else { return };
        let full = format!("refs/heads/{branch}");
        let pairs = configured.iter().filter_map(|it| it.trim_start_matches('+').split_once(':'));
        let mapped: Vec<_> = pairs.filter_map(|(from, to)| map(from, to, &full)).collect();
        mapped.iter().for_each(|name| self.destination(name));
        if mapped.is_empty() || configured.iter().any(|it| it == UNSET) {
            for mode in self.setting("push.default") {
                match mode.as_str() {
                    "upstream" | "tracking" => self.upstream(branch),
                    _ => self.destination(source),
                }
            }
        }
    }

    fn refspec(&mut self, refspec: &str) {
        let refspec = refspec.trim_start_matches('+');
        let (from, to) = match refspec.rsplit_once(':') {
            _ if refspec.starts_with('^') => return,
            Some(("", "")) => ("refs/heads/*", "refs/heads/*"),
            Some((from, "")) => (from, from),
            sides => sides.unwrap_or((refspec, refspec)),
        };
        // Unquoted, the shell's own wildcard stays as it is, since it matches no file.
        let [from, to] = [from, to].map(|side| side.replace(symbolic::is_glob, "*"));
        if to.contains('*') {
            return self.pattern(&from, &to);
        }
        match to.as_str() {
            "HEAD" | "@" if from == to => {
                self.finder.current_branch().spots.into_iter().for_each(|spot| self.add(spot))
            }
            "HEAD" => self.add(open("the remote's `HEAD` decides it")),
            _ => self.destination(&to),
        }
    }

    fn pattern(&mut self, from: &str, to: &str) {
        let covers = |pattern: &str| {
            let start = pattern.split('*').next().unwrap_or_default();
            "refs/heads/".starts_with(start) || start.starts_with("refs/heads/")
        };
        if !covers(to) {
            return;
        }
        let prunes = self.finder.scan.is_on("--prune");
        if prunes && matches!(to, "refs/heads/*" | "refs/*") {
            return self.add(Spot::Every);
        }
        let (branches, is_complete) = self.local_branches();
        for name in branches.iter().filter_map(|it| map(from, to, &format!("refs/heads/{it}"))) {
            self.destination(&name);
        }
        if prunes || !is_complete || !(from.starts_with("refs/heads/") || from == to) {
            let rest = to.strip_prefix("refs/heads/").unwrap_or("*");
            self.add(Spot::named(rest.replace('*', DOT_STAR.encode_utf8(&mut [0; 4]))));
        }
    }

    /// The local branches that are known, and whether those are all.
    fn local_branches(&mut self) -> (Vec<String>, bool) {
        let folder = self.finder.repository(Depth::Branches);
        let worktree = folder.and_then(|folder| self.finder.shell.worktree(&folder)).ok();
        let listed = worktree.and_then(|worktree| worktree.checkout.branches.clone());
        let mut is_complete = listed.is_some();
        let mut names =
            Vec::from_iter(listed.iter().flatten().map(|it| symbolic::clean(it).into()));
        // The line may have made any branch that it has been on, or landed on.
        let shell = &*self.finder.shell;
        let landed = shell.trail.landed.iter().filter(|it| it.0 == crate::TargetKey::Branch);
        let switched = shell
            .trail
            .switched
            .iter()
            .filter(|it| it.slot == Slot::Setting(super::Setting::GitBranch));
        let mut spots =
            Vec::from_iter(landed.map(|it| it.1.clone()).chain(switched.map(|it| it.to.clone())));
        spots.extend(self.finder.current_branch().spots);
        for spot in spots.into_iter().filter(|spot| *spot != Spot::Nowhere) {
            is_complete &= spot.known_name().is_some();
            names.extend(spot.known_name().map(str::to_owned));
        }
        (names, is_complete)
    }

    fn destination(&mut self, name: &str) {
        match branch_of(name) {
            Some(branch) => self.add(Spot::named(branch)),
            None if name
                .strip_prefix("refs/")
                .is_some_and(|it| it.starts_with(symbolic::is_wild)) =>
            {
                self.add(open("part of the line is computed"))
            }
            None => {}
        }
    }
}

/// Where the refspec `from:to` sends the ref `name`.
fn map(from: &str, to: &str, name: &str) -> Option<String> {
    let Some((start, end)) = from.split_once('*') else {
        return (from == name).then(|| to.to_owned());
    };
    Some(to.replacen('*', name.strip_prefix(start)?.strip_suffix(end)?, 1))
}
