
/** A notification goes to a thread of the wrong kind. */
public class NotifyForNotifyAll {
final boolean wakesAll; boolean full;

NotifyForNotifyAll(boolean wakesAll) { this.wakesAll = wakesAll; }

synchronized void set(boolean value) throws InterruptedException { while (full == value) { wait(); } full = value; if (wakesAll) { notifyAll(); } else { notify(); } }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
NotifyForNotifyAll slot = new NotifyForNotifyAll(repaired); Threads.Task put = () -> slot.set(true); Threads.Task take = () -> slot.set(false); Threads.together(put, take, put, take);
}
}
