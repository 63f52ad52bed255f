package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Identity;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.Tls;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a listener protects its connections, by Hive's settings, and so where it may listen. */
public final class ListenerSecurity {
  /** If true, the metastore answers no anonymous call. Kerberos implies it. */
  public static final String REQUIRED = "forager.authentication.required";

  private static final String[] METASTORE = {"metastore.", "hive.metastore."};
  private static final String GATEWAY = "hive.server2.";
  private static final String[] METASTORE_PRINCIPAL = {
    "metastore.kerberos.principal", "hive.metastore.kerberos.principal"
  };
  private static final String[] METASTORE_KEYTAB = {
    "metastore.kerberos.keytab.file", "hive.metastore.kerberos.keytab.file"
  };
  private static final String GATEWAY_PRINCIPAL = GATEWAY + "authentication.kerberos.principal";
  private static final String GATEWAY_KEYTAB = GATEWAY + "authentication.kerberos.keytab";

  /** What becomes of a client that does not begin with SASL. */
  enum WithoutSasl {
    ANONYMOUS,
    REFUSED,
    /** It gives its name and password in its first call. */
    SIGNS_IN_LATER
  }

  final @Nullable ServerTls tls;
  final @Nullable KerberosService kerberos;
  final WithoutSasl withoutSasl;
  final boolean trustedNetwork;

  private ListenerSecurity(
      @Nullable ServerTls tls,
      @Nullable KerberosService kerberos,
      WithoutSasl withoutSasl,
      Settings settings) {
    this.tls = tls;
    this.kerberos = kerberos;
    this.withoutSasl = withoutSasl;
    this.trustedNetwork = Tls.isNetworkTrusted(settings);
  }

  public static ListenerSecurity ofMetastore(Settings settings) {
    for (String name : List.of("server.filter.enabled", "authorization.storage.checks")) {
      refuseIf(metastoreFlag(settings, name), "metastore." + name);
    }
    refuseIf(
        settings.metastore("pre.event.listeners").isPresent(), "metastore.pre.event.listeners");
    KerberosService kerberos =
        metastoreUsesKerberos(settings)
            ? kerberos(
                settings, METASTORE_PRINCIPAL, METASTORE_KEYTAB, metastoreProtection(settings))
            : null;
    return new ListenerSecurity(
        metastoreTls(settings),
        kerberos,
        kerberos != null || flag(settings, REQUIRED) ? WithoutSasl.REFUSED : WithoutSasl.ANONYMOUS,
        settings);
  }

  /**
   * Where HiveServer2's settings ask for no TLS or no Kerberos, the gateway has the metastore's.
   */
  public static ListenerSecurity ofGateway(Settings settings) {
    for (String name : List.of("hive.security.authorization.enabled", GATEWAY + "enable.doAs")) {
      refuseIf(flag(settings, name), name);
    }
    Optional<String> protection = settings.get(GATEWAY + "thrift.sasl.qop");
    KerberosService kerberos = null;
    if (namesKerberos(settings, GATEWAY + "authentication")) {
      kerberos =
          kerberos(
              settings,
              new String[] {GATEWAY_PRINCIPAL},
              new String[] {GATEWAY_KEYTAB},
              protection.orElse("auth"));
    } else if (metastoreUsesKerberos(settings)) {
      kerberos =
          kerberos(
              settings,
              METASTORE_PRINCIPAL,
              METASTORE_KEYTAB,
              protection.orElse(metastoreProtection(settings)));
    }
    return new ListenerSecurity(
        flag(settings, GATEWAY + "use.SSL")
            ? new ServerTls(settings, GATEWAY)
            : metastoreTls(settings),
        kerberos,
        WithoutSasl.SIGNS_IN_LATER,
        settings);
  }

  /** On a secured cluster, the server reaches Hadoop's file systems as its own principal. */
  public static Settings withServiceLogin(Settings settings) {
    Optional<String> keytab = settings.get(METASTORE_KEYTAB);
    Optional<String> principal = settings.get(METASTORE_PRINCIPAL);
    if (keytab.isEmpty()
        || principal.isEmpty()
        || settings.get(Identity.KEYTAB, Identity.TICKET_CACHE).isPresent()
        || !Identity.isHadoopSecured(settings)) {
      return settings;
    }
    Map<String, String> all = new HashMap<>(settings.overrides());
    all.putAll(Map.of(Identity.KEYTAB, keytab.get(), Identity.PRINCIPAL, principal.get()));
    return Settings.forHome(all);
  }

  public @Nullable ServerTls tls() {
    return tls;
  }

  /** Fails unless it is safe to listen on {@code address}. */
  void permit(InetSocketAddress address) {
    if (address.getAddress().isLoopbackAddress() || trustedNetwork) {
      return;
    }
    String remedy = " or, if the network is trusted, set " + Tls.TRUSTED_NETWORK + "=true";
    if (withoutSasl == WithoutSasl.ANONYMOUS) {
      throw unsafe(
          address,
          "anyone who reaches it could change or drop every table. Turn on Kerberos, or TLS with "
              + REQUIRED
              + "=true,"
              + remedy);
    }
    if (tls == null && kerberos == null) {
      throw unsafe(
          address,
          "passwords would cross the network in the clear. Turn on TLS or Kerberos" + remedy);
    }
  }

  private static ForagerException unsafe(InetSocketAddress address, String why) {
    return new ForagerException(
        ErrorCode.PERMISSION_DENIED, "Will not listen on " + address.getHostString() + ": " + why);
  }

  private static @Nullable ServerTls metastoreTls(Settings settings) {
    return metastoreFlag(settings, "use.SSL") ? new ServerTls(settings, METASTORE) : null;
  }

  private static boolean metastoreUsesKerberos(Settings settings) {
    return namesKerberos(settings, "metastore.authentication", "hive.metastore.authentication")
        || metastoreFlag(settings, "sasl.enabled");
  }

  /** Under TLS, Hive's clients agree to nothing but authentication. */
  private static String metastoreProtection(Settings settings) {
    return Tls.isOn(settings) ? "auth" : settings.get("hadoop.rpc.protection").orElse("auth");
  }

  private static boolean namesKerberos(Settings settings, String... names) {
    String kind = settings.get(names).orElse("none");
    refuseIf(!kind.matches("(?i)none|nosasl|kerberos"), names[0] + "=" + kind);
    return kind.equalsIgnoreCase("kerberos");
  }

  private static KerberosService kerberos(
      Settings settings, String[] principal, String[] keytab, String protection) {
    Function<String[], String> needed =
        names ->
            settings
                .get(names)
                .orElseThrow(
                    () ->
                        new ForagerException(
                            ErrorCode.INVALID_ARGUMENT,
                            "Hive's settings turn on SASL or Kerberos, which needs " + names[0]));
    return new KerberosService(settings, needed.apply(principal), needed.apply(keytab), protection);
  }

  private static boolean metastoreFlag(Settings settings, String name) {
    return flag(settings, METASTORE[0] + name, METASTORE[1] + name);
  }

  /** A misspelt value must not leave protection off. */
  private static boolean flag(Settings settings, String... names) {
    String value = settings.get(names).orElse("false");
    if (!value.matches("(?i)true|false")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Setting " + names[0] + " is '" + value + "', which is neither true nor false");
    }
    return Boolean.parseBoolean(value);
  }

  private static void refuseIf(boolean asked, String setting) {
    if (asked) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Hive's setting "
              + setting
              + " asks for protection that this server cannot give, so it will not start. Remove the setting to run without it");
    }
  }
}
