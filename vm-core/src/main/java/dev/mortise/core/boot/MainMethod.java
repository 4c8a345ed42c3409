package dev.mortise.core.boot;

import dev.mortise.core.link.MemberLookup;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.options.Program;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import java.util.ArrayList;
import java.util.List;

/** Where a program starts, as the class library's launcher finds it. */
public record MainMethod(
    Vm vm, Program program, JavaClass main, boolean isStatic, boolean takesArguments) {
  /** Loads the main class. If there is none, the class library says why and exits. */
  public static MainMethod load(Vm vm, JavaThread self, Program program) {
    int mode =
        switch (program.kind()) {
          case CLASS -> 1;
          case JAR -> 2;
          case MODULE -> 3;
        };
    JavaClass helper = vm.bootClass(self, "sun/launcher/LauncherHelper");
    long mirror = vm.call(self, helper.method("checkAndLoadMain"), true, mode, program.name());
    return new MainMethod(
        vm,
        program,
        (JavaClass) vm.objects().mirrored(mirror),
        vm.objects().getStatic(helper, "isStaticMain") != 0,
        vm.objects().getStatic(helper, "noArgMain") == 0);
  }

  public void call(JavaThread self) {
    vm.initializer().initialized(self, main);
    List<Handle> arguments = new ArrayList<>();
    if (!isStatic) {
      arguments.add(vm.construct(self, main, "()V"));
    }
    if (takesArguments) {
      arguments.add(self.handle(vm.newStringArray(self, program.arguments())));
    }
    vm.call(
        self,
        MemberLookup.method(
            main, "main", takesArguments ? "([Ljava/lang/String;)V" : "()V", main.isInterface()),
        arguments.toArray());
  }
}
