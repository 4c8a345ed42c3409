package dev.mortise.cli.tool;

import com.google.inject.AbstractModule;
import com.google.inject.Inject;
import com.google.inject.multibindings.Multibinder;
import dev.mortise.core.code.Probes;
import dev.mortise.core.interpreter.Interpreter;
import dev.mortise.core.meta.Method;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.sync.event.LockListener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Plugs tools into a VM. */
public final class ToolModule extends AbstractModule {
  private final List<Tool> tools;

  public ToolModule(List<Tool> tools) {
    this.tools = List.copyOf(tools);
  }

  @Override
  protected void configure() {
    Multibinder<LockListener> listeners = Multibinder.newSetBinder(binder(), LockListener.class);
    for (Tool tool : tools) {
      if (tool instanceof LockListener listener) {
        listeners.addBinding().toInstance(listener);
      }
    }
    requestInjection(this);
  }

  @Inject
  void attach(Vm vm) {
    List<Probes> probes = new ArrayList<>();
    for (Tool tool : tools) {
      tool.attach(vm);
      if (tool instanceof Probes own) {
        probes.add(own);
      }
    }
    vm.part(Interpreter.class).setProbes(new AllProbes(probes));
  }

  /** At most one tool numbers the lock sites, and at most one sets breakpoints. */
  private record AllProbes(List<Probes> all) implements Probes {
    @Override
    public int lockSite(Method method, int bci) {
      int site = 0;
      for (Probes probes : all) {
        site |= probes.lockSite(method, bci);
      }
      return site;
    }

    @Override
    public BitSet breakpoints(Method method) {
      BitSet breakpoints = new BitSet(0);
      for (Probes probes : all) {
        breakpoints.or(probes.breakpoints(method));
      }
      return breakpoints;
    }

    @Override
    public boolean keepsVariables(Method method) {
      return all.stream().anyMatch(probes -> probes.keepsVariables(method));
    }

    @Override
    public void breakpointReached(JavaThread self) {
      for (Probes probes : all) {
        probes.breakpointReached(self);
      }
    }
  }
}
