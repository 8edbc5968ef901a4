package logaudit.identity;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.ReverseMap;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** A DNS server on loopback that knows only what a test tells it. */
final class DnsServer implements AutoCloseable {
  final List<Name> questions = new CopyOnWriteArrayList<>();
  private final List<Record> records = new CopyOnWriteArrayList<>();
  private final List<Name> failing = new CopyOnWriteArrayList<>();
  private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

  DnsServer() throws IOException {
    new Thread(this::serve).start();
  }

  InetSocketAddress address() {
    return (InetSocketAddress) socket.getLocalSocketAddress();
  }

  void name(String address, String host, String leadsTo) throws IOException {
    Name reverse = ReverseMap.fromAddress(address);
    records.add(Record.fromString(reverse, Type.PTR, DClass.IN, 60, host, Name.root));
    int type = leadsTo.contains(":") ? Type.AAAA : Type.A;
    Name forward = Name.fromString(host, Name.root);
    records.add(Record.fromString(forward, type, DClass.IN, 60, leadsTo, Name.root));
  }

  void fail(String address) throws IOException {
    failing.add(ReverseMap.fromAddress(address));
  }

  private void serve() {
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
        socket.receive(packet);
        packet.setData(reply(new Message(Arrays.copyOf(packet.getData(), packet.getLength()))));
        socket.send(packet);
      }
    } catch (IOException closed) {
      socket.close();
    }
  }

  private byte[] reply(Message query) {
    Name name = query.getQuestion().getName();
    questions.add(name);
    Message reply = new Message(query.getHeader().getID());
    reply.getHeader().setFlag(Flags.QR);
    reply.addRecord(query.getQuestion(), Section.QUESTION);
    records.stream()
        .filter(known -> known.getName().equals(name))
        .forEach(known -> reply.addRecord(known, Section.ANSWER));
    if (reply.getSection(Section.ANSWER).isEmpty()) {
      reply.getHeader().setRcode(failing.contains(name) ? Rcode.SERVFAIL : Rcode.NXDOMAIN);
    }
    return reply.toWire();
  }

  @Override
  public void close() {
    socket.close();
  }
}
