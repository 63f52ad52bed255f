package io.forager.sql.internal.command;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.TableName;
import io.forager.scan.internal.function.SuppliedFunction;
import io.forager.sql.internal.bind.FunctionHelp;
import io.forager.sql.internal.bind.SqlFunctions;
import io.forager.sql.internal.grammar.SqlParser.CreateFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.DescribeFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.DropFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.ShowFunctionsContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SparkFunctions;
import io.forager.sql.internal.session.SqlFunction;
import io.forager.sql.internal.syntax.KeywordLexer;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Creates, drops, lists and describes functions. */
final class FunctionCommands {
  private FunctionCommands() {}

  static void create(Compilation compilation, CreateFunctionContext create) {
    if (create.TABLE() != null) {
      throw Syntax.unsupported(create, "A function that returns a table");
    }
    if (!KeywordLexer.parameterOffsets(Syntax.text(create)).isEmpty()) {
      throw Syntax.error(create, ErrorCode.INVALID_QUERY, "A function cannot hold a parameter (?)");
    }
    compilation.deferSubqueries();
    Clauses.tolerating(
        create.ifNotExists() != null,
        Clauses.EXISTING,
        () -> {
          if (create.TEMPORARY() != null) {
            createTemporary(compilation, create);
          } else {
            store(compilation, create);
          }
        });
  }

  static void drop(SessionState session, DropFunctionContext drop) {
    QualifiedNameContext typed = drop.qualifiedName();
    if (typed.word().isEmpty() && session.functions().remove(Syntax.lowerName(typed)) != null) {
      return;
    }
    Clauses.tolerating(
        drop.ifExists() != null,
        Set.of(ErrorCode.FUNCTION_NOT_FOUND, ErrorCode.DATABASE_NOT_FOUND),
        () -> {
          if (drop.TEMPORARY() != null) {
            throw Syntax.error(
                typed,
                ErrorCode.FUNCTION_NOT_FOUND,
                "No temporary function is called " + Syntax.text(typed));
          }
          TableName name = SessionState.objectName(Syntax.parts(typed), session.database());
          session.catalog().dropFunction(name.database(), name.name());
        });
  }

  /** As in Spark, a stored function is listed with its database. */
  static Answer show(SessionState session, ShowFunctionsContext show, Predicate<String> wanted) {
    DatabaseName database =
        show.qualifiedName() == null
            ? session.database()
            : session.databaseName(show.qualifiedName());
    Set<String> names = new TreeSet<>();
    for (String name : FunctionHelp.names(session)) {
      boolean isOwn =
          session.functions().containsKey(name) || session.javaFunctions().containsKey(name);
      if (wanted.test(name) && (isOwn ? show.SYSTEM() : show.USER()) == null) {
        names.add(name);
      }
    }
    if (show.SYSTEM() == null) {
      session.catalog().functionNames(session.database(database).name()).stream()
          .filter(wanted)
          .forEach(name -> names.add(database + "." + name));
    }
    return Answer.lines("function", names.stream());
  }

  static Answer describe(SessionState session, DescribeFunctionContext describe) {
    List<String> parts =
        describe.string() != null
            ? List.of(Syntax.string(describe.string()))
            : describe.operator() != null
                ? List.of(describe.operator().getText())
                : Syntax.names(describe.word());
    String name = Syntax.lower(String.join(".", parts));
    Stream<String> lines =
        Optional.ofNullable(session.functions().get(name))
            .map(function -> Syntax.text(function.definition()))
            .or(
                () ->
                    Optional.ofNullable(session.javaFunctions().get(name))
                        .map(SuppliedFunction::usage))
            .or(() -> FunctionHelp.ofBuiltIn(name))
            .map(usage -> Stream.of("Function: " + name, "Usage: " + usage))
            .orElseGet(() -> describeStored(session, parts));
    return Answer.lines("function_desc", lines);
  }

  private static Stream<String> describeStored(SessionState session, List<String> parts) {
    TableName name = SessionState.objectName(parts, session.database());
    FunctionDefinition function;
    try {
      function = session.catalog().function(name.database(), name.name());
    } catch (ForagerException e) {
      throw e.code() == ErrorCode.FUNCTION_NOT_FOUND
          ? FunctionHelp.notFound(session, String.join(".", parts), name.database())
          : e;
    }
    return Stream.concat(
        Stream.of(
            "Function: " + name,
            SparkFunctions.isSql(function)
                ? "Usage: " + Syntax.text(SparkFunctions.read(function).definition())
                : "Class: " + function.className()),
        Stream.ofNullable(function.owner()).map(owner -> "Owner: " + owner.name()));
  }

  private static void createTemporary(Compilation compilation, CreateFunctionContext create) {
    QualifiedNameContext typed = create.qualifiedName();
    if (!typed.word().isEmpty()) {
      throw Syntax.error(typed, ErrorCode.SYNTAX_ERROR, "A temporary function has no database");
    }
    Map<String, SqlFunction> functions = compilation.session().functions();
    String name = Syntax.lowerName(typed);
    if (FunctionHelp.ofBuiltIn(name).isPresent()
        || compilation.session().javaFunctions().containsKey(name)
        || (functions.containsKey(name) && create.REPLACE() == null)) {
      throw Syntax.error(typed, ErrorCode.ALREADY_EXISTS, "Function " + name + " already exists");
    }
    SqlFunction function = new SqlFunction(name, create, null);
    SqlFunctions.check(compilation, function);
    functions.put(name, function);
  }

  private static void store(Compilation compilation, CreateFunctionContext create) {
    SessionState session = compilation.session();
    TableName name =
        SessionState.objectName(Syntax.parts(create.qualifiedName()), session.database());
    SqlFunction function =
        new SqlFunction(
            name.name(),
            create,
            new SqlFunction.Stored(
                name.database(), session.database(), Clauses.currentUser(session)));
    FunctionDefinition definition =
        SparkFunctions.write(function, SqlFunctions.check(compilation, function));
    try {
      session.catalog().createFunction(definition);
    } catch (ForagerException e) {
      if (create.REPLACE() == null || e.code() != ErrorCode.ALREADY_EXISTS) {
        throw e;
      }
      session.catalog().alterFunction(definition);
    }
  }
}
