package dev.mortise.core.natives.platform.process;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.natives.platform.posix.C;
import dev.mortise.core.natives.platform.posix.CStrings;
import dev.mortise.core.natives.platform.posix.Descriptors;
import dev.mortise.core.natives.platform.posix.Errno;
import dev.mortise.core.natives.platform.posix.GuestArrays;
import dev.mortise.core.natives.platform.posix.Scratch;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.oop.BasicType;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.Oop;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ProcessImpl} and {@code ProcessEnvironment}. */
public final class SpawnNatives {
  private static final int STANDARD_STREAMS = 3;
  private static final int STDOUT = 1;
  private static final int STDERR = 2;
  private static final int NEW_PIPE = -1;
  private static final int FILE_ACTIONS_BYTES = 80;
  private static final int ATTRIBUTES_BYTES = 336;
  private static final int POSIX_SPAWN_SETSIGMASK = 8;

  private final Vm vm;
  private final Descriptors descriptors;
  private final GuestArrays arrays;

  public SpawnNatives(Vm vm) {
    this.vm = vm;
    descriptors = vm.part(Descriptors.class);
    arrays = new GuestArrays(vm.objects());
  }

  /** Only prepares the search of PATH, which {@code posix_spawnp} does itself. */
  @Native
  public void init() {}

  /** Names and values in turn. */
  @Native
  public @Oop long environ(JavaThread self) {
    List<byte[]> namesAndValues = new ArrayList<>();
    for (byte[] variable : split(ownEnvironment())) {
      int equals = new String(variable, StandardCharsets.ISO_8859_1).indexOf('=');
      if (equals >= 0) {
        namesAndValues.add(Arrays.copyOf(variable, equals));
        namesAndValues.add(Arrays.copyOfRange(variable, equals + 1, variable.length));
      }
    }
    return vm.newArray(
        self,
        vm.core().arrayOf(BasicType.BYTE),
        namesAndValues,
        bytes -> vm.objects().newBytes(self, bytes));
  }

  private static byte[] ownEnvironment() {
    try (InputStream environment = new FileInputStream("/proc/self/environ")) {
      return environment.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Starts a child. Each of its standard streams is a given descriptor or a new pipe, and is
   * replaced by the parent's end of that pipe, if any. Every text ends in a zero.
   */
  @Native
  public int forkAndExec(
      JavaThread self,
      int mechanism,
      @Oop long helper,
      byte[] program,
      byte[] arguments,
      int argumentCount,
      byte @Nullable [] environment,
      int variableCount,
      byte @Nullable [] directory,
      Handle streams,
      boolean errorsToOutput) {
    int[] parentEnds = {Descriptors.CLOSED, Descriptors.CLOSED, Descriptors.CLOSED};
    int[] childEnds = parentEnds.clone();
    boolean started = false;
    try (Scratch scratch = new Scratch()) {
      for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
        childEnds[fd] = arrays.getInt(streams.oop(), fd);
        if (childEnds[fd] == NEW_PIPE) {
          int[] pipe = descriptors.pipe();
          childEnds[fd] = pipe[fd == 0 ? 0 : 1];
          parentEnds[fd] = pipe[fd == 0 ? 1 : 0];
        }
      }
      List<byte[]> command = new ArrayList<>(split(program).subList(0, 1));
      command.addAll(split(arguments));
      long variables = vector(scratch, split(environment != null ? environment : ownEnvironment()));
      long actions = actions(scratch, childEnds, errorsToOutput, directory);
      long pid = spawn(self, scratch, command, variables, actions);
      C.POSIX_SPAWN_FILE_ACTIONS_DESTROY.call(actions);
      if (pid < 0) {
        throw GuestThrow.of(
            Errno.IO_EXCEPTION, "Exec failed, error: " + -pid + " (" + Errno.text(pid) + ") ");
      }
      arrays.putInts(streams.oop(), parentEnds);
      started = true;
      return (int) pid;
    } finally {
      closePipes(self, childEnds, parentEnds, started);
    }
  }

  private void closePipes(JavaThread self, int[] childEnds, int[] parentEnds, boolean started) {
    for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
      if (parentEnds[fd] != Descriptors.CLOSED) {
        descriptors.close(self, childEnds[fd]);
        if (!started) {
          descriptors.close(self, parentEnds[fd]);
        }
      }
    }
  }

  /** What the child does before it runs the program. */
  private static long actions(
      Scratch scratch, int[] streams, boolean errorsToOutput, byte @Nullable [] directory) {
    long actions = scratch.buffer(FILE_ACTIONS_BYTES);
    C.POSIX_SPAWN_FILE_ACTIONS_INIT.call(actions);
    for (int fd = 0; fd < STANDARD_STREAMS; fd++) {
      int source = fd == STDERR && errorsToOutput ? STDOUT : streams[fd];
      C.POSIX_SPAWN_FILE_ACTIONS_ADDDUP2.call(actions, source, fd);
    }
    C.POSIX_SPAWN_FILE_ACTIONS_ADDCLOSEFROM_NP.call(actions, STANDARD_STREAMS);
    if (directory != null) {
      C.POSIX_SPAWN_FILE_ACTIONS_ADDCHDIR_NP.call(actions, scratch.string(directory));
    }
    return actions;
  }

  private static long spawn(
      JavaThread self, Scratch scratch, List<byte[]> command, long variables, long actions) {
    // The child must not inherit the signals that the host's threads block.
    long attributes = scratch.buffer(ATTRIBUTES_BYTES);
    C.POSIX_SPAWNATTR_INIT.call(attributes);
    C.POSIX_SPAWNATTR_SETFLAGS.call(attributes, POSIX_SPAWN_SETSIGMASK);
    long pid = scratch.ints(0);
    long words = vector(scratch, command);
    long result =
        C.POSIX_SPAWNP.block(
            self, pid, UNSAFE.getLong(words), actions, attributes, words, variables);
    if (result == -Errno.ENOEXEC) {
      // A script with no "#!" line, which the shell knows how to find and to run.
      List<byte[]> shell = split("/bin/sh\0-c\0exec \"$0\" \"$@\"\0".getBytes(CStrings.ENCODING));
      shell.addAll(command);
      return spawn(self, scratch, shell, variables, actions);
    }
    return result < 0 ? result : UNSAFE.getInt(pid);
  }

  /** The texts in a block where each ends in a zero. */
  private static List<byte[]> split(byte[] block) {
    List<byte[]> texts = new ArrayList<>();
    int start = 0;
    for (int end = 0; end < block.length; end++) {
      if (block[end] == 0) {
        texts.add(Arrays.copyOfRange(block, start, end));
        start = end + 1;
      }
    }
    return texts;
  }

  /** An array of C strings that ends in null. */
  private static long vector(Scratch scratch, List<byte[]> texts) {
    long[] addresses = new long[texts.size() + 1];
    for (int i = 0; i < texts.size(); i++) {
      addresses[i] = scratch.string(texts.get(i));
    }
    return scratch.longs(addresses);
  }
}
