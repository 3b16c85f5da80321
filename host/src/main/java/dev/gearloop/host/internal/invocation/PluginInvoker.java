package dev.gearloop.host.internal.invocation;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ToolException;
import dev.gearloop.host.HostException;
import dev.gearloop.support.Threads;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * The one way into a plugin's code. Each plugin has its own threads: a caller can then leave one that hangs, and no
 * thread-local outlives the plugin.
 */
public final class PluginInvoker implements AutoCloseable {
    public static final Duration START_LIMIT = Duration.ofSeconds(30);

    /** Plugin code. */
    public interface Work<T> {
        T run(BooleanSupplier cancelled) throws Exception;
    }

    private final String name;
    private final ClassLoader loader;
    private final RunLog log;
    private final ExecutorService threads;
    private final Set<Invocation<?>> invocations = ConcurrentHashMap.newKeySet();

    public PluginInvoker(String name, ClassLoader loader, RunLog log) {
        this.name = name;
        this.loader = loader;
        this.log = log;
        threads = Executors.newCachedThreadPool(Threads.named("gearloop-plugin-" + name));
    }

    /** Runs plugin code and waits for it. Interrupting the caller cancels it. */
    public <T> T invoke(String what, Duration limit, Work<T> work) throws PluginFault {
        Invocation<T> invocation = new Invocation<>(what, work);
        try {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedException();
            }
            threads.execute(invocation.task);
            return invocation.task.get(TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw failure(what, requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException e) {
            invocation.cancel();
            String reason = what + " took longer than its limit of "
                    + limit.toString().substring(2).toLowerCase(Locale.ROOT) + " and was interrupted";
            log.log(System.Logger.Level.ERROR, reason);
            throw new PluginFault(name, "timeout", reason);
        } catch (InterruptedException e) {
            invocation.cancel();
            Thread.currentThread().interrupt();
            throw new PluginFault(name, PluginFault.CANCELLED, what + " was cancelled");
        } catch (CancellationException | RejectedExecutionException e) {
            throw new PluginFault(name, PluginFault.CANCELLED, what + " was cancelled, because the plugin is closing");
        }
    }

    /** Returns whether an earlier run of {@code what} was given up on and still has not ended. */
    public boolean isStuckIn(String what) {
        return invocations.stream()
                .anyMatch(invocation -> invocation.what.equals(what) && invocation.task.isCancelled());
    }

    /** Cancels whatever is running, and gives it a moment to end. */
    public void cancelAll() {
        invocations.forEach(Invocation::cancel);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(2);
        while (!invocations.isEmpty()
                && System.nanoTime() - deadline < 0
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(1_000_000);
        }
    }

    @Override
    public void close() {
        if (invocations.isEmpty()) {
            Threads.stop(threads);
        } else {
            threads.shutdownNow();
        }
    }

    // Only text leaves here: a stored exception would keep the plugin's class loader alive.
    private PluginFault failure(String what, Throwable thrown) {
        if (thrown instanceof ToolException expected) {
            return new PluginFault(name, expected.code(), log.mask(expected.getMessage()));
        }
        if (thrown instanceof HostException refusal) {
            return new PluginFault(name, PluginFault.PLUGIN_ERROR, log.mask(refusal.getMessage()));
        }
        log.log(System.Logger.Level.ERROR, what + " failed", thrown);
        String reason = what + " failed: " + log.mask(Diagnosis.of(thrown)) + " (trace in " + log.file() + ")";
        return new PluginFault(name, PluginFault.PLUGIN_ERROR, reason);
    }

    private final class Invocation<T> {
        final String what;
        final FutureTask<T> task;

        Invocation(String what, Work<T> work) {
            this.what = what;
            task = new FutureTask<>(() -> run(work));
        }

        private T run(Work<T> work) throws Exception {
            invocations.add(this);
            Thread.currentThread().setContextClassLoader(loader);
            try {
                return work.run(task::isCancelled);
            } finally {
                invocations.remove(this);
            }
        }

        void cancel() {
            task.cancel(true);
        }
    }
}
