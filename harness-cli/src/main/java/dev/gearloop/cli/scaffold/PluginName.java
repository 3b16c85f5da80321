package dev.gearloop.cli.scaffold;

import static java.util.stream.Collectors.joining;

import dev.gearloop.core.program.UsageException;
import dev.gearloop.support.Texts;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.apache.commons.lang3.StringUtils;

/** The name of a new plugin, and the Java names that come from it. */
public record PluginName(String id) {
    // Leaves room for a tool's own name.
    private static final int MAX_LENGTH = 40;

    public PluginName {
        if (!id.matches("[a-z][a-z0-9]*(-[a-z0-9]+)*") || id.length() > MAX_LENGTH) {
            throw new UsageException(
                    "'" + Texts.oneLine(id, 60)
                            + "' is no name for a plugin. Begin with a letter, and use up to 40 lower-case letters, digits and dashes, as in tide-table");
        }
    }

    String packageName() {
        String word = id.replace("-", "");
        return "com.example." + (SourceVersion.isName(word) ? word : word + "plugin");
    }

    /** Returns what the names of its classes begin with. */
    String classPrefix() {
        return Stream.of(id.replaceFirst("-plugin$", "").split("-"))
                .map(StringUtils::capitalize)
                .collect(joining());
    }

    public String toolName() {
        return id.replace('-', '_') + "_greet";
    }
}
