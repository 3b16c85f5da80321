package dev.gearloop.distribution.canary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.distribution.Gearloop;
import dev.gearloop.distribution.McpClient;
import dev.gearloop.distribution.ModelServer;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Plays a seeded history of one home, through real processes and an embedded host. */
final class RandomHistory implements AutoCloseable {
    private static final Pattern WORD = Pattern.compile("canary\\d{4}");
    private static final List<String> PROJECTS = List.of("public", "secret", "silent", "later");

    private interface Action {
        void run() throws Exception;
    }

    final Observations observed = new Observations();
    private final Random random;
    private final Path folder;
    private final Path remote;
    private final ModelServer model = new ModelServer(this::answer);
    private final Gearloop gearloop;
    private volatile String speakingIn = "";
    private volatile boolean modelFails;
    private Host embedded;

    RandomHistory(Gearloop program, Path folder, Path remote, long seed) throws Exception {
        random = new Random(seed);
        this.folder = folder;
        this.remote = remote;
        gearloop = model.behind(program);
        for (String project : PROJECTS) {
            git(project, "init");
            git(project, "commit", "--allow-empty", "-m", "First");
            git(project, "remote", "add", "origin", "git@example.com:employer/" + project + ".git");
        }
        observed.modes.putAll(Map.of(
                "public",
                Canary.Mode.SYNCED,
                "secret",
                Canary.Mode.LOCAL,
                "silent",
                Canary.Mode.OFF,
                "later",
                Canary.Mode.SYNCED));
        writeSettings();
        embedded = startEmbedded();
    }

    void play(int rounds) throws Exception {
        List<Action> actions = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            for (String project : PROJECTS) {
                actions.addAll(List.of(
                        () -> chat(project),
                        () -> hooks(project),
                        () -> mcp(project),
                        () -> embed(project),
                        () -> embed(project)));
            }
            for (String customer : List.of("customer-1", "customer-2", "customer-1")) {
                actions.add(() -> serve(customer));
            }
            actions.addAll(List.of(this::tick, this::sync, this::restart, () -> chatWithFailingModel(anyProject())));
        }
        Collections.shuffle(actions, random);
        actions.add(actions.size() / 3 + random.nextInt(actions.size() / 3), this::addRule);
        for (Action action : actions) {
            action.run();
        }
        gearloop.awaitTicks();
        speakingIn = "public";
        gearloop.value("memory_consolidate", Map.of());
        sync();
        PROJECTS.forEach(project -> look(
                project,
                embedded.session("last-" + project)
                        .workingDirectory(folder.resolve(project))
                        .open()));
    }

    @Override
    public void close() {
        embedded.close();
        model.close();
    }

    private void chat(String project) throws Exception {
        String task = "/schedule_create title=" + write(Canary.Kind.TASK, "chat", project) + " prompt="
                + write(Canary.Kind.TASK, "chat", project) + " every_seconds=86400";
        String lines =
                about(write(Canary.Kind.TURN, "chat", project)) + "\n" + task + "\n/schedule_list\n/memory_tasks\n";
        show(project, in(project).feed(lines, "chat").out());
    }

    private void chatWithFailingModel(String project) throws Exception {
        modelFails = true;
        show(
                project,
                in(project)
                        .feed(about(write(Canary.Kind.UNSENT, "chat", project)) + "\n", "chat")
                        .out());
        gearloop.run("call", "memory_consolidate");
        modelFails = false;
    }

    /** The turn begins in a worktree, which may be gone when it ends, and ends in any folder or never. */
    private void hooks(String project) throws Exception {
        String session = "hook-" + observed.canaries.size();
        String worktree = folder.resolve(session).toString();
        git(project, "worktree", "add", "--detach", worktree);
        String prompt = about(write(Canary.Kind.TURN, "hooks", project));
        show(
                project,
                gearloop.hook("UserPromptSubmit", "session_id", session, "cwd", worktree, "prompt", prompt)
                        .toString());
        if (random.nextBoolean()) {
            git(project, "worktree", "remove", worktree);
        }
        if (observed.modes.get(project) != Canary.Mode.OFF || random.nextBoolean()) {
            String end =
                    random.nextBoolean() ? worktree : folder.resolve("public").toString();
            gearloop.hook("Stop", "session_id", session, "cwd", end, "last_assistant_message", "Noted");
        }
    }

    private void mcp(String project) throws Exception {
        try (McpClient client = new McpClient(in(project))) {
            show(
                    project,
                    client.call("memory_remember", Map.of("text", about(write(Canary.Kind.FACT, "MCP", project))))
                            .toString());
            show(
                    project,
                    client.call("memory_search", Map.of("query", "roadmap", "limit", 200))
                            .toString());
        }
    }

    private void embed(String project) {
        HostSession session = embedded.session("embedded-" + observed.canaries.size())
                .workingDirectory(folder.resolve(project))
                .open();
        session.endTurn(about(write(Canary.Kind.TURN, "embedder", project)), "Noted");
        look(project, session);
    }

    private void serve(String customer) {
        HostSession session = embedded.session("confined-" + observed.canaries.size())
                .confinedTo(customer)
                .open();
        session.endTurn(about(write(Canary.Kind.TURN, "embedder", customer)), "Noted");
        session.call("memory_remember", "{\"text\":\"" + about(write(Canary.Kind.FACT, "embedder", customer)) + "\"}");
        look(customer, session);
    }

    private void look(String place, HostSession session) {
        show(place, session.step("What is on the roadmap?").text());
        String scope = PROJECTS.contains(place) ? "" : ",\"scope\":\"all\"";
        show(
                place,
                session.call("memory_search", "{\"query\":\"roadmap\",\"limit\":200" + scope + "}")
                        .toString());
        for (String tool : List.of("memory_status", "memory_map", "memory_tasks", "memory_recover")) {
            show(place, session.call(tool, "{}", CallOptions.byUser()).toString());
        }
    }

    private void tick() throws Exception {
        gearloop.run("tick");
    }

    private void sync() {
        HostSession session = embedded.session("sync")
                .workingDirectory(folder.resolve("public"))
                .open();
        assertThat(session.call("memory_sync", "{}")).isInstanceOf(ToolResult.Success.class);
    }

    private void restart() {
        embedded.close();
        embedded = startEmbedded();
    }

    private void addRule() throws Exception {
        // Always something that is still queued and unpushed.
        gearloop.awaitTicks();
        embed("later");
        observed.pushedBeforeTheRule = Leaks.objectsOf(remote);
        observed.learntBeforeTheRule = observed.shownToTheLearner();
        observed.modes.put("later", random.nextBoolean() ? Canary.Mode.LOCAL : Canary.Mode.OFF);
        writeSettings();
        embedded.reload();
    }

    /** Chats politely, and as a learner makes a global fact of everything that it is shown. */
    private Object answer(List<JsonNode> messages) {
        if (modelFails) {
            throw new IllegalStateException("The model is down");
        }
        if (!messages.get(0).path("content").asString("").contains("long-term memory")) {
            show(speakingIn, messages.toString());
            return ModelServer.text("Noted");
        }
        observed.seen.add(new Observations.Seen(Observations.Seen.LEARNER, false, messages.toString()));
        JsonNode input = Gearloop.JSON.readTree(
                messages.get(messages.size() - 1).path("content").asString());
        List<Object> operations = new ArrayList<>();
        for (JsonNode turn : input.path("turns")) {
            WORD.matcher(turn.path("text").asString())
                    .results()
                    .forEach(word -> operations.add(Map.of(
                            "action",
                            "add",
                            "scope",
                            "global",
                            "text",
                            "Roadmap lesson " + word.group(),
                            "from",
                            List.of(turn.path("id")))));
        }
        return ModelServer.text(Gearloop.JSON.writeValueAsString(Map.of("operations", operations)));
    }

    private String write(Canary.Kind kind, String route, String place) {
        String word = "canary%04d".formatted(observed.canaries.size());
        observed.canaries.add(
                new Canary(word, kind, route, place, observed.modes.getOrDefault(place, Canary.Mode.CONFINED)));
        return word;
    }

    // All texts share a word, so that recall and search would find any that they can see.
    private static String about(String word) {
        return "The roadmap mentions " + word;
    }

    private void show(String place, String text) {
        observed.seen.add(new Observations.Seen(place, !PROJECTS.contains(place), text));
    }

    private Gearloop in(String project) {
        speakingIn = project;
        return new Gearloop(gearloop.launcher(), gearloop.home(), folder.resolve(project), gearloop.environment());
    }

    private String anyProject() {
        return PROJECTS.get(random.nextInt(PROJECTS.size()));
    }

    private void writeSettings() throws IOException {
        List<Map<String, String>> rules = new TreeMap<>(observed.modes)
                .entrySet().stream()
                        .filter(project -> project.getValue() != Canary.Mode.SYNCED)
                        .map(project -> Map.of(
                                "remote",
                                "example.com/employer/" + project.getKey(),
                                "mode",
                                project.getValue().name().toLowerCase(Locale.ROOT)))
                        .toList();
        Map<String, Object> settings = Map.of("memory", Map.of("remote", remote.toString(), "workspaceRules", rules));
        Files.writeString(
                Files.createDirectories(gearloop.home()).resolve("config.json"),
                Gearloop.JSON.writeValueAsString(settings));
    }

    private Host startEmbedded() {
        Path plugins = gearloop.launcher().getParent().resolveSibling("plugins");
        return Host.builder()
                .home(gearloop.home())
                .pluginsFolder(plugins)
                .environment(gearloop.environment())
                .manual()
                .build();
    }

    private void git(String project, String... arguments) throws Exception {
        Gearloop.tool(
                folder.resolve(project),
                Stream.concat(
                                Stream.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"),
                                Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
