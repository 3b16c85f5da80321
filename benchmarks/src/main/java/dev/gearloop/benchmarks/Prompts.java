package dev.gearloop.benchmarks;

import static java.util.stream.Collectors.toSet;

import dev.gearloop.stub.StubHarness;
import dev.gearloop.stub.StubSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What automatic recall gives to each prompt of a labelled set, each in a new session. */
final class Prompts {
    private static final Pattern GIVEN = Pattern.compile("(?m)^- \\[([\\w.-]+)] \\d");

    private final Map<String, String> labelsById = new HashMap<>();
    private int needed;
    private int found;
    private int foundInBriefing;
    private int given;
    private int noise;
    private int quiet;
    private int disturbed;
    private int corrected;
    private int outdatedAlone;

    private Prompts() {}

    static void run(Path file) throws IOException {
        JsonNode set = Bench.JSON.readTree(file);
        Prompts tally = new Prompts();
        try (Bench bench = new Bench();
                StubHarness stub = bench.memory()) {
            tally.store(set, stub, bench.folder);
            for (JsonNode prompt : set.required("prompts")) {
                StubSession session = stub.session(prompt.required("id").asString(), bench.folder);
                Set<String> briefing = tally.labelsIn(session.start());
                tally.count(
                        prompt,
                        briefing,
                        tally.labelsIn(session.step(prompt.required("text").asString())));
            }
        }
        tally.print();
    }

    /** The chatter comes after the facts, in its order, whatever times it states. */
    private void store(JsonNode set, StubHarness stub, Path folder) throws IOException {
        StubSession writer = stub.session("writer", folder);
        Map<String, String> ids = new HashMap<>();
        for (JsonNode fact : set.required("facts")) {
            ObjectNode arguments = Bench.JSON.createObjectNode().set("text", fact.required("text"));
            if (fact.has("supersedes")) {
                arguments.put("supersedes", ids.get(fact.required("supersedes").asString()));
            }
            stub.clock().advance(Duration.ofSeconds(1));
            ids.put(
                    fact.required("id").asString(),
                    writer.value("memory_remember", arguments).required("id").asString());
        }
        ids.forEach((label, id) -> labelsById.put(id, label));
        List<String> lines = new ArrayList<>();
        for (JsonNode message : set.required("chatter")) {
            stub.clock().advance(Duration.ofSeconds(1));
            lines.add(message.asObject()
                    .put("at", stub.clock().instant().toString())
                    .toString());
        }
        writer.value(
                "memory_import",
                Map.of(
                        "path",
                        Files.write(folder.resolve("chatter.jsonl"), lines).toString()));
        for (int offset = 0; offset < lines.size(); offset += 100) {
            for (JsonNode hit : writer.value(
                            "memory_search", Map.of("query", "", "layer", "episodic", "limit", 100, "offset", offset))
                    .required("hits")) {
                labelsById.put(
                        hit.required("id").asString(), hit.required("source").asString());
            }
        }
        stub.tick();
    }

    private Set<String> labelsIn(String context) {
        return GIVEN.matcher(context)
                .results()
                .map(line -> labelsById.getOrDefault(line.group(1), line.group(1)))
                .collect(toSet());
    }

    private void count(JsonNode prompt, Set<String> briefing, Set<String> recalled) {
        Set<String> all = Stream.concat(briefing.stream(), recalled.stream()).collect(toSet());
        Set<String> expected = labels(prompt, "expect");
        Set<String> outdated = labels(prompt, "outdated");
        Set<String> unwanted = new TreeSet<>(recalled);
        Stream.of(expected, outdated, labels(prompt, "acceptable")).forEach(unwanted::removeAll);
        needed += expected.size();
        found += (int) expected.stream().filter(all::contains).count();
        foundInBriefing += (int) expected.stream().filter(briefing::contains).count();
        given += recalled.size();
        noise += unwanted.size();
        quiet += expected.isEmpty() ? 1 : 0;
        disturbed += expected.isEmpty() && !unwanted.isEmpty() ? 1 : 0;
        corrected += outdated.isEmpty() ? 0 : 1;
        outdatedAlone += !Collections.disjoint(outdated, all) && Collections.disjoint(expected, all) ? 1 : 0;
    }

    private static Set<String> labels(JsonNode prompt, String kind) {
        return prompt.required(kind).valueStream().map(JsonNode::asString).collect(toSet());
    }

    private void print() {
        System.out.println("Needed entries that are given: " + share(found, needed) + ", " + foundInBriefing
                + " of them by the briefing");
        System.out.println("Noise among those given for a prompt: " + share(noise, given));
        System.out.println("Prompts that need nothing and get something: " + share(disturbed, quiet));
        System.out.println("An outdated entry without its correction: " + share(outdatedAlone, corrected));
    }

    private static String share(int part, int whole) {
        return part + " of " + whole + " (" + Math.round(100.0 * part / Math.max(1, whole)) + "%)";
    }
}
