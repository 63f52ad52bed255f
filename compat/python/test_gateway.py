#!/usr/bin/python3
"""PyHive, its SQLAlchemy dialect (which Superset uses) and impyla, against the SQL gateway.

PYTHONPATH names the folder that micromamba made from gateway-clients.lock.
"""
import datetime
import decimal
import re
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

import impala.dbapi
import sqlalchemy
from pyhive import hive
from TCLIService.ttypes import TOperationState

LAUNCHER = Path(__file__).resolve().parent / "../../bin/forager"
PASSWORD = "correct-horse"
ENDLESS = "SELECT count(*) FROM range(1000000000000) WHERE hash(id) = 7"
TYPES = """SELECT true, 1Y, 2L, 2.5D, 1.50, 'é🌲', TIMESTAMP '2027-01-04 12:00:00.5', CAST(NULL AS INT),
    map('k', array(1))"""
VALUES = (True, 1, 2, 2.5, decimal.Decimal("1.50"), "é🌲", datetime.datetime(2027, 1, 4, 12, 0, 0, 500000), None,
          '{"k":[1]}')


class GatewayTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.forager("sql", "-e", f"""
            CREATE USER alice PASSWORD '{PASSWORD}';
            CREATE DATABASE shop;
            CREATE TABLE shop.orders (id INT, total DECIMAL(9,2)) PARTITIONED BY (region STRING);
            INSERT INTO shop.orders VALUES (1, 9.5, 'eu'), (2, 20, 'us')""")
        cls.addClassCleanup(cls.forager, "stop")
        started = cls.forager("start", "--port=0", "--http-port=0", "--sql-port=0")
        cls.port = int(re.search(r"jdbc:hive2://[\d.]+:(\d+)", started).group(1))

    @classmethod
    def forager(cls, *arguments):
        return subprocess.check_output([LAUNCHER, "--home", cls.home, *arguments], text=True)

    def pyhive(self, user="alice", password=PASSWORD):
        connection = hive.connect("127.0.0.1", self.port, username=user, password=password, auth="CUSTOM")
        return self.enterContext(closing(connection)).cursor()

    def impyla(self):
        connection = impala.dbapi.connect("127.0.0.1", self.port, user="alice", password=PASSWORD, auth_mechanism="PLAIN")
        return self.enterContext(self.enterContext(connection).cursor())

    def test_both_read_types_and_many_rows(self):
        for cursor in self.pyhive(), self.impyla():
            cursor.execute(TYPES)
            self.assertEqual(cursor.fetchall(), [VALUES])
            cursor.execute("SELECT nullif(id % 7, 0) FROM range(30000)")
            self.assertEqual(cursor.fetchall(), [(number % 7 or None,) for number in range(30000)])

    def test_pyhive_signs_in_with_a_token(self):
        cursor = self.pyhive("token", self.forager("token", "--user=alice").strip())
        cursor.execute("SELECT session_user()")
        self.assertEqual(cursor.fetchall(), [("alice",)])

    def test_pyhive_polls_and_cancels(self):
        cursor = self.pyhive()
        cursor.execute(ENDLESS, async_=True)
        self.assertEqual(cursor.poll().operationState, TOperationState.RUNNING_STATE)
        self.assertIn("INFO  : Running", cursor.fetch_logs())
        cursor.cancel()
        while (state := cursor.poll().operationState) == TOperationState.RUNNING_STATE:
            pass
        self.assertEqual(state, TOperationState.CANCELED_STATE)

    def test_impyla_lists_the_catalog(self):
        cursor = self.impyla()
        self.assertTrue(cursor.ping())
        self.assertTrue(cursor.database_exists("shop"))
        self.assertTrue(cursor.table_exists("orders", "shop"))
        self.assertFalse(cursor.table_exists("missing", "shop"))
        self.assertEqual([name for name, _ in cursor.get_table_schema("orders", "shop")], ["id", "total", "region"])

    def test_sqlalchemy_reflects_tables(self):
        engine = sqlalchemy.create_engine(f"hive://alice:{PASSWORD}@127.0.0.1:{self.port}/shop?auth=CUSTOM")
        self.addCleanup(engine.dispose)
        catalog = sqlalchemy.inspect(engine)
        self.assertIn("shop", catalog.get_schema_names())
        self.assertEqual(catalog.get_table_names("shop"), ["orders"])
        self.assertEqual([column["name"] for column in catalog.get_columns("orders", "shop")], ["id", "total", "region"])
        self.assertEqual(catalog.get_indexes("orders", "shop")[0]["column_names"], ["region"])
        self.assertFalse(catalog.has_table("missing", "shop"))
        orders = sqlalchemy.Table("orders", sqlalchemy.MetaData(), autoload_with=engine)
        with engine.connect() as connection:
            found = connection.execute(sqlalchemy.select(orders.c.id).where(orders.c.region == "us"))
            self.assertEqual(found.fetchall(), [(2,)])


if __name__ == "__main__":
    unittest.main()
