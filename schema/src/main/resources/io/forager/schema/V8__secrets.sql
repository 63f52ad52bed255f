-- folded_name is the name in lower case.
CREATE TABLE forager_secret_scopes (
  id BIGINT NOT NULL PRIMARY KEY,
  folded_name VARCHAR(128)${bytewise} NOT NULL UNIQUE,
  name VARCHAR(128) NOT NULL
)${table_options};

CREATE TABLE forager_secret_acls (
  scope_id BIGINT NOT NULL,
  principal_id BIGINT NOT NULL,
  permission VARCHAR(16) NOT NULL,
  PRIMARY KEY (scope_id, principal_id)
)${table_options};

-- holder_id is a scope's or a connection's. All rows are encrypted with one key, which is kept in a file.
CREATE TABLE forager_secrets (
  holder_id BIGINT NOT NULL,
  folded_name VARCHAR(128)${bytewise} NOT NULL,
  name VARCHAR(128) NOT NULL,
  updated_millis BIGINT NOT NULL,
  key_id VARCHAR(16) NOT NULL,
  ciphertext ${text} NOT NULL,
  PRIMARY KEY (holder_id, folded_name)
)${table_options};

CREATE TABLE forager_connections (
  name VARCHAR(128)${bytewise} NOT NULL PRIMARY KEY,
  definition ${text} NOT NULL
)${table_options};

CREATE TABLE forager_foreign_catalogs (
  name VARCHAR(128)${bytewise} NOT NULL PRIMARY KEY,
  definition ${text} NOT NULL
)${table_options};
