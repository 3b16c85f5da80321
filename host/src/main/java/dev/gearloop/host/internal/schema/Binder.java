package dev.gearloop.host.internal.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.gearloop.api.ToolException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;

/** Turns valid JSON into a record. */
public final class Binder {
    private Binder() {}

    /**
     * Binds a value, running the record's constructor.
     *
     * @throws IllegalArgumentException with the JSON path, if the value does not fit or the constructor refuses it
     */
    public static <T> T bind(JsonMapper mapper, JsonNode value, Class<T> type) {
        try {
            return mapper.treeToValue(value, type);
        } catch (InvalidDefinitionException faultOfTheType) {
            throw faultOfTheType;
        } catch (JacksonException e) {
            if (e.getCause() instanceof ToolException refusal) {
                throw refusal;
            }
            boolean refused = e.getCause() instanceof IllegalArgumentException;
            if (e instanceof ValueInstantiationException && !refused) {
                throw e;
            }
            String path = e.getPath().stream()
                    .map(step ->
                            step.getPropertyName() != null ? "." + step.getPropertyName() : "[" + step.getIndex() + "]")
                    .collect(joining("", "$", ": "));
            throw new IllegalArgumentException(
                    path + (refused ? requireNonNull(e.getCause()).getMessage() : e.getOriginalMessage()), e);
        }
    }
}
