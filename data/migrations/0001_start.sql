CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    name TEXT NOT NULL, -- folded; the name as typed is in the campaign's charter
    ruleset TEXT NOT NULL,
    last_entry INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild, name)
);

CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON channels (campaign);

CREATE TABLE state (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, kind, key)
) WITHOUT ROWID;
CREATE INDEX people ON state (json_extract(body, '$.user')) WHERE kind = 'person';

CREATE TABLE entries (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    scene INTEGER NOT NULL,
    person INTEGER NOT NULL,
    void INTEGER NOT NULL,
    channel INTEGER, -- where its card was posted
    message INTEGER,
    body TEXT NOT NULL,
    UNIQUE (campaign, id)
);

-- Which entries moved whose ammunition, so that a quiver's history needs no scan of the log.
CREATE TABLE quiver_entries (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    PRIMARY KEY (campaign, owner, entry)
) WITHOUT ROWID;

-- Servers that the bot has been a member of. One that installed only the commands is never here,
-- so it is never taken for one that removed the bot.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    left_on TEXT -- the UTC date on which the bot found itself removed
);

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

PRAGMA application_id = 0x426F7773; -- "Bows"
