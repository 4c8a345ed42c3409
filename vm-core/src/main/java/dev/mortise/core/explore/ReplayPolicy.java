package dev.mortise.core.explore;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows a schedule. A departure that cannot be made is left out. */
final class ReplayPolicy implements Policy {
  private enum Question {
    CHOICE,
    DISTURBANCE,
    WAIT
  }

  private record Place(int thread, int decision, Question question) {}

  private final Map<Place, Schedule.Departure> departures = new HashMap<>();

  ReplayPolicy(Schedule schedule) {
    for (Schedule.Departure each : schedule.departures()) {
      Question question =
          switch (each.action()) {
            case SWITCH, WAKE -> Question.CHOICE;
            case COLLECT_YOUNG, COLLECT_ALL, REVOKE -> Question.DISTURBANCE;
            case SPURIOUS -> Question.WAIT;
          };
      departures.put(new Place(each.thread(), each.decision(), question), each);
    }
  }

  @Override
  public Strand choose(
      Schedule.Action action, Strand deciding, List<Strand> candidates, Strand usual) {
    Schedule.Departure due = dueAt(deciding, Question.CHOICE);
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
    Schedule.Departure due = dueAt(deciding, Question.DISTURBANCE);
    return due == null || (due.action() == Schedule.Action.REVOKE && !locking)
        ? null
        : due.action();
  }

  @Override
  public boolean wakesSpuriously(Strand waiting) {
    return dueAt(waiting, Question.WAIT) != null;
  }

  private Schedule.@Nullable Departure dueAt(Strand strand, Question question) {
    return departures.get(new Place(strand.number, strand.decisions, question));
  }
}
