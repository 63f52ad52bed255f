mkdir -p data/{logs,events,clicks/day=1}
forager sql -e "$orders INSERT OVERWRITE DIRECTORY '$PWD/exported' USING parquet SELECT 1 AS id;
  CREATE TABLE orders PARTITIONED BY (dt) AS SELECT 1 AS id, 12.00 AS amount, DATE '2024-01-01' AS dt"
for copy in events clicks/day=1; do cp exported/*.parquet "data/$copy/part-0.parquet"; done
