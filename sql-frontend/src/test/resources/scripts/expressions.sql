-- Literals have Spark's types.
SELECT 1 a, -2147483648 b, 2147483648 c, 9223372036854775808 d, 1.50 e, 1e2 f, 1Y g, 1S h, 1L i, 1F j, 1BD k;
: a int, b int, c bigint, d decimal(19,0), e decimal(3,2), f double, g tinyint, h smallint, i bigint, j float, k decimal(1,0)
> 1 | -2147483648 | 2147483648 | 9223372036854775808 | 1.50 | 100.0 | 1 | 1 | 1 | 1.0 | 1
SELECT 200Y;
! INVALID_ARGUMENT
SELECT 'a''b', "c\"d", 'e' 'f', r'\n', '\u4e2d\101\\', X'1ff', 'a""b', NULL, TRUE;
> a'b | c"d | ef | \n | 中A\ | 01ff | a""b | NULL | true
SELECT DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03.5';
> 2024-02-29 | 2024-02-29T01:02:03.500
SELECT DATE '2023-02-29' WHERE false;
! INVALID_CAST

-- Precedence
SELECT 1 + 2 * 3, (1 + 2) * 3, 10 - 2 - 3, - 2 * - 3, 7 DIV 2, 7 % 4, 7 / 2, 1 + 1 = 2, 'a' || 'b' = 'ab';
> 7 | 9 | 5 | 6 | 3 | 3 | 3.5 | true | true
SELECT true OR false AND false, NOT 1 = 2, NOT NOT true, 1 = NULL IS NULL, 2 BETWEEN 1 AND 3 AND false;
> true | true | true | true | false

-- Predicates
SELECT x, x IN (1, NULL), x NOT IN (2, 3), x NOT BETWEEN 2 AND 3, x <=> NULL, x IS DISTINCT FROM 1, x > 1 IS NOT TRUE
FROM VALUES 1, 2, NULL t(x);
> 1 | true | true | true | false | false | true
> 2 | NULL | false | false | false | true | false
> NULL | NULL | NULL | NULL | true | true | true
SELECT (1, 'a') IN ((1, 'b'), (2, 'a')), (1, 'a') IN ((1, 'a'));
> false | true
SELECT 'a_c' LIKE 'a\_c', 'abc' LIKE 'a\_c', 'a%' LIKE 'a!%' ESCAPE '!', 'ABC' ILIKE 'a%', 'abc' RLIKE '^a.c';
> true | false | true | true | true
SELECT 'abc' LIKE ANY ('x%', 'a%'), 'abc' LIKE ALL ('x%', 'a%'), 'abc' NOT LIKE ANY ('x%', 'a%');
> true | false | true
SELECT CASE x WHEN 1 THEN 'one' WHEN 2 THEN 'two' END, CASE WHEN x = 0 THEN 0 ELSE 6 DIV x END FROM VALUES 0, 2 t(x);
> NULL | 0
> two | 3

-- Casts and arithmetic fail as in Spark's ANSI mode.
SELECT CAST('12' AS INT), TRY_CAST('x' AS INT), '1.5'::DECIMAL(3,2), string(1), CAST(1 AS VARCHAR);
> 12 | NULL | 1.50 | 1 | 1
SELECT CAST('x' AS INT);
! INVALID_CAST
SELECT 2147483647 + x FROM VALUES 1 t(x);
! NUMERIC_OVERFLOW
SELECT 1 / 0;
! DIVISION_BY_ZERO
SELECT x FROM (SELECT * FROM VALUES 0, 2 t(x) WHERE x <> 0) WHERE 4 / x > 1;
> 2
SELECT x FROM VALUES double('NaN'), 1D t(x) WHERE x > 1e308 AND x = x;
> NaN

-- Intervals
SELECT DATE '1998-12-01' - INTERVAL '90' DAY (3), DATE '2024-01-31' + INTERVAL 1 MONTH, INTERVAL '1' YEAR + DATE '2024-02-29';
> 1998-09-02 | 2024-02-29 | 2025-02-28
SELECT d + INTERVAL '1 week 2 days', d + INTERVAL '1-2' YEAR TO MONTH, d - 2 * INTERVAL 1 DAY, d + INTERVAL (1 + 1) DAYS
FROM VALUES DATE '2024-01-01' t(d);
> 2024-01-10 | 2025-03-01 | 2023-12-30T00:00 | 2024-01-03
SELECT DATE '2024-01-01' + INTERVAL 90 MINUTES, TIMESTAMP '2024-01-01 00:00:00' + INTERVAL '-1 02:03:04.5' DAY TO SECOND;
> 2024-01-01T01:30 | 2023-12-30T21:56:55.500

-- Forms with keywords
SELECT EXTRACT(YEAR FROM DATE '2024-03-01'), SUBSTRING('abcd' FROM 2 FOR 2), POSITION('c' IN 'abc'), TRIM(LEADING 'x' FROM 'xxax');
> 2024 | bc | 3 | ax
SELECT current_database(), current_date = CAST(now() AS DATE);
> t_expressions | true

-- A zero beside a NULL is no error, and one zero spoils no other row of its batch.
SELECT a / b, CAST(a AS DOUBLE) / CAST(b AS DOUBLE) FROM VALUES (1.00, 4.0), (-2.00, 3.0), (NULL, 0.0), (5.00, NULL) t(a, b);
> 0.250000 | 0.25
> -0.666667 | -0.6666666666666666
> NULL | NULL
> NULL | NULL

SELECT try_divide(a, b), try_divide(CAST(a AS DOUBLE), CAST(b AS DOUBLE)) FROM VALUES (1.00, 8.0), (1.00, 0.0) t(a, b);
> 0.125000 | 0.125
> NULL | NULL
