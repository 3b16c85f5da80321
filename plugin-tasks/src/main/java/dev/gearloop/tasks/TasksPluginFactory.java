package dev.gearloop.tasks;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.gearloop.api.Plugin;
import dev.gearloop.api.PluginContext;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.tasks.backup.RestorePlan;
import dev.gearloop.tasks.backup.TaskBackup;
import dev.gearloop.tasks.backup.TaskRestore;
import dev.gearloop.tasks.model.Task;
import dev.gearloop.tasks.source.DshSource;
import dev.gearloop.tasks.source.HarnessSource;
import dev.gearloop.tasks.source.TaskSource;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Found by {@code ServiceLoader}. */
public final class TasksPluginFactory implements PluginFactory {
    record Settings(
            @JsonPropertyDescription("DeepSeek Harness's schedule.json, to back up instead of this harness's tasks.")
            @Nullable
            Path schedulePath,

            @JsonPropertyDescription("Also arm, unasked, the tasks that came from other machines.")
            @JsonProperty(defaultValue = "false")
            boolean armFromOtherMachines) {}

    @Override
    public String id() {
        return "tasks";
    }

    @Override
    public Optional<Class<? extends Record>> settingsType() {
        return Optional.of(Settings.class);
    }

    @Override
    public Plugin create(PluginContext context) {
        Settings settings = context.settings(Settings.class);
        TaskSource source =
                settings.schedulePath() == null ? new HarnessSource(context) : new DshSource(settings.schedulePath());
        TaskBackup backup = new TaskBackup(context, source);
        Predicate<Task> restoredUnasked = settings.armFromOtherMachines() ? Task::isRestorable : RestorePlan.lostHere();
        return new TasksPlugin(
                context,
                backup,
                new TaskRestore(backup, source, context),
                restoredUnasked.and(task -> !task.needsAPerson()));
    }
}
