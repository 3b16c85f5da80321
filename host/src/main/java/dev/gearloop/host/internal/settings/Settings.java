package dev.gearloop.host.internal.settings;

import dev.gearloop.host.HostException;
import dev.gearloop.host.internal.schema.Binder;
import dev.gearloop.host.internal.schema.Property;
import dev.gearloop.host.internal.schema.SchemaDeriver;
import dev.gearloop.host.internal.schema.Validator;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One id's settings. Two are equal when a plugin could not tell them apart. */
public record Settings(String id, ObjectNode values, Set<String> secrets) {
    /** Validates the values and makes the record. */
    public <S> S bind(Class<S> type, JsonMapper mapper) {
        ObjectNode complete = values.deepCopy();
        Property.complete(complete, type);
        try {
            // Defaults alone need no schema, and deriving one slows every start.
            if (!values.isEmpty() || Property.of(type).stream().anyMatch(Property::isRequired)) {
                new Validator(SchemaDeriver.forInput(type, mapper))
                        .violations(complete)
                        .ifPresent(violations -> {
                            throw new IllegalArgumentException(violations);
                        });
            }
            return Binder.bind(mapper, complete, type);
        } catch (IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).replaceAll("(^|; )\\$", "$1" + id);
            throw new HostException("Bad settings: " + mask(reason));
        }
    }

    public String mask(String text) {
        String masked = text;
        for (String secret : secrets) {
            masked = masked.replace(secret, "***");
        }
        return masked;
    }

    @Override
    public String toString() {
        return id + "=" + mask(values.toString());
    }

    /** Returns the address in the section {@code host}, if it has one. */
    public Optional<String> database() {
        return values.path("database").stringValueOpt().map(String::strip).filter(address -> !address.isEmpty());
    }
}
