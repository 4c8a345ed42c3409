/** Has something of every kind in its frames when it is stopped. */
public class Ledger implements Runnable {
  record Entry(String note) {}

  static Ledger open;

  final Entry[] entries = {new Entry("food"), new Entry("rent")};

  public static void main(String[] arguments) {
    Ledger ledger = open = new Ledger();
    int total = 0;
    for (int round = 0; round < 2; round++) {
      total += seven() + ledger.book(5_000_000_000L + round, 0.5);
    }
    System.out.println("booked " + total);
  }

  synchronized int book(long amount, double rate) { return 1; }

  @Override
  public void run() {}

  static int seven() {
    return 7;
  }
}
