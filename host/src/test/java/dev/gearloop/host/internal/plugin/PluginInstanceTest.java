package dev.gearloop.host.internal.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gearloop.api.Plugin;
import dev.gearloop.host.Host;
import dev.gearloop.host.HostFixture;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class PluginInstanceTest extends HostFixture {
    @Test
    void pluginThatIsCreatedAfterItsCallerGaveUpIsClosed() {
        Semaphore release = new Semaphore(0);
        AtomicBoolean closed = new AtomicBoolean();
        Thread starter = Thread.currentThread();
        Host host = start(builder()
                .manual()
                .plugin(new Factory(
                        "slow",
                        context -> {
                            starter.interrupt();
                            release.acquireUninterruptibly();
                            return new Plugin() {
                                @Override
                                public void close() {
                                    closed.set(true);
                                }
                            };
                        },
                        Optional.empty())));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(host.plugins().get(0).isActive()).isFalse();

        release.release();

        await().untilTrue(closed);
    }
}
