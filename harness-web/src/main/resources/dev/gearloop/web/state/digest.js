/**
 * Returns a short text that changes with a value. It can be stored where the value's own words must not be.
 * @param {Json} value
 */
export function digest(value) {
  let hash = 0;
  for (const character of JSON.stringify(value)) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0;
  return (hash >>> 0).toString(36);
}

/** @type {(one: Json, other: Json) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
