package dev.gearloop.host.internal.loading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import dev.gearloop.host.Jars;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PluginClassLoaderTest extends HostFixture {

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
}
