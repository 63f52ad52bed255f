package io.forager.sql.internal.remote;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What differs between kinds of database. */
interface Vendor {
  int CONNECT_SECONDS = 15;

  /** Only the user and the password of {@code options} are free text. */
  Connection connect(Map<String, String> options, @Nullable String database) throws SQLException;

  RemoteColumn column(ResultSetMetaData columns, int position) throws SQLException;

  String quote(String name);

  /** A query for the users' schemas and tables, as {@code s} and {@code t}, which may be NULL. */
  String tables();

  /** Refuses a text that the driver would run as several statements. */
  default void checkOneStatement(String sql) {}

  static String address(Map<String, String> options, int usualPort) {
    String host = options.getOrDefault("host", "");
    return (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + options.getOrDefault("port", Integer.toString(usualPort));
  }

  /** The password is always given, so that a driver never looks for the server's own. */
  static Properties credentials(Map<String, String> options) {
    Properties properties = new Properties();
    properties.setProperty("user", options.getOrDefault("user", ""));
    properties.setProperty("password", options.getOrDefault("password", ""));
    return properties;
  }
}
