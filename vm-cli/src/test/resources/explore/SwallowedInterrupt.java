
/** A worker forgets that it was asked to stop. */
public class SwallowedInterrupt {


public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
Thread worker = Threads.start(() -> { while (!Thread.currentThread().isInterrupted()) { try { Thread.sleep(60_000); } catch (InterruptedException e) { if (repaired) { return; } } } }); worker.interrupt(); worker.join();
}
}
