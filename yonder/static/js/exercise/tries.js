// The page on which a coach steps through a pupil's try.

import * as api from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { ExerciseBoard } from "./board.js";
import { LineStepper } from "./line.js";

/** @import { SolverLine, SolverSetup } from "../types/exercise.js" */

/** @type {SolverSetup & { assignment: string, attempt: number, line: SolverLine, pupil: string }} */
const setup = JSON.parse(byId("setup").textContent);
const board = new ExerciseBoard(setup, undefined, setup.pupil);

new LineStepper(board, (at) => api.getHomeworkTry(setup.assignment, setup.attempt, at)).show(setup.line);
