package dev.mortise.cli.profile;

import dev.mortise.cli.profile.ThreadProfile.Hold;
import dev.mortise.cli.tool.LockSites;
import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Site;
import dev.mortise.cli.tool.Tool;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.sync.event.DeflationCause;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.event.LockOperation;
import dev.mortise.sync.event.RevocationCause;
import dev.mortise.sync.event.RevocationScope;
import dev.mortise.sync.event.Tallying;
import dev.mortise.sync.thread.LockRecords;
import dev.mortise.sync.thread.LockThread;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts what locks do, from the end of the VM's boot. An uncontended enter and exit stay on the
 * strategy's fast path, write only the thread's own tallies and seldom read the clock. Memory is
 * bounded by the sites, the classes and the live threads: an ended thread is folded into the
 * totals.
 */
@SuppressWarnings("NullAway.Init")
public final class LockProfiler implements Tool, LockListener {
  private static final int FIRST_FOLD = 64;

  private record Place(Site site, String lockedClass) {}

  private final LockSites sites;
  private final Consumer<Profile> reader;
  private final LastOwners lastOwners = new LastOwners();
  private final LiveMonitors monitors = new LiveMonitors();
  private final Map<Place, SiteTotals> totals = new ConcurrentHashMap<>();
  private final List<ThreadProfile> threads = new ArrayList<>();
  private int nextFold = FIRST_FOLD;
  private Vm vm;
  private ObjectModel model;
  private LockRecords records;
  private long startNanos;
  private volatile boolean started;

  /** The reader gets the profile when the VM has halted. */
  public LockProfiler(LockSites sites, Consumer<Profile> reader) {
    this.sites = sites;
    this.reader = reader;
  }

  @Override
  public void attach(Vm vm) {
    this.vm = vm;
    model = vm.model();
    records = vm.locks().records();
    vm.heap().onCollection(_ -> lastOwners.forget());
    vm.klasses().ids().beforeReuse(this::foldAll);
  }

  @Override
  public void start() {
    new Durations().add(0, 1); // loads the histogram's classes now, and not inside somebody's lock
    startNanos = System.nanoTime();
    started = true;
  }

  @Override
  public synchronized void finish() {
    long nanos = System.nanoTime() - startNanos;
    foldAll();
    List<SiteProfile> ranked =
        totals.values().stream()
            .map(site -> site.summary(nanos))
            .filter(
                site ->
                    site.acquisitions()
                            + site.contended()
                            + site.inflations()
                            + site.revocations()
                            + site.waits()
                        > 0)
            .sorted(
                Comparator.comparingLong(SiteProfile::cost)
                    .reversed()
                    .thenComparing(site -> site.site() + site.lockedClass()))
            .toList();
    reader.accept(
        new Profile(Profile.FORMAT, vm.options().lock(), nanos, monitors.peakBytes(), ranked));
  }

  @Override
  public void starting(LockThread thread, @Oop long obj, LockOperation operation) {
    if (operation != LockOperation.TRY_ENTER && operation != LockOperation.EXIT) {
      startingSlowly(thread, obj, operation);
    }
  }

  private void startingSlowly(LockThread thread, @Oop long obj, LockOperation operation) {
    ThreadProfile profile = profileOf(thread);
    if (profile == null) {
      return;
    }

    if (operation == LockOperation.ENTER) {
      profile.busyAt = tallyOf(profile, sites.ofEnter(thread), obj);
      profile.busySince = System.nanoTime();
      profile.parksBefore = thread.parks;
    } else if (operation == LockOperation.HASH) {
      profile.hashing = true;
    } else {
      // A wait or a notify belongs to the site that took the lock.
      Hold hold = profile.holdOf(records.newest(thread, obj, 0));
      Tally tally = hold != null ? hold.tally : tallyOf(profile, sites.ofCaller(thread), obj);
      profile.busyAt = tally;
      if (operation == LockOperation.WAIT) {
        tally.totals.waiting();
        profile.busySince = System.nanoTime();
      } else {
        tally.totals.notified();
      }
    }
  }

  @Override
  public void entered(LockThread thread, @Oop long obj) {
    ThreadProfile profile = profileOf(thread);
    if (profile == null) {
      return;
    }
    Tally slowAt = profile.busyAt;
    int site = slowAt != null ? endSlowEnter(profile, slowAt) : sites.ofEnter(thread);
    Hold hold = beginHold(profile, site, obj, kindOfEnter(thread, obj));
    if (Allowances.tryUse(thread.allowances, hold.key)) {
      return;
    }
    Tally tally = hold.tally;
    tally.count(1);
    if (tally.untilTimed > 0) {
      profile.allowances.grant(tally);
    } else {
      hold.weight = tally.gap;
      tally.gap = 1; // for holds that begin inside this one
      hold.since = System.nanoTime();
    }
  }

  @Override
  public Tallying tallying() {
    return new QuickTallies(this, lastOwners);
  }

  /** As {@link Tallying#linked}. */
  void linked(LockThread thread, @Oop long obj, int site) {
    if (thread.profile instanceof ThreadProfile profile) {
      beginHold(profile, site, obj, Tally.PLAIN);
    }
  }

  private Hold beginHold(ThreadProfile profile, int site, @Oop long obj, int kind) {
    Hold hold = profile.push(profile.thread.topRecord);
    if (hold.key != Tally.keyOf(site, model.klassId(obj), kind)) {
      hold.tally = tallyOf(profile, site, obj, kind);
      hold.key = hold.tally.key;
    }
    return hold;
  }

  /** Returns the site. */
  private static int endSlowEnter(ThreadProfile profile, Tally at) {
    if (profile.contended) {
      at.totals.blocked(
          System.nanoTime() - profile.busySince, profile.thread.parks - profile.parksBefore);
    }
    profile.contended = false;
    profile.busyAt = null;
    return at.site();
  }

  private int kindOfEnter(LockThread thread, @Oop long obj) {
    if (isHeldBelow(thread.topRecord, obj)) {
      return Tally.RECURSIVE;
    }
    if (lastOwners.isLastOwner(obj, thread.index())) {
      return Tally.PLAIN;
    }
    int kind = lastOwners.isHandedOn(obj, thread.index()) ? Tally.HANDED_ON : Tally.PLAIN;
    lastOwners.setLastOwner(obj, thread.index());
    return kind;
  }

  private boolean isHeldBelow(long record, @Oop long obj) {
    long older = records.previous(record);
    while (older != 0 && records.object(older) != obj) {
      older = records.previous(older);
    }
    return older != 0;
  }

  @Override
  public void exited(LockThread thread, long record) {
    Hold hold = thread.profile instanceof ThreadProfile profile ? profile.pop(record) : null;
    if (hold != null && hold.weight != 0) {
      timed(hold);
    }
  }

  private static void timed(Hold hold) {
    long nanos = System.nanoTime() - hold.since;
    hold.tally.totals.held(nanos, hold.weight);
    hold.tally.chooseNextGap(nanos);
    hold.weight = 0;
  }

  @Override
  public void finished(LockThread thread, @Oop long obj, LockOperation operation) {
    if (!(thread.profile instanceof ThreadProfile profile)) {
      return;
    }
    Tally tally = profile.busyAt;
    if (operation == LockOperation.WAIT && tally != null) {
      long nanos = System.nanoTime() - profile.busySince;
      tally.totals.waited(nanos);
      Hold outermost = profile.holdOf(records.oldest(thread, obj));
      if (outermost != null) {
        outermost.since += nanos; // a waiting thread does not hold the lock
      }
    }
    profile.busyAt = null;
    profile.hashing = false;
  }

  @Override
  public void contended(LockThread thread, @Oop long obj) {
    if (thread.profile instanceof ThreadProfile profile && profile.busyAt != null) {
      profile.contended = true;
      profile.busyAt.totals.contended();
    }
  }

  @Override
  public void inflated(LockThread thread, @Oop long obj, InflationCause cause) {
    SiteTotals site = responsibleSite(thread, obj);
    if (site != null) {
      site.inflated(Names.of(cause));
      monitors.inflated(vm.locks().strategy().monitorIndex(obj, model.mark(obj)), site);
    }
  }

  @Override
  public void deflated(int monitorIndex, DeflationCause cause) {
    monitors.deflated(monitorIndex);
  }

  @Override
  public void revoked(
      LockThread thread, @Oop long obj, RevocationCause cause, RevocationScope scope) {
    SiteTotals site = responsibleSite(thread, obj);
    if (site != null) {
      site.revoked(
          Names.of(cause) + (scope == RevocationScope.OBJECT ? "" : ", " + Names.of(scope)));
    }
  }

  private @Nullable SiteTotals responsibleSite(LockThread thread, @Oop long obj) {
    ThreadProfile profile = profileOf(thread);
    if (profile == null) {
      return null;
    }
    Tally tally = profile.busyAt;
    if (tally == null) {
      tally =
          tallyOf(profile, profile.hashing ? sites.ofCaller(thread) : sites.ofEnter(thread), obj);
    }
    return tally.totals;
  }

  private Tally tallyOf(ThreadProfile profile, int site, @Oop long obj) {
    return tallyOf(profile, site, obj, Tally.PLAIN);
  }

  private Tally tallyOf(ThreadProfile profile, int site, @Oop long obj, int kind) {
    long key = Tally.keyOf(site, model.klassId(obj), kind);
    Tally known = profile.find(key);
    return known != null ? known : newTally(profile, key, sites.get(site), obj);
  }

  private Tally newTally(ThreadProfile profile, long key, Site site, @Oop long obj) {
    Place place = new Place(site, vm.klasses().of(obj).externalName());
    SiteTotals shared =
        totals.computeIfAbsent(place, p -> new SiteTotals(p.site(), p.lockedClass()));
    Tally tally = new Tally(key, shared, new Names(vm).ofThread(profile.thread));
    profile.add(tally);
    return tally;
  }

  /** Null until the profile has started. */
  private @Nullable ThreadProfile profileOf(LockThread thread) {
    if (thread.profile instanceof ThreadProfile known) {
      return known;
    }
    return started ? register(thread) : null;
  }

  private synchronized ThreadProfile register(LockThread thread) {
    if (threads.size() >= nextFold) {
      threads.removeIf(this::foldIfEnded);
      nextFold = Math.max(FIRST_FOLD, 2 * threads.size());
    }
    ThreadProfile profile = new ThreadProfile(thread);
    threads.add(profile);
    thread.profile = profile;
    thread.allowances = profile.allowances.words;
    return profile;
  }

  private boolean foldIfEnded(ThreadProfile profile) {
    boolean ended = !profile.thread.equals(vm.locks().threads().get(profile.thread.index()));
    if (ended) {
      fold(profile);
    }
    return ended;
  }

  private synchronized void foldAll() {
    threads.forEach(LockProfiler::fold);
  }

  private static void fold(ThreadProfile profile) {
    profile.allowances.settleAll();
    for (Tally tally : profile.tallies()) {
      tally.totals.add(tally);
    }
    profile.forgetTallies();
  }
}
