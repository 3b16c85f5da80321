package dev.gearloop.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.gearloop.api.IdleTick;
import dev.gearloop.memory.log.PassLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MaintenanceTest extends MemoryFixture {
    private static final IdleTick TICK = () -> false;

    private final Maintenance.Work sync = mock(Maintenance.Work.class);
    private final List<String> ran = new ArrayList<>();
    private Maintenance maintenance;

    @BeforeEach
    void wire() {
        Maintenance.Work pack = tick -> Map.of("packed", ran.add("pack"));
        maintenance = new Maintenance(
                new PassLog(pluginContext()),
                List.of(
                        new Maintenance.Pass("sync", () -> true, sync),
                        new Maintenance.Pass("pack", () -> true, pack)));
    }

    @Test
    void failedPassDoesNotStopTheNext() throws IOException {
        when(sync.run(TICK)).thenThrow(new IOException("offline"));
        assertThatThrownBy(() -> maintenance.run(TICK)).hasMessage("The sync pass failed: offline");
        assertThat(ran).containsExactly("pack");
    }

    @Test
    void lastingFailureIsReportedOnce() throws IOException {
        when(sync.run(TICK)).thenThrow(new IOException("offline"));
        assertThatThrownBy(() -> maintenance.run(TICK)).hasMessageContaining("offline");
        assertThatCode(() -> maintenance.run(TICK)).doesNotThrowAnyException();
    }

    @Test
    void failureIsReportedAgainAfterASuccess() throws IOException {
        when(sync.run(TICK))
                .thenThrow(new IOException("offline"))
                .thenReturn(Map.of())
                .thenThrow(new IOException("offline"));
        assertThatThrownBy(() -> maintenance.run(TICK)).hasMessageContaining("offline");
        maintenance.run(TICK);
        assertThatThrownBy(() -> maintenance.run(TICK)).hasMessageContaining("offline");
    }

    @Test
    void cancelledTickStartsNoPass() {
        maintenance.run(() -> true);
        assertThat(ran).isEmpty();
    }
}
