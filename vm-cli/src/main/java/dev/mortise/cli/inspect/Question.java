package dev.mortise.cli.inspect;

import dev.mortise.cli.tool.Names;
import dev.mortise.cli.tool.Table;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands of the prompt. An argument in brackets may be left out. */
enum Question {
  THREADS("", "list the threads"),
  THREAD("NAME", "look at that thread; its index will do"),
  FRAMES("", "list the thread's frames"),
  FRAME("[N]", "show a frame's locals, operand stack and lock records"),
  OBJECT("PATH", "show an object's bytes and fields: queue.items[0], Main.lock or an address"),
  MARK("PATH", "show an object's mark word, or one given in hexadecimal, bit by bit"),
  CLASS("CLASS", "show a klass and its statics"),
  LAYOUT("CLASS", "show where the fields lie"),
  VTABLE("CLASS", "show the vtable and the itables"),
  CONSTANTS("CLASS", "show the constant pool, and what is resolved"),
  METHODS("CLASS", "show the methods' counters"),
  MONITORS("", "list the locks in use, with owners, entry lists and wait sets"),
  DUMP("", "print a thread dump"),
  HEAP("", "show the spaces of the heap"),
  HISTOGRAM("[CLASS]", "count the reachable objects by class"),
  GC("", "run a young collection"),
  CONTINUE("", "run on to the next stop"),
  QUIT("", "end the program"),
  HELP("", "list these commands");

  private final String parameter;
  private final String purpose;

  Question(String parameter, String purpose) {
    this.parameter = parameter;
    this.purpose = purpose;
  }

  static Optional<Question> named(String word) {
    return Stream.of(values()).filter(question -> Names.of(question).equals(word)).findFirst();
  }

  static String help() {
    Table table = new Table("ll");
    for (Question question : values()) {
      table.add(question.usage(), question.purpose);
    }
    return table.toString();
  }

  void check(String argument) {
    if (!parameter.startsWith("[") && parameter.isEmpty() != argument.isEmpty()) {
      throw new Mistake("write it as: " + usage());
    }
  }

  private String usage() {
    return (Names.of(this) + " " + parameter).strip();
  }
}
