// Each route of the API that a script calls, with what it takes and gives.

import { call, postOnLeaving, query } from "./http.js";

/** @import { Listing, StartedMatch, UploadProgress } from "../types/club.js" */
/** @import { Arrangement, Draft } from "../types/editor.js" */
/** @import { SolverCalls, SolverLine, Verdict } from "../types/exercise.js" */
/** @import { Actor, ChatMessage, State, Verification } from "../types/match.js" */
/** @import { Plan } from "../types/plan.js" */
/** @import { AdviceJob, ReviewData } from "../types/review.js" */
/** @import { Audience, Chapter, ChapterAddress, ExerciseChange, ExerciseSummary, Eyes, ImportJob, ImportPreview, Line, Note, NoteContent, Position, Reading, Study, TreeData, Viewpoint } from "../types/study.js" */

/** @typedef {Partial<Line> & Partial<Viewpoint> & { reaching?: string }} PositionRequest */
/** @typedef {{ game: string, options: Record<string, unknown> }} GameChoice */
/** @typedef {Line & { seat?: Actor, move?: string }} Question */
/** @typedef {{ seq: number } | { parent: number, ply: number }} NotePlace */
/** @typedef {Partial<NoteContent & Audience & Line> & { key?: string, within_choice?: boolean }} NewNote */
/** @typedef {Partial<NoteContent> & { place?: number, was?: object, drop_if_empty?: boolean }} NoteChange */
/** @typedef {{ chapter: number | null, node?: string, seat?: number, eyes?: Eyes }} Presenting */

/** @type {(reading: Reading, name: string) => string} */
const routeOf = ({ route, chapter }, name) => `${route}${name}/?${query({ chapter })}`;

// Members

/** @type {(seen: { path?: string, up_to?: string }) => Promise<{ unseen: number, turns: number }>} */
export const seeNotices = (seen) => call("POST", "notices/seen/", seen);

/** @type {() => Promise<{ key: string }>} */
export const getPushKey = () => call("GET", "push-key/");

/** @type {() => Promise<Listing<{ is_this: boolean }>>} */
export const getDevices = () => call("GET", "devices/");

/** @type {(device: PushSubscriptionJSON & { name: string }) => Promise<unknown>} */
export const addDevice = (device) => call("POST", "devices/", device);

/** @type {(id: string) => Promise<unknown>} */
export const testDevice = (id) => call("POST", `devices/${id}/test/`, {});

/** @type {(id: string) => Promise<unknown>} */
export const removeDevice = (id) => call("DELETE", `devices/${id}/`);

/** @type {(zone: string) => Promise<unknown>} */
export const setBrowserZone = (zone) => call("PATCH", "preferences/", { browser_zone: zone });

/** @type {(method: string, change: { days?: number, replaces: string | null }) => Promise<unknown>} */
export const changeVacation = (method, change) => call(method, "vacation/", change);

/** @type {(player: string) => Promise<unknown>} */
export const block = (player) => call("POST", "blocks/", { player });

// Matches

/** @type {() => Promise<Listing<StartedMatch>>} */
export const getStartedMatches = () => call("GET", "started-matches/");

/** @type {(seek: string) => Promise<{ match: string | null }>} */
export const getSeek = (seek) => call("GET", `seeks/${seek}/`);

/** @type {(seek: string) => Promise<unknown>} */
export const cancelSeek = (seek) => call("DELETE", `seeks/${seek}/`);

/** @type {(seek: string) => void} */
export const leaveSeek = (seek) => postOnLeaving(`seeks/${seek}/away/`);

/** @type {(after: string) => Promise<{ match: string | null, waiting: number }>} */
export const getNextMatch = (after) => call("GET", `next-match/?after=${after}`);

/** @type {(match: string, at: number) => Promise<State>} */
export const getState = (match, at) => call("GET", `matches/${match}/?at=${at}`);

/** @type {(match: string, onlyAccept: boolean) => Promise<State>} */
export const rematch = (match, onlyAccept) =>
  call("POST", `matches/${match}/rematch/`, { only_accept: onlyAccept });

/** @type {(match: string) => Promise<{ match: string | null }>} */
export const getRematch = (match) => call("GET", `matches/${match}/rematch/`);

/** @type {(match: string, seq: number) => Promise<unknown>} */
export const abort = (match, seq) => call("POST", `matches/${match}/actions/`, { action: "abort", seq });

/** @type {(reading: Reading) => Promise<Verification>} */
export const verify = (reading) => call("GET", routeOf(reading, "verification"));

/** @type {(match: string) => Promise<Listing<ChatMessage>>} */
export const getChat = (match) => call("GET", `matches/${match}/chat/`);

/** @type {(match: string, text: string) => Promise<ChatMessage>} */
export const sendMessage = (match, text) => call("POST", `matches/${match}/chat/`, { text });

/** @type {(match: string, id: number, remark: string) => Promise<unknown>} */
export const reportMessage = (match, id, remark) =>
  call("POST", `matches/${match}/chat/${id}/report/`, { remark });

/** @type {(match: string) => Promise<Plan>} */
export const getPlan = (match) => call("GET", `matches/${match}/plan/`);

/** @type {(match: string, change: { lines: string[][], seq: number, replaces: string[][] }) => Promise<Plan>} */
export const setPlan = (match, change) => call("PUT", `matches/${match}/plan/`, change);

/** @type {(match: string) => Promise<{ text: string }>} */
export const getNotepad = (match) => call("GET", `matches/${match}/notepad/`);

/**
 * The request goes on if the page is left.
 * @type {(match: string, change: { text: string, replaces: string }) => Promise<unknown>}
 */
export const writeNotepad = (match, change) =>
  call("PUT", `matches/${match}/notepad/`, change, { keepalive: true });

// Trees, positions and notes

/** @type {(reading: Reading, viewpoint: Viewpoint) => Promise<TreeData>} */
export const getTree = ({ route, chapter }, { seat, eyes }) =>
  call("GET", `${route}tree/?${query({ chapter, seat, eyes })}`);

/** @type {(reading: Reading, request: PositionRequest) => Promise<Position>} */
export const getMatchPosition = (reading, request) => call("POST", routeOf(reading, "position"), request);

/** @type {(game: string, options: Record<string, unknown>, request: PositionRequest) => Promise<Position>} */
export const getGamePosition = (game, options, request) =>
  call("POST", `games/${game}/position/`, { ...request, options });

/** @type {(of: GameChoice, position: Arrangement | { setup: string }) => Promise<Draft>} */
export const draftPosition = ({ game, options }, position) =>
  call("POST", `games/${game}/setup/`, { ...position, options });

/** @type {(reading: Reading, note: NotePlace & NewNote) => Promise<Note>} */
export const addNote = (reading, note) => call("POST", routeOf(reading, "notes"), note);

/** @type {(reading: Reading, audience: Audience & { was_shared_with?: string[] }) => Promise<unknown>} */
export const shareNotes = (reading, audience) => call("PATCH", routeOf(reading, "notes"), audience);

/** @type {(id: number, change: NoteChange) => Promise<Note>} */
export const changeNote = (id, change) => call("PATCH", `notes/${id}/`, change);

/** @type {(id: number, ply: number) => Promise<Note>} */
export const splitNote = (id, ply) => call("POST", `notes/${id}/split/`, { ply });

/** @type {(id: number) => Promise<unknown>} */
export const deleteNote = (id) => call("DELETE", `notes/${id}/`);

/** @type {(id: number) => Promise<Note>} */
export const restoreNote = (id) => call("POST", `notes/${id}/restore/`, {});

// Studies and imports

/** @type {(id: string) => Promise<Study>} */
export const getStudy = (id) => call("GET", `studies/${id}/`);

/** @type {(title: string) => Promise<Study>} */
export const createStudy = (title) => call("POST", "studies/", { title });

/** @type {(study: string, of: { match: string } | (GameChoice & { title: string })) => Promise<Chapter>} */
export const addChapter = (study, of) => call("POST", `studies/${study}/chapters/`, of);

/** @type {(study: string, id: number, place: number) => Promise<unknown>} */
export const moveChapter = (study, id, place) => call("PATCH", `studies/${study}/chapters/${id}/`, { place });

/** @type {(of: ChapterAddress) => string} */
const chapterRoute = ({ study, chapter }) => `studies/${study}/chapters/${chapter}/`;

/** @type {(of: ChapterAddress, fields: Partial<Chapter>) => Promise<Chapter>} */
export const changeChapter = (of, fields) => call("PATCH", chapterRoute(of), fields);

/** @type {(of: ChapterAddress) => Promise<ExerciseSummary>} */
export const getExercise = (of) => call("GET", `${chapterRoute(of)}exercise/`);

/** @type {(of: ChapterAddress, change: ExerciseChange) => Promise<ExerciseSummary>} */
export const changeExercise = (of, change) => call("PATCH", `${chapterRoute(of)}exercise/`, change);

/** @type {(of: ChapterAddress) => SolverCalls} */
export const quizCalls = (of) => ({
  attempt: (moves) => call("POST", `${chapterRoute(of)}quiz/attempts/`, { moves, only_own: true }),
  hint: (moves) => call("POST", `${chapterRoute(of)}quiz/hint/`, { moves }),
  giveUp: () => call("POST", `${chapterRoute(of)}quiz/give-up/`, {}),
  answer: (at) => call("POST", `${chapterRoute(of)}quiz/answer/`, { at }),
});

/** @type {(of: ChapterAddress) => Promise<{ url: string }>} */
export const playQuiz = (of) => call("POST", `${chapterRoute(of)}quiz/play/`, {});

/** @type {(of: ChapterAddress) => Promise<{ is_reached: boolean }>} */
export const judgeQuizGoal = (of) => call("POST", `${chapterRoute(of)}quiz/goal/`, {});

/** @type {(study: string, presenting: Presenting) => Promise<unknown>} */
export const present = (study, presenting) => call("POST", `studies/${study}/presenter/`, presenting);

/** @type {(fields: FormData) => Promise<ImportJob>} */
export const startImport = (fields) => call("POST", "imports/", fields);

/** @type {(fields: FormData) => Promise<ImportPreview>} */
export const previewImport = (fields) => call("POST", "imports/?preview=true", fields);

/** @type {(id: string) => Promise<ImportJob>} */
export const getImport = (id) => call("GET", `imports/${id}/`);

// The engine

/** @type {(reading: Reading) => Promise<ReviewData>} */
export const getReview = (reading) => call("GET", routeOf(reading, "review"));

/** @type {(reading: Reading) => Promise<ReviewData>} */
export const startReview = (reading) => call("POST", routeOf(reading, "review"), {});

/** @type {(reading: Reading, question: Question) => Promise<AdviceJob>} */
export const askForAdvice = (reading, question) => call("POST", routeOf(reading, "advice"), question);

/** @type {(of: GameChoice, question: Question) => Promise<AdviceJob>} */
export const askAboutGame = ({ game, options }, question) =>
  call("POST", `games/${game}/advice/`, { ...question, options });

/** @type {(match: string) => Promise<AdviceJob>} */
export const askForHint = (match) => call("POST", `matches/${match}/hint/`, {});

/** @type {(id: string) => Promise<AdviceJob>} */
export const getAdvice = (id) => call("GET", `advice/${id}/`);

// Homework

/** @type {(id: string, tried: { exercise: string, moves: string[], key: string, only_own: boolean }) => Promise<Verdict>} */
export const tryHomework = (id, tried) => call("POST", `assignments/${id}/attempts/`, tried);

/** @type {(id: string, exercise: string, moves: string[]) => Promise<{ hint: string }>} */
export const takeHomeworkHint = (id, exercise, moves) =>
  call("POST", `assignments/${id}/exercises/${exercise}/hints/`, { moves });

/** @type {(id: string, exercise: string) => Promise<unknown>} */
export const giveUpHomework = (id, exercise) =>
  call("POST", `assignments/${id}/exercises/${exercise}/give-up/`, {});

/** @type {(id: string, exercise: string, at: number) => Promise<SolverLine>} */
export const getHomeworkAnswer = (id, exercise, at) =>
  call("GET", `assignments/${id}/exercises/${exercise}/answer/?at=${at}`);

/** @type {(id: string, exercise: string) => Promise<{ url: string }>} */
export const playHomeworkGoal = (id, exercise) =>
  call("POST", `assignments/${id}/exercises/${exercise}/matches/`, {});

/** @type {(id: string, attempt: number, at: number) => Promise<SolverLine>} */
export const getHomeworkTry = (id, attempt, at) =>
  call("GET", `assignments/${id}/tries/${attempt}/?at=${at}`);

// Training

/** @type {(route: string) => Promise<{ status: string, progress: number, games: number, searched: number, found: number }>} */
export const getMistakeSearch = (route) => call("GET", route);

/** @type {(card: string, moves: string[]) => Promise<Verdict & { due: string }>} */
export const tryTraining = (card, moves) =>
  call("POST", `training/${card}/attempts/`, { moves, only_own: true });

/** @type {(card: string, moves: string[]) => Promise<{ hint: string }>} */
export const takeTrainingHint = (card, moves) => call("POST", `training/${card}/hints/`, { moves });

/** @type {(card: string) => Promise<{ due: string }>} */
export const giveUpTraining = (card) => call("POST", `training/${card}/give-up/`, {});

/** @type {(card: string, at: number) => Promise<SolverLine>} */
export const getTrainingAnswer = (card, at) => call("GET", `training/${card}/answer/?at=${at}`);

// Tournaments and leagues

/** @type {<Reply>(route: string, fields: FormData) => Promise<Reply>} */
export const sendSheet = (route, fields) => call("POST", route, fields);

/** @type {(route: string) => Promise<{ upload: UploadProgress | null }>} */
export const getUpload = (route) => call("GET", route);
