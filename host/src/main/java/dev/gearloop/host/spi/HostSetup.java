package dev.gearloop.host.spi;

import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * What a host was built with. It is also one of the host's services, which no plugin in a jar can see.
 *
 * @param problems masks secrets, and passes a line on to the harness
 */
public record HostSetup(Path home, Clock clock, Consumer<String> problems) {}
