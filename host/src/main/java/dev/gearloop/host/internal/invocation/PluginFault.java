package dev.gearloop.host.internal.invocation;

/** Plugin code did not return a result. */
public final class PluginFault extends Exception {
    public static final String CANCELLED = "cancelled";
    public static final String PLUGIN_ERROR = "plugin_error";
    public static final String TIMEOUT = "timeout";

    private static final long serialVersionUID = 1;

    private final String plugin;
    private final String code;
    private final String reason;

    public PluginFault(String plugin, String code, String reason) {
        super(reason, /* cause= */ null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.plugin = plugin;
        this.code = code;
        this.reason = reason;
    }

    public String code() {
        return code;
    }

    public String reason() {
        return reason;
    }

    /** Returns the reason with the plugin's name. */
    public String line() {
        return "Plugin " + plugin + ": " + reason;
    }
}
