package dev.mortise.stress.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.stress.workload.SampleRequest.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class SampleTest {
  @ParameterizedTest
  @EnumSource
  void aFixedSamplePerformsExactlyItsOperations(WorkloadKind kind) throws InterruptedException {
    SampleRequest request = new SampleRequest(kind, kind.threadsFor(5), 3, Mode.FIXED, 10_007);

    SampleResult result = new Sample(SampleRequest.fromLine(request.toLine())).take();

    assertThat(result.operations()).isEqualTo(10_007);
    assertThat(result.fairnessPermille()).isEqualTo(1000);
  }

  @ParameterizedTest
  @EnumSource
  void aLatencySampleEndsAndTimesItsOperations(WorkloadKind kind) throws InterruptedException {
    SampleResult result =
        new Sample(new SampleRequest(kind, kind.threadsFor(3), 0, Mode.LATENCY, 5)).take();

    assertThat(result.p99Nanos()).isPositive().isLessThanOrEqualTo(result.maxNanos());
  }

  @Test
  void aLostOperationIsAnError() {
    Workload forgetful =
        new Workload() {
          @Override
          public void operate(Worker worker, int count) {}

          @Override
          public long operationsSeen() {
            return 9;
          }
        };
    SampleRequest request = new SampleRequest(WorkloadKind.HOT_LOCK, 2, 0, Mode.FIXED, 10);

    assertThatThrownBy(() -> new Sample(request, forgetful).take())
        .hasMessage("hot-lock performed 10 operations but shows 9");
  }
}
