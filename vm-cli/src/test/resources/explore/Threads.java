/** Runs tasks side by side. Each bug in this folder is repaired when its program has an argument. */
final class Threads {
  interface Task { void run() throws Exception; }

  static Thread start(Task task) {
    Thread thread = new Thread(() -> { try { task.run(); } catch (RuntimeException e) { throw e; } catch (Exception e) { throw new IllegalStateException(e); } });
    thread.start();
    return thread;
  }

  static void together(Task... tasks) throws InterruptedException {
    Thread[] threads = new Thread[tasks.length];
    for (int i = 0; i < tasks.length; i++) { threads[i] = start(tasks[i]); }
    for (Thread thread : threads) { thread.join(); }
  }

  static void nest(Object outer, Object inner) { synchronized (outer) { synchronized (inner) { inner.hashCode(); } } }
}
