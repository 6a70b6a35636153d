-- Times are milliseconds since 1970, truth values are 0 or 1, and documents are JSON.

-- Values that there is one of: the digest key, and how far the log is indexed and pruned.
CREATE TABLE installation (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- The hash chain. It has no other index, so that a commit only ever appends.
CREATE TABLE log (
    seq BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    -- Null in all entries but decisions.
    agent_id BIGINT,
    body TEXT NOT NULL,
    hash TEXT NOT NULL
);

-- The log's search index, built behind it.
CREATE TABLE log_terms (
    bucket BIGINT NOT NULL,
    segment BIGINT NOT NULL,
    postings TEXT NOT NULL,
    PRIMARY KEY (bucket, segment)
);

-- The log's hourly totals, built along with the index.
CREATE TABLE log_counts (
    hour BIGINT NOT NULL,
    agent_id BIGINT NOT NULL,
    counter TEXT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (hour, agent_id, counter)
);

-- What recent transactions changed, in commit order, so that every server can follow.
CREATE TABLE signals (
    generation BIGINT PRIMARY KEY,
    at BIGINT NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE profiles (
    id TEXT COLLATE "C" PRIMARY KEY,
    version BIGINT NOT NULL,
    metadata TEXT NOT NULL,
    includes TEXT NOT NULL,
    rule_count BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

-- Versions outlive their profile, so a log entry's version always names one text.
CREATE TABLE profile_versions (
    profile TEXT NOT NULL,
    version BIGINT NOT NULL,
    author TEXT NOT NULL,
    note TEXT,
    created_at BIGINT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (profile, version)
);

CREATE TABLE agents (
    id BIGINT PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL UNIQUE,
    token_hash TEXT NOT NULL UNIQUE,
    profile TEXT,
    owner TEXT REFERENCES users (name) ON DELETE SET NULL,
    enforce BIGINT NOT NULL,
    -- 0, or the rank that it takes to resume it: 1 its owner, 2 a reviewer, 3 an admin.
    paused BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX agents_by_owner ON agents (owner);

-- Apart from `agents`, so that the log's writer never waits for an admin's lock.
CREATE TABLE agent_sightings (
    agent_id BIGINT PRIMARY KEY,
    last_seen BIGINT NOT NULL
);

-- Each session's first project and home.
CREATE TABLE session_places (
    id BIGINT PRIMARY KEY,
    agent_id BIGINT NOT NULL,
    project TEXT,
    home TEXT
);

-- Each session's labels, state and totals.
CREATE TABLE session_memories (
    id BIGINT PRIMARY KEY,
    agent_id BIGINT NOT NULL,
    memory TEXT NOT NULL
);

CREATE TABLE day_totals (
    agent_id BIGINT NOT NULL,
    day BIGINT NOT NULL,
    totals TEXT NOT NULL,
    PRIMARY KEY (agent_id, day)
);

-- Calls that asked, ran a check or wrote something.
CREATE TABLE calls (
    id BIGINT PRIMARY KEY,
    agent_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    progress TEXT NOT NULL,
    -- Set while `progress` holds a payload that is only needed for a short time.
    scrub_at BIGINT,
    forget_at BIGINT NOT NULL
);
CREATE INDEX calls_to_scrub ON calls (scrub_at) WHERE scrub_at IS NOT NULL;
CREATE INDEX calls_to_forget ON calls (forget_at);

-- Calls whose checks some server is running.
CREATE TABLE check_claims (
    call_id BIGINT PRIMARY KEY,
    lapses_at BIGINT NOT NULL
);

CREATE TABLE approvals (
    id TEXT COLLATE "C" PRIMARY KEY,
    agent_id BIGINT NOT NULL,
    digest TEXT NOT NULL,
    status TEXT NOT NULL,
    session TEXT,
    search TEXT NOT NULL,
    -- Set while it is pending, or accepted and unused: when that ends.
    open_until BIGINT,
    created_at BIGINT NOT NULL,
    settled_at BIGINT,
    -- Whether a person accepted or declined it.
    answered BIGINT NOT NULL,
    record TEXT NOT NULL,
    -- The exact payload, kept only while it is open.
    held TEXT
);
CREATE INDEX approvals_by_status ON approvals (status, id);
CREATE INDEX approvals_by_agent ON approvals (agent_id, status, id);
CREATE INDEX approvals_by_digest ON approvals (digest) WHERE open_until IS NOT NULL;
CREATE INDEX approvals_to_close ON approvals (open_until) WHERE open_until IS NOT NULL;
CREATE INDEX approvals_by_settling ON approvals (settled_at) WHERE settled_at IS NOT NULL;

CREATE TABLE grants (
    id TEXT COLLATE "C" PRIMARY KEY,
    agent_id BIGINT NOT NULL,
    expires_at BIGINT,
    record TEXT NOT NULL
);
CREATE INDEX grants_by_agent ON grants (agent_id);
