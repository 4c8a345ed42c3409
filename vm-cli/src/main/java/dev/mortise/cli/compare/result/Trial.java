package dev.mortise.cli.compare.result;

import dev.mortise.cli.profile.SiteProfile;
import dev.mortise.stress.workload.SampleResult;
import dev.mortise.sync.event.LockCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that has been measured so far of one contender in one scenario. */
public final class Trial {
  private final Contender contender;
  private final List<Double> seconds = new ArrayList<>();
  private List<SiteProfile> sites = List.of();
  private @Nullable LockCounts counts;
  private @Nullable SampleResult latency;
  private @Nullable Fault fault;

  Trial(Contender contender) {
    this.contender = contender;
  }

  public Contender contender() {
    return contender;
  }

  public void addSample(double sampleSeconds) {
    seconds.add(sampleSeconds);
  }

  public List<Double> seconds() {
    return List.copyOf(seconds);
  }

  public void setCounts(LockCounts counts) {
    this.counts = counts;
  }

  public Optional<LockCounts> counts() {
    return Optional.ofNullable(counts);
  }

  public void setSites(List<SiteProfile> sites) {
    this.sites = sites;
  }

  /** The lock sites, the costliest first. In a workload, only the trial that is blamed has any. */
  public List<SiteProfile> sites() {
    return sites;
  }

  public void setLatency(SampleResult latency) {
    this.latency = latency;
  }

  /** The sample in which each operation was timed. */
  public Optional<SampleResult> latency() {
    return Optional.ofNullable(latency);
  }

  public void disqualify(Fault fault) {
    this.fault = fault;
  }

  public Optional<Fault> fault() {
    return Optional.ofNullable(fault);
  }

  /** The time by which the trial is ranked. A trial with a fault, or no sample, has none. */
  public Optional<Estimate> estimate() {
    return fault == null && !seconds.isEmpty()
        ? Optional.of(new Estimate(seconds))
        : Optional.empty();
  }

  /** {@code ok}, the kind of the fault, or {@code not run} after an interruption. */
  public String status() {
    return fault != null ? fault.kind().label() : seconds.isEmpty() ? "not run" : "ok";
  }
}
