package dev.gearloop.host.spi;

import dev.gearloop.api.Provenance;
import java.io.IOException;
import java.util.List;

/** A service of the host: where a session has acted, on any replica. */
public interface SessionHistory {
    List<Provenance> placesOf(String sessionId) throws IOException;
}
