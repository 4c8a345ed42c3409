package dev.mortise.core.natives.platform.zip;

import dev.mortise.core.error.GuestThrow;
import dev.mortise.core.natives.Native;
import dev.mortise.core.runtime.Vm;
import dev.mortise.heap.oop.Oop;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;

/** {@code Deflater}. The host's cleaner ends the streams that outlive the VM. */
public final class DeflaterNatives {
  private static final int Z_FINISH = 4;

  private final RawBytes bytes;
  private final ZlibStreams<Deflater> streams = new ZlibStreams<>(Deflater::setDictionary);

  public DeflaterNatives(Vm vm) {
    bytes = new RawBytes(vm.objects());
  }

  /** The guest always starts with the default strategy. */
  @Native
  public long init(int level, int strategy, boolean nowrap) {
    try {
      return streams.add(new Deflater(level, nowrap));
    } catch (IllegalArgumentException e) {
      throw GuestThrow.illegalArgument(e.getMessage());
    }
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
  public long deflateBytesBytes(
      long stream,
      @Oop long in,
      int inFrom,
      int inCount,
      @Oop long out,
      int outFrom,
      int outCount,
      int flush,
      int settings) {
    return deflate(
        stream, bytes.of(in, inFrom, inCount), bytes.of(out, outFrom, outCount), flush, settings);
  }

  @Native
  public long deflateBytesBuffer(
      long stream,
      @Oop long in,
      int inFrom,
      int inCount,
      long out,
      int outCount,
      int flush,
      int settings) {
    return deflate(
        stream, bytes.of(in, inFrom, inCount), RawBytes.at(out, outCount), flush, settings);
  }

  @Native
  public long deflateBufferBytes(
      long stream,
      long in,
      int inCount,
      @Oop long out,
      int outFrom,
      int outCount,
      int flush,
      int settings) {
    return deflate(
        stream, RawBytes.at(in, inCount), bytes.of(out, outFrom, outCount), flush, settings);
  }

  @Native
  public long deflateBufferBuffer(
      long stream, long in, int inCount, long out, int outCount, int flush, int settings) {
    return deflate(stream, RawBytes.at(in, inCount), RawBytes.at(out, outCount), flush, settings);
  }

  /**
   * New settings are a flag, two bits of strategy and the level. The host's deflater remembers them
   * until zlib has taken them, so the guest never has to offer them twice.
   */
  private long deflate(long stream, ByteBuffer input, ByteBuffer output, int flush, int settings) {
    Deflater deflater = streams.get(stream);
    if (settings != 0) {
      deflater.setStrategy((settings >> 1) & 3);
      deflater.setLevel(settings >> 3);
    }
    if (flush == Z_FINISH) {
      deflater.finish();
    }
    deflater.setInput(input);
    deflater.deflate(output, flush == Z_FINISH ? Deflater.NO_FLUSH : flush);
    return RawBytes.progress(input, output, deflater.finished());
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
