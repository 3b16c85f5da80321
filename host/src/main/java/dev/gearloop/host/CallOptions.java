package dev.gearloop.host;

import dev.gearloop.api.ToolCall;

/** Who calls a tool, and who hears of its progress. Immutable. */
public final class CallOptions {
    /** Hears of a tool's progress, on the tool's thread. See {@link ToolCall#progress}. */
    @FunctionalInterface
    public interface ProgressListener {
        void onProgress(long done, long total, String message);
    }

    private final boolean byUser;
    private final ProgressListener progress;

    private CallOptions(boolean byUser, ProgressListener progress) {
        this.byUser = byUser;
        this.progress = progress;
    }

    /** A model's call: it may need approval, and cannot reach tools that are for UIs only. */
    public static CallOptions byModel() {
        return new CallOptions(/* byUser= */ false, (done, total, message) -> {});
    }

    /** A call that a person made, which needs no approval. */
    public static CallOptions byUser() {
        return new CallOptions(/* byUser= */ true, (done, total, message) -> {});
    }

    public CallOptions onProgress(ProgressListener listener) {
        return new CallOptions(byUser, listener);
    }

    public boolean isByUser() {
        return byUser;
    }

    public ProgressListener progress() {
        return progress;
    }
}
