/** Random tables and queries, for comparing Forager's answers with another engine's. */
@NullMarked
package io.forager.testing.sql;

import org.jspecify.annotations.NullMarked;
