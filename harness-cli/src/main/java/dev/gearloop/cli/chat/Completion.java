package dev.gearloop.cli.chat;

import dev.gearloop.host.ToolDescriptor;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes commands, tool names, argument names and their choices. */
record Completion(Supplier<List<ToolDescriptor>> tools) implements Completer {
    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        if (!line.line().startsWith("/")) {
            return;
        }
        if (line.wordIndex() == 0) {
            Stream.concat(ChatCommands.NAMES.stream(), tools.get().stream().map(ToolDescriptor::name))
                    .forEach(name -> candidates.add(new Candidate("/" + name)));
            return;
        }
        tools.get().stream()
                .filter(tool -> line.words().get(0).equals("/" + tool.name()))
                .forEach(tool -> tool.inputSchema().path("properties").forEachEntry((name, schema) -> {
                    if (line.word().startsWith(name + "=")) {
                        schema.path("enum")
                                .forEach(choice -> candidates.add(new Candidate(name + "=" + choice.asString())));
                    } else {
                        candidates.add(unfinished(name + "="));
                    }
                }));
    }

    /** Returns a completion after which no space is added. */
    private static Candidate unfinished(String text) {
        return new Candidate(
                text,
                text,
                /* group= */ null,
                /* descr= */ null,
                /* suffix= */ null,
                /* key= */ null,
                /* complete= */ false);
    }
}
