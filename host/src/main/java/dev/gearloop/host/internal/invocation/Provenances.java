package dev.gearloop.host.internal.invocation;

import dev.gearloop.api.DeliveredItem;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.Provenance;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** What the host tells plugins about whose data they hold. */
public interface Provenances {
    /** See {@link PluginContext#applyRules}. */
    Provenance applyRules(Provenance provenance);

    /** See {@link PluginContext#provenanceOf}. */
    List<Provenance> recorded(String sessionId) throws IOException;

    /** See {@link PluginContext#eraseDelivered}. */
    void eraseDelivered(String pluginId, Predicate<DeliveredItem> items) throws IOException;
}
