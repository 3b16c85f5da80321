-- A harness chooses the ids of sessions and the keys of workspaces, so rows are found by a hash of them.
-- Text from users is inside json columns, which can hold a NUL as an escape.

create table gearloop.sessions (
  session_hash text not null,
  place_hash text not null,
  workspace_hash text not null,
  session json not null,
  primary key (session_hash, place_hash)
);
create index on gearloop.sessions (workspace_hash);

create table gearloop.session_contexts (
  hash text primary key,
  workspace_hash text not null,
  context json not null,
  changed_at timestamptz not null default now()
);
create index on gearloop.session_contexts (workspace_hash);
create index on gearloop.session_contexts (changed_at);

create table gearloop.cadences (
  name text primary key,
  claimed_at timestamptz not null
);

-- Its one row is locked by each change of the tasks.
create table gearloop.task_revision (revision bigint not null);
insert into gearloop.task_revision values (0);

create table gearloop.tasks (
  id text primary key,
  position bigint generated always as identity,
  revision bigint not null,
  task json not null
);

create table gearloop.task_departures (
  position bigint generated always as identity primary key,
  session_hash text not null,
  departure json not null
);

-- The columns are those that db-scheduler needs.
create table gearloop.task_wake_ups (
  task_name text not null,
  task_instance text collate "C" not null,
  task_data bytea,
  execution_time timestamptz not null,
  picked boolean not null,
  picked_by text,
  last_success timestamptz,
  last_failure timestamptz,
  consecutive_failures int,
  last_heartbeat timestamptz,
  version bigint not null,
  priority smallint,
  primary key (task_name, task_instance)
);
create index on gearloop.task_wake_ups (execution_time);
create index on gearloop.task_wake_ups (last_heartbeat);
