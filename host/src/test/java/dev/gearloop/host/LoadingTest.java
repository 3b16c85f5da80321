package dev.gearloop.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.PluginFactory;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Exchanger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LoadingTest extends HostFixture {
    @Test
    void classLoadersAreCollectedAfterFiftyReloads() throws IOException {
        List<WeakReference<ClassLoader>> loaders = new CopyOnWriteArrayList<>();
        Consumer<ClassLoader> witness = loader -> loaders.add(new WeakReference<>(loader));
        Jars jar = Jars.of(
                Jars.source(
                                "sample",
                                "run",
                                "fail()",
                                "static String fail() { throw new Own(); } static class Own extends RuntimeException {}")
                        .replace(
                                "{ return this; }",
                                "{ context.service(java.util.function.Consumer.class).get().accept(getClass().getClassLoader()); return this; }"));
        Host host = start(builder().manual().service(Consumer.class, witness));
        for (int round = 0; round < 50; round++) {
            jar.to(jar("sample.jar"));
            host.reload();
            assertThat(call(host, "run")).contains("Own", "sample.log").doesNotContain("\n");
            Files.delete(jar("sample.jar"));
            host.reload();
        }
        assertThat(loaders).hasSize(50);
        await().until(() -> {
            System.gc();
            return loaders.stream().allMatch(loader -> loader.get() == null);
        });
        assertThat(home.resolve("logs/sample.log")).content().contains("sample.Factory.fail(");
    }

    @Test
    void pluginFindsItsOwnServiceProviderEverywhere() throws IOException {
        String members = """
                static String find() { return ServiceLoader.load(Greeter.class).findFirst().get().toString(); }
                public StepResult onStep(Step step) { return StepResult.of("key", find()); }
                public void close() { find(); }""";
        Jars.of(
                        Jars.source("sample", "run", "find()", members)
                                .replace("{ return this; }", "{ find(); return this; }"),
                        "public class Greeter { public String toString() { return \"found\"; } }")
                .with("META-INF/services/sample.Greeter", "sample.Greeter")
                .to(jar("sample.jar"));
        Host host = start(builder().manual());
        assertThat(call(host, "run")).isEqualTo("found");
        assertThat(host.session("main").open().step("hi").text()).isEqualTo("found");
        host.close();
        assertThat(problems).isEmpty();
    }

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
        Files.delete(jar("sample.jar"));
        await().until(() -> host.plugins().isEmpty());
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
    void callInFlightFinishesOnTheOldVersion() throws Exception {
        Exchanger<String> meeting = new Exchanger<>();
        Jars.of(
                        Jars.source(
                                        "sample",
                                        "run",
                                        "meeting.exchange(\"\") + meeting.exchange(\"\")",
                                        "java.util.concurrent.Exchanger<String> meeting;")
                                .replace(
                                        "{ return this; }",
                                        "{ meeting = context.service(java.util.concurrent.Exchanger.class).get(); return this; }"))
                .to(jar("sample.jar"));
        Host host = start(builder().manual().service(Exchanger.class, meeting));
        CompletableFuture<String> inFlight = CompletableFuture.supplyAsync(() -> call(host, "run"));
        meeting.exchange("ol");
        Jars.answering("sample", "run", "new").to(jar("sample.jar"));
        host.reload();
        assertThat(call(host, "run")).isEqualTo("new");
        meeting.exchange("d");
        assertThat(inFlight.get()).isEqualTo("old");
    }

    @Test
    void clashesHaveOneWinnerAndNameBothSides() throws IOException {
        Jars.answering("same", "first", "1.0").to(jar("same-1.0.jar"));
        Jars.answering("same", "first", "1.1").to(jar("same-1.1.jar"));
        Jars.answering("other", "first", "other").to(jar("other.jar"));
        assertThat(call(start(builder().manual()), "first")).isEqualTo("1.1");
        assertThat(problems)
                .hasSize(2)
                .anyMatch(line -> line.contains("same-1.0.jar and same-1.1.jar"))
                .anyMatch(line -> line.contains("other.jar") && line.contains("same-1.1.jar"));
    }

    @Test
    void eachKindOfBadJarGetsItsOwnDiagnosis() throws IOException {
        String plain = Jars.source("sample", "run", "\"\"", "");
        Jars.answering("good", "run", "fine").to(jar("good.jar"));
        Jars.of(plain).with(Jars.SERVICE, "sample.Absent").to(jar("class.jar"));
        Jars.of(plain.replace("implements", "extends Base implements"), "public class Base {}")
                .without("sample/Base.class")
                .to(jar("super.jar"));
        Jars newer = Jars.of(plain);
        newer.entries.get("sample/Factory.class")[7] = 120;
        newer.to(jar("newer.jar"));
        Jars.of(Jars.source("sample", "run", "\"\"", "static int broken = Integer.parseInt(\"x\");"))
                .to(jar("static.jar"));
        Jars.of(plain).without(Jars.SERVICE).to(jar("service.jar"));
        Jars.of(plain)
                .with("META-INF/MANIFEST.MF", "Gearloop-Api-Version: 1.7\n")
                .to(jar("api.jar"));
        Files.writeString(jar("text.jar"), "not a zip");
        Host host = start(builder().manual());
        Map<String, String> errors = host.plugins().stream()
                .collect(Collectors.toMap(
                        PluginStatus::id, status -> status.error().orElse("")));
        Map.of(
                        "class.jar",
                        "sample.Absent not found",
                        "super.jar",
                        "needs the class sample.Base",
                        "newer.jar",
                        "--release 17",
                        "static.jar",
                        "static initialiser",
                        "service.jar",
                        "has no META-INF/services",
                        "api.jar",
                        "built for API 1.7",
                        "text.jar",
                        "not a complete jar")
                .forEach((jar, diagnosis) -> assertThat(errors.get(jar)).contains(diagnosis));
        assertThat(call(host, "run")).isEqualTo("fine");
    }

    @Test
    void pluginsSeeTheirOwnLibrariesAndTheHostsApi() throws IOException {
        for (String version : List.of("one", "two")) {
            Jars jar = Jars.of(
                    Jars.source(version, version, "new com.fasterxml.jackson.databind.ObjectMapper().toString()", ""),
                    "package com.fasterxml.jackson.databind; public class ObjectMapper { public String toString() { return \""
                            + version + "\"; } }");
            jar.entries.put(
                    "dev/gearloop/api/PluginFactory.class",
                    PluginFactory.class
                            .getResourceAsStream("PluginFactory.class")
                            .readAllBytes());
            jar.to(jar(version + ".jar"));
        }
        Host host = start(builder().manual());
        assertThat(List.of(call(host, "one"), call(host, "two"))).containsExactly("one", "two");
    }

    @Test
    void hostClassesAreHiddenUnlessShared() throws IOException {
        Jars.of(Jars.source("sample", "run", "Class.forName(\"org.assertj.core.api.Assertions\").getSimpleName()", ""))
                .to(jar("sample.jar"));
        assertThat(call(start(builder().manual()), "run")).contains("ClassNotFoundException");
        assertThat(call(start(builder().manual().sharedPackage("org.assertj")), "run"))
                .isEqualTo("Assertions");
    }

    @Test
    void closeStopsEveryThread() throws IOException {
        Jars.answering("sample", "run", "fine").to(jar("sample.jar"));
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Host host = start(builder());
        assertThat(call(host, "run")).isEqualTo("fine");
        host.close();
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(
                        thread -> !before.contains(thread) && thread.getName().startsWith("gearloop")));
    }
}
