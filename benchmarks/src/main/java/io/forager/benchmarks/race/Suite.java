package io.forager.benchmarks.race;

import com.google.common.io.Resources;
import io.forager.benchmarks.tpcds.TpcdsData;
import io.forager.benchmarks.tpch.DataSet;
import io.forager.benchmarks.tpch.TpchData;
import io.forager.testing.TpchQueries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sets of queries. */
enum Suite {
  /** Queries whose time goes into reading. */
  SCAN,
  /** Queries that each lean on one operator. */
  SHAPES,
  /** Queries that each lean on one family of functions. */
  FUNCTIONS,
  /** TPC-H's 22 queries. */
  TPCH,
  /** TPC-DS's 99 queries as Spark's tests spell them; four come in two parts. */
  TPCDS;

  DataSet data(TpchData tpch) {
    return this == TPCDS ? new TpcdsData(tpch.root(), tpch.scale()) : tpch;
  }

  List<Query> queries() {
    return switch (this) {
      case SCAN -> scanBound();
      case SHAPES -> Query.parseAll(read("io/forager/benchmarks/race/shapes.sql"));
      case FUNCTIONS -> Query.parseAll(read("io/forager/benchmarks/race/functions.sql"));
      case TPCDS -> IntStream.rangeClosed(1, 99).boxed().flatMap(Suite::tpcds).toList();
      case TPCH -> IntStream.rangeClosed(1, 22).mapToObj(Suite::tpch).toList();
    };
  }

  private static List<Query> scanBound() {
    return List.of(
        new Query("one-column", "SELECT sum(l_extendedprice) FROM lineitem"),
        new Query(
            "selective",
            """
            SELECT count(*), sum(l_extendedprice), sum(l_tax), max(l_partkey) FROM lineitem
            WHERE l_shipdate BETWEEN DATE '1995-03-01' AND DATE '1995-03-31' AND l_quantity < 10
            """),
        new Query(
            "dictionary",
            """
            SELECT l_shipmode, count(*) FROM lineitem
            WHERE l_shipinstruct = 'DELIVER IN PERSON' AND l_returnflag <> 'N' GROUP BY l_shipmode
            """),
        new Query("long-strings", "SELECT count(*) FROM lineitem WHERE l_comment LIKE '%special%'"),
        new Query(
            "all-columns",
            """
            SELECT sum(l_orderkey), sum(l_partkey), sum(l_suppkey), sum(l_linenumber),
              sum(l_quantity), sum(l_extendedprice), sum(l_discount), sum(l_tax),
              max(l_returnflag), max(l_linestatus), max(l_shipdate), max(l_commitdate),
              max(l_receiptdate), max(l_shipinstruct), max(l_shipmode), max(l_comment)
            FROM lineitem
            """),
        // Statistics spare some of the pages of a column that only feeds max. Here they spare none.
        new Query(
            "every-value",
            """
            SELECT sum(l_orderkey), sum(l_partkey), sum(l_suppkey), sum(l_linenumber),
              sum(l_quantity), sum(l_extendedprice), sum(l_discount), sum(l_tax),
              sum(length(l_returnflag)), sum(length(l_linestatus)), sum(year(l_shipdate)),
              sum(year(l_commitdate)), sum(year(l_receiptdate)), sum(length(l_shipinstruct)),
              sum(length(l_shipmode)), sum(length(l_comment))
            FROM lineitem
            """),
        new Query(
            "key-range",
            """
            SELECT count(*), sum(l_quantity), sum(l_extendedprice), max(l_shipdate) FROM lineitem
            WHERE l_orderkey BETWEEN 2000000 AND 2060000
            """),
        tpch(1),
        tpch(6));
  }

  private static Query tpch(int number) {
    return new Query("q" + number, TpchQueries.text(number));
  }

  private static Stream<Query> tpcds(int number) {
    return (List.of(14, 23, 24, 39).contains(number) ? Stream.of("a", "b") : Stream.of(""))
        .map(part -> "q" + number + part)
        .map(name -> new Query(name, read("tpcds/" + name + ".sql")));
  }

  private static String read(String resource) {
    try {
      return Resources.toString(Resources.getResource(resource), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + resource, e);
    }
  }
}
