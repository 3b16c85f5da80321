/** opencode run puts quotes around a prompt that has spaces. */
function unquoted(prompt) {
  return /^"[^]*\s[^]*"$/.test(prompt) && !/[^\\]"/.test(prompt.slice(0, -1)) ? prompt.slice(1, -1).replaceAll('\\"', '"') : prompt;
}

export const Gearloop = async ({ directory }) => {
  const parents = new Map();
  const replies = new Map();
  const commands = new Set();
  const compacted = new Set();
  const sessionOf = (id) => (parents.get(id) ? { id: parents.get(id), agent: id, cwd: directory } : { id, cwd: directory });

  return {
    "command.execute.before": async ({ sessionID }) => void commands.add(sessionID),

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const session = sessionOf(sessionID);
      const prompt = unquoted(textOf(parts.filter((part) => !part.synthetic)));
      const opening = compacted.delete(sessionID) ? await hook("SessionStart", session, { source: "compact" }) : {};
      const answer = await hook("UserPromptSubmit", session, { prompt, by_harness: commands.delete(sessionID) });
      replies.set(sessionID, []);
      const text = [contextOf(opening), contextOf(answer)].filter(Boolean).join("\n\n");
      // Parts are ordered by id, so this one follows the user's.
      const id = `${parts.at(-1)?.id ?? "prt_" + message.id}g`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "experimental.session.compacting": async ({ sessionID }) => {
      // The summary that follows is no reply.
      if (replies.has(sessionID)) hookNow("Stop", sessionOf(sessionID), { replies: replies.get(sessionID) });
      replies.delete(sessionID);
      compacted.add(sessionID);
    },

    "experimental.text.complete": async ({ sessionID }, { text }) => void replies.get(sessionID)?.push(text),

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (tool.startsWith("gearloop_") && parents.get(sessionID) && !SETUP.readOnlyTools.includes(tool.slice("gearloop_".length))) {
        throw new Error("A subagent may not change anything through Gearloop; report to the main session instead");
      }
      const { decision, reason } = await checkCall(sessionOf(sessionID), tool, args);
      if (decision) throw new Error(decision === "ask" ? `${reason} (this needs the user's approval, which a plugin cannot ask for in opencode)` : reason);
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (wanted.checksResults && typeof result?.output === "string") result.output = await checkResult(sessionOf(sessionID), tool, args, result.output);
    },

    event: async ({ event: { type, properties } }) => {
      if (type === "session.created" || type === "session.updated") parents.set(properties.info.id, properties.info.parentID);
      if (type === "session.idle" && replies.has(properties.sessionID)) {
        hookNow("Stop", sessionOf(properties.sessionID), { replies: replies.get(properties.sessionID) });
        replies.delete(properties.sessionID);
      }
    },
  };
};
