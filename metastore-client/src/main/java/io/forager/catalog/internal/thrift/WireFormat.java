package io.forager.catalog.internal.thrift;

import io.forager.catalog.internal.Settings;
import io.forager.shaded.thrift.TBaseHelper;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TBinaryProtocol;
import io.forager.shaded.thrift.protocol.TCompactProtocol;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.transport.TTransport;
import java.nio.ByteBuffer;

/** The variant of Thrift that a connection speaks, chosen by Hive's settings. */
public record WireFormat(boolean framed, boolean compact) {
  private static final long UNLIMITED = -1;

  public static WireFormat of(Settings settings) {
    return new WireFormat(
        settings.metastoreFlag("thrift.framed.transport.enabled", false),
        settings.metastoreFlag("thrift.compact.protocol.enabled", false));
  }

  /** Strict, so that other traffic on the port is refused at its first bytes. */
  public TProtocol protocol(TTransport transport) {
    return protocol(transport, UNLIMITED);
  }

  /** Refuses to read a list or map with more elements than this. */
  public TProtocol protocol(TTransport transport, long maxElements) {
    // Thrift's binary values are views of the transport's buffer, which the next bytes overwrite.
    if (compact) {
      return new TCompactProtocol(transport, UNLIMITED, maxElements) {
        @Override
        public ByteBuffer readBinary() throws TException {
          return TBaseHelper.copyBinary(super.readBinary());
        }
      };
    }
    return new TBinaryProtocol(transport, UNLIMITED, maxElements, true, true) {
      @Override
      public ByteBuffer readBinary() throws TException {
        return TBaseHelper.copyBinary(super.readBinary());
      }
    };
  }
}
