package dev.gearloop.tasks.source;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.SessionService;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.TaskRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The scheduler of the harness that runs this plugin. */
public final class HarnessSource implements TaskSource {
    static final String NAME = "harness";

    private final PluginContext context;
    private final Map<String, Boolean> confined = new ConcurrentHashMap<>();

    public HarnessSource(PluginContext context) {
        this.context = context;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean exists() {
        return scheduler().isPresent();
    }

    @Override
    public Optional<ScheduleService> scheduler() {
        return context.service(ScheduleService.class);
    }

    @Override
    public LiveSchedule read() throws IOException {
        ScheduleService service = scheduler()
                .orElseThrow(() -> new IOException(
                        "This harness has no scheduler; set tasks.schedulePath to back up DeepSeek Harness's"));
        // Read on both sides of the catalog, so that a deletion in between is taken neither for a loss nor for old
        // news.
        Map<String, Integer> before = departures(service).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, left -> left.getValue().size()));
        Optional<SessionService> sessions = context.service(SessionService.class);
        Map<String, SessionService.Presence> presence = new HashMap<>();
        List<LiveTask> tasks = new ArrayList<>();
        for (ScheduledTask task : service.catalog()) {
            if (!isConfined(task.sessionId(), sessions)) {
                tasks.add(new LiveTask(
                        TaskRecord.of(task),
                        task.isActive(),
                        task.sessionId(),
                        presence.computeIfAbsent(
                                task.sessionId(),
                                id -> sessions.map(known -> known.presence(id))
                                        .orElse(SessionService.Presence.UNKNOWN))));
            }
        }
        return new LiveSchedule(tasks, departures(service), before);
    }

    // A confined session's prompts must not reach the global folder, or be restored into another session.
    private boolean isConfined(String sessionId, Optional<SessionService> sessions) throws IOException {
        if (sessions.isPresent() && !confined.containsKey(sessionId)) {
            sessions.get().read(sessionId).ifPresent(saved -> confined.put(sessionId, saved.isConfined()));
        }
        return confined.getOrDefault(sessionId, false);
    }

    private static Map<String, List<ScheduleService.Reason>> departures(ScheduleService service) throws IOException {
        return service.departures().stream()
                .collect(Collectors.groupingBy(
                        left -> TaskRecord.of(left.task()).key(),
                        Collectors.mapping(ScheduleService.Departure::reason, Collectors.toList())));
    }
}
