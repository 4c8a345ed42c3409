package dev.mortise.core.natives.management;

import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import dev.mortise.heap.oop.Oop;
import dev.mortise.heap.oop.Oops;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Those of HotSpot's options that describe Mortise too, for tools that size objects by them. */
public record VmFlags(Vm vm) {
  private Map<String, Object> flags() {
    ObjectModel model = vm.model();
    Map<String, Object> flags = new LinkedHashMap<>();
    flags.put("UseCompressedOops", model.compressesReferences());
    flags.put("UseCompressedClassPointers", model.headerBytes() < 2 * Long.BYTES);
    flags.put("UseCompactObjectHeaders", model.layout().markFormat().holdsKlass());
    flags.put("ObjectAlignmentInBytes", ObjectModel.OBJECT_ALIGNMENT);
    flags.put("CompactStrings", true);
    flags.put("MaxHeapSize", vm.options().maxHeapBytes());
    flags.put("ThreadStackSize", vm.options().stackBytes() / 1024);
    flags.put("UseBiasedLocking", vm.options().lock().equals("biased"));
    return flags;
  }

  /** Sets up JNI, of which there is none. */
  @Native
  public static void initialize() {}

  @Native
  public int getInternalFlagCount() {
    return flags().size();
  }

  @Native
  public @Oop long getAllFlagNames(JavaThread self) {
    return vm.newStringArray(self, List.copyOf(flags().keySet()));
  }

  @Native
  public int getFlags(JavaThread self, @Oop long wanted, Handle results, int count) {
    Map<String, Object> flags = flags();
    List<String> names = new ArrayList<>(wanted == Oops.NULL ? flags.keySet() : List.of());
    while (names.size() < count) {
      names.add(vm.strings().toHost(vm.model().getElement(wanted, names.size())));
    }
    names.retainAll(flags.keySet());
    JavaClass type = vm.bootClass(self, "com/sun/management/internal/Flag");
    JavaClass origins = vm.bootClass(self, "com/sun/management/VMOption$Origin");
    Handle origin = self.handle(vm.objects().getStatic(origins, "OTHER"));
    String descriptor =
        "(Ljava/lang/String;Ljava/lang/Object;ZZLcom/sun/management/VMOption$Origin;)V";
    for (int i = 0; i < names.size(); i++) {
      String value = String.valueOf(flags.get(names.get(i)));
      Handle flag = vm.construct(self, type, descriptor, names.get(i), value, false, true, origin);
      vm.model().putElement(results.oop(), i, flag.oop());
    }
    return names.size();
  }
}
