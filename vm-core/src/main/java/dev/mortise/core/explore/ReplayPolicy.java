package dev.mortise.core.explore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows a schedule. A departure that cannot be made is left out. */
final class ReplayPolicy implements Policy {
  private record Place(int thread, int decision, boolean isChoice) {}

  private final Map<Place, Schedule.Departure> departures = new HashMap<>();

  ReplayPolicy(Schedule schedule) {
    for (Schedule.Departure each : schedule.departures()) {
      boolean isChoice =
          each.action() == Schedule.Action.SWITCH || each.action() == Schedule.Action.WAKE;
      departures.put(new Place(each.thread(), each.decision(), isChoice), each);
    }
  }

  @Override
  public Strand choose(
      Schedule.Action action, Strand deciding, List<Strand> candidates, Strand usual) {
    Schedule.Departure due = departures.get(new Place(deciding.number, deciding.decisions, true));
    if (due != null && due.action() == action) {
      for (Strand candidate : candidates) {
        if (candidate.number == due.target()) {
          return candidate;
        }
      }
    }
    return usual;
  }

  @Override
  public Schedule.@Nullable Action disturbance(Strand deciding, boolean locking) {
    Schedule.Departure due = departures.get(new Place(deciding.number, deciding.decisions, false));
    return due == null || (due.action() == Schedule.Action.REVOKE && !locking)
        ? null
        : due.action();
  }
}
