// A producer locks each parcel, and then a consumer does. The first 19 biases are revoked one by
// one. The 20th revocation starts a new epoch for the class, which voids every other bias at once,
// and the consumer takes the remaining parcels with a bias of its own.
//
// ./mortise run --trace-class=Parcel examples/BulkRebias.java
import java.util.List;
import java.util.stream.Stream;

public class BulkRebias {
  static class Parcel {
    synchronized void handle() {}
  }

  public static void main(String[] arguments) throws InterruptedException {
    List<Parcel> parcels = Stream.generate(Parcel::new).limit(25).toList();
    parcels.forEach(Parcel::handle);
    Thread.ofPlatform().name("consumer").start(() -> parcels.forEach(Parcel::handle)).join();
  }
}
