package dev.gearloop.core;

import dev.gearloop.api.BackgroundWork;
import dev.gearloop.api.ModelService;
import dev.gearloop.api.ScheduleService;
import dev.gearloop.api.SessionService;
import dev.gearloop.core.conversation.Conversation;
import dev.gearloop.core.conversation.ConversationServices;
import dev.gearloop.core.conversation.Conversations;
import dev.gearloop.core.conversation.ScheduledTurns;
import dev.gearloop.core.history.SessionFolder;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.model.SharedModels;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.core.tasks.ChosenRunner;
import dev.gearloop.host.Host;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.scheduler.internal.ChangeNotifier;
import dev.gearloop.scheduler.internal.SchedulePlugin;
import dev.gearloop.scheduler.internal.Scheduler;
import dev.gearloop.scheduler.internal.TaskDispatcher;
import dev.gearloop.scheduler.internal.TaskSessions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A host with conversations, a scheduler, and the services that plugins may ask of it. */
public final class Harness implements AutoCloseable {
    /**
     * What differs between the program's commands and the stub.
     *
     * @param environment the variables for a program that runs a task
     * @param pause waits between two attempts at a busy model
     */
    public record Setup(
            Path home,
            Map<String, String> environment,
            Clock clock,
            Function<Supplier<HarnessSettings>, Models> models,
            ConversationServices.Pause pause,
            Consumer<String> problems,
            Ownership ownership) {}

    /** Whose conversations a harness serves. */
    public enum Ownership {
        OWN_SESSIONS,
        /** Another program runs the conversation, so no scheduled prompt can be delivered into it. */
        FOREIGN_SESSIONS
    }

    private final SessionFolder sessions;
    private final Function<Supplier<HarnessSettings>, Models> modelFactory;
    private final Models models;
    private final Conversations conversations;
    private final ChangeNotifier notifier;
    private final ChosenRunner runner;
    private final Scheduler scheduler;
    private final ConversationServices services;
    private final TaskDispatcher dispatcher;

    /** Starts the host. What {@code customise} does to the builder outranks the harness's own services. */
    public Harness(Setup setup, Consumer<Host.Builder> customise) {
        sessions = new SessionFolder(setup.home(), setup.problems());
        modelFactory = setup.models();
        models = modelFactory.apply(() -> host().settings(HarnessSettings.class));
        conversations = new Conversations(this::services);
        notifier = new ChangeNotifier(taskIds -> host().scheduleChanged(taskIds));
        boolean ownsSessions = setup.ownership() == Ownership.OWN_SESSIONS;
        TaskSessions turns = new ScheduledTurns(
                sessions, conversations, () -> ownsSessions && !models.routes().isEmpty());
        runner = new ChosenRunner(setup.home(), setup.environment(), this::services, conversations);
        scheduler = new Scheduler(setup.home(), turns, runner, setup.clock(), notifier);
        SchedulePlugin scheduleTools = ownsSessions
                ? SchedulePlugin.forOwnSessions(scheduler, setup.clock())
                : SchedulePlugin.forForeignSessions(scheduler, setup.clock());
        Host.Builder builder = Host.builder()
                .home(setup.home())
                .clock(setup.clock())
                .settingsType(HarnessSettings.class)
                .onProblem(setup.problems())
                .plugin(scheduleTools)
                .service(SessionService.class, sessions)
                .service(ModelService.class, new SharedModels(models))
                .service(ScheduleService.class, scheduler)
                .service(BackgroundWork.class, conversations);
        customise.accept(builder);
        services = new ConversationServices(
                builder.build(), models, sessions, setup.clock(), setup.pause(), setup.problems());
        dispatcher = new TaskDispatcher(scheduler, turns, setup.clock(), setup.problems());
        scheduleTools.refresh();
    }

    public Host host() {
        return services().host();
    }

    /** Returns the plugins, without the harness's own tools. */
    public List<PluginStatus> plugins() {
        return host().plugins().stream()
                .filter(plugin -> plugin.jar().isPresent() || !plugin.id().equals(SchedulePlugin.ID))
                .toList();
    }

    public Models models() {
        return models;
    }

    /** Returns the models of settings that are not saved, to try them. */
    public Models modelsOf(HarnessSettings settings) {
        return modelFactory.apply(() -> settings);
    }

    public SessionFolder sessions() {
        return sessions;
    }

    public ScheduleService schedule() {
        return scheduler;
    }

    public ChosenRunner runner() {
        return runner;
    }

    /** Shows a person the tasks' failures and restores that they have not seen. */
    public void announceTaskNews(Conversation conversation) {
        try {
            scheduler.takeNews().forEach(conversation::announce);
        } catch (IOException e) {
            conversation.announce("Scheduled tasks cannot be read: " + e.getMessage());
        }
    }

    /** Returns what delivers tasks. It does nothing until it is asked to. */
    public TaskDispatcher dispatcher() {
        return dispatcher;
    }

    /** Starts delivering tasks. When it returns, other processes can tell that this one does. */
    public void startTasks() {
        CompletableFuture<Void> unused = dispatcher.deliverDue();
        dispatcher.start();
    }

    /** Returns whether a task waits that only the {@link #runner} can run. */
    public boolean hasStandaloneWork() throws IOException {
        return scheduler.hasStandaloneWork();
    }

    /** Leaves the standalone tasks to another process, and has one started if that is needed. */
    public void handOverTasks() throws IOException {
        dispatcher.close();
        scheduler.wakeRunner();
    }

    /** Starts no more runs, and waits for those that have begun. */
    public void finishTasks() {
        dispatcher.close();
        dispatcher.awaitRuns();
    }

    public Conversations conversations() {
        return conversations;
    }

    /** Waits until the plugins have heard of every change to the schedule. */
    public void awaitNotifications() {
        notifier.flush();
    }

    /** Ends a session for good, and deletes its conversation and its tasks. */
    public void stop(String sessionId) throws IOException {
        scheduler.removeTasksOf(sessionId);
        if (conversations.find(sessionId).isEmpty()
                && sessions.presence(sessionId) == SessionService.Presence.PRESENT) {
            sessions.log(sessionId).header().describeTo(host()).open().end();
        }
        conversations.close(sessionId);
        sessions.delete(sessionId);
        awaitNotifications();
    }

    @Override
    public void close() {
        dispatcher.close();
        runner.close();
        conversations.close();
        notifier.close();
        host().close();
    }

    private ConversationServices services() {
        if (services == null) {
            throw new IllegalStateException(
                    "The host is still starting: use this service in a hook or a tool, not in create()");
        }
        return services;
    }
}
