package dev.gearloop.mcp;

import dev.gearloop.api.Plugin;
import reactor.core.scheduler.Schedulers;

/** Stops the SDK's threads with the last instance from this jar. During a reload, two instances share them. */
final class ReactorThreads {
    private static int instances;
    private static boolean sdkUsed;

    private ReactorThreads() {}

    static synchronized void instanceCreated() {
        instances++;
    }

    static synchronized void sdkUsed() {
        sdkUsed = true;
    }

    static synchronized void instanceClosed() {
        // On an embedder's own class path, Reactor's threads are not the plugin's to stop.
        if (--instances == 0 && sdkUsed && !Schedulers.class.getClassLoader().equals(Plugin.class.getClassLoader())) {
            Schedulers.shutdownNow();
        }
    }
}
