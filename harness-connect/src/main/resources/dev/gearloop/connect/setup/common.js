import { spawn, spawnSync } from "node:child_process";

const HOOK_LIMIT_MS = 30000;
const environment = () => ({ ...process.env, ...SETUP.environment });
// Each answer says whether any plugin looks at tool calls. While none does, they cost nothing.
const wanted = { checksCalls: SETUP.checksCalls, checksResults: false };

/** Sends one event to gearloop hook, and returns its answer. A failure lets the prompt go on. */
function hook(name, session, fields = {}) {
  return new Promise((resolve) => {
    const child = spawn(SETUP.launcher, SETUP.hook, { env: environment(), stdio: ["pipe", "pipe", "ignore"], timeout: HOOK_LIMIT_MS });
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (part) => (output += part));
    child.on("error", (error) => resolve({ failure: error.message }));
    child.on("close", (status) => resolve(status === 0 ? parse(name, output) : { failure: "it did not answer" }));
    // The two handlers above report it.
    child.stdin.on("error", () => {});
    child.stdin.end(eventText(name, session, fields));
  });
}

/** For the end of a turn, after which the harness may exit without waiting. */
function hookNow(name, session, fields = {}) {
  spawnSync(SETUP.launcher, SETUP.hook, { env: environment(), input: eventText(name, session, fields), timeout: HOOK_LIMIT_MS });
}

function eventText(name, { id, agent, cwd }, fields) {
  return JSON.stringify({ hook_event_name: name, session_id: id, agent_id: agent, cwd, adapter: true, ...fields });
}

function parse(name, output) {
  try {
    const answer = JSON.parse(output || "{}");
    // Gearloop ran, and could not say, as with broken settings. A guard may be among them.
    if (name === "SessionStart" || name === "UserPromptSubmit") Object.assign(wanted, answer.gearloop ?? { checksCalls: true });
    return answer;
  } catch (error) {
    return { failure: error.message };
  }
}

const contextOf = (answer) => answer.hookSpecificOutput?.additionalContext ?? "";

const textOf = (content) => (typeof content === "string" ? content : content.filter((part) => part.type === "text").map((part) => part.text).join("\n\n"));

/** Returns the plugins' decision about a call: nothing, "deny" or "ask". */
async function checkCall(session, tool, input) {
  if (!wanted.checksCalls) return {};
  const answer = await hook("PreToolUse", session, { tool_name: tool, tool_input: input });
  if (answer.failure) return { decision: "deny", reason: `Gearloop could not check the call: ${answer.failure}` };
  const { permissionDecision: decision, permissionDecisionReason: reason, updatedInput } = answer.hookSpecificOutput ?? {};
  return { decision, reason, updatedInput };
}

/** Returns the text that the model should get as a tool's result. */
async function checkResult(session, tool, input, text) {
  const answer = await hook("PostToolUse", session, { tool_name: tool, tool_input: input, tool_response: text });
  if (answer.failure) return `The result is withheld, because Gearloop could not check it: ${answer.failure}`;
  return answer.reason ?? answer.hookSpecificOutput?.updatedToolOutput ?? text;
}
