package dev.gearloop.scheduler.internal;

import dev.gearloop.api.Retention;
import dev.gearloop.api.ScheduleService;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The tasks of the database together with those of this machine. A task stays where it was made, and it is made here if it
 * may not leave this machine, or needs one of its folders.
 */
record RoutedTaskStore(TaskStore local, TaskStore shared) implements TaskStore {
    @Override
    public Map<String, TaskRow> read() throws IOException {
        return both(local.read(), shared.read());
    }

    @Override
    public Optional<TaskRow> lastKnown(String id) throws IOException {
        Optional<TaskRow> here = local.lastKnown(id);
        return here.isPresent() ? here : shared.lastKnown(id);
    }

    @Override
    public <T> T update(Change<T> change) throws IOException {
        return shared.update(there -> local.update(here -> {
            Set<String> localIds = Set.copyOf(here.rows().keySet());
            Set<String> sharedIds = Set.copyOf(there.rows().keySet());
            Function<TaskRow, TaskEdit> placeOf =
                    row -> sharedIds.contains(row.record().id())
                                    || (!localIds.contains(row.record().id()) && isShareable(row))
                            ? there
                            : here;
            TaskEdit all = new TaskEdit(both(here.rows(), there.rows()));
            T result = change.apply(all);
            for (TaskEdit part : List.of(here, there)) {
                part.rows().clear();
                part.erasedSessions().addAll(all.erasedSessions());
            }
            all.rows().forEach((id, row) -> placeOf.apply(row).rows().put(id, row));
            all.departed().forEach(left -> placeOf.apply(left.row()).departed().add(left));
            return result;
        }));
    }

    @Override
    public List<ScheduleService.Departure> departures() throws IOException {
        return Stream.concat(local.departures().stream(), shared.departures().stream())
                .sorted(Comparator.comparing(ScheduleService.Departure::at))
                .toList();
    }

    private static boolean isShareable(TaskRow row) {
        return !row.hasStandaloneOwner()
                && row.owner() != null
                && row.owner().provenance() != null
                && row.owner().provenance().retention() == Retention.SYNCED;
    }

    private static Map<String, TaskRow> both(Map<String, TaskRow> first, Map<String, TaskRow> second) {
        Map<String, TaskRow> all = new LinkedHashMap<>(first);
        all.putAll(second);
        return all;
    }
}
