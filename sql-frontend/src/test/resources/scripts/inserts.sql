CREATE TABLE t (id int, name string, price decimal(5,2));
INSERT INTO t VALUES (1, 'a', 1.5), ('2', 7, NULL);
INSERT INTO TABLE t (name, id) SELECT 'c', 3;
INSERT INTO t BY NAME SELECT 9.999 AS price, 4 AS ID;
WITH more AS (SELECT 5 AS id) INSERT INTO t (id) SELECT id FROM more;
INSERT INTO t (id) WITH more AS (SELECT 6 AS id) SELECT id FROM more;
SELECT * FROM t ORDER BY id;
> 1 | a | 1.50
> 2 | 7 | NULL
> 3 | c | NULL
> 4 | NULL | 10.00
> 5 | NULL | NULL
> 6 | NULL | NULL
SHOW TBLPROPERTIES t ('numRows');
> numRows | 6

-- A failed statement leaves the table as it was.
INSERT INTO t VALUES (7, 'x', 1), ('eight', 'y', 1);
! INVALID_CAST
! Column id
INSERT OVERWRITE t SELECT id, name, price * 1000 FROM t;
! NUMERIC_OVERFLOW
! Column price
INSERT INTO t VALUES (1, 'a');
! INVALID_QUERY
! This row has 2 columns, but 3 are expected: id, name, price
INSERT INTO t SELECT 1;
! INVALID_QUERY
INSERT INTO t SELECT array(1), 'a', 1;
! TYPE_MISMATCH
! Column id
INSERT INTO t (id, nme) VALUES (1, 'a');
! COLUMN_NOT_FOUND
! name
INSERT INTO t (id, id) VALUES (1, 2);
! INVALID_QUERY
INSERT OVERWRITE TABLE t SELECT id * 10, name, price FROM t WHERE id < 3;
SELECT id FROM t ORDER BY id;
> 10
> 20
INSERT OVERWRITE t SELECT * FROM t WHERE false;
SELECT count(*) FROM t;
> 0

-- Lengths
CREATE TABLE texts (c char(3), v varchar(3), s struct<v:array<varchar(2)>>);
INSERT INTO texts VALUES ('é', 'abc   ', named_struct('v', array('ab ')));
SELECT concat('[', c, ']'), concat('[', v, ']'), length(s.v[0]) FROM texts;
> [é  ] | [abc] | 2
INSERT INTO texts (v) VALUES ('abcd');
! INVALID_ARGUMENT
! Column v
! too long for varchar(3)
INSERT INTO texts (s) SELECT named_struct('v', array('abc'));
! INVALID_ARGUMENT

CREATE TABLE pairs (p struct<a:int, b:string>);
INSERT INTO pairs BY NAME SELECT named_struct('b', 'x', 'a', 1) AS p;
SELECT p.a, p.b FROM pairs;
> 1 | x
INSERT INTO pairs BY NAME SELECT named_struct('c', 1) AS p;
! TYPE_MISMATCH

-- Constraints
CREATE TABLE ruled (id int NOT NULL, kind string DEFAULT 'plain', n int CONSTRAINT positive CHECK (n > 0), m int NOT NULL DISABLE);
INSERT INTO ruled (id) VALUES (1);
INSERT INTO ruled VALUES (2, DEFAULT, 5, NULL), (3, NULL, NULL, DEFAULT);
INSERT INTO ruled (n) VALUES (1);
! CONSTRAINT_VIOLATED
! Column id
INSERT INTO ruled (id, n) SELECT id, id - 1 FROM ruled;
! CONSTRAINT_VIOLATED
! positive
SELECT id, kind, n FROM ruled ORDER BY id;
> 1 | plain | NULL
> 2 | plain | 5
> 3 | NULL | NULL

-- Partitions
CREATE TABLE p (id int) PARTITIONED BY (region string, month int);
INSERT INTO p PARTITION (region = 'eu', month = 01) VALUES (1);
INSERT INTO p PARTITION (region = 'eu', month) VALUES (2, 1), (3, 2);
INSERT INTO p VALUES (4, 'a/b=c', NULL), (5, '', 3);
INSERT INTO p PARTITION (region, month) (id) VALUES (6, 'us', 1);
INSERT INTO p PARTITION (region = 'none', month = 9) SELECT 1 WHERE false;
SHOW PARTITIONS p;
> region=__HIVE_DEFAULT_PARTITION__/month=3
> region=a%2Fb%3Dc/month=__HIVE_DEFAULT_PARTITION__
> region=eu/month=01
> region=eu/month=2
> region=none/month=9
> region=us/month=1
INSERT OVERWRITE TABLE p PARTITION (region = 'eu', month) SELECT 7, 1;
INSERT OVERWRITE TABLE p PARTITION (region = 'us', month = 1) IF NOT EXISTS SELECT 8;
INSERT OVERWRITE TABLE p PARTITION (region = 'eu', month = 2) SELECT 9 WHERE false;
SELECT * FROM p ORDER BY id;
> 4 | a/b=c | NULL
> 5 | NULL | 3
> 6 | us | 1
> 7 | eu | 1
INSERT INTO p PARTITION (region = 'eu', month = 'x') VALUES (1);
! INVALID_ARGUMENT
INSERT INTO p PARTITION (region = 'eu', month = 1) (id, month) VALUES (1, 2);
! INVALID_QUERY
INSERT INTO t PARTITION (id = 1) VALUES ('a', 1);
! INVALID_OPERATION
TRUNCATE TABLE p PARTITION (month = 1);
SELECT id FROM p ORDER BY id;
> 4
> 5

-- One source, several targets; a failure in the last keeps the first from committing.
FROM p INSERT OVERWRITE TABLE t SELECT id, region, 0 WHERE id = 4 INSERT INTO ruled (id) SELECT max(id) + 10;
FROM p x INSERT OVERWRITE TABLE t SELECT 0, 'no', 0 INSERT INTO ruled (id) SELECT x.month;
! CONSTRAINT_VIOLATED
SELECT id, name FROM t UNION ALL SELECT max(id), 'ruled' FROM ruled ORDER BY 1;
> 4 | a/b=c
> 15 | ruled
-- The inserts into one table are one version of it.
CREATE TABLE split (id int) PARTITIONED BY (side string);
INSERT INTO split VALUES (0, 'left'), (0, 'none'), (0, 'other');
FROM range(3)
  INSERT OVERWRITE split PARTITION (side = 'left') SELECT id WHERE id = 1
  INSERT OVERWRITE split PARTITION (side = 'none') SELECT id WHERE false
  INSERT OVERWRITE split SELECT id, 'left' WHERE id = 2;
SELECT * FROM split ORDER BY id;
> 0 | other
> 1 | left
> 2 | left
RESTORE METADATA OF split TO VERSION 4;
! OBJECT_NOT_FOUND
! versions 1 to 3
FROM range(3) INSERT INTO split SELECT id, 'a' INSERT OVERWRITE split SELECT id, 'b';
! UNSUPPORTED

TRUNCATE TABLE p;
SELECT count(*) FROM p;
> 0

-- CREATE TABLE AS
CREATE TABLE made STORED AS ORC AS SELECT id, id + 1, upper(kind) AS `Loud Kind` FROM ruled WHERE id < 3;
SELECT * FROM made ORDER BY id;
: id int, _c1 int, loud kind string
> 1 | 2 | PLAIN
> 2 | 3 | PLAIN
CREATE TABLE IF NOT EXISTS made AS SELECT 1 AS other;
CREATE TABLE made AS SELECT 1 AS other;
! ALREADY_EXISTS
CREATE OR REPLACE TABLE made PARTITIONED BY (odd) AS SELECT id % 2 AS odd, id FROM made;
SELECT * FROM made ORDER BY id;
: id int, odd int
> 1 | 1
> 2 | 0
CREATE OR REPLACE TABLE made AS SELECT 1 / (id - 2) AS x FROM made;
! DIVISION_BY_ZERO
SELECT count(*) FROM made;
> 2
CREATE OR REPLACE TABLE made (fresh string);
SELECT * FROM made;
: fresh string
REPLACE TABLE absent AS SELECT 1 AS a;
! TABLE_NOT_FOUND
CREATE TABLE broken AS SELECT cast(kind AS int) AS n FROM ruled;
! INVALID_CAST
SELECT * FROM broken;
! TABLE_NOT_FOUND
CREATE TABLE twice AS SELECT 1 AS a, 2 AS A;
! INVALID_OBJECT
CREATE TABLE lines USING csv OPTIONS (header true, sep ';') AS SELECT 'a;"b"' AS s, DATE '2027-01-04' AS d;
SELECT * FROM lines;
> a;"b" | 2027-01-04

-- Tables that plain files would leave wrong
CREATE VIEW v AS SELECT * FROM t;
INSERT INTO v VALUES (1, 'a', 1);
! UNSUPPORTED
! view
CREATE TRANSACTIONAL TABLE acid (id int) LOCATION '${data}/acid';
INSERT INTO acid VALUES (1);
! UNSUPPORTED
! ACID
CREATE TABLE ice (id int) TBLPROPERTIES ('table_type' = 'ICEBERG');
INSERT INTO ice VALUES (1);
! UNSUPPORTED
! cannot write table
! Iceberg
TRUNCATE TABLE ice;
! UNSUPPORTED
CREATE TABLE odd (id int) ROW FORMAT SERDE 'com.example.OddSerDe';
INSERT INTO odd VALUES (1);
! UNSUPPORTED
! OddSerDe
CREATE TABLE packed TBLPROPERTIES ('parquet.compression' = 'rar') AS SELECT 1 AS id;
! UNSUPPORTED
! rar
CREATE TABLE timed (at timestamp) CLUSTERED BY (at) INTO 2 BUCKETS;
INSERT INTO timed VALUES (now());
! UNSUPPORTED
! bucket hash
