package dev.mortise.core.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a program, as the places where it departs from the usual order. Usually a thread runs
 * until it blocks, yields or has had its slice, and then the next in order of birth follows.
 *
 * <p>A place is a thread and the number of decisions that this thread has met before, so removing
 * one departure leaves those of other threads where they were.
 */
public record Schedule(List<Departure> departures) {
  /** Goes up whenever a change to the scheduler gives an old token another meaning. */
  private static final String FORMAT = "v1";

  private static final Pattern DEPARTURE =
      Pattern.compile("(\\d{1,9})\\.(\\d{1,9})([twycrs])(\\d{1,9})");

  /** What a departure does, and its letter in a token. */
  public enum Action {
    /** Runs the thread with this number. */
    SWITCH('t'),
    /** Gives a notification to the thread with this number. */
    WAKE('w'),
    COLLECT_YOUNG('y'),
    /** A full collection, which also deflates the idle monitors. */
    COLLECT_ALL('c'),
    /** Hashes the object that is about to be locked, which ends its bias. */
    REVOKE('r'),
    /** Lets the wait or park that the thread begins return for no reason. */
    SPURIOUS('s');

    private final char letter;

    Action(char letter) {
      this.letter = letter;
    }

    private static Action of(char letter) {
      return Stream.of(values()).filter(action -> action.letter == letter).findAny().orElseThrow();
    }
  }

  /** Threads are numbered in the order of their start, from 0. */
  public record Departure(int thread, int decision, Action action, int target) {}

  public Schedule {
    departures = List.copyOf(departures);
  }

  /**
   * Reads what {@link #token} wrote.
   *
   * @throws IllegalArgumentException if the text is no token, or one of another format
   */
  public static Schedule parse(String token) {
    List<String> words = List.of(token.split("-", -1));
    String format = words.getFirst();
    if (!format.equals(FORMAT)) {
      throw new IllegalArgumentException(
          format.matches("v\\d+")
              ? "the token has format "
                  + format
                  + " and this Mortise replays "
                  + FORMAT
                  + "; explore again for a new one"
              : "'" + token + "' is not a replay token");
    }
    List<Departure> departures = new ArrayList<>();
    for (String word : words.subList(1, words.size())) {
      Matcher parts = DEPARTURE.matcher(word);
      if (!parts.matches()) {
        throw new IllegalArgumentException("the replay token is damaged at '" + word + "'");
      }
      departures.add(
          new Departure(
              Integer.parseInt(parts.group(1)),
              Integer.parseInt(parts.group(2)),
              Action.of(parts.group(3).charAt(0)),
              Integer.parseInt(parts.group(4))));
    }
    return new Schedule(departures);
  }

  /** One word that needs no quotes in a shell. */
  public String token() {
    StringBuilder token = new StringBuilder(FORMAT);
    for (Departure each : departures) {
      token.append('-').append(each.thread).append('.').append(each.decision);
      token.append(each.action.letter).append(each.target);
    }
    return token.toString();
  }

  Schedule without(int from, int to) {
    List<Departure> rest = new ArrayList<>(departures);
    rest.subList(from, to).clear();
    return new Schedule(rest);
  }
}
