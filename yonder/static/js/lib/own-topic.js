// One socket a page for the viewer's own news. Others listen to the window: for "notices" when something has
// happened, and for "revalidate" when news may have been missed.

import { followTopic } from "./topics.js";

followTopic("notices", {
  onFrame: () => dispatchEvent(new Event("notices")),
  onRevalidate: () => dispatchEvent(new Event("revalidate")),
});
