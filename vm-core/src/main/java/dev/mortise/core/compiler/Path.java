package dev.mortise.core.compiler;

import dev.mortise.heap.klass.Klass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The end of an unfinished block, and what is known on the way there. */
final class Path {
  /** What a fact says about its subject. */
  enum Topic {
    NON_NULL,
    EXACT_KLASS,
    SUPERTYPE,
    KLASS_ID,
    LENGTH,
    VALID_INDEX
  }

  /** Facts never cease to hold, so paths share the older ones. */
  private static final class Fact {
    final Node subject;
    final Topic topic;
    final Object value;
    final @Nullable Fact older;
    final int count;

    Fact(Node subject, Topic topic, Object value, @Nullable Fact older) {
      this.subject = subject;
      this.topic = topic;
      this.value = value;
      this.older = older;
      count = older == null ? 1 : older.count + 1;
    }
  }

  /** What a field was last seen to hold. */
  private record Content(Node object, int location, Node value) {}

  private static final int MAX_CONTENTS = 24;

  final Block block;

  /** A state from which nothing has happened that the interpreter could not do again. */
  @Nullable FrameState repeatFrom;

  /** The newest lock, unless nothing is known about it. */
  @Nullable Hold hold;

  private @Nullable Fact facts;
  private final List<Content> contents = new ArrayList<>();

  Path(Block block) {
    this.block = block;
  }

  /** The same knowledge, in another block. */
  Path continuedIn(Block next) {
    Path path = new Path(next);
    path.facts = facts;
    path.contents.addAll(contents);
    path.repeatFrom = repeatFrom;
    path.hold = hold;
    return path;
  }

  /** Keeps only what the other path knows too. */
  void intersect(Path other) {
    Fact theirs = other.facts;
    while (facts != null && theirs != null && !facts.equals(theirs)) {
      if (facts.count > theirs.count) {
        facts = facts.older;
      } else {
        theirs = theirs.older;
      }
    }
    facts = theirs == null ? null : facts;
    for (int i = contents.size() - 1; i >= 0; i--) {
      Content mine = contents.get(i);
      if (!mine.value().equals(other.content(mine.object(), mine.location()))) {
        contents.remove(i);
      }
    }
    repeatFrom = Objects.equals(repeatFrom, other.repeatFrom) ? repeatFrom : null;
  }

  void learn(Node subject, Topic topic, Object value) {
    facts = new Fact(subject, topic, value, facts);
  }

  /** The values of all such facts, newest first. */
  List<Object> recall(Node subject, Topic topic) {
    List<Object> values = List.of();
    for (Fact fact = facts; fact != null; fact = fact.older) {
      if (fact.topic == topic && fact.subject.equals(subject)) {
        values = values.isEmpty() ? new ArrayList<>(2) : values;
        values.add(fact.value);
      }
    }
    return values;
  }

  boolean isNonNull(Node object) {
    return object.nonNull || !recall(object, Topic.NON_NULL).isEmpty();
  }

  /** The object's class, should it not be null. */
  @Nullable Klass exactKlass(Node object) {
    if (object.exactKlass != null) {
      return object.exactKlass;
    }
    List<Object> known = recall(object, Topic.EXACT_KLASS);
    return known.isEmpty() ? null : (Klass) known.getFirst();
  }

  void learnType(Node object, Klass type) {
    learn(object, TypeTest.hasNoSubtypes(type) ? Topic.EXACT_KLASS : Topic.SUPERTYPE, type);
  }

  @Nullable Node content(Node object, int location) {
    for (Content content : contents) {
      if (content.location() == location && content.object().equals(object)) {
        return content.value();
      }
    }
    return null;
  }

  void rememberContent(Node object, int location, Node value) {
    if (contents.size() == MAX_CONTENTS) {
      contents.removeFirst();
    }
    contents.add(new Content(object, location, value));
  }

  void forgetContents(int location) {
    contents.removeIf(content -> content.location() == location);
  }

  void forgetContents() {
    contents.clear();
  }
}
