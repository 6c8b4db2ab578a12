// The pages about a class's people, and its login cards.

import "./lib/forms.js";
import { maybeById } from "./lib/dom.js";

maybeById("print")?.addEventListener("click", () => print());
