package dev.mortise.heap.gc;

/**
 * The fields of the guest's own classes that the collector reads.
 *
 * @param mirrorKlassId an int in {@code Class}: the id of the klass that it stands for
 * @param loaderDataId an int in {@code ClassLoader}: the id of its data, 0 until that is made
 * @param referent {@code Reference.referent}
 * @param discovered {@code Reference.discovered}
 * @param next {@code Reference.next}
 * @param softTimestamp {@code SoftReference.timestamp}
 */
public record GuestOffsets(
    int mirrorKlassId,
    int loaderDataId,
    int referent,
    int discovered,
    int next,
    int softTimestamp) {}
