package dev.mortise.core.options;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;

/** The host streams behind a guest's descriptors 0, 1 and 2. */
public record StandardStreams(InputStream in, OutputStream out, OutputStream err) {
  /** The process's own streams, unbuffered because the guest's class library buffers them. */
  public static StandardStreams ofProcess() {
    return new StandardStreams(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err));
  }
}
