export const name = "gearloop";

export function apply(context) {
  const replies = new WeakMap();
  const compacted = new WeakSet();
  const sessionOf = ({ header }) => {
    const cwd = header.cwd ?? process.cwd();
    return header.origin === "subagent" || header.delegationDepth > 0 ? { id: header.parentSession ?? header.id, agent: header.id, cwd } : { id: header.id, cwd };
  };

  context.on("agent/pre-step", async ({ agent, step, messages }, next) => {
    const decision = await next();
    if (decision.kind === "reject" || step !== 1) return decision;
    const session = sessionOf(agent.session);
    const typed = messages.filter((message) => message.source.kind === "user");
    const prompt = (typed.length ? typed : messages).map((message) => textOf(message.content)).join("\n\n");
    const opening = compacted.delete(agent.session) ? await hook("SessionStart", session, { source: "compact" }) : {};
    const answer = await hook("UserPromptSubmit", session, { prompt, by_harness: !typed.length });
    replies.set(agent.session, []);
    const text = [contextOf(opening), contextOf(answer)].filter(Boolean).join("\n\n");
    const message = { id: crypto.randomUUID(), role: "user", content: [{ type: "text", text }], source: { kind: "plugin", plugin: name } };
    return text ? { kind: "enter", messages: [...decision.messages, message] } : decision;
  });

  context.on("session/event", (session, event) => {
    if (event.type === "assistant/message") replies.get(session)?.push(textOf(event.data.message.content));
    if (event.type === "compaction/summary") compacted.add(session);
    if (event.type === "turn/end" && replies.has(session)) {
      hookNow("Stop", sessionOf(session), { replies: replies.get(session) });
      replies.delete(session);
    }
  });

  context.on("tools/pre-execute", async (call, next) => {
    const session = call.agent ? sessionOf(call.agent.session) : { id: name, cwd: process.cwd() };
    if (session.agent && call.name.startsWith("mcp__gearloop__") && !SETUP.readOnlyTools.includes(call.name.slice("mcp__gearloop__".length))) {
      return { kind: "deny", reason: "A subagent may not change anything through Gearloop; report to the main session instead" };
    }
    const { decision, reason, updatedInput } = await checkCall(session, call.name, call.arguments);
    // This harness cannot run a call with other arguments.
    if (decision === "deny" || updatedInput) return { kind: "deny", reason };
    const others = await next();
    return decision === "ask" && others.kind === "allow" ? { kind: "ask", reason } : others;
  });
}
