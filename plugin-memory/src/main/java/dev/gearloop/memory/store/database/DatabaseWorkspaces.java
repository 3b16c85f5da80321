package dev.gearloop.memory.store.database;

import dev.gearloop.memory.entry.Partition;
import dev.gearloop.memory.store.WorkspaceStore;
import dev.gearloop.support.Json;
import dev.gearloop.support.Redaction;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The workspaces' names and links. Those of local workspaces stay in this machine's files. */
record DatabaseWorkspaces(MemoryTables tables, WorkspaceStore local) implements WorkspaceStore {
    private record Saved(String name, List<String> links) {}

    @Override
    public boolean exists(Partition partition) throws IOException {
        return partition.local() ? local.exists(partition) : read(partition).isPresent();
    }

    @Override
    public void createIfMissing(Partition partition, String name) throws IOException {
        if (partition.local()) {
            local.createIfMissing(partition, name);
        } else if (!partition.isGlobal()) {
            tables.update(
                    "insert into gearloop.memory_workspaces (workspace, name) values (?, ?::json) on conflict do nothing",
                    partition.key(),
                    Json.MAPPER.writeValueAsString(Redaction.of(name).text()));
        }
    }

    @Override
    public String name(Partition partition) throws IOException {
        return partition.local()
                ? local.name(partition)
                : read(partition).map(Saved::name).orElse(partition.key());
    }

    @Override
    public List<String> links(Partition partition) throws IOException {
        return partition.local()
                ? local.links(partition)
                : read(partition).map(Saved::links).orElse(List.of());
    }

    @Override
    public void link(Partition from, Partition to) throws IOException {
        if (from.local()) {
            local.link(from, to);
        } else if (!to.local()) {
            createIfMissing(from, from.key());
            tables.update(
                    "update gearloop.memory_workspaces set links = array_append(array_remove(links, ?::text), ?::text) where workspace = ?",
                    to.key(),
                    to.key(),
                    from.key());
        }
    }

    @Override
    public void unlink(Partition from, Predicate<String> keys) throws IOException {
        if (from.local()) {
            local.unlink(from, keys);
            return;
        }
        for (String key : links(from).stream().filter(keys).toList()) {
            tables.update(
                    "update gearloop.memory_workspaces set links = array_remove(links, ?::text) where workspace = ?",
                    key,
                    from.key());
        }
    }

    private Optional<Saved> read(Partition partition) throws IOException {
        return tables
                .list(
                        "select name, links from gearloop.memory_workspaces where workspace = ?",
                        row -> new Saved(Sql.json(row, "name", String.class), List.of((String[])
                                row.getArray("links").getArray())),
                        partition.key())
                .stream()
                .findFirst();
    }
}
