DUCKDB COPY (SELECT i AS id, i % 100 AS shop, i % 7 AS n FROM range(5000) r(i)) TO '${data}/sales' (FORMAT parquet, PER_THREAD_OUTPUT);
DUCKDB COPY (SELECT i AS shop, i % 10 AS city FROM range(100) r(i)) TO '${data}/shops' (FORMAT parquet, PER_THREAD_OUTPUT);
DUCKDB COPY (SELECT i AS city, 'c' || i AS name FROM range(10) r(i)) TO '${data}/cities' (FORMAT parquet, PER_THREAD_OUTPUT);
CREATE TABLE sales USING parquet LOCATION '${data}/sales';
CREATE TABLE shops USING parquet LOCATION '${data}/shops';
CREATE TABLE cities USING parquet LOCATION '${data}/cities';

-- Filters and column lists reach the scan, through subqueries and groups.
EXPLAIN SELECT total FROM (SELECT shop, sum(n) AS total, max(id) FROM sales GROUP BY shop) WHERE shop = 1 + 2;
> Aggregate $1 = sum(n) by shop
>   Scan t_plans.sales [shop, n] where shop = 3

-- The small tables are joined first, and are the stored side.
EXPLAIN SELECT id FROM cities c, sales s, shops h WHERE s.shop = h.shop AND h.city = c.city AND name = 'c1';
> Join inner on shop = shop
>   Scan t_plans.sales [id, shop]
>   Join inner on city = city
>     Scan t_plans.shops [shop, city]
>     Scan t_plans.cities [city] where name = 'c1'

-- A filter crosses an equality, and makes an outer join inner.
EXPLAIN SELECT id FROM shops h LEFT JOIN sales s ON s.shop = h.shop WHERE s.shop < 5;
> Join inner on shop = shop
>   Scan t_plans.sales [id, shop] where shop < 5
>   Scan t_plans.shops [shop] where shop < 5

EXPLAIN SELECT city FROM shops h WHERE NOT EXISTS (SELECT * FROM sales WHERE shop = h.shop AND n > (SELECT max(city) FROM cities));
> Join right anti on shop = shop
>   Scan t_plans.sales [shop] where n > subquery1()
>   Scan t_plans.shops [shop, city]
> Before that, subquery1():
>   Aggregate $1 = max(city)
>     Scan t_plans.cities [city]

-- A semi join comes before a join that multiplies rows, and stores its keys, not the wider side.
EXPLAIN SELECT * FROM (SELECT id AS k, id % 7 AS a, id % 9 AS b FROM range(1000)) o JOIN range(4000) l ON l.id % 1000 = o.k
WHERE o.k IN (SELECT id FROM range(1500));
> Join inner on $1 = id
>   Compute $1 = (id % 1000)
>     Range of 4000 rows
>   Join left semi on id = id
>     Compute $2 = (id % 7), $3 = (id % 9)
>       Range of 1000 rows
>     Range of 1500 rows
