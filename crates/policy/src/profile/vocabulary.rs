//! The keys that each part of a profile may have. The reader refuses all others.

/// A key, and what it is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The key.
    pub name: &'static str,
    /// One line on what it means.
    pub about: &'static str,
}

const fn word(name: &'static str, about: &'static str) -> Word {
    Word { name, about }
}

pub fn names(words: &[Word]) -> impl Iterator<Item = &'static str> {
    words.iter().map(|word| word.name)
}

/// The keys at the top of a profile.
pub const PROFILE: &[Word] = &[
    word("version", "The version of the profile language: 1."),
    word("default", "What an effect gets when no rule covers it: allow, ask or deny."),
    word("include", "Profiles whose rules come before these."),
    word("metadata", "Anything to keep with the profile."),
    word("ask_at", "Where its own asks may be answered: queue, terminal or both."),
    word("member_grants", "How far a member may grant for their own agents: session or project."),
    word("ask_timeout", "How long an ask waits, such as 10m."),
    word("interactive", "False turns every ask into a deny."),
    word("strict_paths", "True makes a wholly computed path a maybe for path rules."),
    word("offline", "How long a machine may judge alone once the server is away, such as 1d."),
    word("on_unreachable", "host lets a user leave calls to the host in an outage; deny does not."),
    word("harmless_env", "Variables that do not stop an allow from covering a command."),
    word("tools", "What further tools do, and which arguments are commands, paths, URLs or SQL."),
    word("programs", "What a team's own programs do, and how they read their arguments."),
    word("labels", "The labels that a session carries."),
    word("evaluators", "Aliases for the server's evaluators; no others are then visible."),
    word("rules", "The rules, in order."),
    word("tests", "Events and what should come of them."),
];

/// The keys of a rule.
pub const RULE: &[Word] = &[
    word("name", "What verdicts and the log call the rule."),
    word("action", "The kind of event: tool_call by default, or * for any."),
    word("tool", "Globs on the tool's name."),
    word("command", "Commands, by their leading words or as {run, flags, args, exact}."),
    word("does", "What a command or a tool does, such as reads, builds or publishes."),
    word("target", "Where a command lands, such as {branch: main} or {context: prod-*}."),
    word("path", "Globs on the paths read or written."),
    word("access", "Limits path to read, write, list, use, delete or remote; ! excludes."),
    word("host", "The hosts contacted."),
    word("match", "A test on the event, the agent or the session."),
    word("during", "The hours, days or dates in which the rule applies."),
    word("over", "Holds when the event would take a total past a limit."),
    word("decision", "allow, ask or deny."),
    word("approvers", "How many people of which group must accept."),
    word("escalate", "Who is told, and may also answer, when nobody has."),
    word("ask_at", "Where this ask may be answered: queue, terminal or both."),
    word("ask_timeout", "How long this ask waits, such as 10m."),
    word("grantable", "True lets a grant lift this ask."),
    word("form", "A schema of fields for the reviewer to fill in."),
    word("rewrite", "Changes the payload before it is judged."),
    word("check", "Consults a classifier or a policy program."),
    word("reason", "Why, for the model and the reviewer."),
    word("feedback", "Notes for the model."),
    word("set_labels", "Labels to write to the session."),
    word("update_state", "Changes to the session's state."),
    word("shadow", "True logs what the rule would do, and changes nothing."),
];

/// The keys of a `command` in its long form.
pub const COMMAND: &[Word] = &[
    word("run", "The leading words, each a glob."),
    word("flags", "Flags that must all be present; a|b gives spellings."),
    word("args", "Globs that must each match some argument."),
    word("exact", "True permits nothing more on the command line."),
];

/// The keys of a `target`.
pub const TARGET: &[Word] = &[
    word("branch", "Globs on the git branch that is changed."),
    word("context", "Globs on the Kubernetes context."),
    word("namespace", "Globs on the Kubernetes namespace."),
    word("account", "Globs on the AWS profile, Google Cloud project or Azure subscription."),
    word("workspace", "Globs on the Terraform workspace or Pulumi stack."),
    word("database", "Globs on the database, as host/name."),
];

/// The keys of a `match`.
pub const MATCH: &[Word] = &[
    word("key", "The value to test, such as arguments.amount."),
    word("exists", "The key is there, or with false is not."),
    word("eq", "The value equals this."),
    word("member", "The value equals one of these."),
    word("prefix", "The text starts with this."),
    word("path_prefix", "The path is this one or under it."),
    word("contains", "The text has this in it."),
    word("glob", "All of the text matches this glob."),
    word("regex", "Part of the text matches this regex."),
    word("gt", "The number is more than this."),
    word("gte", "The number is this or more."),
    word("lt", "The number is less than this."),
    word("lte", "The number is this or less."),
    word("some", "Some item of the list passes this test."),
    word("every", "Every item of the list passes this test."),
    word("all", "All of these tests hold."),
    word("any", "At least one of these tests holds."),
    word("not", "This test does not hold."),
];

/// The keys of one window of a `during`.
pub const DURING: &[Word] = &[
    word("from", "When it starts, such as 22:00, fri 16:00 or 2026-12-24 12:00."),
    word("to", "When it ends, written like from. A day without a time is included."),
    word("days", "Days of the week, such as [sat, sun] or mon-fri."),
    word("dates", "Whole days, such as 2026-12-24 or 2026-12-24..2027-01-01."),
    word("zone", "The time zone, such as Europe/Berlin; UTC by default."),
];

/// The keys of a range among `dates`, in its long form.
pub const DATE_RANGE: &[Word] = &[word("from", "The first day."), word("to", "The last day.")];

/// The keys of an `over`.
pub const OVER: &[Word] = &[
    word("max", "The highest total within the limit."),
    word("sum", "The key of the amount to add up; without it, events are counted."),
    word("per", "Whose total it is: session, or day for an agent's UTC day."),
];

/// The keys of `approvers`.
pub const APPROVERS: &[Word] = &[
    word("group", "The group that they must belong to."),
    word("count", "How many different people it takes; 1 by default."),
];

/// The keys of `escalate`.
pub const ESCALATE: &[Word] = &[
    word("after", "How long the ask waits first, such as 5m."),
    word("to", "The group that is then told, and may answer."),
];

/// The keys of a `rewrite`.
pub const REWRITE: &[Word] = &[
    word("set", "New values, by key, such as arguments.timeout."),
    word("remove", "Keys to remove."),
    word("redact", "secrets, emails, cards or a regex to replace."),
    word("program", "A program of the server's that returns the new payload."),
];

/// The keys of a `redact` in its long form.
pub const REDACT: &[Word] = &[
    word("detector", "secrets, emails or cards."),
    word("regex", "A regex to find."),
    word("with", "The replacement; [REDACTED] by default."),
    word("key", "Where to look; the whole payload by default."),
];

/// The keys of a `check`.
pub const CHECK: &[Word] = &[
    word("evaluator", "The classifier to ask."),
    word("decisions", "The decision for each of its outcomes."),
    word("min_probability", "How likely an outcome must be to count: above 0, at most 1."),
    word("fallback", "ask or deny, for an unlisted or unlikely outcome; ask by default."),
    word("program", "A policy program of the server's."),
];

/// The keys of an `update_state`.
pub const UPDATE_STATE: &[Word] = &[
    word("set", "New values, by key."),
    word("increment", "Amounts to add, by key."),
    word("delete", "Keys to remove."),
    word("append", "Items to add to lists, by key."),
];

/// The keys of one label's declaration.
pub const LABEL: &[Word] = &[
    word("values", "What it may hold, in order."),
    word("initial", "Its value in a new session."),
    word("monotonic", "increasing or decreasing: the one way that it may move."),
];

/// The keys of one entry of `tools`.
pub const TOOL_MAPPING: &[Word] = &[
    word("command", "The key of a shell line that the tool runs."),
    word("read", "The keys of paths that it reads."),
    word("write", "The keys of paths that it writes."),
    word("host", "The keys of URLs or hosts that it contacts."),
    word("sql", "The keys of SQL that it runs."),
    word("does", "What it does, such as reads or publishes."),
    word("cwd", "The key of the directory that its paths are relative to."),
];

/// The keys of one of a test's `steps`.
pub const STEP: &[Word] = &[
    word("event", "The event to evaluate."),
    word("checks", "Checks' results, by the name of the rule, evaluator or program."),
    word("answer", "The reviewer's answer: accept, decline, cancel or expire."),
    word("expect", "A decision, or a mapping of what should come of the event."),
    word("at", "The time, such as 2027-01-08 17:00 Europe/Berlin. Later steps keep it."),
];

/// The keys of a test.
pub const TEST: &[Word] = &[
    word("name", "What reports call the test."),
    word("agent", "The sender's name, or {name, owner, groups}."),
    word("steps", "Several events in one session."),
    STEP[0],
    STEP[1],
    STEP[2],
    STEP[3],
    STEP[4],
];

/// The keys of an `expect` in its long form.
pub const EXPECT: &[Word] = &[
    word("decision", "allow, ask or deny."),
    word("cause", "The verdict's cause, such as rule or default."),
    word("rules", "The deciding rules, in order."),
    word("reason", "Text that the reason contains."),
    word("feedback", "The notes for the model, in order."),
    word("arguments", "The arguments after all rewrites."),
    word("content", "The content after all rewrites."),
    word("labels", "Labels afterwards."),
    word("state", "State afterwards."),
];

/// The keys of an event.
pub const EVENT: &[Word] = &[
    word("action", "tool_call by default, a lifecycle action or a custom name."),
    word("tool", "The tool's name."),
    word("arguments", "The tool's input."),
    word("content", "The payload of a lifecycle action."),
    word("context", "Anything else that rules may test."),
    word("cwd", "The directory that the call runs in."),
    word("project", "What ./ means; cwd by default."),
    word("home", "What ~/ means."),
    word("links", "Where symbolic links lead."),
    word("machine", "Facts from the machine, such as its branch or the files that are there."),
    word("client", "The agent's program, such as claude-code."),
    word("session", "The session's id."),
    word("call_id", "The call's id."),
    word("interactive", "False when nobody can be waited for."),
];

/// The keys of an event's `machine` that say where its commands land.
pub const MACHINE: &[Word] = &[
    word("repository", "The repository, as host/owner/name."),
    word("branch", "The branch that is checked out."),
    word("context", "The current Kubernetes context."),
    word("namespace", "That context's namespace."),
    word("account", "The current AWS profile, Google Cloud project or Azure subscription."),
    word("workspace", "The current Terraform workspace or Pulumi stack."),
    word("database", "Where a database's client goes by default, as host/name."),
    word("repositories", "The repository and the branch of other folders."),
];
