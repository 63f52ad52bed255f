package io.forager.scan.internal.plan;

import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** What one scan could have read, and what it did. Its threads all count into it. */
public final class Skipping {
  private record Group(String file, int number) {}

  /** The partitions and the files in them that the scan's filters left. */
  private final Set<Object> partitions = ConcurrentHashMap.newKeySet();

  private final Set<String> listed = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> groupsOfOpened = new ConcurrentHashMap<>();
  private final Set<Group> groups = ConcurrentHashMap.newKeySet();
  private final LongAdder rows = new LongAdder();

  public void listed(Object partition, String file) {
    partitions.add(partition);
    listed.add(file);
  }

  /** Notes a file's row groups or stripes; 0 if its format has none. */
  public void opened(String file, int groupCount) {
    groupsOfOpened.put(file, groupCount);
  }

  public void read(String file, int group, int rowCount) {
    groups.add(new Group(file, group));
    rows.add(rowCount);
  }

  /** Words the counts, each within what the one before left. 0 partitions means none at all. */
  public String describe(int allPartitions) {
    StringJoiner text = new StringJoiner(", ", "read ", "");
    if (allPartitions > 0) {
      text.add(partitions.size() + " of " + allPartitions + " partitions");
    }
    Set<String> files = groups.stream().map(Group::file).collect(Collectors.toSet());
    text.add(files.size() + " of " + listed.size() + " files");
    int allGroups = files.stream().mapToInt(file -> groupsOfOpened.getOrDefault(file, 0)).sum();
    if (allGroups > 0) {
      long read =
          groups.stream().filter(group -> groupsOfOpened.getOrDefault(group.file(), 0) > 0).count();
      text.add(read + " of " + allGroups + " row groups or stripes");
    }
    return text.add(rows + " rows").toString();
  }
}
