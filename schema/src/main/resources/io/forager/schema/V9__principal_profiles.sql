-- What an identity provider tells of a principal, by SCIM. Neither confers anything.
ALTER TABLE forager_principals ADD COLUMN display_name VARCHAR(255);
ALTER TABLE forager_principals ADD COLUMN external_id VARCHAR(255);
