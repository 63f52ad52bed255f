CREATE TEMPORARY VIEW sales AS VALUES ('eu', 'a', 1), ('eu', 'b', 2), ('us', 'a', 4), (NULL, 'a', 8) t(region, item, n);

-- Grouping sets
SELECT region, item, grouping(item), grouping_id(), sum(n) FROM sales WHERE n < 8 GROUP BY ROLLUP (region, item) ORDER BY 4, 1, 2;
: region string, item string, grouping(item) tinyint, grouping_id() bigint, sum(n) bigint
> eu | a | 0 | 0 | 1
> eu | b | 0 | 0 | 2
> us | a | 0 | 0 | 4
> eu | NULL | 1 | 1 | 3
> us | NULL | 1 | 1 | 4
> NULL | NULL | 1 | 3 | 7
SELECT region, count(region), sum(n) FROM sales GROUP BY region WITH CUBE HAVING region IS NULL ORDER BY grouping__id;
> NULL | 0 | 8
> NULL | 3 | 15
SELECT region, item, sum(n) FROM sales WHERE n > 1 GROUP BY region, item GROUPING SETS (item, (), ()) ORDER BY 3;
> NULL | b | 2
> NULL | a | 12
> NULL | NULL | 14
> NULL | NULL | 14
SELECT grouping(n) FROM sales GROUP BY CUBE (item);
! INVALID_QUERY

-- Windows
SELECT item, sum(n), sum(sum(n)) OVER (), rank() OVER (ORDER BY sum(n)) AS r FROM sales GROUP BY item ORDER BY r;
> b | 2 | 15 | 1
> a | 13 | 15 | 2
SELECT item, n FROM sales QUALIFY row_number() OVER (PARTITION BY item ORDER BY n DESC) = 1 ORDER BY n;
> b | 2
> a | 8
SELECT * FROM (SELECT n, sum(n) OVER (PARTITION BY item) FROM sales) WHERE n = 1;
> 1 | 13
SELECT n FROM sales WHERE rank() OVER (ORDER BY n) = 1;
! INVALID_QUERY
SELECT sum(n) OVER w FROM sales WINDOW w AS w;
! INVALID_QUERY
SELECT item, (SELECT n FROM sales WHERE item = s.item ORDER BY n DESC LIMIT 1) FROM sales s WHERE n < 4 ORDER BY 1;
> a | 8
> b | 2

-- Generators
DUCKDB COPY (FROM (VALUES (1, [10, NULL], MAP {'k': 1}, [{'x': 1, 'y': 'p'}]), (2, [], NULL, NULL)) t(id, list, dict, pairs))
TO '${data}/nested.parquet';
CREATE TEMPORARY VIEW nested AS SELECT * FROM parquet.`${data}/nested.parquet`;
SELECT id, pos, t.value FROM nested LATERAL VIEW OUTER posexplode(list) t AS pos, value;
> 1 | 0 | 10
> 1 | 1 | NULL
> 2 | NULL | NULL
SELECT id, explode(dict) FROM nested;
: id int, key string, value int
> 1 | k | 1
SELECT id, p.* FROM nested, LATERAL inline(pairs) p;
> 1 | 1 | p
SELECT id, col FROM nested LEFT JOIN LATERAL explode(list) ON col > 0 ORDER BY id;
> 1 | 10
> 2 | NULL
SELECT stack(2, 'a', 1, 'b') AS (name, n);
> a | 1
> b | NULL
SELECT 1 + explode(list) FROM nested;
! INVALID_QUERY
DUCKDB COPY (SELECT range(i * 3000) AS list FROM range(4) r(i)) TO '${data}/long.parquet';
SELECT count(*), count(x), sum(x) FROM parquet.`${data}/long.parquet` LATERAL VIEW explode_outer(list) t AS x;
> 18001 | 18000 | 62991000
SELECT * FROM VALUES (1, 5, NULL) t(id, q1, q2) UNPIVOT (amount FOR quarter IN (q1 AS first, q2));
> 1 | first | 5
SELECT count(*), sum(id) FROM range(200000);
> 200000 | 19999900000
SELECT * FROM range(5, 0, -3) t(n);
> 5
> 2
SELECT * FROM range(5, 0);
SELECT count(*) FROM sales TABLESAMPLE (3 ROWS);
> 3
SELECT a, b FROM (SELECT n AS a, n AS b FROM sales WHERE n = 1) GROUP BY GROUPING SETS (a, b) ORDER BY a;
> NULL | 1
> 1 | NULL
SELECT k, c0 FROM VALUES '{"k.1": 7}' t(doc) LATERAL VIEW json_tuple(doc, 'k.1') a AS k LATERAL VIEW json_tuple(doc, 'x') b;
> 7 | NULL
SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY n DESC), listagg(item, '-') WITHIN GROUP (ORDER BY n DESC) FROM sales;
> 5.0 | a-a-b-a
SELECT collect_list(n) OVER (ORDER BY n ROWS 2 PRECEDING) FROM sales ORDER BY n;
> [1]
> [1, 2]
> [1, 2, 4]
> [2, 4, 8]
SELECT * FROM (VALUES 1, 2, 5, NULL) TABLESAMPLE (BUCKET 2 OUT OF 4 ON col1);
> 1
> 5

-- A generator in SELECT runs after grouping, and before windows.
SELECT explode(array(1, 2)), count(*) OVER () ORDER BY 1;
> 1 | 2
> 2 | 2
SELECT explode(array(n, count(*) OVER ())) FROM sales WHERE n = 8;
> 8
> 1
SELECT item, explode(collect_list(n)) AS each FROM sales GROUP BY ALL ORDER BY each DESC LIMIT 1;
> a | 8
SELECT explode(array(n)) AS each FROM sales GROUP BY n, each;
! INVALID_QUERY
SELECT count(*), grouping_id() FROM sales WHERE false GROUP BY GROUPING SETS (());
> 0 | 0
SELECT 7, sum(n) + 7 FROM sales GROUP BY ROLLUP (3 + 4) ORDER BY 1;
> NULL | 22
> 7 | 22
SELECT count(*) OVER (PARTITION BY array(map(item, n))) FROM sales;
! UNSUPPORTED
FROM sales SELECT max(n) WHERE item = 'b';
> 2
SET spark.sql.legacy.setopsPrecedence.enabled=true;
! UNSUPPORTED
