CREATE TEMPORARY VIEW staff AS SELECT * FROM VALUES
  (1, NULL, 'a', 10), (2, 1, 'a', 10), (3, 1, 'b', 0), (4, 3, 'b', 5) t(id, boss, team, pay);

WITH RECURSIVE chain AS (
  SELECT id, 0 AS depth, string(id) AS path FROM staff WHERE boss IS NULL
  UNION ALL
  SELECT s.id, depth + 1, path || '/' || s.id FROM chain c JOIN staff s ON s.boss = c.id)
SELECT depth, path FROM chain ORDER BY ALL DESC;
> 2 | 1/3/4
> 1 | 1/3
> 1 | 1/2
> 0 | 1
WITH RECURSIVE ring(n) AS (VALUES 0 UNION SELECT (n + 1) % 3 FROM ring) SELECT sum(n), (SELECT count(*) FROM ring) FROM ring;
> 3 | 3
WITH RECURSIVE r(n) AS (VALUES 0 UNION ALL SELECT n + 1 FROM r) SELECT * FROM r;
! LIMIT_EXCEEDED
! 100 levels
WITH RECURSIVE r(n) MAX RECURSION LEVEL 400 AS (VALUES 1 UNION ALL SELECT n + 1 FROM r WHERE n < 366) SELECT max(n) FROM r;
> 366
WITH RECURSIVE r(n) AS (VALUES 0 UNION ALL SELECT max(n) FROM r) SELECT * FROM r;
! INVALID_QUERY
WITH drawn AS (SELECT rand() AS x FROM staff) SELECT count(*) FROM (TABLE drawn UNION TABLE drawn);
> 4

SELECT id, count(DISTINCT pay) OVER (), sum(DISTINCT pay) OVER (PARTITION BY team ORDER BY id),
  max_by(id, pay) FILTER (WHERE id > 2) OVER () FROM staff ORDER BY id;
> 1 | 3 | 10 | 4
> 2 | 3 | 10 | 4
> 3 | 3 | 0 | 4
> 4 | 3 | 5 | 4
SELECT sum(10 / pay) FILTER (WHERE pay > 0) FROM staff;
> 4.0
SELECT team FROM staff s GROUP BY team HAVING EXISTS (SELECT 1 FROM staff WHERE pay > max(s.pay));
> b
SELECT id, pay >= ALL (SELECT pay FROM staff), id < ANY (SELECT boss FROM staff) FROM staff WHERE id IN (2, 3) ORDER BY 1;
> 2 | true | true
> 3 | false | NULL
SELECT id, (SELECT count(*) FROM (SELECT id FROM staff WHERE boss = o.id) a FULL JOIN (SELECT id FROM staff WHERE team = o.team) b USING (id))
FROM staff o ORDER BY id;
> 1 | 3
> 2 | 2
> 3 | 2
> 4 | 2
SELECT pay + id FROM staff WHERE id = 1 GROUP BY id + pay;
> 11

SELECT * FROM VALUES (1, 2, 3, NULL, NULL, NULL) t(a1, b1, a2, b2, a3, b3)
UNPIVOT ((a, b) FOR year IN ((a1, b1) AS first, (a2, b2), (a3, b3))) ORDER BY a;
> first | 1 | 2
> a2_b2 | 3 | NULL
SELECT * EXCEPT (id, s.x) FROM (SELECT 1 AS id, named_struct('x', 2, 'y', 3) AS s);
: s struct<y:int>
> {y=3}
SELECT /* outer /* inner */ still */ 1 << 2 + 1, -8 >> 1, overlay('abcd' PLACING 'x' FROM 2 FOR 2), n
FROM (SELECT 1) LATERAL VIEW explode(array(7)) t n;
> 8 | -4 | axd | 7

-- Hive's short interval, which in Spark's SQL may be an alias.
SELECT (d + 2 months), d + 1 day FROM VALUES DATE '2024-01-31' t(d) WHERE d - 30 days < DATE 'today';
: (d + 2 months) date, day date
> 2024-03-31 | 2024-02-01
SET hive.support.quoted.identifiers=none;
SELECT `(boss|team)?+.+` FROM staff WHERE id = 4;
: id int, pay int
> 4 | 5
RESET hive.support.quoted.identifiers;

SELECT window.start, count(*) FROM VALUES '2024-01-01 10:05:00', '2024-01-01 10:35:00', NULL t(seen)
GROUP BY window(seen, '1 hour', '30 minutes') ORDER BY 1;
> 2024-01-01T09:30 | 1
> 2024-01-01T10:00 | 2
> 2024-01-01T10:30 | 1
SELECT mask_first_n('Ab-12345'), mask_show_last_n('Ab-12345', 2), trunc(-12.78, 1), trunc(1278, -2), isnottrue(NULL),
  sort_array_by(array(struct(1, 'b'), struct(2, 'c'), struct(3, 'a')), 'col2', 'DESC').col1;
> Xx-n2345 | Xx-nnn45 | -12.70 | 1200 | true | [2, 1, 3]

DUCKDB COPY (SELECT 1 AS n) TO '${data}/one.parquet';
DUCKDB COPY (SELECT unnest([2, 3]) AS n) TO '${data}/two.parquet';
CREATE TEMPORARY VIEW files USING parquet OPTIONS (path '${data}');
CACHE TABLE totals AS SELECT sum(n) AS `sum-n`, count(*) AS `2024` FROM files;
SELECT `sum-n`, `2024` FROM totals;
> 6 | 3
UNCACHE TABLE totals;
CREATE TABLE parts USING parquet LOCATION '${data}';
SELECT substring_index(input_file_name(), '/', -1), count(*) FROM parts GROUP BY 1 ORDER BY 1;
> one.parquet | 1
> two.parquet | 2
SELECT p.* FROM parts p JOIN parts q USING (n) WHERE q.INPUT__FILE__NAME LIKE '%one.parquet';
> 1
SELECT input_file_name() FROM parts p JOIN parts q USING (n);
! UNSUPPORTED

SELECT m, count(*) FROM VALUES map('a', 1, 'b', 2), map('b', 2, 'a', 1), NULL t(m) GROUP BY m ORDER BY 2;
> NULL | 1
> {a=1, b=2} | 2
SELECT DISTINCT array(m) FROM VALUES map('a', 1, 'b', 2), map('b', 2, 'a', 1) t(m);
> [{a=1, b=2}]
SELECT max(n) FROM (SELECT row_number() OVER (PARTITION BY team) AS n FROM staff);
> 2
CREATE VIEW spans AS SELECT DATE '2024-01-05' - DATE '2024-01-01' AS took;
SELECT int(took) FROM spans;
> 4
SET TIME ZONE INTERVAL -2 HOURS;
SELECT current_timezone(), TIMESTAMP '2024-01-01 12:00:00Z', CAST('2024-01-01 12:00:00Z' AS TIMESTAMP_NTZ);
> -02:00 | 2024-01-01T10:00 | 2024-01-01T12:00
SELECT TRANSFORM(id) USING 'cat' FROM staff;
! UNSUPPORTED
FROM staff |> SELECT id;
! UNSUPPORTED
SELECT 1 + FROM staff;
! SYNTAX_ERROR
! expected a name or value
SELECT count(*) OVER (ORDER BY x RANGE BETWEEN CURRENT ROW AND 1.1 FOLLOWING) FROM VALUES 0F, 1.1F t(x) ORDER BY x;
> 2
> 1
CREATE TEMPORARY MACRO twice(x INT) x * 2;
CREATE TEMP FUNCTION thrice(x INT) RETURN twice(x) + x;
SELECT thrice(2);
> 6
DROP TEMPORARY MACRO twice;
SELECT twice(1);
! FUNCTION_NOT_FOUND
INSERT INTO staff SELEC 1;
! SYNTAX_ERROR
EXPLAIN INSERT INTO staff SELECT 1;
! UNSUPPORTED
