// Added to SimCord's script by demo_page.py: bring each new message into view.
{
  const app = document.getElementById("preview-app");
  const scroller = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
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
