package dev.mortise.stress.workload;

/** One thread takes three locks, one inside the other, and then the outermost again. */
final class NestedLocks implements Workload {
  private static final class Node {
    private long visits;

    synchronized void visit() {
      visits++;
    }
  }

  private final Node[] nodes = {new Node(), new Node(), new Node(), new Node()};

  @Override
  public void operate(Worker worker, int count) {
    for (int i = 0; i < count; i++) {
      descend(nodes[i & 3], nodes[(i + 1) & 3], nodes[(i + 2) & 3]);
      worker.think();
    }
  }

  private static void descend(Node outer, Node middle, Node inner) {
    synchronized (outer) {
      synchronized (middle) {
        synchronized (inner) {
          outer.visit();
        }
      }
    }
  }

  @Override
  public long operationsSeen() {
    long visits = 0;
    for (Node node : nodes) {
      visits += node.visits;
    }
    return visits;
  }
}
