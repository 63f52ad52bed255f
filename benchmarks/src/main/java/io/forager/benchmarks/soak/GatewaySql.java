package io.forager.benchmarks.soak;

import io.forager.benchmarks.gateway.GatewaySession;
import io.forager.shaded.thrift.TException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs each statement in a new session of the gateway, and hangs up without closing it. */
final class GatewaySql implements Sql {
  private final Addresses server;

  GatewaySql(Addresses server) {
    this.server = server;
  }

  @Override
  public void execute(String statement) throws IOException, TException {
    try (GatewaySession session = new GatewaySession(server.gateway(), server.token())) {
      session.run(statement);
    }
  }

  @Override
  public List<Integer> numbers(String query) throws IOException, TException {
    try (GatewaySession session = new GatewaySession(server.gateway(), server.token())) {
      List<Integer> numbers = new ArrayList<>();
      session.read(query, page -> page.forEach(number -> numbers.add(number.intValue())));
      return numbers;
    }
  }
}
