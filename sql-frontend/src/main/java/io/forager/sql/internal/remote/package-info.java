/** Reads the tables of PostgreSQL and MySQL, through connections. */
@NullMarked
package io.forager.sql.internal.remote;

import org.jspecify.annotations.NullMarked;
