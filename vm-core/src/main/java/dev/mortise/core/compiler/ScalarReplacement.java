package dev.mortise.core.compiler;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.code.Kind;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.heap.oop.BasicType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the fields of an object that never leaves the compiled code in values, and does not
 * allocate it. Locking an object makes it leave, so no lock is ever removed. Should the interpreter
 * take over, the object is made then.
 */
final class ScalarReplacement {
  /** Each round may free the objects that only those of the last round referred to. */
  private static final int MAX_ROUNDS = 3;

  private static final int MAX_FIELDS = 256;

  /** One field of one allocation. */
  private static final class Cell {
    final Node object;
    final int offset;
    final BasicType type;
    int lastWritingBlock = -1;

    Cell(Node object, Access access) {
      this.object = object;
      offset = access.offset;
      type = access.type;
    }
  }

  private record OpenPhi(Values.Phi phi, int cell) {}

  private final Graph graph;
  private final Set<Node> objects = new HashSet<>();
  private final List<Cell> cells = new ArrayList<>();
  private final Map<Node, Node> replacements = new HashMap<>();
  private final List<OpenPhi> loopPhis = new ArrayList<>();

  /** By block and cell; null where the object does not exist. */
  private final Node[][] contentsAtExit;

  private ScalarReplacement(Graph graph) {
    this.graph = graph;
    contentsAtExit = new Node[graph.blocks.size()][];
  }

  static void apply(Graph graph) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      ScalarReplacement pass = new ScalarReplacement(graph);
      if (!pass.findObjects()) {
        return;
      }
      pass.replace();
    }
  }

  private boolean findObjects() {
    for (Block block : graph.blocks) {
      for (Node node : block.nodes) {
        if (node instanceof SlowPath && node.exactKlass instanceof JavaClass) {
          objects.add(node);
        }
      }
    }
    for (int i = 0; i < graph.blocks.size() && !objects.isEmpty(); i++) {
      graph.blocks.get(i).phis.forEach(this::dropEscaping);
      graph.blocks.get(i).nodes.forEach(this::dropEscaping);
    }
    for (int i = 0; i < graph.blocks.size() && !objects.isEmpty(); i++) {
      for (Node node : graph.blocks.get(i).nodes) {
        if (node instanceof Access access && objects.contains(access.base())) {
          Cell cell = cells.get(cellOf(access));
          cell.lastWritingBlock = access.kind == null ? i : cell.lastWritingBlock;
        }
      }
    }
    return !objects.isEmpty() && cells.size() <= MAX_FIELDS;
  }

  private void dropEscaping(Node user) {
    int first = user instanceof Access access && access.isOfPlainField() ? 1 : 0;
    for (int i = first; i < user.inputs.length; i++) {
      objects.remove(user.inputs[i]);
    }
  }

  private int cellOf(Access access) {
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i).object.equals(access.base()) && cells.get(i).offset == access.offset) {
        return i;
      }
    }
    cells.add(new Cell(access.base(), access));
    return cells.size() - 1;
  }

  private Node current(Node value) {
    return replacements.getOrDefault(value, value);
  }

  private void replace() {
    for (Block block : graph.blocks) {
      Node[] contents = contentsAtEntry(block);
      List<Node> nodes = List.copyOf(block.nodes);
      block.nodes.clear();
      for (Node node : nodes) {
        if (objects.contains(node)) {
          allocate(node, block, contents);
        } else if (node instanceof Access access && objects.contains(access.base())) {
          access(access, block, contents);
        } else {
          block.nodes.add(node);
          update(node.state, contents);
        }
      }
      contentsAtExit[block.index] = contents;
    }
    for (Graph.Loop loop : graph.loops) {
      update(loop.entryState(), contentsAtExit[loop.preheader().index]);
    }
    for (OpenPhi open : loopPhis) {
      List<Block> entrances = requireNonNull(open.phi().block).predecessors;
      for (Block latch : entrances.subList(1, entrances.size())) {
        open.phi().addInput(contentsAtExit[latch.index][open.cell()]);
      }
    }
    for (Block block : graph.blocks) {
      block.phis.forEach(this::updateInputs);
      block.nodes.forEach(this::updateInputs);
    }
  }

  private void updateInputs(Node node) {
    Arrays.setAll(node.inputs, i -> current(node.inputs[i]));
  }

  private Node[] contentsAtEntry(Block block) {
    List<Block> entrances = block.predecessors;
    if (entrances.isEmpty()) {
      return new Node[cells.size()];
    }
    Node[] contents = contentsAtExit[entrances.getFirst().index].clone();
    boolean isLoopHeader = entrances.getLast().index >= block.index;
    for (int cell = 0; cell < contents.length && entrances.size() > 1; cell++) {
      if (contents[cell] != null && !isLoopHeader) {
        merge(block, cell, contents);
      } else if (contents[cell] != null && cells.get(cell).lastWritingBlock >= block.index) {
        Values.Phi phi = block.addPhi(contents[cell].valueKind(), contents[cell]);
        loopPhis.add(new OpenPhi(phi, cell));
        contents[cell] = phi;
      }
    }
    return contents;
  }

  private void merge(Block block, int cell, Node[] contents) {
    Node[] values = new Node[block.predecessors.size()];
    Arrays.setAll(values, i -> contentsAtExit[block.predecessors.get(i).index][cell]);
    List<Node> all = Arrays.asList(values);
    if (all.contains(null)) {
      Arrays.fill(contents, cell, cell + 1, null);
    } else if (Collections.frequency(all, values[0]) < values.length) {
      contents[cell] = block.addPhi(values[0].valueKind(), values);
    }
  }

  private void allocate(Node object, Block block, Node[] contents) {
    block.nodes.remove(object.inputs[0]);
    object.block = null;
    for (int i = 0; i < contents.length; i++) {
      if (cells.get(i).object.equals(object)) {
        contents[i] = Constant.zero(Kind.of(cells.get(i).type));
      }
    }
  }

  private void access(Access access, Block block, Node[] contents) {
    int cell = cellOf(access);
    if (access.kind != null) {
      replacements.put(access, contents[cell]);
    } else {
      contents[cell] = Arithmetic.narrowed(block, current(access.storedValue()), access.type);
    }
  }

  /** No field is written between two uses of one state, so the first use decides. */
  private void update(@Nullable FrameState state, Node[] contents) {
    if (state == null) {
      return;
    }
    state.replaceValues(this::current);
    for (Node value : state.allValues()) {
      if (objects.contains(value) && !state.unallocated.containsKey(value)) {
        List<FrameState.FieldValue> fields = new ArrayList<>();
        for (int i = 0; i < contents.length; i++) {
          Cell cell = cells.get(i);
          if (cell.object.equals(value)) {
            fields.add(new FrameState.FieldValue(cell.offset, cell.type, contents[i]));
          }
        }
        state.unallocated.put(value, fields);
      }
    }
  }
}
