//! The bodies of tasks and scripts, read from real projects.
//!
//! Where a runner really runs, its tasks call only `rec`, a stand-in that records its arguments.

mod bounds;
mod make;
mod packages;
mod runners;
mod scripts;

use std::{collections::BTreeSet, fs, os::unix::fs::PermissionsExt};

use effects::Body;

use crate::support::{CODING, Project};

impl Project {
    fn write_script(&self, name: &str, text: &str) {
        self.write(name, text);
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// The arguments of each `rec` that is among the effects of `line`.
    fn judged(&self, line: &str) -> BTreeSet<String> {
        let effects = effects::analyse(&self.gather(&CODING, self.line(line)), CODING.settings());
        let commands = effects.iter().filter_map(|effect| match &effect.body {
            Body::Command(command) if command.name() == "rec" => Some(command),
            _ => None,
        });
        let words = commands.map(|it| Vec::from_iter(it.args.iter().map(|arg| arg.text.as_str())));
        words.map(|words| effects::pattern::symbolic::show(&words.join(" "))).collect()
    }

    /// The same of those that really run.
    fn recorded(&self, line: &str) -> BTreeSet<String> {
        self.write_script("../bin/rec", "#!/bin/sh\necho \"$*\" >> \"$HOME/recorded\"\n");
        self.write("../recorded", "");
        self.run(&format!(
            "unset MAKEFLAGS MFLAGS MAKELEVEL; export PATH=$HOME/bin:$PATH npm_config_offline=true \
             npm_config_audit=false npm_config_update_notifier=false MISE_OFFLINE=1 \
             MISE_TRUSTED_CONFIG_PATHS=$HOME; {line}"
        ));
        fs::read_to_string(self.path("../recorded")).unwrap().lines().map(str::to_owned).collect()
    }

    /// Checks that what is judged is just what the real runner runs.
    #[track_caller]
    fn agrees(&self, lines: &[&str]) {
        for line in lines {
            let judged = self.judged(line);
            assert_eq!(judged, self.recorded(line), "{line}");
            assert!(!judged.is_empty(), "{line}");
        }
    }

    /// Checks what is judged against a list, with a comma between commands.
    #[track_caller]
    fn finds(&self, cases: &[(&str, &str)]) {
        for (line, expected) in cases {
            let expected = expected.split(", ").filter(|it| !it.is_empty()).map(str::to_owned);
            assert_eq!(self.judged(line), expected.collect(), "{line}");
        }
    }

    /// The facts that would be sent for `line`.
    fn sent(&self, line: &str) -> String {
        serde_json::to_string(&self.gather(&CODING, self.line(line)).machine).unwrap()
    }
}
