//! An entry's `target` and `switches`: where a command finds the place that it lands on.

use serde_json::Value;

use super::read::{Read, each, items, text};
use crate::TargetKey;

/// One place to look. Of several, the first that has a value holds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Source {
    /// The value of the option with these spellings.
    Option(Box<str>),
    /// With this option, it lands on all.
    EveryWith(Box<str>),
    /// With this option, it cannot be told.
    OpenWith(Box<str>),
    Variable(Box<str>),
    First,
    Last,
    /// The operands after one of these words.
    After(Box<str>),
    Default(Box<str>),
    Open,
    Setting(Setting),
}

/// What a program keeps on the machine, or works out from several options and variables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    GitBranch,
    /// Whatever git's own subcommand of this name does.
    Git,
    KubeContext,
    KubeNamespace,
    AwsProfile,
    GcloudProject,
    GcloudConfiguration,
    AzureSubscription,
    TerraformWorkspace,
    PulumiStack,
    Database(Client),
}

/// How a database's client completes the name or the address that it is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Client {
    Postgres,
    Mysql,
    Mongo,
    Redis,
}

/// What a command changes.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Switched {
    /// For the rest of the line.
    Setting(Setting),
    /// For the command that it runs.
    Variable(Box<str>),
}

/// Each key's lists of sources. Every list may give a target.
pub(super) type TargetSources = Vec<(TargetKey, Vec<Vec<Source>>)>;

const SETTINGS: [(&str, Setting); 14] = [
    ("git-branch", Setting::GitBranch),
    ("git", Setting::Git),
    ("kube-context", Setting::KubeContext),
    ("kube-namespace", Setting::KubeNamespace),
    ("aws-profile", Setting::AwsProfile),
    ("gcloud-project", Setting::GcloudProject),
    ("gcloud-configuration", Setting::GcloudConfiguration),
    ("azure-subscription", Setting::AzureSubscription),
    ("terraform-workspace", Setting::TerraformWorkspace),
    ("pulumi-stack", Setting::PulumiStack),
    ("postgres", Setting::Database(Client::Postgres)),
    ("mysql", Setting::Database(Client::Mysql)),
    ("mongo", Setting::Database(Client::Mongo)),
    ("redis", Setting::Database(Client::Redis)),
];

pub(super) fn read_target(all: &mut TargetSources, value: &Value) -> Read<()> {
    if value == "none" {
        *all = TargetKey::ALL.map(|key| (key, Vec::new())).into();
        return Ok(());
    }
    each(value, |word, lists| {
        let key = TargetKey::from_word(word).ok_or_else(|| {
            format!("`{word}` is not one of {}", TargetKey::ALL.map(TargetKey::as_str).join(", "))
        })?;
        let lists = items(lists).iter().filter(|list| *list != "none").map(sources);
        all.retain(|(own, _)| *own != key);
        all.push((key, lists.collect::<Read<_>>()?));
        Ok(())
    })
}

pub(super) fn read_switches(value: &Value) -> Read<Vec<(Switched, Vec<Source>)>> {
    let mut switches = Vec::new();
    each(value, |word, list| {
        let switched = match source(word) {
            Ok(Source::Variable(name)) => Switched::Variable(name),
            Ok(Source::Setting(setting))
                if !matches!(
                    setting,
                    Setting::Git | Setting::AwsProfile | Setting::Database(_)
                ) =>
            {
                Switched::Setting(setting)
            }
            _ => return Err(format!("`{word}` is nothing that a command can switch").into()),
        };
        switches.push((switched, sources(list)?));
        Ok(())
    })?;
    Ok(switches)
}

fn sources(list: &Value) -> Read<Vec<Source>> {
    text(list)?.split_whitespace().map(source).collect()
}

fn source(word: &str) -> Read<Source> {
    let after = |prefix: &str| word.strip_prefix(prefix).filter(|it| !it.is_empty()).map(Box::from);
    let found = match (word, word.split_once('=').filter(|_| word.starts_with('-'))) {
        (_, Some((names, "*"))) => Some(Source::EveryWith(names.into())),
        (_, Some((names, "?"))) => Some(Source::OpenWith(names.into())),
        (_, Some(_)) => None,
        ("first", _) => Some(Source::First),
        ("last", _) => Some(Source::Last),
        ("open", _) => Some(Source::Open),
        _ if word.starts_with('-') => Some(Source::Option(word.into())),
        _ => (after("$").map(Source::Variable))
            .or_else(|| after("=").map(Source::Default))
            .or_else(|| after("after:").map(Source::After))
            .or_else(|| SETTINGS.iter().find(|it| it.0 == word).map(|it| Source::Setting(it.1))),
    };
    found.ok_or_else(|| {
        format!("`{word}` is not an option, a `$VARIABLE`, an `=default` or a known setting").into()
    })
}
