-- Rows and entries are left as they are here. data/migrate.py converts them in the same transaction.
DROP VIEW IF EXISTS writes;
DROP INDEX people;
ALTER TABLE state RENAME TO old_state;

CREATE TABLE state (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    row_group NOT NULL, -- these two have no type, so that numbers sort as numbers and names stay text
    row_key NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, row_group, row_key)
) WITHOUT ROWID;
CREATE INDEX people ON state (json_extract(body, '$.user')) WHERE kind = 'person';
INSERT INTO state SELECT campaign, kind, 0, key, body FROM old_state;
DROP TABLE old_state;

-- What a private button will do when it is pressed.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    user INTEGER NOT NULL,
    campaign INTEGER NOT NULL, -- 0 in a channel that has none yet
    saved_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    body BLOB NOT NULL
);
CREATE INDEX steps_by_user ON steps (user);

-- The message that shows a scene, and is edited as it changes.
CREATE TABLE boards (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    scene INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (campaign, scene)
) WITHOUT ROWID;
