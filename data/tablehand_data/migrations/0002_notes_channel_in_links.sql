BEGIN IMMEDIATE;

-- A table's links now repeat its notes channel, so that a command typed there finds the table.
UPDATE documents AS link
SET body = json_set(link.body, '$.notes_channel', json_extract(game.body, '$.notes_channel'))
FROM documents AS game
WHERE link.key LIKE 'server.channel/%'
    AND game.scope = json_extract(link.body, '$.table')
    AND game.key = 'table/'
    AND json_extract(game.body, '$.notes_channel') IS NOT NULL;

PRAGMA user_version = 2;

COMMIT;
