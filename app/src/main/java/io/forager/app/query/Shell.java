package io.forager.app.query;

import io.forager.app.Context;
import io.forager.app.output.OutputFormat;
import io.forager.sql.Control;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a terminal, with editing and history. An error does not end it. */
final class Shell {
  private static final String HELP =
      """
      End each statement with a semicolon, as in SHOW DATABASES; or USE name; or SHOW TABLES;
      Tab completes names, Ctrl-R searches the history, Ctrl-C cancels, and quit or Ctrl-D leaves.""";

  private static final Pattern QUIT = Pattern.compile("(?i)\\s*(quit|exit|!quit|\\\\q)[\\s;]*");
  private static final Pattern ASKS_FOR_HELP = Pattern.compile("(?i)\\s*(help|\\?)[\\s;]*");

  private static final Pattern HOLDS_PASSWORD =
      Pattern.compile("(?i)\\bPASSWORD['\"`]?[\\s=]*r?['\"]");

  private final Context context;
  private final Session session;
  private final OutputFormat format;

  Shell(Context context, Session session, OutputFormat format) {
    this.context = context;
    this.session = session;
    this.format = format;
  }

  void run() throws IOException {
    try (Terminal terminal = TerminalBuilder.builder().system(true).dumb(true).build()) {
      LineReader reader = reader(terminal);
      terminal.handle(Terminal.Signal.INT, signal -> session.cancel());
      context.errors().println(HELP);
      for (String entry = read(reader); !QUIT.matcher(entry).matches(); entry = read(reader)) {
        if (ASKS_FOR_HELP.matcher(entry).matches()) {
          context.errors().println(HELP);
        } else {
          execute(entry);
        }
      }
    }
  }

  private String read(LineReader reader) {
    try {
      return reader.readLine(session.database() + (session.inTransaction() ? "*> " : "> "));
    } catch (UserInterruptException e) {
      return "";
    } catch (EndOfFileException e) {
      return "quit";
    }
  }

  private void execute(String entry) throws IOException {
    try {
      for (SqlText statement : SqlText.split(entry)) {
        long start = System.nanoTime();
        Control control = new Control();
        String outcome;
        try (QueryProgress output = new QueryProgress(control, context.output(), context.errors());
            Result result = session.execute(statement, List.of(), control)) {
          long rows = format.print(result, output);
          outcome = result.columns().isEmpty() ? "Done" : rows + (rows == 1 ? " row" : " rows");
        }
        context.errors().printf("%s in %.3f s%n", outcome, (System.nanoTime() - start) / 1e9);
      }
    } catch (RuntimeException e) {
      context.report(e);
    }
  }

  private LineReader reader(Terminal terminal) throws IOException {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .parser(new StatementParser())
        .completer(new NameCompleter(session))
        .history(
            new DefaultHistory() {
              @Override
              public void add(Instant time, String entry) {
                if (!HOLDS_PASSWORD.matcher(entry).find()) {
                  super.add(time, entry);
                }
              }
            })
        .variable(LineReader.HISTORY_FILE, historyFile())
        .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P > ")
        .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
        .option(LineReader.Option.CASE_INSENSITIVE, true)
        .option(LineReader.Option.INSERT_TAB, true)
        .build();
  }

  /** Private to its owner, since statements can hold secrets. */
  private Path historyFile() throws IOException {
    Path file = Files.createDirectories(context.home()).resolve("history");
    try {
      return Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException e) {
      return file;
    }
  }

  /** Asks for another line until the entry ends in a semicolon, and leaves its quotes alone. */
  private static final class StatementParser implements Parser {
    @Override
    public boolean isEscapeChar(char character) {
      return false;
    }

    @Override
    public ParsedLine parse(String entry, int cursor, ParseContext context) {
      if (context == ParseContext.ACCEPT_LINE && !isComplete(entry)) {
        throw new EOFError(-1, -1, "The statement goes on");
      }
      return TypedLine.of(entry, cursor);
    }

    private static boolean isComplete(String entry) {
      return entry.isBlank()
          || QUIT.matcher(entry).matches()
          || ASKS_FOR_HELP.matcher(entry).matches()
          || SqlText.isComplete(entry);
    }
  }
}
