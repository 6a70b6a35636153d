//! Figures about the log.

use analysis::Topic;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// What to count.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct InsightsFilter {
    /// How many hours to look back, up to a year's; 24 when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hours: Option<u32>,
    /// Only this agent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// The IANA zone at whose midnights the days start; UTC when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
}

/// Decisions over time, what asks most, and how long people take.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Insights {
    /// The length of each bucket: 1 for up to three days, else 24.
    pub bucket_hours: u32,
    /// The verdicts in each bucket, oldest first and with no gaps.
    pub decisions: Vec<DecisionBucket>,
    /// The rules that asked most, most first.
    pub asking_rules: Vec<RuleCount>,
    /// The programs, folders, hosts and tools that asked most: by kind, then most first.
    #[serde(default)]
    pub asking_topics: Vec<TopicCount>,
    /// From when those are counted: the period's start, or later if it has over 20,000 asks.
    #[serde(default, serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub topics_since: Timestamp,
    /// How long people took to accept or decline.
    pub answer_times: AnswerTimes,
}

/// The verdicts of one stretch of time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DecisionBucket {
    /// When it starts.
    #[serde(serialize_with = "crate::time::millis")]
    #[cfg_attr(feature = "openapi", schema(value_type = String, format = DateTime))]
    pub start: Timestamp,
    /// How many calls there were. A result, a user's prompt and the end of an ask are none.
    #[serde(default)]
    pub calls: u64,
    /// How many were allow.
    pub allow: u64,
    /// How many asked a person.
    pub ask: u64,
    /// How many were denied.
    pub deny: u64,
    /// How many were ask, but went ahead since their agent was only observed.
    pub would_ask: u64,
    /// How many were deny, but went ahead for that reason.
    pub would_deny: u64,
}

/// How often a rule asked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RuleCount {
    /// The rule; null for the profile's default.
    pub rule: Option<String>,
    /// How often.
    pub count: u64,
    /// How often it would have, for agents that were only observed. Absent when never.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub would_ask: u64,
}

/// How often calls asked about one thing, and what people said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TopicCount {
    /// The thing. The log's `about` takes it as `KIND:NAME`.
    pub topic: Topic,
    /// How many prompts. One that is about several things counts for each.
    pub count: u64,
    /// How many more there would have been, for agents that were only observed.
    pub would_ask: u64,
    /// How many of the prompts a person accepted, in the queue or at the terminal.
    pub accepted: u64,
    /// How many a person declined.
    pub declined: u64,
    /// How long they waited in all.
    pub waited_seconds: f64,
    /// The rules that asked, most first; null for the profile's default.
    pub rules: Vec<Option<String>>,
    /// The profile whose rules or default asked most.
    pub profile: Option<String>,
    /// What the latest of them wanted, in words.
    pub example: String,
}

/// How long people took, over the latest 10,000 answers of the period.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AnswerTimes {
    /// How many approvals people settled, in the queue or at the terminal.
    pub answered: u64,
    /// How many of those they accepted.
    #[serde(default)]
    pub accepted: u64,
    /// How long all the period's approvals waited, added up, whether or not they were answered.
    #[serde(default)]
    pub waited_seconds: f64,
    /// How many expired instead.
    pub expired: u64,
    /// The median, in seconds.
    pub median_seconds: Option<f64>,
    /// The 90th percentile, in seconds.
    pub p90_seconds: Option<f64>,
    /// The answers by how long they took, quickest first.
    pub histogram: Vec<TimeBucket>,
}

/// The answers that took longer than the previous bucket's bound, and at most this one's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TimeBucket {
    /// The bound; null for the last bucket.
    pub up_to_seconds: Option<u32>,
    /// How many.
    pub count: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}
