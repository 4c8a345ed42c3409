package dev.mortise.core.interpreter;

import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.thread.JavaThread;

/** Enters a method in the interpreter. It stays the method's bound entry after compilation. */
public final class InterpretedEntry extends Entry {
  private final Interpreter interpreter;
  private final RegisterCode code;

  InterpretedEntry(Interpreter interpreter, RegisterCode code) {
    this.interpreter = interpreter;
    this.code = code;
  }

  public RegisterCode code() {
    return code;
  }

  @Override
  public long invoke(JavaThread self, long fp) {
    return admits(self, fp) ? interpreter.run(self, code, fp, 0) : invokeSlowly(self, fp);
  }

  /** Counts a call, and says whether it can start at once. */
  boolean admits(JavaThread self, long fp) {
    // An armed poll lowers the word, so one comparison checks for that and for overflow.
    return fp + code.frameBytes <= self.pollWord && code.cells.spendCall();
  }

  private long invokeSlowly(JavaThread self, long fp) {
    if (fp + code.frameBytes > self.stackLimit()) {
      throw interpreter.stackOverflow(self, fp);
    }
    code.anchorBefore(self, fp, 0);
    self.poll();
    if (code.cells.callBudget() < 0) {
      Entry earlier = code.method.entry;
      interpreter.tiering().callsAreHot(self, code);
      Entry current = code.method.entry;
      if (!current.equals(earlier)) {
        return current.invoke(self, fp);
      }
    }
    return interpreter.run(self, code, fp, 0);
  }
}
