// options: -Dmortise.compiler.synchronous=true -Dmortise.compiler.strict=true -Dmortise.compiler.threshold=200
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;

/** Frames, locks and objects that compiled code does without are all there when somebody looks. */
public class InlinedFrames {
  static final int WARM = 20_000;
  static final MethodHandle DIVIDE = find();
  static final MutableCallSite SITE = new MutableCallSite(MethodType.methodType(int.class));
  static final MethodHandle CURRENT = SITE.dynamicInvoker();
  static Object escaped;

  static final class Box {
    int value;
    Box inner;

    Box(int value) {
      this.value = value;
    }

    synchronized int divide(int by) {
      return value / by;
    }

    synchronized boolean holdsSometimes(boolean look) {
      value++;
      return look && Thread.holdsLock(this);
    }

    synchronized void add(int[] amounts, int index) {
      value += amounts[index];
    }
  }

  static MethodHandle find() {
    try {
      return MethodHandles.lookup()
          .findVirtual(Box.class, "divide", MethodType.methodType(int.class, int.class));
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  static int throughHandle(Box box, int by) {
    try {
      return (int) DIVIDE.invokeExact(box, by);
    } catch (RuntimeException e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  static int throughLambda(Box box, int by) {
    IntUnaryOperator operator = x -> throughHandle(box, x);
    return operator.applyAsInt(by);
  }

  static void traces() {
    Box box = new Box(60);
    long sum = 0;
    for (int i = WARM; i >= 0; i--) {
      try {
        sum += throughLambda(box, i);
      } catch (ArithmeticException e) {
        for (StackTraceElement frame : e.getStackTrace()) {
          System.out.println("  at " + frame);
        }
      }
    }
    System.out.println(sum + ", still locked: " + Thread.holdsLock(box));
  }

  static Class<?> caller() {
    return MethodHandles.lookup().lookupClass();
  }

  static void callers() {
    int right = 0;
    for (int i = 0; i < WARM; i++) {
      right += caller() == InlinedFrames.class ? 1 : 0;
    }
    System.out.println("callers " + right);
  }

  static void holds() throws InterruptedException {
    Box box = new Box(0);
    int held = 0;
    for (int i = 0; i <= WARM; i++) {
      held += box.holdsSometimes(i >= WARM - 5) ? 1 : 0;
    }
    System.out.println("held " + held);

    // The owner's bias is revoked while it is in and out of the lock.
    for (int round = 0; round < 10; round++) {
      Box shared = new Box(0);
      int[] one = {1};
      Runnable adder =
          () -> {
            for (int i = 0; i < 10 * WARM; i++) {
              shared.add(one, 0);
            }
          };
      Thread other = new Thread(adder);
      shared.add(one, 0);
      other.start();
      adder.run();
      other.join();
      System.out.print(shared.value + " ");
    }
    System.out.println();
  }

  static int temporaries(int i, Box kept) {
    Box outer = new Box(i);
    outer.inner = new Box(2 * i);
    outer.inner.inner = kept;
    Box same = outer;
    for (int step = 0; step < 3; step++) {
      outer.inner.value += step;
    }
    if (i == WARM) {
      System.gc();
      same.value++;
      escaped = outer;
    }
    return outer.value + outer.inner.value;
  }

  static void unallocated() {
    Box kept = new Box(-1);
    long sum = 0;
    for (int i = 0; i <= WARM; i++) {
      sum += temporaries(i, kept);
    }
    Box box = (Box) escaped;
    System.out.println(sum + " " + box.value + " " + box.inner.value + " " + (box.inner.inner == kept));
  }

  static void collectIf(boolean wanted) {
    if (wanted) {
      System.gc();
    }
  }

  static boolean survives(boolean collect) {
    Object object = new Object();
    WeakReference<Object> weak = new WeakReference<>(object);
    collectIf(collect);
    boolean alive = weak.get() != null;
    Reference.reachabilityFence(object);
    return alive;
  }

  static void fences() {
    int alive = 0;
    for (int i = 0; i < 2000; i++) {
      alive += survives(i % 400 == 0) ? 1 : 0;
    }
    System.out.println("alive " + alive);
  }

  static void callSites() throws Throwable {
    long sum = 0;
    for (int i = 0; i < 2 * WARM; i++) {
      if (i % WARM == 0) {
        SITE.setTarget(MethodHandles.constant(int.class, 1 + i));
      }
      sum += (int) CURRENT.invokeExact();
    }
    System.out.println("call site " + sum);
  }

  public static void main(String[] arguments) throws Throwable {
    callSites();
    traces();
    callers();
    holds();
    unallocated();
    fences();
  }
}
