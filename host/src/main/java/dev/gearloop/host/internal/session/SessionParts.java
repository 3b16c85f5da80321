package dev.gearloop.host.internal.session;

import dev.gearloop.host.internal.settings.KnownSecrets;
import java.time.Clock;

/** The parts of a host that its sessions use. */
public record SessionParts(
        SessionRecords records,
        StepHooks steps,
        HookDispatcher hooks,
        ToolDirectory directory,
        ToolPipeline pipeline,
        HarnessTools harnessTools,
        KnownSecrets secrets,
        Clock clock) {}
