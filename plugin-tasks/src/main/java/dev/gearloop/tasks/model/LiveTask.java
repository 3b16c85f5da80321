package dev.gearloop.tasks.model;

import dev.gearloop.api.SessionService;

/** One task in the scheduler. */
public record LiveTask(TaskRecord record, boolean active, String owner, SessionService.Presence ownerPresence) {}
