/** Following the updates that refresh materialized views and streaming tables. */
@NullMarked
package io.forager.sql.internal.dataset;

import org.jspecify.annotations.NullMarked;
