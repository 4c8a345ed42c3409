// A file shrinks under its mapping. Each access past the new end throws, and the program goes on.
import static java.nio.file.StandardOpenOption.*;

import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

public class TruncatedMapping {
    static long sink;

    public static void main(String[] args) throws Exception {
        try (FileChannel file = FileChannel.open(Files.createTempFile("mapped", null), READ, WRITE, DELETE_ON_CLOSE)) {
            MappedByteBuffer map = file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 18);
            map.put(0, (byte) 7);
            file.truncate(1);
            touch("read", () -> sink += map.get(1 << 17));
            touch("int", () -> sink += map.getInt(1 << 17));
            touch("write", () -> map.putLong(1 << 17, 1));
            touch("copy", () -> map.get(1 << 17, new byte[5000]));
            touch("before the end", () -> System.out.println(map.get(0)));
        }
    }

    static void touch(String what, Runnable access) throws InterruptedException {
        try {
            access.run();
            Thread.sleep(1); // The specification lets the error come late.
            System.out.println(what + ": no error");
        } catch (InternalError e) {
            System.out.println(what + ": InternalError");
        }
    }
}
