package dev.gearloop.tasks.model;

import dev.gearloop.api.Provenance;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.TaskDetails;
import java.util.Optional;

/** One task in the scheduler. It has {@code privateTo} if it must not be synced. */
public record LiveTask(
        TaskRecord record,
        boolean active,
        String owner,
        SessionService.Presence ownerPresence,
        Optional<PrivateOwner> privateTo,
        Optional<Provenance> origin,
        TaskDetails details) {}
