// Reads, tests and saves the sections of the settings.
import { useEffect, useState } from "preact/hooks";
import { labelOf } from "../forms/fields.js";
import { useTools } from "../state/context.js";
import { digest } from "../state/digest.js";
import { ask, explain, get, post, Refused } from "../state/server.js";

/** The section of Gearloop's own settings. */
export const HOST = "host";

/** @type {(entered: Entered[]) => Arguments} */
const changesOf = (entered) =>
  Object.fromEntries(entered.filter(({ changed }) => changed).map(({ field, value }) => [field.name, value ?? null]));

export function useSections() {
  const { catalog } = useTools();
  const [state, setState] = useState({ sections: /** @type {SettingsSection[]} */ ([]), problem: "" });

  /** @type {(id?: string) => Promise<SettingsSection | undefined>} */
  async function read(id) {
    /** @type {SettingsSection[]} */
    const sections = await get("settings");
    setState({ sections, problem: "" });
    return sections.find((section) => section.id === id);
  }

  // The catalog is sent again whenever the settings have changed.
  useEffect(() => void read().catch((failure) => setState((old) => ({ ...old, problem: explain(failure) }))), [catalog]);

  /** @param {SettingsSection} section */
  const formOf = ({ id, values }) => ({
    version: digest(values),
    latestVersion: async () => digest((await read(id))?.values ?? null),
    /** @type {(entered: Entered[]) => Promise<string>} */
    onTest: (entered) => ask("settings/test", { id, changes: changesOf(entered) }),
    /** @param {Entered[]} entered */
    async onSubmit(entered) {
      const changes = changesOf(entered);
      if (!Object.keys(changes).length) throw new Refused("Nothing has been changed.");
      await post("settings", { id, changes });
      const saved = await read(id);
      const outranked = saved?.overridden.filter((name) => name in changes) ?? [];
      if (saved?.error) return "Saved, but the plugin reports a problem.";
      return outranked.length
        ? `Saved, but a flag or a variable outranks: ${outranked.map(labelOf).join(", ")}.`
        : "Saved and applied.";
    },
  });

  return { ...state, formOf };
}
