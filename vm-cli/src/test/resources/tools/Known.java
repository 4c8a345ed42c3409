import java.util.ArrayList;
import java.util.List;

/** Takes locks a known number of times, in each of the ways to share them. */
public class Known {
  static final class Own {
    int count;

    synchronized void outer() {
      inner();
    }

    synchronized void inner() {
      count++;
    }
  }

  static final class Parcel {
    synchronized void open() {}
  }

  static final class Gate {}

  static final class Signal {
    boolean given;
  }

  static final class Hashed {}

  static final class Shared {
    int count;
  }

  public static void main(String[] arguments) throws Exception {
    int rounds = Integer.parseInt(arguments[0]);
    together(2, () -> alone(rounds));
    handOn();
    block();
    await(new Signal());
    hash(new Hashed());
    Shared shared = new Shared();
    together(3, () -> share(shared, rounds));
    for (int i = 0; i < 100; i++) {
      together(1, Known::briefly);
    }
    for (Object either : List.of(new Gate(), new Parcel(), new Gate())) {
      try {
        fail(either);
      } catch (IllegalStateException expected) {
        System.gc();
      }
    }
    System.out.println(shared.count);
  }

  static void alone(int rounds) {
    Own own = new Own();
    for (int i = 0; i < rounds; i++) {
      own.outer();
    }
  }

  static void handOn() throws InterruptedException {
    List<Parcel> parcels = List.of(new Parcel(), new Parcel(), new Parcel());
    parcels.forEach(Parcel::open);
    together(1, () -> parcels.forEach(Parcel::open));
  }

  static void block() throws InterruptedException {
    Gate gate = new Gate();
    Thread late = new Thread(() -> pass(gate), "late");
    synchronized (gate) {
      late.start();
      while (late.getState() != Thread.State.BLOCKED) {
        Thread.sleep(1);
      }
      Thread.sleep(20);
    }
    late.join();
  }

  static void pass(Gate gate) {
    synchronized (gate) {}
  }

  static void await(Signal signal) throws InterruptedException {
    synchronized (signal) {
      new Thread(() -> give(signal)).start();
      while (!signal.given) {
        signal.wait();
      }
    }
  }

  static void give(Signal signal) {
    synchronized (signal) {
      signal.given = true;
      signal.notify();
    }
  }

  static void hash(Hashed hashed) {
    synchronized (hashed) {}
    hashed.hashCode();
  }

  static void share(Shared shared, int rounds) {
    for (int i = 0; i < rounds; i++) {
      synchronized (shared) {
        shared.count++;
      }
    }
  }

  static synchronized void briefly() {}

  static void fail(Object lock) {
    synchronized (lock) {
      throw new IllegalStateException();
    }
  }

  static void together(int count, Runnable work) throws InterruptedException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      threads.add(Thread.ofPlatform().name("worker " + i).start(work));
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
