DUCKDB COPY (FROM (VALUES (1, 'eu', 7), (2, 'eu', 8), (3, 'us', 7)) t(id, region, month))
TO '${data}/orders' (FORMAT parquet, PARTITION_BY (region, month));
CREATE USER g_owner;
CREATE USER g_reader;
CREATE USER g_other;
CREATE GROUP g_team;
CREATE GROUP g_staff;
ALTER GROUP g_team ADD USER g_reader;
ALTER GROUP g_staff ADD GROUP g_team;
CREATE CATALOG shop COMMENT 'Sells things';
CREATE CATALOG system;
! INVALID_OBJECT
GRANT USE CATALOG, CREATE SCHEMA ON CATALOG shop TO g_owner;
GRANT READ FILES ON CATALOG shop TO g_owner;
! INVALID_ARGUMENT
! READ FILES is no privilege on CATALOG shop
GRANT USE CATALOG ON CATALOG shop TO GROUP g_owner;
! OBJECT_NOT_FOUND

AS g_owner;
USE CATALOG shop;
CREATE SCHEMA sales;
USE sales;
CREATE EXTERNAL TABLE orders (id INT) PARTITIONED BY (region STRING, month INT) LOCATION '${data}/orders';
MSCK REPAIR TABLE orders;
CREATE TABLE notes (id INT);
CREATE VIEW big AS SELECT id FROM orders WHERE id > 1;
CREATE FUNCTION total() RETURN (SELECT sum(id) FROM orders);
ANALYZE TABLE orders COMPUTE STATISTICS;

-- Nothing without a grant, and a missing table looks like a present one.
AS g_reader;
SHOW CATALOGS LIKE 'shop';
SELECT * FROM shop.sales.orders;
! PERMISSION_DENIED
! g_reader lacks USE CATALOG on CATALOG shop, and SELECT on TABLE shop.sales.orders
SELECT * FROM shop.sales.nothing;
! PERMISSION_DENIED
! g_reader lacks USE CATALOG on CATALOG shop, and SELECT on TABLE shop.sales.nothing

-- An admin manages everything, but reads only what is granted. So does a catalog's owner.
AS admin;
SHOW TABLES IN shop.sales;
> sales | big | false
> sales | notes | false
> sales | orders | false
SELECT * FROM shop.sales.orders;
! PERMISSION_DENIED
GRANT USE CATALOG ON CATALOG shop TO users;
GRANT USE SCHEMA ON SCHEMA shop.sales TO g_staff, g_other;

-- A view and a function lend their owner's rights, and no more than their text.
AS g_owner;
GRANT SELECT ON VIEW shop.sales.big TO g_staff;
GRANT EXECUTE ON FUNCTION shop.sales.total TO g_reader;
AS g_reader;
USE shop.sales;
SHOW TABLES;
> sales | big | false
SELECT table_name FROM information_schema.tables;
> big
SELECT * FROM big ORDER BY id;
> 2
> 3
SELECT total();
> 6
SELECT * FROM big JOIN orders USING (id);
! PERMISSION_DENIED
! SELECT on TABLE shop.sales.orders
SELECT * FROM ordes;
! TABLE_NOT_FOUND
EXPLAIN SELECT * FROM orders;
! PERMISSION_DENIED
SHOW GRANTS ON big;
> g_staff | SELECT | TABLE | shop.sales.big | NULL
SHOW GRANTS g_owner ON big;
! PERMISSION_DENIED
GRANT SELECT ON big TO g_other;
! PERMISSION_DENIED
! MANAGE on TABLE shop.sales.big
AS g_other;
SELECT shop.sales.total();
! PERMISSION_DENIED
! EXECUTE on FUNCTION shop.sales.total

-- One who manages a view can neither rewrite it nor hand it to someone with more rights.
AS g_owner;
GRANT MANAGE ON VIEW shop.sales.big TO g_other;
AS g_other;
USE shop.sales;
GRANT SELECT ON big TO g_other;
ALTER VIEW big AS SELECT 1 AS id;
! PERMISSION_DENIED
! lacks ownership on TABLE shop.sales.big
ALTER VIEW big OWNER TO admin;
! PERMISSION_DENIED
ALTER VIEW big SET OWNER USER admin;
! PERMISSION_DENIED
ALTER VIEW big OWNER TO g_other;
SELECT * FROM big;
! PERMISSION_DENIED
! g_other, lacks SELECT on TABLE shop.sales.orders
SELECT table_owner FROM information_schema.tables WHERE table_name = 'big';
> g_other
DROP VIEW big;

-- A partition grant hides the other partitions, with no error.
AS g_owner;
USE shop.sales;
GRANT SELECT ON TABLE orders PARTITION (region = 'eu') TO g_team;
GRANT MODIFY ON TABLE orders PARTITION (region = 'eu', month = 09) TO g_team;
GRANT SELECT ON TABLE orders PARTITION (month > 1) TO g_team;
! INVALID_ARGUMENT
GRANT MANAGE ON TABLE orders PARTITION (month = 1) TO g_team;
! INVALID_ARGUMENT
SHOW GRANTS g_reader ON orders;
> g_team | SELECT | TABLE | shop.sales.orders | region=eu
> g_team | MODIFY | TABLE | shop.sales.orders | month=09/region=eu
AS g_reader;
USE shop.sales;
SELECT * FROM orders ORDER BY id;
> 1 | eu | 7
> 2 | eu | 8
SELECT count(*), max(region) FROM orders WHERE month = 7;
> 1 | eu
SELECT * FROM orders WHERE region = 'us';
SELECT partition_name FROM information_schema.partitions;
> region=eu/month=7
> region=eu/month=8
SHOW TBLPROPERTIES orders ('numRows');
> numRows | NULL
ALTER TABLE orders ADD PARTITION (region = 'eu', month = 9) LOCATION '${data}/orders/region=us/month=7';
! PERMISSION_DENIED
ALTER TABLE orders ADD PARTITION (region = 'eu', month = 9);
ALTER TABLE orders PARTITION (region = 'eu', month = 9) RENAME TO PARTITION (region = 'us', month = 9);
! PERMISSION_DENIED
ALTER TABLE orders DROP PARTITION (month = 7);
! PERMISSION_DENIED
! MODIFY on partition region=eu/month=7
ALTER TABLE orders DROP PARTITION (month = 9);
ALTER TABLE orders ADD COLUMNS (more INT);
! PERMISSION_DENIED

-- That holds too where Spark would take the partitions from the folders.
AS g_owner;
ALTER TABLE shop.sales.orders SET TBLPROPERTIES ('spark.sql.sources.provider' = 'parquet', 'spark.sql.partitionProvider' = 'filesystem');
SELECT count(*) FROM shop.sales.orders;
> 3
AS g_reader;
SELECT count(*) FROM shop.sales.orders;
> 2

-- Grants follow a rename, come back with the table, and do not pass to another of its name.
AS g_owner;
USE shop.sales;
GRANT SELECT ON notes TO g_other;
ALTER TABLE notes RENAME TO memos;
CREATE TABLE notes (id INT);
SHOW GRANTS ON notes;
SHOW GRANTS ON memos;
> g_other | SELECT | TABLE | shop.sales.memos | NULL
DROP TABLE memos;
CREATE TABLE memos (id INT);
SHOW GRANTS ON memos;
DROP FUNCTION total;
CREATE FUNCTION total() RETURN 0;
SHOW GRANTS ON FUNCTION total;

-- A schema's grants reach later tables, and a revoke holds at once.
GRANT ALL PRIVILEGES ON SCHEMA sales TO g_other;
CREATE TABLE later (id INT);
SELECT grantee, privilege_type, inherited_from FROM information_schema.table_privileges WHERE table_name = 'later';
> g_other | ALL PRIVILEGES | SCHEMA shop.sales
AS g_other;
SELECT * FROM shop.sales.later;
DROP TABLE shop.sales.later;
! PERMISSION_DENIED
AS g_owner;
REVOKE ALL PRIVILEGES ON SCHEMA shop.sales FROM g_other;
ALTER TABLE shop.sales.later OWNER TO g_team;
SELECT * FROM shop.sales.later;
! PERMISSION_DENIED
AS g_other;
SELECT * FROM shop.sales.later;
! PERMISSION_DENIED
! USE SCHEMA on SCHEMA shop.sales
AS g_reader;
SELECT * FROM shop.sales.later;

-- In the open catalog, a partition grant governs its table, and a cascade does not get around it.
AS g_owner;
CREATE TABLE plain (id INT);
CREATE TABLE guarded (id INT) PARTITIONED BY (k STRING);
GRANT SELECT ON guarded PARTITION (k = 'a') TO g_reader;
CREATE VIEW leaky AS SELECT * FROM shop.sales.orders;
CREATE FUNCTION same(id INT) RETURN id;
CREATE FUNCTION peek(id INT) RETURN (SELECT max(id) FROM shop.sales.orders);
AS g_other;
SHOW TABLES;
> t_grants | leaky | false
> t_grants | plain | false
ALTER TABLE plain ADD COLUMNS (more INT);
GRANT SELECT ON plain TO g_other;
! PERMISSION_DENIED
ALTER TABLE plain OWNER TO g_other;
! PERMISSION_DENIED
SELECT * FROM guarded;
! PERMISSION_DENIED
DROP DATABASE t_grants CASCADE;
! PERMISSION_DENIED
SELECT * FROM plain;

-- Anyone may read or rewrite an open view, so it runs as its reader.
SELECT * FROM leaky;
! PERMISSION_DENIED

-- So does an open function, and making it a mask does not win its owner's rights.
SELECT peek(1);
! PERMISSION_DENIED
CREATE TABLE own (id INT);
ALTER TABLE own ALTER COLUMN id SET MASK same;
! PERMISSION_DENIED
! EXECUTE on FUNCTION hive.t_grants.same

AS admin;
SELECT DISTINCT action FROM system.access.audit
WHERE principal = 'g_other' AND object_name = 'shop.sales.later' AND outcome = 'DENIED' ORDER BY 1;
> DROP_TABLE
> SELECT
DESCRIBE CATALOG nothing;
! CATALOG_NOT_FOUND
DROP CATALOG shop;
! INVALID_OPERATION
DROP CATALOG main;
! INVALID_ARGUMENT
DROP CATALOG shop CASCADE;
CREATE CATALOG shop;
SHOW GRANTS ON CATALOG shop;
