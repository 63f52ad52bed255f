package io.forager.app.gateway;

import io.forager.shaded.hiveserver.TRowSet;
import io.forager.shaded.hiveserver.TStringColumn;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TField;
import io.forager.shaded.thrift.protocol.TList;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.protocol.TStruct;
import io.forager.shaded.thrift.protocol.TType;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * One fetch's rows: a {@code TRowSet} that writes itself from encoded columns, in Thrift's binary
 * protocol.
 */
@SuppressWarnings("serial")
final class Page extends TRowSet {
  private static final TStruct STRUCT = new TStruct();
  private static final TField VALUES =
      field(TType.LIST, TStringColumn._Fields.VALUES.getThriftFieldId());
  private static final TField NULLS =
      field(TType.STRING, TStringColumn._Fields.NULLS.getThriftFieldId());

  private final List<WireColumn> layout;
  private final List<WireRows> pieces;
  private final int size;
  private final boolean followed;

  Page(long offset, List<WireColumn> layout, List<WireRows> pieces, boolean followed) {
    super(offset, List.of());
    this.followed = followed;
    this.layout = layout;
    this.pieces = pieces;
    this.size = pieces.stream().mapToInt(WireRows::count).sum();
  }

  /** Whether more rows may come. */
  boolean isFollowed() {
    return followed;
  }

  @Override
  public void write(TProtocol out) throws TException {
    out.writeStructBegin(STRUCT);
    out.writeFieldBegin(field(TType.I64, _Fields.START_ROW_OFFSET.getThriftFieldId()));
    out.writeI64(getStartRowOffset());
    out.writeFieldBegin(field(TType.LIST, _Fields.ROWS.getThriftFieldId()));
    out.writeListBegin(new TList(TType.STRUCT, 0));
    out.writeFieldBegin(field(TType.LIST, _Fields.COLUMNS.getThriftFieldId()));
    out.writeListBegin(new TList(TType.STRUCT, layout.size()));
    for (int column = 0; column < layout.size(); column++) {
      writeColumn(column, out);
    }
    out.writeFieldStop();
    out.writeStructEnd();
  }

  private void writeColumn(int column, TProtocol out) throws TException {
    out.writeFieldBegin(field(TType.STRUCT, layout.get(column).member()));
    out.writeFieldBegin(VALUES);
    out.writeListBegin(new TList(layout.get(column).elementType(), size));
    byte[] nulls = new byte[size / Byte.SIZE + 1];
    int offset = 0;
    for (WireRows piece : pieces) {
      WireRows.Part part = piece.parts().get(column);
      out.getTransport().write(part.values(), part.start(), part.end() - part.start());
      for (int row = part.nulls().nextSetBit(piece.first());
          row >= 0 && row < piece.first() + piece.count();
          row = part.nulls().nextSetBit(row + 1)) {
        int at = offset + row - piece.first();
        nulls[at / Byte.SIZE] |= (byte) (1 << (at % Byte.SIZE));
      }
      offset += piece.count();
    }
    out.writeFieldBegin(NULLS);
    out.writeBinary(ByteBuffer.wrap(nulls));
    out.writeFieldStop();
    out.writeFieldStop();
  }

  private static TField field(byte type, short id) {
    return new TField("", type, id);
  }
}
