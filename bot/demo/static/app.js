// Added to SimCord's app.js by page.py. The names that are not declared here are its own.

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

// A line above the message box, for what the page itself has to say.
const notice = Object.assign(document.createElement("p"), { id: "demo-notice", role: "alert" });
ui.composerForm.before(notice);

// Lose no action without a word.
{
  const send = actions.dispatch;
  const remember = rememberReceipt;
  const TAPS = ["click", "select"];
  const PLAYERS_ACTIONS = [...TAPS, "run_command", "modal_submit", "send_message"];

  const findControl = (within, key) => {
    if (within?.control_key === key) return within;
    const parts = within && typeof within === "object" ? Object.values(within) : [];
    return parts.map((part) => findControl(part, key)).find(Boolean);
  };

  actions.dispatch = async (kind, body, metadata) => {
    if (!PLAYERS_ACTIONS.includes(kind)) return send(kind, body, metadata);
    // As in Discord, a second tap does nothing while the first is being answered.
    if (state.pendingAction?.kind === kind && kind !== "select") return;
    if (TAPS.includes(kind)) {
      // SimCord names a control by its place, where the bot may since have put another.
      body = { ...body, custom_id: findControl(state.snapshot.messages, body.control_key)?.custom_id };
    }
    notice.textContent = "";
    // SimCord would drop an action while it fetches suggestions.
    while (actions.admissionBlocked() && !state.closed) await new Promise((go) => setTimeout(go, 20));
    send(kind, body, metadata);
  };

  rememberReceipt = (receipt) => {
    remember(receipt);
    const kind = state.pendingAction?.kind;
    if (!receipt.rejected || !PLAYERS_ACTIONS.includes(kind)) return;
    notice.textContent = TAPS.includes(kind)
      ? "That message had just changed, so your tap did nothing."
      : "That wasn't sent. Check what you typed.";
  };
}

// Enter sends a command whose option already holds a suggestion. SimCord would pick it for ever.
ui.composerForm.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".command-option-input")) return;
  const suggestions = [...ui.composerForm.querySelectorAll(".command-suggestion")];
  const movedDown = suggestions.findIndex((it) => it.ariaSelected === "true") > 0;
  const typed = event.target.value.trim().toLowerCase();
  const people = suggestions.some((it) => it.matches(".command-entity-suggestion"));
  if (movedDown || people || !suggestions.some((it) => it.dataset.value.toLowerCase() === typed)) return;
  event.preventDefault();
  event.stopPropagation();
  ui.composerForm.requestSubmit();
}, true);

// Run a command that is typed straight through, such as `/move d d` or `/practice deal:1 public:true`.
// SimCord would post it as chat.
{
  const valueOf = (option, text) => {
    const named = (name) => String(name).toLowerCase() === text.replace(/^@/, "").toLowerCase();
    if (option.type === "boolean") return [true, false].find(named) ?? text;
    if (option.type === "user") return state.snapshot.viewers.find((it) => named(it.name))?.id ?? text;
    return option.choices?.find((it) => named(it.name) || named(it.value))?.value ?? text;
  };

  // Text before any `name:` belongs to the command's first option.
  const optionsIn = (text, { options }) => {
    if (!options.length) return text ? null : {};
    const names = options.map((it) => it.name);
    const parts = [names[0], ...text.split(new RegExp(`(?:^|\\s)(${names.join("|")}):`))];
    const given = {};
    while (parts.length) {
      const [name, value] = parts.splice(0, 2).map((it) => it.trim());
      if (value) given[name] = valueOf(options[names.indexOf(name)], value);
    }
    return given;
  };

  const run = async (line) => {
    const [, name, rest] = line.match(/^\/(\S*)\s*(.*)$/s);
    const { entries } = await request("/api/commands");
    const command = entries.find((it) => it.invocation === name.toLowerCase());
    const options = command && optionsIn(rest, command);
    if (!options) {
      notice.textContent = command ? `/${name} takes no options.` : `There is no /${name}. Type / for the list.`;
      return;
    }
    const { commandId, path, schemaFingerprint } = command;
    dispatch("run_command", { command_id: commandId, path, schema_fingerprint: schemaFingerprint, options });
    running = line;
  };

  // The line stays in the box until it has been accepted, so that a slip can be corrected.
  let running;
  const remember = rememberReceipt;
  rememberReceipt = (receipt) => {
    remember(receipt);
    if (state.pendingAction?.kind !== "run_command") return;
    if (!receipt.rejected && ui.composer.value.trim() === running) {
      ui.composer.value = "";
      ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
    }
    running = undefined;
  };

  document.addEventListener("submit", (event) => {
    const line = ui.composer.value.trim();
    if (event.target !== ui.composerForm || !ui.composer.isConnected || !line.startsWith("/")) return;
    event.preventDefault();
    event.stopPropagation();
    run(line);
  }, true);
}

// A button for each player, in place of SimCord's menu.
{
  const players = Object.assign(document.createElement("div"), { id: "demo-players", role: "group", ariaLabel: "Play as" });
  ui.viewer.parentElement.after(players);

  new MutationObserver(() => {
    for (const { value, text } of [...ui.viewer.options].slice(players.children.length)) {
      const button = Object.assign(document.createElement("button"), { value, textContent: text });
      button.addEventListener("click", () => dispatch("viewer", { viewer_id: value }));
      players.append(button);
    }
    for (const button of players.children) button.ariaPressed = String(button.value === state.viewerId);
  }).observe(ui.viewer, { childList: true });
}

// Say when the demo has stopped, and come back when it starts again. SimCord would go blank.
{
  const UNAUTHORIZED = 401;
  const stopped = Object.assign(document.createElement("p"), { id: "demo-stopped", role: "alert", hidden: true });
  document.body.append(stopped);

  setInterval(async () => {
    const neverOpened = !state.contextId && ui.app.ariaBusy === "false";
    stopped.hidden = !neverOpened && !state.closed && !["error", "uncertain"].includes(state.transport.state);
    if (stopped.hidden) return;
    const status = await request("/api/state", "GET", undefined, null).catch((error) => error.status);
    if (status && status !== UNAUTHORIZED && state.closed) return location.reload();
    stopped.textContent = status === UNAUTHORIZED
      ? "This address is out of date. Open the one that the demo printed."
      : "The demo has stopped. Start it again, and this page will come back.";
  }, 500);
}
