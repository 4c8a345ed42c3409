package dev.mortise.stress.broken;

import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.sync.event.InflationCause;
import dev.mortise.sync.monitor.Monitors;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.InflatingStrategy;
import dev.mortise.sync.thread.LockThread;

/** A sound strategy, for a fixture to override in one place. */
class Forwarding<S extends InflatingStrategy> implements InflatingStrategy {
  final S sound;

  Forwarding(S sound) {
    this.sound = sound;
  }

  @Override
  public LockParts parts() {
    return sound.parts();
  }

  @Override
  public Monitors monitors() {
    return sound.monitors();
  }

  @Override
  public long prototypeMark(Klass klass) {
    return sound.prototypeMark(klass);
  }

  @Override
  public boolean tryEnter(LockThread self, long obj, long record) {
    return sound.tryEnter(self, obj, record);
  }

  @Override
  public void enter(LockThread self, Handle obj, long record) {
    sound.enter(self, obj, record);
  }

  @Override
  public boolean tryExit(LockThread self, long obj, long record, long saved) {
    return sound.tryExit(self, obj, record, saved);
  }

  @Override
  public void exit(LockThread self, long obj, long record, long saved) {
    sound.exit(self, obj, record, saved);
  }

  @Override
  public long inflateOwned(LockThread self, Handle obj, InflationCause cause) {
    return sound.inflateOwned(self, obj, cause);
  }

  @Override
  public int hashLocked(LockThread self, Handle obj, long mark) {
    return sound.hashLocked(self, obj, mark);
  }

  @Override
  public long displacedMarkAddress(long mark) {
    return sound.displacedMarkAddress(mark);
  }
}
