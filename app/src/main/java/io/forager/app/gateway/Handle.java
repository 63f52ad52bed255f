package io.forager.app.gateway;

import io.forager.shaded.hiveserver.THandleIdentifier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** Names a session or an operation. It is random, and valid only for the principal that got it. */
record Handle(UUID id, UUID secret) {
  private static final int BYTES = 2 * Long.BYTES;

  static Handle random() {
    return new Handle(UUID.randomUUID(), UUID.randomUUID());
  }

  static Handle of(THandleIdentifier wire) {
    return new Handle(read(wire.getGuid()), read(wire.getSecret()));
  }

  THandleIdentifier toWire() {
    return new THandleIdentifier(write(id), write(secret));
  }

  private static UUID read(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(Arrays.copyOf(bytes, BYTES));
    return new UUID(buffer.getLong(), buffer.getLong());
  }

  private static ByteBuffer write(UUID value) {
    return ByteBuffer.allocate(BYTES)
        .putLong(value.getMostSignificantBits())
        .putLong(value.getLeastSignificantBits())
        .flip();
  }

  @Override
  public String toString() {
    return id.toString();
  }
}
