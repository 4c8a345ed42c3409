package dev.mortise.cli.inspect;

import dev.mortise.cli.launch.LaunchException;
import dev.mortise.cli.tool.Tool;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.meta.Loader;
import dev.mortise.core.natives.platform.system.AttachedThread;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.Klass;
import org.jspecify.annotations.Nullable;

/**
 * Answers one question about a class or a mark in a VM that has just booted, and runs no program.
 */
@SuppressWarnings("NullAway.Init")
final class Glance implements Tool {
  private final Question question;
  private final String subject;
  private Vm vm;

  Glance(Question question, String subject) {
    this.question = question;
    this.subject = subject;
  }

  @Override
  public void attach(Vm vm) {
    this.vm = vm;
  }

  @Override
  public void start() {
    AttachedThread.start(
        vm,
        "Inspector",
        self -> {
          throw vm.threads().halt(answer(self));
        });
    vm.threads().exitCode().join();
  }

  private int answer(JavaThread self) {
    try {
      String name = question == Question.MARK ? subject : load(self).externalName();
      vm.safepoints()
          .stopTheWorld(
              self, () -> System.out.print(new Stop(vm, self, self).answer(question, name)));
      return 0;
    } catch (Mistake mistake) {
      System.err.println("mortise: " + mistake.getMessage());
      return LaunchException.FAILURE;
    }
  }

  /**
   * The class is not initialised, so none of its code runs. Source spells a nested class with a
   * dot.
   */
  private Klass load(JavaThread self) {
    Loader loader = vm.loaders().of(vm.objects().getStatic(vm.core().classLoader, "scl"));
    StringBuilder name = new StringBuilder(subject.replace('.', '/'));
    while (true) {
      Klass found = find(self, loader, name.toString());
      if (found != null) {
        return found;
      }
      int last = name.lastIndexOf("/");
      if (last < 0) {
        throw new Mistake(
            "cannot find the class " + subject + "; give its full name, and -cp if it is your own");
      }
      name.setCharAt(last, '$');
    }
  }

  private @Nullable Klass find(JavaThread self, Loader loader, String name) {
    try {
      return vm.loaders().find(self, loader, name);
    } catch (GuestThrow thrown) {
      vm.throwables().makePending(self, thrown);
      long error = self.takePendingException();
      String type = vm.klasses().of(error).externalName();
      if (type.equals(ClassNotFoundException.class.getName())) {
        return null;
      }
      throw new Mistake(
          "cannot load "
              + subject
              + ": "
              + type
              + ": "
              + vm.strings().toHostOrNull(vm.objects().get(error, "detailMessage")));
    }
  }
}
