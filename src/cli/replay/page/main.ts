// The replay page's script. `save.ts` joins it and all that it imports into the page.
import { readReplay } from "#cli/replay/model/replay";
import { byId } from "#cli/replay/page/dom";
import { Finder } from "#cli/replay/page/finder";
import { listenToKeys } from "#cli/replay/page/keys";
import { Places } from "#cli/replay/page/places";
import { Player } from "#cli/replay/page/player";
import { drawSummary } from "#cli/replay/page/summary";
import { Timeline } from "#cli/replay/page/timeline";
import type { View } from "#cli/replay/page/view";

const view: View = {
  ...readReplay(JSON.parse(byId("recording").textContent)),
  goTo: (position) => player.goTo(position),
  openStory: (address) => finder.open(address),
};
const places = new Places(view);
const timeline = new Timeline(view);
const finder = new Finder(view);
const player = new Player(view, (position) => {
  places.draw(position);
  timeline.draw(position);
});

drawSummary(view);
listenToKeys(player);
// While it plays, a row could be drawn anew between the press and the release.
for (const id of ["places", "narration"]) {
  byId(id).addEventListener("pointerdown", () => player.pause());
}
player.goTo(0);
