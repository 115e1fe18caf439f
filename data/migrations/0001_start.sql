BEGIN;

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

-- Every write is an insert into this view. A batch is then one statement, which is one transaction
-- and one trip to the database's thread.
CREATE VIEW writes (op, campaign, a, b, c, d, e, body) AS SELECT 0, 0, 0, 0, 0, 0, 0, 0;

CREATE TRIGGER write_campaign INSTEAD OF INSERT ON writes WHEN new.op = 'campaign' BEGIN
    INSERT INTO campaigns (id, guild, name, ruleset) VALUES (new.campaign, new.a, new.b, new.c);
END;

CREATE TRIGGER write_channel INSTEAD OF INSERT ON writes WHEN new.op = 'channel' BEGIN
    INSERT OR REPLACE INTO channels VALUES (new.a, new.campaign);
END;

CREATE TRIGGER write_row INSTEAD OF INSERT ON writes WHEN new.op = 'put' BEGIN
    INSERT OR REPLACE INTO state VALUES (new.campaign, new.a, new.b, new.body);
END;

CREATE TRIGGER drop_row INSTEAD OF INSERT ON writes WHEN new.op = 'drop' BEGIN
    DELETE FROM state WHERE campaign = new.campaign AND kind = new.a AND key = new.b;
END;

CREATE TRIGGER write_entry INSTEAD OF INSERT ON writes WHEN new.op = 'entry' BEGIN
    INSERT INTO entries (campaign, id, kind, scene, person, void, body)
    VALUES (new.campaign, new.a, new.b, new.c, new.d, new.e, new.body);
    UPDATE campaigns SET last_entry = new.a WHERE id = new.campaign;
END;

CREATE TRIGGER rewrite_entry INSTEAD OF INSERT ON writes WHEN new.op = 'rewrite' BEGIN
    UPDATE entries SET void = new.e, body = new.body WHERE campaign = new.campaign AND id = new.a;
END;

CREATE TRIGGER write_quiver_entry INSTEAD OF INSERT ON writes WHEN new.op = 'quiver' BEGIN
    INSERT INTO quiver_entries VALUES (new.campaign, new.a, new.b);
END;

CREATE TRIGGER write_card INSTEAD OF INSERT ON writes WHEN new.op = 'card' BEGIN
    UPDATE entries SET channel = new.b, message = new.c WHERE campaign = new.campaign AND id = new.a;
END;

CREATE TRIGGER write_meta INSTEAD OF INSERT ON writes WHEN new.op = 'meta' BEGIN
    INSERT OR REPLACE INTO meta VALUES (new.a, new.b);
END;

-- a: a list of servers.
CREATE TRIGGER write_joined INSTEAD OF INSERT ON writes WHEN new.op = 'joined' BEGIN
    INSERT OR REPLACE INTO servers SELECT value, NULL FROM json_each(new.a);
END;

-- a: one server, or null for every server on shard b of c.
CREATE TRIGGER write_left INSTEAD OF INSERT ON writes WHEN new.op = 'left' BEGIN
    UPDATE servers SET left_on = date('now')
    WHERE left_on IS NULL AND (id = new.a OR (id >> 22) % new.c = new.b);
    DELETE FROM servers WHERE left_on IS NOT NULL AND id NOT IN (SELECT guild FROM campaigns);
END;

PRAGMA application_id = 0x426F7773; -- "Bows"
PRAGMA user_version = 1;
COMMIT;
