// The page of one exercise of an assignment.

import * as api from "../lib/api.js";
import { byId, findOne } from "../lib/dom.js";
import { Solver } from "./solver.js";

/** @import { SolverSetup } from "../types/exercise.js" */

/** @type {SolverSetup & { assignment: string, id: string, user: number }} */
const setup = JSON.parse(byId("setup").textContent);
const { assignment, id: exercise } = setup;

new Solver(
  setup,
  {
    attempt: (moves, key) => api.tryHomework(assignment, { exercise, moves, key, only_own: true }),
    hint: (moves) => api.takeHomeworkHint(assignment, exercise, moves),
    giveUp: () => api.giveUpHomework(assignment, exercise),
    answer: (at) => api.getHomeworkAnswer(assignment, exercise, at),
    play: () => api.playHomeworkGoal(assignment, exercise),
  },
  {
    memory: `exercise:${setup.user}:${exercise}`,
    onFinish: (standing) =>
      findOne(byId("exercise-marks"), "[aria-current]", HTMLElement).classList.replace("open", standing),
  },
);
