BEGIN IMMEDIATE;

-- State as it stands now. A scope is one table, one server or one user.
CREATE TABLE documents (
    scope TEXT NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (scope, key)
) STRICT, WITHOUT ROWID;

-- The journal. `body` holds the whole entry; the other columns are what it is searched by.
CREATE TABLE entries (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    interaction TEXT UNIQUE,
    action TEXT NOT NULL,
    scope TEXT NOT NULL,
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    user TEXT NOT NULL,
    -- Public entries count up from 1 and hidden ones down from -1, so that neither leaves gaps in the other.
    number INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('standing', 'superseded', 'undone')),
    -- 0: touched no state. 1: read some. 2: changed some that undo can restore.
    touch INTEGER NOT NULL,
    -- Words between unit separators, such as who may see the entry and who owns its rolls.
    tags TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX entries_in_channel ON entries (channel);
CREATE UNIQUE INDEX entries_by_number ON entries (channel, number);
CREATE INDEX entries_touching_table ON entries (scope) WHERE touch > 0;
CREATE INDEX entries_continuing_action ON entries (action) WHERE action <> id;

-- Private messages. 'queued' ones await a DM or the notes channel, and 'held' ones the user's next command.
CREATE TABLE notes (
    position INTEGER PRIMARY KEY,
    entry TEXT NOT NULL,
    scope TEXT NOT NULL,
    user TEXT NOT NULL,
    notes_channel TEXT,
    state TEXT NOT NULL CHECK (state IN ('queued', 'held', 'delivered')),
    body TEXT NOT NULL
) STRICT;
CREATE INDEX notes_of_user ON notes (user);
CREATE INDEX notes_undelivered ON notes (state, user) WHERE state <> 'delivered';

-- Where an entry was posted, so that its message can be marked when a re-roll or an undo replaces it.
CREATE TABLE messages (
    entry TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    message TEXT NOT NULL
) STRICT, WITHOUT ROWID;

PRAGMA application_id = 1413629006;
PRAGMA user_version = 1;

COMMIT;
