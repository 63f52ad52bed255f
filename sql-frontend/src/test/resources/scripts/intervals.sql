CREATE TEMPORARY VIEW trips AS
SELECT id, arrival - start AS took, start FROM VALUES
  (1, TIMESTAMP '2024-01-01 08:00:00', TIMESTAMP '2024-01-02 09:30:00.5'),
  (2, TIMESTAMP '2024-01-31 08:00:00', TIMESTAMP '2024-01-31 08:29:59.5'),
  (3, TIMESTAMP '2024-02-01 08:00:00', NULL) t(id, start, arrival);

SELECT id, took, string(took), extract(HOUR FROM took), bigint(took) FROM trips WHERE took > INTERVAL 1 HOUR;
> 1 | PT25H30M0.5S | INTERVAL '1 01:30:00.5' DAY TO SECOND | 1 | 91800

SELECT sum(took), avg(took), min(took), median(took), count(took) FROM trips;
> PT26H | PT13H | PT29M59.5S | PT13H | 2

SELECT id, start + INTERVAL 1 MONTH, start - took / 2, date(start) + make_interval(0, 1, 1) FROM trips WHERE id = 2;
> 2 | 2024-02-29T08:00 | 2024-01-31T07:45:00.250 | 2024-03-07

SELECT id, count(*) OVER (ORDER BY start RANGE INTERVAL 1 DAY PRECEDING) FROM trips ORDER BY took DESC;
> 1 | 1
> 2 | 1
> 3 | 2

SELECT DATE '2024-03-01' - DATE '2024-02-01' AS a, INTERVAL 1 YEAR - INTERVAL 13 MONTHS AS b,
  CAST('1 2' AS INTERVAL DAY TO HOUR) AS c, TIMESTAMP '2024-01-02 06:00:00' - DATE '2024-01-01' AS d;
: a interval day, b interval year to month, c interval day to hour, d interval day to second
> PT696H | P-1M | PT26H | PT30H

-- A day of the calendar has 23 hours when summer time begins.
SET TIME ZONE 'Europe/Paris';
SELECT t + INTERVAL 1 DAY, t + INTERVAL 23 HOURS FROM VALUES TIMESTAMP '2024-03-30 12:00:00' v(t);
> 2024-03-31T12:00 | 2024-03-31T12:00

SELECT INTERVAL 1 MONTH 1 DAY;
! INVALID_ARGUMENT
SELECT INTERVAL 1 MONTH > INTERVAL 20 DAYS;
! TYPE_MISMATCH
SELECT INTERVAL 2147483647 MONTHS * 2;
! NUMERIC_OVERFLOW
SELECT make_interval(1);
! UNSUPPORTED
CREATE TABLE durations (took INTERVAL DAY);
! INVALID_OBJECT

-- Only a written integer is as narrow as its digits: a computed one has those of its type.
SELECT 1.0 / 3 AS a, 1.0 / CAST(3 AS INT) AS b, 1.0 / (SELECT count(*) FROM trips) AS c;
: a decimal(7,6), b decimal(13,12), c decimal(23,22)
> 0.333333 | 0.333333333333 | 0.3333333333333333333333
