package dev.mortise.core;

import static dev.mortise.core.Guests.GUEST;
import static dev.mortise.core.Guests.options;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mortise.core.options.Program;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EmbeddingTest {
  @AutoClose
  private static final Mortise SHARED =
      Mortise.create(options(OutputStream.nullOutputStream()).build());

  @Test
  void everyTypeCrossesBothWays() {
    assertThat(
            SHARED.call(
                GUEST, "all", true, (byte) -1, (short) -2, 'é', -3, 1L << 40, -0.5f, 2.5, "λ"))
        .isEqualTo("[true, -1, -2, é, -3, 1099511627776, -0.5, 2.5]λ");
    assertThat(SHARED.call("java.lang.Boolean", "parseBoolean", (Object) null)).isEqualTo(false);
    assertThat(SHARED.call("java.lang.Byte", "parseByte", "-7")).isEqualTo((byte) -7);
    assertThat(SHARED.call("java.lang.Short", "parseShort", "-7")).isEqualTo((short) -7);
    assertThat(SHARED.call("java.lang.Character", "toUpperCase", 'é')).isEqualTo('É');
    assertThat(SHARED.call("java.lang.System", "getProperty", "no.such")).isNull();
    assertThat(SHARED.call("java.lang.System", "gc")).isNull();
  }

  @Test
  void theMostSpecificOverloadIsChosenAndArgumentsAreWidened() {
    assertThat(SHARED.call("java.lang.Math", "max", (byte) 1, 'a')).isEqualTo(97);
    assertThat(SHARED.call("java.lang.Math", "max", -1, -2L)).isEqualTo(-1L);
    assertThat(SHARED.call("java.lang.Math", "max", -1L, -2f)).isEqualTo(-1f);
    assertThat(SHARED.call("java.lang.Math", "sqrt", 9)).isEqualTo(3.0);
  }

  @Test
  void aCallThatFitsNoOneMethodIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SHARED.call(GUEST, "countTo", "1"))
        .withMessageEndingWith("countTo(java.lang.String); there is int countTo(int)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SHARED.call(GUEST, "either", 1, 1))
        .withMessageStartingWith("more than one");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SHARED.call("java.lang.Thread", "currentThread"))
        .withMessageContaining("primitive or String");
    assertThatIllegalArgumentException().isThrownBy(() -> SHARED.call(GUEST, "<clinit>"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SHARED.call(GUEST, "countTo", new int[0]))
        .withMessageEndingWith("int[]");
  }

  @Test
  void aGuestExceptionArrivesWithItsTraceAndCausesAndTheVmGoesOn() {
    GuestException thrown = failure(GUEST, "fail");
    assertThat(thrown).hasMessage("java.lang.IllegalStateException: outer");
    assertThat(thrown.guestMessage()).isEqualTo("outer");
    assertThat(thrown.getStackTrace()[0].toString())
        .startsWith(GUEST + ".fail(EmbeddedGuest.java:");
    assertThat(thrown).hasStackTraceContaining("EmbeddingTest.failure");
    assertThat(thrown).cause().hasMessage("java.io.IOException: inner").hasNoCause();

    assertThat(failure("no.Such", "m")).hasMessage("java.lang.ClassNotFoundException: no.Such");
    assertThat(failure(GUEST, "recurse", 0).className()).isEqualTo("java.lang.StackOverflowError");
    assertThat(SHARED.call(GUEST, "either", 1, 2L)).isEqualTo(3L);
  }

  private static GuestException failure(String type, String method, Object... arguments) {
    return catchThrowableOfType(GuestException.class, () -> SHARED.call(type, method, arguments));
  }

  @Test
  void twoVmsRunAtOnceAndAnExitEndsOnlyItsOwn() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Mortise heavy = Mortise.create(options(out).lock("heavyweight").countLocks(true).build());
    try (heavy;
        Mortise light =
            Mortise.create(
                options(out).lock("lightweight").collector("semispace").countLocks(true).build())) {
      CompletableFuture<Object> other =
          CompletableFuture.supplyAsync(() -> heavy.call(GUEST, "countTo", 20_000));
      assertThat(light.call(GUEST, "countTo", 30_000)).isEqualTo(30_000);
      assertThat(other.join()).isEqualTo(20_000);
      long before = light.lockCounts().acquisitions();
      light.call(GUEST, "countTo", 1000);
      assertThat(light.lockCounts().acquisitions() - before).isBetween(1000L, 1100L);
      assertThat(heavy.lockCounts().inflations()).isGreaterThan(light.lockCounts().inflations());

      assertThat(light.run(Program.ofClass(GUEST, "counted"))).isEqualTo(3);
      assertThat(out.toString(UTF_8)).isEqualTo("counted 31000\n");
      assertThatIllegalStateException().isThrownBy(() -> light.call(GUEST, "countTo", 1));

      assertThat(heavy.call(GUEST, "countTo", 1)).isEqualTo(20_001);
      assertThatExceptionOfType(GuestExitException.class)
          .isThrownBy(() -> heavy.call("java.lang.System", "exit", 4))
          .satisfies(exit -> assertThat(exit.exitCode()).isEqualTo(4));
      assertThatExceptionOfType(GuestExitException.class)
          .isThrownBy(() -> heavy.call(GUEST, "countTo", 1));
    }
    heavy.close();
    assertThat(heavy.lockCounts().acquisitions()).isGreaterThan(20_000);
    assertThatIllegalStateException()
        .isThrownBy(() -> heavy.call(GUEST, "countTo", 1))
        .withMessage("the VM is closed");
  }
}
