package io.forager.metastore.internal.listener;

import io.forager.metastore.internal.model.Caller;
import java.net.InetAddress;

/** A principal that has proved who it is, how it did so, and from where. */
public record SignedIn(Caller caller, Proof proof, InetAddress address) {
  /** What a client has shown. */
  public enum Proof {
    PASSWORD_OR_TOKEN,
    KERBEROS,
    DELEGATION_TOKEN,
    /** Another principal, whom Hadoop's settings trust, vouches for it. */
    PROXY,
    /** The secret in the server's home. */
    HOME
  }

  public String name() {
    return caller.name();
  }
}
