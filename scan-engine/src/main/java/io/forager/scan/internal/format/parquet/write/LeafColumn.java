package io.forager.scan.internal.format.parquet.write;

import java.util.List;
import java.util.function.Supplier;
import org.apache.parquet.format.SchemaElement;

/**
 * A column of values in a file's schema.
 *
 * @param repetition the greatest repetition level
 * @param definition the level of a value that is not NULL
 * @param width the bytes of a plain value; 0 if they vary
 */
record LeafColumn(
    SchemaElement element,
    List<String> path,
    int repetition,
    int definition,
    int width,
    Supplier<ValueBuffer> buffers) {}
