package dev.gearloop.stub;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.nio.file.Path;
import java.util.List;

/** The JDK holds on to the class loader that last used some of its parts, until another does. That is no plugin's leak. */
final class JdkLeftovers {
    record Probe(Path value) {}

    private JdkLeftovers() {}

    static void release() {
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("process reaper"))
                .forEach(reaper -> reaper.setContextClassLoader(null));
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            for (String method : List.of("equals", "hashCode", "toString")) {
                Object unused = ObjectMethods.bootstrap(
                        lookup,
                        method,
                        MethodHandle.class,
                        Probe.class,
                        "value",
                        lookup.findGetter(Probe.class, "value", Path.class));
            }
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
