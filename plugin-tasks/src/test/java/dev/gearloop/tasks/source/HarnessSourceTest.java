package dev.gearloop.tasks.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.tasks.TasksFixture;
import org.junit.jupiter.api.Test;

class HarnessSourceTest extends TasksFixture {
    @Test
    void confinedSessionsTaskIsNotBackedUp() {
        create("Mine", DAILY);
        stub.confined("customer", "acme")
                .value("schedule_create", "{\"title\":\"Theirs\",\"prompt\":\"Do it\"," + DAILY + "}");
        assertThat(states(main)).containsExactly("Mine active");
    }
}
