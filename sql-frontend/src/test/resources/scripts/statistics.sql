DUCKDB COPY (SELECT i::INT AS id, nullif(repeat('é', i % 4), '') AS word, i % 3 = 0 AS flag, (i / 4)::DECIMAL(6,2) AS price, DATE '2024-01-01' + (i % 3)::INT AS day, [i] AS list, i // 10 AS part FROM range(20) r(i)) TO '${data}/parts' (FORMAT parquet, PARTITION_BY (part));
CREATE EXTERNAL TABLE parts (id INT, word STRING, flag BOOLEAN, price DECIMAL(6,2), day DATE, list ARRAY<BIGINT>) PARTITIONED BY (part INT) LOCATION '${data}/parts';
MSCK REPAIR TABLE parts;
ALTER TABLE parts ADD PARTITION (part = 7);
ANALYZE TABLE parts PARTITION (part = 1) COMPUTE STATISTICS FOR COLUMNS id, word;
DESCRIBE FORMATTED parts PARTITION (part = 1) id;
> col_name | id
> data_type | int
> min | 10
> max | 19
> num_nulls | 0
> distinct_count | 10
-- A table's figures need every partition's.
DESCRIBE FORMATTED parts id;
> col_name | id
> data_type | int
ANALYZE TABLE parts PARTITION (part) COMPUTE STATISTICS FOR ALL COLUMNS;
DESCRIBE FORMATTED parts word;
> col_name | word
> data_type | string
> num_nulls | 5
> distinct_count | 3
> avg_col_len | 5
> max_col_len | 6
DESCRIBE FORMATTED parts flag;
> col_name | flag
> data_type | boolean
> num_nulls | 0
> num_trues | 7
> num_falses | 13
DESCRIBE EXTENDED parts price;
> col_name | price
> data_type | decimal(6,2)
> min | 0.00
> max | 4.75
> num_nulls | 0
> distinct_count | 10
ANALYZE TABLE parts COMPUTE STATISTICS NOSCAN;
DESCRIBE FORMATTED parts PARTITION (part = 0) day;
> col_name | day
> data_type | date
> min | 2024-01-01
> max | 2024-01-03
> num_nulls | 0
> distinct_count | 3
ANALYZE TABLE parts COMPUTE STATISTICS FOR COLUMNS list;
! UNSUPPORTED
ANALYZE TABLE parts COMPUTE STATISTICS FOR COLUMNS wrd;
! COLUMN_NOT_FOUND
ANALYZE TABLE parts PARTITION (part = 9) COMPUTE STATISTICS;
! PARTITION_NOT_FOUND

-- Text files do not count their rows, so by its size the table of long lines seems the larger.
DUCKDB COPY (SELECT i, repeat('x', 1000) FROM range(10) r(i)) TO '${data}/few' (FORMAT csv, HEADER false, PER_THREAD_OUTPUT);
DUCKDB COPY (SELECT i FROM range(500) r(i)) TO '${data}/many' (FORMAT csv, HEADER false, PER_THREAD_OUTPUT);
CREATE TABLE few (a INT, pad STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${data}/few';
CREATE TABLE many (b INT) STORED AS TEXTFILE LOCATION '${data}/many';
EXPLAIN SELECT a FROM few JOIN many ON a = b;
> Join inner on a = b
>   Scan t_statistics.few [a]
>   Scan t_statistics.many [b]
ANALYZE TABLES COMPUTE STATISTICS;
SHOW TBLPROPERTIES many ('numRows');
> numRows | 500
EXPLAIN SELECT a FROM few JOIN many ON a = b;
> Join inner on b = a
>   Scan t_statistics.many [b]
>   Scan t_statistics.few [a]
-- Once the files change, the stored count is not believed.
DUCKDB COPY (SELECT i FROM range(5) r(i)) TO '${data}/many/data_0.csv' (FORMAT csv, HEADER false);
EXPLAIN SELECT a FROM few JOIN many ON a = b;
> Join inner on a = b
>   Scan t_statistics.few [a]
>   Scan t_statistics.many [b]
ANALYZE TABLE many COMPUTE STATISTICS NOSCAN;
SHOW TBLPROPERTIES many ('numRows');
> numRows | NULL
SELECT * FROM information_schema.catalogs WHERE catalog_name = 'hive';
> hive
SHOW CATALOGS LIKE 'h*';
> hive
