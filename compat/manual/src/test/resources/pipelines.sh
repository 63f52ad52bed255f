mkdir -p data/landing
printf 'country,amount\nNO,3\nFR,-1\n' >data/landing/first.csv
forager sql -e "CREATE TABLE events AS SELECT DATE '2027-01-04' AS dt; CREATE SERVICE PRINCIPAL etl"
