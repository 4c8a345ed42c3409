package dev.mortise.core.interpreter;

import static dev.mortise.heap.memory.Memory.UNSAFE;

import dev.mortise.core.code.CallLink;
import dev.mortise.core.code.Cell;
import dev.mortise.core.code.CodeSpace;
import dev.mortise.core.code.Op;
import dev.mortise.core.code.Probes;
import dev.mortise.core.code.RegisterCode;
import dev.mortise.core.code.Translator;
import dev.mortise.core.code.Word;
import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.link.HandleLinkers;
import dev.mortise.core.meta.Entry;
import dev.mortise.core.meta.JavaClass;
import dev.mortise.core.meta.Method;
import dev.mortise.core.object.GuestObjects;
import dev.mortise.core.runtime.Vm;
import dev.mortise.core.thread.Frame;
import dev.mortise.core.thread.FrameShapes;
import dev.mortise.core.thread.JavaThread;
import dev.mortise.heap.klass.ClassLoaderData;
import dev.mortise.heap.klass.Klass;
import dev.mortise.heap.oop.Handle;
import dev.mortise.heap.oop.ObjectModel;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Runs the register form. The {@link FastLoop} does most instructions and {@link SlowInstructions}
 * the rest; this class links calls, leaves for other tiers and unwinds. A call from one interpreted
 * method to another costs no host frame, since the return site says where to carry on.
 */
public final class Interpreter implements AutoCloseable {

  private final Vm vm;
  private final ObjectModel model;
  private final FrameShapes shapes;
  private final CodeSpace space;
  private final FastLoop loop;
  private final InlineCaches caches;
  private final SlowInstructions slow;
  private final SlowPaths slowPaths;
  private Tiering tiering = Tiering.NONE;
  private Probes probes = Probes.NONE;

  public Interpreter(Vm vm) {
    this.vm = vm;
    model = vm.model();
    shapes = vm.shapes();
    space = new CodeSpace(model);
    Semantics semantics = new Semantics(vm);
    loop = new FastLoop(semantics, vm.heap().allocator(), space.handles, vm.handleLinkers());
    caches = new InlineCaches(vm);
    slowPaths = new SlowPaths(vm);
    slow = new SlowInstructions(vm, semantics, self -> probes.breakpointReached(self));
    vm.loaderGraph().onUnload(this::unload);
    vm.klasses().ids().beforeReuse(this::forgetClasses);
  }

  /** Called before any guest code runs. */
  public void setTiering(Tiering tiering) {
    this.tiering = tiering;
  }

  /** Called before any guest code runs. */
  public void setProbes(Probes probes) {
    this.probes = probes;
  }

  Tiering tiering() {
    return tiering;
  }

  /** Translates a method that has bytecode. */
  public InterpretedEntry entryFor(Method method) {
    // Counters that nobody reads would only make threads fight over them.
    boolean counts = !tiering.equals(Tiering.NONE) || !probes.equals(Probes.NONE);
    RegisterCode code = Translator.translate(method, vm.core(), space, vm.shapes(), probes, counts);
    tiering.translated(code);
    return new InterpretedEntry(this, code);
  }

  private void unload(ClassLoaderData dead) {
    forEachTranslated(
        dead,
        code -> {
          vm.shapes().remove(Frame.shapeId(code.firstSite));
          code.cells.free();
        });
  }

  private void forgetClasses() {
    for (ClassLoaderData data : vm.loaderGraph().all()) {
      forEachTranslated(data, code -> code.cells.forgetClasses());
    }
  }

  private static void forEachTranslated(ClassLoaderData data, Consumer<RegisterCode> action) {
    for (Klass klass : data.klasses()) {
      for (Method method : klass instanceof JavaClass type ? type.methods() : List.<Method>of()) {
        if (method.isBound() && method.boundEntry() instanceof InterpretedEntry entry) {
          action.accept(entry.code());
        }
      }
    }
  }

  /** Makes the error at once, since compiled callers without a handler unwind unnoticed. */
  public GuestThrow stackOverflow(JavaThread self, long fp) {
    self.top = fp;
    vm.throwables().makePending(self, GuestThrow.stackOverflow());
    return GuestThrow.pending();
  }

  /** Makes a resolved call, whose site and arguments are in the callee's frame. */
  public long call(JavaThread self, CallLink link, int op, long callee) {
    return target(link, op, callee).entry.invoke(self, callee);
  }

  /**
   * Finishes the method from {@code start}, on the frame at {@code base}, which holds what is live
   * there.
   */
  public long run(JavaThread self, RegisterCode method, long base, int start) {
    long fp = base;
    long at = method.cells.at(start);
    while (true) {
      self.top = base;
      at = loop.run(self, fp, at);
      fp = self.top;
      RegisterCode code = codeAt(Cell.site(at));
      int pc = RegisterCode.pcOf(Cell.site(at));
      long word = code.word(pc);
      // Set while the frame has been given up, so that its own handlers no longer apply.
      boolean leaving = false;
      try {
        long result;
        switch (Word.op(word)) {
          case Op.INVOKE_STATIC, Op.INVOKE_DIRECT, Op.INVOKE_VIRTUAL, Op.INVOKE_LINKED -> {
            long callee = Transfers.pushFrame(at, fp);
            Entry entry = entryOfCall(code, pc, Word.op(word), callee);
            if (entry instanceof InterpretedEntry interpreted && interpreted.admits(self, callee)) {
              fp = callee;
              at = interpreted.code().cells.entry;
            } else {
              Frame.set(fp, Word.a(word), entry.invoke(self, callee));
              at += Cell.CALL_BYTES;
            }
            continue;
          }
          case Op.RETURN -> result = Frame.get(fp, Word.a(word));
          case Op.RETURN_BOOLEAN -> result = Frame.get(fp, Word.a(word)) & 1;
          case Op.RETURN_VOID -> {
            // Orders a constructor's final fields before the object's publication.
            UNSAFE.storeStoreFence();
            result = 0;
          }
          case Op.LOOP -> {
            Entry compiled = atBackEdge(self, code, fp, pc, Word.immediate(word));
            if (compiled == null) {
              at = code.cells.at(Word.immediate(word));
              continue;
            }
            leaving = true;
            result = compiled.invoke(self, fp);
            pc = self.takeHandedBackPosition();
            if (pc >= 0) {
              at = code.cells.at(pc);
              continue;
            }
          }
          default -> {
            at = code.cells.at(slow.execute(self, code, fp, pc, word));
            continue;
          }
        }
        if (fp == base) {
          return result;
        }
        at = Transfers.callOf(fp);
        fp -= Operand.immediate(at);
        UNSAFE.putLong(Operand.register(at + Cell.A, fp), result);
        at += Cell.CALL_BYTES;
      } catch (GuestThrow thrown) {
        if (leaving && fp == base) {
          throw thrown;
        }
        if (leaving) {
          self.top = fp;
        } else {
          self.anchor(fp + code.frameBytes, code.siteAcross(pc));
          tiering.raised(self, code, pc, thrown);
        }
        pc = unwind(self, base, thrown);
        code = codeAt(UNSAFE.getLong(self.top));
        fp = self.top - code.frameBytes;
        at = code.cells.at(pc);
      }
    }
  }

  /** Finds the entry of a call whose frame has been pushed, and links the call if it can. */
  private Entry entryOfCall(RegisterCode code, int pc, int op, long callee) {
    code.cells.countCall(pc);
    CallLink call = (CallLink) code.links[pc];
    Entry entry = target(call, op, callee).entry;
    if (entry instanceof InterpretedEntry interpreted) {
      int klassId = op == Op.INVOKE_VIRTUAL ? model.klassId(Frame.argument(callee, 0)) : 0;
      code.cells.link(pc, op, klassId, interpreted.code().cells);
    } else if (entry instanceof HandleLinkers.Linker linker) {
      Method selected = linker.select(callee);
      entry = selected.entry;
      // Such a method's key is never 0, and too wide only after 32,767 classes.
      if (entry instanceof InterpretedEntry interpreted
          && op != Op.INVOKE_LINKED
          && !linker.dispatches()
          && selected.key() <= Integer.MAX_VALUE) {
        int cellOp =
            switch (call.method.name()) {
              case "invokeBasic" -> Cell.INVOKE_BASIC;
              case "linkToStatic" -> Cell.LINK_TO_STATIC;
              default -> Cell.LINK_TO_SPECIAL;
            };
        code.cells.link(pc, cellOp, (int) selected.key(), interpreted.code().cells);
      }
    }
    return entry;
  }

  /** Selects the method of a call, checks its receiver and passes its appendix. */
  private Method target(CallLink link, int op, long callee) {

    if (op == Op.INVOKE_VIRTUAL) {
      int klassId = model.klassId(GuestObjects.nonNull(Frame.argument(callee, 0)));
      Method remembered = link.rememberedTarget(klassId);
      return remembered != null ? remembered : caches.select(link, klassId);
    }
    if (op != Op.INVOKE_STATIC && link.opcode != Opcodes.INVOKEDYNAMIC) {
      GuestObjects.nonNull(Frame.argument(callee, 0));
    }
    Handle appendix = link.appendix;
    if (appendix != null) {
      Frame.set(callee, Frame.FIRST_ARGUMENT + link.argumentKinds.size(), appendix.oop());
    }
    return link.method;
  }

  private @Nullable Entry atBackEdge(
      JavaThread self, RegisterCode code, long fp, int pc, int target) {
    code.anchorBefore(self, fp, pc);
    self.poll();
    return code.cells.loopBudget() <= 0 ? tiering.loopIsHot(self, code, target) : null;
  }

  /**
   * Pops frames from the anchor down to the first with a handler, and returns that handler's
   * position. Throws if the base frame has none either.
   */
  private int unwind(JavaThread self, long base, GuestThrow thrown) {
    vm.throwables().makePending(self, thrown);
    while (true) {
      long site = UNSAFE.getLong(self.top);
      RegisterCode code = codeAt(site);
      int handler =
          slowPaths.findHandler(self, code, RegisterCode.pcOf(site), GuestThrow.pending());
      if (handler >= 0) {
        return handler;
      }
      if (self.top - code.frameBytes == base) {
        throw GuestThrow.pending();
      }
      self.top -= code.frameBytes;
    }
  }

  @Override
  public void close() {
    space.close();
  }

  private RegisterCode codeAt(long site) {
    return (RegisterCode) shapes.of(site);
  }
}
