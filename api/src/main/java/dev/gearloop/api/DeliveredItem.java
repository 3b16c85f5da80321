package dev.gearloop.api;

import java.time.Instant;

/** A {@link ContextItem} that was added to a conversation, and when. */
public record DeliveredItem(String key, String text, Instant at) {}
