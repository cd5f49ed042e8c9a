// Pairs the rows, or the columns, of two tables.
import { diffArrays } from "diff";
import { Problem } from "./versions.js";

const MAX_MILLISECONDS = 3000;
// How far ahead a removed item looks for the added one that it has become.
const MAX_LOOKAHEAD = 50;

/**
 * An item's index in the older list and in the newer. One of them is -1 if it is added or removed.
 *
 * @typedef {[number, number]} Pair
 */

/**
 * @param {number[]} removed
 * @param {number[]} added
 * @param {(before: number, after: number) => number} likeness From 0 to 1.
 * @returns {Pair[]}
 */
function pairReplacements(removed, added, likeness) {
  /** @type {Pair[]} */
  const pairs = [];
  let next = 0;
  removed.forEach((before, index) => {
    const scores = added.slice(next, next + MAX_LOOKAHEAD).map((after) => likeness(before, after));
    const best = Math.max(...scores);
    const partner = next + scores.indexOf(best);
    const rivals = removed.slice(index + 1, index + MAX_LOOKAHEAD);
    const isMatch = best >= 0.5 && !rivals.some((rival) => likeness(rival, added[partner]) > best);
    // With as many left on each side, they have been rewritten one by one.
    if (!isMatch && removed.length - index !== added.length - next) {
      pairs.push([before, -1]);
      return;
    }
    for (; isMatch && next < partner; next += 1) {
      pairs.push([-1, added[next]]);
    }
    pairs.push([before, added[next]]);
    next += 1;
  });
  return pairs.concat(added.slice(next).map((after) => [-1, after]));
}

/**
 * Equal keys are paired first. Between those, an item is paired with the one that is most like it.
 *
 * @param {string[]} oldKeys
 * @param {string[]} newKeys
 * @param {(before: number, after: number) => number} likeness
 * @returns {Pair[]}
 */
export function align(oldKeys, newKeys, likeness) {
  // A key that only one list has cannot match. Leaving those out keeps a changed column quick.
  /**
   * @param {string[]} keys
   * @param {Set<string>} others
   */
  const sharedIndexes = (keys, others) => [...keys.keys()].filter((index) => others.has(keys[index]));
  const oldShared = sharedIndexes(oldKeys, new Set(newKeys));
  const newShared = sharedIndexes(newKeys, new Set(oldKeys));
  const runs = diffArrays(oldShared, newShared, {
    comparator: (before, after) => oldKeys[before] === newKeys[after],
    timeout: MAX_MILLISECONDS,
  });
  if (!runs) {
    throw new Problem("These tables differ too much in the order of their rows to compare by cell.");
  }

  /** @type {Pair[]} */
  const equal = [];
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of runs) {
    for (let i = 0; i < count && !added && !removed; i += 1) {
      equal.push([oldShared[oldAt + i], newShared[newAt + i]]);
    }
    oldAt += added ? 0 : count;
    newAt += removed ? 0 : count;
  }

  /**
   * @param {number} last
   * @param {number} next
   */
  const between = (last, next) => Array.from({ length: next - last - 1 }, (_, i) => last + 1 + i);
  equal.push([oldKeys.length, newKeys.length]);
  return equal.flatMap((pair, index) => {
    const last = equal[index - 1] ?? [-1, -1];
    return [...pairReplacements(between(last[0], pair[0]), between(last[1], pair[1]), likeness), pair];
  }).slice(0, -1);
}

/**
 * For lists that have been sorted anew. Equal items are paired wherever they are, and then those with
 * the same name. Returns null if the equal items are still in their order.
 *
 * @param {string[][]} keys Of the older list and of the newer.
 * @param {string[][]} names The same for what tells an item from the others, such as a first cell.
 * @returns {Pair[] | null} In the newer order, and then the removed ones.
 */
export function alignReordered([oldKeys, newKeys], [oldNames, newNames]) {
  const unpaired = new Set(oldKeys.keys());
  const sources = newKeys.map(() => -1);
  /**
   * @param {string[]} oldValues
   * @param {string[]} newValues
   */
  const pairBy = (oldValues, newValues) => {
    const waiting = new Map();
    for (const index of [...unpaired].reverse()) {
      waiting.set(oldValues[index], waiting.get(oldValues[index]) ?? []).get(oldValues[index]).push(index);
    }
    newValues.forEach((value, index) => {
      sources[index] = sources[index] < 0 ? waiting.get(value)?.pop() ?? -1 : sources[index];
      unpaired.delete(sources[index]);
    });
  };

  pairBy(oldKeys, newKeys);
  // Rows that stand twice would seem to move whenever one of them goes.
  const counts = new Map();
  oldKeys.forEach((key) => counts.set(key, (counts.get(key) ?? 0) + 1));
  const places = sources.filter((source) => source >= 0 && counts.get(oldKeys[source]) === 1);
  if (places.every((place, index) => index === 0 || place > places[index - 1])) {
    return null;
  }
  pairBy(oldNames, newNames);
  /** @type {Pair[]} */
  const kept = sources.map((source, index) => [source, index]);
  return kept.concat([...unpaired].map((index) => [index, -1]));
}
