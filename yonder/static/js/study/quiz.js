// A chapter as a quiz. The page has only its start, and the club judges each move.

import { Solver } from "../exercise/solver.js";
import * as api from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { followPresenter } from "./following.js";

/** @import { SolverSetup } from "../types/exercise.js" */
/** @import { ChapterAddress } from "../types/study.js" */

/** @type {SolverSetup & ChapterAddress & { is_embedded: boolean }} */
const setup = JSON.parse(byId("setup").textContent);

new Solver(setup, api.quizCalls(setup));
if (!setup.is_embedded) followPresenter(setup);
