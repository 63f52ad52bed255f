-- What a change dropped, until it expires. table_name is empty unless it was the table itself,
-- whose partitions and statistics then stay in their rows.
CREATE TABLE forager_retained (
  id BIGINT NOT NULL PRIMARY KEY,
  table_id BIGINT NOT NULL,
  change_id BIGINT NOT NULL,
  time_millis BIGINT NOT NULL,
  catalog_name VARCHAR(128)${bytewise} NOT NULL,
  database_name VARCHAR(128)${bytewise} NOT NULL,
  table_name VARCHAR(256)${bytewise} NOT NULL,
  definition ${text} NOT NULL
)${table_options};
CREATE INDEX forager_retained_name ON forager_retained (catalog_name, database_name, table_name);
CREATE INDEX forager_retained_table ON forager_retained (table_id);

-- The newest version of a table or database whose events have expired, so that numbers go on.
-- subject is a table's id, or a database's full name.
CREATE TABLE forager_expired_versions (
  subject VARCHAR(300)${bytewise} NOT NULL PRIMARY KEY,
  definition ${text} NOT NULL
)${table_options};

CREATE INDEX forager_writes_age ON forager_writes (state, heartbeat_millis);
