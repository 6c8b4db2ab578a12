// Starts the viewer, and keeps it up to date with what others write.

import "../lib/forms.js";
import { byId, maybeById } from "../lib/dom.js";
import { followTopic } from "../lib/topics.js";
import { checkRecord, showHead } from "../table/verification.js";
import { addressOf } from "../tree/tree.js";
import { asksForReview, visitAddress } from "./address.js";
import { isMarked } from "./exercise-marks.js";
import { setUpTabs } from "./tabs.js";
import { Viewer } from "./viewer.js";

/** @import { ViewerSetup } from "../types/study.js" */

/** @type {ViewerSetup} */
const setup = JSON.parse(byId("setup").textContent);
const linked = location.hash.slice(1);
const viewer = new Viewer(setup);
const { replay, review, chapters, loader } = viewer;
const wantsReview = Boolean(review) && asksForReview;

setUpTabs(wantsReview ? "review" : null, (name) => {
  const explore = name === "explorer";
  if (replay && viewer.viewpoint.explore !== explore) viewer.setViewpoint({ explore });
});
addEventListener("hashchange", () => visitAddress(viewer, location.hash.slice(1)));

const start = [...viewer.tree.nodes.values()].find((node) => isMarked(node, "start"));
viewer.start();
visitAddress(viewer, linked || (start ? addressOf(start) : ""));
viewer.notes?.outbox.flush();
review?.load(wantsReview && Boolean(maybeById("start-review"))).then(() => wantsReview && review.reveal());
chapters?.show();
if (replay && maybeById("seal")) {
  showHead(setup.tree.state.head ?? "");
  checkRecord(replay);
}
if (replay && !replay.is_embedded) {
  followTopic(replay.study ? `studies/${replay.study.id}` : `notes/${replay.match}`, {
    onFrame(frame) {
      if (frame.type === "presenter") chapters?.showPresenter(frame.presenter);
      else if (frame.type === "study") chapters?.refresh();
      else if (frame.type === "notes" && frame.chapter === replay.chapter) loader.reload();
    },
    onRevalidate: () => Promise.all([loader.reload(), chapters?.refresh()]),
  });
}
