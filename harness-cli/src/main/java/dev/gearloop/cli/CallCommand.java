package dev.gearloop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.Attachment;
import dev.gearloop.api.SessionService;
import dev.gearloop.connect.hook.HookTraces;
import dev.gearloop.connect.resident.ResidentStarter;
import dev.gearloop.core.Harness;
import dev.gearloop.core.history.SessionHeader;
import dev.gearloop.core.program.Program;
import dev.gearloop.core.program.Streams;
import dev.gearloop.core.program.UsageException;
import dev.gearloop.core.text.TypedArguments;
import dev.gearloop.core.view.ResultJson;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.HostException;
import dev.gearloop.host.HostSession;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.DurableFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "call", description = "Calls one tool, with no step, tick or approval.")
final class CallCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "TOOL")
    String tool = "";

    @Parameters(
            index = "1..*",
            paramLabel = "ARGUMENT",
            description = "One JSON object, or key=value pairs. key=@FILE takes a file's text; @@ is a plain @.")
    List<String> arguments = new ArrayList<>();

    @Option(names = "--json", description = "Prints the whole result as JSON.")
    boolean json;

    @Option(
            names = "--session",
            paramLabel = "NAME",
            description = "The calling session. Default: main, in the current directory.")
    @Nullable
    String session;

    @Option(names = "--subagent", description = "Calls as a subagent.")
    boolean subagent;

    @Option(
            names = "--output-file",
            paramLabel = "FILE",
            description = "Writes the result there instead, whole or not at all.")
    @Nullable
    Path outputFile;

    @Override
    int run(Program program, PrintStream out) throws IOException {
        if (outputFile != null && Files.isDirectory(outputFile)) {
            throw new UsageException("--output-file " + outputFile + " is a folder");
        }
        List<Attachment> attachments = new ArrayList<>();
        ToolResult result;
        try {
            result = call(program, attachments::add);
        } catch (HostException e) {
            result = new ToolResult.Failure("host_error", e.getMessage());
        }
        if (result instanceof ToolResult.Failure failure) {
            if (json) {
                out.println(ResultJson.of(result));
            } else {
                program.streams().problem(failure.message());
            }
            return 1;
        }
        String text = json ? ResultJson.of(result, attachments).toString() : result.text();
        if (outputFile != null) {
            DurableFiles.replace(outputFile, text.getBytes(UTF_8));
        } else {
            out.println(json || !Streams.isInteractive() ? text : Streams.printable(text));
        }
        return 0;
    }

    private ToolResult call(Program program, Consumer<Attachment> attachments) throws IOException {
        Harness harness = program.start(Program.Mode.ONE_SHOT, host -> {});
        harness.runner().wakeWith(new ResidentStarter(program)::start);
        SessionHeader header = SessionHeader.main(requireNonNullElse(session, "main"), Path.of(""));
        if (subagent) {
            header = header.asSubagent();
        }
        if (session != null && harness.sessions().presence(session) == SessionService.Presence.PRESENT) {
            header = header.in(harness.sessions().log(session).header().workingDirectory());
        }
        Path givenByHooks = new HookTraces(program.home()).contextRecord(header.id());
        HostSession.Builder caller = header.describeTo(harness.host())
                .contextRecord(
                        Files.exists(givenByHooks)
                                ? givenByHooks
                                : harness.sessions().contextRecord(header.id()));
        String input = harness.host()
                .tool(tool)
                .map(found -> new TypedArguments(found).fromWords(arguments))
                .orElse("");
        CallOptions options = CallOptions.byUser()
                .onAttachment(attachments)
                .onProgress((done, total, message) -> program.streams().progress(message));
        return (subagent ? caller : caller.acceptingDeliveries()).open().call(tool, input, options);
    }
}
