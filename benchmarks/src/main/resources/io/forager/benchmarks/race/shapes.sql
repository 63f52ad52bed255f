-- many-groups
SELECT count(*), max(n) FROM (SELECT l_partkey, l_suppkey, l_linenumber, count(*) AS n FROM lineitem GROUP BY 1, 2, 3) t

-- string-keys
SELECT count(*), max(n) FROM (SELECT o_comment, count(*) AS n FROM orders GROUP BY 1) t

-- count-distinct
SELECT l_shipmode, count(DISTINCT l_partkey) FROM lineitem GROUP BY 1

-- top-n
SELECT l_orderkey, l_linenumber, l_extendedprice FROM lineitem ORDER BY 3 DESC, 1, 2 LIMIT 100

-- sort
SELECT o_orderkey FROM orders ORDER BY o_clerk, o_totalprice, o_orderkey LIMIT 10 OFFSET 1400000

-- strings
SELECT max(upper(substring(o_comment, 3, 12))), sum(length(o_comment)), min(concat(o_clerk, o_comment)) FROM orders

-- case
SELECT sum(CASE WHEN l_quantity < 10 THEN l_extendedprice WHEN l_tax > 0.04 THEN l_discount ELSE 0 END) FROM lineitem

-- doubles
SELECT year(l_shipdate), avg(CAST(l_extendedprice AS DOUBLE) / l_linenumber), avg(l_partkey % 7) FROM lineitem GROUP BY 1

-- window
SELECT sum(r), max(s) FROM (SELECT rank() OVER w AS r, sum(o_totalprice) OVER w AS s FROM orders WINDOW w AS (PARTITION BY o_custkey ORDER BY o_orderdate)) t

-- outer-join
SELECT count(*), count(o_orderkey), sum(l_quantity) FROM lineitem LEFT JOIN orders ON l_orderkey = o_orderkey AND o_orderstatus = 'F'

-- except
SELECT count(*) FROM (SELECT l_orderkey FROM lineitem EXCEPT SELECT o_orderkey FROM orders WHERE o_totalprice > 100000) t

-- point-lookup
SELECT * FROM lineitem WHERE l_orderkey = 4000001

-- fetch
SELECT * FROM lineitem WHERE l_orderkey <= 500000

-- like
SELECT count(*) FROM orders WHERE o_comment LIKE '%fur_ously%pack%' OR o_comment LIKE 'the%s' OR o_clerk LIKE '%0042'

-- distincts
SELECT count(DISTINCT l_partkey), count(DISTINCT l_suppkey), sum(l_quantity) FROM lineitem

-- distinct-strings
SELECT count(DISTINCT l_comment) FROM lineitem

-- skewed-groups
SELECT count(*), max(n) FROM (SELECT CASE WHEN l_tax < 0.07 THEN NULL ELSE l_partkey * 7919 END AS k, sum(l_quantity) AS n FROM lineitem GROUP BY 1) t

-- top-groups
SELECT l_partkey, sum(l_extendedprice) AS s, min(l_shipdate), max(l_shipmode) FROM lineitem GROUP BY 1 ORDER BY s DESC, 1 LIMIT 10

-- cube
SELECT l_returnflag, l_shipmode, l_linenumber, sum(l_quantity), count(*) FROM lineitem GROUP BY CUBE (l_returnflag, l_shipmode, l_linenumber)

-- top-strings
SELECT l_comment, l_orderkey, l_linenumber FROM lineitem ORDER BY 1 DESC, 2, 3 LIMIT 20

-- top-wide
SELECT * FROM lineitem ORDER BY l_shipdate, l_orderkey, l_linenumber LIMIT 10

-- top-per-group
SELECT count(*), sum(l_partkey) FROM (SELECT l_partkey, row_number() OVER (PARTITION BY l_suppkey ORDER BY l_extendedprice DESC, l_orderkey, l_linenumber) AS n FROM lineitem) t WHERE n <= 3

-- moving-window
SELECT max(a), min(b) FROM (SELECT avg(o_totalprice) OVER (ORDER BY o_orderkey ROWS BETWEEN 100 PRECEDING AND CURRENT ROW) AS a, o_totalprice - lag(o_totalprice) OVER (ORDER BY o_orderkey) AS b FROM orders) t

-- window-total
SELECT max(l_quantity / s) FROM (SELECT l_quantity, sum(l_quantity) OVER (PARTITION BY l_suppkey) AS s FROM lineitem) t

-- full-join
SELECT count(*), count(c_custkey), count(o_orderkey), max(c_name) FROM customer FULL JOIN orders ON c_custkey = o_custkey AND o_totalprice > 200000

-- large-join
SELECT count(*), sum(ps_supplycost * l_quantity) FROM lineitem JOIN partsupp ON l_partkey = ps_partkey AND l_suppkey = ps_suppkey

-- string-join
SELECT count(*) FROM orders a JOIN orders b ON a.o_comment = b.o_comment AND a.o_orderkey < b.o_orderkey

-- range-join
SELECT count(*) FROM supplier a JOIN customer b ON b.c_acctbal BETWEEN a.s_acctbal AND a.s_acctbal + 1 WHERE s_nationkey = 3

-- intersect
SELECT count(*) FROM (SELECT l_partkey, l_suppkey FROM lineitem INTERSECT SELECT ps_partkey, ps_suppkey FROM partsupp WHERE ps_availqty > 5000) t

-- union
SELECT count(*) FROM (SELECT o_custkey, o_orderdate FROM orders UNION SELECT l_suppkey, l_shipdate FROM lineitem WHERE l_quantity < 10) t

-- in-list
SELECT count(*), sum(l_quantity) FROM lineitem WHERE l_orderkey IN (7, 100003, 2500001, 4000001, 5999975)

-- first-rows
SELECT count(*) FROM (SELECT * FROM lineitem LIMIT 100) t

-- count-rows
SELECT count(*), min(l_shipdate), max(l_orderkey) FROM lineitem
