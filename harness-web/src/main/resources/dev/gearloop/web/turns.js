"use strict";
// Turns, as patches add up to them. A patch that is stale, partial or repeated never removes or doubles a message.

const turns = new Map();

function mergePatch(patch) {
  if (!turns.has(patch.id)) turns.set(patch.id, { id: patch.id, position: patch.position, status: null, messages: new Map() });
  const turn = turns.get(patch.id);
  if (patch.status && patch.status.revision >= (turn.status?.revision ?? -1)) turn.status = patch.status;
  for (const message of patch.messages) {
    if (message.revision > (turn.messages.get(message.id)?.revision ?? -1)) turn.messages.set(message.id, message);
  }
  return turn;
}

function orderedMessages(turn) {
  const byTime = [...turn.messages.values()].sort((one, other) => Date.parse(one.at) - Date.parse(other.at) || one.position - other.position);
  const latestReply = byTime.findLast((message) => message.kind === "reply");
  const rank = (message) => ({ system: 0, user: 1, scheduled: 1, notice: 4 })[message.kind] ?? (message === latestReply ? 3 : 2);
  return byTime.sort((one, other) => rank(one) - rank(other));
}
