package io.forager.scan.internal.format;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** Encodes rows as the write operator would: in batches of many sizes, some as dictionaries. */
public final class Encoded {
  public static final String FLAT =
      "struct<a:boolean,b:tinyint,c:smallint,d:int,e:bigint,f:float,g:double,h:decimal(9,2),"
          + "i:decimal(18,6),j:decimal(38,10),k:string,l:varchar(30),m:binary,n:date,o:timestamp,p:decimal(20,0)>";
  public static final String NESTED =
      "struct<a:array<int>,b:map<string,decimal(12,3)>,c:struct<x:string,y:array<string>,"
          + "z:struct<p:boolean,q:double>>,d:array<struct<k:bigint,m:map<string,array<date>>>>>";

  private Encoded() {}

  public static byte[] of(
      WritableFormat format, DataType struct, List<List<Object>> rows, Random random)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (FileEncoder encoder = format.open(bytes, 64 << 20)) {
      for (int from = 0, count; from < rows.size(); from += count) {
        count =
            Math.min(
                rows.size() - from,
                1 + random.nextInt(random.nextBoolean() ? 30 : Vector.MAX_ROWS));
        Vector[] columns = new Vector[struct.fields().size()];
        for (int i = 0; i < columns.length; i++) {
          int column = i;
          List<Object> values =
              rows.subList(from, from + count).stream().map(row -> row.get(column)).toList();
          columns[i] =
              random.nextBoolean()
                  ? Values.vector(struct.child(i), values)
                  : asDictionary(struct.child(i), values);
        }
        encoder.write(new Batch(columns, count));
      }
      encoder.finish();
    }
    return bytes.toByteArray();
  }

  /** What our own reader finds in a file of one column with these values. */
  public static List<Object> roundTrip(
      Function<WriteOptions, WritableFormat> writer,
      FileFormat reader,
      String type,
      Map<String, String> properties,
      ZoneId zone,
      Object... values)
      throws IOException {
    DataType struct = DataType.parse("struct<v:" + type + ",w:int>");
    WritableFormat format = writer.apply(new WriteOptions(struct.fields(), zone, properties));
    List<List<Object>> rows = Arrays.stream(values).map(value -> Arrays.asList(value, 1)).toList();
    MemoryFile file =
        new MemoryFile("file" + format.extension(), of(format, struct, rows, new Random(1)));
    DataFile data = reader.describe(file, new ReadOptions(zone, struct.fields(), properties));
    return FileRows.read(data, file).stream().map(row -> row.get(0)).toList();
  }

  private static Vector asDictionary(DataType type, List<Object> values) {
    Map<Object, Integer> ids = new LinkedHashMap<>();
    ids.put(null, 0);
    List<Object> entries = new ArrayList<>(Collections.singletonList(null));
    int[] rows = new int[values.size()];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = ids.computeIfAbsent(FileRows.comparable(values.get(row)), key -> ids.size());
      if (rows[row] == entries.size()) {
        entries.add(values.get(row));
      }
    }
    return new DictionaryVector(rows, Values.vector(type, entries), entries.size());
  }
}
