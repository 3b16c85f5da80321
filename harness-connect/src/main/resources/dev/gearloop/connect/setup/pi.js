/** pi has no MCP, so this is just enough of a client. The server starts with the first call. */
class ToolServer {
  #child;
  #waiting = new Map();
  #lastId = 0;

  async call(session, name, args, signal) {
    if (!this.#child) this.#start(session.cwd);
    const id = ++this.#lastId;
    const reply = new Promise((resolve) => this.#waiting.set(id, resolve));
    this.#send({ id, method: "tools/call", params: { name, arguments: args, _meta: { sessionId: session.id } } });
    signal?.addEventListener("abort", () => {
      this.#send({ method: "notifications/cancelled", params: { requestId: id } });
      this.#settle({ id, error: { message: "Cancelled" } });
    });
    const { result, error } = await reply;
    if (error || result.isError) throw new Error(error?.message ?? textOf(result.content));
    return { content: result.content.filter((part) => part.type === "text" || part.type === "image"), details: {} };
  }

  stop() {
    this.#child?.stdin.end();
  }

  #start(cwd) {
    const child = (this.#child = spawn(SETUP.launcher, SETUP.mcp, { cwd, env: environment(), stdio: ["pipe", "pipe", "ignore"] }));
    const ended = () => {
      this.#child = undefined;
      [...this.#waiting.keys()].forEach((id) => this.#settle({ id, error: { message: "Gearloop has ended. Run gearloop doctor" } }));
    };
    child.on("error", ended).on("close", ended).stdin.on("error", ended);
    let rest = "";
    child.stdout.setEncoding("utf8").on("data", (part) => {
      const lines = (rest + part).split("\n");
      rest = lines.pop();
      lines.forEach((line) => this.#settle(JSON.parse(line)));
    });
    this.#send({ id: 0, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "pi", version: "1" } } });
  }

  #send(message) {
    this.#child?.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
  }

  #settle(message) {
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
  }
}

export default function (pi) {
  const server = new ToolServer();
  const sessionOf = (context) => ({ id: context.sessionManager.getSessionId(), cwd: context.cwd });
  let opening = "";
  let typed;

  pi.on("session_start", async (event, context) => {
    const answer = await hook("SessionStart", sessionOf(context), { wants_tools: true });
    opening = contextOf(answer);
    for (const { name, description, inputSchema } of answer.gearloop?.tools ?? []) {
      const execute = (id, args, signal, onUpdate, callContext) => server.call(sessionOf(callContext), name, args, signal);
      pi.registerTool({ name, label: name, description, parameters: inputSchema, execute });
    }
  });

  pi.on("session_compact", async (event, context) => {
    opening = contextOf(await hook("SessionStart", sessionOf(context), { source: "compact" }));
  });

  // Before a template or a skill is expanded.
  pi.on("input", (event) => void (typed = event));

  pi.on("before_agent_start", async (event, context) => {
    const fields = { prompt: typed?.text ?? event.prompt, by_harness: typed?.source === "extension" };
    const content = [opening, contextOf(await hook("UserPromptSubmit", sessionOf(context), fields))].filter(Boolean).join("\n\n");
    [opening, typed] = ["", undefined];
    return content ? { message: { customType: "gearloop", content, display: false } } : undefined;
  });

  pi.on("agent_end", (event, context) => {
    hookNow("Stop", sessionOf(context), { replies: event.messages.filter((message) => message.role === "assistant").map((message) => textOf(message.content)) });
  });

  pi.on("tool_call", async (event, context) => {
    const { decision, reason, updatedInput } = await checkCall(sessionOf(context), event.toolName, event.input);
    const question = `${event.toolName} ${JSON.stringify(updatedInput ?? event.input)}`;
    if (decision === "deny" || (decision === "ask" && !(context.hasUI && (await context.ui.confirm(reason, question))))) return { block: true, reason };
    if (updatedInput) {
      Object.keys(event.input).forEach((key) => delete event.input[key]);
      Object.assign(event.input, updatedInput);
    }
  });

  pi.on("tool_result", async (event, context) => {
    if (!wanted.checksResults) return;
    const text = await checkResult(sessionOf(context), event.toolName, event.input, textOf(event.content));
    if (text !== textOf(event.content)) return { content: [{ type: "text", text }] };
  });

  pi.on("session_shutdown", (event, context) => {
    server.stop();
    hookNow("SessionEnd", sessionOf(context));
  });
}
