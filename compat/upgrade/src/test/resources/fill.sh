# Fills a home with every kind of object.

# Versions whose events have expired. A home is tidied when it is opened.
forager sql -e "CREATE DATABASE shop COMMENT 'Läden' WITH DBPROPERTIES ('team' = 'sales');
  CREATE TABLE shop.old (id INT); ALTER TABLE shop.old ADD COLUMNS (note STRING)"
forager sql --conf forager.retention=0s -e "SELECT sum(hash(id)) FROM range(200000000)"

forager secret create-scope etl
forager secret put etl salt --string-value pepper

forager sql <<'SQL'
CREATE USER alice PASSWORD 'correct horse';
CREATE USER gone; ALTER USER gone DISABLE;
CREATE SERVICE PRINCIPAL nightly; GRANT USE ON SERVICE PRINCIPAL nightly TO admin;
CREATE GROUP staff; CREATE GROUP analysts;
ALTER GROUP staff ADD GROUP analysts; ALTER GROUP analysts ADD USER alice;

CREATE TABLE shop.customers (id INT, name STRING NOT NULL, tier STRING DEFAULT 'basic', CONSTRAINT who PRIMARY KEY (id))
  CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS STORED AS ORC;
INSERT INTO shop.customers (id, name) VALUES (1, '顧客'), (2, 'Zoë');
CREATE TABLE shop.orders (id BIGINT COMMENT 'The key', customer INT, amount DECIMAL(9,2), tags MAP<STRING,ARRAY<INT>>,
  CONSTRAINT buyer FOREIGN KEY (customer) REFERENCES shop.customers (id), CONSTRAINT priced CHECK (amount > 0))
  PARTITIONED BY (dt DATE);
INSERT INTO shop.orders VALUES (1, 1, 12.50, map('a', array(1, 2)), DATE '2027-01-01'), (2, 2, 3, NULL, DATE '2027-01-02'),
  (3, 2, 7, NULL, DATE '2027-01-03'), (4, 1, 1, NULL, NULL);
INSERT OVERWRITE shop.orders PARTITION (dt = '2027-01-02') VALUES (2, 2, 4, NULL);
ANALYZE TABLE shop.orders COMPUTE STATISTICS FOR COLUMNS id, amount;
ALTER TABLE shop.orders DROP PARTITION (dt = '2027-01-03');
CREATE VIEW shop.totals AS SELECT customer, sum(amount) AS total FROM shop.orders GROUP BY customer;
CREATE FUNCTION shop.doubled(x INT DEFAULT 4) RETURN x * 2;
CREATE TABLE shop.dropped STORED AS AVRO AS SELECT 42 AS answer;
DROP TABLE shop.dropped;

CREATE EXTERNAL LOCATION landing URL 'hdfs://saved/landing';
INSERT OVERWRITE DIRECTORY 'hdfs://saved/landing/clicks/first' USING json SELECT * FROM VALUES (1), (2), (-1) t(n);
CREATE EXTERNAL TABLE shop.clicks (n INT) STORED AS JSONFILE LOCATION 'hdfs://saved/landing/clicks/first';

CREATE CATALOG archive COMMENT 'Cold';
CREATE SCHEMA main.hr;
CREATE FUNCTION main.hr.salted(v STRING) RETURN md5(v || secret('etl', 'salt'));
CREATE FUNCTION main.hr.near(region STRING) RETURN region = 'eu' OR NOT is_account_group_member('staff');
CREATE TABLE main.hr.people (email STRING MASK main.hr.salted, region STRING) WITH ROW FILTER main.hr.near ON (region);
INSERT INTO main.hr.people VALUES ('a@example.com', 'eu'), ('b@example.com', 'us');
CREATE TABLE main.hr.pay PARTITIONED BY (region) AS SELECT * FROM VALUES (10, 'eu'), (20, 'us') t(amount, region);
CREATE MATERIALIZED VIEW main.hr.bill SCHEDULE CRON '0 0 6 1 1 ? 2099' AS SELECT sum(amount) AS total FROM main.hr.pay;
GRANT USE CATALOG ON CATALOG main TO users;
GRANT USE SCHEMA, CREATE TABLE, CREATE MATERIALIZED VIEW ON SCHEMA main.hr TO nightly;
GRANT USE SCHEMA ON SCHEMA main.hr TO staff;
GRANT SELECT ON TABLE main.hr.people TO staff;
GRANT SELECT ON TABLE main.hr.pay PARTITION (region = 'eu') TO alice;
GRANT READ FILES ON EXTERNAL LOCATION landing TO nightly;

CREATE CONNECTION crm TYPE postgresql OPTIONS (host '127.0.0.1', user 'reader', password 'not in use');
GRANT USE CONNECTION ON CONNECTION crm TO nightly;
CREATE FOREIGN CATALOG leads USING CONNECTION crm OPTIONS (database 'leads');
SQL

forager secret put-acl etl nightly READ
forager token --user alice --comment laptop >token

cat >clicks.sql <<'SQL'
CREATE OR REFRESH STREAMING TABLE clicks (CONSTRAINT positive EXPECT (n > 0) ON VIOLATION DROP ROW)
AS SELECT n FROM STREAM read_files('${landing}', format => 'json');
CREATE OR REFRESH MATERIALIZED VIEW click_total AS SELECT sum(n) AS total, length(:salt) AS salt FROM clicks;
SQL
forager pipeline create clicks clicks.sql --target main.hr --run-as nightly \
  --set landing=hdfs://saved/landing/clicks --set 'salt={{secrets/etl/salt}}'
forager pipeline share clicks analysts CAN_RUN
forager pipeline run clicks
forager sql -e "GRANT SELECT ON TABLE main.hr.clicks TO admin; GRANT SELECT ON TABLE main.hr.click_total TO admin"
