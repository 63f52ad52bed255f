CREATE TABLE a (id INT);
CREATE TABLE b (id INT, name STRING);

BEGIN;
CREATE DATABASE fresh;
CREATE TABLE fresh.t (id INT PRIMARY KEY) PARTITIONED BY (day STRING);
ALTER TABLE fresh.t ADD PARTITION (day = 'mon') PARTITION (day = 'tue');
ALTER TABLE fresh.t DROP PARTITION (day = 'mon');
CREATE VIEW fresh.v AS SELECT count(*) AS n FROM fresh.t;
CREATE FUNCTION fresh.twice(x INT) RETURN x * 2;
SHOW PARTITIONS fresh.t;
> day=tue
SELECT n, fresh.twice(2) FROM fresh.v;
> 0 | 4
DROP TABLE a;
SELECT * FROM a;
! TABLE_NOT_FOUND
ROLLBACK;
SELECT count(*) FROM a;
> 0
USE fresh;
! DATABASE_NOT_FOUND

-- A statement that fails leaves the transaction open, with the others in it.
START TRANSACTION;
ALTER TABLE a ADD COLUMNS (added INT);
CREATE TABLE b (id INT);
! ALREADY_EXISTS
BEGIN;
! INVALID_OPERATION
! already open
UNDROP TABLE gone;
! UNSUPPORTED
! cannot take part in a transaction
CREATE USER nobody;
! UNSUPPORTED
! cannot take part in a transaction
COMMIT;
SHOW COLUMNS IN a;
> id
> added

-- Two tables change places.
BEGIN;
ALTER TABLE a RENAME TO spare;
ALTER TABLE b RENAME TO a;
ALTER TABLE spare RENAME TO b;
SHOW COLUMNS IN a;
> id
> name
COMMIT;
SHOW COLUMNS IN b;
> id
> added

-- Outside a transaction there is nothing to end.
COMMIT;
ROLLBACK;
