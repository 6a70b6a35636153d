-- Times are milliseconds since 1970. A `digest` is the SHA-256 of a secret, in hex.

CREATE TABLE users (
    name TEXT PRIMARY KEY,
    -- The name in lower case, so that `Admin` cannot pose as `admin`.
    folded_name TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    disabled BIGINT NOT NULL DEFAULT 0,
    password_hash TEXT,
    -- The OpenID issuer and subject.
    external_id TEXT UNIQUE,
    created_at BIGINT NOT NULL,
    signed_in_at BIGINT
);

CREATE TABLE memberships (
    user_name TEXT NOT NULL REFERENCES users (name) ON DELETE CASCADE,
    group_name TEXT NOT NULL,
    PRIMARY KEY (user_name, group_name)
);

-- Browser sessions, API tokens and enrolment tokens.
CREATE TABLE credentials (
    id TEXT PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    user_name TEXT NOT NULL REFERENCES users (name) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT,
    used_at BIGINT
);
CREATE INDEX credentials_by_user ON credentials (user_name);

CREATE TABLE logins (
    digest TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    device TEXT NOT NULL,
    address TEXT NOT NULL,
    status TEXT NOT NULL,
    user_name TEXT REFERENCES users (name) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);

CREATE TABLE setup_links (
    digest TEXT PRIMARY KEY
);

CREATE TABLE attempts (
    bucket TEXT PRIMARY KEY,
    made BIGINT NOT NULL,
    resets_at BIGINT NOT NULL
);
CREATE INDEX attempts_by_reset ON attempts (resets_at);
