package dev.gearloop.cli;

import dev.gearloop.api.HealthCheck;
import dev.gearloop.connect.hook.HookTraces;
import dev.gearloop.connect.resident.ResidentFolder;
import dev.gearloop.connect.setup.CodingAgent;
import dev.gearloop.connect.setup.Connection;
import dev.gearloop.connect.setup.Wiring;
import dev.gearloop.core.Harness;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.model.DroppedInput;
import dev.gearloop.core.model.ModelFailure;
import dev.gearloop.core.model.Models;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.host.HealthFinding;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostException;
import dev.gearloop.host.PluginStatus;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.StringUtils;

/** Prints a line for each check, with the remedy where one is needed. */
public final class Doctor {
    private final Program program;
    private boolean healthy = true;

    public Doctor(Program program) {
        this.program = program;
    }

    /** Returns whether nothing failed. A warning is no failure. */
    public boolean check() throws IOException, InterruptedException {
        say("ok", "Java " + Runtime.version() + " in " + System.getProperty("java.home"));
        home();
        List<String> problems = new CopyOnWriteArrayList<>();
        Harness harness;
        try {
            harness = program.start(Program.Mode.ONE_SHOT, host -> host.onProblem(problems::add));
        } catch (HostException e) {
            fail("Settings: " + e.getMessage() + ". Fix that, and run doctor again");
            return false;
        }
        int tools = harness.host().tools().size();
        for (PluginStatus plugin : harness.plugins()) {
            plugin.error().ifPresent(problems::remove);
            plugin.error()
                    .ifPresentOrElse(
                            this::fail,
                            () -> say(
                                    "ok",
                                    "Plugin " + plugin.id() + " "
                                            + plugin.version().orElse("")));
        }
        List<HealthFinding> findings = harness.host().checkHealth();
        problems.stream()
                .filter(problem -> findings.stream().noneMatch(finding -> problem.contains(finding.text())))
                .forEach(problem -> say("warn", problem));
        say(
                "ok",
                "Settings in " + program.home().resolve("config.json") + "; " + tools + " tools; drop plugins into "
                        + program.pluginsFolder());
        findings.forEach(this::show);
        models(harness.models(), harness.host().tools());

        codingAgents(harness.host());
        return healthy;
    }

    private void home() throws IOException {
        try {
            Files.delete(Files.createTempFile(DurableFiles.createFolder(program.home()), ".doctor", null));
        } catch (IOException e) {
            fail("The home folder " + program.home() + " cannot be written (" + e
                    + "). Fix its permissions, or set GEARLOOP_HOME");
            return;
        }
        PosixFileAttributeView posix = Files.getFileAttributeView(program.home(), PosixFileAttributeView.class);
        if (posix != null
                && !PosixFilePermissions.toString(posix.readAttributes().permissions())
                        .endsWith("------")) {
            say("warn", "Other users can look into the home folder. Run chmod 700 on " + program.home());
        } else {
            say("ok", "Home folder " + program.home());
        }
    }

    private void models(Models models, List<ToolDescriptor> tools) throws InterruptedException {
        if (models.routes().isEmpty()) {
            say("warn", "No model is set; gearloop chat says how to set one. Tools, MCP and hooks work without one");
        }
        Models.Request request = Models.Request.connectionTest(tools);
        for (String route : models.routes()) {
            try {
                models.complete(route, request, new Models.Listener() {
                    @Override
                    public void onPart(String text, String reasoning) {}

                    @Override
                    public void onTokens(TokenCount tokens) {
                        DroppedInput.warning(route, request, tokens).ifPresent(warning -> say("warn", warning));
                    }
                });
                say("ok", "The model " + route + " answers, and takes the " + tools.size() + " tools");
            } catch (ModelFailure e) {
                fail(e.getMessage());
            }
        }
    }

    private void codingAgents(Host host) throws IOException {
        Wiring wiring = Wiring.of(program, host);
        for (CodingAgent agent : CodingAgent.values()) {
            new Connection(agent, wiring, program.environment())
                    .checkHealth(new HookTraces(program.home()), this::report);
        }
        new ResidentFolder(program.home())
                .process()
                .ifPresent(process -> say("ok", "The resident host runs as process " + process.pid()));
    }

    private void show(HealthFinding finding) {
        report(finding.severity(), finding.pluginId() + ": " + finding.text());
    }

    private void report(HealthCheck.Severity severity, String line) {
        switch (severity) {
            case OK -> say("ok", line);
            case WARNING -> say("warn", line);
            case FAILURE -> fail(line);
        }
    }

    private void fail(String line) {
        healthy = false;
        say("FAIL", line);
    }

    private void say(String verdict, String line) {
        program.streams().out().println(StringUtils.rightPad(verdict, 6) + Streams.printable(line));
    }
}
