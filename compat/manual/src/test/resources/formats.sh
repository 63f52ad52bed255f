mkdir -p data/events
printf 'id,name\n1,a\n' >data/export.csv
echo '{"id": 1}' | gzip >data/events/first.json.gz
