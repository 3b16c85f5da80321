// What a card's buttons act on, and whether that is still what the user saw.
import { digest } from "../state/digest.js";

export const CARD = "card";

/**
 * A plugin can send any JSON as a card.
 * @type {<T>(value: T[] | undefined) => T[]}
 */
export const list = (value) => (Array.isArray(value) ? value.filter((each) => each !== null) : []);

/** @type {(result: Result | undefined) => Card | undefined} */
export const cardOf = (result) => (result?.meta?.type === "card" ? result.meta : undefined);

/** @type {(item: Item) => Subject} */
export const ofItem = (item) => ({
  key: "item:" + digest(item.key),
  seen: [item.title, item.text],
  actions: list(item.actions),
  opens: item.opens,
});

/**
 * A row has no key, so it is known by what its first button names.
 * @type {(row: Row) => Subject}
 */
export const ofRow = (row) => ({
  key: "row:" + digest(list(row.actions)[0]?.arguments ?? row.cells ?? ""),
  seen: row.cells,
  actions: list(row.actions),
});

/**
 * A panel's own buttons are not about the rest of it, which changes all the time.
 * @type {(card: Card, actions: Action[], isPanel: boolean) => Subject}
 */
export const ofCard = (card, actions, isPanel) => ({ key: CARD, seen: isPanel ? "" : card.blocks, actions: list(actions) });

/** @type {(card: Card | undefined, isPanel: boolean) => Subject[]} */
export const subjectsOf = (card, isPanel) =>
  list(card?.blocks).flatMap((block) => [
    ...list(block.items).map(ofItem),
    ...list(block.rows).map(ofRow),
    ...(card && block.actions ? [ofCard(card, block.actions, isPanel)] : []),
  ]);

/** @type {(subject: Subject, action: Action) => string} */
export const versionOf = (subject, action) => digest([subject.seen, action]);

/**
 * Returns the version of a button in another drawing of its card, if it is still there.
 * @type {(subjects: Subject[], subject: Subject, action: Action) => string | undefined}
 */
export function versionIn(subjects, subject, action) {
  const versions = subjects
    .filter((each) => each.key === subject.key)
    .flatMap((each) => each.actions.filter((other) => other.label === action.label).map((other) => versionOf(each, other)));
  return versions.find((version) => version === versionOf(subject, action)) ?? versions[0];
}

/** @type {(scope: string, subject: Subject, action: Action) => string} */
export const draftKey = (scope, subject, action) => `${scope}|${subject.key}|${action.label}`;
