package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Groups;
import org.apache.hadoop.security.HadoopKerberosName;
import org.apache.hadoop.util.MachineList;

/**
 * What Hadoop's settings say of users: their short names, their groups, and who may act for them.
 */
final class HadoopUsers {
  private static final String NAME_RULES = "hadoop.security.auth_to_local";

  private final Configuration hadoop;
  private final Groups groups;

  HadoopUsers(Settings settings) {
    hadoop = settings.hadoop();
    groups = new Groups(hadoop);
    if (hadoop.get(NAME_RULES) != null) {
      try {
        // Hadoop keeps one set of rules for the JVM.
        HadoopKerberosName.setConfiguration(hadoop);
      } catch (IOException | IllegalArgumentException e) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, "Cannot read " + NAME_RULES + ": " + e.getMessage(), e);
      }
    }
  }

  String shortName(String principal) {
    try {
      return new HadoopKerberosName(principal).getShortName();
    } catch (IOException | IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.AUTHENTICATION_FAILED,
          "No rule in " + NAME_RULES + " gives " + principal + " a user name",
          e);
    }
  }

  Set<String> groups(String user) {
    try {
      return groups.getGroupsSet(user);
    } catch (IOException none) {
      // This is how Hadoop reports a user without groups.
      return Set.of();
    }
  }

  boolean mayActFor(String proxy, InetAddress address, String user) {
    String prefix = "hadoop.proxyuser." + proxy + ".";
    Collection<String> users = hadoop.getTrimmedStringCollection(prefix + "users");
    Collection<String> allowedGroups = hadoop.getTrimmedStringCollection(prefix + "groups");
    Collection<String> hosts = hadoop.getTrimmedStringCollection(prefix + "hosts");
    return !hosts.isEmpty()
        && new MachineList(hosts).includes(address)
        && (users.contains("*")
            || allowedGroups.contains("*")
            || users.contains(user)
            || (!allowedGroups.isEmpty() && !Collections.disjoint(allowedGroups, groups(user))));
  }
}
