package dev.gearloop.tasks.source;

import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import dev.gearloop.api.Retention;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.ScheduledTask;
import dev.gearloop.api.SessionService;
import dev.gearloop.api.TaskDetails;
import dev.gearloop.tasks.model.LiveSchedule;
import dev.gearloop.tasks.model.LiveTask;
import dev.gearloop.tasks.model.PrivateOwner;
import dev.gearloop.tasks.model.TaskRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The scheduler of the harness that runs this plugin. */
public final class HarnessSource implements TaskSource {
    static final String NAME = "harness";

    private static final Comparator<Provenance> BY_STRICTNESS =
            Comparator.comparing(Provenance::isConfined).thenComparing(Provenance::retention);

    private final PluginContext context;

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
        Map<Provenance, Provenance> ruled = new HashMap<>();
        Map<String, List<Provenance>> placesBySession = new HashMap<>();
        List<LiveTask> tasks = new ArrayList<>();
        for (ScheduledTask task : service.catalog()) {
            Optional<Provenance> own = service.provenance(task.id());
            // Known without the rules, which would be asked about each of a service's customers.
            if (own.filter(Provenance::isConfined).isPresent()) {
                continue;
            }
            if (own.isEmpty() && !placesBySession.containsKey(task.sessionId())) {
                placesBySession.put(task.sessionId(), placesOf(task.sessionId(), sessions));
            }
            UnaryOperator<Provenance> underRules = place -> ruled.computeIfAbsent(place, context::applyRules);
            Optional<Provenance> origin =
                    own.map(List::of).orElse(placesBySession.getOrDefault(task.sessionId(), List.of())).stream()
                            .max(Comparator.comparing(underRules, BY_STRICTNESS));
            Optional<Provenance> strictest = origin.map(underRules);
            // A confined session's prompts must never be restored into another session, so they are not backed up.
            if (strictest.filter(Provenance::isConfined).isPresent()) {
                continue;
            }
            boolean synced = strictest
                    .filter(place -> place.retention() == Retention.SYNCED)
                    .isPresent();
            Optional<PrivateOwner> privateTo =
                    synced ? Optional.empty() : Optional.of(new PrivateOwner(task.sessionId(), strictest.orElse(null)));
            SessionService.Presence ownerPresence =
                    presence.computeIfAbsent(task.sessionId(), id -> presenceOf(id, sessions));
            TaskDetails details = service.details(task.id());
            tasks.add(new LiveTask(
                    TaskRecord.of(task, details),
                    task.isActive(),
                    task.sessionId(),
                    ownerPresence,
                    privateTo,
                    origin,
                    details));
        }
        return new LiveSchedule(tasks, departures(service), before);
    }

    private SessionService.Presence presenceOf(String sessionId, Optional<SessionService> sessions) {
        return sessions.map(known -> known.presence(sessionId))
                // Another replica may have saved it.
                .filter(presence -> presence != SessionService.Presence.GONE
                        || context.database().isEmpty())
                .orElse(SessionService.Presence.UNKNOWN);
    }

    /** Returns what the host and the harness know of a session, which may be nothing. */
    private List<Provenance> placesOf(String sessionId, Optional<SessionService> sessions) throws IOException {
        List<Provenance> places = new ArrayList<>(context.provenanceOf(sessionId));
        if (places.isEmpty() && sessions.isPresent()) {
            Optional<SessionService.Saved> saved = sessions.get().read(sessionId);
            saved.flatMap(SessionService.Saved::provenance).ifPresent(places::add);
            saved.filter(SessionService.Saved::isConfined)
                    .ifPresent(confined -> places.add(Provenance.of(confined.workingDirectory())
                            .confinedTo(confined.workspaceKey().orElse(sessionId))));
        }
        return places;
    }

    private static Map<String, List<ScheduleService.Reason>> departures(ScheduleService service) throws IOException {
        Map<String, List<ScheduleService.Reason>> reasons = new HashMap<>();
        for (ScheduleService.Departure left : service.departures()) {
            String key = TaskRecord.of(left.task()).key();
            Stream.of(left.task().id(), "")
                    .distinct()
                    .forEach(id -> reasons.computeIfAbsent(
                                    LiveSchedule.departureKey(key, id), first -> new ArrayList<>())
                            .add(left.reason()));
        }
        return reasons;
    }
}
