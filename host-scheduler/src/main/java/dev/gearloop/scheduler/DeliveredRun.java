package dev.gearloop.scheduler;

import dev.gearloop.api.Provenance;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostSession;
import dev.gearloop.scheduler.internal.DueRun;
import java.util.Optional;

/** A due run, as an embedder sees it. */
final class DeliveredRun implements TaskRun {
    private final DueRun run;
    private final Host host;

    DeliveredRun(DueRun run, Host host) {
        this.run = run;
        this.host = host;
    }

    @Override
    public String id() {
        return run.id();
    }

    @Override
    public String taskId() {
        return run.taskId();
    }

    @Override
    public int attempt() {
        return run.attempt();
    }

    @Override
    public String sessionId() {
        return run.owner().id();
    }

    @Override
    public Optional<String> confinedTo() {
        return Optional.ofNullable(run.owner().confinedTo());
    }

    @Override
    public String prompt() {
        return run.prompt();
    }

    @Override
    public HostSession.Builder session() {
        Provenance place = run.owner().provenanceOrPlace();
        HostSession.Builder session = host.session(sessionId())
                .workingDirectory(place.workingDirectory())
                .restrictedTo(place.retention())
                .acceptingDeliveries();
        place.workspaceKey().ifPresent(place.isConfined() ? session::confinedTo : session::workspace);
        return session;
    }

    @Override
    public String toString() {
        return id();
    }
}
