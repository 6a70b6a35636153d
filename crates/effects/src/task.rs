//! What a task or a shell script runs, as a hook reads it or a person states it.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{MapAccess, SeqAccess, Visitor, value},
};

/// Stands in a step, and in the words of a [`TaskCall`], for text that is not known.
pub const COMPUTED: char = '…';

/// The body of a task or a script. It can also be given as one shell line, or as a list of steps.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Task {
    /// What it is known to run, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// Why it may run more than that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread: Option<String>,
}

/// Text that a task gives to one shell. It can also be given as that text alone.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The text, with `…` for what is computed.
    pub run: String,
    /// The name of the script, target or recipe that it belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The file that it is in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line where it starts, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The folder where it runs, if that is not the call's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// The variables that the task exports to it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
}

impl Step {
    /// A step of which only the text is known.
    pub fn new(run: impl Into<String>) -> Self {
        Self { run: run.into(), ..Self::default() }
    }

    /// Roughly the bytes that it takes in an event.
    pub fn size(&self) -> usize {
        let labels = [&self.name, &self.file, &self.cwd].into_iter().flatten().map(String::len);
        let env = self.env.iter().map(|(name, value)| name.len() + value.len() + 8);
        self.run.len() + labels.chain(env).sum::<usize>() + 48
    }
}

/// A command whose body the hook is to read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TaskCall {
    /// Its key in `machine.tasks`.
    pub key: String,
    /// The folder where it starts.
    pub cwd: String,
    /// What is called.
    pub called: Called,
}

/// What a [`TaskCall`] calls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Called {
    /// A program that runs tasks.
    Runner {
        /// Which.
        runner: Runner,
        /// The words after its name.
        args: Vec<String>,
        /// The variables that the line exports to it, where the runner reads those.
        env: BTreeMap<String, String>,
        /// Whether earlier commands may change files, so that what is up to date now may not stay so.
        follows_changes: bool,
    },
    /// The file at an absolute path.
    Script(String, Start),
}

/// How a script is started.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// By its path, so its first line says in which language it is.
    Itself,
    /// As the argument of a shell.
    Shell,
    /// By `source`.
    Sourced,
}

/// The programs whose tasks are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Runner {
    /// `npm`
    Npm,
    /// `pnpm`
    Pnpm,
    /// `yarn`
    Yarn,
    /// `bun`
    Bun,
    /// `node --run`
    Node,
    /// `npm-run-all`, `run-s` and `run-p`
    RunAll,
    /// `make`
    Make,
    /// `just`
    Just,
    /// `mise`
    Mise,
}

impl Runner {
    /// Its name in the program tables.
    pub fn program(self) -> &'static str {
        match self {
            Self::Npm => "npm",
            Self::Pnpm => "pnpm",
            Self::Yarn => "yarn",
            Self::Bun => "bun",
            Self::Node => "node",
            Self::RunAll => "npm-run-all",
            Self::Make => "make",
            Self::Just => "just",
            Self::Mise => "mise",
        }
    }

    pub(crate) fn named(program: &str) -> Option<Self> {
        Some(match program {
            "npm" => Self::Npm,
            "pnpm" => Self::Pnpm,
            "yarn" | "yarnpkg" => Self::Yarn,
            "bun" => Self::Bun,
            "node" | "nodejs" => Self::Node,
            "npm-run-all" | "run-s" | "run-p" => Self::RunAll,
            "make" | "gmake" => Self::Make,
            "just" => Self::Just,
            "mise" => Self::Mise,
            _ => return None,
        })
    }
}

/// Where in a task or a script an effect comes from.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = EffectSource))]
#[non_exhaustive]
pub struct Source {
    /// The command of the call's own line that leads there, such as `npm run deploy`.
    pub task: String,
    /// The command as it is written there, such as `git push --force`.
    pub text: String,
    /// The name of the script, target or recipe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line of the file, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// How many tasks or scripts lie between that command and this one's own.
    #[serde(default)]
    pub depth: u32,
}

impl Source {
    /// Such as "`deploy` at package.json:7", if any of that is known.
    pub fn place(&self) -> Option<String> {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        match (&self.name, &self.file) {
            (Some(name), Some(file)) => Some(format!("`{name}` at {file}{line}")),
            (Some(name), None) => Some(format!("`{name}`")),
            (None, file) => Some(format!("{}{line}", file.as_ref()?)),
        }
    }
}

impl<'de> Deserialize<'de> for Task {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TaskForms)
    }
}

struct TaskForms;

impl<'de> Visitor<'de> for TaskForms {
    type Value = Task;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shell line, a list of steps, or `steps` and `unread`")
    }

    fn visit_str<E>(self, run: &str) -> Result<Task, E> {
        Ok(Task { steps: vec![Step::new(run)], unread: None })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Task, A::Error> {
        let steps = Vec::<StatedStep>::deserialize(value::SeqAccessDeserializer::new(list))?;
        Ok(Task { steps: steps.into_iter().map(|step| step.0).collect(), unread: None })
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Task, A::Error> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Fields {
            steps: Vec<StatedStep>,
            unread: Option<String>,
        }
        let Fields { steps, unread } = Fields::deserialize(value::MapAccessDeserializer::new(map))?;
        Ok(Task { steps: steps.into_iter().map(|step| step.0).collect(), unread })
    }
}

struct StatedStep(Step);

impl<'de> Deserialize<'de> for StatedStep {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StepForms).map(Self)
    }
}

struct StepForms;

impl<'de> Visitor<'de> for StepForms {
    type Value = Step;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a shell line, or a step with `run`")
    }

    fn visit_str<E>(self, run: &str) -> Result<Step, E> {
        Ok(Step::new(run))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Step, A::Error> {
        Step::deserialize(value::MapAccessDeserializer::new(map))
    }
}
