forager start
forager sql -e "$orders"
