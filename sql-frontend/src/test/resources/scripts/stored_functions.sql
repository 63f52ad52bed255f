CREATE DATABASE lib;
CREATE VIEW rates AS SELECT * FROM VALUES ('eu', 20), ('us', 7) t(region, rate);
CREATE FUNCTION lib.rate(r STRING COMMENT 'A region' ) RETURNS INT LANGUAGE SQL READS SQL DATA COMMENT '税率 😀'
RETURN SELECT max(rate) FROM rates WHERE region = r;
CREATE FUNCTION gross(net INT, r STRING DEFAULT 'eu') DETERMINISTIC RETURN net + net * lib.rate(r) DIV 100;
SELECT gross(100), gross(x, r), hive.lib.rate('cn') FROM VALUES (200, 'us') t(x, r);
> 120 | 214 | NULL
SELECT gross();
! TYPE_MISMATCH
! takes 1 to 2 arguments
SELECT grose(1);
! FUNCTION_NOT_FOUND
! Did you mean gross?
SELECT lib.rat('eu');
! FUNCTION_NOT_FOUND
! Did you mean lib.rate?

-- A body means the same wherever it is called from, and sees nothing temporary.
CREATE VIEW priced AS SELECT gross(10) AS price;
CREATE TEMPORARY VIEW rates AS SELECT 'eu' AS region, 0 AS rate;
USE lib;
SELECT rate('eu'), price FROM t_stored_functions.priced;
> 20 | 12
CREATE TEMPORARY FUNCTION one() RETURN 1;
CREATE FUNCTION two() RETURN one() + one();
! FUNCTION_NOT_FOUND

CREATE FUNCTION rate(x INT) RETURN x;
! ALREADY_EXISTS
CREATE FUNCTION IF NOT EXISTS rate(x INT) RETURN x;
CREATE OR REPLACE FUNCTION rate(r STRING) RETURN t_stored_functions.gross(1, r);
! INVALID_OBJECT
! calls itself
CREATE OR REPLACE FUNCTION rate(r STRING) RETURN 50;
SELECT * FROM t_stored_functions.priced;
> 15

-- A built-in name is reached with its database.
CREATE FUNCTION upper(s STRING) RETURN named_struct('a b', s);
SELECT upper('a'), lib.upper('a').`a b`;
> A | a
SHOW USER FUNCTIONS;
> lib.rate
> lib.upper
> one
SHOW FUNCTIONS IN t_stored_functions LIKE 'gros*';
> t_stored_functions.gross
SELECT routine_name, routine_definition FROM information_schema.routines WHERE routine_schema = 'lib';
> rate | 50
> upper | named_struct('a b', s)
CREATE FUNCTION rows_of() RETURNS TABLE (x INT) RETURN SELECT 1;
! UNSUPPORTED
CREATE FUNCTION same(a INT, A INT) RETURN 1;
! AMBIGUOUS_NAME
DROP TEMPORARY FUNCTION rate;
! FUNCTION_NOT_FOUND
DROP FUNCTION rate;
DROP FUNCTION IF EXISTS rate;
SELECT * FROM t_stored_functions.priced;
! FUNCTION_NOT_FOUND
