// Added to SimCord's app.js by page.py. `ui`, `state`, `selections` and `localRender` are its own.

// Bring each new message into view.
{
  const { app, timeline: scroller, messageList: messages } = ui;
  let lastShown = 0n;

  const follow = () => {
    const last = BigInt(messages.lastElementChild?.dataset.messageId ?? 0);
    if (last > lastShown) {
      scroller.scrollTop = scroller.scrollHeight;
      // Told at once, SimCord keeps to the bottom while the picture loads.
      scroller.dispatchEvent(new Event("scroll"));
    }
    // Until it has finished drawing, SimCord may still scroll back to an older message.
    if (app.ariaBusy !== "true") lastShown = last;
  };

  const observer = new MutationObserver(follow);
  observer.observe(messages, { childList: true });
  observer.observe(app, { attributeFilter: ["aria-busy"] });
}

// Keep to the bottom when the last message is edited, as Discord does, though it may have grown.
{
  const { app, timeline: scroller, messageList: messages } = ui;

  new MutationObserver(() => {
    const acted = messages.lastElementChild?.dataset.messageId === lastTapped;
    if (acted && app.ariaBusy !== "true") scroller.scrollTop = scroller.scrollHeight;
  }).observe(app, { attributeFilter: ["aria-busy"] });

  let lastTapped;
  messages.addEventListener("pointerdown", ({ target }) => {
    lastTapped = target.closest("[data-message-id]")?.dataset.messageId;
  });
  for (const scrolling of ["wheel", "touchmove"]) {
    scroller.addEventListener(scrolling, () => (lastTapped = undefined), { passive: true });
  }
}

// Clear a menu once its choice is answered. SimCord would keep it, and ignore the same choice again.
{
  let chosen, cleared;

  new MutationObserver(() => {
    if (state.lastActionKind === "select") chosen = state.lastAction?.requestId;
    // Drawing again would take the focus from a dialog that the choice opened.
    const busy = ui.app.ariaBusy === "true" || state.pendingAction || state.modalHandle;
    if (chosen === cleared || busy) return;
    cleared = chosen;
    selections.reset();
    localRender();
  }).observe(ui.app, { attributeFilter: ["aria-busy"] });
}
