// One socket a page for the viewer's own news. Others listen to the window: for "notices" when something has
// happened, and for "doubt" when news may have been missed.

import { followNews } from "./topics.js";

followNews("notices", {
  onFrame: () => dispatchEvent(new Event("notices")),
  onDoubt: () => dispatchEvent(new Event("doubt")),
});
