CREATE TABLE forager_delegation_tokens (
  identifier_hash VARCHAR(64)${bytewise} NOT NULL PRIMARY KEY,
  expires_millis BIGINT NOT NULL,
  definition ${text} NOT NULL
)${table_options};

CREATE INDEX forager_delegation_tokens_by_expiry ON forager_delegation_tokens (expires_millis);
