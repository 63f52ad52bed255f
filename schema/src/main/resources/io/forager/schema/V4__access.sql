-- Users, groups and service principals. folded_name is the name in lower case.
-- The built-in ones have negative ids. password is a salted hash.
CREATE TABLE forager_principals (
  id BIGINT NOT NULL PRIMARY KEY,
  folded_name VARCHAR(255)${bytewise} NOT NULL UNIQUE,
  name VARCHAR(255) NOT NULL,
  kind VARCHAR(32) NOT NULL,
  active INTEGER NOT NULL,
  password VARCHAR(255)
)${table_options};

CREATE TABLE forager_members (
  member_id BIGINT NOT NULL,
  group_id BIGINT NOT NULL,
  PRIMARY KEY (member_id, group_id)
)${table_options};
CREATE INDEX forager_members_group ON forager_members (group_id);

-- digest is the SHA-256 of the token.
CREATE TABLE forager_access_tokens (
  id BIGINT NOT NULL PRIMARY KEY,
  digest VARCHAR(64)${bytewise} NOT NULL UNIQUE,
  principal_id BIGINT NOT NULL,
  created_millis BIGINT NOT NULL,
  expires_millis BIGINT NOT NULL,
  description ${text} NOT NULL
)${table_options};

-- The owner and grants of each object that has any. A table goes by its id, so that they follow a rename.
-- guarded marks what is governed although its catalog is open.
CREATE TABLE forager_access (
  securable VARCHAR(600)${bytewise} NOT NULL PRIMARY KEY,
  guarded INTEGER NOT NULL,
  definition ${text} NOT NULL
)${table_options};
CREATE INDEX forager_access_guarded ON forager_access (guarded);

CREATE TABLE forager_locations (
  name VARCHAR(128)${bytewise} NOT NULL PRIMARY KEY,
  definition ${text} NOT NULL
)${table_options};

CREATE TABLE forager_audit (
  time_millis BIGINT NOT NULL,
  definition ${text} NOT NULL
)${table_options};
CREATE INDEX forager_audit_time ON forager_audit (time_millis);

INSERT INTO forager_principals VALUES (-1, 'admin', 'admin', 'USER', 1, NULL);
INSERT INTO forager_principals VALUES (-2, 'users', 'users', 'GROUP', 1, NULL);
INSERT INTO forager_principals VALUES (-3, 'admins', 'admins', 'GROUP', 1, NULL);
INSERT INTO forager_principals VALUES (-4, 'metastore_admins', 'metastore_admins', 'GROUP', 1, NULL);
INSERT INTO forager_members VALUES (-1, -3);
INSERT INTO forager_members VALUES (-1, -4);
