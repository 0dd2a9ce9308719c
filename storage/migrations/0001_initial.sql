-- Servers, channels, users and messages go by Discord's ids. Times are Unix seconds.
-- The ids of fights, characters, earners and sessions are unique across databases, so that a
-- server can move.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    guild    INTEGER PRIMARY KEY,
    gm_role  INTEGER,
    settings TEXT NOT NULL DEFAULT '{}'
) STRICT;

CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY, -- its home channel
    guild    INTEGER NOT NULL,
    gms      TEXT NOT NULL,
    settings TEXT NOT NULL
) STRICT;
CREATE INDEX campaigns_by_guild ON campaigns (guild);

CREATE TABLE links (
    channel  INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
) STRICT;
CREATE INDEX links_by_campaign ON links (campaign);

CREATE TABLE templates (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    key      TEXT NOT NULL,
    system   TEXT NOT NULL,
    name     TEXT NOT NULL,
    sheet    TEXT NOT NULL,
    UNIQUE (campaign, key, system)
) STRICT;

CREATE TABLE characters (
    id     INTEGER PRIMARY KEY,
    guild  INTEGER NOT NULL,
    owner  INTEGER NOT NULL,
    key    TEXT NOT NULL,
    name   TEXT NOT NULL,
    sheet  TEXT NOT NULL,
    orders TEXT NOT NULL,
    used   INTEGER NOT NULL, -- highest for the one that its owner last set or used
    UNIQUE (guild, owner, key)
) STRICT;

CREATE TABLE party (
    campaign     INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    character    INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
    wear         TEXT,
    -- So that an undo can put back what an ending or a removal replaced:
    earlier_wear TEXT,
    fight        INTEGER,
    revision     INTEGER,
    PRIMARY KEY (campaign, character)
) STRICT, WITHOUT ROWID;
CREATE INDEX party_by_character ON party (character);

-- A character as one campaign's ledger knows it. It outlives the character's deletion.
CREATE TABLE earners (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    owner    INTEGER NOT NULL,
    key      TEXT NOT NULL,
    name     TEXT NOT NULL,
    UNIQUE (campaign, owner, key)
) STRICT;

CREATE TABLE sessions (
    id       INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    name     TEXT NOT NULL,
    started  INTEGER NOT NULL,
    ended    INTEGER,
    summary  TEXT,
    UNIQUE (campaign, number)
) STRICT;
CREATE UNIQUE INDEX open_sessions ON sessions (campaign) WHERE ended IS NULL;

CREATE TABLE ledger (
    id      INTEGER PRIMARY KEY,
    earner  INTEGER NOT NULL REFERENCES earners ON DELETE CASCADE,
    amount  INTEGER NOT NULL,
    reason  TEXT NOT NULL,
    session INTEGER REFERENCES sessions ON DELETE CASCADE, -- the one that paid it
    user    INTEGER NOT NULL, -- who wrote it, and their name at the time
    name    TEXT NOT NULL,
    at      INTEGER NOT NULL
) STRICT;
CREATE INDEX ledger_by_earner ON ledger (earner, amount);
CREATE INDEX ledger_by_session ON ledger (session);

CREATE TABLE attendance (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    earner  INTEGER NOT NULL REFERENCES earners ON DELETE CASCADE,
    arrived INTEGER NOT NULL,
    played  INTEGER NOT NULL, -- it acted or gave a recap, and did not only say that it was here
    PRIMARY KEY (session, earner)
) STRICT, WITHOUT ROWID;
CREATE INDEX attendance_by_earner ON attendance (earner);

CREATE TABLE recaps (
    id      INTEGER PRIMARY KEY,
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    earner  INTEGER,
    user    INTEGER NOT NULL,
    name    TEXT NOT NULL,
    text    TEXT NOT NULL
) STRICT;
CREATE INDEX recaps_by_session ON recaps (session);

-- Whole turns that a character let go by.
CREATE TABLE lapses (
    session  INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    earner   INTEGER NOT NULL,
    fight    INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (session, earner, fight, revision)
) STRICT, WITHOUT ROWID;

CREATE TABLE session_fights (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    fight   INTEGER NOT NULL,
    first   INTEGER NOT NULL, -- the fight's revisions that fell within the session
    last    INTEGER NOT NULL,
    PRIMARY KEY (session, fight)
) STRICT, WITHOUT ROWID;

CREATE TABLE fights (
    id        INTEGER PRIMARY KEY,
    guild     INTEGER NOT NULL,
    campaign  INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    channel   INTEGER NOT NULL,
    parent    INTEGER NOT NULL, -- the channel again, unless that is a thread
    system    TEXT NOT NULL,
    live      INTEGER NOT NULL DEFAULT 1,
    revision  INTEGER NOT NULL DEFAULT 0,
    depth     INTEGER NOT NULL DEFAULT 0, -- of its present state
    clocks    TEXT NOT NULL DEFAULT '[]',
    wake_at   INTEGER,
    undrawn   INTEGER NOT NULL DEFAULT 0, -- changes since its tracker was drawn
    tracker   INTEGER,
    pinned    INTEGER NOT NULL DEFAULT 0, -- or the pin was tried, and not allowed
    drawn     TEXT NOT NULL DEFAULT '',   -- digests of the tracker's words and of its map
    drawn_map TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX fights_by_channel ON fights (channel, campaign);
CREATE INDEX fights_by_campaign ON fights (campaign);
CREATE INDEX live_fights ON fights (guild) WHERE live;
CREATE INDEX waking_fights ON fights (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX undrawn_fights ON fights (channel) WHERE undrawn > 0;

-- The undo stack, as a ring: a command pushes a state over the oldest, and an undo pops one.
CREATE TABLE states (
    fight    INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    slot     INTEGER NOT NULL,
    depth    INTEGER NOT NULL,
    revision INTEGER NOT NULL, -- the one that pushed it
    state    TEXT NOT NULL,
    UNIQUE (fight, slot)
) STRICT;

CREATE TABLE revisions (
    fight    INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user     INTEGER, -- who really sent it; NULL for the clock
    undone   INTEGER NOT NULL DEFAULT 0,
    revision TEXT NOT NULL,
    UNIQUE (fight, number)
) STRICT;

CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    fight    INTEGER REFERENCES fights ON DELETE CASCADE,
    key      TEXT NOT NULL,
    at       INTEGER NOT NULL,
    follows  INTEGER NOT NULL DEFAULT 0, -- the message sent just before it
    parked   TEXT,                       -- why it can never be sent
    post     TEXT NOT NULL
) STRICT;
CREATE INDEX unsent ON outbox (channel) WHERE parked IS NULL;

CREATE TABLE notices (
    campaign INTEGER NOT NULL,
    text     TEXT NOT NULL,
    guild    INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    told     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, text)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
    interaction INTEGER NOT NULL,
    step        INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    PRIMARY KEY (interaction, step)
) STRICT, WITHOUT ROWID;

CREATE TABLE drafts (
    id      TEXT NOT NULL UNIQUE,
    guild   INTEGER NOT NULL,
    user    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    size    INTEGER NOT NULL,
    payload TEXT NOT NULL
) STRICT;
CREATE INDEX drafts_by_user ON drafts (user, at, size);
CREATE INDEX drafts_by_age ON drafts (at);
