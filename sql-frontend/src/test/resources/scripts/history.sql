CREATE TABLE t (id INT) PARTITIONED BY (day STRING);
INSERT INTO t VALUES (1, 'mon'), (2, 'tue');
ALTER TABLE t ADD COLUMNS (note STRING);
ALTER TABLE t DROP PARTITION (day = 'mon');
INSERT INTO t VALUES (3, 'new', 'wed');

-- The dropped partition comes back, and the one added since stays.
RESTORE METADATA OF t TO VERSION 2;
SELECT * FROM t ORDER BY id;
> 1 | mon
> 2 | tue
> 3 | wed
RESTORE METADATA OF TABLE t TO VERSION 5;
SELECT note FROM t WHERE id = 3;
> new
RESTORE METADATA OF t TO VERSION 99;
! OBJECT_NOT_FOUND
! versions 1 to 7
SHOW CREATE TABLE t VERSION AS OF 0;
! OBJECT_NOT_FOUND

DROP TABLE t;
UNDROP TABLE t;
SELECT count(*) FROM t;
> 3
CREATE OR REPLACE TABLE t AS SELECT 'other' AS word;
RESTORE METADATA OF t TO VERSION 2;
! INVALID_OPERATION
! files are gone
DROP TABLE t PURGE;
UNDROP TABLE t;
! TABLE_NOT_FOUND
SHOW TABLES DROPPED;

-- A transaction reads a table's rows under the name that it gives it, and writes none.
CREATE TABLE live AS SELECT 'old' AS word;
CREATE TABLE next AS SELECT 'new' AS word;
BEGIN;
DROP TABLE live;
ALTER TABLE next RENAME TO live;
CREATE TABLE next (word STRING);
SELECT * FROM live;
> new
SELECT * FROM next;
INSERT INTO live VALUES ('no');
! UNSUPPORTED
ROLLBACK;
SELECT * FROM live;
> old

-- Spark's own record of a table's folder follows a rename, and a restore leaves it there.
CREATE TABLE lines USING json AS SELECT 'kept' AS word;
ALTER TABLE lines RENAME TO moved;
INSERT INTO moved VALUES ('more');
RESTORE METADATA OF moved TO VERSION 1;
SELECT * FROM moved ORDER BY word;
> kept
> more

-- The words of these statements are still names.
CREATE TABLE history (version INT, begin INT, commit INT);
SELECT version, begin, commit FROM history;
