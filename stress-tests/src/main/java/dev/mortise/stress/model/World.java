package dev.mortise.stress.model;

import static dev.mortise.stress.kit.Requirements.require;

import dev.mortise.heap.klass.InstanceKlass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.stress.kit.Subject;
import dev.mortise.sync.locks.WaitResult;
import dev.mortise.sync.standalone.StandaloneThread;
import dev.mortise.sync.standalone.StandaloneVm;
import dev.mortise.sync.thread.Parking;
import dev.mortise.sync.word.Words;
import java.util.stream.Stream;

/** A fresh VM for one interleaving, with the steps that roles are made of and their invariants. */
final class World {
  private static final int IDLE_MONITOR_LIMIT = 1;

  final StandaloneVm vm;
  private final StandaloneThread[] threads;
  private final Handle obj;
  private final Handle spare;
  private int inside;
  private int hash;
  private boolean signalled;

  World(Subject subject, int roles) {
    ModelWords words = new ModelWords();
    vm =
        subject.newVm(
            IDLE_MONITOR_LIMIT,
            binder -> {
              binder.bind(Words.class).toInstance(words);
              binder.bind(Parking.class).toInstance(new ModelParking(words.memory));
            });
    threads = Stream.generate(vm::newThread).limit(roles).toArray(StandaloneThread[]::new);
    StandaloneThread first = threads[0];
    InstanceKlass klass = vm.newKlass();
    obj = first.call(() -> first.newObject(klass));
    spare = first.call(() -> first.newObject(klass));
  }

  void play(int thread, Scenario.Role role) {
    StandaloneThread self = threads[thread];
    self.leaveBlocked();
    try {
      role.play(this, self);
    } finally {
      self.enterBlocked();
    }
  }

  void enter(StandaloneThread self) {
    self.enter(obj);
    arrive();
  }

  void exit(StandaloneThread self) {
    self.poll();
    inside--;
    self.exit(obj);
  }

  /** The others get a turn meanwhile, so an overlap costs the search one switch and not two. */
  void lockAndUnlock(StandaloneThread self) {
    enter(self);
    vm.parts().parking().yieldProcessor(self);
    exit(self);
  }

  void hash(StandaloneThread self) {
    int seen = self.hash(obj);
    require(hash == 0 || hash == seen, "the identity hash changed");
    hash = seen;
  }

  void inflate(StandaloneThread self) {
    self.holding(obj, () -> self.await(obj, 1));
  }

  /** Deflates, and then holds the freed monitor for another object. */
  void deflate(StandaloneThread self) {
    self.deflateIdle();
    self.holding(spare, () -> self.await(spare, 1));
    lockAndUnlock(self);
  }

  void collect(StandaloneThread self) {
    self.collect(false);
  }

  void awaitAndExit(StandaloneThread self) {
    inside--;
    WaitResult result = self.await(obj, Parking.FOREVER);
    arrive();
    require(signalled || result == WaitResult.INTERRUPTED, "a wait ended for no reason");
    exit(self);
  }

  void signal(StandaloneThread self) {
    enter(self);
    signalled = true;
    self.notify(obj, false);
    exit(self);
  }

  void interruptFirst(StandaloneThread self) {
    threads[0].interrupt();
    lockAndUnlock(self);
  }

  /** After every role: the lock is free, and the hash stands. */
  void epilogue(StandaloneThread self) {
    lockAndUnlock(self);
    hash(self);
  }

  private void arrive() {
    require(inside++ == 0, "two threads are inside the lock");
  }
}
