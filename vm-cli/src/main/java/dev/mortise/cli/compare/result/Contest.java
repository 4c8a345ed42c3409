package dev.mortise.cli.compare.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** One scenario, with a trial for each contender. */
public final class Contest {
  private final Scenario scenario;
  private final List<Trial> trials;
  private final List<String> notes = new ArrayList<>();

  public Contest(Scenario scenario, List<Contender> contenders) {
    this.scenario = scenario;
    trials = contenders.stream().map(Trial::new).toList();
  }

  public Scenario scenario() {
    return scenario;
  }

  public List<Trial> trials() {
    return trials;
  }

  /** The trials with no fault, starting one further on in each round so that none always leads. */
  public List<Trial> turnsIn(int round) {
    List<Trial> turns = new ArrayList<>(trials);
    turns.removeIf(trial -> trial.fault().isPresent());
    Collections.rotate(turns, -round);
    return turns;
  }

  /** The trials that have a time, fastest first. */
  public List<Trial> ranking() {
    return trials.stream()
        .filter(trial -> trial.estimate().isPresent())
        .sorted(Comparator.comparingDouble(trial -> trial.estimate().orElseThrow().seconds()))
        .toList();
  }

  /** HotSpot's default locking if it is a contender, and otherwise the fastest trial. */
  public Optional<Trial> yardstick() {
    return hasHotSpot()
        ? ranking().stream().filter(Contest::isHotSpot).findFirst()
        : ranking().stream().findFirst();
  }

  /** The fastest trial of a program that has lock sites to show. */
  public Optional<Trial> profiled() {
    return ranking().stream()
        .filter(trial -> scenario.setting().isEmpty() && !trial.sites().isEmpty())
        .findFirst();
  }

  public boolean hasBegun() {
    return trials.stream().anyMatch(t -> t.fault().isPresent() || !t.seconds().isEmpty());
  }

  public boolean hasHotSpot() {
    return trials.stream().anyMatch(Contest::isHotSpot);
  }

  /** The trial's time over the yardstick's, if both have one. */
  public Optional<Double> relativeTime(Trial trial) {
    return yardstick()
        .flatMap(Trial::estimate)
        .flatMap(unit -> trial.estimate().map(time -> time.seconds() / unit.seconds()));
  }

  /** Adds something that a reader of the results must know. */
  public void note(String sentence) {
    notes.add(sentence);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  private static boolean isHotSpot(Trial trial) {
    return trial.contender().name().equals(Contender.HOTSPOT);
  }
}
