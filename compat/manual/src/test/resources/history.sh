forager sql -e "$orders $(for n in 2 3 4 5; do echo "ALTER TABLE sales.orders SET TBLPROPERTIES ('n' = '$n');"; done)
  CREATE TABLE orders (day DATE); CREATE TABLE orders_new (day DATE); CREATE TABLE sales.orders_new (id BIGINT)"
