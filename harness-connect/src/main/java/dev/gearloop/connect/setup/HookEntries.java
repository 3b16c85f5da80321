package dev.gearloop.connect.setup;

import dev.gearloop.support.Json;
import dev.gearloop.support.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Our entries under {@code hooks}, in the shape that Claude Code, Codex and Gemini CLI share. One that is there is changed
 * in its place, because Codex trusts hooks by their positions.
 *
 * @param matchers for each event, the pattern of the tools that it is for, or an empty string
 * @param timeout in the harness's own unit
 */
record HookEntries(String command, Map<String, String> matchers, int timeout) implements JsonEdit.Part {
    private static final String HOOKS = "hooks";
    private static final Pattern OURS = Pattern.compile("(^|[/\\\\ '\"])gearloop(\\.cmd)?['\"]? hook( |$)");

    /** Returns entries for some events, each for every tool. */
    static HookEntries of(String command, int timeout, String... events) {
        Map<String, String> matchers = new LinkedHashMap<>();
        Stream.of(events).forEach(event -> matchers.put(event, ""));
        return new HookEntries(command, matchers, timeout);
    }

    /** A command that does more than run our hook is the user's own. */
    static boolean isOurs(JsonNode handler) {
        return runsOurHook(handler)
                && !handler.path("command")
                        .asString("")
                        .replaceAll("'[^']*'|\\\\.", "")
                        .matches("(?s).*[;&|\\n].*");
    }

    /** Returns whether a file has our hook before every tool. */
    static boolean coversAllTools(String text) {
        try {
            JsonText json = new JsonText(text);
            return Stream.of("PreToolUse", "BeforeTool")
                    .flatMap(event -> json.at(List.of(HOOKS, event)).valueStream())
                    .anyMatch(group -> group.path("matcher").asString("").matches("|\\.?\\*")
                            && group.path(HOOKS).valueStream().anyMatch(HookEntries::runsOurHook));
        } catch (JacksonException otherFormat) {
            return false;
        }
    }

    private static boolean runsOurHook(JsonNode handler) {
        return OURS.matcher(handler.path("command").asString("")).find();
    }

    HookEntries with(String event, String matcher) {
        Map<String, String> more = new LinkedHashMap<>(matchers);
        more.put(event, matcher);
        return new HookEntries(command, more, timeout);
    }

    /** Adds the events around tools that some plugin wants. Without them, a tool call costs nothing. */
    HookEntries aroundTools(Wiring wiring, String before, String after) {
        HookEntries entries = wiring.checksCalls() ? with(before, "") : this;
        return wiring.checksResults() ? entries.with(after, "") : entries;
    }

    @Override
    public JsonText add(JsonText json) {
        JsonText changed = json;
        for (String event : matchers.keySet()) {
            List<JsonNode> groups =
                    changed.at(List.of(HOOKS, event)).valueStream().toList();
            // A second entry would send each event twice.
            if (groups.stream()
                    .flatMap(group -> group.path(HOOKS).valueStream())
                    .anyMatch(handler -> runsOurHook(handler) && !isOurs(handler))) {
                changed = removeFrom(changed, event, -1);
                continue;
            }
            int own = IntStream.range(0, groups.size())
                    .filter(index -> groups.get(index).path(HOOKS).size() == 1
                            && isOurs(groups.get(index).path(HOOKS).path(0)))
                    .findFirst()
                    .orElse(groups.size());
            changed = own < groups.size() && changed.at(List.of(HOOKS, event)).isArray()
                    ? changed.set(List.of(HOOKS, event, own), group(event))
                    : changed.append(List.of(HOOKS, event), group(event));
            changed = removeFrom(changed, event, own);
        }
        for (String event : json.at(List.of(HOOKS)).propertyNames()) {
            changed = matchers.containsKey(event) ? changed : removeFrom(changed, event, -1);
        }
        return changed;
    }

    @Override
    public JsonText remove(JsonText json) {
        JsonText changed = json;
        for (String event : json.at(List.of(HOOKS)).propertyNames()) {
            changed = removeFrom(changed, event, -1);
        }
        return changed;
    }

    private ObjectNode group(String event) {
        ObjectNode group = Json.MAPPER.createObjectNode();
        Optional.ofNullable(matchers.get(event))
                .filter(matcher -> !matcher.isEmpty())
                .ifPresent(matcher -> group.put("matcher", matcher));
        group.putArray(HOOKS)
                .addObject()
                .put("type", "command")
                .put("command", command)
                .put("timeout", timeout);
        return group;
    }

    private static JsonText removeFrom(JsonText json, String event, int sparedGroup) {
        JsonText changed = json;
        JsonNode groups = json.at(List.of(HOOKS, event));
        for (int group = groups.size() - 1; group >= 0; group--) {
            JsonNode handlers = groups.path(group).path(HOOKS);
            for (int handler = handlers.size() - 1; handler >= 0 && group != sparedGroup; handler--) {
                if (isOurs(handlers.path(handler))) {
                    boolean isLastOne =
                            changed.at(List.of(HOOKS, event, group, HOOKS)).size() == 1;
                    changed = changed.remove(
                            isLastOne ? List.of(HOOKS, event, group) : List.of(HOOKS, event, group, HOOKS, handler));
                }
            }
        }
        return changed;
    }
}
