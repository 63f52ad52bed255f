-- case-changes
SELECT max(upper(o_comment)), min(lower(o_comment)) FROM orders

-- trim-pad
SELECT max(trim(o_comment)), min(lpad(o_comment, 90, '*')), max(reverse(o_comment)) FROM orders

-- replace
SELECT sum(length(replace(o_comment, 'the', 'a'))), sum(instr(o_comment, 'ly')), max(translate(o_comment, 'abc', 'xyz')) FROM orders

-- split
SELECT max(split_part(o_comment, ' ', 2)), sum(size(split(o_comment, ' '))) FROM orders
-- duckdb
SELECT max(split_part(o_comment, ' ', 2)), sum(len(split(o_comment, ' '))) FROM orders

-- regexp-match
SELECT count(*) FROM orders WHERE o_comment RLIKE 'quick[a-z]+ (fin|reg)[a-z]* '
-- duckdb
SELECT count(*) FROM orders WHERE regexp_matches(o_comment, 'quick[a-z]+ (fin|reg)[a-z]* ')

-- regexp-extract
SELECT max(regexp_extract(o_comment, '([a-z]+)ly', 1)) FROM orders

-- regexp-replace
SELECT sum(length(regexp_replace(o_comment, '[aeiou]+', '_'))) FROM orders
-- duckdb
SELECT sum(length(regexp_replace(o_comment, '[aeiou]+', '_', 'g'))) FROM orders

-- digests
SELECT max(md5(o_comment)), max(sha2(o_comment, 256)) FROM orders
-- duckdb
SELECT max(md5(o_comment)), max(sha256(o_comment)) FROM orders

-- to-text
SELECT max(CAST(o_orderkey AS STRING)), max(CAST(o_totalprice AS STRING)), max(CAST(o_custkey * 1.5e-3 AS STRING)) FROM orders

-- from-text
SELECT sum(CAST(CAST(o_orderkey AS STRING) AS BIGINT)), sum(CAST(CAST(o_totalprice AS STRING) AS DOUBLE)), sum(CAST(CAST(o_totalprice AS STRING) AS DECIMAL(15, 2))) FROM orders

-- date-parts
SELECT sum(year(t)), sum(month(t)), sum(hour(t)), max(date_trunc('month', t)) FROM (SELECT timestamp_seconds(o_orderkey * 100) AS t FROM orders) t
-- duckdb
SELECT sum(year(t)), sum(month(t)), sum(hour(t)), max(date_trunc('month', t)::TIMESTAMP) FROM (SELECT make_timestamp(o_orderkey * 100000000) AS t FROM orders) t

-- date-math
SELECT sum(datediff(l_receiptdate, l_shipdate)), max(date_add(l_shipdate, l_linenumber)) FROM lineitem
-- duckdb
SELECT sum(l_receiptdate - l_shipdate), max(l_shipdate + l_linenumber) FROM lineitem

-- date-format
SELECT max(date_format(timestamp_seconds(o_orderkey * 100), 'yyyy-MM-dd HH:mm')) FROM orders
-- duckdb
SELECT max(strftime(make_timestamp(o_orderkey * 100000000), '%Y-%m-%d %H:%M')) FROM orders

-- date-parse
SELECT max(to_timestamp(s, 'yyyy-MM-dd HH:mm:ss')), min(CAST(s AS TIMESTAMP)) FROM (SELECT CAST(timestamp_seconds(o_orderkey * 100) AS STRING) AS s FROM orders) t
-- duckdb
SELECT max(strptime(s, '%Y-%m-%d %H:%M:%S')), min(CAST(s AS TIMESTAMP)) FROM (SELECT CAST(make_timestamp(o_orderkey * 100000000) AS STRING) AS s FROM orders) t

-- math
SELECT sum(sqrt(l_partkey)), sum(ln(l_partkey)), sum(abs(l_partkey - 1000)), sum(floor(l_extendedprice)) FROM lineitem

-- round
SELECT sum(round(l_extendedprice, 1)), max(round(l_partkey / 7, 2)), sum(greatest(l_partkey, l_suppkey)) FROM lineitem

-- decimal-division
SELECT max(l_extendedprice / l_quantity) FROM lineitem

-- nulls
SELECT sum(coalesce(nullif(l_linenumber, 1), l_suppkey)), count(nullif(l_partkey % 3, 0)), sum(if(l_tax > 0.03, l_quantity, 0)) FROM lineitem

-- json
SELECT max(get_json_object(j, '$.c')) FROM (SELECT '{"k": ' || o_orderkey || ', "c": "' || o_comment || '"}' AS j FROM orders) t
-- duckdb
SELECT max(j ->> '$.c') FROM (SELECT '{"k": ' || o_orderkey || ', "c": "' || o_comment || '"}' AS j FROM orders) t

-- arrays
SELECT sum(array_max(transform(array(o_orderkey, o_custkey, 5), x -> x + 1))), count_if(array_contains(array(o_orderkey, o_custkey), 7)) FROM orders
-- duckdb
SELECT sum(list_max(list_transform([o_orderkey, o_custkey, 5], lambda x: x + 1))), count_if(list_contains([o_orderkey, o_custkey], 7)) FROM orders

-- explode
SELECT w, count(*) FROM orders LATERAL VIEW explode(split(o_comment, ' ')) t AS w GROUP BY w ORDER BY 2 DESC, 1 LIMIT 5
-- duckdb
SELECT w, count(*) FROM (SELECT unnest(split(o_comment, ' ')) AS w FROM orders) GROUP BY w ORDER BY 2 DESC, 1 LIMIT 5

-- statistics
SELECT l_shipmode, stddev(l_extendedprice), corr(l_quantity, l_extendedprice) FROM lineitem GROUP BY 1

-- median
SELECT l_shipmode, median(l_partkey) FROM lineitem GROUP BY 1

-- max-by
SELECT sum(k) FROM (SELECT max_by(o_custkey, o_orderkey) AS k FROM orders GROUP BY o_clerk) t

-- collect
SELECT max(size(l)) FROM (SELECT collect_list(o_orderkey) AS l FROM orders GROUP BY o_custkey) t
-- duckdb
SELECT max(len(l)) FROM (SELECT list(o_orderkey) AS l FROM orders GROUP BY o_custkey) t
