package dev.mortise.core.natives.platform.zip;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** {@code Inflater}. The host's cleaner ends the streams that outlive the VM. */
public final class InflaterNatives {
  private static final long NEEDS_DICTIONARY = 1L << 63;

  private final RawBytes bytes;
  private final ZlibStreams<Inflater> streams = new ZlibStreams<>(Inflater::setDictionary);

  public InflaterNatives(Vm vm) {
    bytes = new RawBytes(vm.objects());
  }

  @Native
  public long init(boolean nowrap) {
    return streams.add(new Inflater(nowrap));
  }

  @Native
  public void setDictionary(long stream, @Oop long array, int from, int count) {
    streams.setDictionary(stream, bytes.of(array, from, count));
  }

  @Native
  public void setDictionaryBuffer(long stream, long address, int count) {
    streams.setDictionary(stream, RawBytes.at(address, count));
  }

  @Native
  public long inflateBytesBytes(
      @Oop long guest,
      long stream,
      @Oop long in,
      int inFrom,
      int inCount,
      @Oop long out,
      int outFrom,
      int outCount) {
    return inflate(guest, stream, bytes.of(in, inFrom, inCount), bytes.of(out, outFrom, outCount));
  }

  @Native
  public long inflateBytesBuffer(
      @Oop long guest, long stream, @Oop long in, int inFrom, int inCount, long out, int outCount) {
    return inflate(guest, stream, bytes.of(in, inFrom, inCount), RawBytes.at(out, outCount));
  }

  @Native
  public long inflateBufferBytes(
      @Oop long guest,
      long stream,
      long in,
      int inCount,
      @Oop long out,
      int outFrom,
      int outCount) {
    return inflate(guest, stream, RawBytes.at(in, inCount), bytes.of(out, outFrom, outCount));
  }

  @Native
  public long inflateBufferBuffer(
      @Oop long guest, long stream, long in, int inCount, long out, int outCount) {
    return inflate(guest, stream, RawBytes.at(in, inCount), RawBytes.at(out, outCount));
  }

  private long inflate(@Oop long guest, long stream, ByteBuffer input, ByteBuffer output) {
    Inflater inflater = streams.get(stream);
    inflater.setInput(input);
    try {
      inflater.inflate(output);
    } catch (DataFormatException e) {
      bytes.objects().set(guest, "inputConsumed", input.position());
      bytes.objects().set(guest, "outputConsumed", output.position());
      throw GuestThrow.of("java/util/zip/DataFormatException", e.getMessage());
    }
    return RawBytes.progress(input, output, inflater.finished())
        | (inflater.needsDictionary() ? NEEDS_DICTIONARY : 0);
  }

  @Native
  public int getAdler(long stream) {
    return streams.get(stream).getAdler();
  }

  @Native
  public void reset(long stream) {
    streams.get(stream).reset();
  }

  @Native
  public void end(long stream) {
    streams.remove(stream).end();
  }
}
