package dev.gearloop.host.internal.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class JarFoldersTest extends HostFixture {

    @Test
    void halfWrittenReplacementLeavesTheOldVersionRunning() throws IOException {
        Host host = start(builder());
        Jars.answering("sample", "run", "one").to(jar("sample.jar"));
        await().until(() -> call(host, "run").equals("one"));
        byte[] next = Jars.of(Jars.source("sample", "run", "\"two, start \" + starts", "static int starts;")
                        .replace("{ return this; }", "{ starts++; return this; }"))
                .bytes();
        Files.write(jar("sample.jar"), Arrays.copyOf(next, next.length / 2));
        await().until(() -> host.plugins().get(0).error().isPresent());
        assertThat(call(host, "run")).isEqualTo("one");
        Files.write(
                jar("sample.jar"), Arrays.copyOfRange(next, next.length / 2, next.length), StandardOpenOption.APPEND);
        await().until(() -> call(host, "run").equals("two, start 1"));
    }

    @Test
    void replacementOfEqualSizeAndTimeIsSeen() throws IOException {
        String source = Jars.source(
                "sample",
                "run",
                "\"%s\" + new String(getClass().getResource(\"/note\").openStream().readAllBytes())",
                "");
        Path file = Jars.of(source.formatted("a")).with("note", "1").to(jar("sample.jar"));
        FileTime time = Files.getLastModifiedTime(file);
        long size = Files.size(file);
        Host host = start(builder().manual());
        assertThat(call(host, "run")).isEqualTo("a1");
        Files.setLastModifiedTime(
                Jars.of(source.formatted("b")).with("note", "2").to(file), time);
        assertThat(file).hasSize(size);
        host.reload();
        assertThat(call(host, "run")).isEqualTo("b2");
    }

    @Test
    void deletedJarIsUnloaded() throws IOException {
        Jars.answering("sample", "run", "one").to(jar("sample.jar"));
        Host host = start(builder());
        assertThat(host.plugins()).hasSize(1);

        Files.delete(jar("sample.jar"));
        await().until(() -> host.plugins().isEmpty());
    }
}
