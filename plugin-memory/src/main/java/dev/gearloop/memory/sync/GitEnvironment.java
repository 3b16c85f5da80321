package dev.gearloop.memory.sync;

import java.util.concurrent.TimeUnit;
import java.util.zip.Deflater;
import org.eclipse.jgit.internal.util.CleanupService;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.RepositoryCacheConfig;
import org.eclipse.jgit.lib.internal.WorkQueue;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Sets JGit up to leave the JVM as it found it, and to ignore the user's git configuration. */
final class GitEnvironment extends SystemReader.Delegate {
    private static boolean installed;

    private GitEnvironment(SystemReader system) {
        super(system);
    }

    static synchronized void install() {
        if (!installed) {
            installed = true;
            // A shutdown hook or a lasting thread of JGit's would keep this plugin's class loader alive.
            CleanupService unused = new CleanupService();
            WorkQueue.getExecutor().setKeepAliveTime(1, TimeUnit.SECONDS);
            WorkQueue.getExecutor().allowCoreThreadTimeOut(true);
            SystemReader.setInstance(new GitEnvironment(SystemReader.getInstance()));
            RepositoryCacheConfig cache = new RepositoryCacheConfig();
            cache.setCleanupDelay(RepositoryCacheConfig.NO_CLEANUP);
            cache.install();
        }
    }

    @Override
    public FileBasedConfig openSystemConfig(@Nullable Config parent, FS fs) {
        return new Fixed(parent, fs);
    }

    @Override
    public FileBasedConfig openJGitConfig(@Nullable Config parent, FS fs) {
        return new Fixed(parent, fs);
    }

    @Override
    public FileBasedConfig openUserConfig(@Nullable Config parent, FS fs) {
        FileBasedConfig config = new Fixed(parent, fs);
        config.setBoolean("core", null, "fsyncObjectFiles", true);
        config.setBoolean("core", null, "fsyncRefFiles", true);
        config.setBoolean("receive", null, "autogc", false);
        config.setInt("gc", null, "auto", 0);
        // Loose objects are short-lived, and packing compresses them again.
        config.setInt("core", null, "compression", Deflater.BEST_SPEED);
        config.setInt("pack", null, "compression", Deflater.DEFAULT_COMPRESSION);
        config.setInt("gc", null, "autoPackLimit", 0);

        return config;
    }

    /** A configuration without a file. */
    private static final class Fixed extends FileBasedConfig {
        Fixed(@Nullable Config parent, FS fs) {
            super(parent, null, fs);
        }

        // Without an answer JGit measures each file system's clock, which takes seconds.
        @Override
        public @Nullable String getString(String section, @Nullable String subsection, String name) {
            return section.equals("filesystem") ? "2 seconds" : super.getString(section, subsection, name);
        }

        @Override
        public void load() {}

        @Override
        public void save() {}

        @Override
        public boolean isOutdated() {
            return false;
        }
    }
}
