forager sql -e "CREATE SCHEMA main.hr; CREATE TABLE main.hr.reach (who STRING, area STRING)"
