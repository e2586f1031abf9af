// A panel's place. Streamlit sends a component's code with each click, so the real code, `panel.js`, comes once.
export default function (panel) {
  const kit = (window.everwinterKit ??= { waiting: new Set() });
  let cleanUp;
  const draw = () => (cleanUp = kit.draw(panel));
  kit.draw ? draw() : kit.waiting.add(draw);
  return () => kit.waiting.delete(draw) || cleanUp?.();
}
