-- due_millis is when the server starts the next update, or 0.
CREATE TABLE forager_pipelines (
  id VARCHAR(36)${bytewise} NOT NULL PRIMARY KEY,
  name VARCHAR(600)${bytewise} NOT NULL,
  due_millis BIGINT NOT NULL,
  definition ${text} NOT NULL
)${table_options};
CREATE INDEX forager_pipelines_name ON forager_pipelines (name);
CREATE INDEX forager_pipelines_due ON forager_pipelines (due_millis);

-- The files that users keep their SQL in.
CREATE TABLE forager_source_files (
  path VARCHAR(600)${bytewise} NOT NULL PRIMARY KEY,
  modified_millis BIGINT NOT NULL,
  content ${text} NOT NULL
)${table_options};

-- The copies of them that a pipeline runs.
CREATE TABLE forager_pipeline_sources (
  pipeline_id VARCHAR(36)${bytewise} NOT NULL PRIMARY KEY,
  definition ${text} NOT NULL
)${table_options};

-- A pipeline has at most one active update.
CREATE TABLE forager_updates (
  id VARCHAR(36)${bytewise} NOT NULL PRIMARY KEY,
  pipeline_id VARCHAR(36)${bytewise} NOT NULL,
  serial_number BIGINT NOT NULL,
  active INTEGER NOT NULL,
  definition ${text} NOT NULL
)${table_options};
CREATE INDEX forager_updates_pipeline ON forager_updates (pipeline_id, serial_number);
CREATE INDEX forager_updates_active ON forager_updates (active, serial_number);

-- Events, and with is_log the lines of logs. update_id is empty for those of no update.
CREATE TABLE forager_pipeline_events (
  pipeline_id VARCHAR(36)${bytewise} NOT NULL,
  is_log INTEGER NOT NULL,
  id BIGINT NOT NULL,
  update_id VARCHAR(36)${bytewise} NOT NULL,
  severity VARCHAR(16) NOT NULL,
  time_millis BIGINT NOT NULL,
  definition ${text} NOT NULL,
  PRIMARY KEY (pipeline_id, is_log, id)
)${table_options};

-- A pipeline's graph. graph_order is -1 for a dataset that its sources no longer define.
CREATE TABLE forager_datasets (
  pipeline_id VARCHAR(36)${bytewise} NOT NULL,
  table_name VARCHAR(600)${bytewise} NOT NULL,
  graph_order INTEGER NOT NULL,
  definition ${text} NOT NULL,
  PRIMARY KEY (pipeline_id, table_name)
)${table_options};
