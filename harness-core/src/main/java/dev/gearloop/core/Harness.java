package dev.gearloop.core;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.SessionService;
import dev.gearloop.core.conversation.Conversations;
import dev.gearloop.core.conversation.ScheduledTurns;
import dev.gearloop.core.conversation.Surroundings;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.model.SharedModels;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.host.Host;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.scheduler.ChangeNotices;
import dev.gearloop.scheduler.Courier;
import dev.gearloop.scheduler.Couriers;
import dev.gearloop.scheduler.ScheduleTools;
import dev.gearloop.scheduler.Scheduler;
import dev.gearloop.scheduler.TaskSessions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A host with conversations, a scheduler, and the services that plugins may ask of it. */
public final class Harness implements AutoCloseable {
    /**
     * What differs between the program's commands and the stub.
     *
     * @param ownsSessions false where another program runs the conversation, so that nothing can be delivered into it
     */
    public record Setup(
            Path home,
            Clock clock,
            Function<Supplier<HarnessSettings>, Models> models,
            Surroundings.Pause pause,
            Consumer<String> problems,
            boolean ownsSessions) {}

    private final SessionFolder sessions;
    private final Models models;
    private final Conversations conversations;
    private final ChangeNotices notices;
    private final Scheduler scheduler;
    private final Surroundings around;
    private final Courier courier;

    /** Starts the host. What {@code customise} does to the builder outranks the harness's own services. */
    public Harness(Setup setup, Consumer<Host.Builder> customise) {
        sessions = new SessionFolder(setup.home(), setup.problems());
        models = setup.models().apply(() -> host().settings(HarnessSettings.class));
        conversations = new Conversations(this::around);
        notices = new ChangeNotices(taskIds -> host().scheduleChanged(taskIds));
        TaskSessions turns = new ScheduledTurns(sessions, conversations, models);
        scheduler = new Scheduler(setup.home(), turns, setup.clock(), notices);
        Couriers couriers = new Couriers(setup.home());
        Host.Builder builder = Host.builder()
                .home(setup.home())
                .clock(setup.clock())
                .settingsType(HarnessSettings.class)
                .onProblem(setup.problems())
                .plugin(new ScheduleTools(scheduler, couriers, setup.clock(), setup.ownsSessions()))
                .service(SessionService.class, sessions)
                .service(ModelService.class, new SharedModels(models))
                .service(ScheduleService.class, scheduler)
                .service(BackgroundWork.class, conversations);
        customise.accept(builder);
        around = new Surroundings(builder.build(), models, sessions, setup.clock(), setup.pause(), setup.problems());
        courier = new Courier(scheduler, couriers, turns, setup.clock(), setup.problems());
    }

    public Host host() {
        return around().host();
    }

    /** Returns the plugins, without the harness's own tools. */
    public List<PluginStatus> plugins() {
        return host().plugins().stream()
                .filter(plugin -> plugin.jar().isPresent() || !plugin.id().equals(ScheduleTools.ID))
                .toList();
    }

    public Models models() {
        return models;
    }

    public SessionFolder sessions() {
        return sessions;
    }

    public ScheduleService schedule() {
        return scheduler;
    }

    /** Returns what delivers tasks. It does nothing until it is asked to. */
    public Courier courier() {
        return courier;
    }

    public Conversations conversations() {
        return conversations;
    }

    /** Waits until the plugins have heard of every change to the schedule. */
    public void settle() {
        notices.flush();
    }

    /** Ends a session for good, and deletes its conversation and its tasks. */
    public void stop(String sessionId) throws IOException {
        scheduler.removeTasksOf(sessionId);
        conversations.close(sessionId);
        sessions.delete(sessionId);
        settle();
    }

    @Override
    public void close() {
        courier.close();
        conversations.close();
        notices.close();
        host().close();
    }

    private Surroundings around() {
        if (around == null) {
            throw new IllegalStateException(
                    "The host is still starting: use this service in a hook or a tool, not in create()");
        }
        return around;
    }
}
