-- The groups whose members may see an approval.
CREATE TABLE approval_groups (
    approval_id TEXT NOT NULL REFERENCES approvals (id) ON DELETE CASCADE,
    group_name TEXT NOT NULL,
    PRIMARY KEY (approval_id, group_name)
);
CREATE INDEX approval_groups_by_group ON approval_groups (group_name, approval_id);

-- PostgreSQL cannot read JSON that has an escaped NUL, as a call's arguments may.
INSERT INTO approval_groups (approval_id, group_name)
SELECT DISTINCT approvals.id, needs.value ->> 'group'
FROM approvals,
    json_array_elements(replace(record, E'\\u0000', E'\\u0020')::json -> 'requirements') AS needs
WHERE record LIKE '%"group":"%' AND needs.value ->> 'group' IS NOT NULL;

-- While it is pending: when its next reminder or escalation is due.
ALTER TABLE approvals ADD COLUMN follow_up_at BIGINT;
CREATE INDEX approvals_to_follow_up ON approvals (follow_up_at) WHERE follow_up_at IS NOT NULL;

-- Where Slack has put an approval's message.
CREATE TABLE slack_messages (
    approval_id TEXT NOT NULL REFERENCES approvals (id) ON DELETE CASCADE,
    webhook TEXT NOT NULL,
    channel TEXT NOT NULL,
    ts TEXT NOT NULL,
    PRIMARY KEY (approval_id, webhook)
);
