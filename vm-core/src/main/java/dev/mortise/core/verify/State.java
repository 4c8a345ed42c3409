package dev.mortise.core.verify;

import dev.mortise.core.classfile.Bytecode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The types in the local variables and on the operand stack before one instruction.
 *
 * <p>An array of locals never changes, so states share it and its identity says "nothing new". It
 * ends at the last local that was set; the rest are {@link Type#TOP}.
 */
final class State {
  private static final String BAD_OPERAND = "Bad type on operand stack";

  private final Hierarchy hierarchy;
  private final int maxLocals;
  private final int maxStack;
  private final List<Type> stack = new ArrayList<>();
  private Type[] locals;
  private boolean thisUninitialized;

  State(Hierarchy hierarchy, Bytecode code, List<Type> locals) {
    this.hierarchy = hierarchy;
    maxLocals = code.maxLocals();
    maxStack = code.maxStack();
    this.locals = locals.toArray(new Type[0]);
    thisUninitialized = locals.contains(Type.UNINITIALIZED_THIS);
  }

  private State(State original) {
    hierarchy = original.hierarchy;
    maxLocals = original.maxLocals;
    maxStack = original.maxStack;
    locals = original.locals;
    thisUninitialized = original.thisUninitialized;
  }

  State withEmptyStack() {
    return new State(this);
  }

  State copy() {
    State copy = new State(this);
    copy.stack.addAll(stack);
    return copy;
  }

  Type[] locals() {
    return locals;
  }

  boolean isThisUninitialized() {
    return thisUninitialized;
  }

  void push(Type type) {
    Rejection.unless(stack.size() + type.slots() <= maxStack, "Operand stack overflow");
    type.addTo(stack);
  }

  /** Pops a value that is assignable to that type, and returns its own type. */
  Type pop(Type wanted) {
    Type found = popSlot();
    if (found.equals(Type.HALF)) {
      found = popSlot();
    }
    if (!hierarchy.isAssignable(found, wanted)) {
      throw new Rejection(BAD_OPERAND, found, wanted);
    }
    return found;
  }

  /** Pops any reference, even one to an uninitialised object. */
  Type popReference() {
    Type found = popSlot();
    if (!found.isReference()) {
      throw new Rejection(BAD_OPERAND, found, "reference type");
    }
    return found;
  }

  private Type popSlot() {
    Rejection.unless(!stack.isEmpty(), "Operand stack underflow");
    return stack.removeLast();
  }

  /** Pops whole values that fill exactly so many slots, the deepest first. */
  List<Type> popSlots(int count) {
    List<Type> values = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Type slot = popSlot();
      Rejection.unless(
          !slot.equals(Type.TOP) && (i < count - 1 || !slot.equals(Type.HALF)), BAD_OPERAND);
      if (!slot.equals(Type.HALF)) {
        values.addFirst(slot);
      }
    }
    return values;
  }

  void pushAll(List<Type> values) {
    for (Type value : values) {
      push(value);
    }
  }

  Type local(int index) {
    Rejection.unless(index < maxLocals, "Illegal local variable number");
    return index < locals.length ? locals[index] : Type.TOP;
  }

  void setLocal(int index, Type type) {
    int end = index + type.slots();
    Rejection.unless(end <= maxLocals, "Local variable table overflow");
    if (local(index).equals(type)) {
      return;
    }
    Type[] changed = Arrays.copyOf(locals, Math.max(locals.length, end));
    Arrays.fill(changed, locals.length, changed.length, Type.TOP);
    // Writing over half of a long or a double destroys the other half.
    if (changed[index].equals(Type.HALF)) {
      changed[index - 1] = Type.TOP;
    }
    if (changed[end - 1].slots() == 2) {
      changed[end] = Type.TOP;
    }
    changed[end - 1] = Type.HALF;
    changed[index] = type;
    locals = changed;
  }

  /** Changes every copy of an uninitialised reference. */
  void replace(Type uninitialized, Type replacement) {
    Collections.replaceAll(stack, uninitialized, replacement);
    if (uninitialized.equals(Type.UNINITIALIZED_THIS)) {
      thisUninitialized = false;
      locals = locals.clone();
    }
    for (int i = 0; i < locals.length; i++) {
      if (locals[i].equals(uninitialized)) {
        setLocal(i, replacement);
      }
    }
  }

  /** Checks that control may pass from this state to one that a stack map declares. */
  @SuppressWarnings("ReferenceEquality") // The same array of locals needs no second look.
  void checkAssignableTo(State declared, String fault) {
    Rejection.unless(
        stack.size() == declared.stack.size() && (!thisUninitialized || declared.thisUninitialized),
        fault);
    for (int i = 0; locals != declared.locals && i < declared.locals.length; i++) {
      checkAssignable(local(i), declared.locals[i], fault);
    }
    for (int i = 0; i < stack.size(); i++) {
      checkAssignable(stack.get(i), declared.stack.get(i), fault);
    }
  }

  private void checkAssignable(Type from, Type to, String fault) {
    if (!hierarchy.isAssignable(from, to)) {
      throw new Rejection(fault, from, to);
    }
  }

  /** Widens this state to cover another, and says whether that changed it. */
  boolean merge(State other) {
    Rejection.unless(stack.size() == other.stack.size(), "Inconsistent stack height");
    boolean changed = other.thisUninitialized && !thisUninitialized;
    thisUninitialized |= other.thisUninitialized;
    for (int i = 0; i < stack.size(); i++) {
      Type merged = stack.get(i).merge(other.stack.get(i));
      Rejection.unless(!merged.equals(Type.TOP), "Mismatched stack types");
      changed |= !merged.equals(stack.set(i, merged));
    }
    Type[] merged = new Type[Math.min(locals.length, other.locals.length)];
    for (int i = 0; i < merged.length; i++) {
      merged[i] = locals[i].merge(other.locals[i]);
      if (merged[i].equals(Type.HALF) && merged[i - 1].slots() != 2) {
        merged[i] = Type.TOP;
      }
    }
    changed |= !Arrays.equals(merged, locals);
    locals = merged;
    return changed;
  }
}
