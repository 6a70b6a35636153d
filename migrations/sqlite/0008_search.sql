-- The distinct words of the log's entries, to search by parts of them. Built along with the index.
CREATE TABLE log_words (
    segment BIGINT NOT NULL,
    through_seq BIGINT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (segment, through_seq)
);

-- The index has no words, actors or topics, and the totals no calls, so they are built afresh.
DELETE FROM installation WHERE name = 'indexed_through';
DELETE FROM log_terms;
DELETE FROM log_counts;

-- An answer at the terminal is a person's too.
UPDATE approvals SET answered = 1
WHERE answered = 0 AND status IN ('accepted', 'declined')
AND record LIKE '%"settled_because":"the machine reports a %';
