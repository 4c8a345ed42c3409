package dev.mortise.core.thread;

import dev.mortise.heap.memory.IdTable;
import dev.mortise.heap.oop.OopVisitor;

/** The shapes of one VM, by the id that sites carry. */
public final class FrameShapes {
  private final IdTable<FrameShape> shapes = new IdTable<>();
  private final long scratchSite = Frame.site(shapes.add(new Scratch()), 0);

  public int add(FrameShape shape) {
    return shapes.add(shape);
  }

  /** No frame of this shape may be on any stack. */
  public void remove(int id) {
    shapes.remove(id);
  }

  public FrameShape of(long site) {
    return shapes.get(Frame.shapeId(site));
  }

  /** The site of a frame that the VM pushes for its own use, and that no stack trace shows. */
  long scratchSite() {
    return scratchSite;
  }

  private static final class Scratch implements FrameShape {
    @Override
    public int frameBytes(int position) {
      return Frame.MINIMUM_BYTES;
    }

    @Override
    public void visitOops(long fp, int position, OopVisitor visitor) {}

    @Override
    public boolean visitActivations(long fp, int position, ActivationVisitor visitor) {
      return true;
    }
  }
}
