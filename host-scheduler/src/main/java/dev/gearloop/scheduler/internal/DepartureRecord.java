package dev.gearloop.scheduler.internal;

import dev.gearloop.api.ScheduleService;
import dev.gearloop.support.VersionedJson;
import java.time.Instant;

/** A departure as it is stored. */
public record DepartureRecord(
        int version, String sessionId, TaskRecord record, ScheduleService.Reason reason, Instant at) {
    public static DepartureRecord of(TaskEdit.Departed left) {
        return new DepartureRecord(
                VersionedJson.VERSION, left.row().sessionId(), left.row().record(), left.reason(), left.at());
    }

    public ScheduleService.Departure toDeparture() {
        return new ScheduleService.Departure(record.toTask(sessionId, /* active= */ true), reason, at);
    }
}
