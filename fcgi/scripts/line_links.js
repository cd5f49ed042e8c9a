// Follows a link to a line that is on another page of a long file. The server never sees the part of
// an address after "#", so it is asked again, with the line in the query.
"use strict";

function goToLinkedLine() {
  const table = document.querySelector("[data-first-line]");
  const line = Number(/^#L(\d+)$/.exec(location.hash)?.[1]);
  if (!(table instanceof HTMLElement) || !line || document.getElementById(`L${line}`)) {
    return;
  }
  if (line < Number(table.dataset.firstLine) || "hasLaterLines" in table.dataset) {
    const address = new URL(location.href);
    address.searchParams.delete("offset");
    address.searchParams.delete("back");
    address.searchParams.set("line", String(line));
    location.replace(address);
  }
}

addEventListener("hashchange", goToLinkedLine);
goToLinkedLine();
