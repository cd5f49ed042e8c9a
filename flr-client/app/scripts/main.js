// Starts the other modules. The app renders every page; they keep it fresh, and post its buttons.
import { enableActions } from "./actions.js";
import { enableAlerts } from "./alerts.js";
import { enableDrafts } from "./drafts.js";
import { listenForNews } from "./events.js";
import { enableFolderTicks } from "./folder_ticks.js";
import { enableLinks } from "./links.js";
import { refreshActivity, refreshPage } from "./live.js";
import { enableTicks } from "./ticks.js";

enableTicks();
enableDrafts();
enableFolderTicks();
enableLinks();
enableActions();
enableAlerts();


listenForNews((part) => (part === "activity" ? refreshActivity() : refreshPage()));
// No event tells of a new branch or shelf.
window.addEventListener("focus", refreshPage);
