package dev.gearloop.host.internal.invocation;

import static java.util.Objects.requireNonNullElse;

import dev.gearloop.api.ToolException;
import dev.gearloop.host.HostException;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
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

    // An outer run's cancellation interrupts only its own thread, which need not be the one that waits here.
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Plugin code. */
    public interface Work<T> {
        T run(BooleanSupplier cancelled) throws Exception;
    }

    private final String name;
    private final ClassLoader loader;
    private final RunLog log;
    private final PluginThreads threads;
    private final Set<Invocation<?>> invocations = ConcurrentHashMap.newKeySet();

    private volatile boolean closing;

    public PluginInvoker(String name, ClassLoader loader, RunLog log) {
        this.name = name;
        this.loader = loader;
        this.log = log;
        threads = new PluginThreads("gearloop-plugin-" + name);
    }

    /** Runs plugin code and waits for it. Interrupting the caller cancels it. */
    public <T> T invoke(String what, Duration limit, Work<T> work) throws PluginFault {
        return invoke(what, Deadline.after(limit), work);
    }

    public <T> T invoke(String what, Deadline deadline, Work<T> work) throws PluginFault {
        if (Thread.currentThread().isInterrupted() || deadline.isCancelled()) {
            throw new PluginFault(name, PluginFault.CANCELLED, what + " was cancelled");
        }
        return await(begin(new Invocation<>(what, deadline, work)), OnInterrupt.CANCEL);
    }

    /** As {@link #invoke}, for work that must not be lost to an interrupt. The caller's interrupt status is kept. */
    public <T> T invokeToEnd(String what, Duration limit, Work<T> work) throws PluginFault {
        return invokeToEnd(what, Deadline.after(limit), work);
    }

    public <T> T invokeToEnd(String what, Deadline deadline, Work<T> work) throws PluginFault {
        return await(begin(new Invocation<>(what, deadline, work)), OnInterrupt.WAIT);
    }

    /** Cancels whatever is running, runs the plugin's last code, and stops its threads. No other code begins meanwhile. */
    public void closeAfter(Runnable last) throws PluginFault {
        closing = true;
        cancelAll();
        Invocation<Boolean> invocation = new Invocation<>("close", Deadline.after(START_LIMIT), cancelled -> {
            last.run();
            return true;
        });
        invocation.isLast = true;
        try (this) {
            await(begin(invocation), OnInterrupt.CANCEL);
        }
    }

    private enum OnInterrupt {
        CANCEL,
        WAIT
    }

    private <T> Invocation<T> begin(Invocation<T> invocation) {
        try {
            threads.execute(invocation.task);
        } catch (RejectedExecutionException closed) {
            invocation.cancel();
        }
        return invocation;
    }

    private <T> T await(Invocation<T> invocation, OnInterrupt onInterrupt) throws PluginFault {
        String what = invocation.what;
        Deadline deadline = invocation.deadline;
        boolean interrupted = false;
        PluginThreads.spinUntil(invocation.task::isDone);
        try {
            while (!deadline.isCancelled() && !(interrupted && onInterrupt == OnInterrupt.CANCEL)) {
                try {
                    return invocation.task.get(Math.min(LOOK_NANOS, deadline.nanosLeft()), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (TimeoutException e) {
                    requireTimeLeft(invocation);
                } catch (CancellationException e) {
                    break;
                }
            }
            invocation.cancel();
            throw new PluginFault(
                    name,
                    PluginFault.CANCELLED,
                    what + " was cancelled" + (closing ? ", because the plugin is closing" : ""));
        } catch (ExecutionException e) {
            throw failure(what, requireNonNullElse(e.getCause(), e));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void requireTimeLeft(Invocation<?> invocation) throws PluginFault {
        if (invocation.deadline.nanosLeft() <= 0) {
            invocation.cancel();
            String limit = invocation.deadline.limit().toString().substring(2).toLowerCase(Locale.ROOT);
            String reason = invocation.what + " took longer than its limit of " + limit + " and was interrupted";
            log.log(System.Logger.Level.ERROR, reason);
            throw new PluginFault(name, PluginFault.TIMEOUT, reason);
        }
    }

    /** Returns whether an earlier run of {@code what} was given up on and still has not ended. */
    public boolean isStuckIn(String what) {
        return invocations.stream()
                .anyMatch(invocation -> invocation.what.equals(what) && invocation.task.isCancelled());
    }

    /** Cancels whatever is running, and gives it a moment to end. */
    private void cancelAll() {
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
            threads.stop();
        } else {
            threads.stopWithoutWaiting();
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
        final Deadline deadline;
        final FutureTask<T> task;
        boolean isLast;

        Invocation(String what, Deadline deadline, Work<T> work) {
            this.what = what;
            this.deadline = deadline;
            task = new FutureTask<>(() -> run(work));
        }

        private T run(Work<T> work) throws Exception {
            invocations.add(this);
            try {
                // Asked after it is listed, so that closing either sees it or is seen.
                if (closing && !isLast) {
                    throw new ToolException(
                            PluginFault.CANCELLED, what + " was cancelled, because the plugin is closing");
                }
                Thread.currentThread().setContextClassLoader(loader);
                return work.run(deadline::isCancelled);
            } finally {
                invocations.remove(this);
            }
        }

        void cancel() {
            deadline.cancel();
            task.cancel(true);
        }
    }
}
