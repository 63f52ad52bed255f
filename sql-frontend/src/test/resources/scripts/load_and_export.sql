CREATE TABLE t AS SELECT id, concat('n', id) AS name FROM range(3);

INSERT OVERWRITE LOCAL DIRECTORY '${data}/csv' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT * FROM t;
INSERT OVERWRITE DIRECTORY '${data}/parquet' STORED AS PARQUET SELECT * FROM t;
INSERT OVERWRITE DIRECTORY '${data}/parquet' USING parquet SELECT * FROM t WHERE id > 0;
INSERT OVERWRITE DIRECTORY USING json OPTIONS (path '${data}/json') SELECT * FROM t;
INSERT OVERWRITE DIRECTORY '${data}/parquet' USING parquet SELECT 1 / (id - 1) AS x FROM t;
! DIVISION_BY_ZERO
SELECT * FROM parquet.`${data}/parquet` ORDER BY id;
> 1 | n1
> 2 | n2
SELECT count(*) FROM json.`${data}/json`;
> 3

-- Folders that are not the statement's to empty
DUCKDB COPY (SELECT 7 AS id, 'mine' AS name) TO '${data}/mine.parquet';
INSERT OVERWRITE DIRECTORY '${data}' SELECT 1;
! INVALID_OPERATION
! did not write
INSERT OVERWRITE DIRECTORY '${data}/mine.parquet' SELECT 1;
! FILE_UNWRITABLE
! not a folder
INSERT OVERWRITE DIRECTORY '${home}/warehouse/t_load_and_export.db/t/below' SELECT 1;
! INVALID_OPERATION
INSERT OVERWRITE DIRECTORY '${home}/warehouse/t_load_and_export.db' SELECT 1;
! INVALID_OPERATION
INSERT OVERWRITE DIRECTORY '${home}/warehouse/unused' SELECT 1;
! INVALID_OPERATION
! lies in the warehouse
INSERT OVERWRITE LOCAL DIRECTORY '${data}/../home/out' SELECT 1;
! PERMISSION_DENIED
INSERT OVERWRITE DIRECTORY '${data}/buckets' CLUSTERED BY (a) INTO 2 BUCKETS SELECT 1 AS a;
! UNSUPPORTED

CREATE TABLE texts (id int, name string) PARTITIONED BY (day int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '${data}/csv' INTO TABLE texts PARTITION (day = 1);
LOAD DATA LOCAL INPATH '${data}/csv/*.txt' INTO TABLE texts PARTITION (day = 1);
LOAD DATA INPATH '${data}/csv' INTO TABLE texts PARTITION (day = 2);
SELECT day, count(*), max(name) FROM texts GROUP BY day ORDER BY day;
> 1 | 6 | n2
> 2 | 3 | n2
LOAD DATA INPATH '${data}/csv' INTO TABLE texts PARTITION (day = 3);
! FILE_UNREADABLE
! no data files
LOAD DATA LOCAL INPATH '${data}/json' INTO TABLE texts;
! INVALID_QUERY
LOAD DATA LOCAL INPATH '${data}/mine.parquet' INTO TABLE texts PARTITION (day = 1);
! INVALID_OPERATION
! it is Parquet
LOAD DATA LOCAL INPATH '${data}/json' OVERWRITE INTO TABLE t;
! FILE_CORRUPT
LOAD DATA INPATH '${home}/warehouse/t_load_and_export.db/t' OVERWRITE INTO TABLE t;
! INVALID_OPERATION

-- A copy does not follow its source.
LOAD DATA LOCAL INPATH '${data}/mine.parquet' OVERWRITE INTO TABLE t;
DUCKDB COPY (SELECT 8 AS other) TO '${data}/mine.parquet' (USE_TMP_FILE false);
SELECT * FROM t;
> 7 | mine
LOAD DATA LOCAL INPATH '${data}/mine.parquet' INTO TABLE t;
! INVALID_OPERATION
! none of the table's columns
CREATE TABLE spread (id bigint, name string) CLUSTERED BY (id) INTO 2 BUCKETS;
LOAD DATA LOCAL INPATH '${data}/parquet' INTO TABLE spread;
! INVALID_OPERATION
! bucketed

CREATE EXTERNAL TABLE outside (id bigint, name string) LOCATION '${data}/parquet';
TRUNCATE TABLE outside;
! INVALID_OPERATION
! external
ALTER TABLE outside SET TBLPROPERTIES ('external.table.purge' = 'true');
TRUNCATE outside;
SELECT count(*) FROM outside;
> 0
