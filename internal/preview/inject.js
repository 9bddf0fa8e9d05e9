(() => {
  const { version, events } = document.currentScript.dataset;
  const panel = document.getElementById("lb:problems");
  const fold = panel?.querySelector("details");
  const storageKey = "lb:preview:" + location.pathname;

  // A reload keeps the place, and keeps the problems folded until they change.
  function reload() {
    disconnect();
    const folded = fold && !fold.open ? panel.textContent : null;
    try {
      sessionStorage.setItem(storageKey, JSON.stringify({ left: scrollX, top: scrollY, folded }));
    } catch {
      // With storage off, the browser's own memory of the place has to do.
    }
    location.reload();
  }

  function restore() {
    let saved;
    try {
      saved = JSON.parse(sessionStorage.getItem(storageKey));
      sessionStorage.removeItem(storageKey);
    } catch {
      return;
    }
    if (!saved) return;
    if (fold && saved.folded === panel.textContent) fold.open = false;
    const scroll = () => scrollTo({ left: saved.left, top: saved.top, behavior: "instant" });
    scroll();
    // Until its images arrive, the page may be too short.
    if (Math.abs(scrollY - saved.top) > 1) addEventListener("load", scroll);
  }

  const note = document.createElement("div");
  note.id = "lb:building";
  note.className = "lb-preview lb-preview-note";
  note.setAttribute("role", "status");
  note.textContent = "Simulating\u2026";
  const slowAfterMilliseconds = 300;
  let noteTimer;

  function showBuilding(building) {
    if (building) {
      noteTimer ??= setTimeout(() => document.body.append(note), slowAfterMilliseconds);
      return;
    }
    clearTimeout(noteTimer);
    noteTimer = undefined;
    note.remove();
  }

  let source;

  // A hidden tab gives up its connection, and catches up when it is shown.
  function connect() {
    disconnect();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onmessage = (event) => {
      const state = JSON.parse(event.data);
      showBuilding(state.building);
      if (state.version && state.version !== version) reload();
    };
    // Some browsers stop trying once the server has refused a connection.
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) setTimeout(connect, 500);
    };
  }

  function disconnect() {
    source?.close();
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("keydown", (event) => {
    if (fold && event.key === "Escape") fold.open = false;
  });
  restore();
  connect();
})();
