package io.forager.app.query;

import io.forager.app.Context;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.Warehouse;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a script, or a shell. */
@Command(
    name = "sql",
    description = {
      "Runs SQL statements, or opens a shell.",
      "It stops at the first error. With neither -e nor -f, it reads standard input."
    })
public final class SqlCommand implements Callable<Integer> {
  static final class Source {
    @Option(names = "-e", paramLabel = "SQL", description = "Statements, between semicolons.")
    private @Nullable String text;

    @Option(names = "-f", paramLabel = "FILE", description = "A file of statements, in UTF-8.")
    private @Nullable Path file;
  }

  private final Context context;

  @ArgGroup private Source source = new Source();
  @Mixin private QueryOptions options = new QueryOptions();
  @Mixin private EngineOptions engine = new EngineOptions();

  public SqlCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException {
    boolean isShell = source.text == null && source.file == null && context.isOnTerminal();
    List<SqlText> statements = isShell ? List.of() : SqlText.split(script());
    try (Warehouse warehouse = options.open(context)) {
      Session session = new Session(warehouse);
      try (Closeable cluster = engine.applyTo(session, options.settings(), context)) {
        if (isShell) {
          new Shell(context, session, options.format()).run();
        }
        for (SqlText statement : statements) {
          try (Result result = session.execute(statement, List.of())) {
            options.format().print(result, context.output());
          }
        }
      }
      warnOfOpenTransaction(session);
    }
    return 0;
  }

  private void warnOfOpenTransaction(Session session) {
    if (session.inTransaction()) {
      context.errors().println("The transaction had no COMMIT, and is rolled back.");
    }
  }

  private String script() throws IOException {
    if (source.text != null) {
      return source.text;
    }
    return read(source.file, context);
  }

  /** The text of a script, or with no file of standard input. */
  public static String read(@Nullable Path file, Context context) throws IOException {
    if (file != null && Files.isDirectory(file)) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, file + " is a folder, not a script");
    }
    byte[] bytes = file == null ? context.input().readAllBytes() : Files.readAllBytes(file);
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          (file == null ? "The script" : file) + " is not in the UTF-8 encoding; save it as UTF-8",
          e);
    }
  }
}
