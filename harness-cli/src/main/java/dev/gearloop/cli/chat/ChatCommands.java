package dev.gearloop.cli.chat;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.Harness;
import dev.gearloop.core.history.TokenCount;
import dev.gearloop.core.program.Streams;
import dev.gearloop.core.text.Listings;
import dev.gearloop.core.text.TypedArguments;
import dev.gearloop.host.CallOptions;
import dev.gearloop.host.ToolDescriptor;
import dev.gearloop.host.ToolResult;
import dev.gearloop.support.Texts;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The lines of a chat that begin with a slash. */
record ChatCommands(Harness harness, ChatSessions sessions, Screen screen, Streams streams) {
    static final List<String> NAMES =
            List.of("help", "tools", "plugins", "sessions", "session", "new", "rename", "usage", "stop", "quit");
    private static final String HELP = """
            Type to chat. Ctrl-C cancels the turn; Ctrl-D or /quit leaves.
              /TOOL text, /TOOL key=value …, /TOOL {json}   call a tool; Tab completes names
              /tools, /help TOOL                            the tools; one tool's arguments
              /plugins                                      the plugins, and why any did not load
              /sessions, /session NAME, /new                list sessions; switch to one; start one
              /rename TITLE                                 give this session a title
              /usage                                        the tokens that this session has used
              /stop NAME                                    delete a session and its scheduled tasks
              //text                                        send text that begins with a slash""";

    /** Returns the text that is to be the user's turn, if the command was a prompt tool. */
    Optional<String> run(String line) throws IOException {
        String[] parts = line.substring(1).split("\\s+", 2);
        String rest = parts.length > 1 ? parts[1] : "";
        // Plugins could have tools of these names before the commands existed.
        if (parts[0].matches("rename|usage") && harness.host().tool(parts[0]).isPresent()) {
            return call(parts[0], rest);
        }
        switch (parts[0]) {
            case "help", "" ->
                say(harness.host()
                        .tool(rest.replaceFirst("^/", ""))
                        .map(ChatCommands::help)
                        .orElse(HELP));
            case "tools" -> say(Listings.tools(sessions.current().session().allTools()));
            case "plugins" -> say(Listings.plugins(harness.plugins()));
            case "sessions" -> say(sessions.list());
            case "session", "new" -> {
                if (!rest.isEmpty()) {
                    sessions.open(rest);
                } else if (parts[0].equals("new")) {
                    sessions.openNew();
                }

                screen.note("Session " + sessions.current().header().id());
            }
            case "rename" -> sessions.rename(rest);
            case "usage" -> say(usage(sessions.current().requests()));
            case "stop" -> sessions.stop(rest);
            default -> {
                return call(parts[0], rest);
            }
        }
        return Optional.empty();
    }

    private Optional<String> call(String name, String typed) {
        Optional<ToolDescriptor> tool = harness.host().tool(name);
        String arguments =
                tool.map(found -> new TypedArguments(found).fromLine(typed)).orElse("");
        CallOptions options = CallOptions.byUser().onProgress((done, total, message) -> streams.progress(message));
        ToolResult result = sessions.current().session().call(name, arguments, options);
        if (!(result instanceof ToolResult.Success success)) {
            say(result.text());
        } else if (tool.filter(ToolDescriptor::isPrompt).isPresent()
                && !result.text().isBlank()) {
            screen.note("> " + result.text());
            return Optional.of(result.text());
        } else {
            say(new CardText(screen.width(), ZoneId.systemDefault())
                    .draw(success.meta())
                    .orElse(result.text()));
        }
        return Optional.empty();
    }

    private static String usage(List<TokenCount> requests) {
        if (requests.isEmpty()) {
            return "No provider has counted tokens in this session yet.";
        }
        TokenCount total = requests.stream().reduce(TokenCount.NONE, TokenCount::plus);
        return String.format(
                Locale.ROOT,
                "%s: %,d tokens in (%,d of them from the cache), %,d out. The last request held %,d.",
                Texts.count(requests.size(), "request", "requests"),
                total.input(),
                total.cached(),
                total.output(),
                requests.get(requests.size() - 1).input());
    }

    private static String help(ToolDescriptor tool) {
        return "/" + Listings.usage(tool) + "\n" + tool.description()
                + tool.inputSchema()
                        .path("properties")
                        .propertyStream()
                        .map(property -> "\n  " + property.getKey() + ": "
                                + (property.getValue().has("enum")
                                        ? property.getValue().get("enum")
                                        : property.getValue().path("type").asString("JSON"))
                                + " " + property.getValue().path("description").asString(""))
                        .collect(joining());
    }

    private void say(String text) {
        screen.print(text + "\n");
    }
}
