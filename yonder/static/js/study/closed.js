// A chapter that its reader may not look into yet.

import "../lib/forms.js";
import { byId } from "../lib/dom.js";
import { followPresenter } from "./following.js";

const setup = JSON.parse(byId("setup").textContent);
if (!setup.is_embedded) followPresenter(setup);
