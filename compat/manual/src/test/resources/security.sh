mkdir landing
forager sql -e "CREATE SERVICE PRINCIPAL etl"
