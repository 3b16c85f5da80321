package dev.gearloop.host;

import dev.gearloop.api.Panel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How a plugin fares. Not for implementing: it may gain methods. */
public interface PluginStatus {
    /** Returns the plugin's id, or the jar's file name if it failed before the id was known. */
    String id();

    /** Returns the jar, unless the plugin was given as a factory. */
    Optional<Path> jar();

    /** Returns the {@code Implementation-Version} in the jar's manifest. */
    Optional<String> version();

    boolean isActive();

    /** Returns what is wrong and how to fix it. An active plugin has one when a replacement or a tool was refused. */
    Optional<String> error();

    List<Panel> panels();
}
