-- A person's agents get the profile of the first row whose group the person is in.
CREATE TABLE group_profiles (
    group_name TEXT PRIMARY KEY,
    place BIGINT NOT NULL,
    profile TEXT NOT NULL
);

-- 0 if an admin chose its profile. The first start fills it in, since only the config names the default.
ALTER TABLE agents ADD COLUMN follows_groups BIGINT;
