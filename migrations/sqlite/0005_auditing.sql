-- Who owned an agent, for the decisions from before they carried their owner.
CREATE TABLE earlier_owners (
    agent_id BIGINT NOT NULL,
    after_seq BIGINT NOT NULL,
    through_seq BIGINT NOT NULL,
    owner TEXT NOT NULL,
    PRIMARY KEY (agent_id, after_seq)
);
-- The next start fills that table from the log, up to here.
INSERT INTO installation (name, value)
SELECT 'ownerless_through', CAST(seq AS TEXT) FROM log ORDER BY seq DESC LIMIT 1;

-- The index has neither owners nor actions, so it is built afresh.
DELETE FROM installation WHERE name = 'indexed_through';
DELETE FROM log_terms;
DELETE FROM log_counts;

-- The segments whose index still has words that an erasure took out of the log.
CREATE TABLE stale_segments (
    segment BIGINT PRIMARY KEY
);

-- The time of the session's last log entry that retention has read.
ALTER TABLE session_places ADD COLUMN used_at BIGINT;
ALTER TABLE session_memories ADD COLUMN used_at BIGINT;

-- How far each stream of the log has got.
CREATE TABLE streams (
    name TEXT PRIMARY KEY,
    sent_through BIGINT NOT NULL,
    -- No server starts a request before this, since one is under way or has failed.
    held_until BIGINT NOT NULL,
    -- When a server last had it in its config.
    configured_at BIGINT NOT NULL
);
