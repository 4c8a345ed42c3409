package dev.mortise.core.error;

import org.jspecify.annotations.Nullable;

/**
 * Unwinds host frames on behalf of a guest exception.
 *
 * <p>It either <em>describes</em> an exception by class name and message, so that any layer can
 * throw without allocating in the guest heap, or says that the guest object already exists and is
 * <em>pending</em> on the thread. Whoever catches it turns the first kind into the second.
 */
public final class GuestThrow extends RuntimeException {
  public static final String OUT_OF_MEMORY = "java/lang/OutOfMemoryError";
  public static final String STACK_OVERFLOW = "java/lang/StackOverflowError";
  public static final String NULL_POINTER = "java/lang/NullPointerException";

  private static final long serialVersionUID = 1;

  @SuppressWarnings("StaticAssignmentOfThrowable") // Immutable: no trace, cause or suppressed list.
  private static final GuestThrow PENDING = new GuestThrow(null, null, false);

  private final @Nullable String className;
  private final boolean causedByPending;

  private GuestThrow(
      @Nullable String className, @Nullable String message, boolean causedByPending) {
    super(message, null, false, false);
    this.className = className;
    this.causedByPending = causedByPending;
  }

  /** The exception object is pending on the current thread. */
  public static GuestThrow pending() {
    return PENDING;
  }

  /** Describes an exception of a boot class, named in internal form. */
  public static GuestThrow of(String className, @Nullable String message) {
    return new GuestThrow(className, message, false);
  }

  /** Like {@link #of}, with the thread's pending exception as the cause. */
  public static GuestThrow wrappingPending(String className, @Nullable String message) {
    return new GuestThrow(className, message, true);
  }

  /** The described class, or null if the exception is pending. */
  public @Nullable String className() {
    return className;
  }

  public boolean isCausedByPending() {
    return causedByPending;
  }

  public static GuestThrow nullPointer() {
    return of(NULL_POINTER, null);
  }

  public static GuestThrow stackOverflow() {
    return of(STACK_OVERFLOW, null);
  }

  public static GuestThrow outOfMemory(String message) {
    return of(OUT_OF_MEMORY, message);
  }

  public static GuestThrow divisionByZero() {
    return of("java/lang/ArithmeticException", "/ by zero");
  }

  public static GuestThrow indexOutOfBounds(int index, int length) {
    return arrayIndex("Index " + index + " out of bounds for length " + length);
  }

  public static GuestThrow arrayIndex(@Nullable String message) {
    return of("java/lang/ArrayIndexOutOfBoundsException", message);
  }

  public static GuestThrow arrayStore(String message) {
    return of("java/lang/ArrayStoreException", message);
  }

  public static GuestThrow negativeArraySize(int length) {
    return of("java/lang/NegativeArraySizeException", Integer.toString(length));
  }

  public static GuestThrow illegalArgument(@Nullable String message) {
    return of("java/lang/IllegalArgumentException", message);
  }

  public static GuestThrow notLockOwner() {
    return of("java/lang/IllegalMonitorStateException", "current thread is not owner");
  }

  public static GuestThrow interrupted(@Nullable String message) {
    return of("java/lang/InterruptedException", message);
  }

  public static GuestThrow classFormat(String message) {
    return of("java/lang/ClassFormatError", message);
  }

  public static GuestThrow noClassDefinition(String message) {
    return of("java/lang/NoClassDefFoundError", message);
  }

  public static GuestThrow incompatibleChange(String message) {
    return of("java/lang/IncompatibleClassChangeError", message);
  }

  public static GuestThrow illegalAccess(String message) {
    return of("java/lang/IllegalAccessError", message);
  }

  public static GuestThrow linkage(String message) {
    return of("java/lang/LinkageError", message);
  }

  public static GuestThrow unsatisfiedLink(String message) {
    return of("java/lang/UnsatisfiedLinkError", message);
  }

  public static GuestThrow internal(String message) {
    return of("java/lang/InternalError", message);
  }
}
