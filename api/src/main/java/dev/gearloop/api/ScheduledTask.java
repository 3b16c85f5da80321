package dev.gearloop.api;

import java.time.Instant;

/**
 * A prompt that a scheduler delivers into a session.
 *
 * @param scheduledAt the next run, or the only run of a one-shot
 * @param isActive false once a one-shot has been delivered
 */
public record ScheduledTask(
        String id,
        String sessionId,
        String title,
        String prompt,
        Schedule schedule,
        Instant scheduledAt,
        boolean isActive) {}
