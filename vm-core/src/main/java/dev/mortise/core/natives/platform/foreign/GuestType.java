package dev.mortise.core.natives.platform.foreign;

import dev.mortise.core.object.GuestObjects;
import dev.mortise.heap.klass.PrimitiveKlass;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Oop;
import java.util.ArrayList;
import java.util.List;

/** The types of a guest's {@code MethodType}. */
record GuestType(List<BasicType> parameters, BasicType result) {
  static GuestType of(GuestObjects objects, @Oop long methodType) {
    long mirrors = objects.get(methodType, "ptypes");
    List<BasicType> parameters = new ArrayList<>();
    for (int i = 0; i < objects.model().arrayLength(mirrors); i++) {
      parameters.add(basicType(objects, objects.model().getElement(mirrors, i)));
    }
    return new GuestType(parameters, basicType(objects, objects.get(methodType, "rtype")));
  }

  private static BasicType basicType(GuestObjects objects, @Oop long mirror) {
    return objects.mirrored(mirror) instanceof PrimitiveKlass primitive
        ? primitive.type()
        : BasicType.OBJECT;
  }
}
