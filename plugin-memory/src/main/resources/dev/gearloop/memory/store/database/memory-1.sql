-- Text from users is inside json columns, which can hold a NUL as an escape.

-- Each write of entries first changes this one row, and so holds its lock until it commits.
create table gearloop.memory_revision (revision bigint not null, erasures bigint not null);
insert into gearloop.memory_revision values (0, 0);

create table gearloop.memory_locations (
  path text primary key,
  workspace text not null,
  bytes bigint not null,
  revision bigint not null
);
create index on gearloop.memory_locations (revision);
create index on gearloop.memory_locations (workspace);

create table gearloop.memory_entries (
  path text not null,
  position bigint generated always as identity,
  entry json not null,
  primary key (path, position)
);

create table gearloop.memory_workspaces (
  workspace text primary key,
  name json not null,
  links text[] not null default '{}'
);

create table gearloop.memory_erasures (
  name text primary key,
  mark json not null
);

create table gearloop.memory_jobs (
  id text primary key,
  workspace text not null,
  deferred boolean not null,
  episodes text[] not null,
  job json not null
);
create index on gearloop.memory_jobs (deferred);
