DUCKDB COPY (SELECT 1 AS id, 'a' AS k) TO '${data}/secret' (FORMAT parquet, PARTITION_BY (k));
DUCKDB COPY (SELECT 2 AS id, 'a' AS k) TO '${data}/landing' (FORMAT parquet, PARTITION_BY (k));
CREATE USER l_ann;
CREATE EXTERNAL TABLE early (id INT) LOCATION '${data}/secret/k=a';
CREATE SCHEMA main.locations;
CREATE EXTERNAL TABLE main.locations.secret (id INT) PARTITIONED BY (k STRING) LOCATION '${data}/secret';
MSCK REPAIR TABLE main.locations.secret;

-- A governed table's owner may name its folder.
SELECT * FROM parquet.`${data}/secret`;
> 1 | a
SELECT * FROM parquet.`${home}/metastore`;
! PERMISSION_DENIED

-- No one else may, however the path is spelled.
AS l_ann;
SELECT * FROM parquet.`${data}/secret`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}/secret/k=a`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}/secret/k=missing`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}/landing/../secret`;
! PERMISSION_DENIED
SELECT * FROM parquet.`FILE://localhost${data}//secret/.`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}/s*/*/*.parquet`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}/{landing,secret}`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${home}/warehouse/.forager-retained`;
! PERMISSION_DENIED
SELECT * FROM parquet.`${data}/l*`;
> 2 | a

-- Nor can a second table, a partition or a property lead there.
SELECT * FROM early;
! PERMISSION_DENIED
CREATE EXTERNAL TABLE second (id INT) LOCATION '${data}/secret/k=a';
! PERMISSION_DENIED
CREATE EXTERNAL TABLE second (id INT) LOCATION '${data}';
! PERMISSION_DENIED
CREATE EXTERNAL TABLE second LIKE FILE PARQUET '${data}/secret' LOCATION '${data}/own';
! PERMISSION_DENIED
CREATE DATABASE l_inside LOCATION '${data}/secret/inside';
! PERMISSION_DENIED
CREATE EXTERNAL TABLE own (id INT) PARTITIONED BY (k STRING) LOCATION '${data}/own';
ALTER TABLE own ADD PARTITION (k = 'a') LOCATION '${data}/secret/k=a';
! PERMISSION_DENIED
ALTER TABLE own SET LOCATION '${data}/secret';
! PERMISSION_DENIED
CREATE TABLE source (id INT) TBLPROPERTIES ('spark.sql.sources.provider' = 'parquet');
ALTER TABLE source SET SERDEPROPERTIES ('path' = '${data}/secret');
SELECT * FROM source;
! PERMISSION_DENIED
ALTER TABLE own SET SERDEPROPERTIES ('path' = '${data}/secret');
ALTER TABLE own SET TBLPROPERTIES ('spark.sql.sources.provider' = 'parquet');
MSCK REPAIR TABLE own;
! PERMISSION_DENIED
CREATE TABLE described (id INT) STORED AS AVRO TBLPROPERTIES ('avro.schema.url' = '${home}/lock');
SELECT * FROM described;
! PERMISSION_DENIED

-- One who may read all of the governed table loses nothing by the other.
AS admin;
GRANT USE CATALOG ON CATALOG main TO l_ann;
GRANT USE SCHEMA, SELECT ON SCHEMA main.locations TO l_ann;
AS l_ann;
SELECT * FROM early;
> 1
CREATE EXTERNAL LOCATION landing URL '${data}/landing';
! PERMISSION_DENIED

-- An external location takes a grant.
AS admin;
CREATE EXTERNAL LOCATION landing URL '${data}/landing' COMMENT 'New files';
CREATE EXTERNAL LOCATION inner_landing URL '${data}/landing/k=a';
! INVALID_OPERATION
! overlaps external location landing
CREATE EXTERNAL LOCATION home URL '${home}';
! PERMISSION_DENIED
AS l_ann;
SHOW EXTERNAL LOCATIONS;
SELECT * FROM parquet.`${data}/landing`;
! PERMISSION_DENIED
! READ FILES on EXTERNAL LOCATION landing
AS admin;
GRANT READ FILES ON EXTERNAL LOCATION landing TO l_ann;
AS l_ann;
SHOW EXTERNAL LOCATIONS;
> landing | file:${data}/landing | admin | New files
SELECT * FROM parquet.`${data}/landing`;
> 2 | a
CREATE EXTERNAL TABLE landed (id INT) LOCATION '${data}/landing/k=a';
ALTER TABLE landed SET TBLPROPERTIES ('external.table.purge' = 'true');
! PERMISSION_DENIED
! WRITE FILES on EXTERNAL LOCATION landing
DROP EXTERNAL LOCATION landing;
! PERMISSION_DENIED
AS admin;
DROP EXTERNAL LOCATION landing;
DROP EXTERNAL LOCATION IF EXISTS landing;
