/** An update from its claim to its end: its settings, rounds, events and logs. */
@NullMarked
package io.forager.pipelines.internal.run;

import org.jspecify.annotations.NullMarked;
