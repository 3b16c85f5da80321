package dev.gearloop.tasks.backup;

import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.Task;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Everything that is known of the tasks at one moment. If the live store could not be read, {@code error} says why. */
public record Survey(
        List<Task> tasks, List<String> unreadable, Optional<LiveSchedule> live, Optional<String> error, Instant at) {}
