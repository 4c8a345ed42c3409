package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Handler;
import dev.mortise.core.code.Liveness;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Operands;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.SwitchTable;
import dev.mortise.core.code.Word;
import dev.mortise.core.thread.Frame;
import dev.mortise.heap.klass.Klass;
import dev.mortise.sync.thread.LockRecord;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Follows the control flow of one activation, compiled or inlined, and builds its graph. */
final class Parser implements GraphBuilder.Origin {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Edge(Path path, Node[] registers) {}

  /** A loop that has been entered; {@code phis} is by register. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record OpenLoop(Block header, Values.Phi[] phis, @Nullable Hold hold) {
    /** Whether a back edge may leave these holds without their records. */
    boolean goesOnWith(@Nullable Hold current) {
      return hold != null && current != null && !current.isLinked() && hold.isOfSameLocks(current);
    }
  }

  final RegisterCode code;
  final @Nullable Parser caller;
  final int depth;

  /** How often this activation is expected to run for each entry into the compiled code. */
  final double frequency;

  private final Compilation compilation;
  private final GraphBuilder builder;
  private final ControlFlow flow;
  private final int frameOffset;
  private final @Nullable FrameState callerState;
  private final Join returns;
  private final Map<Integer, List<Edge>> pending = new HashMap<>();
  private final Map<Integer, OpenLoop> loops = new HashMap<>();
  private final Map<Integer, List<Edge>> cutEdges = new TreeMap<>();
  private Node[] registers;
  private int pc;

  /** The thread's top lock record as this activation begins, if a caller knows it. */
  @Nullable Node topRecordAtEntry;

  /** Whether a constructor has written a final field, which must not be seen unset. */
  boolean wroteFinalField;

  Parser(
      Compilation compilation,
      RegisterCode code,
      int start,
      @Nullable Parser caller,
      double frequency) {
    this.compilation = compilation;
    this.code = code;
    this.caller = caller;
    this.frequency = frequency;
    builder = compilation.builder;
    compilation.result.include(code);
    int regionSize = caller == null ? compilation.regionSize : Region.UNLIMITED;
    callerState = caller == null ? null : caller.stateAcross();
    frameOffset = callerState == null ? 0 : callerState.position.frameEnd();
    flow = new ControlFlow(code, start, compilation.speculates(), regionSize, this::onlyWayAt);
    depth = caller == null ? 0 : caller.depth + 1;
    returns = new Join(builder);
    registers = new Node[code.frameBytes / Frame.SLOT_BYTES];
    pc = start;
    wroteFinalField = start != 0 && code.method.isConstructor();
    if (caller != null && Word.op(caller.flow.words[0]) != Op.SAVE_FLOOR) {
      topRecordAtEntry = caller.topRecordAtEntry;
    }
    reserveFrame();
  }

  private void reserveFrame() {
    Graph graph = builder.graph;
    graph.frameBytes = Math.max(graph.frameBytes, frameOffset + code.frameBytes);
    for (int at = 0; at < flow.words.length; at += Operands.length(flow.words[at])) {
      if (Word.op(flow.words[at]) == Op.MONITOR_ENTER) {
        int first = frameOffset / Frame.SLOT_BYTES + Word.b(flow.words[at]);
        graph.lockSlots.set(first, first + LockRecord.BYTES / Frame.SLOT_BYTES);
      }
    }
  }

  Node get(int register) {
    return requireNonNull(registers[register]);
  }

  void set(int register, Node value) {
    registers[register] = value;
  }

  int pc() {
    return pc;
  }

  Node addressOf(int register) {
    return new Values.FrameAddress(offsetOf(register));
  }

  int offsetOf(int register) {
    return frameOffset + register * Frame.SLOT_BYTES;
  }

  /** Whether a place in the compiled frame belongs to this activation and not to a caller. */
  boolean owns(int offset) {
    return offset >= frameOffset;
  }

  @Override
  public Position position() {
    return positionAt(pc);
  }

  private Position positionAt(int at) {
    return new Position(code, at, frameOffset, callerState == null ? null : callerState.position);
  }

  /** What a survey has found at the current instruction. */
  @Nullable Probe finding() {
    return compilation.surveying.finding(position());
  }

  private OptionalInt onlyWayAt(int branch) {
    Probe finding = compilation.surveying.finding(positionAt(branch));
    return finding == null ? OptionalInt.empty() : finding.only();
  }

  boolean isInLoop() {
    return flow.isInLoop(pc) || (caller != null && caller.isInLoop());
  }

  @Override
  public FrameState stateBefore() {
    return new FrameState(
        position(), code.liveness().before(pc), registers, callerState, builder.path().hold);
  }

  @Override
  public FrameState stateAcross() {
    return new FrameState(position(), code.liveness().across(pc), registers, callerState, null);
  }

  /** Builds the activation, whose incoming registers are set, and returns its result. */
  @Nullable Node parse() {
    builder.origin = this;
    if (caller != null && !code.method.isStatic() && TypeTest.hasNoSubtypes(code.method.holder())) {
      builder.path().learnType(get(Frame.FIRST_ARGUMENT), code.method.holder());
    }
    if (caller == null) {
      compilation.surveying.tick();
    }
    Instructions instructions = new Instructions(compilation, this);
    goTo(pc, builder.suspend(), registers);
    for (int next : flow.order) {
      List<Edge> edges = pending.remove(next);
      if (edges != null) {
        pc = next;
        arrive(edges);
        if (flow.isLoopHeader(pc)) {
          openLoop();
        }
        translate(flow.words[pc], instructions);
      }
    }
    for (Map.Entry<Integer, List<Edge>> cut : cutEdges.entrySet()) {
      pc = cut.getKey();
      arrive(cut.getValue());
      builder.exit(ExitReason.RARE);
    }
    if (caller != null) {
      builder.origin = caller;
    }
    return returns.finish();
  }

  private void arrive(List<Edge> edges) {
    registers = edges.getFirst().registers();
    if (edges.size() == 1) {
      builder.resume(edges.getFirst().path());
      return;
    }
    List<Path> paths = new ArrayList<>();
    for (Edge edge : edges) {
      paths.add(edge.path());
    }
    builder.merge(paths);
    for (int register : liveRegisters()) {
      Node[] values = new Node[edges.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = edges.get(i).registers()[register];
      }
      registers[register] = builder.mergeValues(paths, values);
    }
  }

  private int[] liveRegisters() {
    BitSet live = code.liveness().before(pc);
    int[] numbers = new int[live.cardinality()];
    for (int i = 0, bit = live.nextSetBit(0); bit >= 0; bit = live.nextSetBit(bit + 1)) {
      numbers[i++] = Liveness.registerOf(bit);
    }
    return numbers;
  }

  private void openLoop() {
    boolean keepsHold = builder.path().hold != null && !flow.loopLocks(pc);
    // A search often ends before its first back edge. A count seldom does.
    if (!keepsHold || flow.loopCounts(pc)) {
      builder.linkHold();
    }
    FrameState entryState = stateBefore();
    Path entry = builder.suspend();
    Block header = new Block(entry.block);
    entry.block.jumpTo(header);
    builder.graph.loops.add(new Graph.Loop(entry.block, header, entryState));
    BitSet written = flow.writtenInLoop(pc);
    Values.Phi[] phis = new Values.Phi[registers.length];
    for (int register : liveRegisters()) {
      if (written.get(register)) {
        phis[register] = header.addPhi(get(register).valueKind(), get(register));
        registers[register] = phis[register];
      }
    }
    Hold hold = keepsHold ? requireNonNull(entry.hold).inLoop(header) : null;
    loops.put(pc, new OpenLoop(header, phis, hold));
    builder.resume(entry.continuedIn(header));
    builder.path().forgetContents();
    builder.path().hold = hold;
    // The fewest values are live here, so checks that start again from here keep the fewest.
    builder.path().repeatFrom = stateBefore();
  }

  private void goTo(int target, Path path, Node[] values) {
    OpenLoop loop = loops.isEmpty() ? null : loops.get(target);
    boolean isCut = flow.isCut(pc, target);
    if (loop == null || isCut) {
      Map<Integer, List<Edge>> edges = isCut ? cutEdges : pending;
      edges.computeIfAbsent(target, _ -> new ArrayList<>(2)).add(new Edge(path, values));
      return;
    }
    builder.graph.place(path.block);
    if (!loop.goesOnWith(path.hold)) {
      builder.linkHold(path);
    }
    path.block.jumpTo(loop.header());
    if (loop.hold() != null) {
      loop.hold().addBackEdge(loop.goesOnWith(path.hold) ? path.hold : null);
    }
    for (int register = 0; register < values.length; register++) {
      if (loop.phis()[register] != null) {
        loop.phis()[register].addInput(values[register]);
      }
    }
  }

  private void translate(long word, Instructions instructions) {
    int op = Word.op(word);
    builder.startInstruction();
    if (flow.isBeyondRegion(pc)) {
      compilation.result.isPartial = true;
      builder.exit(ExitReason.END_OF_REGION);
    } else if (flow.isUntried(pc)) {
      builder.exit(ExitReason.SPECULATION);
    } else if (op >= Op.IF_EQ && op <= Op.IF_LE_K) {
      branch(word);
    } else {
      switch (op) {
        case Op.GOTO -> goTo(Word.immediate(word), builder.suspend(), registers);
        case Op.LOOP -> loop(word);
        case Op.SWITCH -> switchOn(get(Word.a(word)), (SwitchTable) code.links[pc]);
        case Op.RETURN -> returns.add(get(Word.a(word)));
        case Op.RETURN_BOOLEAN -> returns.add(instructions.lowestBit(get(Word.a(word))));
        case Op.RETURN_VOID -> {
          if (wroteFinalField) {
            builder.call(HostCalls.STORE_STORE_FENCE, null, Node.Effect.ORDERED);
          }
          returns.add(null);
        }
        case Op.BREAKPOINT -> builder.exit(ExitReason.RARE);
        case Op.THROW -> dispatch(builder.nonNull(get(Word.a(word))));
        default -> {
          if (code.failures.readyCount() > 0) {
            new FailingChecks(compilation, this).build(word);
          }
          if (builder.isReachable()) {
            instructions.translate(word);
          }
        }
      }
    }
    if (builder.isReachable()) {
      goTo(pc + Operands.length(word), builder.suspend(), registers);
    }
  }

  private void branch(long word) {
    int test = Word.op(word) - Op.IF_EQ;
    int tests = Comparison.SIGNED.size();
    Node left = get(Word.a(word));
    Node right =
        test < tests ? get(Word.b(word)) : new Constant(left.valueKind(), Word.comparand(word));
    Comparison jumps = Comparison.SIGNED.get(test % tests);
    if (flow.isNeverTaken(pc)) {
      builder.expect(jumps.negated(), left, right, finding());
    } else if (flow.isAlwaysTaken(pc)) {
      builder.expect(jumps, left, right, finding());
      goTo(Word.immediate(word), builder.suspend(), registers);
    } else {
      Path taken = builder.branch(jumps, left, right);
      compilation.surveying.note(Constant.of(ControlFlow.NOT_TAKEN));
      if (taken != null) {
        goTo(Word.immediate(word), noteTaken(taken), registers.clone());
      }
    }
  }

  private Path noteTaken(Path taken) {
    if (!compilation.surveying.isTaking()) {
      return taken;
    }
    Path other = builder.isReachable() ? builder.suspend() : null;
    builder.resume(taken);
    compilation.surveying.note(Constant.of(ControlFlow.TAKEN));
    Path noted = builder.suspend();
    builder.resume(other);
    return noted;
  }

  private void loop(long word) {
    if (flow.leavesForOuterLoop(word)) {
      builder.exit(ExitReason.RARE);
    } else {
      compilation.surveying.tick();
      OpenLoop loop = loops.get(Word.immediate(word));
      if (loop != null && loop.goesOnWith(builder.path().hold)) {
        builder.leaveToPoll();
      } else {
        builder.poll();
      }
      goTo(Word.immediate(word), builder.suspend(), registers);
    }
  }

  private void switchOn(Node key, SwitchTable table) {
    Path from = builder.suspend();
    if (key instanceof Constant constant) {
      goTo(table.target((int) constant.bits), from, registers);
      return;
    }
    Map<Integer, Block> blocks = new HashMap<>();
    List<Block> cases = new ArrayList<>();
    for (int target : table.targets) {
      Block block = blocks.get(target);
      if (block == null) {
        block = from.block.newSuccessor();
        blocks.put(target, block);
        goTo(target, from.continuedIn(block), registers.clone());
      }
      cases.add(block);
    }
    from.block.add(new Ending.Switch(key, table.keys, cases));
  }

  /** Whether exceptions have been thrown here, so that its handlers are compiled. */
  boolean expectsExceptions() {
    return flow.reachesHandlers(pc);
  }

  /** Ends the current path by taking an exception from the current instruction to its handler. */
  void dispatch(Node exception) {
    builder.linkHold();
    for (Handler handler : code.handlersAt(pc)) {
      Node matches = matches(handler, exception);
      if (matches == null || !expectsExceptions()) {
        builder.call(HostCalls.SET_PENDING, null, Node.Effect.ORDERED, builder.self, exception);
        builder.end(new Ending.Exit(stateAcross(), ExitReason.UNWINDING));
        return;
      }
      Path caught = builder.branch(Comparison.NE, matches, Constant.of(0));
      if (caught != null) {
        // A cycle through a handler need not pass a LOOP, and so has no other poll.
        builder.graph.place(caught.block);
        GraphBuilder.appendPoll(caught.block, builder.self, position());
        caught.repeatFrom = null;
        Node[] values = registers.clone();
        values[Word.a(flow.words[handler.target()])] = exception;
        goTo(ControlFlow.afterCatch(handler), caught, values);
      }
      if (!builder.isReachable()) {
        return;
      }
    }
    if (caller == null) {
      builder.end(new Ending.Throw(exception));
    } else {
      caller.dispatch(exception);
    }
  }

  /** Null if the handler's class has not been resolved. */
  private @Nullable Node matches(Handler handler, Node exception) {
    if (handler.catchType() == 0) {
      return Constant.of(1);
    }
    return code.method.holder().resolvedConstants().get(handler.catchType()) instanceof Klass type
        ? compilation.objects.typeTest(exception, type, false)
        : null;
  }
}
