package io.forager.sql.internal.command;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.bind.Constants;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.SetContext;
import io.forager.sql.internal.grammar.SqlParser.SetTimeZoneContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.Variables;
import io.forager.sql.internal.syntax.Syntax;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Carries out SET and RESET. */
final class SetCommands {
  private SetCommands() {}

  static boolean shows(SetContext set) {
    return !rest(set).contains("=");
  }

  /** The answer to a SET that gives no value; null if it gives one. */
  static @Nullable Answer show(Variables variables, SetContext set) {
    String name = rest(set);
    if (!shows(set)) {
      return null;
    }
    if (name.chars().anyMatch(Character::isWhitespace)) {
      throw Syntax.error(set, ErrorCode.SYNTAX_ERROR, "Expected SET name=value");
    }
    Set<String> names = name.isEmpty() ? variables.all().keySet() : Set.of(name);
    return Answer.texts(
        List.of("key", "value"),
        names.stream().map(each -> Answer.row(each, variables.get(each))).toList());
  }

  static void change(Compilation compilation, CommandContext command) {
    Variables variables = compilation.session().variables();
    if (command instanceof SetTimeZoneContext set) {
      if (set.LOCAL() != null) {
        variables.reset(Variables.ZONE);
      } else {
        variables.set(Variables.ZONE, zone(compilation, set));
      }
    } else if (command instanceof SetContext) {
      String[] assignment = rest(command).split("=", 2);
      String name = assignment[0].strip();
      if (name.isEmpty() || name.chars().anyMatch(Character::isWhitespace)) {
        throw Syntax.error(command, ErrorCode.SYNTAX_ERROR, "Expected SET name=value");
      }
      variables.set(name, assignment[1].strip());
    } else {
      String name = rest(command);
      List.copyOf(name.isEmpty() ? variables.all().keySet() : Set.of(name))
          .forEach(variables::reset);
    }
  }

  /** A zone's name, or the offset that an interval is. */
  private static String zone(Compilation compilation, SetTimeZoneContext set) {
    Expr.Literal zone = Constants.value(compilation, set.operand());
    if (zone.value() instanceof Duration offset) {
      Duration size = offset.abs();
      return "%s%02d:%02d:%02d"
          .formatted(
              offset.isNegative() ? "-" : "+",
              size.toHours(),
              size.toMinutesPart(),
              size.toSecondsPart());
    }
    return Constants.text(compilation.exprs(), zone);
  }

  /** What follows the statement's first word. */
  private static String rest(CommandContext command) {
    return Syntax.text(command).substring(command.start.getText().length()).strip();
  }
}
