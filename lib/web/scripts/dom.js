// Helpers for the other scripts.
"use strict";

/* exported requireElement */

/**
 * Returns the first element that matches, and throws unless it is of the given type.
 *
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function requireElement(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) {
    throw new Error(`the page lacks ${selector}`);
  }
  return found;
}
