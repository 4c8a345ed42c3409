import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;

/** Apache log4j bug 24159, in release 1.2.12: a message is rendered while its logger is locked, and rendering needs a lock whose holder logs. */
public class Log4jRendering {
static final Logger LOG = Logger.getLogger("account");

synchronized void deposit() { LOG.info("deposit"); }

@Override public synchronized String toString() { return "account"; }

public static void main(String[] args) throws Exception {
boolean repaired = args.length > 0;
LOG.addAppender(new WriterAppender(new SimpleLayout(), new java.io.StringWriter())); Log4jRendering account = new Log4jRendering(); Threads.together(account::deposit, () -> LOG.info(repaired ? account.toString() : account));
}
}
