// One exercise of a member's training.

import * as api from "../lib/api.js";
import { byId, maybeById, setText } from "../lib/dom.js";
import { timeText } from "../lib/times.js";
import { Solver } from "./solver.js";

/** @import { SolverSetup } from "../types/exercise.js" */

/** @type {SolverSetup & { card: string }} */
const setup = JSON.parse(byId("setup").textContent ?? "");

/** @param {{ due: string }} card */
const showDue = ({ due }) => setText(byId("comes-back"), `It comes back on ${timeText(due, "day")}.`);

new Solver(
  setup,
  {
    async attempt(moves) {
      const verdict = await api.tryTraining(setup.card, moves);
      if (verdict.status !== "continue") showDue(verdict);
      return verdict;
    },
    hint: (moves) => api.takeTrainingHint(setup.card, moves),
    giveUp: async () => showDue(await api.giveUpTraining(setup.card)),
    answer: (at) => api.getTrainingAnswer(setup.card, at),
  },
  { onFinish: () => maybeById("source")?.removeAttribute("hidden") },
);
