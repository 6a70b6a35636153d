//! The current cluster, account and workspace.

use super::{Finder, Found, Setting, Slot, Spot, open};
use crate::{Lookup, TargetKey, pattern::symbolic, place::below};

const REWRITTEN: &str = "the line writes the file that holds it";

impl Finder<'_, '_, '_> {
    /// Goes on from `earlier`, which the sources before this one have found.
    pub(super) fn setting(&mut self, setting: Setting, earlier: Found) -> Found {
        let place = match setting {
            Setting::GitBranch => return earlier.or(|| self.current_branch()),
            Setting::Git => return earlier.or(|| self.git()),
            Setting::AwsProfile => return earlier.or(|| self.aws_profile()),
            Setting::Database(_) => return earlier,
            _ => self.place_of(setting),
        };
        let mut switched = self.switched_in(setting, &place);
        // The line has set it for one context or configuration, and this may be another.
        switched.is_final &= match setting {
            Setting::KubeNamespace => !self.names_context(),
            Setting::GcloudProject => {
                self.scan.value_of("--configuration").is_none()
                    && self.line_variable("CLOUDSDK_ACTIVE_CONFIG_NAME").spots.is_empty()
            }
            _ => true,
        };
        let mut found = match (setting, place) {
            (Setting::AzureSubscription, place) => {
                let named = earlier.or(|| self.option("--subscription")).or_switched(switched);
                return self.subscriptions(named, place);
            }
            (_, Err(spot)) => earlier.or_switched(switched).or(|| Found::surely(spot)),
            (_, Ok(place)) => match earlier.or_switched(switched) {
                found if found.is_final => found,
                found => found.or_switched(self.stored(setting, place)),
            },
        };
        if found.spots.is_empty() {
            found.spots.push(Spot::Nowhere);
        }
        found
    }

    pub(super) fn switch_setting(&mut self, setting: Setting, to: Spot, replaces: bool) {
        if setting == Setting::GitBranch {
            return self.switch_branch(to, replaces);
        }
        // `kubectl config set-context other` leaves the current context as it was.
        let is_for_current = setting != Setting::KubeNamespace
            || self.scan.value_of("--namespace").is_none()
            || self.scan.operands().is_empty();
        let scope = scope_of(&self.place_of(setting));
        self.switch(Slot::Setting(setting), scope, to, replaces && is_for_current);
    }

    /// The files or the folder that hold `setting`, where the line says.
    fn place_of(&mut self, setting: Setting) -> Result<Option<String>, Spot> {
        let (place, usual) = match setting {
            Setting::KubeContext | Setting::KubeNamespace => {
                let given = self.scan.value_of("--kubeconfig").map(|file| self.files(file));
                (given.map_or_else(|| self.files_in("KUBECONFIG"), |it| Ok(Some(it)))?, "/.kube")
            }
            Setting::GcloudProject | Setting::GcloudConfiguration => {
                (self.files_in("CLOUDSDK_CONFIG")?, "/.config/gcloud")
            }
            Setting::AzureSubscription => (self.files_in("AZURE_CONFIG_DIR")?, "/.azure"),
            Setting::TerraformWorkspace => {
                let given = self.variable("TF_DATA_DIR").spots;
                let name = given.iter().find_map(Spot::text).unwrap_or(".terraform");
                (Some(self.files(name)), "/.terraform")
            }
            _ => (Some(self.folder.to_owned()), "/.pulumi"),
        };
        let given = place.iter().filter(|_| setting != Setting::PulumiStack);
        let given = given.flat_map(|list| list.split_terminator(':'));
        let holds_it = |path: &str| {
            let rest = path.split_once(usual).map(|(_, rest)| rest);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
                || given.clone().any(|given| below(path, given, false).is_some())
        };
        if self.shell.has_rewritten(holds_it) { Err(open(REWRITTEN)) } else { Ok(place) }
    }

    fn switched_in(&self, setting: Setting, place: &Result<Option<String>, Spot>) -> Found {
        let (slot, scope) = (Slot::Setting(setting), scope_of(place));
        let mut found = self.switched(&slot, &scope);
        if setting == Setting::TerraformWorkspace && !symbolic::has_wild(&scope) {
            let own = self.switches().filter(|it| it.slot == slot);
            let here = own.filter(|it| it.scope == scope || symbolic::has_wild(&it.scope));
            found.spots = here.map(|switch| switch.to.clone()).collect();
        }
        found
    }

    /// What the machine's files say.
    fn stored(&mut self, setting: Setting, place: Option<String>) -> Found {
        let is_usual = place.is_none();
        let folder = place.clone().unwrap_or_default();
        match setting {
            Setting::KubeContext => self.found(Lookup::KubeContext { files: place }, is_usual),
            Setting::KubeNamespace => self.namespaces(place),
            Setting::GcloudProject => self.projects(place),
            Setting::TerraformWorkspace => self.found(Lookup::TerraformWorkspace { folder }, true),
            Setting::PulumiStack => self.found(Lookup::PulumiStack { folder }, true),
            _ => Found::surely(open("the line does not name it")),
        }
    }

    /// The contexts that the command's own sources give. Its entry lists them before the namespace.
    fn contexts(&self) -> Vec<Spot> {
        self.landed.landing.spots(TargetKey::Context).cloned().collect()
    }

    fn names_context(&self) -> bool {
        self.scan.value_of("--context|--kube-context").is_some()
            || !self.line_variable("HELM_KUBECONTEXT").spots.is_empty()
    }

    fn namespaces(&mut self, files: Option<String>) -> Found {
        let mut contexts = self.contexts();
        if contexts.is_empty() {
            contexts = self.setting(Setting::KubeContext, Found::default()).spots;
        }
        let stated = self.shell.resolver.machine.and_then(|machine| machine.context.as_deref());
        let spots = contexts.into_iter().flat_map(|spot| match spot.text() {
            Some(context) => {
                let is_usual = files.is_none() && stated.is_none_or(|stated| stated == context);
                let lookup =
                    Lookup::KubeNamespace { files: files.clone(), context: context.into() };
                self.found(lookup, is_usual).or_default("default").spots
            }
            None if spot == Spot::Nowhere => vec![Spot::named("default")],
            None => vec![spot],
        });
        Found { spots: spots.collect(), is_final: true }
    }

    fn projects(&mut self, folder: Option<String>) -> Found {
        let slot = Slot::Setting(Setting::GcloudConfiguration);
        let switched = self.switched(&slot, folder.as_deref().unwrap_or_default());
        let named = self.option("--configuration");
        let named = named.or(|| self.variable("CLOUDSDK_ACTIVE_CONFIG_NAME")).or_switched(switched);
        let mut project = |configuration: Option<&str>| {
            let is_usual = folder.is_none() && configuration.is_none();
            let (folder, configuration) = (folder.clone(), configuration.map(str::to_owned));
            self.found(Lookup::GcloudProject { folder, configuration }, is_usual).spots
        };
        let mut spots = if named.is_final { Vec::new() } else { project(None) };
        for spot in named.spots {
            spots.extend(spot.text().map_or_else(|| vec![spot.clone()], |it| project(Some(it))));
        }
        Found { spots, is_final: true }
    }

    /// A subscription that the line names by its id also has its name, and the other way round.
    fn subscriptions(&mut self, named: Found, place: Result<Option<String>, Spot>) -> Found {
        let Ok(folder) = place else {
            return named.or(|| Found { spots: Vec::from_iter(place.err()), is_final: true });
        };
        let lookup = |name: Option<&str>| Lookup::AzureSubscription {
            folder: folder.clone(),
            name: name.map(str::to_owned),
        };
        let mut spots = Vec::new();
        for spot in named.spots {
            match spot.known_name().map(|name| self.look_up(lookup(Some(name)))) {
                Some(Ok(names)) if !names.is_empty() => spots.push(Spot::Named(names)),
                Some(Err(failed @ Spot::Open(_))) if !self.shell.context.is_remote() => {
                    spots.extend([spot, failed])
                }
                _ => spots.push(spot),
            }
        }
        Found { spots, ..named }.or(|| self.found(lookup(None), folder.is_none()))
    }

    /// Keys in the environment count for more than a profile there, and only aws-vault says whose they are.
    fn aws_profile(&mut self) -> Found {
        let profile = self.variable("AWS_PROFILE").or(|| self.variable("AWS_DEFAULT_PROFILE"));
        let has_keys = match self.line_variable("AWS_ACCESS_KEY_ID") {
            Found { spots, .. } if !spots.is_empty() => true,
            Found { is_final: true, .. } => false,
            _ => {
                let keys = self.inherited(Lookup::IsSet("AWS_ACCESS_KEY_ID".to_owned()));
                keys.is_ok_and(|values| !values.is_empty())
            }
        };
        if !has_keys {
            return profile.or_default("default");
        }
        let is_inherited = self.world.variable("AWS_ACCESS_KEY_ID").is_none();
        let owner = if is_inherited { self.variable("AWS_VAULT") } else { Found::default() };
        let owner = owner.or(|| Found::surely(open("keys in the environment decide it")));
        Found { is_final: false, ..profile }.or(|| owner)
    }
}

fn scope_of(place: &Result<Option<String>, Spot>) -> String {
    place.clone().unwrap_or_else(|_| Some(symbolic::HOLE.to_string())).unwrap_or_default()
}
