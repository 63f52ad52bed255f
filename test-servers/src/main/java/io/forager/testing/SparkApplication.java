package io.forager.testing;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An ordinary Spark application, started by {@code spark-submit}, that runs the SQL it is sent. */
public final class SparkApplication implements AutoCloseable {
  private final Process process;
  private final Path log;
  private final ObjectOutputStream statements;
  private final ObjectInputStream results;

  /** {@code options} are those of {@code spark-submit}. It runs in the log's folder. */
  public SparkApplication(SparkHome home, Path log, List<String> options) throws IOException {
    this.log = log;
    List<String> command = new ArrayList<>(List.of(home.script("spark-submit")));
    command.addAll(
        List.of("--conf", "spark.ui.enabled=false", "--conf", "spark.driver.host=127.0.0.1"));
    command.addAll(options);
    command.addAll(List.of("--driver-class-path", SparkHome.classPathOf(Main.class)));
    command.addAll(List.of("--class", Main.class.getName(), "spark-internal"));
    process =
        new ProcessBuilder(command)
            .directory(requireNonNull(log.getParent()).toFile())
            .redirectError(log.toFile())
            .start();
    statements = new ObjectOutputStream(process.getOutputStream());
    try {
      results = new ObjectInputStream(process.getInputStream());
    } catch (EOFException e) {
      throw Programs.failure("Spark did not start", log);
    }
  }

  /** The options that make a metastore the default catalog, named {@code forager}. */
  public static List<String> withConnector(String jar, String metastore) {
    return List.of(
        "--jars",
        jar,
        "--conf",
        "spark.sql.catalog.forager=io.forager.spark.ForagerCatalog",
        "--conf",
        "spark.sql.catalog.forager.uri=" + metastore,
        "--conf",
        "spark.sql.defaultCatalog=forager");
  }

  /**
   * The rows, with numbers as such and all other values as text. A failure has Spark's messages.
   */
  @SuppressWarnings({"unchecked", "BanSerializableRead"}) // It is what Main writes.
  public List<@Nullable Object[]> run(String sql) throws SQLException {
    try {
      statements.writeObject(sql);
      statements.flush();
      Object result = results.readObject();
      if (result instanceof String failure) {
        throw new SQLException(failure);
      }
      return (List<@Nullable Object[]>) result;
    } catch (IOException | ClassNotFoundException e) {
      throw new SQLException("Spark has stopped; see " + log, e);
    }
  }

  @Override
  public void close() throws IOException {
    statements.close();
    process.onExit().join();
  }

  /** Calls Spark by reflection, so that it needs no release of Spark in order to be built. */
  public static final class Main {
    private Main() {}

    @SuppressWarnings("BanSerializableRead") // It is what the parent process writes.
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
      ObjectOutputStream results = new ObjectOutputStream(new BufferedOutputStream(System.out));
      System.setOut(System.err);
      Object builder =
          Class.forName("org.apache.spark.sql.SparkSession").getMethod("builder").invoke(null);
      Object spark = call(builder, "getOrCreate");
      results.flush();
      try (ObjectInputStream statements = new ObjectInputStream(System.in)) {
        while (true) {
          results.writeObject(run(spark, (String) statements.readObject()));
          results.reset();
          results.flush();
        }
      } catch (EOFException done) {
        System.exit(0);
      }
    }

    private static Object run(Object spark, String sql) throws ReflectiveOperationException {
      try {
        Object frame = spark.getClass().getMethod("sql", String.class).invoke(spark, sql);
        List<@Nullable Object[]> rows = new ArrayList<>();
        Class<?> rowType = Class.forName("org.apache.spark.sql.Row");
        Method length = rowType.getMethod("length");
        Method get = rowType.getMethod("get", int.class);
        for (Object row : (List<?>) call(frame, "collectAsList")) {
          @Nullable Object[] values = new Object[(Integer) length.invoke(row)];
          for (int i = 0; i < values.length; i++) {
            Object value = get.invoke(row, i);
            values[i] = value == null || value instanceof Number ? value : value.toString();
          }
          rows.add(values);
        }
        return rows;
      } catch (InvocationTargetException e) {
        StringWriter trace = new StringWriter();
        e.getTargetException().printStackTrace(new PrintWriter(trace));
        return trace.toString();
      }
    }

    private static Object call(Object target, String method) throws ReflectiveOperationException {
      return target.getClass().getMethod(method).invoke(target);
    }
  }
}
