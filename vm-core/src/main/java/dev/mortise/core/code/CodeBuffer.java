package dev.mortise.core.code;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The register form of a method while it is written. */
final class CodeBuffer {
  private static final int NONE = -1;

  long[] words;
  Link[] links;
  char[] bcis;
  @Nullable Kind[] kinds;

  /** The bytecode that the next instruction comes from. */
  int bci;

  private int size;
  private int lastInstruction = NONE;

  CodeBuffer(int capacity) {
    words = new long[capacity];
    links = new Link[capacity];
    bcis = new char[capacity];
    kinds = new Kind[capacity];
  }

  int size() {
    return size;
  }

  /** Returns the instruction's position. */
  int emit(int op, @Nullable Kind kind, int a, int b, int c) {
    lastInstruction = size;
    append(Word.of(op, a, b, c));
    kinds[lastInstruction] = kind;
    return lastInstruction;
  }

  void emit(int op, @Nullable Kind kind, int a, int b, Link link) {
    int pc = emit(op, kind, a, b, 0);
    links[pc] = link;
  }

  void emitConstant(Kind kind, int register, long bits) {
    if (Word.fits(bits, Word.B_SHIFT)) {
      emit(Op.CONST, kind, register, (int) bits, (int) (bits >> Word.REGISTER_BITS));
    } else {
      emit(Op.CONST_WIDE, kind, register, 0, 0);
      append(bits);
    }
  }

  void emitWithArguments(
      int op, @Nullable Kind result, int destination, int[] arguments, Link link) {
    int groups = Math.ceilDiv(arguments.length, Word.ARGUMENTS_PER_WORD);
    int pc = emit(op, result, destination, arguments.length, 1 + groups);
    links[pc] = link;
    for (int i = 0; i < arguments.length; i++) {
      if (i % Word.ARGUMENTS_PER_WORD == 0) {
        append(0);
      }
      words[size - 1] |= (long) arguments[i] << (i % Word.ARGUMENTS_PER_WORD * Word.REGISTER_BITS);
    }
  }

  /** Makes the instruction at {@code pc} write another register, if nothing has followed it. */
  boolean redirect(int pc, int register) {
    if (pc != lastInstruction) {
      return false;
    }
    words[pc] = Word.withA(words[pc], register);
    lastInstruction = NONE;
    return true;
  }

  private void append(long word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, 2 * size);
      links = Arrays.copyOf(links, 2 * size);
      bcis = Arrays.copyOf(bcis, 2 * size);
      kinds = Arrays.copyOf(kinds, 2 * size);
    }
    bcis[size] = (char) bci;
    words[size++] = word;
  }
}
