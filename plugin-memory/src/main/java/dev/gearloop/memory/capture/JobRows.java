package dev.gearloop.memory.capture;

import dev.gearloop.memory.store.database.MemoryTables;
import dev.gearloop.support.Json;
import dev.gearloop.support.Sql;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The jobs that any replica may take, a row each. Those of local workspaces stay on this machine. */
public record JobRows(MemoryTables tables, JobStore local) implements JobStore {
    @Override
    public List<Job> read(Part part) throws IOException {
        List<Job> shared = tables.list(
                "select job from gearloop.memory_jobs where deferred = ?", JobRows::job, part == Part.DEFERRED);
        return Stream.concat(local.read(part).stream(), shared.stream()).toList();
    }

    @Override
    public int count(Part part) throws IOException {
        return local.count(part)
                + tables.list(
                                "select count(*) from gearloop.memory_jobs where deferred = ?",
                                row -> row.getInt(1),
                                part == Part.DEFERRED)
                        .get(0);
    }

    @Override
    public Optional<Job> findActive(String id) throws IOException {
        Optional<Job> here = local.findActive(id);
        return here.isPresent()
                ? here
                : tables
                        .list("select job from gearloop.memory_jobs where id = ? and not deferred", JobRows::job, id)
                        .stream()
                        .findFirst();
    }

    @Override
    public void save(Job job) throws IOException {
        if (job.partition().local()) {
            local.save(job);
            // Its workspace may have become local since it was queued.
            removeRow(job);
            return;
        }
        tables.update(
                """
                insert into gearloop.memory_jobs values (?, ?, ?, ?, ?::json)
                on conflict (id) do update set deferred = excluded.deferred, job = excluded.job
                """,
                job.id(),
                job.partition().key(),
                Part.of(job) == Part.DEFERRED,
                MemoryTables.array(job.episodes()),
                Json.MAPPER.writeValueAsString(job.onAnyReplica()));
    }

    @Override
    public void remove(Job job) throws IOException {
        local.remove(job);
        removeRow(job);
    }

    @Override
    public void removeJobsOf(Set<String> episodes) throws IOException {
        local.removeJobsOf(episodes);
        tables.update(
                "delete from gearloop.memory_jobs where not exists (select from unnest(episodes) as episode where episode not in (select unnest(?)))",
                MemoryTables.array(episodes));
    }

    private void removeRow(Job job) throws IOException {
        tables.update("delete from gearloop.memory_jobs where id = ?", job.id());
    }

    private static Job job(ResultSet row) throws SQLException, IOException {
        return Sql.json(row, "job", Job.class);
    }
}
