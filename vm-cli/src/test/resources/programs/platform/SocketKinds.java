import java.io.*;
import java.net.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import jdk.net.ExtendedSocketOptions;

/** Sockets of every kind on loopback: their options, their errors, and closing under a waiter. */
public class SocketKinds {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

  static void show(String what, Callable<Object> action) {
    try {
      System.out.println(what + ": " + action.call());
    } catch (Exception e) {
      System.out.println(what + ": " + e);
    }
  }

  static void closeUnder(String what, Closeable socket, Callable<Object> waiter) throws Exception {
    FutureTask<Object> task = new FutureTask<>(waiter);
    new Thread(task).start();
    Thread.sleep(50);
    socket.close();
    try {
      System.out.println(what + " returned " + task.get());
    } catch (ExecutionException e) {
      System.out.println(what + " woken: " + (e.getCause() instanceof IOException));
    }
  }

  public static void main(String[] args) throws Exception {
    show("localhost", () -> Arrays.toString(InetAddress.getAllByName("localhost")));
    show("reverse", () -> InetAddress.getByAddress(LOOPBACK.getAddress()).getHostName());
    NetworkInterface lo = NetworkInterface.getByInetAddress(LOOPBACK);
    show("interface", () -> List.of(lo, lo.isUp(), lo.isLoopback(), lo.getMTU(), lo.getInterfaceAddresses(),
        lo.equals(NetworkInterface.getByIndex(lo.getIndex())), NetworkInterface.networkInterfaces().count()));
    streams();
    datagrams();
    unixDomain();
    asynchronous();
  }

  static void streams() throws Exception {
    ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
    show("in use", () -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
    Socket client = new Socket(LOOPBACK, server.getLocalPort());
    Socket accepted = server.accept();
    show("ends", () -> accepted.getRemoteSocketAddress().equals(client.getLocalSocketAddress()));
    client.setSoLinger(true, 0);
    client.setTcpNoDelay(true);
    client.setSendBufferSize(20_000);
    client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 77);
    show("options", () -> List.of(client.getSoLinger(), accepted.getSoLinger(), client.getTcpNoDelay(),
        client.getSendBufferSize(), client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)));
    accepted.setSoTimeout(20);
    show("time-out", () -> accepted.getInputStream().read());
    accepted.setSoTimeout(0);
    client.getOutputStream().write(new byte[] {1, 2, 3});
    show("read", () -> accepted.getInputStream().read() + " " + accepted.getInputStream().available());
    accepted.getInputStream().readNBytes(2);
    client.close();
    show("reset", () -> accepted.getInputStream().read());
    Socket idle = new Socket(LOOPBACK, server.getLocalPort());
    Socket peer = server.accept();
    closeUnder("read", idle, () -> idle.getInputStream().read());
    show("end", () -> peer.getInputStream().read());
    closeUnder("accept", server, server::accept);
    try (SocketChannel deaf = SocketChannel.open().bind(ANY_PORT)) {
      show("refused", () -> SocketChannel.open(deaf.getLocalAddress()));
    }
  }

  static void datagrams() throws Exception {
    DatagramChannel left = DatagramChannel.open(StandardProtocolFamily.INET).bind(ANY_PORT);
    DatagramChannel right = DatagramChannel.open().bind(ANY_PORT);
    left.send(ByteBuffer.wrap(new byte[] {5, 6, 7}), right.getLocalAddress());
    ByteBuffer packet = ByteBuffer.allocate(2);
    show("packet", () -> right.receive(packet).equals(left.getLocalAddress()) + " " + packet.get(1));
    right.connect(left.getLocalAddress());
    show("empty packet", () -> right.write(ByteBuffer.allocate(0)) + " " + right.disconnect().isConnected());
    left.setOption(StandardSocketOptions.IP_MULTICAST_TTL, 9);
    show("hops", () -> left.getOption(StandardSocketOptions.IP_MULTICAST_TTL));
    closeUnder("receive", right, () -> right.receive(packet.clear()));
  }

  static void unixDomain() throws Exception {
    Path path = Files.createTempDirectory("unix").resolve("socket");
    var address = UnixDomainSocketAddress.of(path);
    try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
        var client = SocketChannel.open(address);
        var accepted = server.accept()) {
      client.write(new ByteBuffer[] {ByteBuffer.allocate(3), ByteBuffer.allocate(4)});
      show("unix", () -> List.of(accepted.read(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(9)}),
          server.getLocalAddress().equals(address), accepted.getRemoteAddress(),
          accepted.getOption(ExtendedSocketOptions.SO_PEERCRED).user()));
    }
    Files.delete(path);
    show("gone", () -> SocketChannel.open(address));
    Files.delete(path.getParent());
  }

  static void asynchronous() throws Exception {
    try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT);
        var client = AsynchronousSocketChannel.open()) {
      var accepted = server.accept();
      client.connect(server.getLocalAddress()).get();
      var read = accepted.get().read(ByteBuffer.allocate(9));
      show("asynchronous", () -> client.write(ByteBuffer.allocate(4)).get() + " " + read.get());
    }
  }
}
