forager sql -e "$orders CREATE TABLE events AS SELECT 'a,,b' AS tags, '{}' AS doc, now() AS created"
