package io.forager.catalog.internal.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Moves of folders, in order, that are yet to be made. */
public final class PendingMoves {
  /** One move, as it travels and is stored. */
  public record Move(String from, String to) {}

  private final List<Move> moves = new ArrayList<>();

  /** The positions of the moves from or to each folder. */
  private final Map<Location, NavigableSet<Integer>> touching = new HashMap<>();

  private final Set<Location> parents = new HashSet<>();
  private boolean interlocked;

  public static PendingMoves of(List<Move> moves) {
    PendingMoves pending = new PendingMoves();
    moves.forEach(move -> pending.add(Location.parse(move.from), Location.parse(move.to)));
    return pending;
  }

  public void add(Location from, Location to) {
    int position = moves.size();
    for (Location folder : List.of(from, to)) {
      interlocked |= parents.contains(folder) || lastAround(folder, position) >= 0;
    }
    for (Location folder : List.of(from, to)) {
      touching.computeIfAbsent(folder, missing -> new TreeSet<>()).add(position);
      Location parent = folder.parent();
      while (parents.add(parent)) {
        parent = parent.parent();
      }
    }
    moves.add(new Move(from.toString(), to.toString()));
  }

  public List<Move> list() {
    return List.copyOf(moves);
  }

  /** Whether one move concerns a folder that another does, so that their order matters. */
  public boolean areInterlocked() {
    return interlocked;
  }

  /** Where a folder is before the moves; null if they leave its place empty. */
  public @Nullable Location before(Location after) {
    Location folder = after;
    for (int i = lastAround(folder, moves.size()); i >= 0; i = lastAround(folder, i)) {
      Location to = Location.parse(moves.get(i).to);
      if (!to.contains(folder)) {
        return null;
      }
      folder = folder.rebase(to, Location.parse(moves.get(i).from));
    }
    return folder;
  }

  /** The last move before a position that concerns a folder or one that holds it, or -1. */
  private int lastAround(Location folder, int position) {
    int last = -1;
    for (Location next = folder; position > 0 && !next.path().isEmpty(); next = next.parent()) {
      NavigableSet<Integer> positions = touching.get(next);
      Integer found = positions == null ? null : positions.lower(position);
      last = found == null ? last : Math.max(last, found);
    }
    return last;
  }
}
