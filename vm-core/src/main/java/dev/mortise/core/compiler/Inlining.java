package dev.mortise.core.compiler;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.Link;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.interpreter.InterpretedEntry;
import dev.mortise.core.meta.Method;

/** Decides which calls are inlined. Sizes are in words of register code, budgets in nodes. */
final class Inlining {
  private static final int ACCESSOR_WORDS = 4;
  private static final int TRIVIAL_WORDS = 10;
  private static final int SMALL_WORDS = 24;
  private static final int HOT_WORDS = 160;
  private static final int FORCED_WORDS = 1000;
  private static final int MAX_DEPTH = 12;
  private static final int MAX_FORCED_DEPTH = 40;
  private static final int MAX_RECURSION = 1;

  /** Heat for each call, of a method that loops some seventy times. */
  private static final int LONG_LOOP_HEAT = 8;

  /** Calls for each entry into the compiled code. */
  private static final double RARE = 0.02;

  private static final double WARM = 0.25;
  private static final double IN_LOOP = 4;

  private final Compilation compilation;
  private final int budget;

  /** The frequency of the compiled method's own hottest call. */
  private final double hottest;

  Inlining(Compilation compilation, int budget) {
    this.compilation = compilation;
    this.budget = budget;
    RegisterCode root = compilation.history.code;
    long mostCalls = 0;
    for (int pc = 0; pc < root.links.length; pc++) {
      if (root.links[pc] instanceof CallLink) {
        mostCalls = Math.max(mostCalls, root.cells.calls(pc));
      }
    }
    hottest = (double) mostCalls / Math.max(1, MethodHistory.calls(root));
  }

  /** Of the call at which the frame stands. */
  double frequency(Parser frame) {
    if (compilation.settings.eager()) {
      return compilation.history.generation == 0 ? 0 : 1;
    }
    return frame.frequency
        * frame.code.cells.calls(frame.pc())
        / Math.max(1, MethodHistory.calls(frame.code));
  }

  boolean isSmall(Method method) {
    return method.isBound()
        && method.boundEntry() instanceof InterpretedEntry entry
        && entry.code().words.length <= SMALL_WORDS;
  }

  boolean accepts(Parser caller, RegisterCode callee, double frequency) {
    Method method = callee.method;
    int words = callee.words.length;
    int used = compilation.builder.size();
    if (method.hasVmAnnotation("Ljdk/internal/vm/annotation/DontInline;")) {
      return false;
    }
    if (used >= 3 * budget) {
      // Such a body is no longer than a call.
      return words <= ACCESSOR_WORDS && !makesCalls(callee);
    }
    // A chain of method handles folds to little, but only if it is followed to its end.
    if (isForced(method)
        && (foldsAway(method) || words <= SMALL_WORDS || (used < budget && frequency >= RARE))) {
      return words <= FORCED_WORDS && caller.depth < MAX_FORCED_DEPTH;
    }
    int depth = 0;
    int recursion = 0;
    for (Parser frame = caller; frame != null; frame = frame.caller) {
      depth += isForced(frame.code.method) ? 0 : 1;
      recursion += frame.code.equals(callee) ? 1 : 0;
    }
    if (depth > MAX_DEPTH || recursion > MAX_RECURSION) {
      return false;
    }
    if (words <= TRIVIAL_WORDS
        && (!makesCalls(callee) || (frequency >= RARE && used < 2 * budget))) {
      return true;
    }
    if (callee.method.entry instanceof CompiledEntry compiled
        && gainsNothing(compiled.code.history)) {
      return false;
    }
    int compiledSize =
        callee.method.entry instanceof CompiledEntry compiled ? compiled.code.nodes : 0;
    return frequency >= RARE
        && words <= (frequency >= WARM ? HOT_WORDS : SMALL_WORDS)
        && used + Math.max(words, compiledSize / 2) <= allowance(frequency);
  }

  /**
   * The call of a long loop costs nothing in proportion, and a copy of the loop would be slow until
   * the host had optimised it all over again. Only the caller's knowledge of types could help it.
   */
  private static boolean gainsNothing(MethodHistory callee) {
    for (Link link : callee.code.links) {
      if (link instanceof CallLink site && site.megamorphic) {
        return false;
      }
    }
    return callee.heat >= LONG_LOOP_HEAT * MethodHistory.calls(callee.code);
  }

  /** Colder calls stop earlier, which leaves room for a hot loop further down. */
  private int allowance(double frequency) {
    double share = frequency >= hottest / 2 ? 1 : frequency >= hottest / 16 ? 0.7 : 0.4;
    return (int) (budget * share * (hottest >= IN_LOOP ? 1 : 0.6));
  }

  private static boolean foldsAway(Method method) {
    String name = method.holder().packageName();
    return name.equals("java/lang/invoke")
        || name.startsWith("jdk/internal/misc")
        || name.contains("foreign");
  }

  private static boolean makesCalls(RegisterCode code) {
    for (Link link : code.links) {
      if (link instanceof CallLink) {
        return true;
      }
    }
    return false;
  }

  private static boolean isForced(Method method) {
    return method.hasVmAnnotation("Ljdk/internal/vm/annotation/ForceInline;");
  }
}
