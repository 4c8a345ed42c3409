// options: -Xbatch -Dmortise.compiler.synchronous=true -Dmortise.compiler.strict=true -Dmortise.compiler.threshold=200
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;

/** Neither a plug-in's compiled code nor that of its callers keeps its loader alive. Without -Xbatch, a compilation in progress would on HotSpot. */
public class UnloadCompiledCode {
  public static final class Plugin implements IntUnaryOperator {
    static final int[] TABLE = {3, 5, 7};

    @Override
    public int applyAsInt(int x) {
      IntUnaryOperator lookUp = i -> TABLE[i % TABLE.length] + x;
      return lookUp.applyAsInt(x) + ("#" + x).length();
    }
  }

  static final class Loader extends ClassLoader {
    Class<?> define(byte[] bytes) {
      return defineClass(null, bytes, 0, bytes.length);
    }
  }

  static long drive(IntUnaryOperator operator) {
    long sum = 0;
    for (int i = 0; i < 10_000; i++) {
      sum += operator.applyAsInt(i);
    }
    return sum;
  }

  static WeakReference<Loader> runOnce(byte[] bytes) throws ReflectiveOperationException {
    Loader loader = new Loader();
    System.out.println(drive((IntUnaryOperator) loader.define(bytes).getConstructor().newInstance()));
    return new WeakReference<>(loader);
  }

  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    byte[] bytes;
    try (InputStream in = UnloadCompiledCode.class.getResourceAsStream("UnloadCompiledCode$Plugin.class")) {
      bytes = in.readAllBytes();
    }
    for (int round = 0; round < 5; round++) {
      WeakReference<Loader> loader = runOnce(bytes);
      for (int i = 0; i < 10 && loader.get() != null; i++) {
        System.gc();
      }
      System.out.println("unloaded: " + (loader.get() == null));
    }
  }
}
