mkdir landing
printf 'id,amount,day\n1,2.50,2027-01-03\n' >landing/orders.csv
forager sql -e "CREATE TABLE fixes AS SELECT 7 AS id, 13.50 AS amount"
