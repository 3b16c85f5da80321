package dev.gearloop.core.history;

import tools.jackson.databind.JsonNode;

/**
 * What a model needs back with its own reply, such as signed reasoning. Any other model would refuse it.
 *
 * @param owner the protocol and the model
 * @param data in that protocol's own form
 */
public record ReasoningState(String owner, JsonNode data) {}
