package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.algebra.Concealed;
import io.forager.sql.internal.session.Compilation;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Binds {@code secret} and {@code try_secret}, with the rights that hold where they stand. */
final class SecretCall {
  private static final String TRY = "try_secret";

  /** An outage or a missing key file is no reason to go on without a salt. */
  private static final Set<ErrorCode> TOLERATED =
      Set.of(ErrorCode.OBJECT_NOT_FOUND, ErrorCode.PERMISSION_DENIED, ErrorCode.INVALID_ARGUMENT);

  private SecretCall() {}

  static boolean isNamed(String name) {
    return name.equals("secret") || name.equals(TRY);
  }

  static Expr bind(Context context, String name, List<Expr> arguments) {
    Compilation compilation = context.compilation();
    if (arguments.size() != 2
        || !(arguments.get(0) instanceof Expr.Literal first
            && first.value() instanceof String scope)
        || !(arguments.get(1) instanceof Expr.Literal second
            && second.value() instanceof String key)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, name + "(scope, key) takes two constant strings");
    }
    byte[] value;
    try {
      value = compilation.secret(context.definer(), scope, key);
    } catch (ForagerException e) {
      if (!name.equals(TRY) || !TOLERATED.contains(e.code())) {
        throw e;
      }
      return new Expr.Literal(null, DataType.STRING);
    }
    compilation.inputs().uses(List.of(scope, key, HexFormat.of().formatHex(value)));
    return Concealed.of(value, DataType.STRING);
  }
}
