"""Every SQL statement that reads or writes the tables, by name."""

Write = tuple[str, tuple[object, ...]]
"""A statement and its values."""

# Campaigns. One that is still being imported belongs to server 0.
ADD_CAMPAIGN = "INSERT INTO campaigns (id, guild, name, ruleset) VALUES (?, ?, ?, ?)"
PLACE_CAMPAIGN = "UPDATE campaigns SET guild = ?, name = ? WHERE id = ?"
DROP_CAMPAIGN = "DELETE FROM campaigns WHERE id = ?"
DROP_UNFINISHED_IMPORTS = "DELETE FROM campaigns WHERE guild = 0"
SET_LAST_ENTRY = "UPDATE campaigns SET last_entry = ? WHERE id = ?"
LAST_ENTRIES = "SELECT id, last_entry FROM campaigns"
ALL_CAMPAIGNS = "SELECT id, guild, name FROM campaigns WHERE guild != 0"
CAMPAIGNS_IN_GUILD = "SELECT name, id FROM campaigns WHERE guild = ?"
CAMPAIGNS_WITH_USER = """
    SELECT campaign FROM state CROSS JOIN campaigns ON id = campaign
    WHERE kind = 'person' AND json_extract(body, '$.user') = ? AND guild = coalesce(?, guild)"""
LOAD_CAMPAIGN = """
    SELECT ruleset, last_entry, (SELECT '[' || group_concat(body) || ']' FROM state WHERE campaign = ?1)
    FROM campaigns WHERE id = ?1"""

PUT_CHANNEL = "INSERT OR REPLACE INTO channels (id, campaign) VALUES (?, ?)"
CAMPAIGN_IN_CHANNEL = "SELECT campaign FROM channels WHERE id = ?"

# State
PUT_ROW = "INSERT OR REPLACE INTO state (campaign, kind, row_group, row_key, body) VALUES (?, ?, ?, ?, ?)"
DROP_ROW = "DELETE FROM state WHERE campaign = ? AND kind = ? AND row_group = ? AND row_key = ?"
PEOPLE = """
    SELECT campaign, json_extract(body, '$.id'), json_extract(body, '$.user')
    FROM state WHERE kind = 'person'"""
USER_AS_PEOPLE = """
    SELECT campaign, json_extract(body, '$.id') FROM state
    WHERE kind = 'person' AND json_extract(body, '$.user') = ?"""

# The log
ADD_ENTRY = "INSERT INTO entries (campaign, id, kind, scene, person, void, body) VALUES (?, ?, ?, ?, ?, ?, ?)"
REWRITE_ENTRY = "UPDATE entries SET void = ?, body = ? WHERE campaign = ? AND id = ?"
ADD_QUIVER_ENTRY = "INSERT INTO quiver_entries (campaign, owner, entry) VALUES (?, ?, ?)"
ENTRIES_BY_ID = """
    SELECT body FROM entries WHERE campaign = ? AND id IN (SELECT value FROM json_each(?)) ORDER BY id"""
SIZE_OF_ENTRIES = """
    SELECT total(length(body)) FROM entries WHERE campaign = ? AND id IN (SELECT value FROM json_each(?))"""
ENTRIES_BEFORE = "SELECT body FROM entries WHERE campaign = ? AND id < ? ORDER BY id DESC LIMIT ?"
SIZES_AFTER = """
    SELECT id, length(body) FROM entries WHERE campaign = ? AND id > ? AND id <= ? AND ? IN (0, person)
    ORDER BY id LIMIT ?"""
ALL_ENTRIES = "SELECT id, body FROM entries WHERE campaign = ? ORDER BY id"
SIZES_NEWEST_FIRST = "SELECT id, length(CAST(body AS BLOB)) FROM entries WHERE campaign = ? ORDER BY id DESC"
ENTRIES_ASKED_ABOUT = (
    "SELECT json_extract(body, '$.entry') FROM state WHERE campaign = ? AND kind = 'question'"
)
ENTRIES_OF_QUIVER = """
    SELECT body FROM entries WHERE campaign = ?1 AND id IN (
        SELECT entry FROM quiver_entries WHERE campaign = ?1 AND owner = ?2 AND entry < ?3
        ORDER BY entry DESC LIMIT ?4
    ) ORDER BY id DESC"""
LATEST_ENTRIES = """
    SELECT body FROM entries
    WHERE campaign = :campaign AND id <= :last AND scene = :scene AND NOT void
        AND id > coalesce(
            (SELECT id FROM entries WHERE campaign = :campaign ORDER BY id DESC LIMIT 1 OFFSET :reach), 0
        )
        AND :person IN (0, person)
        AND (:kinds = '[]' OR kind IN (SELECT value FROM json_each(:kinds)))
        AND kind NOT IN (SELECT value FROM json_each(:never))
        AND (:actor = 0 OR json_extract(body, '$.actor.id') = :actor)
    ORDER BY id DESC LIMIT :count"""

# Messages that are edited later
SET_CARD = "UPDATE entries SET channel = ?, message = ? WHERE campaign = ? AND id = ?"
CARD = "SELECT channel, message FROM entries WHERE campaign = ? AND id = ? AND message IS NOT NULL"
ADD_CARD_COPY = "INSERT OR IGNORE INTO card_copies (campaign, entry, channel, message) VALUES (?, ?, ?, ?)"
CARD_COPIES = "SELECT channel, message FROM card_copies WHERE campaign = ? AND entry = ?"
_BOARD = "scene, channel, message, text_digest, map_digest, encounter, closed, warned"
BOARDS = f"SELECT {_BOARD} FROM boards WHERE campaign = ?"
PUT_BOARD = f"INSERT OR REPLACE INTO boards (campaign, {_BOARD}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
DROP_BOARD = "DELETE FROM boards WHERE campaign = ? AND scene = ?"
_TURN_MESSAGE = "scene, channel, message, digest, pinged, as_of"
TURN_MESSAGES = f"SELECT {_TURN_MESSAGE} FROM turn_messages WHERE campaign = ?"
PUT_TURN_MESSAGE = (
    f"INSERT OR REPLACE INTO turn_messages (campaign, {_TURN_MESSAGE}) VALUES (?, ?, ?, ?, ?, ?, ?)"
)
DROP_TURN_MESSAGE = "DELETE FROM turn_messages WHERE campaign = ? AND scene = ?"
DOUBT_BOARDS = "UPDATE boards SET text_digest = '', map_digest = '' WHERE campaign = ?"
DOUBT_TURN_MESSAGES = "UPDATE turn_messages SET as_of = 0 WHERE campaign = ?"
TURN_MESSAGES_BEHIND = """
    SELECT campaign, scene FROM turn_messages AS shown
    WHERE EXISTS (SELECT 1 FROM entries WHERE campaign = shown.campaign AND id > shown.as_of)"""

# Play by post
PACES = "SELECT scene, body FROM paces WHERE campaign = ?"
PUT_PACE = "INSERT OR REPLACE INTO paces (campaign, scene, due, body) VALUES (?, ?, ?, ?)"
DROP_PACE = "DELETE FROM paces WHERE campaign = ? AND scene = ?"
NEXT_PACE = "SELECT campaign, scene, due FROM paces WHERE due IS NOT NULL ORDER BY due LIMIT 1"

# Next steps
ADD_STEP = "INSERT INTO steps (token, user, campaign, body) VALUES (?, ?, ?, ?)"
STEP = "SELECT user, campaign, body FROM steps WHERE token = ?"
DROP_STEP = "DELETE FROM steps WHERE token = ?"
KEEP_NEWEST_STEPS = """
    DELETE FROM steps WHERE id IN (SELECT id FROM steps WHERE user = ? ORDER BY id DESC LIMIT -1 OFFSET ?)"""
DROP_STEPS_NAMING_USER = "DELETE FROM steps WHERE user = ?1 OR instr(CAST(body AS TEXT), ?1)"
DROP_OLD_STEPS = "DELETE FROM steps WHERE julianday('now') - julianday(saved_at) >= ?"
DROP_CAMPAIGN_STEPS = "DELETE FROM steps WHERE campaign = ?"
DROP_ALL_STEPS = "DELETE FROM steps"

# Pictures
PUT_PICTURE = "INSERT OR REPLACE INTO pictures (campaign, key, jpeg) VALUES (?, ?, ?)"
TOUCH_PICTURE = "UPDATE pictures SET used_at = julianday('now') WHERE campaign = ? AND key = ?"
DROP_PICTURE = "DELETE FROM pictures WHERE campaign = ? AND key = ?"
DROP_OLD_PICTURE = "DELETE FROM pictures WHERE campaign = ? AND key = ? AND julianday('now') - used_at >= ?"
PICTURE = "SELECT jpeg FROM pictures WHERE campaign = ? AND key = ?"
PICTURE_KEYS = "SELECT key FROM pictures WHERE campaign = ? ORDER BY used_at DESC, rowid DESC"
ALL_PICTURES = "SELECT key, jpeg FROM pictures WHERE campaign = ?"
CAMPAIGNS_WITH_PICTURES = "SELECT DISTINCT campaign FROM pictures"
ROWS_WITH_FIELD = "SELECT CAST(body AS BLOB) FROM state WHERE campaign = :campaign AND instr(body, :field)"
STEPS_WITH_FIELD = "SELECT body FROM steps WHERE campaign = :campaign AND instr(CAST(body AS TEXT), :field)"
UNDOABLE_ENTRIES_WITH_FIELD = """
    SELECT CAST(body AS BLOB) FROM entries
    WHERE campaign = :campaign AND NOT void AND kind != 'undo' AND instr(body, :field)
        AND id > coalesce(
            (SELECT id FROM entries WHERE campaign = :campaign ORDER BY id DESC LIMIT 1 OFFSET :reach), 0
        )"""

# Servers
SERVER_JOINED = "INSERT OR REPLACE INTO servers (id, left_on) VALUES (?, NULL)"
SERVER_LEFT = "UPDATE servers SET left_on = date('now') WHERE left_on IS NULL AND id = ?"
SHARD_LEFT = "UPDATE servers SET left_on = date('now') WHERE left_on IS NULL AND (id >> 22) % ? = ?"
DROP_EMPTY_SERVERS = (
    "DELETE FROM servers WHERE left_on IS NOT NULL AND id NOT IN (SELECT guild FROM campaigns)"
)
DEPARTED_SERVERS = """
    SELECT guild, left_on, json_group_array(name) FROM servers JOIN campaigns ON guild = servers.id
    WHERE julianday('now') - julianday(left_on) >= ? GROUP BY guild ORDER BY left_on, guild"""
PURGE_SERVER = """
    DELETE FROM campaigns WHERE guild IN (SELECT id FROM servers WHERE id = ? AND left_on IS NOT NULL)
    RETURNING id"""
DROP_ORPHANED_STEPS = "DELETE FROM steps WHERE campaign != 0 AND campaign NOT IN (SELECT id FROM campaigns)"

PUT_META = "INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)"
META = "SELECT value FROM meta WHERE key = ?"

# The upgrade of an older database
RULESETS = "SELECT id, ruleset FROM campaigns"
DROP_ALL_ROWS = "DELETE FROM state WHERE campaign = ?"
ENTRY_NUMBERS = "SELECT id FROM entries WHERE campaign = ? ORDER BY id"
ENTRY = "SELECT body FROM entries WHERE campaign = ? AND id = ?"
