// The server's routes. A failure is an Error whose message is for the user, with its `field`.

const PAUSE = 150; // milliseconds between the requests for a long job

// The request may still have been carried out.
const lost = () => Object.assign(new Error("cannot reach crib-peg. Is it still running?"), { isLost: true });

export async function api(path, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  let response;
  try {
    response = await fetch(
      `/api/${path}`,
      body === undefined ? { signal } : { method: "POST", body: sent, signal },
    );
  } catch {
    throw lost();
  }
  if (response.headers.get("content-type") !== "application/json") {
    throw new Error(await response.text());
  }
  const answer = await response.json().catch(() => Promise.reject(lost()));
  if (!response.ok) throw Object.assign(new Error(answer.error), { field: answer.field });
  return answer;
}

// Ask again until the answer comes. Meanwhile, `report` is told how far the server has got.
export async function longJob(path, body, signal, report) {
  for (;;) {
    const answer = await api(path, body, signal);
    if (!answer.waiting) return answer;
    report(answer.waiting);
    await new Promise((resume) => setTimeout(resume, PAUSE));
  }
}

// Each call gives a signal, and aborts the one before: the server then drops that solve.
export function latestOnly() {
  let last = null;
  return () => {
    last?.abort();
    last = new AbortController();
    return last.signal;
  };
}

// Run tasks in the order asked, so that quick taps each see what the last one did.
export function inTurn() {
  let last = Promise.resolve();
  return (task) => (last = last.then(task, task));
}
