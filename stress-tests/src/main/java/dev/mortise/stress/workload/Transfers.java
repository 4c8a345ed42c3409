package dev.mortise.stress.workload;

/** Threads move money between random accounts, locking the two in a fixed order. */
final class Transfers implements Workload {
  private static final int ACCOUNTS = 64;

  private static final class Account {
    private long balance;
    private long payments;
  }

  private final Account[] accounts = new Account[ACCOUNTS];

  Transfers() {
    for (int i = 0; i < ACCOUNTS; i++) {
      accounts[i] = new Account();
    }
  }

  @Override
  public void operate(Worker worker, int count) {
    for (int i = 0; i < count; i++) {
      int random = worker.nextRandom();
      transfer(random & (ACCOUNTS - 1), (random >>> 16) & (ACCOUNTS - 1));
      worker.think();
    }
  }

  private void transfer(int from, int to) {
    synchronized (accounts[Math.min(from, to)]) {
      synchronized (accounts[Math.max(from, to)]) {
        accounts[from].balance--;
        accounts[from].payments++;
        accounts[to].balance++;
      }
    }
  }

  @Override
  public long operationsSeen() {
    long money = 0;
    long payments = 0;
    for (Account account : accounts) {
      money += account.balance;
      payments += account.payments;
    }
    if (money != 0) {
      throw new IllegalStateException("the balances add up to " + money + ", not to 0");
    }
    return payments;
  }
}
