// Builds elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) {
    made.className = className;
  }
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
export function button(label, act) {
  const made = element("button", "", label);
  made.type = "button";
  made.addEventListener("click", act);
  return made;
}

/**
 * A row of buttons of which one is pressed, at the start the first.
 *
 * @param {Record<string, () => void>} choices What each does, by its label.
 */
export function choice(choices) {
  const row = element("span", "switch");
  for (const [label, act] of Object.entries(choices)) {
    const own = button(label, () => {
      for (const other of row.children) {
        other.ariaPressed = String(other === own);
      }
      act();
    });
    own.ariaPressed = String(row.children.length === 0);
    row.append(own);
  }
  return row;
}

/**
 * A box that scrolls, also by keyboard.
 *
 * @param {string} label
 * @param {Node} content
 */
export function scrollingBox(label, content) {
  const box = element("div", "scrolls", content);
  box.tabIndex = 0;
  box.role = "group";
  box.ariaLabel = label;
  return box;
}

/** @param {string} text */
export function remark(text) {
  return element("p", "remark", text);
}
