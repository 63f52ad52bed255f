mkdir safe
forager sql -e "CREATE SERVICE PRINCIPAL nightly; CREATE SCHEMA main.hr; CREATE TABLE main.hr.people (email STRING)"
