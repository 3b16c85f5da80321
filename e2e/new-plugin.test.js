// A plugin author's first minute, with nothing of Gearloop but the archive.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { connect, machine, root } from "./support.js";

const { folder, cwd, env, drop } = machine();
after(() => rmSync(folder, { recursive: true }));

/** A local Maven repository without Gearloop. Other groups are linked, so that they are not downloaded again. */
function repositoryWithoutGearloop() {
  const [usual, fresh] = [join(homedir(), ".m2/repository"), join(folder, "m2")];
  mkdirSync(fresh);
  for (const group of existsSync(usual) ? readdirSync(usual) : []) {
    if (group !== "dev") symlinkSync(join(usual, group), join(fresh, group));
  }
  return fresh;
}

test("a new project builds from the archive alone, and its jar is dropped into a running host", async () => {
  const built = join(root, "distribution/target");
  const installation = join(folder, "my programs");
  mkdirSync(installation);
  execFileSync("tar", ["--strip-components=1", "-C", installation, "-xzf", join(built, readdirSync(built).find((name) => name.endsWith(".tar.gz")))]);
  const gearloop = join(installation, "bin/gearloop");
  const workplace = join(cwd, "my projects");
  mkdirSync(workplace);

  execFileSync(gearloop, ["new", "tide-table"], { cwd: workplace, env });
  const project = join(workplace, "tide-table");
  const log = execFileSync("mvn", ["-B", "-Dmaven.repo.local=" + repositoryWithoutGearloop(), "verify"], { cwd: project, encoding: "utf8" });
  assert.match(log, /Tests run: 2, Failures: 0.*TideTablePluginTest/);
  assert.match(log, /Tests run: \d+, Failures: 0, Errors: 0, Skipped: 0.*TideTableContractIT/);
  assert.ok(readFileSync(join(project, "pom.xml"), "utf8").split("\n").length <= 22);
  const artifacts = readdirSync(join(project, ".mvn/repository/dev/gearloop/api"), { recursive: true }).join();
  assert.match(artifacts, /sources\.jar/);
  assert.match(artifacts, /javadoc\.jar/);

  const client = await connect({ command: gearloop, cwd, env });
  try {
    const announced = new Promise((resolve) => client.setNotificationHandler(ToolListChangedNotificationSchema, resolve));
    drop(join(project, "target/tide-table.jar"));
    await announced;
    assert.equal((await client.callTool({ name: "tide_table_greet", arguments: { name: "world" } })).content[0].text, "Hello, world");
  } finally {
    await client.close();
  }
});
