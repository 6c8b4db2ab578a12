// Sends requests to the API, and turns its refusals into errors.

import { findAll } from "./dom.js";

/** @import { RefusalCode } from "../types/club.js" */

/** For a request that must count once, however often it is sent. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {RefusalCode} [code] missing if the request never reached the club
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof ApiError ? error.code : undefined);

/** @param {unknown} error */
export const asError = (error) => (error instanceof Error ? error : new Error(String(error)));

/** @param {unknown} error */
export const messageOf = (error) => asError(error).message;

/** @param {Document} page */
const tokenIn = (page) => findAll(page, "[name=csrfmiddlewaretoken]", HTMLInputElement).at(0)?.value;

// An embedded page has no token, and calls as a visitor.
let csrf = tokenIn(document);

/**
 * @template Reply
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<{ reply: Reply } | ApiError>}
 */
async function send(method, route, body, options) {
  const response = await fetch(`/api/v1/${route}`, {
    ...options,
    method,
    credentials: csrf ? "same-origin" : "omit",
    headers: csrf ? { "X-CSRFToken": csrf } : {},
    body: body instanceof FormData ? body : JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return { reply: await response.json().catch(() => null) };
  /** @type {{ detail?: string, code?: RefusalCode } | null | undefined} */
  const refusal = await response?.json().catch(() => null);
  return new ApiError(refusal?.detail ?? "The club cannot be reached just now.", refusal?.code);
}

/** A page's token goes stale when the browser loses its cookies and the person logs in again in another tab. */
async function renewToken() {
  const text = await fetch("/accounts/login/").then(
    (response) => response.text(),
    () => "",
  );
  csrf = tokenIn(new DOMParser().parseFromString(text, "text/html")) ?? csrf;
}

/**
 * Sends JSON or a FormData. Throws an ApiError. The reply's shape is not checked: api.js declares it.
 * @template [Reply=unknown]
 * @param {string} method
 * @param {string} route
 * @param {object} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<Reply>}
 */
export async function call(method, route, body, options) {
  /** @type {{ reply: Reply } | ApiError} */
  let result = await send(method, route, body, options);
  if (result instanceof ApiError && result.message.startsWith("CSRF Failed")) {
    await renewToken();
    result = await send(method, route, body, options);
  }
  if (result instanceof ApiError) throw result;
  return result.reply;
}

/**
 * A request that outlives the page. Nobody is left to hear of its failure.
 * @param {string} route
 */
export function postOnLeaving(route) {
  const headers = { "X-CSRFToken": csrf ?? "" };
  fetch(`/api/v1/${route}`, { method: "POST", headers, keepalive: true }).catch(() => {});
}

/**
 * A query string without the values that are missing.
 * @param {Record<string, string | number | null | undefined>} fields
 */
export const query = (fields) =>
  new URLSearchParams(
    Object.entries(fields)
      .map(([name, value]) => [name, String(value ?? "")])
      .filter(([, value]) => value),
  ).toString();
