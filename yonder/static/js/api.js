// An embedded page has no token, and calls as a visitor.
const csrf = document.querySelector("[name=csrfmiddlewaretoken]")?.value;

/** Calls the API with JSON or a FormData. Throws an Error with the server's reason, and its code as the cause. */
export async function call(method, route, body) {
  const response = await fetch(`/api/v1/${route}`, {
    method,
    credentials: csrf ? "same-origin" : "omit",
    headers: csrf ? { "X-CSRFToken": csrf } : {},
    body: body instanceof FormData ? body : JSON.stringify(body),
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response?.ok)
    throw new Error(reply?.detail ?? "The club cannot be reached just now.", { cause: reply?.code });
  return reply;
}

/** A query string without the values that are missing. */
export const query = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => (value ?? "") !== ""));
