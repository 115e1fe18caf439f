-- The shrunken picture of each battle map. Rows, entries and steps name one by its key.
CREATE TABLE pictures (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key TEXT NOT NULL,
    used_at REAL NOT NULL DEFAULT (julianday('now')), -- when it was last uploaded, or an action named it
    jpeg BLOB NOT NULL,
    UNIQUE (campaign, key)
);
