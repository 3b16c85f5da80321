package dev.gearloop.host.internal.invocation;

import java.util.ServiceConfigurationError;
import org.apache.commons.lang3.StringUtils;

/** Tells a plugin's author, in one line, what a throwable means and how to fix it. */
final class Diagnosis {
    private static final int MAX_LENGTH = 400;

    private Diagnosis() {}

    static String of(Throwable thrown) {
        Throwable cause =
                thrown instanceof ServiceConfigurationError && thrown.getCause() != null ? thrown.getCause() : thrown;
        return StringUtils.abbreviate(
                describe(cause, thrown instanceof ServiceConfigurationError).replaceAll("\\s+", " "), MAX_LENGTH);
    }

    private static String describe(Throwable thrown, boolean whileFindingFactories) {
        String message = String.valueOf(thrown.getMessage());
        if (thrown instanceof UnsupportedClassVersionError) {
            int java = Runtime.version().feature();
            return "it was compiled for a Java newer than " + java
                    + "; compile it with --release 17, or run a newer Java";
        }
        if (thrown instanceof ExceptionInInitializerError) {
            return "a static initialiser threw " + thrown.getCause();
        }
        if (thrown instanceof NoClassDefFoundError && thrown.getCause() instanceof ClassNotFoundException missing) {
            return "it needs the class " + missing.getMessage()
                    + ", which is not in the jar; bundle the library that has it";
        }
        if (thrown instanceof IncompatibleClassChangeError) {
            return "it was compiled against another version of a class (" + message + "); build it again";
        }
        if (whileFindingFactories && thrown instanceof NoSuchMethodException) {
            return "the factory needs a public constructor without arguments: " + message;
        }
        if (thrown instanceof ServiceConfigurationError) {
            return "its service file is wrong (" + message.replaceFirst("^[\\w.]+: ", "")
                    + "); it must name a public PluginFactory in the jar";
        }
        return thrown.toString();
    }
}
