// Browsers offer `navigator.clipboard` only over HTTPS and on the same machine, and copy buttons know no other way.
if (!navigator.clipboard) {
  const writeText = async (text) => {
    const hand = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    // Safari copies only while something is selected. A field would take the focus, and so close a popover.
    const mark = document.body.appendChild(document.createElement("span"));
    mark.textContent = text;
    mark.style.cssText = "position: fixed; top: 0; clip-path: inset(50%); user-select: text; -webkit-user-select: text";
    getSelection().selectAllChildren(mark);
    addEventListener("copy", hand, true);
    try {
      if (!document.execCommand("copy")) throw new DOMException("The browser would not copy", "NotAllowedError");
    } finally {
      removeEventListener("copy", hand, true);
      mark.remove();
    }
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText }, configurable: true });
}
