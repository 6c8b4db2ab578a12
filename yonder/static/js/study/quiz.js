// A chapter as a quiz. The page has only its start, and the club judges each move.

import { Solver } from "../exercise/solver.js";
import * as api from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { followPresenter } from "./following.js";

/** @import { SolverSetup } from "../types/exercise.js" */
/** @import { ChapterAddress } from "../types/study.js" */

/** @type {SolverSetup & ChapterAddress & { is_embedded: boolean, may_play: boolean }} */
const setup = JSON.parse(byId("setup").textContent);

const calls = api.quizCalls(setup);
if (setup.exercise.goal && setup.may_play) {
  calls.play = () => api.playQuiz(setup);
  const judged = await api.judgeQuizGoal(setup).catch(() => null);
  if (judged?.is_reached) setup.standing = "solved";
}
new Solver(setup, calls);
if (!setup.is_embedded) followPresenter(setup);
