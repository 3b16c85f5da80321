package dev.gearloop.spring;

import dev.gearloop.api.ModelService;
import dev.gearloop.api.PluginFactory;
import dev.gearloop.host.Approver;
import dev.gearloop.host.Host;
import dev.gearloop.scheduler.TaskDelivery;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Starts a host from the properties under {@code gearloop}, and offers {@link Gearloop} and {@link Host} as beans. It takes the
 * beans of the types {@link PluginFactory} and {@link HostCustomizer}, an {@link Approver}, and a {@link TaskDelivery}, which adds
 * the scheduler.
 *
 * @since 0.2.0
 */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "gearloop.enabled", matchIfMissing = true)
@EnableConfigurationProperties(GearloopProperties.class)
public final class GearloopAutoConfiguration {
    GearloopAutoConfiguration() {}

    @Bean
    HostLifecycle gearloopLifecycle(
            GearloopProperties properties, ListableBeanFactory beans, ApplicationEventPublisher events) {
        Host.Builder host = properties.toHost();
        beans.getBeanProvider(PluginFactory.class).orderedStream().forEach(host::plugin);
        beans.getBeanProvider(Approver.class).ifAvailable(host::approver);
        if (properties.useDataSource()) {
            host.dataSource(beans.getBean(DataSource.class));
        }
        if (properties.shareModel()) {
            host.service(ModelService.class, new ChatModelService(beans.getBeanProvider(ChatModel.class)));
        }
        beans.getBeanProvider(HostCustomizer.class).orderedStream().forEach(customizer -> customizer.customize(host));
        // Looked up late: it needs a chat client, which needs the host.
        Optional<TaskDelivery> delivery = beans.getBeanNamesForType(TaskDelivery.class).length == 0
                ? Optional.empty()
                : Optional.of(run -> beans.getBean(TaskDelivery.class).deliver(run));
        return new HostLifecycle(host, delivery, properties, events);
    }

    @Bean
    Gearloop gearloop(HostLifecycle lifecycle, ListableBeanFactory beans) {
        return new Gearloop(lifecycle.host(), lifecycle.conversations(), id -> new BeanHistory(beans, id));
    }

    @Bean(destroyMethod = "")
    Host gearloopHost(HostLifecycle lifecycle) {
        return lifecycle.host();
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class HealthConfiguration {
        @Bean
        HealthIndicator gearloopHealthIndicator(HostLifecycle lifecycle) {
            return new HostHealth(lifecycle.host());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class MetricsConfiguration {
        @Bean
        HostMetrics gearloopMetrics(ObjectProvider<HostLifecycle> lifecycle) {
            return new HostMetrics(() -> lifecycle.getObject().conversations().size());
        }
    }
}
