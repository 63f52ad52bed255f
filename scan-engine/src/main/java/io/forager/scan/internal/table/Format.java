package io.forager.scan.internal.table;

import io.forager.scan.internal.format.FileFormat;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.avro.AvroFormat;
import io.forager.scan.internal.format.avro.write.WritableAvro;
import io.forager.scan.internal.format.csv.OpenCsvFormat;
import io.forager.scan.internal.format.csv.SavedCsvFormat;
import io.forager.scan.internal.format.csv.SparkCsvFormat;
import io.forager.scan.internal.format.json.JsonFormat;
import io.forager.scan.internal.format.json.SavedJsonFormat;
import io.forager.scan.internal.format.orc.OrcFormat;
import io.forager.scan.internal.format.orc.write.WritableOrc;
import io.forager.scan.internal.format.parquet.ParquetFormat;
import io.forager.scan.internal.format.parquet.write.WritableParquet;
import io.forager.scan.internal.format.text.DelimitedFormat;
import io.forager.scan.internal.format.text.SparkTextFormat;

/** The formats that Forager reads, as a split names them. */
public enum Format {
  PARQUET,
  ORC,
  AVRO,
  DELIMITED,
  MULTI_DELIMITED,
  OPEN_CSV,
  HIVE_JSON,
  OPENX_JSON,
  SPARK_CSV,
  SPARK_JSON,
  SPARK_TEXT,
  SAVED_CSV,
  SAVED_JSON;

  /** A switch, so that only the reader that is used is loaded. */
  FileFormat reader() {
    return switch (this) {
      case PARQUET -> new ParquetFormat();
      case ORC -> new OrcFormat();
      case AVRO -> new AvroFormat();
      case DELIMITED -> DelimitedFormat.LAZY_SIMPLE;
      case MULTI_DELIMITED -> DelimitedFormat.MULTI_DELIMIT;
      case OPEN_CSV -> new OpenCsvFormat();
      case HIVE_JSON -> JsonFormat.HIVE;
      case OPENX_JSON -> JsonFormat.OPENX;
      case SPARK_CSV -> new SparkCsvFormat();
      case SPARK_JSON -> JsonFormat.SPARK;
      case SPARK_TEXT -> new SparkTextFormat();
      case SAVED_CSV -> new SavedCsvFormat();
      case SAVED_JSON -> new SavedJsonFormat();
    };
  }

  WritableFormat writable(WriteOptions options) {
    return switch (this) {
      case PARQUET -> new WritableParquet(options);
      case ORC -> new WritableOrc(options);
      case AVRO -> new WritableAvro(options);
      case DELIMITED -> DelimitedFormat.LAZY_SIMPLE.writable(options);
      case MULTI_DELIMITED -> DelimitedFormat.MULTI_DELIMIT.writable(options);
      case OPEN_CSV -> OpenCsvFormat.writable(options);
      case HIVE_JSON -> JsonFormat.HIVE.writable(options);
      case OPENX_JSON -> JsonFormat.OPENX.writable(options);
      case SPARK_CSV, SAVED_CSV -> SparkCsvFormat.writable(options);
      case SPARK_JSON, SAVED_JSON -> JsonFormat.SPARK.writable(options);
      case SPARK_TEXT -> SparkTextFormat.writable(options);
    };
  }

  /** Whether fields have only a position, so that a renamed column keeps its values. */
  boolean isPositional() {
    return this == DELIMITED || this == MULTI_DELIMITED || this == OPEN_CSV;
  }
}
