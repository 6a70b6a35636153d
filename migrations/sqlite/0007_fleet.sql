-- A person's agents get the profile of the first row whose group the person is in.
CREATE TABLE group_profiles (
    group_name TEXT PRIMARY KEY,
    place BIGINT NOT NULL,
    profile TEXT NOT NULL
);

-- 0 if an admin chose its profile. The first start fills it in, since only the config names the default.
ALTER TABLE agents ADD COLUMN follows_groups BIGINT;

-- What its machine last said of its hook.
ALTER TABLE agents ADD COLUMN hook_report TEXT;
ALTER TABLE agents ADD COLUMN hook_reported_at BIGINT;

-- The host and the version of `countersign` that it was last seen with, and when it last began a session.
ALTER TABLE agent_sightings ADD COLUMN host TEXT;
ALTER TABLE agent_sightings ADD COLUMN hook_version TEXT;
ALTER TABLE agent_sightings ADD COLUMN last_start BIGINT;
