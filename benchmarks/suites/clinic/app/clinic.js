const $ = (selector) => document.querySelector(selector);

function done() {
  $("#notice").textContent = document.documentElement.dataset.done;
  $("#notice").hidden = false;
}

// Both take "METHOD /path" and resolve to whether the server agreed.
function send(request, data) {
  const [method, url] = request.split(" ");
  const body = method === "GET" ? undefined : JSON.stringify(data ?? {});
  return fetch(url, { method, body, headers: { "Content-Type": "application/json" } }).then((reply) => reply.ok);
}

function xhr(request, data) {
  return new Promise((resolve) => {
    const call = new XMLHttpRequest();
    call.open(...request.split(" "));
    call.setRequestHeader("Content-Type", "application/json");
    call.onload = () => resolve(call.status < 400);
    call.send(JSON.stringify(data ?? {}));
  });
}

function on(selector, handler) {
  document.addEventListener("click", (event) => {
    const control = event.target.closest(selector);
    if (!control) return;
    event.preventDefault();
    handler(control, control.closest("[data-id]")?.dataset.id);
  });
}

function wire(selector, request, via = send) {
  on(selector, (_, id) => via(request.replace(":id", id)).then((ok) => ok && done()));
}

function chatter(feed) {
  setInterval(() => send(`GET ${feed}`), 400);
  document.addEventListener("click", () => navigator.sendBeacon("/api/metrics", '{"event":"click"}'));
}
