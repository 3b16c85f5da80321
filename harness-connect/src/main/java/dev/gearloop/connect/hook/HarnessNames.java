package dev.gearloop.connect.hook;

import dev.gearloop.host.HostSession;
import dev.gearloop.support.SafeNames;
import java.util.Locale;

/** Tells plugins which program a session belongs to, under one name whether it comes by a hook or over MCP. */
public final class HarnessNames {
    private HarnessNames() {}

    /** Takes the name in a hook's command, or an MCP client's own, such as {@code gemini-cli-mcp-client}. */
    public static HostSession.Builder named(HostSession.Builder session, String given) {
        String name = given.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceFirst("(-cli)?(-mcp)?(-client)?-?$", "");
        return SafeNames.isValid(name) ? session.harness(name) : session;
    }
}
