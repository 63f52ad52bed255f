package io.forager.benchmarks.soak;

import java.util.List;

/** Where the server listens on loopback, and a token of its admin. */
record Addresses(int thrift, int gateway, int http, String token) {
  static Addresses parse(String[] arguments) {
    return new Addresses(
        Integer.parseInt(arguments[0]),
        Integer.parseInt(arguments[1]),
        Integer.parseInt(arguments[2]),
        arguments[3]);
  }

  List<String> arguments() {
    return List.of("" + thrift, "" + gateway, "" + http, token);
  }
}
