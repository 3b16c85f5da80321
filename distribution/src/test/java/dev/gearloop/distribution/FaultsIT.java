package dev.gearloop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A short seeded run. For a long one: -Dfaults.kills=200 -Dfaults.seed=N. */
@Tag("long")
class FaultsIT extends ProgramFixture {
    private static final int KILLS = Integer.getInteger("faults.kills", 7);
    private static final int IMPORTED = 300;

    private final Random random = new Random(Long.getLong("faults.seed", 1));
    private final List<String> remembered = new ArrayList<>();
    private final List<String> scheduled = new ArrayList<>();
    private final List<String> spoken = new ArrayList<>();
    private final List<Path> imports = new ArrayList<>();

    private enum Work {
        REMEMBER,
        IMPORT,
        CONSOLIDATE,
        SYNC,
        PACK,
        BACKUP,
        SCHEDULE
    }

    @Test
    void killsLoseNothingAcknowledgedAndDoubleNothing() throws Exception {
        try (ModelServer model = new ModelServer(FaultsIT::learnEveryTurn)) {
            Gearloop machine = model.behind(gearloop)
                    .with("GEARLOOP_MEMORY_REMOTE", bareRemote())
                    .with("GEARLOOP_MEMORY_MAX_MODEL_CALLS_PER_DAY", "99999");
            for (int round = 0; round < KILLS; round++) {
                killDuring(Work.values()[round % Work.values().length], machine, "r" + round);
            }
            try (McpClient client = new McpClient(machine)) {
                for (Path file : imports) {
                    client.value("memory_import", Map.of("path", file.toString()));
                }
                await().atMost(Duration.ofMinutes(5)).until(() -> {
                    client.value("memory_consolidate", Map.of());
                    return client.value("memory_status", Map.of())
                            .path("queue")
                            .toString()
                            .matches("[^1-9]*");
                });
                client.value("memory_sync", Map.of());
                for (String text : remembered) {
                    assertThat(client.value("memory_search", Map.of("query", text, "limit", 1))
                                    .at("/hits/0/text")
                                    .asString())
                            .isEqualTo(text);
                }
                JsonNode tasks = client.value("memory_tasks", Map.of("action", "backup"));
                assertThat(tasks.path("tasks").findValuesAsString("title"))
                        .containsAll(scheduled)
                        .doesNotHaveDuplicates()
                        .hasSize(tasks.path("live").asInt());
                assertThat(tasks.path("unreadable")).isEmpty();
            }
        }
        List<String> entries = gearloop.everyEntry();
        assertThat(entries)
                .containsAll(remembered)
                .containsAll(spoken.stream().map(text -> "Learnt " + text).toList())
                .doesNotHaveDuplicates();
        assertThat(entries).filteredOn(text -> text.startsWith("imported")).hasSize(imports.size() * IMPORTED);
        Gearloop.tool(gearloop.home().resolve("memory"), "git", "fsck", "--no-dangling");
    }

    /** Feeds a chat one kind of work, and kills it at a random moment after the first acknowledgement. */
    private void killDuring(Work work, Gearloop machine, String tag) throws Exception {
        if (work == Work.PACK) {
            killWhilePacking(machine, tag);
            return;
        }
        Process chat = machine.command("chat", "--session", tag)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader out = chat.inputReader(UTF_8);
                PrintStream in = new PrintStream(chat.getOutputStream(), true, UTF_8)) {
            for (int step = 0; ; step++) {
                String name = tag + "n" + step;
                in.println(lines(work, name) + "\n/session");
                StringBuilder answer = new StringBuilder();
                for (String line = out.readLine(); !("Session " + tag).equals(line); line = out.readLine()) {
                    if (line == null) {
                        assertThat(step).as("steps before the kill").isPositive();
                        return;
                    }
                    answer.append(line);
                }
                assertThat(answer.toString()).doesNotContain("Error");
                switch (work) {
                    case REMEMBER, SYNC -> remembered.add(name);
                    case CONSOLIDATE -> spoken.add(name);
                    case BACKUP, SCHEDULE -> scheduled.add(name);
                    default -> {}
                }
                if (step == 0) {
                    CompletableFuture.delayedExecutor(random.nextInt(600), TimeUnit.MILLISECONDS)
                            .execute(chat.toHandle()::destroyForcibly);
                }
            }
        } finally {
            chat.destroyForcibly().waitFor();
        }
    }

    private String lines(Work work, String name) throws IOException {
        return switch (work) {
            case REMEMBER, PACK -> "/memory_remember " + name;
            case SYNC -> "/memory_remember " + name + "\n/memory_sync";
            case CONSOLIDATE -> name + "\n/memory_consolidate";
            case SCHEDULE -> "/schedule_create title=" + name + " prompt=Later after_seconds=999999";
            case BACKUP -> lines(Work.SCHEDULE, name) + "\n/memory_tasks action=backup";
            case IMPORT -> {
                imports.add(Files.write(
                        folder.resolve(name + ".jsonl"),
                        IntStream.range(0, IMPORTED)
                                .mapToObj(number ->
                                        "{\"id\":\"" + number + "\",\"text\":\"imported " + name + "x" + number + "\"}")
                                .toList()));
                yield "/memory_import " + folder.resolve(name + ".jsonl");
            }
        };
    }

    private void killWhilePacking(Gearloop machine, String tag) throws Exception {
        Path pages = Files.createDirectories(machine.home().resolve("memory/global/pages"));
        for (int page = 0; page < 220; page++) {
            Files.writeString(pages.resolve(page + ".md"), (tag + " page " + page + "\n").repeat(500));
        }
        Path cadence = machine.home().resolve("data/host/cadences/memory.pack");
        Files.deleteIfExists(cadence);
        Process tick = machine.command("tick")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(5)).until(() -> Files.exists(cadence));
        Thread.sleep(random.nextInt(600));
        tick.destroyForcibly().waitFor();
    }

    private static Object learnEveryTurn(List<JsonNode> messages) {
        if (!messages.get(0).toString().contains("long-term memory")) {
            return ModelServer.text("Reply " + UUID.randomUUID());
        }
        Stream<JsonNode> said = Gearloop.JSON
                .readTree(messages.get(1).path("content").asString())
                .path("turns")
                .valueStream()
                .filter(turn -> turn.path("speaker").asString().equals("User"));
        return ModelServer.text(Gearloop.JSON.writeValueAsString(Map.of(
                "operations",
                said.map(turn -> Map.of(
                                "action",
                                "add",
                                "text",
                                "Learnt " + turn.path("text").asString(),
                                "from",
                                List.of(turn.get("id"))))
                        .toList())));
    }

    @Test
    void eightProcessesWritingAtOnceLoseNothing() throws Exception {
        ExecutorService writers = Executors.newFixedThreadPool(8);
        List<Callable<Object>> work = IntStream.range(0, 8)
                .<Callable<Object>>mapToObj(writer -> () -> {
                    try (McpClient client = new McpClient(gearloop)) {
                        for (int note = 0; note < 20; note++) {
                            client.value("memory_remember", Map.of("text", "w" + writer + "n" + note));
                            client.value("memory_remember", Map.of("text", "shared" + note));
                            client.value("workspace_remember", Map.of("key", writer + "/" + note, "value", ""));
                            client.value("workspace_note_append", Map.of("note", writer + "/" + note));
                        }
                    }
                    return writer;
                })
                .toList();
        for (Future<Object> writer : writers.invokeAll(work)) {
            writer.get();
        }
        writers.shutdown();
        assertThat(gearloop.everyEntry()).hasSize(180).doesNotHaveDuplicates();
        assertThat(gearloop.value("workspace_recall", Map.of()).path("entries")).hasSize(160);
        assertThat(Files.readAllLines(Path.of(
                        gearloop.value("workspace_list_outputs", Map.of())
                                .path("folder")
                                .asString(),
                        "notes.md")))
                .hasSize(160);
    }

    @Test
    void threeClonesConvergeWhateverTheOrder() throws Exception {
        String remote = bareRemote();
        List<Gearloop> machines = List.of(gearloop, Gearloop.in(folder, "second"), Gearloop.in(folder, "third"));
        Set<String> expected = new HashSet<>();
        try (McpClient first = new McpClient(machines.get(0), "--set", "memory.remote=" + remote);
                McpClient second = new McpClient(machines.get(1), "--set", "memory.remote=" + remote);
                McpClient third = new McpClient(machines.get(2), "--set", "memory.remote=" + remote)) {
            List<McpClient> clones = List.of(first, second, third);
            for (int step = 0; step < 60 + 2 * KILLS; step++) {
                McpClient clone = clones.get(random.nextInt(3));
                JsonNode hits = clone.value("memory_search", Map.of("query", "", "limit", 200))
                        .path("hits");
                JsonNode some = hits.path(random.nextInt(hits.size() + 1));
                int choice = random.nextInt(5);
                if (choice < 2) {
                    clone.value("memory_sync", Map.of());
                } else if (choice == 2 && some.has("id")) {
                    clone.value("memory_forget", Map.of("id", some.get("id")));
                    expected.remove(some.path("text").asString());
                } else {
                    boolean corrects = choice == 3 && some.has("id");
                    clone.value(
                            "memory_remember",
                            Map.of(
                                    "text",
                                    "note" + step,
                                    "scope",
                                    "global",
                                    "supersedes",
                                    corrects ? some.get("id") : ""));
                    expected.remove(corrects ? some.path("text").asString() : "");
                    expected.add("note" + step);
                }
            }
            for (McpClient clone : List.of(first, second, third, first, second)) {
                clone.value("memory_sync", Map.of());
            }
            for (McpClient clone : clones) {
                assertThat(clone.value("memory_search", Map.of("query", "", "limit", 200))
                                .findValuesAsString("text"))
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
        machines.forEach(machine -> assertThat(machine.home().resolve("memory/global/semantic.md"))
                .hasSameTextualContentAs(gearloop.home().resolve("memory/global/semantic.md")));
    }

    @Test
    void fullDiskRefusesWritesAndLosesNothing() throws Exception {
        Gearloop.Run run = withOwnMounts("""
                mkdir "$GEARLOOP_HOME" && mount -t tmpfs -o size=2m none "$GEARLOOP_HOME"
                $G call memory_remember earlier
                cat /dev/zero >"$GEARLOOP_HOME/filler"
                $G call memory_remember "$(seq 1500)" || echo refused
                $G call memory_search earlier
                rm "$GEARLOOP_HOME/filler"
                $G call memory_remember later && $G tick && $G call memory_status && $G call memory_search ''""");
        assertThat(run.err()).contains("No space left");
        assertThat(run.out())
                .containsSubsequence(
                        "refused", "semantic: earlier", "Memory is healthy", "semantic: later", "semantic: earlier")
                .doesNotContain("1500");
    }

    @Test
    void readOnlyHomeStillRecalls() throws Exception {
        gearloop.value("memory_remember", Map.of("text", "Tea at four", "scope", "global"));
        Gearloop.Run run = withOwnMounts("""
                mount --bind "$GEARLOOP_HOME" "$GEARLOOP_HOME" && mount -o remount,ro,bind "$GEARLOOP_HOME"
                echo '{"hook_event_name":"UserPromptSubmit","session_id":"1","prompt":"tea?"}' | $G hook && echo exit 0
                $G call memory_remember Coffee || echo refused""");
        assertThat(run.out()).containsSubsequence("Tea at four", "exit 0", "refused");
        assertThat(run.err()).contains("Read-only").doesNotContain("\tat ");
    }
}
