# Prints what fill.sh stored, and then carries on from it.
forager sql --format csv <<'SQL'
SELECT action, count(*) AS n FROM system.access.audit WHERE action IN ('GRANT', 'CREATE_TABLE') GROUP BY 1 ORDER BY 1;
SHOW CATALOGS; DESCRIBE CATALOG archive; DESCRIBE DATABASE EXTENDED shop;
SELECT table_catalog, table_schema, table_name, table_type FROM information_schema.tables ORDER BY 1, 2, 3;
SHOW CREATE TABLE shop.customers; SHOW CREATE TABLE shop.orders; SHOW CREATE TABLE main.hr.people; SHOW CREATE TABLE main.hr.bill;
DESCRIBE FORMATTED shop.orders amount;
DESCRIBE HISTORY shop.orders; DESCRIBE HISTORY shop.old;
SELECT * FROM shop.customers ORDER BY id; SELECT * FROM shop.orders ORDER BY id; SELECT * FROM shop.totals ORDER BY 1;
SELECT shop.doubled() AS eight, sum(n) AS two FROM shop.clicks;
SHOW USERS; SHOW SERVICE PRINCIPALS; SHOW GROUPS WITH alice;
SHOW GRANTS ON SCHEMA main.hr; SHOW GRANTS ON TABLE main.hr.pay; SHOW GRANTS ON EXTERNAL LOCATION landing; SHOW GRANTS ON CONNECTION crm;
SHOW EXTERNAL LOCATIONS; DESCRIBE CONNECTION crm;
SELECT * FROM main.hr.bill;

UNDROP TABLE shop.dropped; SELECT * FROM shop.dropped;
RESTORE METADATA OF shop.orders TO VERSION 3; SELECT id, dt FROM shop.orders ORDER BY id;
INSERT INTO main.hr.pay VALUES (5, 'us'); REFRESH MATERIALIZED VIEW main.hr.bill; SELECT * FROM main.hr.bill;
INSERT OVERWRITE DIRECTORY 'hdfs://saved/landing/clicks/second' USING json SELECT 10 AS n;
SQL
forager sql --as alice --format csv -e "SELECT * FROM main.hr.people; SELECT * FROM main.hr.pay"
forager secret get etl salt
forager secret list-acls etl

for report in permissions updates events; do forager pipeline $report clicks --format csv; done
forager pipeline show clicks --source
forager pipeline run clicks >/dev/null
forager sql --format csv -e "SELECT * FROM main.hr.clicks ORDER BY n; SELECT * FROM main.hr.click_total"

trap 'forager stop >/dev/null' EXIT
metastore=$(forager start --port 0 --http-port 0 --sql-port off 2>&1 | grep -o 'thrift://[0-9.:]*[0-9]')
FORAGER_TOKEN=$(<token) forager sql --metastore "$metastore" --format csv -e "SELECT session_user() AS by_token"
FORAGER_USER=alice FORAGER_PASSWORD='correct horse' forager sql --metastore "$metastore" --format csv -e "SELECT session_user() AS by_password"
