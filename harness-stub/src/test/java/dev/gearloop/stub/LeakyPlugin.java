package dev.gearloop.stub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gearloop.api.IdleTick;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.api.Step;
import dev.gearloop.api.StepResult;
import dev.gearloop.api.TurnEnd;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** A plugin for a jar of its own. A system property chooses its fault. */
public final class LeakyPlugin implements PluginFactory, Plugin {
    static final String FAULT = "gearloop.test.fault";
    static final String LEAK = "gearloop.test.leak";

    static Path jarIn(Path folder) throws IOException {
        Path file = folder.resolve("leaky.jar");
        String name = LeakyPlugin.class.getName();
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file));
                InputStream code = LeakyPlugin.class.getResourceAsStream("LeakyPlugin.class")) {
            jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"));
            code.transferTo(jar);
            jar.putNextEntry(new JarEntry("META-INF/services/" + PluginFactory.class.getName()));
            jar.write(name.getBytes(UTF_8));
        }
        return file;
    }

    @Override
    public String id() {
        return "leaky";
    }

    @Override
    public Plugin create(PluginContext context) {
        misbehave();
        return this;
    }

    @Override
    public StepResult onStep(Step step) {
        misbehave();
        return StepResult.none();
    }

    @Override
    public void onTurnEnd(TurnEnd end) {
        misbehave();
    }

    @Override
    public void onIdleTick(IdleTick tick) {
        misbehave();
    }

    private void misbehave() {
        String fault = System.getProperty(FAULT, "");
        if (fault.equals("shared cache")) {
            System.getProperties().put(LEAK, this);
        } else if (fault.equals("hidden loader")) {
            Thread.currentThread().setContextClassLoader(null);
        }
    }
}
