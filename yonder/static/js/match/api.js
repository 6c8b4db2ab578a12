const csrf = document.querySelector("[name=csrfmiddlewaretoken]").value;

/** Calls a route of a match: a GET, or with a body a POST. Throws an Error with the server's reason. */
export async function call(matchId, route, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/v1/matches/${matchId}/${route}`, body ? post : {}).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response?.ok)
    throw new Error(reply?.detail ?? "The club cannot be reached just now.", { cause: reply?.code });
  return reply;
}
