package dev.gearloop.distribution.compatibility;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds what breaks a caller between two versions of a JSON Schema. Additions that are optional break nobody. */
final class SchemaChanges {
    private SchemaChanges() {}

    /** Compares what callers send: a property must stay, accept what it accepted, and not become required. */
    static List<String> ofInput(String path, JsonNode released, JsonNode today) {
        List<String> breaks = new ArrayList<>();
        compare(path, released, today, breaks, (at, before, now) -> {
            missing(names(now.path("required")), names(before.path("required")))
                    .forEach(name -> breaks.add(at + "." + name + " has become required"));
            if (now.has("enum")) {
                missing(before.has("enum") ? names(before.path("enum")) : List.of("any text"), names(now.path("enum")))
                        .forEach(value -> breaks.add(at + " no longer takes " + value));
            }
            if (now.has("type") && !names(now.path("type")).containsAll(names(before.path("type")))) {
                breaks.add(at + " has changed its type");
            }
        });
        return breaks;
    }

    /** Compares what callers read: a property must stay, keep its type, and not become optional. */
    static List<String> ofOutput(String path, JsonNode released, JsonNode today) {
        List<String> breaks = new ArrayList<>();
        compare(path, released, today, breaks, (at, before, now) -> {
            missing(names(before.path("required")), names(now.path("required"))).stream()
                    .filter(now.path("properties")::has)
                    .forEach(name -> breaks.add(at + "." + name + " has become optional"));
            if (before.has("type") && !before.path("type").equals(now.path("type"))) {
                breaks.add(at + " has changed its type");
            }
        });
        return breaks;
    }

    private interface Rule {
        void check(String path, JsonNode released, JsonNode today);
    }

    private static void compare(String path, JsonNode released, JsonNode today, List<String> breaks, Rule rule) {
        if (released.isMissingNode()) {
            return;
        }
        if (today.isMissingNode()) {
            breaks.add(path + " is gone");
            return;
        }
        rule.check(path, released, today);
        released.path("properties")
                .forEachEntry((name, schema) -> compare(
                        path + "." + name, schema, today.path("properties").path(name), breaks, rule));
        compare(path + "[]", released.path("items"), today.path("items"), breaks, rule);
        if (released.path("additionalProperties").isObject()) {
            compare(
                    path + ".*",
                    released.path("additionalProperties"),
                    today.path("additionalProperties"),
                    breaks,
                    rule);
        }
    }

    private static List<String> names(JsonNode oneOrMany) {
        return (oneOrMany.isString() ? Stream.of(oneOrMany) : oneOrMany.valueStream())
                .map(JsonNode::asString)
                .toList();
    }

    private static List<String> missing(List<String> names, List<String> from) {
        return names.stream().filter(name -> !from.contains(name)).toList();
    }
}
