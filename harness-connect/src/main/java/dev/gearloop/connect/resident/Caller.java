package dev.gearloop.connect.resident;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.core.program.Program;
import dev.gearloop.core.settings.HarnessSettings;
import dev.gearloop.host.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A hook's process, as it describes itself.
 *
 * @param signature its arguments
 */
record Caller(Path installation, Path directory, String signature, Map<String, String> environment) {
    // They change what plugins do without being a setting: which workspace a folder is, or what day it is.
    private static final Pattern AMBIENT =
            Pattern.compile("HOME|TZ|XDG_CONFIG_HOME|GIT_CONFIG.*|GEARLOOP_(?!HOME$|HARNESS$|LAUNCHER$|HOOKS$).*");
    private static final int MAX_FIELD_BYTES = 1024 * 1024;

    /** Reads fields that each end with a zero byte: three fixed ones, the variables, and an empty one. */
    static Caller read(InputStream in) throws IOException {
        Path installation = Path.of(field(in));
        Path directory = Path.of(field(in));
        String signature = field(in);
        Map<String, String> environment = new HashMap<>();
        for (String variable = field(in); !variable.isEmpty(); variable = field(in)) {
            environment.put(StringUtils.substringBefore(variable, '='), StringUtils.substringAfter(variable, '='));
        }
        return new Caller(installation, directory, signature, environment);
    }

    /** Returns whether the caller's own process would have done just what the resident host will. */
    boolean isLike(String ownSignature, Program program, Host host) throws IOException {
        Path real = directory.toFile().getCanonicalFile().toPath();
        boolean samePlugins = !signature.contains("--plugins")
                || signature.contains(program.pluginsFolder().toString())
                || real.equals(Path.of("").toAbsolutePath());
        return signature.equals(ownSignature)
                && samePlugins
                && ambient(environment).equals(ambient(program.environment()))
                && host.settings(HarnessSettings.class).keyVariables().stream()
                        .allMatch(name -> Objects.equals(
                                environment.get(name), program.environment().get(name)))
                && host.hasSameSettingsIn(environment, real);
    }

    private static Map<String, String> ambient(Map<String, String> variables) {
        Map<String, String> ambient = new HashMap<>(variables);
        ambient.keySet().removeIf(name -> !AMBIENT.matcher(name).matches());
        return ambient;
    }

    private static String field(InputStream in) throws IOException {
        ByteArrayOutputStream field = new ByteArrayOutputStream();
        for (int next = in.read(); next != 0; next = in.read()) {
            if (next < 0 || field.size() > MAX_FIELD_BYTES) {
                throw new IOException("The request is not a hook's");
            }
            field.write(next);
        }
        return field.toString(UTF_8);
    }
}
