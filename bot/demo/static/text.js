// Added to SimCord's text.js by page.py. `renderTimestamp` is its own.

// Keep a time such as "in 3 minutes" current. SimCord would count from the start of the demo.
{
  const renderOnce = renderTimestamp;

  renderTimestamp = (parent, token, options) => {
    const renderNow = (into) => renderOnce(into, token, { ...options, presentationTime: Date.now() });
    renderNow(parent);
    if (token.style !== "R") return;
    const shown = parent.lastChild;
    const timer = setInterval(() => {
      if (!shown.isConnected) return clearInterval(timer);
      const current = document.createElement("span");
      renderNow(current);
      if (shown.textContent !== current.textContent) shown.textContent = current.textContent;
    }, 1000);
  };
}
