// Keyboard shortcuts: pressing a key moves the focus to the field that has it as its data-key.
"use strict";

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const field = document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (field instanceof HTMLElement && !isTyping && !hasModifier) {
    event.preventDefault();
    field.focus();
  }
});
