const tokenIn = (page) => page.querySelector("[name=csrfmiddlewaretoken]")?.value;

// An embedded page has no token, and calls as a visitor.
let csrf = tokenIn(document);

async function send(method, route, body) {
  const response = await fetch(`/api/v1/${route}`, {
    method,
    credentials: csrf ? "same-origin" : "omit",
    headers: csrf ? { "X-CSRFToken": csrf } : {},
    body: body instanceof FormData ? body : JSON.stringify(body),
  }).catch(() => null);
  return [response?.ok, await response?.json().catch(() => null)];
}

/** A page's token goes stale when the browser loses its cookies and the person logs in again in another tab. */
async function renewToken() {
  const text = await fetch("/accounts/login/").then(
    (response) => response.text(),
    () => "",
  );
  csrf = tokenIn(new DOMParser().parseFromString(text, "text/html")) ?? csrf;
}

/** Calls the API with JSON or a FormData. Throws an Error with the server's reason, and its code as the cause. */
export async function call(method, route, body) {
  let [isDone, reply] = await send(method, route, body);
  if (reply?.detail?.startsWith("CSRF Failed")) {
    await renewToken();
    [isDone, reply] = await send(method, route, body);
  }
  if (!isDone)
    throw new Error(reply?.detail ?? "The club cannot be reached just now.", { cause: reply?.code });
  return reply;
}

/** A query string without the values that are missing. */
export const query = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => (value ?? "") !== ""));
