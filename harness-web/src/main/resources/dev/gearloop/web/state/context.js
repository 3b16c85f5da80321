// The session and the catalog, for every part that calls a tool.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { ask, post, Refused } from "./server.js";

/** @type {(session: string, catalog: Catalog) => { session: string, catalog: Catalog, tool: (name: string) => Tool | undefined, call: (call: Call) => Promise<Result> }} */
export function toolsOf(session, catalog) {
  /** @param {string} name */
  const tool = (name) => catalog.tools.find((each) => each.name === name);
  return {
    session,
    catalog,
    tool,
    /** Throws unless the tool succeeds. */
    async call(call) {
      const send = tool(call.tool)?.readOnly ? ask : post;
      const result = await send("call", { session, tool: call.tool, arguments: call.arguments ?? {} });
      if (!result.ok) throw new Refused(result.error.message);
      return result;
    },
  };
}

export const Tools = createContext(toolsOf("main", { pluginsFolder: "", model: null, tools: [], plugins: [], panels: [] }));

export const useTools = () => useContext(Tools);
