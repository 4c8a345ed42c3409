/** A guest program that calls the plug-in's native. */
public class Demo {
  static native long inflations();

  public static void main(String[] arguments) throws InterruptedException {
    Object lock = new Object();
    long before = inflations();
    synchronized (lock) {
      lock.wait(1);
    }
    System.out.println("wait inflated the lock: " + (inflations() > before));
  }
}
