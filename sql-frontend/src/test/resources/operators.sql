-- Queries that Forager and DuckDB spell alike. Rows are compared in order if a query ends in ORDER BY.
SELECT count(*), count(small), sum(small), sum(price), sum(huge), min(name), max(name), min(day), max(ratio) FROM facts;
SELECT colour, flag, count(*), count(price), sum(price * price), min(price), max(name), max(huge) FROM facts GROUP BY colour, flag;
SELECT dense, count(*), sum(price), min(colour) FROM facts GROUP BY dense;
SELECT sparse, count(small), max(small) FROM facts GROUP BY sparse;
SELECT -id, sum(small) FROM facts GROUP BY -id;
SELECT name, small, sum(huge), min(ratio) FROM facts GROUP BY name, small;
SELECT huge, count(*) FROM facts GROUP BY huge;
SELECT ratio, count(*) FROM facts GROUP BY ratio;
SELECT count(*), sum(price), max(name), count(DISTINCT name) FROM facts WHERE id < 0;
SELECT count(DISTINCT sparse) FROM facts;
SELECT colour, count(DISTINCT name), sum(DISTINCT small), count(*), min(price), count(DISTINCT dense) FILTER (WHERE flag) FROM facts GROUP BY colour;
SELECT small, sum(price) FILTER (WHERE colour = 'red'), count(*) FILTER (WHERE flag) FROM facts GROUP BY small;
SELECT f.id, g.name, g.huge FROM facts f JOIN facts g ON f.dense = g.id;
SELECT f.id, g.id FROM facts f JOIN facts g ON f.sparse = g.sparse AND f.small < g.small;
SELECT f.id, g.id, g.colour FROM facts f LEFT JOIN facts g ON f.name = g.name AND f.small = g.small AND g.flag;
SELECT f.id, f.price, g.id, g.name FROM facts f FULL JOIN facts g ON f.dense = g.id * 2 AND f.small <> g.small;
SELECT f.id, g.id FROM (SELECT * FROM facts WHERE id < 9000) f LEFT JOIN facts g ON f.sparse = g.sparse;
SELECT id FROM facts f WHERE EXISTS (SELECT 1 FROM facts g WHERE g.dense = f.dense AND g.small > f.small);
SELECT id FROM facts f WHERE NOT EXISTS (SELECT 1 FROM facts g WHERE g.name = f.name AND g.id < f.id);
SELECT id FROM facts WHERE sparse IN (SELECT sparse FROM facts WHERE id % 1000 = 7);
SELECT id FROM facts WHERE id < 500 AND id NOT IN (SELECT dense FROM facts WHERE dense IS NOT NULL);
SELECT f.colour, count(*) FROM facts f JOIN (SELECT * FROM facts WHERE id < 30) g ON f.colour = g.colour GROUP BY f.colour;
SELECT count(*) FROM (SELECT * FROM facts WHERE id < 5000) f, (SELECT * FROM facts WHERE id < 200) g WHERE f.price < g.price;
SELECT id, name, price FROM facts ORDER BY name DESC NULLS FIRST, price NULLS LAST, id;
SELECT id, huge, ratio FROM facts ORDER BY flag NULLS FIRST, huge DESC NULLS LAST, ratio NULLS FIRST, id DESC;
SELECT id, sparse FROM facts ORDER BY sparse NULLS LAST, id LIMIT 10;
SELECT id, name FROM facts ORDER BY colour DESC NULLS FIRST, name NULLS FIRST, id LIMIT 5000 OFFSET 4000;
SELECT id FROM facts ORDER BY ratio DESC NULLS LAST, id DESC LIMIT 7;
SELECT id, CASE WHEN small < 3 THEN name WHEN flag THEN colour END, coalesce(small, dense, -1), price * 3 - price, flag OR small > 5, flag AND small > 5 FROM facts;
SELECT id FROM facts WHERE dense BETWEEN 100 AND 20000 AND price > 10.5 AND price <= 700 AND NOT (colour IN ('red', 'blue'));
SELECT id FROM facts WHERE small <> 0 AND 100 % small = 1;
SELECT id FROM facts WHERE CAST(id * 7 AS STRING) LIKE '%12%3%';
SELECT id, name FROM facts WHERE name LIKE '%é%1_' UNION ALL SELECT dense, colour FROM facts WHERE ratio > 99;

-- Enough groups to be put aside in runs, with keys that share a dictionary.
SELECT count(*), sum(n), max(n), min(name), count(colour) FROM (SELECT f.sparse, f.small, g.name, g.colour, k, count(*) AS n
  FROM facts f JOIN facts g ON f.dense = g.id, (VALUES (1), (2), (3), (4), (5), (6)) v(k) GROUP BY 1, 2, 3, 4, 5) t;
SELECT colour, small, flag, grouping(flag), count(*), sum(price), max(name), avg(dense) FROM facts GROUP BY CUBE (colour, small, flag);
SELECT name, small, count(*) FILTER (WHERE flag), min(day) FROM facts GROUP BY GROUPING SETS ((name, small), (name), (small), (small), ());
SELECT colour, count(DISTINCT name), count(DISTINCT dense) FILTER (WHERE flag), sum(DISTINCT small), count(*), max(huge) FROM facts GROUP BY 1;

-- One aggregation, used several times.
WITH totals AS (SELECT dense, sum(price) AS total FROM facts GROUP BY 1)
SELECT count(*), sum(a.total), sum(b.total) FROM totals a JOIN totals b ON a.dense = b.dense + 1 WHERE a.total < (SELECT max(total) FROM totals);
SELECT id, sum(price) OVER (PARTITION BY name, flag), count(ratio) OVER (PARTITION BY colour), max(name) OVER () FROM facts;

-- A cutoff reaches the scan, but not through a join that keeps unmatched rows.
SELECT id, name, price FROM facts ORDER BY price DESC NULLS LAST, id LIMIT 20;
SELECT id, huge FROM facts ORDER BY huge NULLS FIRST, id LIMIT 3000;
SELECT id, huge FROM facts ORDER BY huge DESC NULLS LAST, id LIMIT 30;
SELECT id, day FROM facts ORDER BY id LIMIT 5;
SELECT id, name FROM facts ORDER BY name DESC NULLS LAST, id LIMIT 7;
SELECT f.dense, g.id FROM facts f RIGHT JOIN (SELECT id FROM facts WHERE id < 40) g ON f.dense = g.id ORDER BY 1 NULLS FIRST, 2 LIMIT 25;

-- Inequalities search the right side.
SELECT f.id, g.id FROM facts f JOIN (SELECT * FROM facts WHERE id < 300) g ON f.dense BETWEEN g.dense AND g.dense + g.small;
SELECT f.id, g.id FROM facts f FULL JOIN (SELECT * FROM facts WHERE id < 300) g ON g.price > f.price AND g.price < f.price + 0.05;
SELECT count(*), sum(g.id) FROM facts f JOIN (SELECT * FROM facts WHERE id < 40) g ON f.name >= g.name AND g.ratio <= f.ratio AND f.huge < g.huge;
SELECT count(*) FROM facts f WHERE NOT EXISTS (SELECT 1 FROM facts g WHERE g.id < 99 AND g.day > f.day AND g.sparse < f.sparse);

SELECT colour, median(dense), percentile_cont(0.9) WITHIN GROUP (ORDER BY small) FROM facts GROUP BY 1 ORDER BY 1 NULLS FIRST;
SELECT id, round(price, 1), floor(-price), ceil(price), upper(colour || name), CAST(-price AS STRING), CAST(day AS STRING) FROM facts;

-- Extremes alone, for which row groups are skipped, and beside calls that need every row.
SELECT min(id), max(id), max(dense), min(sparse), max(small), min(price), max(huge), min(huge), max(ratio), min(name), max(name), max(colour), min(flag), max(day) FROM facts;
SELECT max(id), min(name), count(name), sum(dense), max(dense), min(day), count(*), count(DISTINCT colour) FROM facts WHERE small = 3;
SELECT max(id) FILTER (WHERE flag), min(id), max(flag), max(day) FROM facts WHERE day < DATE '1990-01-01';
