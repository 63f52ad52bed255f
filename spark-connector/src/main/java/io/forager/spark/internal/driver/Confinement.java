package io.forager.spark.internal.driver;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.util.Set;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import scala.Product;
import scala.Tuple3;
import scala.runtime.BoxedUnit;

/**
 * Keeps SQL from running programs and Java methods. A server's driver has the server's access to
 * files, but its statements are those of any user.
 */
final class Confinement {
  private static final Set<String> REFLECTING = Set.of("reflect", "try_reflect", "java_method");

  private Confinement() {}

  static BoxedUnit install(SparkSessionExtensions extensions) {
    for (String name : REFLECTING) {
      extensions.injectFunction(
          new Tuple3<>(
              new FunctionIdentifier(name),
              new ExpressionInfo(Confinement.class.getName(), name),
              arguments -> {
                throw refusal(name);
              }));
    }
    extensions.injectCheckRule(session -> Confinement::refuseScripts);
    return BoxedUnit.UNIT;
  }

  /** Walks by the members of Scala's case classes, which are the same in every release. */
  private static BoxedUnit refuseScripts(Object part) {
    if (part instanceof ScriptTransformation) {
      throw refusal("TRANSFORM");
    } else if (part instanceof scala.collection.Iterable<?> parts) {
      parts.iterator().foreach(Confinement::refuseScripts);
    } else if (part instanceof Product members) {
      members.productIterator().foreach(Confinement::refuseScripts);
    }
    return BoxedUnit.UNIT;
  }

  private static ForagerException refusal(String what) {
    return new ForagerException(ErrorCode.UNSUPPORTED, "A pipeline cannot use " + what);
  }
}
