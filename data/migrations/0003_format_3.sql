-- The shrunken picture of each battle map. Rows, entries and steps name one by its key.
CREATE TABLE pictures (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    used_at REAL NOT NULL DEFAULT (julianday('now')), -- when it was last uploaded, or an action named it
    jpeg BLOB NOT NULL,
    UNIQUE (campaign, key)
);

-- What a board shows, so that it is edited only when that has changed, even after a restart.
ALTER TABLE boards ADD COLUMN text_digest TEXT NOT NULL DEFAULT '';
ALTER TABLE boards ADD COLUMN map_digest TEXT NOT NULL DEFAULT '';
ALTER TABLE boards ADD COLUMN encounter INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN warned INTEGER NOT NULL DEFAULT 0;

-- The message that says whose turn it is.
CREATE TABLE turn_messages (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    scene INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    digest TEXT NOT NULL,
    pinged TEXT NOT NULL,
    as_of INTEGER NOT NULL,
    PRIMARY KEY (campaign, scene)
) WITHOUT ROWID;

-- Further cards of an entry. Its own is in the entry's row.
CREATE TABLE card_copies (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    entry INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (campaign, entry, message)
) WITHOUT ROWID;

-- It saves every action a statement, and so a trip to the database's thread.
CREATE TRIGGER count_entries AFTER INSERT ON entries BEGIN
    UPDATE campaigns SET last_entry = NEW.id WHERE id = NEW.campaign;
END;

-- What each fight with a pace waits for, and when its next reminder or lapse is due.
CREATE TABLE paces (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    scene INTEGER NOT NULL,
    due INTEGER,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, scene)
) WITHOUT ROWID;
CREATE INDEX paces_by_due ON paces (due) WHERE due IS NOT NULL;
