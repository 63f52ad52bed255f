SELEC 1;
! SYNTAX_ERROR
! Did you mean SELECT?
! line 1, column 1
SELECT a
FROM t WHERE;
! SYNTAX_ERROR
! ends too soon
! line 2, column 13
SELECT * FORM t;
! SYNTAX_ERROR
! Did you mean FROM?
SELECT a, FROM t;
! SYNTAX_ERROR
! at 'FROM'
SELECT 1 FROM t GROUP a;
! SYNTAX_ERROR
! expected BY
SELECT 'open;
! SYNTAX_ERROR
! not closed
SELECT 1; SELECT 2;
! SYNTAX_ERROR
CREATE TABLE orders (amount INT);
SELECT * FROM ordres;
! TABLE_NOT_FOUND
! Table t_errors.ordres does not exist. Did you mean orders?
SELECT * FROM t_erors.orders;
! DATABASE_NOT_FOUND
! Did you mean t_errors?
SELECT o.amuont FROM orders o;
! COLUMN_NOT_FOUND
! Did you mean o.amount?
SELECT substrng('a', 1);
! FUNCTION_NOT_FOUND
! Did you mean substring?
SELECT 1 FROM orders WHERE amount = DATE '2024-01-01';
! TYPE_MISMATCH
! column 35
SELECT 1 FROM orders WHERE amount;
! TYPE_MISMATCH
SELECT 1 FROM orders WHERE 'true';
! TYPE_MISMATCH
CREATE ROLE readers;
! UNSUPPORTED
! CREATE ROLE is not supported
