package dev.gearloop.host.internal.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.Jars;
import dev.gearloop.host.PluginStatus;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Each kind of bad jar gets its own diagnosis, and leaves the other plugins running. */
class PluginJarTest extends HostFixture {
    private static final String PLAIN = Jars.source("sample", "run", "\"\"", "");

    private String diagnosisOf(byte[] content) throws IOException {
        Jars.answering("good", "run", "fine").to(jar("good.jar"));
        Files.write(jar("bad.jar"), content);
        Host host = start(builder().manual());
        assertThat(call(host, "run")).isEqualTo("fine");
        return host.plugins().stream()
                .filter(plugin -> plugin.id().equals("bad.jar"))
                .findFirst()
                .flatMap(PluginStatus::error)
                .orElseThrow();
    }

    @Test
    void missingFactoryClassIsNamed() throws IOException {
        assertThat(diagnosisOf(
                        Jars.of(PLAIN).with(Jars.SERVICE, "sample.Absent").bytes()))
                .contains("sample.Absent not found");
    }

    @Test
    void missingLibraryClassIsNamed() throws IOException {
        Jars jar = Jars.of(PLAIN.replace("implements", "extends Base implements"), "public class Base {}")
                .without("sample/Base.class");
        assertThat(diagnosisOf(jar.bytes())).contains("needs the class sample.Base");
    }

    @Test
    void jarForANewerJavaIsToldHowToCompile() throws IOException {
        Jars jar = Jars.of(PLAIN);
        jar.entries.get("sample/Factory.class")[7] = 120;
        assertThat(diagnosisOf(jar.bytes())).contains("--release 17");
    }

    @Test
    void failedStaticInitialiserIsNamed() throws IOException {
        Jars jar = Jars.of(Jars.source("sample", "run", "\"\"", "static int broken = Integer.parseInt(\"x\");"));
        assertThat(diagnosisOf(jar.bytes())).contains("static initialiser");
    }

    @Test
    void missingServiceFileIsNamed() throws IOException {
        assertThat(diagnosisOf(Jars.of(PLAIN).without(Jars.SERVICE).bytes())).contains("has no META-INF/services");
    }

    @Test
    void jarForANewerApiIsRefused() throws IOException {
        Jars jar = Jars.of(PLAIN).with("META-INF/MANIFEST.MF", "Gearloop-Api-Version: 1.7\n");
        assertThat(diagnosisOf(jar.bytes())).contains("built for API 1.7");
    }

    @Test
    void fileThatIsNoJarIsRefused() throws IOException {
        assertThat(diagnosisOf("not a zip".getBytes(UTF_8))).contains("not a complete jar");
    }
}
