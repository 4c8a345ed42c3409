package example.ticket;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.ProvidesIntoMap;
import com.google.inject.multibindings.ProvidesIntoSet;
import com.google.inject.multibindings.StringMapKey;
import dev.mortise.core.natives.NativeLibrary;
import dev.mortise.sync.event.LockListener;
import dev.mortise.sync.lightweight.StackLocking;
import dev.mortise.sync.parts.LockParts;
import dev.mortise.sync.strategy.LockStrategy;
import java.util.Map;

/** Adds the strategy "ticket", a native and a listener. */
public final class TicketPlugin extends AbstractModule {
  @ProvidesIntoMap
  @StringMapKey("ticket")
  LockStrategy ticket(LockParts parts) {
    return new StackLocking(parts, new TicketMutex(parts.words(), parts.parking()));
  }

  @ProvidesIntoSet
  NativeLibrary natives() {
    return () -> Map.of("Demo", DemoNatives.class);
  }

  @ProvidesIntoSet
  LockListener listener() {
    return new InflationCounter();
  }
}
