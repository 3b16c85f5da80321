package dev.gearloop.api;

import java.time.Instant;

/**
 * A prompt that a scheduler delivers into a session.
 *
 * @param scheduledAt the next run, or the only run of a one-shot
 * @param isActive false once it has run for the last time, and while it is paused
 */
public record ScheduledTask(
        String id,
        String sessionId,
        String title,
        String prompt,
        Schedule schedule,
        Instant scheduledAt,
        boolean isActive) {}
