-- The events of one change share a change_id, the id of the first, and make one version of a table.
-- operation is what the change did as a user would name it. Both are NULL in older events.
ALTER TABLE forager_events ADD COLUMN change_id BIGINT;
ALTER TABLE forager_events ADD COLUMN operation VARCHAR(64);
CREATE INDEX forager_events_table ON forager_events (table_id, id);

-- Statements that write files, from their start until what they replaced has expired.
-- table_id is 0 until a new table is committed. event_id and commit_record are set by the commit.
CREATE TABLE forager_writes (
  id VARCHAR(32)${bytewise} NOT NULL PRIMARY KEY,
  table_id BIGINT NOT NULL,
  state VARCHAR(16) NOT NULL,
  heartbeat_millis BIGINT NOT NULL,
  event_id BIGINT NOT NULL,
  definition ${text} NOT NULL,
  commit_record ${text}
)${table_options};
CREATE INDEX forager_writes_state ON forager_writes (state, table_id, event_id);

-- How far each stream that feeds a table has come. It commits with the rows.
CREATE TABLE forager_checkpoints (
  table_id BIGINT NOT NULL,
  name VARCHAR(256)${bytewise} NOT NULL,
  definition ${text} NOT NULL,
  PRIMARY KEY (table_id, name)
)${table_options};
