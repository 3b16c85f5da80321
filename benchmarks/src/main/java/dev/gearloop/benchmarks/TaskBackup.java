package dev.gearloop.benchmarks;

import dev.gearloop.stub.StubHarness;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** The time of a first backup of 10,000 tasks, and of a pass that finds nothing new. */
final class TaskBackup {
    private static final int TASKS = 10_000;

    private TaskBackup() {}

    static void run() throws Exception {
        try (Bench bench = new Bench();
                StubHarness stub = bench.stub("plugin-tasks")) {
            ObjectNode store = Bench.JSON.createObjectNode();
            store.putObject("unit").put("name", "schedule").put("version", 1);
            for (int number = 0; number < TASKS; number++) {
                store.withObject("/tables/tasks")
                        .putObject("task" + number)
                        .put("sessionId", "main")
                        .putObject("record")
                        .put("id", "task" + number)
                        .put("kind", "cron")
                        .put("title", "Task " + number)
                        .put("prompt", "Do the work of task " + number)
                        .put("expression", number % 60 + " 9 * * 1-5")
                        .put("timeZone", "Europe/Berlin")
                        .put("scheduledAt", "2027-01-05T08:00:00.000Z");
            }
            Bench.JSON.writeValue(
                    Files.createDirectories(stub.home().resolve("storages")).resolve("schedule.json"), store);
            stub.main().value("schedule_preview", Map.of("after_seconds", 1));
            for (String pass : List.of("First backup", "Pass with nothing new")) {
                long start = System.nanoTime();
                stub.tick();
                System.out.printf(Locale.ROOT, "%s: %.1f s%n", pass, (System.nanoTime() - start) / 1e9);
            }
            long start = System.nanoTime();
            int backedUp =
                    stub.main().value("memory_tasks", "{}").required("backedUp").asInt();
            System.out.printf(
                    Locale.ROOT, "Report on %d backups: %.1f s%n", backedUp, (System.nanoTime() - start) / 1e9);
        }
    }
}
