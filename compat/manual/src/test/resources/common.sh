# Precedes each page's script.
orders="CREATE DATABASE sales; CREATE TABLE sales.orders (id BIGINT, amount DECIMAL(9,2)) PARTITIONED BY (dt DATE);
  INSERT INTO sales.orders VALUES (1, 150, DATE '2027-01-04');"
