forager sql -e "$orders"
