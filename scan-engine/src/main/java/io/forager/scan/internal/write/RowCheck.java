package io.forager.scan.internal.write;

import io.forager.scan.internal.expr.Expr;

/**
 * A constraint that is tried on each row.
 *
 * @param condition on the table's columns; a row fails only where it is false
 */
public record RowCheck(Expr condition, String failure) {}
