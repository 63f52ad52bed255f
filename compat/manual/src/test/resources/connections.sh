psql -q "$DATABASE" -c 'CREATE USER reader' -c 'CREATE DATABASE sales' -c '\connect sales' \
  -c "CREATE TABLE orders AS SELECT 101 AS id, 'eu' AS region" -c 'GRANT SELECT ON orders TO reader'
forager secret create-scope etl
forager secret put etl shop-password --string-value horse-battery
forager sql -e "CREATE SERVICE PRINCIPAL nightly"
