package io.forager.catalog.internal.thrift;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.transport.TIOStreamTransport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireFormatTest {
  /** Such values are decimals' bounds, sketches, partition expressions and handles. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBinaryValueOutlastsTheBytesThatFollowIt(boolean compact) throws Exception {
    WireFormat format = new WireFormat(false, compact);
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    List<ByteBuffer> values =
        IntStream.range(0, 100_000)
            .mapToObj(number -> ByteBuffer.allocate(Integer.BYTES).putInt(number).flip())
            .toList();
    TProtocol out = format.protocol(new TIOStreamTransport(sent));
    for (ByteBuffer value : values) {
      out.writeBinary(value);
    }

    List<ByteBuffer> received = new ArrayList<>();
    try (Socket unconnected = new Socket()) {
      TProtocol in =
          format.protocol(
              new SocketTransport(
                  unconnected,
                  new ByteArrayInputStream(sent.toByteArray()),
                  sent,
                  false,
                  Integer.MAX_VALUE));
      while (received.size() < values.size()) {
        received.add(in.readBinary());
      }
    }

    assertThat(received).isEqualTo(values);
  }
}
